"""Rows and columns in a table that are not data. Each one that is skipped gets a note."""

import math
import re
from itertools import chain, combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from id3core.data.cells import Format
from id3core.data.grid import HEAD, Grid
from id3core.data.numbers import is_number, is_word, matches
from id3core.data.reading import Reading
from id3core.data.words import fold, plural, quote

RULE = r":?[-=]{3,}:?|:-+:?|-+:"  # the line under the header of a pasted table
WHOLE = r"^\s*(%s)\s*$"
TOTAL = r"(grand )?(totals?|sum|summe|suma|gesamt|合计|总计):?( .*)?"
FOOTER = r"(?i)\s*([#*] |(source|note|fuente|quelle)s?\b.|[^:]+: )"


def drop_extra_rows(grid: Grid, reading: Reading) -> None:
    width, cleans = len(grid.columns), reading.drop_extra_rows
    rule = RULE.replace("3", "2") if grid.separator == "|" else RULE
    patterns = {"blank row": [""] * width} | ({"ruled line": [rule] * width} if cleans else {})
    if cleans and grid.header and width > 1:
        patterns["repeated header"] = [re.escape(name.strip()[:200]) for name in grid.header]
    found = _matching(grid, patterns)
    blank, is_kept = found["blank row"], np.ones(len(grid.columns[0]), bool)
    end = _end(grid, blank, found.get("repeated header", blank[:0])) if cleans else len(is_kept)
    if min(grid.misfits, default=end) < end:
        raise grid.misfits[min(grid.misfits)]
    if below := sorted(set(range(end, len(is_kept))) - set(blank.tolist())):
        is_kept[end:], count = False, len(below) + grid.unread_rows
        start = quote(" ".join(_row(grid, below[0])).strip())
        what = f"{plural(count, 'line')} below the table"
        grid.skip(count, f"Skipped {what}, as a footer or another table, starting with {start}.")
    for noun, rows in found.items():
        if skipped := int(is_kept[rows].sum()):
            grid.skip(0 if noun == "blank row" else skipped, f"Skipped {plural(skipped, noun)}.")
            is_kept[rows] = False
    if not is_kept.all():
        grid.columns = [column.filter(is_kept) for column in grid.columns]
    while cleans and (label := _total_label(grid) or _bare_totals(grid)):
        grid.skip(1, f"Skipped the last row, {quote(label)}, which sums up the others.")
        grid.columns = [column[:-1] for column in grid.columns]


def seems_sideways(grid: Grid) -> bool:
    """A wide table whose lines each repeat a few words, and not the same ones."""
    height, width = len(grid.columns[0]), len(grid.columns)
    rows = [_row(grid, place)[1:] for place in range(height)] if height < min(20, width - 2) else []
    words = [set(row) for row in rows if not all(map(is_number, row))]
    do_repeat = all(2 <= len(values) <= width / 2 for values in words)
    return do_repeat and any(one.isdisjoint(other) for one, other in combinations(words, 2))


def drop_side_columns(grid: Grid, reading: Reading) -> None:
    """Empty ones with no name, and jottings: mostly empty ones to the right of those."""
    kept, jottings, is_past_a_gap = list[int](), 0, False
    for place, column in enumerate(grid.columns):
        is_named = grid.declarations or (grid.header and grid.header[place].strip())
        filled = len(column) if is_named and not is_past_a_gap else matches(column, r"\S").sum()
        is_jotting = filled * 2 < len(column) or (grid.header and not is_named)
        if not filled and not is_named:
            is_past_a_gap = len(kept) > 1
        elif is_past_a_gap and is_jotting and reading.drop_extra_rows:
            jottings += 1
        else:
            kept.append(place)
    if jottings:
        grid.notes.append(f"Skipped {plural(jottings, 'column')} of jottings beside the table.")
    grid.header = grid.header and [grid.header[place] for place in kept]
    grid.columns = [grid.columns[place] for place in kept]


def _end(grid: Grid, blank: NDArray[Any], headers: NDArray[Any]) -> int:
    """Where the table ends: at a blank row before another table or working, or at a footer."""
    end = len(grid.columns[0])
    for header in headers[:HEAD].tolist():  # a title, and then the header again
        title = header - 1 - (header - 1 in blank)
        if title > 1 and title - 1 in blank and sum(map(bool, _row(grid, title))) == 1:
            end = min(end, title - 1)
    if gaps := blank[(blank >= max(2, end - 2 * HEAD)) & (blank < end)].tolist():
        end = _working_starts(grid, gaps, end)
    # A footer's line has two of three signs: one cell, another width, and words such as Source.
    for place in range(end - 1, max(0, end - 12), -1):
        filled = [cell for cell in _row(grid, place) if cell]
        signs = [len(filled) == 1 < len(grid.columns), place in grid.misfits]
        if filled and sum([*signs, bool(re.match(FOOTER, filled[0]))]) < 2:
            break
        end = place
    return int(end)


