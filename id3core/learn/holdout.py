"""Ways to divide rows into those that train a tree and those that test it."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from id3core.data.errors import InputError
from id3core.data.words import quote
from id3core.learn.arrays import Array


class Holdout(NamedTuple):
    training: Array
    test: Array


def last_rows(total: int, held: int) -> Holdout:
    return of(np.arange(total) >= total - held)


def stratified(classes: Array, share: float, seed: int) -> Holdout:
    """Holds out this share of each class, as nearly as whole rows allow."""
    total = len(classes)
    held = min(max(1, round(share * total)), total - 1)
    is_test = np.zeros(total, bool)
    evenly = ((np.arange(held) + 0.5) * total / max(1, held)).astype(np.intp)
    is_test[_shuffled_by_class(classes, seed)[evenly]] = True
    return of(is_test)


def folds(classes: Array, count: int, seed: int) -> list[Holdout]:
    """Stratified cross-validation: every row is tested exactly once."""
    fold_of = np.empty(len(classes), np.intp)
    fold_of[_shuffled_by_class(classes, seed)] = np.arange(len(classes)) % count
    return [of(fold_of == fold) for fold in range(min(count, len(classes)))]


def are_named(text: str, numbers: Array) -> Array:
    """Which of the rows that have these numbers are in a list of numbers and ranges.

    >>> are_named("{1, 3–4}", np.arange(1, 6)).tolist()
    [True, False, True, True, False]
    """
    tidy = re.sub(
        r"\s*([-‐–—−~]|\.\.+|\bto\b)\s*", "-", unicodedata.normalize("NFKC", text).lower()
    )
    last, is_named = int(numbers.max()), np.zeros(int(numbers.max()) + 1, bool)
    for part in filter(None, re.split(r"[\s,;、{}\[\]()]+|\b(?:and|rows?)\b", tidy)):
        if not (found := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?\.?", part)):
            raise InputError(f"{quote(part)} is no row number or range. Write them as 4, 5, 11-13.")
        low, high = sorted(map(int, (found[1], found[2] or found[1])))
        if low < 1 or high > last:
            absent = high if high > last else low
            raise InputError(f"There is no row {absent} to use: they go from 1 to {last}.")
        is_named[low : high + 1] = True
    if not is_named[numbers].any():
        raise InputError("None of the rows in use is named. Write their numbers, as 4, 5, 11-13.")
    named: Array = is_named[numbers]
    return named


def _shuffled_by_class(classes: Array, seed: int) -> Array:
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    return shuffled.take(classes[shuffled].argsort(kind="stable"))


def of(is_test: Array) -> Holdout:
    if is_test.all() or not is_test.any():
        raise InputError("There are too few rows to train on some and test on the others.")
    return Holdout(np.flatnonzero(~is_test), np.flatnonzero(is_test))
