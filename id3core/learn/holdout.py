"""Ways to divide rows into those that train a tree and those that test it."""

from typing import NamedTuple

import numpy as np

from id3core.data.errors import InputError
from id3core.learn.arrays import Array


class Holdout(NamedTuple):
    training: Array
    test: Array


def last_rows(total: int, held: int) -> Holdout:
    return _holdout(np.arange(total) >= total - held)


def stratified(classes: Array, share: float, seed: int) -> Holdout:
    """Holds out this share of each class, as nearly as whole rows allow."""
    total = len(classes)
    held = min(max(1, round(share * total)), total - 1)
    is_test = np.zeros(total, bool)
    evenly = ((np.arange(held) + 0.5) * total / max(1, held)).astype(np.intp)
    is_test[_shuffled_by_class(classes, seed)[evenly]] = True
    return _holdout(is_test)


def folds(classes: Array, count: int, seed: int) -> list[Holdout]:
    """Stratified cross-validation: every row is tested exactly once."""
    fold_of = np.empty(len(classes), np.intp)
    fold_of[_shuffled_by_class(classes, seed)] = np.arange(len(classes)) % count
    return [_holdout(fold_of == fold) for fold in range(min(count, len(classes)))]


def _shuffled_by_class(classes: Array, seed: int) -> Array:
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    return shuffled.take(classes[shuffled].argsort(kind="stable"))


def _holdout(is_test: Array) -> Holdout:
    if is_test.all() or not is_test.any():
        raise InputError("There are too few rows to train on some and test on the others.")
    return Holdout(np.flatnonzero(~is_test), np.flatnonzero(is_test))
