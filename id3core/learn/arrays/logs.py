"""Logarithms of counts."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from id3core.learn.arrays import Array


def log2(numbers: Any) -> Any:
    """With 0 for log 0, as 0·log 0 is 0."""
    return np.log2(numbers + (numbers <= 0))


def log2_up_to(most: Any) -> Callable[[Any], Any]:
    """The same; but whole numbers are looked up, which is twice as fast."""
    is_small = isinstance(most, np.integer) and most < 2**20
    return _table(int(most).bit_length()).take if is_small else log2


@cache
def _table(bits: int) -> Array:
    table: Array = log2(np.arange(2.0**bits))
    return table
