"""A split is one value. Whatever asks a question of some rows holds one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from id3core.data.words import label
from id3core.learn.arrays import Array
from id3core.learn.bins import bin_names
from id3core.learn.examples import NO_NUMBER, Examples


@dataclass(frozen=True)
class Split:
    """The question at a node. A number that is given no threshold gets its best one.

    Given a `width`, its words shorten each name to that, but never a threshold.
    """

    attribute: str
    threshold: float | None = None

    @classmethod
    def of(cls, examples: Examples, index: int, threshold: float) -> Split:
        """From the grower's arrays, where a category has NaN for a threshold."""
        attribute = examples.attributes[index]
        return cls(attribute.name, float(threshold) if attribute.is_numeric else None)

    @property
    def cut(self) -> float:
        """The threshold as the grower's arrays have it."""
        return np.nan if self.threshold is None else self.threshold

    def branches_of(self, examples: Examples, rows: Array) -> Array:
        """The branch that each of these rows goes down."""
        return examples.attribute(self.attribute).branches_of(rows, self.cut)

    def divides_like(self, other: Split, examples: Examples, rows: Array) -> bool:
        """Whether the two make the same groups of these rows, whatever the groups are called."""
        mine, theirs = (split.branches_of(examples, rows) for split in (self, other))
        pairs = mine.astype(np.intp) * (int(theirs.max(initial=0)) + 1) + theirs
        return len(np.unique(pairs)) == len(np.unique(mine)) == len(np.unique(theirs))

    @property
    def bound(self) -> str:
        """What follows the name in the question: ` <= 77.5`, or nothing."""
        return "" if self.threshold is None else f" <= {label(self.threshold)}"

    def question(self, examples: Examples, width: int | None = None) -> str:
        """`outlook`, or `humidity <= 77.5`."""
        return examples.short_name(self.attribute, width) + self.bound

    def answer(self, examples: Examples, branch: int, width: int | None = None) -> str:
        """`sunny`, `<= 77.5` or `?`."""
        attribute = examples.attribute(self.attribute)
        return attribute.short_label(label(attribute.answer(branch, self.cut)), width)

    def condition(self, examples: Examples, branch: int, width: int | None = None) -> str:
        """`outlook = sunny`, `humidity <= 77.5` or `age in (20, 30]`."""
        return next(self.conditions(examples, [branch], width))

    def conditions(
        self, examples: Examples, branches: Iterable[int], width: int | None = None
    ) -> Iterator[str]:
        attribute = examples.attribute(self.attribute)
        name = examples.short_name(self.attribute, width)
        links: dict[str, str] = {}  # for the bins, whose names say how they compare
        if attribute.cuts:
            lowest, *inner, highest = bin_names(attribute.cuts)
            links = {lowest: " ", highest: " ", **dict.fromkeys(inner, " in ")}
        for branch in branches:
            if attribute.is_numeric:
                link = " = " if branch == NO_NUMBER else " "
                yield f"{name}{link}{attribute.answer(branch, self.cut)}"
            else:
                answer = attribute.short_label(attribute.labels[branch], width)
                yield f"{name}{links.get(answer, ' = ')}{answer}"
