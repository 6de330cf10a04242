"""Finding the table among a file's rows: titles above it, its header, and extra rows in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.data.numbers import NO_NUMBER, number_in
from id3core.data.reading import Reading
from id3core.data.spelling import tidy
from id3core.data.words import fold, listed, plural, quote

HEAD = 120  # rows enough to tell how a file is laid out
RULE = r"^\s*:?[-=]{3,}:?\s*$"  # the line under the header of a pasted table
TOTAL = r"(grand )?(totals?|sum|summe|suma|gesamt|average|mean|count|合计|总计):?( .*)?"


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    def fits(self, width: int) -> bool:
        """Whether it has `width` cells, apart from empty ones after them."""
        return len(self.cells) >= width and not "".join(self.cells[width:]).strip()


@dataclass
class Grid:
    """The table's cells as text, one chunked Arrow array for each column."""

    header: list[str] | None
    columns: list[Any]
    notes: list[str] = field(default_factory=list)
    sample: Sequence[Row] = ()
    usual_decimal: str = "."  # for numbers that leave it open, such as 1,234


def find_header(
    head: Sequence[Row], width: int, reading: Reading, notes: list[str]
) -> tuple[list[str] | None, int]:
    """The header, if there is one, and the place in `head` of the first row of data."""
    if reading.first_line:
        start = sum(row.line < reading.first_line for row in head)
    else:
        start = next((i for i in range(len(head)) if not _is_title(head[i:], width)), 0)
    if start == len(head):
        raise InputError(f"There is no table from line {reading.first_line} on.")
    if not head[start].fits(width):
        raise ragged(head[start], width)
    has_header = _is_header(head[start:], width) if reading.header is None else reading.header
    header, first = (head[start].cells[:width], start + 1) if has_header else (None, start)

    above = head[start - 1] if start and not reading.first_line else None
    if above and reading.header is None and header is None and len(above.filled) > width / 2:
        row_names = [row.cells[0] for row in head[start:]]
        if len(above.cells) != width - 1 or len(set(row_names)) < len(row_names):
            raise ragged(above, width)
        header, start = ["", *above.cells], start - 1  # R leaves its row names without a heading
    if start:
        title = quote(" ".join(head[0].filled))
        notes.append(f"Skipped {plural(start, 'line')} above the table, starting with {title}.")
    if header is None:
        notes.append("The first row is read as data, not as a header, so columns are numbered.")
    elif reading.drop_extra_rows and _is_units(head[first:], width):
        notes.append(f"Skipped line {head[first].line}, which gives units rather than data.")
        first += 1
    return header, first


def ragged(row: Row, width: int) -> InputError:
    return InputError(
        f"Line {row.line} has {plural(len(row.cells), 'cell')}, but the table has "
        f"{plural(width, 'column')}. Look for a missing or extra separator in "
        f"{quote(' | '.join(row.cells))}."
    )


