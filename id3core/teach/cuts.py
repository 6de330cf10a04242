"""The cut of a number, as something for a student to find."""

import math
import re
from typing import NamedTuple

import numpy as np

from id3core.data.errors import InputError
from id3core.data.words import label, quote
from id3core.learn.arrays import Array
from id3core.learn.split import Split
from id3core.teach.arithmetic import readings
from id3core.teach.working import Candidate, ties

MOST_RIVALS = 15  # of more cuts, one or another gives nearly any figure


class Gap(NamedTuple):
    """Neighbouring values. Every cut from `low` up to, but not at, `high` divides rows alike."""

    low: float
    high: float


def best_gaps(candidate: Candidate) -> list[Gap]:
    """Where the best cut lies, and any that ties with it."""
    cuts, gains = candidate.gain_by_threshold()
    values = _values(candidate)
    best = [cut for cut, gain in zip(cuts, gains, strict=True) if ties(gain, candidate.gain)]
    above = values.searchsorted(best, "right")
    return [Gap(*values[i - 1 : i + 1].tolist()) for i in above if 0 < i < len(values)]


def has_cut(candidate: Candidate) -> bool:
    return candidate.attribute.is_numeric and len(_values(candidate)) > 1


def read_cut(candidate: Candidate, text: str) -> Split:
    """From `77.5`, or `humidity <= 77.5`."""
    values, (*before, number) = _values(candidate), re.split("([<>]=?|[≤≥])", text)
    cuts = readings(number)
    if before and before[-1] in ("<", ">=", "≥"):  # then the value itself is above the cut
        cuts = [math.nextafter(cut, -math.inf) for cut in cuts]
    for cut in cuts:
        if values[0] <= cut < values[-1]:
            return Split(candidate.name, cut)
    raise InputError(
        f"{quote(text)} does not divide these rows, which run from {label(values.item(0))} "
        f"to {label(values.item(-1))}."
    )


def is_as_good(own: Candidate, best: Candidate) -> bool:
    return ties(own.gain, best.gain) and ties(own.score, best.score)


def other_cuts(candidate: Candidate) -> list[Split]:
    """Those that a student may have taken for the best."""
    if not has_cut(candidate) or len(values := _values(candidate)) > MOST_RIVALS + 1:
        return []
    return [Split(candidate.name, cut) for cut in values[:-1].tolist()]


def _values(candidate: Candidate) -> Array:
    numbers = candidate.attribute.cells.take(candidate.rows)
    return np.unique(numbers[~np.isnan(numbers)])
