"""Fresh exercises: small tables that read as stories and hold exactly the trap asked for.

A hidden rule labels made-up rows. Rows are then swapped one at a time, keeping each swap that
does no harm, until ID3's tree for them has no fault left.

An assignment's link and a student's name must give the same table in every release. So nothing here
may change which table a seed gives: `tests/homework/version_1` holds it to that.
"""

import math
import random
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pandas as pd

from id3core.data.errors import InputError
from id3core.data.table import Table
from id3core.data.words import listed, plural
from id3core.learn.choices import Choices
from id3core.learn.conventions import TEXTBOOK, Conventions, EmptyBranch
from id3core.learn.encode import encode
from id3core.learn.examples import Attribute, Examples
from id3core.learn.grow import grow
from id3core.learn.measures import ROUNDING
from id3core.learn.stop import Stop
from id3core.learn.tree import Node, Tree
from id3core.teach.working import Working

T = TypeVar("T")
Row: TypeAlias = tuple[int, ...]  # each attribute's place among its values, then the class

MARGIN = 0.01  # a winner's lead, large enough to survive working to three decimals
NEAR_TIE = MARGIN - ROUNDING  # a Gini lead can be exactly 0.01, give or take the last bit
RANGES = {"rows": (6, 40), "attributes": (2, 6), "classes": (2, 4), "depth": (1, 5)}
RULES, SWAPS = 25, 60  # hidden rules to try, and swaps for each
MANY_RULES = 20 * RULES  # once a request is known to be possible
SAMPLE = 7  # exercises, to find the usual workload


class Trap(StrEnum):
    NONE = "none"
    TIE = "tie"
    EMPTY_BRANCH = "empty-branch"
    ZERO_GAIN = "zero-gain"
    CONTRADICTION = "contradiction"
    NUMERIC = "numeric"


