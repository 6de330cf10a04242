"""Logarithms of counts."""

from functools import cache
from typing import Any

import numpy as np

from id3core.learn.arrays import Array


def log2(counts: Any) -> Any:
    """With 0 for log 0, as 0·log 0 is 0. Whole numbers are looked up, which is twice as fast."""
    if counts.dtype.kind == "i" and (most := int(counts.max(initial=0))) < 2**20:
        return _table(most.bit_length()).take(counts)
    return np.log2(counts + (counts <= 0))


@cache
def _table(bits: int) -> Array:
    table: Array = log2(np.arange(2.0**bits))
    return table
