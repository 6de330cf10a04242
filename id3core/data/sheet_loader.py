"""Loads one sheet of a workbook, in a process of its own that `workbook.py` starts.

The library sets aside memory for every cell up to the farthest, and aborts if there is not enough.
This runs as a script, and imports nothing of ours so that it starts quickly. It takes a request on
standard input, and writes messages to standard output: see `messages`.
"""

import datetime
import io
import marshal
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

MEMORY = 450 * 2**20
MOST_SHEETS_TRIED = 10
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merged = list[tuple[tuple[int, int], tuple[int, int]]]


def messages(
    data: bytes, name: str | None, only_names: bool, most_bytes: int, most_cells: int
) -> Iterator[Any]:
    """The sheets' names, the one chosen with its shape, then batches of numbered rows."""
    is_ods = b"opendocument" in data[:100]
    if is_ods and _reach_in_ods(data) > most_cells:
        raise MemoryError
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    yield "names", book.sheet_names
    if only_names or (name and name not in book.sheet_names):
        return
    name = name or _first_table(book)
    sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
    merged = _merged_in_ods(data, name) if is_ods else sheet.merged_cell_ranges
    merged = [(start, end) for start, end in merged if start[1] == end[1]]
    yield "sheet", (name, sheet.height, sheet.width, bool(merged))
    rows, size = _rows(sheet, merged), 0
    while batch := list(islice(rows, 1 + 20_000 // max(1, sheet.width))):
        size += sum(len("".join(cells).encode()) for _, cells in batch)
        if size > most_bytes:
            raise MemoryError
        yield "rows", batch


def _first_table(book: CalamineWorkbook) -> str:
    """The first sheet that looks like a table, and not like a cover or a page of notes."""
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    counts = {}
    for name in shown[:MOST_SHEETS_TRIED] if len(shown) > 1 else ():
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = sheet.to_python(nrows=min(120, 1 + 100_000 // max(1, sheet.width)))
        counts[name] = sum(len(row) - row.count("") > 1 for row in rows)
        if counts[name] >= 4:
            return name
    return max(counts, key=counts.__getitem__, default=(shown or book.sheet_names)[0])


def _ods_content(data: bytes) -> bytes:
    import zipfile  # only here, as it takes as long to load as all the rest

    return zipfile.ZipFile(io.BytesIO(data)).read("content.xml")


def _reach_in_ods(data: bytes) -> int:
    """The cells up to a sheet's last value. The library would fill its memory row by row."""
    most = 0
    for sheet in _ods_content(data).split(b"<table:table ")[1:]:
        used = sheet[: sheet.rfind(b"office:value-type") + 1]
        last_row = used[used.rfind(b"<table:table-row") :]
        rows = used.count(b"<table:table-row") + _repeats(used, b"rows")
        columns = last_row.count(b"<table:table-cell") + _repeats(last_row, b"columns")
        most = max(most, rows * columns)
    return most


def _repeats(xml: bytes, what: bytes) -> int:
    return sum(int(count) - 1 for count in re.findall(rb'number-%b-repeated="(\d+)"' % what, xml))


def _merged_in_ods(data: bytes, name: str) -> Merged:
    """The library does not report these."""
    from xml.etree import ElementTree

    content, merged = _ods_content(data), Merged()
    if b"number-rows-spanned" not in content:
        return merged
    row = column = 0
    for _, part in ElementTree.iterparse(io.BytesIO(content)):
        if part.tag in (f"{TABLE}table-cell", f"{TABLE}covered-table-cell"):
            down, across = (_count(part, f"{way}-spanned") for way in ("rows", "columns"))
            if down > 1:
                merged.append(((row, column), (row + down - 1, column + across - 1)))
            column += _count(part, "columns-repeated")
        elif part.tag == f"{TABLE}table-row":
            row, column = row + _count(part, "rows-repeated"), 0
            part.clear()
        elif part.tag == f"{TABLE}table":
            if part.get(f"{TABLE}name") == name:
                break
            row, merged = 0, []
    return merged


def _count(part: Any, what: str) -> int:
    return int(part.get(f"{TABLE}number-{what}", 1))


def _rows(sheet: CalamineSheet, merged: Merged) -> Iterator[tuple[int, list[str]]]:
    """Cells merged down a column are filled in. Of many blank rows, only the first is given."""
    if sheet.start is None:
        return
    starting: dict[int, dict[int, int]] = {}
    for (top, left), (bottom, _) in merged:
        if 0 <= left - sheet.start[1] < sheet.width:
            starting.setdefault(top, {})[left - sheet.start[1]] = bottom
    above, bottoms, blank = [""], dict[int, int](), [""] * sheet.width
    rows: Any = sheet.iter_rows(preserve_errors=True)
    for row, values in enumerate(rows):
        if values == blank and not any(above):
            continue
        cells = [value if type(value) is str else _text(value) for value in values]
        if merged:
            for place in (p for p, bottom in bottoms.items() if row <= bottom and any(cells)):
                cells[place] = above[place] if place < len(above) else ""
            bottoms |= starting.get(row, {})
        yield row + 1, (above := cells)


def _text(value: object) -> str:
    if isinstance(value, float):
        return _digits(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return str(getattr(value, "value", value))  # an error cell keeps its text there


@lru_cache(4096)
def _digits(number: float) -> str:
    """Those that the spreadsheet shows."""
    return repr(float(f"{number:.15g}") + 0.0).removesuffix(".0")


def main() -> None:
    request = marshal.loads(sys.stdin.buffer.read())
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # the cap may already be lower
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    def send(message: Any) -> None:
        packed = marshal.dumps(message)
        sys.stdout.buffer.write(len(packed).to_bytes(8) + packed)
        sys.stdout.flush()

    try:
        for message in messages(*request):
            send(message)
        send(("end", None))
    except BaseException as error:  # a panic in the library is no `Exception`
        send(("error", _cause(error)))


def _cause(error: BaseException) -> str:
    if isinstance(error, MemoryError) or "limit exceeded" in str(error).lower():
        return "size"
    if isinstance(error, PasswordError):
        return "password"
    return "date" if isinstance(error, OverflowError) else "damage"


if __name__ == "__main__":
    main()
