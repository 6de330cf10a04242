"""Where a table starts: the titles above it, its header, and the names of its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, count

from id3core.data import names
from id3core.data.cells import NO_NUMBER
from id3core.data.declared import orange_header
from id3core.data.errors import InputError
from id3core.data.grid import Grid, Row, ragged
from id3core.data.numbers import is_number
from id3core.data.reading import Reading
from id3core.data.table import PLAIN, find_column
from id3core.data.words import MISSING, listed, plural, quote

BRACKETED = re.compile(r"\s*[(\[]\D.*[)\]]\s*")
OVER_NUMBERS = 2  # the vote of a word above a column of numbers


def find_header(
    head: Sequence[Row], width: int, reading: Reading, expected: Sequence[str]
) -> tuple[Grid, int]:
    """A grid with no cells yet, and the place in `head` of the first row of data."""
    if reading.first_line:
        start = sum(row.line < reading.first_line for row in head)
    else:
        start = next((i for i in range(len(head)) if not _is_title(head[i:], width)), 0)
    if start == len(head):
        raise InputError(f"There is no table from line {reading.first_line} on.")
    if not head[start].fits(width):
        raise ragged(head[start], width)
    has_header = reading.header
    if has_header is None:
        is_expected = any(find_column(cell, expected) for cell in head[start].filled if expected)
        is_numbered = bool(expected) and all(name.startswith("column ") for name in expected)
        has_header = is_expected or (not is_numbered and _is_header(head[start:], width))
    plain = Grid(head[start].cells[:width] if has_header else None), int(has_header)
    grid, header_rows = orange_header(head[start:], width) or plain
    first = start + header_rows

    above = head[start - 1] if start and not reading.first_line else None
    if above and reading.header is None and not grid.header and len(above.filled) > width / 2:
        row_names = [row.cells[0] for row in head[start:]]
        if len(above.cells) != width - 1 or len(set(row_names)) < len(row_names):
            raise ragged(above, width)
        grid.header, start = ["", *above.cells], start - 1  # R gives its row names no heading
    grid.first_line = head[start].line
    if start:
        title = quote(" ".join(head[0].filled))
        grid.skip(start, f"Skipped {plural(start, 'line')} above the table, starting with {title}.")
    is_long = first + 3 < len(head) and head[first].fits(width)
    if grid.header is None:
        grid.notes.append("The first row is read as data, not as a header.")
    elif is_long and reading.drop_extra_rows and _is_units(head[first:], width):
        grid.skip(1, f"Skipped line {head[first].line}, which gives units rather than data.")
        first += 1
    elif is_long and sum(_votes(head[first:], width)) > width:
        grid.notes.append(f"Line {head[first].line} is read as data, but it may be the header.")
    return grid, first


def column_names(header: Sequence[str], notes: list[str]) -> list[str]:
    """A distinct name for each column."""
    written = [PLAIN.word(name) if name.strip() else "" for name in header]
    taken, names = set(written), dict[str, bool]()
    for place, name in enumerate(written, 1):
        base = name or f"column {place}"
        choices = chain([base], (f"{base} ({copy})" for copy in count(2)))
        new = next(c for c in choices if c not in names and (c == name or c not in taken))
        names[new] = new != name
    if any(written) and (renamed := [quote(name) for name, is_new in names.items() if is_new]):
        notes.append(f"Gave new names to empty or repeated headings: {listed(renamed)}.")
    return list(names)


def _is_title(rows: Sequence[Row], width: int) -> bool:
    """Only its shape makes the first row one: it is not as wide as the table, or half empty."""
    row, filled = rows[0], len(rows[0].filled)
    if not row.fits(width) or filled * 2 > width:
        return not row.fits(width)
    below = [other for other in rows[1:] if other.fits(width)]
    fullest = max((len(other.filled) for other in below), default=0)
    if filled * 2 > fullest or (fullest == 2 and not row.cells[0].strip()):
        return False
    full = next(i for i, other in enumerate(below) if len(other.filled) * 2 > fullest)
    return sum(_votes(below[full:], width)) > 0 or (filled == 1 and min(_votes(rows, width)) >= 0)


def _is_header(rows: Sequence[Row], width: int) -> bool:
    """It is, unless it looks like the rows below it."""
    cells = [cell.strip() for cell in rows[0].cells[:width]]
    if width > 2 and cells == [str(place) for place in range(width)]:
        return True  # how pandas heads columns that have no names
    votes, numbers = _votes(rows, width), [is_number(cell) for cell in cells if cell]
    if votes[-1] >= 0 and len(cells[-1]) > 1 and names.is_called(cells[-1], names.ANY_CLASS):
        return True
    if votes[-1] >= 1 and min(votes) >= -1 and not any(numbers):
        return True  # a class that no other row has, where all the others recur
    return sum(votes) >= 0 if any(votes) else not all(numbers)


def _votes(rows: Sequence[Row], width: int) -> list[float]:
    """For each column: above 0 if its first cell looks like a name, below 0 if like data."""
    table = [row.cells[:width] for row in rows if row.fits(width)]
    if table.count(table[0]) * 4 <= len(table):  # it may be a header again
        table[1:] = [cells for cells in table[1:] if cells != table[0]]
    columns = list(zip(*table, strict=True))
    return [_vote(first.strip(), rest) for first, *rest in columns[:-1][:40] + columns[-1:]]


def _vote(first: str, rest: list[str]) -> float:
    values = Counter(cell for cell in map(str.strip, rest) if cell not in ("", MISSING))
    if not values or not first:
        return 0
    if first in values or first == MISSING:
        return -1
    numbers = [PLAIN.number(cell) or 0 for cell in list(values)[:20] if is_number(cell)]
    if len(numbers) > min(len(values), 20) * 0.7:
        if not is_number(first):
            return 0 if re.match(NO_NUMBER, first) else OVER_NUMBERS
        reach = 3 * (max(numbers) - min(numbers)) or abs(numbers[0])
        is_near = min(numbers) - reach <= (PLAIN.number(first) or 0) <= max(numbers) + reach
        return -1 if is_near else 0.4
    if len(values) == values.total():
        shapes = {re.sub(r"\d+", "0", cell) for cell in (*values, first)}
        return -10 if len(shapes) == 1 and len(values) > 1 else 0  # D1 above D2 and D3
    return 0.4 if 1 in values.values() else 1  # a new word says less among other rare ones


def _is_units(rows: Sequence[Row], width: int) -> bool:
    """Whether the first row has only words above numbers, or brackets above cells with none."""
    columns = zip(*(row.cells[:width] for row in rows if row.fits(width)), strict=True)
    units = [(first, rest) for first, *rest in columns if first.strip() not in ("", "-")]
    return bool(units) and all(
        _vote(first, rest) == OVER_NUMBERS
        or (BRACKETED.fullmatch(first) and not any(map(BRACKETED.fullmatch, rest)))
        for first, rest in units
    )
