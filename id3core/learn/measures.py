"""How mixed a group is, and how much a split helps.

Every measure sees only counts. An impurity takes `counts[class]`, and the rest take
`counts[class, branch]`. Any further axes stand for many groups or splits measured at once.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from id3core.learn.arrays import Array
from id3core.learn.arrays.logs import looked_up_entropy

# One figure for each group or split: a number, or an array of them.
Figures: TypeAlias = Any
Measure: TypeAlias = Callable[[Array], Figures]

# Scores this close differ only by floating-point rounding, and so are tied.
ROUNDING = 1e-11
WEKA_ROUNDING = 1e-6  # Weka takes figures this close as equal
NO_SCORE = -np.inf  # for a split that is not allowed


def entropy_terms(counts: Array) -> Figures:
    """-p·log₂ p for each class, where p is its share of the examples."""
    p = share(counts, counts.sum(axis=0))
    return 0.0 - p * np.log2(p + (p == 0))  # 0·log 0 is 0


def entropy(counts: Array) -> Figures:
    """-Σ p·log₂ p, in bits.

    >>> print(f"{entropy(np.array([9, 5])):.3f}")
    0.940
    """
    quick = looked_up_entropy(counts)  # the same sum, three times as fast
    return entropy_terms(counts).sum(axis=0) if quick is None else quick


def gini(counts: Array) -> Figures:
    """1 - Σ p²: the chance that two examples drawn at random differ in class."""
    squared_total = counts.sum(axis=0) ** 2
    return share(squared_total - np.square(counts, dtype=float).sum(axis=0), squared_total)


def error(counts: Array) -> Figures:
    """1 - max p: the share of examples outside the majority."""
    total = counts.sum(axis=0)
    return share(total - counts.max(axis=0), total)


def remainder(counts: Array, impurity: Measure = entropy) -> Figures:
    """The impurity left after a split: that of each branch, weighted by its examples."""
    sizes = counts.sum(axis=0)
    return share((sizes * impurity(counts)).sum(axis=0), sizes.sum(axis=0))


def gain(counts: Array, impurity: Measure = entropy) -> Figures:
    """The impurity before a split, less the impurity left after it.

    >>> print(f"{gain(np.array([[3, 0, 2], [2, 4, 3]])):.3f}")
    0.247
    """
    difference = impurity(counts.sum(axis=1)) - remainder(counts, impurity)
    return np.where(difference < ROUNDING, 0.0, difference)


def split_information(counts: Array, unknown: Figures = None) -> Figures:
    """The entropy of the branch sizes. The unknown examples count as one more branch."""
    sizes = counts.sum(axis=0)
    return entropy(sizes if unknown is None else np.concatenate([sizes, [unknown]]))


def share(part: Figures, whole: Figures) -> Figures:
    """part / whole, where an empty group has a share of 0."""
    return part / np.maximum(whole, 1e-300)
