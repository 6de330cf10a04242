"""The figures that a person gets by hand: rounding on the way, or with a slip."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import combinations, product
from typing import TypeAlias

from id3core.learn import measures
from id3core.learn.conventions import LOG_BASES, Conventions

Counts: TypeAlias = tuple[int, ...]
ROUNDED_PARTS = ("shares", "logs", "terms", "weights", "products")


class Slip(StrEnum):
    MISCOUNT = "a miscount"
    LN = "the wrong logarithm (ln)"
    LOG10 = "the wrong logarithm (log₁₀)"
    LOG2 = "the wrong logarithm (log₂)"
    LOST_MINUS = "a lost minus sign"
    UNWEIGHTED = "an unweighted mean of the branches"
    WRONG_WEIGHTS = "wrong weights"
    WHOLE_TABLE = "the whole table in place of this node's rows"
    REMAINDER_AS_GAIN = "the remainder given as the gain"
    LOWEST_GAIN = "the lowest gain chosen"
    USED_TWICE = "an attribute used twice"
    SPLIT_PURE = "splitting a pure node"


LOG_SLIPS = {"e": Slip.LN, "10": Slip.LOG10, "2": Slip.LOG2}


@dataclass(frozen=True)
class Hand:
    """One way of rounding: each entropy and the remainder, and also the `parts` named."""

    digits: int | None = None
    cuts: bool = False
    parts: tuple[str, ...] = ()

    def write(self, figure: float, part: str = "") -> float:
        if self.digits is None or (part and part not in self.parts):
            return figure
        scale = 10**self.digits
        written = math.floor(abs(figure) * scale + (1e-9 if self.cuts else 0.5 + 1e-9)) / scale
        return float(math.copysign(written, figure))


EXACT = Hand()
PLAIN_HANDS = (EXACT, Hand(3), Hand(3, parts=("products",)), Hand(2), Hand(3, cuts=True))


@cache
def every_hand() -> list[Hand]:
    subsets = [s for n in range(6) for s in combinations(ROUNDED_PARTS, n)]
    return [Hand(*way) for way in product((2, 3, 4), (False, True), subsets)]


@dataclass(frozen=True)
class Sums:
    """A node's sums for one attribute. Any figure that is given replaces the one worked out."""

    conventions: Conventions
    counts: Counts
    branches: tuple[Counts, ...] = ()
    hand: Hand = EXACT
    weights: tuple[float, ...] | None = None
    given_impurity: float | None = None
    given_branches: tuple[float | None, ...] = ()
    given_remainder: float | None = None
    given_gain: float | None = None

    def impurity(self) -> float:
        given = self.given_impurity
        return self._impurity(self.counts) if given is None else given

    def branch(self, place: int) -> float:
        given = self.given_branches[place] if self.given_branches else None
        return self._impurity(self.branches[place]) if given is None else given

    def remainder(self) -> float:
        if self.given_remainder is not None:
            return self.given_remainder
        write, total = self.hand.write, sum(self.counts) or 1
        weights = self.weights or [sum(branch) / total for branch in self.branches]
        return sum(
            write(write(weight, "weights") * self.branch(place), "products")
            for place, weight in enumerate(weights)
        )

    def gain(self) -> float:
        return self.impurity() - self.remainder() if self.given_gain is None else self.given_gain

    def gain_ratio(self) -> float:
        sizes = tuple(sum(branch) for branch in self.branches)
        return self.hand.write(self.gain()) / (self._impurity(sizes) or 1)

    def _impurity(self, counts: Counts) -> float:
        write, total = self.hand.write, sum(counts)
        shares = [share for n in counts if n and (share := write(n / total, "shares")) > 0]
        if self.conventions.scoring.impurity is measures.gini:
            return write(1 - sum(write(share * share, "terms") for share in shares)) if total else 0
        base = LOG_BASES[self.conventions.log_base]
        return write(-sum(write(p * write(math.log(p, base), "logs"), "terms") for p in shares))


def slipped(sums: Sums, whole: Sums) -> Iterator[tuple[Slip, Sums]]:
    """The same sums with one slip in them. `whole` has the counts of the whole table."""
    conventions, places = sums.conventions, range(len(sums.branches))
    if conventions.scoring.impurity is measures.entropy:
        for base, slip in LOG_SLIPS.items():
            if base != conventions.log_base:
                yield slip, replace(sums, conventions=replace(conventions, log_base=base))
        negated = tuple(-sums.branch(place) for place in places)
        yield (
            Slip.LOST_MINUS,
            replace(sums, given_impurity=-sums.impurity(), given_branches=negated),
        )
        yield Slip.LOST_MINUS, replace(sums, given_branches=negated)
        yield Slip.LOST_MINUS, replace(sums, given_impurity=-sums.impurity())
    if whole.counts != sums.counts:
        yield (
            Slip.WHOLE_TABLE,
            replace(sums, given_impurity=replace(whole, hand=sums.hand).impurity()),
        )
        yield Slip.WHOLE_TABLE, replace(whole, hand=sums.hand)
    if sums.branches:
        yield Slip.UNWEIGHTED, replace(sums, weights=(1 / len(places),) * len(places))
        yield Slip.UNWEIGHTED, replace(sums, weights=(1.0,) * len(places))
        yield Slip.REMAINDER_AS_GAIN, replace(sums, given_gain=sums.remainder())
        for weights in _wrong_weights(sums, sum(whole.counts)):
            yield Slip.WRONG_WEIGHTS, replace(sums, weights=tuple(weights))


def miscounted(sums: Sums) -> Iterator[Sums]:
    """The same sums with one row missed, counted twice, or put in the wrong class."""
    if not sums.branches:
        yield from (replace(sums, counts=counts) for counts in _one_off(sums.counts))
    for place, branch in enumerate(sums.branches):
        for counts in _one_off(branch):
            yield replace(
                sums, branches=(*sums.branches[:place], counts, *sums.branches[place + 1 :])
            )


def _wrong_weights(sums: Sums, table_rows: int) -> Iterator[Sequence[float]]:
    sizes, total = [sum(branch) for branch in sums.branches], sum(sums.counts)
    yield [size / table_rows for size in sizes]
    yield [float(size) for size in sizes]
    yield [size / total for size in reversed(sizes)]
    if len(sums.counts) == 2:  # one class's count where the branch's size belongs
        for each in range(2):
            yield [branch[each] / total for branch in sums.branches]


def _one_off(counts: Counts) -> Iterator[Counts]:
    for lost, gained in product([None, *range(len(counts))], repeat=2):
        changed = tuple(n - (i == lost) + (i == gained) for i, n in enumerate(counts))
        if lost != gained and min(changed) >= 0:
            yield changed
