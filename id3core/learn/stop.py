"""The base cases of the recursion."""

from enum import IntEnum


class Stop(IntEnum):
    """Why a node is a leaf."""

    NONE = 0  # it is not: it splits
    PURE = 1
    NO_CANDIDATE = 2
    ZERO_GAIN = 3
    MIN_GAIN = 4
    MIN_ROWS = 5
    MAX_DEPTH = 6
    EMPTY = 7  # a branch that no example took
    CHOSEN = 8  # a student made it one
    UNDECIDED = 9  # a student has yet to decide
    NONE_ELIGIBLE = 10  # C4.5 lets no candidate win
    PRUNED = 11
    NEARLY_PURE = 12  # only crumbs of shared rows have another class
