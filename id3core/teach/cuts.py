"""The cut of a number, as something for a student to find."""

from typing import NamedTuple

import numpy as np

from id3core.teach.working import Candidate, ties


class Gap(NamedTuple):
    """Neighbouring values. Every cut from `low` up to, but not at, `high` divides rows alike."""

    low: float
    high: float


def best_gaps(candidate: Candidate) -> list[Gap]:
    """Where the best cut lies, and any that ties with it."""
    cuts, gains = candidate.gain_by_threshold()
    numbers = candidate.attribute.cells.take(candidate.rows)
    values = np.unique(numbers[~np.isnan(numbers)])
    best = [cut for cut, gain in zip(cuts, gains, strict=True) if ties(gain, candidate.gain)]
    above = values.searchsorted(best, "right")
    return [Gap(*values[i - 1 : i + 1].tolist()) for i in above if 0 < i < len(values)]
