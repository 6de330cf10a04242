"""The one reader: from a file's bytes to a table. It goes by content, never by extension."""

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, TypeAlias

import chardet
import pandas as pd

from id3core.data import limits
from id3core.data.arff_file import is_arff, read_arff
from id3core.data.cleaning import Cleaner
from id3core.data.delimited import read_delimited
from id3core.data.errors import InputError
from id3core.data.grid import Grid, column_names, drop_extras
from id3core.data.numbers import plain_decimal_mark
from id3core.data.reading import ENCODINGS, Reading
from id3core.data.roles import propose_roles, propose_target
from id3core.data.table import Table
from id3core.data.words import quote
from id3core.data.workbook import is_workbook, read_workbook

Source: TypeAlias = str | os.PathLike[str] | bytes | IO[Any]
AS_FOUND = Reading()


def read_table(source: Source, reading: Reading = AS_FOUND, name: str | None = None) -> Table:
    """Read a path, bytes or an open file, and propose a role for each column."""
    frame, notes, nominal, has_header = _read(_bytes_of(source), reading)
    if frame.shape[1] < 2:
        raise InputError(
            "This table has only one column. ID3 needs at least one attribute and a class, "
            "with a comma, semicolon, tab or bar between them."
        )
    roles = propose_roles(frame, nominal)
    if name is None:
        name = Path(source).stem if isinstance(source, str | os.PathLike) else "table"
    target = propose_target(frame, roles, has_header)
    return Table(frame, roles, target, name=name, reading_notes=tuple(notes))


def read_rows(data: bytes, like: Table) -> pd.DataFrame:
    """New rows for a tree that learned from `like`. They need not have a class."""
    reading = Reading(header=True, tidy_spelling=False)  # only the training table knows its codes
    frame, *_ = _read(_bytes_of(data), reading)
    if not any(like.has_column(name) for name in frame.columns):
        headless, *_ = _read(data, replace(reading, header=False))
        names = [role.column for role in like.roles]
        if names[0] == "column 1" and headless.shape[1] == len(names):
            return headless
    return frame


def _read(
    data: bytes, reading: Reading
) -> tuple[pd.DataFrame, list[str], Collection[str] | None, bool]:
    """The cells, the notes, the columns declared as categories, and whether they have names."""
    notes: list[str] = []
    if is_workbook(data):
        grid = read_workbook(data, reading)
    else:
        text = _decode(data, reading, notes)
        if is_arff(text):
            frame, nominal = read_arff(text.replace("\r\n", "\n").replace("\r", "\n"))
            return frame, notes, nominal, True
        grid = read_delimited(text, reading)
    return _clean(grid, reading), notes + grid.notes, None, grid.header is not None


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
    if not encoding.lower().startswith(("utf-8", "ascii")):
        notes.append(f"The text encoding is {encoding}.")
    return text


def _clean(grid: Grid, reading: Reading) -> pd.DataFrame:
    drop_extras(grid, reading)
    if not grid.columns or not len(grid.columns[0]):
        raise InputError("This file has a header but no rows.")
    limits.check_shape(len(grid.columns[0]), len(grid.columns))
    names = column_names(grid.header or [""] * len(grid.columns), grid.notes)
    decimal = reading.decimal or plain_decimal_mark(c for row in grid.sample for c in row.cells)
    cleaner = Cleaner(reading, decimal or grid.usual_decimal)
    cleaned = {n: cleaner.column(n, cells) for n, cells in zip(names, grid.columns, strict=True)}
    grid.notes += cleaner.notes
    return pd.DataFrame(cleaned, copy=False)
