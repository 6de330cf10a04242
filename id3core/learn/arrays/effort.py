"""A tree that peels off one row at each level takes time in the square of its rows."""

from id3core.data.errors import InputError

# How many rows may be scored in all, counting each once for every split that it passes through.
MOST_VISITS = 20_000_000
MOST_VISITS_A_ROW = 200


def check_effort(visits: int, rows: int, depth: int) -> None:
    if visits > max(MOST_VISITS, MOST_VISITS_A_ROW * rows):
        raise InputError(
            f"This tree passes the limit on depth: {depth:,} levels down, its splits are still "
            "peeling off a few rows at a time. Set a maximum depth, or leave out any column that "
            "merely counts the rows."
        )