def _working_starts(grid: Grid, gaps: list[int], end: int) -> int:
    """Working soon breaks the table's width or types, and few of its rows are sound examples."""
    start = max(0, gaps[0] - HEAD)
    cells = zip(*(column[start:end].to_pylist() for column in grid.columns), strict=True)
    rows = {place: row for place, row in enumerate(cells, start) if "".join(row).strip()}
    kinds = {c: "number" if is_number(c) else "word" * is_word(c) for c in {*chain(*rows.values())}}
    seen, classes = [{""} for _ in grid.columns], set[str]()

    def clashes(place: int) -> bool:
        pairs = zip(rows[place], seen, strict=True)
        return place in grid.misfits or any(len(s) > 1 and kinds[c] not in s for c, s in pairs)

    places = list(rows)
    for above, place in enumerate(places):
        if place - 1 in gaps and above > 1 and any(map(clashes, (below := places[above:])[:3])):
            sound = sum(rows[other][-1] in classes and not clashes(other) for other in below)
            if sound * 2 < len(below) and (len(below) > 1 or "" in rows[place][:-1]):
                return place - 1
        classes.add(rows[place][-1])
        for column, cell in zip(seen, rows[place], strict=True):
            column.add(kinds[cell])
    return end


def _matching(grid: Grid, patterns: dict[str, list[str]]) -> dict[str, NDArray[Any]]:
    """By name, the rows whose every cell matches. Few survive the last column, so it is quick."""
    any_last = "|".join(each[-1] for each in patterns.values())
    found = dict.fromkeys(patterns, np.flatnonzero(matches(grid.columns[-1], WHOLE % any_last)))
    for name, each in patterns.items():
        for column, pattern in zip(grid.columns, each, strict=True):
            if len(rows := found[name]):
                found[name] = rows[matches(column.take(rows), WHOLE % pattern)]
    return found


def _total_label(grid: Grid) -> str | None:
    """Of a last row that says it is a total, and has gaps or numbers that cannot be data."""
    last = _row(grid, -1) if len(grid.columns[0]) > 2 else []
    last = ["" if re.fullmatch("[-–—]+", cell) else cell for cell in last]
    words = [cell for cell in last if cell and not is_number(cell)]
    if len(words) != 1 or not re.fullmatch(f"{TOTAL}|(average|mean|count|all):?", fold(words[0])):
        return None
    others = [column.to_pylist() for column in grid.columns if len(column) <= 10_000]
    is_new = words[0] not in grid.columns[last.index(words[0])][:-1].unique().to_pylist()
    if fold(words[0]) == "all":  # as pandas labels its totals, but it may well be a value
        sums = [cells for cells, cell in zip(others, last, strict=False) if is_number(cell)]
        is_total = bool(sums) and all(map(_sums_up, sums))
    else:
        is_total = "" in last or 0 < sum(map(_sums_up, others)) == len(last) - 1
    return words[0] if is_new and is_total else None


def _bare_totals(grid: Grid) -> str | None:
    """Of a last row with no label: gaps, and then sums that are too large to be data."""
    last = _row(grid, -1) if 3 < len(grid.columns[0]) <= 10_000 else []
    sums = [cell for cell in last if cell]
    if not 0 < len(sums) < len(last) or sums != last[-len(sums) :] or not all(map(is_number, sums)):
        return None
    columns = [column.to_pylist() for column in grid.columns[-len(sums) :]]
    is_new = any(cells[-1] not in cells[:-1] for cells in columns)
    are_numbers = all(any(map(is_number, cells[:-1])) for cells in columns)
    return " ".join(sums) if is_new and are_numbers and all(map(_sums_up, columns)) else None


def _sums_up(cells: list[str]) -> bool:
    """Whether the last is the sum of the others, or a count below words."""
    readings = (np.array([Format(mark).number(cell) for cell in cells], float) for mark in ".,")
    is_count = cells[-1].strip().isdecimal() and not any(map(is_number, cells[:-1]))
    return is_count or any(math.isclose(np.nansum(n[:-1]), n[-1], rel_tol=0.005) for n in readings)


def _row(grid: Grid, place: int) -> list[str]:
    return [column[place].as_py().strip() for column in grid.columns]
