"""The working at one node, as data, from the same measures that grew the tree."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3core.data.words import WIDTH
from id3core.learn import measures
from id3core.learn.arrays import Array, renumber, tally
from id3core.learn.arrays.thresholds import midpoints
from id3core.learn.conventions import MOST_DECIMALS, Conventions
from id3core.learn.examples import Attribute, Examples
from id3core.learn.grow import score_rows
from id3core.learn.split import Split
from id3core.learn.tree import Node

MOST_THRESHOLDS = 150


@dataclass(frozen=True, eq=False)
class Candidate:
    """One split tried on some rows. Its table is counted only if someone asks for it."""

    examples: Examples
    rows: Array
    conventions: Conventions
    split: Split
    score: float
    is_best: bool = False

    @property
    def name(self) -> str:
        return self.split.attribute

    @property
    def attribute(self) -> Attribute:
        return self.examples.attribute(self.name)

    @property
    def threshold(self) -> float:
        return self.split.cut

    @property
    def short_name(self) -> str:
        return self.examples.short_name(self.name)

    @property
    def question(self) -> str:
        """`outlook`, or `humidity <= 77.5`; ready to show, so never to be clipped."""
        return self.split.question(self.examples, WIDTH)

    def group(self) -> tuple[Array, Array]:
        """The branches that have rows, and each row's place among them."""
        taken = self.split.branches_of(self.examples, self.rows)
        return renumber(taken, self.attribute.width)

    @cached_property
    def _table(self) -> tuple[Array, Array]:
        branches, places = self.group()
        target = self.examples.target
        return branches, tally((target.width, len(branches)), target.cells.take(self.rows), places)

    @property
    def branches(self) -> Array:
        return self._table[0]

    @property
    def counts(self) -> Array:
        """`[class, branch]`, for the branches that have rows."""
        return self._table[1]

    @cached_property
    def sizes(self) -> Array:
        sizes: Array = self.counts.sum(axis=0)
        return sizes

    def answer(self, place: int, width: int = WIDTH) -> str:
        return self.split.answer(self.examples, int(self.branches[place]), width)

    def condition(self, place: int) -> str:
        return self.split.condition(self.examples, int(self.branches[place]), WIDTH)

    @cached_property
    def impurities(self) -> Array:
        impurities: Array = impurity_of(self.counts, self.conventions)
        return impurities

    @cached_property
    def remainder(self) -> float:
        return remainder_of(self.counts, self.conventions)

    @cached_property
    def gain(self) -> float:
        return float(gain_of(self.counts, self.conventions))

    @property
    def split_information(self) -> float:
        return float(measures.split_information(self.counts) * self.conventions.per_bit)

    def middle_threshold(self) -> float:
        """One that divides the rows, but does not give the best away."""
        cuts, _ = self.gain_by_threshold()
        return float(cuts[len(cuts) // 2])

    @property
    def thresholds(self) -> int:
        """How many there are to try."""
        return max(1, len(self._numbers) - 1)

    @cached_property
    def _numbers(self) -> Array:
        numbers = self.attribute.cells.take(self.rows)
        return np.unique(numbers[~np.isnan(numbers)])

    def gain_by_threshold(self) -> tuple[Array, Array]:
        """The midpoints and their gains. Of very many, an even sample that includes the best."""
        numbers, target = self.attribute.cells.take(self.rows), self.examples.target
        values = self._numbers
        gaps = np.unique(np.linspace(0, len(values) - 2, MOST_THRESHOLDS).round().astype(np.intp))
        gaps = gaps if len(values) > 1 else gaps[:0]
        cuts = np.union1d(midpoints(values[gaps], values[gaps + 1]), [self.threshold])
        stretch = np.where(np.isnan(numbers), len(cuts) + 1, cuts.searchsorted(numbers))
        counts = tally((target.width, len(cuts) + 2), target.cells.take(self.rows), stretch)
        passed = counts[:, :-1].cumsum(axis=1)
        low, missing = passed[:, :-1], counts[:, -1:].repeat(len(cuts), axis=1)
        tables = np.stack([low, passed[:, -1:] - low, missing], axis=1)
        return cuts, gain_of(tables, self.conventions)


class Working:
    """Everything that ID3 works out at a node."""

    def __init__(self, node: Node) -> None:
        self.node, self.rows = node, node.rows
        self.examples, self.conventions = node.tree.examples, node.tree.conventions
        self.impurity = float(impurity_of(node.counts, self.conventions))
        # In column order. There are none at a leaf that stopped before trying any.
        self.candidates: list[Candidate] = []
        if node.candidates:
            self.candidates = candidates_for(self.examples, self.rows, self.conventions)

    @property
    def best(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.is_best]

    @property
    def favourite(self) -> Candidate | None:
        """The best one that ID3 itself would take."""
        return self.best[-1 if self.conventions.last_wins_ties else 0] if self.best else None

    @cached_property
    def winner(self) -> Candidate | None:
        """The split that the node has, which in a student's tree need not be a best one."""
        return None if self.node.is_leaf else self.tried(self.node.split)

    def tried(self, split: Split) -> Candidate:
        """Any split of these rows, at whatever threshold, with its score."""
        if known := next((each for each in self.candidates if each.split == split), None):
            return known
        unscored = Candidate(self.examples, self.rows, self.conventions, split, 0.0)
        score = float(self.conventions.scoring.score(unscored.counts))
        score *= self.conventions.score_scale
        return replace(unscored, score=score, is_best=any(ties(score, c.score) for c in self.best))

    @property
    def rivals(self) -> list[Candidate]:
        """The best ones on attributes other than the winner's."""
        return [each for each in self.best if not (self.winner and each.name == self.winner.name)]

    def candidate(self, name: str | None) -> Candidate | None:
        return next((candidate for candidate in self.candidates if candidate.name == name), None)

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes + 1000 * (1 + self.node.candidates)


def candidates_for(examples: Examples, rows: Array, conventions: Conventions) -> list[Candidate]:
    scores, thresholds = score_rows(examples, rows, conventions)
    best = float(scores.max(initial=0)) - measures.ROUNDING
    return [
        Candidate(examples, rows, conventions, Split.of(examples, i, cut), score, score >= best)
        for i, (score, cut) in enumerate(zip(scores.tolist(), thresholds.tolist(), strict=True))
        if score >= 0
    ]


def ties(score: float, other: float) -> bool:
    return abs(score - other) <= measures.ROUNDING


def shown_apart(figure: float, other: float, conventions: Conventions) -> tuple[str, str]:
    """Two figures that differ, with as many more decimals as it takes to see that they do."""
    while conventions.decimals < MOST_DECIMALS and conventions.show(figure) == conventions.show(
        other
    ):
        conventions = replace(conventions, decimals=conventions.decimals + 1)
    return conventions.show(figure), conventions.show(other)


def impurity_of(counts: Array, conventions: Conventions) -> measures.Figures:
    """Entropy or Gini, as the criterion has it, in the chosen log base."""
    return conventions.scoring.impurity(counts) * conventions.impurity_scale


def remainder_of(counts: Array, conventions: Conventions) -> float:
    left = measures.remainder(counts, conventions.scoring.impurity)
    return float(left * conventions.impurity_scale)


def gain_of(counts: Array, conventions: Conventions) -> measures.Figures:
    return measures.gain(counts, conventions.scoring.impurity) * conventions.impurity_scale


def impurity_name(conventions: Conventions) -> str:
    return measures.IMPURITY_NAMES.get(conventions.scoring.impurity, "impurity")


def gain_name(conventions: Conventions) -> str:
    """What the drop in impurity is called, whether or not it is the criterion."""
    name = impurity_name(conventions)
    return (
        "information gain" if conventions.scoring.impurity is measures.entropy else f"{name} gain"
    )
