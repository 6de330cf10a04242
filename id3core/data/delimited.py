"""Text with separators between its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.data.grid import HEAD, Grid, Row, columns_of, find_header
from id3core.data.reading import Reading
from id3core.data.words import quote

# In order of preference when several fit equally well.
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "runs of tabs": r"[ \t]*\t[ \t]*",
    "wide gaps": r"[ \t]*\t[ \t]*| {2,}",
    "spaces": r"[ \t]+",
}
HEAD_CHARACTERS = 2**18


def read_delimited(text: str, reading: Reading) -> Grid:
    notes: list[str] = []
    head_lines = list(io.StringIO(text[:HEAD_CHARACTERS], newline=""))
    if len(text) > HEAD_CHARACTERS and len(head_lines) > 1:
        head_lines.pop()  # it was cut short
    head_lines = head_lines[: 5 * HEAD + (reading.first_line or 0)]
    declared = re.match(r'\s*"?sep=(.)"?[,;]*\s*$', head_lines[0], re.IGNORECASE)
    if reading.separator:
        separator = SEPARATORS[reading.separator]
    else:
        separator = declared[1] if declared else _best_separator(head_lines, reading)

    head = _head(head_lines, separator, reading)
    if not head:
        raise InputError("This file is empty.")
    width, _ = _width(head)
    limits.check_shape(0, width)
    header, first = find_header(head, width, reading, notes)
    skipped = head[first].line - 1 if first < len(head) else len(head_lines)
    body = text[sum(map(len, head_lines[:skipped])) :]

    columns = _read_regular(body, separator, width)
    if '"' in body and (columns is None or any(map(_has_line_break, columns))):
        _check_quotes(body, separator, skipped + 1)
    if columns is None:
        rows = _rows(io.StringIO(body, newline=""), separator, skipped + 1)
        columns = columns_of(rows, width, reading, notes)
    if separator != "," and width > 1:
        names = {pattern: name for name, pattern in SEPARATORS.items()}
        notes.insert(0, f"The separator is {names.get(separator, quote(separator))}.")
    # Spreadsheets put semicolons between cells where the comma is the decimal mark.
    has_commas = any(re.search(r"\d,\d", cell) for row in head[first:] for cell in row.cells)
    return Grid(
        header, columns, notes, head[first:], "," if has_commas and separator == ";" else "."
    )


def _best_separator(lines: list[str], reading: Reading) -> str:
    """The one that cuts the most lines into the same number of cells."""

    def fit(separator: str) -> float:
        try:
            width, share = _width(_head(lines, separator, reading))
        except InputError:
            return 0
        if len(separator) > 1:
            return share * 0.97 if width > 1 else 0  # spaces turn up in any text
        is_decimal = separator == "," and not re.search(r"(?<!\d),|,(?!\d)", "".join(lines))
        return share * (0.96 if is_decimal else 1) if width > 1 else 0

    sample = "".join(lines)
    present = [
        s for s in SEPARATORS.values() if (s in sample if len(s) == 1 else re.search(s, sample))
    ]
    fits = {separator: fit(separator) for separator in present}
    # A damaged CSV file is still a CSV file, even if each line happens to hold one space.
    if max((fits[s] for s in present if len(s) == 1 and s != "\t"), default=0) > 0.5:
        fits = {
            s: f for s, f in fits.items() if len(s) == 1 or _width(_head(lines, s, reading))[0] > 2
        }
    return max(fits, key=fits.__getitem__) if any(fits.values()) else ","


def _head(lines: list[str], separator: str, reading: Reading) -> list[Row]:
    rows = (row for row in _rows(lines, separator) if row.filled)
    return list(islice(rows, HEAD + (reading.first_line or 0)))


def _width(rows: list[Row]) -> tuple[int, float]:
    """The number of columns that fits the most rows, and the share of rows that it fits."""
    spans = Counter(
        (max(i for i, cell in enumerate(row.cells, 1) if cell.strip()), len(row.cells))
        for row in rows
    )
    widths = sorted({width for span in spans for width in span if width > 1}, reverse=True)
    fitting = {w: sum(n for (low, high), n in spans.items() if low <= w <= high) for w in widths}
    if not fitting or max(fitting.values()) * 5 < len(rows):
        return 1, 0
    # Rows with a stray trailing separator fit two widths; the narrower is the table's.
    width = max(reversed(widths), key=lambda w: (fitting[w], rows[0].fits(w)))
    return width, fitting[width] / len(rows)


def _rows(lines: Iterable[str], separator: str, first_line: int = 1) -> Iterator[Row]:
    if len(separator) > 1:
        gap = re.compile(rf'("[^"]*")|{separator}')
        lines = (gap.sub(lambda m: m[1] or "\x1f", line.strip()) for line in lines)
    reader = csv.reader(
        lines, delimiter=separator if len(separator) == 1 else "\x1f", skipinitialspace=True
    )
    line = first_line
    try:
        for cells in reader:
            yield Row(line, cells)
            line = first_line + reader.line_num
    except csv.Error:
        raise _open_quote(line) from None


def _read_regular(body: str, separator: str, width: int) -> list[Any] | None:
    """Arrow reads a regular file ten times as fast. None if this one needs `_rows`."""
    if len(separator) > 1 or not separator.isascii() or separator == '"' or ' "' in body:
        return None
    names = [str(place) for place in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(body.encode()),
            pyarrow.csv.ReadOptions(column_names=names, block_size=2**22),
            pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values='"' in body),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        return None
    return list(table.columns)


def _has_line_break(column: Any) -> bool:
    return bool(pc.any(pc.match_substring_regex(column, "[\r\n]")).as_py())


def _check_quotes(body: str, separator: str, first_line: int) -> None:
    """A quotation mark that is never closed would turn the rows after it into part of one cell."""
    gap = re.escape(separator) if len(separator) == 1 else r"[ \t]"
    opening = re.compile(rf'(?:^|[\r\n]|{gap}) {{0,9}}"')
    closing = re.compile(rf'[^"]*+(?:""[^"]*+)*+" *(?:[\r\n]|$|{gap})')
    on_one_line, place = re.compile(r'[^"\r\n]*+"'), 0
    while start := opening.search(body, place):
        end = closing.match(body, start.end()) or on_one_line.match(body, start.end())
        if end is None:
            raise _open_quote(first_line + len(re.findall("\r\n?|\n", body[: start.end()])))
        place = body.rindex('"', start.end(), end.end()) + 1


def _open_quote(line: int) -> InputError:
    return InputError(f"A quotation mark on line {line} is never closed, or a cell is too long.")
