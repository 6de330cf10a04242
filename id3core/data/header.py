"""Where a table starts: the titles above it, its header, and the names of its columns."""

import re
from collections.abc import Sequence

from id3core.data import names
from id3core.data.errors import InputError
from id3core.data.grid import Row, ragged
from id3core.data.numbers import NO_NUMBER_MARKS, number_in
from id3core.data.reading import Reading
from id3core.data.spelling import tidy
from id3core.data.words import fold, listed, plural, quote

BRACKETED = r"\s*([(\[].*[)\]]|-)\s*"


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
    elif has_header and not reading.header and min(_header_votes(head[start:], width)) < 0:
        notes.append("The first row is read as a header, though some of it looks like data.")
    if header and reading.drop_extra_rows and _is_units(head[first:], width):
        notes.append(f"Skipped line {head[first].line}, which gives units rather than data.")
        first += 1
    return header, first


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
    if _is_plainly_a_header(below, width):
        return True
    if filled >= fullest and len(set(row.filled)) == filled:
        return False
    later = next((i for i, other in enumerate(below) if len(other.filled) >= fullest - 1), 0)
    votes = _header_votes(below[later:], width)
    if filled * 2 <= fullest and (row.cells[0].strip() or fullest > 2):
        return sum(votes) > 0 or (filled == 1 and sum(_header_votes(rows, width)) >= 0)
    return (
        later == 0 and len(below) > 3 and sum(votes) > 0.9 * len(votes)
    )  # group names above names


def _is_plainly_a_header(rows: Sequence[Row], width: int) -> bool:
    """Whether the first row has a name for nearly every column, and no cell like the data's."""
    if len(rows) < 7 or len(set(rows[0].filled)) < width - 1 or _is_bracketed(rows[0]):
        return False
    votes = _header_votes(rows, width)
    is_named = names.is_called(rows[0].cells[width - 1], names.ANY_CLASS)
    enough = 2 if is_named else max(3, 0.75 * len(votes))
    return min(votes) >= 0 and votes[-1] >= 1 and sum(vote >= 1 for vote in votes) >= enough


def _is_bracketed(row: Row) -> bool:
    return all(re.fullmatch(BRACKETED, cell) for cell in row.filled)


def _is_header(rows: Sequence[Row], width: int) -> bool:
    cells = [cell.strip() for cell in rows[0].cells[:width]]
    if width > 2 and cells == [str(place) for place in range(width)]:
        return True  # how pandas heads columns that have no names
    votes = _header_votes(rows, width)
    if votes[-1] >= 0 and len(cells[-1]) > 1 and names.is_called(cells[-1], names.ANY_CLASS):
        is_a_value = re.search(r"(ed|won|pass)$", cells[-1]) and max(votes[:-1], default=1) < 0
        return (votes[-1] > 0 and not is_a_value) or sum(votes) >= 0
    if votes[-1] < 0 and max(votes) < 2 and not _is_number(cells[-1]):
        return False  # the class column's name would not be one of its values
    return sum(votes) >= 0 if any(votes) else not all(map(_is_number, rows[0].filled))


def _header_votes(rows: Sequence[Row], width: int) -> list[float]:
    """For each column: above 0 if its first cell looks like a name, below 0 if like data."""
    table = [row.cells[:width] for row in rows if row.fits(width)]
    table[1:] = [cells for cells in table[1:] if cells != table[0]] or table[1:]  # a header again
    columns = list(zip(*table, strict=True))
    return [_header_vote(first, rest) for first, *rest in columns[:-1][:40] + columns[-1:]]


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
            return 0 if re.match(NO_NUMBER_MARKS, first.strip()) else 2
        reach = 3 * (max(numbers) - min(numbers)) or abs(numbers[0])
        return -1 if min(numbers) - reach <= number <= max(numbers) + reach else 0.5
    shapes = {re.sub(r"\d+", "0", cell) for cell in (*values, fold(first))}
    if len(shapes) == 1 and len(values) > 1:
        return -10 if len(values) == len(known) else -1  # D1 above D2 and D3
    return 1 if len(values) < len(known) else 0


def _is_units(rows: Sequence[Row], width: int) -> bool:
    """Whether the first row has words above the numbers, and nothing that recurs below."""
    if len(rows) < 4 or not rows[0].fits(width):
        return False
    votes = _header_votes(rows, width)
    cells = zip(rows[0].cells, votes, strict=False)
    over_numbers = all(vote == 2 or not cell.strip() for cell, vote in cells)
    return min(votes) >= 0 and (over_numbers or _is_bracketed(rows[0]))


def _is_number(cell: str) -> bool:
    return number_in(cell) is not None
