"""The grid in which a table's cells and columns are edited. See `editor.js`."""

import streamlit as st

from id3core.data.editing import as_text
from id3core.data.table import Table
from pages.ui import outbox, settings, state
from pages.ui.widgets import component

MOST_CELLS = 1_500
MOST_ROWS = 100
FEWEST_ROWS = 5


def table_editor(table: Table) -> None:
    total, first = len(table.frame), 0
    size = min(MOST_ROWS, max(FEWEST_ROWS, MOST_CELLS // len(table.roles)))
    grid = st.container()
    if total > size:
        label = f"Showing {size:,} of {total:,} rows at a time, from row"
        first = settings.for_table().number("row", label, (1, total), 1, step=size, width=320) - 1
    # A row that is added at the end must not vanish as the window fills.
    last = total if total - first <= size + FEWEST_ROWS else first + size
    columns = [
        {"name": role.column, "part": "class" if role.column == table.target else role.kind}
        for role in table.roles
    ]
    data = {
        "table": state.preferences().current,
        "applied": outbox.applied(),
        "columns": columns,
        "first": first,
        "rows": as_text(table, slice(first, last)).to_numpy().tolist(),
        "reachesEnd": last == total,
    }
    with grid:
        component("editor", "editor", data)
