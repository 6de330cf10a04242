"""Rows and columns in a table that are not data. Each one that is skipped gets a note."""

import math
import re
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from id3core.data.cells import Format, gist
from id3core.data.grid import HEAD, Grid
from id3core.data.numbers import is_number, matches
from id3core.data.reading import Reading
from id3core.data.words import fold, plural, quote

RULE = r":?[-=]{3,}:?|:-+:?|-+:"  # the line under the header of a pasted table
WHOLE = r"^\s*(%s)\s*$"
TOTAL = r"(grand )?(totals?|sum|summe|suma|gesamt|合计|总计):?( .*)?"


def drop_extra_rows(grid: Grid, reading: Reading) -> None:
    width, cleans = len(grid.columns), reading.drop_extra_rows
    rule = RULE.replace("3", "2") if grid.separator == "|" else RULE
    patterns = {"blank row": [""] * width} | ({"ruled line": [rule] * width} if cleans else {})
    if cleans and grid.header and width > 1:
        patterns["repeated header"] = [re.escape(name.strip()[:200]) for name in grid.header]
    found = _matching(grid, patterns)
    blank, is_kept = found["blank row"], np.ones(len(grid.columns[0]), bool)
    if cleans and (end := _end(grid, blank, found.get("repeated header", blank[:0]))):
        is_kept[end:] = False
        below = np.setdiff1d(np.arange(end, len(is_kept)), blank)
        count, start = plural(len(below), "row"), quote(" ".join(_row(grid, below[0])).strip())
        grid.skip(len(below), f"Skipped another table or working below: {count}, from {start}.")
    for noun, rows in found.items():
        if skipped := int(is_kept[rows].sum()):
            grid.skip(0 if noun == "blank row" else skipped, f"Skipped {plural(skipped, noun)}.")
            is_kept[rows] = False
    if not is_kept.all():
        grid.columns = [column.filter(is_kept) for column in grid.columns]
    if cleans:
        _drop_total(grid)


def turn_upright(grid: Grid) -> None:
    """A table typed on its side has no names across the top, and other values in each row."""
    if not grid.header or not 2 <= len(grid.columns[0]) < min(HEAD, len(grid.header) - 2):
        return
    rows, top = [_row(grid, place) for place in range(len(grid.columns[0]))], grid.header[1:]
    words = [set(row[1:]) for row in rows if not all(map(is_number, row[1:]))]
    repeat = all(2 <= len(values) <= len(grid.header) / 2 for values in words)
    differ = len(words) > 1 and not set.intersection(*words)
    is_numbered = len(set(map(_shape, top))) == 1 and _shape(grid.header[0]) != _shape(top[0])
    if repeat and differ and (is_numbered or len(set(top)) * 2 <= len(top)):
        grid.notes.append("The table is read on its side, with each line as a column.")
        lines = [grid.header, *rows]
        grid.header = [line[0] for line in lines]
        grid.columns = [pa.chunked_array([line[1:]], pa.large_string()) for line in lines]


def drop_side_columns(grid: Grid, reading: Reading) -> None:
    """Empty ones, and jottings with no heading that stand to the right of an empty one."""
    kept, is_past_a_gap = list[int](), False
    for place, column in enumerate(grid.columns):
        is_named = grid.declarations or (grid.header and grid.header[place].strip())
        filled = len(column) + 1 if is_named else matches(column, r"\S").sum()
        if not filled:
            is_past_a_gap = len(kept) > 1
        elif not (is_past_a_gap and filled * 2 < len(column) and reading.drop_extra_rows):
            kept.append(place)
    if skipped := len(grid.columns) - len(kept):
        grid.notes.append(f"Skipped {plural(skipped, 'column')} with no name, and empty or nearly.")
    grid.header = grid.header and [grid.header[place] for place in kept]
    grid.columns = [grid.columns[place] for place in kept]


def _end(grid: Grid, blank: NDArray[Any], headers: NDArray[Any]) -> int | None:
    """The blank row after which comes a title and the header again, or nothing like the table."""
    total = len(grid.columns[0])
    for header in headers[:HEAD].tolist():
        title = header - 1 - (header - 1 in blank)
        if title > 1 and title - 1 in blank and sum(map(bool, _row(grid, title))) == 1:
            return int(title - 1)
    gaps, start = blank[blank >= max(3, total - HEAD)].tolist(), max(0, total - 2 * HEAD)
    shapes = [list(map(_shape, column[start:].to_pylist())) for column in grid.columns if gaps]
    for gap in gaps:
        seen = [set(column[: gap - start]) - {""} for column in shapes]
        below = [row for row in zip(*(c[gap - start :] for c in shapes), strict=True) if any(row)]
        familiar = (sum(c in s for c, s in zip(row, seen, strict=True)) for row in below)
        if below and all(count * 2 < len(seen) for count in familiar):
            return int(gap)
    return None


def _matching(grid: Grid, patterns: dict[str, list[str]]) -> dict[str, NDArray[Any]]:
    """By name, the rows whose every cell matches. Few survive the last column, so it is quick."""
    any_last = "|".join(each[-1] for each in patterns.values())
    found = dict.fromkeys(patterns, np.flatnonzero(matches(grid.columns[-1], WHOLE % any_last)))
    for name, each in patterns.items():
        for column, pattern in zip(grid.columns, each, strict=True):
            if len(rows := found[name]):
                found[name] = rows[matches(column.take(rows), WHOLE % pattern)]
    return found


def _drop_total(grid: Grid) -> None:
    """A last row that says it is a total, and either has gaps or really is one."""
    last = _row(grid, -1) if len(grid.columns[0]) > 2 else []
    words = [cell for cell in last if cell and not is_number(cell)]
    if len(words) != 1 or not re.fullmatch(f"{TOTAL}|(average|mean|count):?", fold(words[0])):
        return
    others = [column.to_pylist() for column in grid.columns if len(column) <= 10_000]
    is_new = words[0] not in grid.columns[last.index(words[0])][:-1].unique().to_pylist()
    if is_new and ("" in last or 0 < sum(map(_sums_up, others)) == len(last) - 1):
        grid.skip(1, f"Skipped the last row, {quote(words[0])}, which sums up the others.")
        grid.columns = [column[:-1] for column in grid.columns]


def _sums_up(cells: list[str]) -> bool:
    readings = (np.array([Format(mark).number(cell) for cell in cells], float) for mark in ".,")
    return any(math.isclose(np.nansum(n[:-1]), n[-1], rel_tol=0.005) for n in readings)


def _row(grid: Grid, place: int) -> list[str]:
    return [column[place].as_py().strip() for column in grid.columns]


def _shape(cell: str) -> str:
    """All numbers count as alike, and so do D1 and D2."""
    return re.sub(r"[-+]?\d[\d.,]*", "0", gist(cell))
