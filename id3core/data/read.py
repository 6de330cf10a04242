"""The one reader: from a file's bytes to a table. It goes by content, never by extension."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, TypeAlias

import chardet
import pandas as pd
import pyarrow as pa

from id3core.data import limits
from id3core.data.arff_file import is_arff, read_arff
from id3core.data.cleaning import Cleaner
from id3core.data.delimited import read_delimited
from id3core.data.errors import InputError
from id3core.data.extras import drop_extras
from id3core.data.grid import Grid
from id3core.data.header import column_names
from id3core.data.reading import ENCODINGS, Reading
from id3core.data.roles import propose_roles, propose_target
from id3core.data.table import Table, holds_numbers
from id3core.data.words import quote
from id3core.data.workbook import is_workbook, read_workbook

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[Any]
AS_FOUND = Reading()


def read_table(source: Source, reading: Reading = AS_FOUND, name: str | None = None) -> Table:
    """Read a path, bytes or an open file, and propose a role for each column."""
    notes: list[str] = []
    content, nominal, has_header, decimal = (
        _content(_bytes_of(source), reading, notes),
        None,
        True,
        ".",
    )
    if isinstance(content, Grid):
        has_header, decimal = content.header is not None, reading.decimal or content.decimal()
        cleaner = Cleaner(reading, decimal)
        frame = _frame_of(content, cleaner.column, notes)
        notes += cleaner.notes
    else:
        frame, nominal = content
    if frame.shape[1] < 2:
        raise InputError(
            "This table has only one column. ID3 needs at least one attribute and a class, "
            "with a comma, semicolon, tab or bar between them."
        )
    roles = propose_roles(frame, nominal)
    if name is None:
        name = Path(source).stem if isinstance(source, str | os.PathLike) else "table"
    target = propose_target(frame, roles, has_header)
    return Table(frame, roles, target, name=name, reading_notes=tuple(notes), decimal=decimal)


def read_rows(data: bytes, like: Table) -> tuple[pd.DataFrame, list[str]]:
    """New rows, read as the same columns of `like` were, and the notes. They need have no class."""
    notes: list[str] = []
    content = _content(_bytes_of(data), Reading(header=True, drop_extra_rows=False), notes)
    if not isinstance(content, Grid):
        return content[0], notes
    if not any(like.has_column(name) for name in content.header or ()):
        _name_by_place(content, like)
    cleaner = Cleaner(AS_FOUND, content.decimal(like.decimal), keeps_strays=True)

    def clean(name: str, cells: Any) -> pd.Series:
        if like.has_column(name) and holds_numbers(like.frame[like.role(name).column].dtype):
            return cleaner.column(name, cells)
        return cleaner.words(name, cells, cells.unique(), joins_strays=False)

    frame = _frame_of(content, clean, notes)
    return frame, notes + cleaner.notes


def _name_by_place(grid: Grid, like: Table) -> None:
    """New rows for a table that had no header have none either."""
    names = list(like.frame.columns)
    if len(grid.columns) == len(names) - 1:
        names.remove(like.target)
    if grid.header and like.has_column("column 1") and len(grid.columns) == len(names):
        firsts = (pa.array([cell], pa.large_string()) for cell in grid.header)
        grid.columns = [
            pa.chunked_array([f, *c.chunks]) for f, c in zip(firsts, grid.columns, strict=True)
        ]
        grid.header = names


def _content(
    data: bytes, reading: Reading, notes: list[str]
) -> Grid | tuple[pd.DataFrame, list[str]]:
    """A grid of text; or from ARFF, a finished frame and the columns that it calls categories."""
    if is_workbook(data):
        grid = read_workbook(data, reading)
    elif is_arff(text := _decode(data, reading, notes)):
        return read_arff(text)
    else:
        grid = read_delimited(text, reading)
    drop_extras(grid, reading)
    notes += grid.notes
    return grid


def _bytes_of(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as file:
                return _bytes_of(file)
        except (OSError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            reason = getattr(error, "strerror", None) or "not a file name"
            raise InputError(f"Cannot open {quote(Path(source).name)}: {reason}.") from None
    if not isinstance(source, bytes) and not hasattr(source, "read"):
        raise InputError("Give a file's path, its bytes or an open file.")
    content = source if isinstance(source, bytes) else source.read(limits.BYTES + 1)
    data = content.encode() if isinstance(content, str) else content
    limits.check_bytes(len(data))
    return data


def _decode(data: bytes, reading: Reading, notes: list[str]) -> str:
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=ENCODINGS)
    encoding, kind = reading.encoding or found["encoding"], found["mime_type"] or ""
    if kind.startswith("image/"):
        raise InputError("This is a picture. Type or paste its table, or upload a CSV file.")
    if kind == "application/pdf":
        raise InputError("This is a PDF. Copy its table and paste it, or upload a CSV file.")
    if encoding is None:
        raise InputError("This file is neither text nor a workbook, so it holds no table to read.")
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError):
        raise InputError(f"This file is not text in the {encoding} encoding.") from None
    if not text or text.isspace():
        raise InputError("This file is empty.")
    if text[:200].lstrip().lower().startswith(("<?xml", "<!doctype", "<html", "<svg", '{"', "[{")):
        raise InputError("This is a web page, XML or JSON. Save its table as a CSV file.")
    limits.check_lines(text)
    if not encoding.lower().startswith(("utf-8", "ascii")):
        notes.append(f"The text encoding is {encoding}.")
    return text


def _frame_of(grid: Grid, clean: Callable[[str, Any], pd.Series], notes: list[str]) -> pd.DataFrame:
    if not grid.columns or not len(grid.columns[0]):
        raise InputError("This file has a header but no rows.")
    limits.check_shape(len(grid.columns[0]), len(grid.columns))
    names = column_names(grid.header or [""] * len(grid.columns), notes)
    cleaned = {name: clean(name, cells) for name, cells in zip(names, grid.columns, strict=True)}
    return pd.DataFrame(cleaned, copy=False)
