"""Where a table starts: the titles above it, its header, and the names of its columns."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import chain, count, pairwise

from id3core.data import names
from id3core.data.declared import orange_header
from id3core.data.errors import InputError
from id3core.data.grid import Grid, Row, ragged
from id3core.data.numbers import is_number, is_word
from id3core.data.reading import Reading
from id3core.data.table import PLAIN
from id3core.data.words import MISSING, listed, plural, quote

DATED = r"\b(19|20)\d\d\b"
BRACKETED = re.compile(r"\s*[(\[][^\d,-][^,]*[)\]]\s*")
YEARS = r"(19|20)\d\d,(19|20)\d\d"
# For new rows: whether these cells are their table's names, or its values. None if neither.
AreNames = Callable[[list[str]], bool | None]


class Top(Enum):
    """How a column's first cell compares with those below it."""

    ALIKE = auto()  # a value that comes again, a number among numbers, or D1 above D2
    OVER_NUMBERS = auto()  # a word
    NEW = auto()
    UNTOLD = auto()  # it is empty, or the column's words seldom repeat


def find_header(
    head: Sequence[Row], width: int, reading: Reading, are_names: AreNames
) -> tuple[Grid, int]:
    """A grid with no cells yet, and the place in `head` of the first row of data."""
    if reading.first_line:
        start = sum(row.line < reading.first_line for row in head)
    else:
        titles = (
            _is_title(head[i:], width, are_names) or _is_above_header(head[i:], width, are_names)
            for i in range(len(head))
        )
        start = next((i for i, is_title in enumerate(titles) if not is_title), 0)
    if start == len(head):
        raise InputError(f"There is no table from line {reading.first_line} on.")
    if not head[start].fits(width):
        raise ragged(head[start], width)
    has_header = are_names(head[start].cells[:width]) if reading.header is None else reading.header
    if has_header is None:
        has_header = _is_header(head[start:], width)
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
    is_guessed = header_rows == 1 and not reading.first_line
    if grid.header is None:
        grid.notes.append("The first row is read as data, not as a header.")
    elif is_guessed and _may_be_title(head[start:], width, are_names):
        grid.notes.append(
            f"Line {head[start].line} is read as the header, but a blank line follows it. If it is "
            f"a title, set the first line to {head[first].line}."
        )
    elif is_guessed and (joined := _with_classes_below(grid.header, head[first : first + 2])):
        grid.notes.append(f"Line {head[first].line} is read as part of the header.")
        grid.header, first = joined, first + 1
    elif is_long:
        cells, tops = head[first].cells, _tops(head[first : first + 40], width)
        if reading.drop_extra_rows and _are_units(cells, tops):
            grid.skip(1, f"Skipped line {head[first].line}, which gives units rather than data.")
            first += 1
        elif Top.OVER_NUMBERS in tops and Top.ALIKE not in tops:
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


def _is_title(rows: Sequence[Row], width: int, are_names: AreNames) -> bool:
    """Only its shape makes the first row one: it is not as wide as the table, or half empty."""
    row = rows[0]
    if not row.fits(width) or len(row.filled) == width or are_names(row.cells[:width]) is False:
        return not row.fits(width)
    below = [other.cells for other in rows[1:11] if other.fits(width) and len(other.filled) > 1]
    filled = [sum(bool(cells[place].strip()) for cells in below) for place in range(width)]
    left = next((place for place in range(width) if filled[place]), 0)
    right = [*filled, 0].index(0, left + 2) if below else 0  # jottings stand past an empty column
    top = [bool(row.cells[p].strip()) for p in range(left, right) if filled[p] * 2 > len(below)]
    top = top if top[:1] == [True] else top[1:]  # row names need no heading
    return bool(top) and sum(top) * 2 <= len(top)


def _may_be_title(rows: Sequence[Row], width: int, are_names: AreNames) -> bool:
    """A blank line sets the first row apart from the rest, and the next could be the header."""
    if len(rows) < 3 or not rows[1].fits(width) or are_names(rows[0].cells[:width]) is not None:
        return False
    if any(map(BRACKETED.fullmatch, rows[1].cells)):  # units
        return False
    blanks = [
        max(0, below.line - row.line - 1 - "".join(row.cells).count("\n"))
        for row, below in pairwise(rows[:12])
    ]
    return blanks[0] > min(blanks[1:]) and _is_header(rows[1:], width)  # it may be double-spaced


