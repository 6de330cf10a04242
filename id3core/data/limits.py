"""How much we take. Past a limit, the refusal names it."""

from id3core.data.errors import InputError
from id3core.data.words import quote

MEGABYTES = 100
BYTES = MEGABYTES * 2**20
ROWS = 1_000_000
COLUMNS = 1_000
CELLS = 25_000_000
SHEET_CELLS = 10_000_000  # a sheet is loaded up to its farthest cell, empty ones and all
CLASSES = 200
EXAMPLES = 1_000_000_000  # that the counts of a table add up to


def check_bytes(size: int, what: str = "This file") -> None:
    if size > BYTES:
        raise InputError(f"{what} is larger than the limit of {MEGABYTES} MB.")


def check_shape(rows: int, columns: int) -> None:
    for size, limit, unit in (
        (columns, COLUMNS, "columns"),
        (rows, ROWS, "rows"),
        (rows * columns, CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(f"This table has more than the limit of {limit:,} {unit}.")


def check_classes(column: str, classes: int) -> None:
    if classes > CLASSES:
        raise InputError(
            f"The class column {quote(column)} has {classes:,} different values, more than the "
            f"limit of {CLASSES} classes. Choose another class column."
        )


def check_counts(what: str, values: int, classes: int) -> None:
    if values * classes > CELLS:
        raise InputError(
            f"{what} has so many values that its counts by class pass the limit of {CELLS:,} "
            "cells. Leave that column out."
        )


def check_lines(text: str) -> None:
    """Before any parsing. Some lines may be blank, or part of a cell, so this leaves room."""
    if len(text) > 5 * ROWS and max(text.count("\n"), text.count("\r")) > 5 * ROWS:
        raise InputError(f"This file has far more lines than the limit of {ROWS:,} rows.")
