"""Spreadsheet workbooks: Excel's xlsx and xls, and OpenDocument."""

import io
import marshal
import subprocess
import sys
import threading
import zipfile
from collections.abc import Generator
from contextlib import closing, suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.data.grid import HEAD, Grid, Row
from id3core.data.header import AreNames, find_header
from id3core.data.reading import Reading
from id3core.data.words import listed, quote

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
LOADER = Path(__file__).with_name("sheet_loader.py")
MOST_SECONDS = 60
REFUSALS = {
    "password": "This workbook has a password. Save a copy without one.",
    "damage": "This file is not a workbook, or it is damaged.",
    "date": "A cell in this workbook is formatted as a date or a duration, but its number is too "
    "large for one. Format it as a number.",
    "size": "This workbook is too large to open. A sheet counts up to its farthest cell, with a "
    f"limit of {limits.COLUMNS:,} columns and {limits.SHEET_CELLS:,} cells. Delete any stray cell "
    "far from the table, or save the table as a CSV file.",
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def sheet_names(data: bytes) -> list[str]:
    with closing(_loaded(data, None, only_names=True)) as messages:
        return list(next(messages))


def read_workbook(
    data: bytes, reading: Reading, are_names: AreNames
) -> tuple[Grid, tuple[str, ...], str]:
    """A sheet's grid, the names of all the sheets, and that of this one."""
    with closing(_loaded(data, reading.sheet)) as messages:
        sheets = tuple(next(messages))
        if reading.sheet and reading.sheet not in sheets:
            names = listed([quote(sheet) for sheet in sheets])
            raise InputError(
                f"There is no sheet called {quote(reading.sheet)}. The sheets are {names}."
            )
        name, height, width, is_merged = next(messages)
        if width > limits.COLUMNS or height * width > limits.SHEET_CELLS:
            raise InputError(REFUSALS["size"])
        rows = (Row(*row) for batch in messages for row in batch)
        start = list(islice(rows, 2 * HEAD + (reading.first_line or 0)))
        head = [row for row in start if row.filled]
        if not head:
            raise InputError("This sheet is empty." if reading.sheet else "This workbook is empty.")
        grid, first = find_header(head, width, reading, are_names)
        if len(sheets) > 1:
            grid.notes.insert(0, f"Read the sheet {quote(name)}.")
        if is_merged:
            grid.notes.append("Filled in the cells that were merged down a column.")
        body = start[start.index(head[first]) :] if first < len(head) else []
        grid.fill(chain(body, rows), width)
        return grid, sheets, name


def _loaded(data: bytes, sheet: str | None, only_names: bool = False) -> Generator[Any, None, None]:
    """What `sheet_loader.py` sends. If it runs out of memory or time, it alone is ended."""
    _check_unpacked_size(data)
    command, pipe = [sys.executable, "-P", str(LOADER)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as loader:
        assert loader.stdin and loader.stdout
        timer = threading.Timer(MOST_SECONDS, loader.kill)
        timer.start()
        try:
            with suppress(BrokenPipeError), loader.stdin:
                request = data, sheet, only_names, limits.BYTES, limits.SHEET_CELLS
                loader.stdin.write(marshal.dumps(request))
            while size := int.from_bytes(loader.stdout.read(8)):
                if len(packed := loader.stdout.read(size)) < size:
                    break
                kind, content = marshal.loads(packed)
                if kind == "end":
                    return
                if kind == "error":
                    raise InputError(REFUSALS[content])
                yield content
            raise InputError(REFUSALS["size"])
        finally:
            timer.cancel()
            loader.kill()


def _check_unpacked_size(data: bytes) -> None:
    if data.startswith(ZIP):
        try:
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        except (zipfile.BadZipFile, RuntimeError, ValueError):
            raise InputError(REFUSALS["damage"]) from None
        limits.check_bytes(sum(part.file_size for part in parts), "Unpacked, this file")
