"""Changing a table's cells. Typed text is cleaned just as a file's would be."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from id3core.data import limits
from id3core.data.cleaning import Cleaner
from id3core.data.errors import InputError
from id3core.data.header import column_names
from id3core.data.reading import Reading
from id3core.data.roles import usual_kind
from id3core.data.table import Kind, Role, Table, holds_numbers
from id3core.data.words import label

Cells = Mapping[str, str | None]


def as_text(frame: pd.DataFrame) -> pd.DataFrame:
    """Each cell as it is shown and typed, with a missing one empty."""
    return pd.DataFrame({name: _texts(column) for name, column in frame.items()}, index=frame.index)


def edit(
    table: Table,
    changed: Mapping[int, Cells],
    added: Sequence[Cells] = (),
    deleted: Sequence[int] = (),
) -> Table:
    """The table with cells changed, rows added at the end and rows deleted. Rows count from 0."""
    limits.check_shape(len(table.frame) + len(added) - len(deleted), len(table.roles))
    if len(set(deleted)) >= len(table.frame) + len(added):
        raise InputError("A table needs at least one row.")
    columns, roles, notes = {}, [], list(table.reading_notes)
    for role in table.roles:
        name, column = role.column, table.frame[role.column]
        typed = {row: cells[name] for row, cells in changed.items() if name in cells}
        typed |= {len(column) + place: cells.get(name) for place, cells in enumerate(added)}
        if typed:
            column, role = _retyped(column, role, typed, table.decimal, notes)
        columns[name] = column.drop(index=list(deleted)).reset_index(drop=True)
        roles.append(role)
    edited = table.with_frame(pd.DataFrame(columns))
    return replace(edited, roles=tuple(roles), reading_notes=tuple(notes))


def blank_table(names: Sequence[str], rows: int = 4) -> Table:
    if len(names) < 2:
        raise InputError("Name at least two columns, with commas between: attributes, then class.")
    limits.check_shape(rows, len(names))
    empty = pd.Series([None] * rows, dtype="str")
    frame = pd.DataFrame(dict.fromkeys(column_names(names, []), empty))
    return replace(Table.from_frame(frame), name="My table")


def _retyped(
    column: pd.Series, role: Role, typed: Mapping[int, str | None], decimal: str, notes: list[str]
) -> tuple[pd.Series, Role]:
    texts = _texts(column).reindex(range(max(len(column), max(typed) + 1)), fill_value="")
    if holds_numbers(column.dtype):
        texts = texts.str.replace(".", decimal)
    texts.iloc[list(typed)] = [text or "" for text in typed.values()]
    cleaner = Cleaner(Reading(), decimal, keeps_strays=True)
    cleaned = cleaner.column(role.column, pa.chunked_array(texts))
    notes += [note for note in cleaner.notes if "missing in" not in note and note not in notes]
    was_proposed = role.kind == usual_kind(column) and (
        holds_numbers(column.dtype) or not _digits(column)
    )
    if role.kind != Kind.LEFT_OUT and (was_proposed or not holds_numbers(cleaned.dtype)):
        role = replace(role, kind=usual_kind(cleaned))
    return cleaned, role


def _digits(column: pd.Series) -> bool:
    """Whether a column of words is all digits, and so was declared to be categories."""
    known = column.dropna()
    return len(known) > 0 and bool(known.astype("str").str.isdigit().all())


def _texts(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "f":
        column = column.map(label, na_action="ignore")
    return column.astype("str").fillna("")