@dataclass(frozen=True)
class Request:
    rows: int = 12
    attributes: int = 4
    classes: int = 2
    depth: int | None = None  # None: two or three levels
    trap: Trap = Trap.NONE
    theme: str | None = None

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if getattr(self, name) is not None and not low <= getattr(self, name) <= high:
                raise InputError(f"An exercise's {name} must be between {low} and {high}.")
        if self.trap not in list(Trap):
            raise InputError(f"The trap must be {listed(list(Trap), most=6, last='or')}.")
        if self.theme is not None and self.theme not in themes():
            raise InputError(f"The theme must be {listed(list(themes()), last='or')}.")
        if reason := self._why_impossible():
            raise InputError(f"No such exercise exists: {reason}.")

    @property
    def depths(self) -> tuple[int, ...]:
        return (self.depth,) if self.depth else (2, 3)

    @property
    def most_gains(self) -> int:
        """No tree takes more: a split has up to three branches, and two rows or more."""
        splits = sum(min(3**level, self.rows // 2) for level in range(self.depths[-1]))
        return min(splits, self.rows - 1) * self.attributes

    def _why_impossible(self) -> str:
        shallowest, deepest = self.depths[0], self.depths[-1]
        if shallowest > self.attributes and self.trap != Trap.NUMERIC:
            return (
                f"a path asks each attribute once, so depth {shallowest} needs as many attributes"
            )
        if self.rows < max(2 * self.classes, shallowest + 2):
            return f"{self.rows} rows are too few for that depth with two rows of each class"
        if deepest == 1 and self.classes > 3:
            return "one split has at most three branches, too few for four classes"
        if deepest == 1 and self.trap == Trap.EMPTY_BRANCH:
            return "every value has rows at the root, so an empty branch needs depth 2"
        if self.trap == Trap.ZERO_GAIN and (deepest < 3 or self.attributes < 3 or self.rows < 8):
            return "zero gain below the root needs depth 3, 3 attributes and 8 rows"
        return ""


@dataclass(frozen=True)
class Exercise:
    story: str
    table: Table

    def tree(self, conventions: Conventions, choices: Choices | None = None) -> Tree:
        return grow(encode(self.table, conventions), conventions, choices)

    def named(self, name: str) -> "Exercise":
        return replace(self, table=replace(self.table, name=name))


@cache
def themes() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("themes.toml").read_text("utf-8"))


def find_exercise(
    request: Request,
    seed: str,
    conventions: Conventions = TEXTBOOK,
    gains: int | None = None,
    rules: int = RULES,
) -> Exercise:
    """The same one for the same seed. Its tree takes about as many `gains` to work out."""
    if conventions.max_depth is not None and conventions.max_depth < request.depths[0]:
        raise InputError(
            f"No such exercise exists: the conventions stop at depth {conventions.max_depth}."
        )
    if conventions.two_way and request.trap == Trap.EMPTY_BRANCH:
        raise InputError("No such exercise exists: a two-way split has no empty branch.")
    dice, passed_over = _Dice(seed), 0
    for tried in range(rules):
        if tried == RULES:
            _check_possible(request, conventions)
        story = _Story(request, dice, conventions, gains)
        rows, faults = story.search()
        passed_over += faults == 1 and story.misses_workload(story.tree(rows))
        if not faults or passed_over == RULES:  # a workload that is out of reach is given up
            return story.exercise(rows)
    raise InputError(
        f"Found no table of {plural(request.rows, 'row')} and {request.attributes} attributes "
        "with that depth and trap under these conventions, and no other tie or empty branch. "
        "Deep trees need many rows; try other numbers."
    )


def practice_exercise(request: Request, number: int, conventions: Conventions) -> Exercise:
    """From seeds that no assignment has, so that nobody's homework turns up with its answers."""
    return find_exercise(request, f"practice {number}", conventions).named(f"Exercise {number}")


@lru_cache(64)
def _check_possible(request: Request, conventions: Conventions) -> None:
    """A link may ask for anything. Only what an assignment could be set with earns patience."""
    find_exercise(request, "sample 0", conventions)


@lru_cache(64)
def usual_gains(request: Request, conventions: Conventions) -> int:
    """The workload that most exercises of this kind are near, by a small sample."""
    # One success shows that the request can be met, and earns it more patience.
    sample = [
        find_exercise(request, f"sample {n}", conventions, rules=MANY_RULES if n else RULES)
        for n in range(SAMPLE)
    ]
    found = [gains_in(each.tree(_searched_under(conventions))) for each in sample]
    return min(found, key=lambda aim: (sum(_excess(n, aim) > 0 for n in found), -found.count(aim)))


def gains_in(tree: Tree) -> int:
    """The workload: how many attributes are scored, over all the nodes."""
    return sum(node.candidates for node, _ in tree.root.walk())


def _excess(gains: int, aim: int) -> int:
    """How far a workload is from being within one gain of the aim, or a tenth of a large aim."""
    return max(0, abs(gains - aim) - max(1, aim // 10))


def _searched_under(conventions: Conventions) -> Conventions:
    """Two corner cases would hide the traps that show them, and ties are another table's."""
    return replace(conventions, empty_branch=EmptyBranch.MAJORITY, split_on_zero_gain=True, ties=())


class _Dice:
    """Only `random.random` is promised to give the same numbers in every Python version."""

    def __init__(self, seed: str) -> None:
        self.roll = random.Random(f"id3lab {seed}").random

    def below(self, limit: int) -> int:
        return int(self.roll() * limit)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.roll())


class _Story:
    """A theme's columns, with a hidden rule in which more favourable values give a better class."""

    def __init__(
        self, request: Request, dice: _Dice, conventions: Conventions, gains: int | None
    ) -> None:
        self.request, self.dice, self.gains = request, dice, gains
        self.conventions = _searched_under(conventions)
        self.theme = themes()[request.theme or dice.shuffled(list(themes()))[0]]
        self.target, self.classes = self.theme["target"], self.theme["classes"][request.classes - 2]
        self.columns = self._pick_columns()
        self.widths = [len(values) for values in self.columns.values()]
        self.order = dice.shuffled(range(request.attributes))  # or the root would come first

        depth = request.depths[0]
        matter = depth + (dice.below(2) if request.depths[-1] > 2 else 0)
        matter += request.trap == Trap.ZERO_GAIN
        self.weights = [2 + dice.below(4) if i < matter else 0 for i in range(request.attributes)]
        self.planted: list[Row] = []
        merits = sorted(self._merit(self._values()) for _ in range(60))
        self.bars: list[float] = []
        for each in range(1, request.classes):
            wanted = merits[60 * each // request.classes + dice.below(9) - 4]
            floor = max([merits[0], *self.bars])
            self.bars.append(next((m for m in merits if m >= wanted and m > floor), math.inf))
        self.planted = self._plant()
        self.blank = Table(pd.DataFrame(), (), self.target)

    def search(self) -> tuple[list[Row], int]:
        """The best rows found, and how many faults they still have."""
        rows = list(self.planted)
        while len(rows) < self.request.rows:
            rows.append(self._new_row(rows))
        places = self.dice.shuffled(range(len(rows)))
        free = [i for i, place in enumerate(places) if place >= len(self.planted)]
        rows = [rows[place] for place in places]
        faults = self._faults(rows)
        for _ in range(SWAPS):
            if not faults:
                break
            swapped = list(rows)
            swapped[free[self.dice.below(len(free))]] = self._new_row(rows)
            if (fewer := self._faults(swapped)) <= faults:
                rows, faults = swapped, fewer
        return rows, faults

    def tree(self, rows: list[Row]) -> Tree:
        return grow(self._examples(np.array(rows).T), self.conventions)

    def misses_workload(self, tree: Tree) -> bool:
        return self.gains is not None and _excess(gains_in(tree), self.gains) > 0

    def exercise(self, rows: list[Row]) -> Exercise:
        columns = list(self.columns.items())
        cells = {columns[i][0]: [columns[i][1][row[i]] for row in rows] for i in self.order}
        frame = pd.DataFrame({**cells, self.target: [self.classes[row[-1]] for row in rows]})
        return Exercise(self.theme["story"], Table.from_frame(frame))

    def _pick_columns(self) -> dict[str, Sequence[Any]]:
        """The first ones decide the class, so with many classes they need many values."""
        columns = self.dice.shuffled(list(self.theme["attributes"].items()))
        if self.request.classes > 2 or self.request.trap == Trap.ZERO_GAIN:
            columns.sort(key=lambda column: -len(column[1]))
            columns[1:] = (
                columns[1:] if self.request.classes > 2 else self.dice.shuffled(columns[1:])
            )
        if self.request.trap == Trap.NUMERIC:
            number = self.theme["number"]
            columns[0] = number["name"], range(number["low"], number["high"] + 1, number["step"])
        return dict(columns[: self.request.attributes])

    def _values(self) -> Row:
        """At random, but not down a branch of the root that a trap needs for itself."""
        first, *rest = (self.dice.below(width) for width in self.widths)
        if self.request.trap == Trap.ZERO_GAIN:
            first = 1 + self.dice.below(self.widths[0] - 1)
        elif self.planted and self.request.depth == 1 and first == self.planted[0][0]:
            first = (first + 1) % self.widths[0]
        return first, *rest

    def _merit(self, values: Row) -> float:
        parts = zip(self.weights, values, self.widths, strict=True)
        return math.fsum(weight * value / (width - 1) for weight, value, width in parts)

    def _labelled(self, values: Row) -> Row:
        return (*values, sum(self._merit(values) >= bar for bar in self.bars))

    def _new_row(self, rows: list[Row]) -> Row:
        """If it can be, unlike the others."""
        taken = {row[:-1] for row in rows}
        tries = [self._values() for _ in range(6)]
        row = self._labelled(next((values for values in tries if values not in taken), tries[0]))
        if self.request.trap == Trap.TIE and self.request.depth == 1:  # a second perfect attribute
            return row[0], min(row[-1], self.widths[1] - 1), *row[2:]
        return row

    def _plant(self) -> list[Row]:
        """Rows for the two traps that no sensible rule gives by itself."""
        values = self._values()
        if self.request.trap == Trap.CONTRADICTION:
            row = self._labelled(values)
            return [row, row, (*values, abs(row[-1] - 1))]
        if self.request.trap == Trap.ZERO_GAIN:
            return [(0, a, b, *values[3:], a ^ b) for a in (0, 1) for b in (0, 1)]
        return []

    def _faults(self, rows: list[Row]) -> int:
        """How far ID3's tree for these rows is from the request."""
        request, columns = self.request, np.array(rows).T
        fewest = max(2, request.rows // (3 * request.classes))
        scarce = int((fewest - np.bincount(columns[-1], minlength=request.classes)).clip(0).sum())
        constant = int((columns.min(axis=1) == columns.max(axis=1)).sum())
        if scarce or constant:
            return 100 + scarce + constant
        tree = self.tree(rows)
        traps = [trap for node, _ in tree.root.walk() for trap in _traps_at(node)]
        unwanted = sum(trap != request.trap for trap in traps)
        is_lacking = request.trap != Trap.NONE and request.trap not in traps
        wrong_depth = min(abs(tree.depth - depth) for depth in request.depths)
        return unwanted + 2 * is_lacking + 2 * wrong_depth + self.misses_workload(tree)

    def _examples(self, columns: Any) -> Examples:
        """Encoded directly, as going through a DataFrame would double the cost of each swap."""

        def attribute(name: str, values: Sequence[Any], places: Any) -> Attribute:
            if isinstance(values, range):
                return Attribute(name, np.array(values, float)[places])
            codes, present = pd.factorize(places)
            return Attribute(name, codes.astype(np.uint8), tuple(values[p] for p in present))

        named = list(self.columns.items())
        attributes = tuple(attribute(*named[i], columns[i]) for i in self.order)
        return Examples(self.blank, attributes, attribute(self.target, self.classes, columns[-1]))


def _traps_at(node: Node) -> Iterator[Trap | None]:
    """None stands for a near tie or a tie of classes or thresholds, which nobody asks for."""
    if node.stop in (Stop.EMPTY, Stop.NO_CANDIDATE):
        yield Trap.EMPTY_BRANCH if node.is_empty else Trap.CONTRADICTION
    if node.is_leaf:
        if len(node.largest_classes) > 1:
            yield None
        return
    if all((c.counts * node.size == node.counts * c.size).all() for c in node.children):
        yield Trap.ZERO_GAIN  # two attributes that both gain nothing are bound to tie
    elif node.margin < NEAR_TIE:
        yield Trap.TIE if node.margin <= ROUNDING else None
    if node.attribute.is_numeric and (winner := Working(node).winner):
        yield Trap.NUMERIC
        if ((gains := winner.cuts().gains) > gains.max() - NEAR_TIE).sum() > 1:
            yield None
