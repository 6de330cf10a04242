"""How each criterion is worked by hand."""

from collections.abc import Callable
from typing import NamedTuple

from id3core.learn.conventions import Conventions


class Impurity(NamedTuple):
    start: int
    term_of: Callable[[float], float]
    has_logs: bool = False
    is_largest_only: bool = False


ENTROPY = Impurity(0, lambda p: p, has_logs=True)
GINI = Impurity(1, lambda p: p * p)
ERROR = Impurity(1, lambda p: p, is_largest_only=True)


def impurity(conventions: Conventions) -> Impurity:
    return {"Gini": GINI, "error": ERROR}.get(conventions.criterion.split()[0], ENTROPY)


def lines(conventions: Conventions) -> list[str]:
    ratio = ["split information", "gain ratio"] * ("ratio" in conventions.criterion)
    return ["remainder", "gain", *ratio]
