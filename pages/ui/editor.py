"""The grid in which a table's cells are edited."""

import uuid
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from id3core.data.editing import as_text, edit
from id3core.data.errors import InputError
from id3core.data.table import Table
from id3core.data.words import clip
from pages.ui import state

MOST_CELLS = 20_000


@dataclass
class Sheet:
    """Streamlit's grid reports all its edits against the table that it started from."""

    base: Table
    first_row: int
    result: tuple[object, ...]  # the key of the table that those edits give
    key: str = field(default_factory=lambda: f"grid-{uuid.uuid4().hex}")


def table_editor(table: Table) -> None:
    size, first_row = max(20, MOST_CELLS // len(table.roles)), 0
    if len(table.frame) > size:
        label = f"Show {size:,} of {len(table.frame):,} rows, from row"
        first_row = min(st.number_input(label, 1, width=300), len(table.frame)) - 1

    sheet: Sheet | None = st.session_state.get("sheet")
    is_current = sheet and (sheet.result, sheet.first_row) == (table.key, first_row)
    if sheet is None or not is_current or sheet.key not in st.session_state:
        sheet = st.session_state["sheet"] = Sheet(table, first_row, table.key)

    shown = as_text(sheet.base.frame.iloc[first_row : first_row + size])
    shown.columns = [f"c{place}" for place in range(shown.shape[1])]  # users' names are only labels
    shown.insert(0, "row", shown.index + 1)
    headings: dict[str, Any] = {
        "row": st.column_config.NumberColumn("row", disabled=True, width=55, pinned=True)
    }
    for place, role in enumerate(table.roles):
        heading = clip(role.column) + (" (class)" if role.column == table.target else "")
        headings[f"c{place}"] = st.column_config.TextColumn(heading)
    st.data_editor(
        shown.reset_index(drop=True),
        key=sheet.key,
        on_change=_apply,
        args=(sheet,),
        column_config=headings,
        num_rows="dynamic",
        hide_index=True,
        row_height=26,
        height=min(430, 66 + 26 * max(len(shown), 8)),
        placeholder="",
        alt="The table's cells, which can be edited",
    )


def _apply(sheet: Sheet) -> None:
    edits, base = st.session_state[sheet.key], sheet.base

    def named(cells: dict[str, Any]) -> dict[str, str | None]:
        return {base.roles[int(c[1:])].column: text for c, text in cells.items() if c[0] == "c"}

    try:
        table = edit(
            base,
            {
                sheet.first_row + int(row): named(cells)
                for row, cells in edits["edited_rows"].items()
            },
            [named(cells) for cells in edits["added_rows"]],
            [sheet.first_row + row for row in edits["deleted_rows"]],
        )
    except InputError as error:
        state.desk().problem, sheet.result = str(error), ()
        return
    state.change_table(table)
    sheet.result = table.key
