"""Entropy without taking logarithms.

With n of the N examples in a class, log p = log n - log N. So -Σ p·log p is
(N·log N - Σ n·log n) / N, and for whole numbers n·log n can come from a table.
"""

from functools import cache
from typing import Any

import numpy as np

from id3core.learn.arrays import Array

MOST = 2**20


def looked_up_entropy(counts: Array) -> Any:
    """None if the counts are not in the table."""
    if counts.dtype.kind != "i" or (most := (total := counts.sum(axis=0)).max(initial=0)) >= MOST:
        return None
    n_log_n = _table(int(most).bit_length()).take
    return (n_log_n(total) - n_log_n(counts).sum(axis=0)) / np.maximum(total, 1)


@cache
def _table(bits: int) -> Array:
    n = np.arange(2**bits)
    table: Array = n * np.log2(np.maximum(n, 1))
    return table
