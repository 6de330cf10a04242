"""The limits on the work that one tree may take."""

from id3core.data.errors import InputError

# How many rows may be scored in all, counting each once for every split that it passes through.
MOST_VISITS = 20_000_000
MOST_VISITS_A_ROW = 200
VISITS_A_LEVEL = 3_000  # what a level costs however few its rows
MOST_FRACTIONS = 5_000_000  # at one depth


def check_effort(visits: int, rows: int, depth: int) -> None:
    """A tree that peels off one row at each level takes time in the square of its rows."""
    if visits > max(MOST_VISITS, MOST_VISITS_A_ROW * rows):
        raise InputError(
            f"This tree passes the limit on depth: {depth:,} levels down, its splits are still "
            "peeling off a few rows at a time. Set a maximum depth, or leave out any column that "
            "merely counts the rows."
        )


def check_fractions(count: int) -> None:
    if count > MOST_FRACTIONS:
        raise InputError(
            f"Sharing the missing values would cut rows into more than the limit of "
            f"{MOST_FRACTIONS:,} fractions. Treat missing values in another way, or leave out a "
            "column that has many gaps and many values."
        )


def check_pouring(visits: int, rows: int) -> None:
    """Trying each branch in its parent's place takes time in the square of the depth."""
    if visits > 3 * max(MOST_VISITS, MOST_VISITS_A_ROW * rows):
        raise InputError(
            "This tree passes the limit on depth for C4.5's pruning. Set a maximum depth, switch "
            "pruning off, or leave out any column that merely counts the rows."
        )