def _is_above_header(rows: Sequence[Row], width: int, are_names: AreNames) -> bool:
    """A title may be as wide as the table if the row after the blank line is plainly no data."""
    if not _may_be_title(rows, width, are_names):
        return False
    if (is_header := are_names(rows[1].cells[:width])) is not None:
        return is_header
    # A first example may be unlike all the rest, so the line itself must be an unlikely header.
    own, *below = (names.is_called(row.filled[-1], names.ANY_CLASS) for row in rows[:3])
    has_gap = len(rows[0].filled) < width
    if own or not (any(below) or has_gap or re.search(DATED, " ".join(rows[0].filled))):
        return False
    tops, classes = _tops(rows[1:], width), [row.filled[-1] for row in rows[2:]]
    are_new = tops.count(Top.NEW) > 1 and len(set(classes)) * 2 <= len(classes)
    return Top.ALIKE not in tops and (Top.OVER_NUMBERS in tops or are_new)


def _is_header(rows: Sequence[Row], width: int) -> bool:
    """It is, unless most of its cells are like those below, and so is its class."""
    cells, tops = [cell.strip() for cell in rows[0].cells[:width]], _tops(rows, width)
    is_counted = width > 2 and cells == [str(place) for place in range(width)]  # as by pandas
    if is_counted or re.fullmatch(YEARS, ",".join(cells[-2:])) or Top.OVER_NUMBERS in tops:
        return True
    told = [(cell, top) for cell, top in zip(cells, tops, strict=True) if top != Top.UNTOLD]
    last, top = told[-1] if told else ("", Top.NEW)
    are_most = tops.count(Top.ALIKE) * 2 > len(rows[0].filled)
    return top == Top.NEW or not (are_most or last.lower() in names.ANSWERS)


def _tops(rows: Sequence[Row], width: int) -> list[Top]:
    table = [row.cells[:width] for row in rows if row.fits(width)]
    if table.count(table[0]) * 4 <= len(table):  # it may be a header again
        table[1:] = [cells for cells in table[1:] if cells != table[0]]
    return [_top(first.strip(), rest) for first, *rest in zip(*table, strict=True)]


def _top(first: str, rest: list[str]) -> Top:
    cells = [cell for cell in map(str.strip, rest) if cell not in ("", MISSING)]
    values = list(dict.fromkeys(cells))
    if not values or first in ("", MISSING):
        return Top.UNTOLD
    if first in values or {first.lower(), values[0].lower()} <= names.ANSWERS:
        return Top.ALIKE
    others = [value for value in values[:20] if not (value.isdecimal() or is_number(value))]
    if sum(map(is_word, others)) <= (len(values) > 3) and others != values:  # one may be a stray
        return Top.OVER_NUMBERS if is_word(first) else Top.ALIKE
    if 1 < len(values) == len(cells) and len({re.sub(r"\d+", "0", c) for c in (first, *cells)}) < 2:
        return Top.ALIKE
    return Top.UNTOLD if len(values) > max(7, len(cells) / 2) else Top.NEW


def _with_classes_below(header: list[str], rows: Sequence[Row]) -> list[str] | None:
    """As books print it: `Number of instances` across the last columns, and a class under each."""
    if len(rows) < 2 or len(rows[0].cells) != len(header):
        return None
    start = len(header) - len(classes := rows[0].filled)
    if not (0 < start < len(header) - 1 and rows[0].cells[start:] == classes):
        return None
    title, *rest = (name.strip() for name in header[start:])
    if set(rest) - {"", title} or not names.is_called(title, f"{names.SURE_COUNT}|{names.COUNT}"):
        return None
    return [*header[:start], *(f"{title} {name.strip()}" for name in classes)]


def _are_units(cells: list[str], tops: list[Top]) -> bool:
    """Whether a row has only words above numbers, or new words in brackets."""
    units = [(c, top) for c, top in zip(cells, tops, strict=False) if c.strip() not in ("", "-")]
    return bool(units) and all(
        top == Top.OVER_NUMBERS or (top != Top.ALIKE and BRACKETED.fullmatch(cell))
        for cell, top in units
    )
