"""Applies what was done in the grid. Edits wait in the browser until they are: see `outbox.js`.

It is on every page, so that leaving the Data page, or a reload, cannot overtake an edit.
"""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

import streamlit as st

from id3core.data.errors import InputError
from id3core.data.table import Table
from id3core.work import changes
from pages.ui import state
from pages.ui.widgets import component

APPLIED = "edits-applied"


def applied() -> int:
    """The number of the last edit that has been dealt with."""
    return int(state.preferences().settings.get(APPLIED) or 0)


def mount() -> None:
    def arrive() -> None:
        receive((st.session_state["outbox"].get("post") or {}).get("edits", ()))

    data = {"visit": state.visit().id, "applied": applied()}
    component("outbox", "outbox", data, on_post_change=arrive)


def receive(edits: Iterable[Mapping[str, Any]]) -> None:
    """The browser sends an edit until it is acknowledged, so some have been seen before."""
    for edit in edits:
        if edit["number"] > applied():
            visit = state.visit()
            visit.portfolio.preferences.settings[APPLIED] = edit["number"]
            visit.notice = None  # its Undo would now take back this edit
            try:
                if workspace := visit.portfolio.workspaces.get(edit["table"]):
                    workspace.change(_change(edit, workspace.table))
            except InputError as error:
                visit.problem, visit.incoming = str(error), None


def _change(edit: Mapping[str, Any], table: Table) -> changes.Change:
    """The grid knows columns by their places, as a new name may still be on its way."""
    names = list(table.frame.columns)
    match edit:
        case {"rename": place, "name": name}:
            return changes.RenameColumn(names[place], name)
        case {"deleteColumn": place}:
            return changes.DeleteColumn(names[place])
        case {"deleteRow": row}:
            return changes.DeleteRow(row)
        case {"type": text, "row": row, "column": place}:
            return changes.TypeCells({row: {names[place]: text}})
        case {"paste": text, "row": row, "column": place}:
            return changes.TypeCells.pasted(text, row, names[place:])
    unused = (f"column {n}" for n in count(len(names)) if not table.has_column(f"column {n}"))
    return changes.AddColumn(next(unused))
