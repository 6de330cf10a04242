"""Which of the ways to cut an attribute in two is best: at a threshold, or between two subsets."""

import numpy as np

from id3core.learn.arrays import Array
from id3core.learn.conventions import Conventions
from id3core.learn.examples import Attribute
from id3core.learn.measures import NO_SCORE, WEKA_ROUNDING, Figures, remainder, share

MOST_VALUES = 10  # every subset of up to this many is tried: 511 ways
C45_LEAST_GAP = 1e-5  # J48 does not cut between numbers that are closer
C45_MOST_NEEDED = 25


def are_plain(conventions: Conventions) -> bool:
    """Whether every cut is allowed, and the one with the lowest remainder is best."""
    criterion = conventions.scoring
    by_ratio = criterion.is_ratio and conventions.cuts_by_ratio
    return not (by_ratio or criterion.guards_cuts or conventions.min_branch)


def merits(sides: Array, missing: Array | None, least: Figures, conventions: Conventions) -> Array:
    """For `sides[class, 2, cut]`; the highest is best. Each side must weigh the `least`.

    `missing[class, cut]` counts the examples with no value. Plain cuts need only the sides.
    """
    criterion = conventions.scoring
    if criterion.is_ratio and conventions.cuts_by_ratio:
        counts, unknown = with_missing(sides, missing, conventions)
        merit = criterion.score(criterion.gain(counts, unknown), counts, unknown)
    else:  # the gain, less what is the same for all of these cuts
        merit = -remainder(sides, criterion.impurity.measure)
        if missing is not None:
            known = sides.sum(axis=(0, 1))
            merit *= share(known, known + missing.sum(axis=0))
    if are_plain(conventions):
        return np.asarray(merit)
    return np.where(is_allowed(sides.sum(axis=0), least), merit, NO_SCORE)


def is_allowed(sizes: Array, least: Figures) -> Array:
    """For `sizes[side, cut]`."""
    is_enough: Array = sizes.min(axis=0) >= least - WEKA_ROUNDING
    return is_enough


def with_missing(
    sides: Array, missing: Array | None, conventions: Conventions
) -> tuple[Array, Array | None]:
    """The counts and the unknown weight: missing numbers are shared, or get a third branch."""
    if missing is None:
        return sides, None
    if conventions.shares_missing:
        return sides, missing.sum(axis=0)
    return np.concatenate([sides, missing[:, None]], axis=1), None


def least_side(known: Figures, classes: int, conventions: Conventions) -> Figures:
    """What each side of a threshold must weigh. C4.5 asks more of a larger node."""
    if not conventions.scoring.guards_cuts:
        return np.full(np.shape(known), conventions.min_branch)
    tenth = known / 10 / classes
    return np.maximum(conventions.min_branch, np.minimum(tenth, C45_MOST_NEEDED))


def least_gap(conventions: Conventions) -> float:
    return C45_LEAST_GAP if conventions.scoring.guards_cuts else 0.0


def placed(halfway: Array, attribute: Attribute, conventions: Conventions) -> Array:
    """C4.5 lowers a threshold to the nearest number that the whole table has."""
    if not conventions.scoring.guards_cuts or not len(numbers := attribute.distinct_numbers):
        return halfway
    return numbers.take(numbers.searchsorted(halfway + WEKA_ROUNDING, side="right") - 1)


def midpoints(low: Array, high: Array) -> Array:
    """Halfway, free of float noise: the threshold that is shown is the one that is used.

    >>> midpoints(np.array([0.36]), np.array([0.403])).tolist()
    [0.3815]
    """
    with np.errstate(all="ignore"):
        halfway = low / 2 + high / 2
        scale = 10.0 ** (13 - np.floor(np.log10(np.maximum(abs(low), abs(high)))))
        neat = np.rint(halfway * scale) / scale
        halfway = np.where((low < neat) & (neat < high) & (scale >= 1), neat, halfway)
    return np.where((low <= halfway) & (halfway < high), halfway, low)