def columns_of(rows: Iterable[Row], width: int, reading: Reading, notes: list[str]) -> list[Any]:
    """Rows as columns. Only a footer may have another number of cells."""

    def fitting() -> Iterator[list[str]]:
        footer: list[Row] = []
        for row in rows:
            if len(row.cells) == width and not footer:
                yield row.cells
            elif row.fits(width) and not footer:
                yield row.cells[:width]
            elif len(row.filled) == 1 and reading.drop_extra_rows and len(footer) < 10:
                footer.append(row)
            elif row.filled:
                raise ragged(footer[0] if footer else row, width)
        for row in footer:
            notes.append(f"Skipped line {row.line}, below the table: {quote(row.filled[0])}.")

    chunks: list[list[Any]] = [[] for _ in range(width)]
    cells, total = fitting(), 0
    while batch := list(islice(cells, 1 + 50_000 // width)):
        total += sum(map(any, batch))
        limits.check_shape(total - 1, width)  # the last row may yet prove to be a total
        for chunk, column in zip(chunks, zip(*batch, strict=True), strict=True):
            chunk.append(pa.array(column, pa.large_string()))
    return [pa.chunked_array(chunk, pa.large_string()) for chunk in chunks]


def drop_extras(grid: Grid, reading: Reading) -> None:
    """Take out the columns and rows that hold no data."""
    names = grid.header or [""] * len(grid.columns)
    kept = [i for i, name in enumerate(names) if name.strip() or not _is_blank(grid.columns[i])]
    if len(kept) < len(names):
        grid.notes.append(f"Skipped {plural(len(names) - len(kept), 'empty column')}.")
        grid.header = grid.header and [names[i] for i in kept]
        grid.columns = [grid.columns[i] for i in kept]
    if not grid.columns:
        return

    fillers = {"blank row": [r"^\s*$"] * len(kept)}
    if reading.drop_extra_rows:
        fillers["ruled line"] = [RULE] * len(kept)
        if grid.header and len(kept) > 1:
            fillers["repeated header"] = [rf"^\s*{re.escape(n.strip())}\s*$" for n in grid.header]
    for noun, patterns in fillers.items():
        if len(rows := _rows_matching(grid.columns, patterns)):
            grid.notes.append(f"Skipped {plural(len(rows), noun)}.")
            is_kept = np.ones(len(grid.columns[0]), bool)
            is_kept[rows] = False
            grid.columns = [column.filter(is_kept) for column in grid.columns]
    if reading.drop_extra_rows and (word := _total_word(grid.columns)):
        grid.notes.append(f"Skipped the last row, {quote(word)}, which sums up the others.")
        grid.columns = [column[:-1] for column in grid.columns]


def column_names(header: Sequence[str], notes: list[str]) -> list[str]:
    """A distinct name for each column."""
    written = [tidy(name) for name in header]
    taken, names, renamed = set(written), dict[str, None](), []
    for place, name in enumerate(written, 1):
        new, copy = name or f"column {place}", 1
        while new in names or (new != name and new in taken):
            copy += 1
            new = f"{name or f'column {place}'} ({copy})"
        names[new] = None
        if new != name:
            renamed.append(quote(new))
    if renamed and any(written):
        notes.append(f"Gave new names to empty or repeated headings: {listed(renamed)}.")
    return list(names)


def _is_title(rows: Sequence[Row], width: int) -> bool:
    """Whether the first of these rows stands above the table rather than in it."""
    row, filled = rows[0], len(rows[0].filled)
    if not row.fits(width):
        return True
    below = [other for other in rows[1:] if other.fits(width)]
    fullest = max((len(other.filled) for other in below), default=0)
    if filled >= fullest and len(set(row.filled)) == filled:
        return False
    later = next((i for i, other in enumerate(below) if len(other.filled) >= fullest - 1), 0)
    votes = _header_votes(below[later:], width)
    if filled * 2 <= fullest and (row.cells[0].strip() or fullest > 2):
        return sum(votes) > 0 or (filled == 1 and sum(_header_votes(rows, width)) >= 0)
    return later == 0 and len(below) > 3 and sum(votes) > 0.9 * width  # group names above names


def _is_header(rows: Sequence[Row], width: int) -> bool:
    cells = [cell.strip() for cell in rows[0].cells[:width]]
    if width > 2 and cells == [str(place) for place in range(width)]:
        return True  # how pandas heads columns that have no names
    votes = _header_votes(rows, width)
    return sum(votes) >= 0 if any(votes) else not all(map(_is_number, rows[0].filled))


def _header_votes(rows: Sequence[Row], width: int) -> list[float]:
    """For each column: above 0 if its first cell looks like a name, below 0 if like data."""
    table = [row.cells[:width] for row in rows if row.fits(width)]
    table[1:] = [cells for cells in table[1:] if cells != table[0]] or table[1:]  # a header again
    return [_header_vote(first, rest) for first, *rest in islice(zip(*table, strict=True), 60)]


def _header_vote(first: str, rest: list[str]) -> float:
    known = [cell for cell in rest if cell.strip() not in ("", "?")]
    if not known or not first.strip():
        return 0
    values = {fold(cell) for cell in set(known)}
    if fold(first) in values or first.strip() == "?":
        return -1
    numbers = [number for cell in values if (number := number_in(cell)) is not None]
    if len(numbers) > len(values) * 0.7:
        if (number := number_in(first)) is None:
            return 0 if re.match(NO_NUMBER, first.strip()) else 2
        reach = 3 * (max(numbers) - min(numbers)) or abs(numbers[0])
        return -1 if min(numbers) - reach <= number <= max(numbers) + reach else 0.5
    shapes = {re.sub(r"\d+", "0", cell) for cell in (*values, fold(first))}
    if len(shapes) == 1 and len(values) > 1:
        return -1  # D1 above D2 and D3
    return 1 if len(values) < len(known) else 0


def _is_units(rows: Sequence[Row], width: int) -> bool:
    """Whether the first row has words above the numbers, and nothing that recurs below."""
    if len(rows) < 4 or not rows[0].fits(width):
        return False
    votes = _header_votes(rows, width)
    is_bracketed = all(re.fullmatch(r"\s*([(\[].*[)\]]|-)\s*", cell) for cell in rows[0].filled)
    return min(votes) >= 0 and (2 in votes or is_bracketed)


def _is_number(cell: str) -> bool:
    return number_in(cell) is not None


def _is_blank(column: Any) -> bool:
    return not any(text.strip() for text in pc.unique(column)[:100].to_pylist())


def _rows_matching(columns: list[Any], patterns: list[str]) -> Any:
    """The rows whose every cell matches. Few survive the first column, so this is quick."""
    rows = None
    for column, pattern in zip(columns[::-1], patterns[::-1], strict=True):
        cells = column if rows is None else column.take(rows)
        matches = np.flatnonzero(pc.match_substring_regex(cells, pattern).to_numpy())
        rows = matches if rows is None else rows[matches]
        if not len(rows):
            break
    return rows


def _total_word(columns: list[Any]) -> str | None:
    if len(columns[0]) < 3:
        return None
    last = [column[-1].as_py() for column in columns]
    words = [(i, cell) for i, cell in enumerate(last) if cell.strip() and not _is_number(cell)]
    if len(words) != 1 or not re.fullmatch(TOTAL, fold(words[0][1])):
        return None
    place, word = words[0]
    is_new = pc.index(columns[place], word).as_py() == len(columns[0]) - 1
    return word if is_new and place < len(columns) - 1 else None
