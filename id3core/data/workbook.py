"""Spreadsheet workbooks: Excel's xlsx and xls, and OpenDocument."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, dropwhile, islice
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetVisibleEnum,
)

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.data.grid import HEAD, Grid, Row, columns_of
from id3core.data.header import find_header
from id3core.data.reading import Reading
from id3core.data.words import label, listed, quote

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def sheet_names(data: bytes) -> list[str]:
    with _opened(data) as book:
        return list(book.sheet_names)


def read_workbook(data: bytes, reading: Reading) -> Grid:
    with _opened(data) as book:
        name = reading.sheet or _first_table(book)
        if name not in book.sheet_names:
            names = listed([quote(sheet) for sheet in book.sheet_names])
            raise InputError(f"There is no sheet called {quote(name)}. The sheets are {names}.")
        notes = [f"Read the sheet {quote(name)}."] if len(book.sheet_names) > 1 else []
        sheet = book.get_sheet_by_name(name, load_merged_cells=b"opendocument" not in data[:100])
        if merged := _merged_down(sheet):
            notes.append("Filled in the cells that were merged down a column.")
        rows = _rows(sheet, merged)
        start = list(
            islice(
                dropwhile(lambda row: not row.filled, rows), 3 * HEAD + (reading.first_line or 0)
            )
        )
        head = [row for row in start if row.filled]
        if not head:
            raise InputError("This sheet is empty." if reading.sheet else "This workbook is empty.")
        width = len(head[0].cells)
        header, first = find_header(head, width, reading, notes)
        body = start[start.index(head[first]) :] if first < len(head) else []
        return Grid(header, columns_of(chain(body, rows), width, reading, notes), notes)


@contextmanager
def _opened(data: bytes) -> Iterator[CalamineWorkbook]:
    try:
        if data.startswith(ZIP):
            _check_size(data)
        yield CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise InputError("This workbook has a password. Save a copy without one.") from None
    except InputError:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError):
        raise InputError("This file is not a workbook, or it is damaged.") from None


def _check_size(data: bytes) -> None:
    """A small file can unpack to a huge one, and one far-off cell makes a huge sheet."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limits.check_bytes(
            sum(part.file_size for part in archive.infolist()), "Unpacked, this file"
        )
        for part in archive.namelist():
            if part.startswith("xl/worksheets/"):
                xml = archive.read(part)
                rows = max(map(int, re.findall(rb'<row r="(\d{1,9})"', xml)), default=0)
                far = set(re.findall(rb' r="([A-Z]{2,3})\d+"[^>]*[^/]>', xml) if rows > 999 else ())
                columns = max((_column_number(letters) for letters in far), default=0)
                if rows * columns > 2 * limits.CELLS:
                    limits.check_shape(rows, columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _first_table(book: CalamineWorkbook) -> str:
    """The first sheet that looks like a table, and not like a cover or a page of notes."""
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    most, fullest = 0, next(iter(shown or book.sheet_names), "")
    for name in shown if len(shown) > 1 else ():
        rows = _rows(book.get_sheet_by_name(name, load_merged_cells=False), {})
        count = sum(len(row.filled) > 1 for row in islice(rows, HEAD))
        if count >= 4:
            return name
        most, fullest = (count, name) if count > most else (most, fullest)
    return fullest


def _merged_down(sheet: CalamineSheet) -> dict[int, list[int]]:
    """By line, the columns whose cell is merged with the one above it."""
    merged: dict[int, list[int]] = {}
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and sheet.start and left >= sheet.start[1]:
            for row in range(top + 1, min(bottom, sheet.total_height) + 1):
                merged.setdefault(row + 1, []).append(left - sheet.start[1])
    return merged


def _rows(sheet: CalamineSheet, merged: dict[int, list[int]]) -> Iterator[Row]:
    if sheet.start is None:
        return
    limits.check_shape(sheet.height - HEAD, sheet.width)  # some rows may be titles
    rows: Any = sheet.iter_rows(preserve_errors=True)
    above: list[str] = []
    for line, values in enumerate(rows, 1):
        cells = [value if type(value) is str else _text(value) for value in values]
        for place in merged.get(line, ()):
            cells[place : place + 1] = above[place : place + 1] or cells[place : place + 1]
        yield Row(line, above := cells)


def _text(value: object) -> str:
    if isinstance(value, float):
        return label(float(f"{value:.15g}"))  # the digits that the spreadsheet shows
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return str(getattr(value, "value", value))  # an error cell keeps its text there
