"""How mixed a group is, and how much a split helps.

Every measure sees only counts. An impurity takes `counts[class]`, and a score takes
`counts[class, branch]`. Any further axes stand for many groups or splits measured at once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from id3core.learn.arrays import Array

# One figure for each group or split: a number, or an array of them.
Figures: TypeAlias = Any
Measure: TypeAlias = Callable[[Array], Figures]

# Scores this close differ only by floating-point rounding, and so are tied.
ROUNDING = 1e-11


def entropy_terms(counts: Array) -> Figures:
    """-p·log₂ p for each class, where p is its share of the examples. Entropy is their sum."""
    p = _share(counts, counts.sum(axis=0))
    return 0.0 - _n_log_n(p)


def entropy(counts: Array) -> Figures:
    """-Σ p·log₂ p, in bits.

    With n of the N examples in a class, log p = log n - log N. So the sum of `entropy_terms` is
    (N·log N - Σ n·log n) / N, which needs only whole numbers and so can be looked up.

    >>> print(f"{entropy(np.array([9, 5])):.3f}")
    0.940
    """
    total = counts.sum(axis=0)
    n_log_n = _n_log_n_up_to(total.max(initial=0))
    return _share(n_log_n(total) - n_log_n(counts).sum(axis=0), total)


def gini(counts: Array) -> Figures:
    """1 - Σ p²: the chance that two examples drawn at random differ in class."""
    squared_total = counts.sum(axis=0) ** 2
    return _share(squared_total - np.square(counts, dtype=float).sum(axis=0), squared_total)


def misclassification(counts: Array) -> Figures:
    """1 - max p: the share of examples outside the majority."""
    total = counts.sum(axis=0)
    return _share(total - counts.max(axis=0), total)


def remainder(counts: Array, impurity: Measure = entropy) -> Figures:
    """The impurity left after a split: that of each branch, weighted by its examples."""
    sizes = counts.sum(axis=0)
    return _share((sizes * impurity(counts)).sum(axis=0), sizes.sum(axis=0))


def gain(counts: Array, impurity: Measure = entropy) -> Figures:
    """The impurity before a split, less the impurity left after it.

    >>> print(f"{gain(np.array([[3, 0, 2], [2, 4, 3]])):.3f}")
    0.247
    """
    difference = impurity(counts.sum(axis=1)) - remainder(counts, impurity)
    return np.where(difference < ROUNDING, 0.0, difference)


def split_information(counts: Array) -> Figures:
    """The entropy of the branch sizes: how finely a split divides, whatever the classes."""
    return entropy(counts.sum(axis=0))


def gain_ratio(counts: Array) -> Figures:
    return _share(gain(counts), split_information(counts))


def gini_gain(counts: Array) -> Figures:
    return gain(counts, gini)


@dataclass(frozen=True)
class Criterion:
    """A way to choose a split: the highest `score` wins. `impurity` places the thresholds."""

    score: Measure
    impurity: Measure = entropy
    in_bits: bool = False


IMPURITY_NAMES: dict[Measure, str] = {
    entropy: "entropy",
    gini: "Gini",
    misclassification: "misclassification",
}
CRITERIA = {
    "information gain": Criterion(gain, in_bits=True),
    "gain ratio": Criterion(gain_ratio),
    "Gini gain": Criterion(gini_gain, impurity=gini),
}


def _share(part: Figures, whole: Figures) -> Figures:
    """part / whole, where an empty group has a share of 0."""
    return part / np.maximum(whole, 1e-300)


def _n_log_n_up_to(most: Figures) -> Measure:
    """Looking n·log n up is three times as fast as taking logarithms."""
    if isinstance(most, np.integer) and most < 2**20:
        return _n_log_n_table(int(most).bit_length()).take
    return _n_log_n


def _n_log_n(n: Array) -> Figures:
    return n * np.log2(np.where(n > 0, n, 1))  # 0·log 0 is 0


@cache
def _n_log_n_table(bits: int) -> Array:
    table: Array = _n_log_n(np.arange(2**bits))
    return table
