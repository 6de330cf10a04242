"""Where to cut numbers into bins."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from id3core.data.table import Kind, Role
from id3core.data.words import label
from id3core.learn.arrays import Array
from id3core.learn.arrays.level import Level
from id3core.learn.arrays.thresholds import SortedNumbers
from id3core.learn.conventions import TEXTBOOK
from id3core.learn.cuts import midpoints
from id3core.learn.examples import Attribute, Examples
from id3core.learn.measures import ROUNDING, entropy, gain


def plain_cuts(numbers: Array, role: Role, counts: Array | None) -> tuple[float, ...]:
    """Cuts for bins of equal width, or with equal numbers of rows."""
    order = numbers.argsort()[: np.count_nonzero(~np.isnan(numbers))]
    ordered = numbers[order]
    if not len(ordered) or ordered[0] == ordered[-1]:
        return ()
    shares = np.arange(1, role.bins) / role.bins
    if role.kind == Kind.EQUAL_WIDTH:
        exact = ordered[0] * (1 - shares) + ordered[-1] * shares
        # Four digits of the range make a readable name and move no bin by much.
        digits = 4 - math.floor(math.log10(ordered[-1] / 2 - ordered[0] / 2 or 1))
        return tuple(sorted({round(float(cut), digits) for cut in exact}))
    gaps = np.flatnonzero(ordered[1:] > ordered[:-1]) + 1  # equal numbers share a bin
    passed = np.arange(1, len(order) + 1) if counts is None else counts[order].cumsum()
    below = passed[gaps - 1]
    nearest = np.unique([gaps[np.abs(below - share * passed[-1]).argmin()] for share in shares])
    return tuple(midpoints(ordered[nearest - 1], ordered[nearest]).tolist())


def entropy_cuts(examples: Examples) -> tuple[float, ...]:
    """Fayyad and Irani's method: cut at the best threshold while the gain pays for the cut.

    The examples have one attribute.
    """
    cuts, numbers = [], examples.attributes[0].cells
    waiting = [np.flatnonzero(~np.isnan(numbers))]
    while waiting:
        rows = waiting.pop()
        if len(rows) < 2:
            continue
        level = Level.of(examples.target, rows, examples.weights_of(rows))
        (best,) = SortedNumbers(examples, level).count(level, TEXTBOOK, ROUNDING)
        if _pays_for_itself(best.counts[:, :2, 0, 0]):
            cuts.append(np.asarray(best.thresholds).item())
            is_low = numbers[rows] <= cuts[-1]
            waiting += [rows[is_low], rows[~is_low]]
    return tuple(sorted(cuts))


def _pays_for_itself(counts: Array) -> bool:
    """The minimum description length test: the bits saved exceed the bits that state the cut."""
    whole, low, high = counts.sum(axis=1), counts[:, 0], counts[:, 1]
    whole_bits, low_bits, high_bits = (np.count_nonzero(c) * entropy(c) for c in (whole, low, high))
    rows, classes = whole.sum(), int(np.count_nonzero(whole))
    cost = (
        math.log2(max(rows - 1, 1))
        + math.log2(3**classes - 2)
        - (whole_bits - low_bits - high_bits)
    )
    return bool(high.any() and rows * gain(counts) > max(cost, 0))


def bin_names(cuts: tuple[float, ...]) -> list[str]:
    """
    >>> bin_names((2.45, 4.75))
    ['<= 2.45', '(2.45, 4.75]', '> 4.75']
    """
    if not cuts:
        return ["any number"]
    inner = [f"({label(low)}, {label(high)}]" for low, high in pairwise(cuts)]
    return [f"<= {label(cuts[0])}", *inner, f"> {label(cuts[-1])}"]


def lowest_first(attribute: Attribute, labels: Sequence[str]) -> list[int]:
    """The places of some of an attribute's labels: bins in order, and all else as it stands."""
    names = bin_names(attribute.cuts) if attribute.cuts else []
    ranks = {name: rank for rank, name in enumerate(names)}
    return sorted(range(len(labels)), key=lambda place: ranks.get(labels[place], len(ranks)))
