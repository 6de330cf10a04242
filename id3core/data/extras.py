"""Rows and columns in a table that are not data. Each one that is skipped gets a note."""

import math
import re
from typing import Any

import numpy as np
import pyarrow.compute as pc

from id3core.data.grid import HEAD, Grid
from id3core.data.numbers import number_in, parse_numbers
from id3core.data.reading import Reading
from id3core.data.words import fold, plural, quote

RULE = r"^\s*(:?[-=]{2,}:?|:-:?|-:)\s*$"  # the line under the header of a pasted table
SUMMARIES = {
    r"(grand )?(totals?|sum|summe|suma|gesamt|合计|总计):?( .*)?": np.nansum,
    r"(average|mean):?": np.nanmean,
    r"(count|total):?": len,
}
MOST_WORKING = 40  # rows of someone's own sums under a table


def drop_extras(grid: Grid, reading: Reading) -> None:
    _drop_side_columns(grid, reading)
    if not grid.columns:
        return
    width = len(grid.columns)
    if reading.drop_extra_rows:
        _drop_working(grid)
    _drop_rows(grid, "blank row", [r"^\s*$"] * width)
    if reading.drop_extra_rows:
        _drop_rows(grid, "ruled line", [RULE] * width)
        if grid.header and width > 1:
            _drop_rows(
                grid,
                "repeated header",
                [rf"^\s*{re.escape(n.strip()[:200])}\s*$" for n in grid.header],
            )
        _drop_total(grid)


def _drop_side_columns(grid: Grid, reading: Reading) -> None:
    """Empty ones, and jottings with no heading that stand to the right of an empty one."""
    kept, jottings, is_past_a_gap = list[int](), 0, False
    for place, column in enumerate(grid.columns):
        filled = 1.0 if grid.header and grid.header[place].strip() else _filled_share(column)
        if not filled:
            is_past_a_gap = len(kept) > 1
        elif is_past_a_gap and filled < 0.5 and reading.drop_extra_rows:
            jottings += 1
        else:
            kept.append(place)
    if empty := len(grid.columns) - len(kept) - jottings:
        grid.notes.append(f"Skipped {plural(empty, 'empty column')}.")
    if jottings:
        grid.notes.append(f"Skipped {plural(jottings, 'column')} of jottings beside the table.")
    grid.header = grid.header and [grid.header[place] for place in kept]
    grid.columns = [grid.columns[place] for place in kept]


def _drop_working(grid: Grid) -> None:
    """A block after a blank row in which no row looks like those above."""
    total = len(grid.columns[0])
    if total < 4:
        return
    start = max(0, total - MOST_WORKING - HEAD)
    rows = list(zip(*(column[start:].to_pylist() for column in grid.columns), strict=True))
    for gap in range(max(3, len(rows) - MOST_WORKING), len(rows)):
        below = [row for row in rows[gap:] if "".join(row).strip()]
        if "".join(rows[gap]).strip() or not below:
            continue
        seen = [{_gist(cell) for cell in cells} - {""} for cells in zip(*rows[:gap], strict=True)]
        familiar = [sum(_gist(c) in s for c, s in zip(row, seen, strict=True)) for row in below]
        if max(familiar) * 2 < len(seen):
            words = quote(" ".join(below[0]).strip())
            grid.notes.append(f"Skipped {plural(len(below), 'row')} below the table, from {words}.")
            grid.columns = [column[: start + gap] for column in grid.columns]
            return


def _drop_rows(grid: Grid, noun: str, patterns: list[str]) -> None:
    """Those whose every cell matches. Few survive the first column tried, so this is quick."""
    rows = None
    for column, pattern in zip(grid.columns[::-1], patterns[::-1], strict=True):
        cells = column if rows is None else column.take(rows)
        matches = np.flatnonzero(pc.match_substring_regex(cells, pattern).to_numpy())
        rows = matches if rows is None else rows[matches]
        if not len(rows):
            return
    is_kept = np.ones(len(grid.columns[0]), bool)
    is_kept[rows] = False
    grid.notes.append(f"Skipped {plural(int((~is_kept).sum()), noun)}.")
    grid.columns = [column.filter(is_kept) for column in grid.columns]


def _drop_total(grid: Grid) -> None:
    """A last row that says it is a total, and either has gaps or really is one."""
    if len(grid.columns[0]) < 3:
        return
    last = [column[-1].as_py().strip() for column in grid.columns]
    words = [(place, cell) for place, cell in enumerate(last) if cell and number_in(cell) is None]
    if len(words) != 1:
        return
    place, word = words[0]
    ways = [way for pattern, way in SUMMARIES.items() if re.fullmatch(pattern, fold(word))]
    is_new = ways and not pc.any(pc.equal(grid.columns[place][:-1], word)).as_py()
    if is_new and ("" in last or any(_sums_up(c, way) for c in grid.columns for way in ways)):
        grid.notes.append(f"Skipped the last row, {quote(word)}, which sums up the others.")
        grid.columns = [column[:-1] for column in grid.columns]


def _sums_up(column: Any, summary: Any) -> bool:
    for decimal in ".,":
        *numbers, last = parse_numbers(column, decimal)
        if not np.isnan(numbers).all() and math.isclose(summary(numbers), last, rel_tol=0.005):
            return True
    return False


def _filled_share(column: Any) -> float:
    return float(pc.mean(pc.match_substring_regex(column, r"\S")).as_py() or 0)


def _gist(cell: str) -> str:
    """All numbers count as alike, and so do D1 and D2."""
    return re.sub(r"[-+]?\d[\d.,]*", "0", fold(cell))
