"""Whole columns of numbers, and which mark in them is the decimal one."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from id3core.data.cells import Format
from id3core.data.errors import InputError
from id3core.data.table import PLAIN, holds_numbers, words_of
from id3core.data.words import MISSING, quote

# 1.5, 0.125 and 1,234.5 each show that the point is the decimal mark. 1.234 could be either.
SHOWS_DECIMAL = r"^[^\w.,]*(\d*D(\d\d?|\d{4,})|(0|\d{4,})?D\d+|\d+([ '’T]\d{3})+D\d+)[^\d.,]{0,7}$"
GROUPED = r"^\W*[1-9]\d?\d?[T]\d{3}(\D|$)"


def plain_numbers(cells: Any, form: Format) -> NDArray[np.float64] | None:
    """The usual case at full speed, where Arrow reads every cell as `form` would. Else None."""
    if form.thousands == ".":
        return None
    if form.decimal == ",":
        cells = pc.replace_substring(cells, ",", ".")
    try:
        for part in (cells[:20], cells):  # words usually show at once
            is_blank = pc.or_(pc.equal(part, ""), pc.equal(part, MISSING))
            known = pc.if_else(is_blank, None, part) if pc.any(is_blank).as_py() else part
            floats = pc.cast(known, pa.float64())
    except pa.ArrowInvalid:
        return None
    numbers = np.asarray(floats.to_numpy())
    return numbers if np.isfinite(numbers).sum() == len(numbers) - floats.null_count else None


def is_number(text: str) -> bool:
    number = PLAIN.number(text)
    return number is not None and not math.isnan(number)


def matches(texts: Any, pattern: str, needs: str = "") -> NDArray[np.bool_]:
    """A match `needs` one of these ASCII marks, and it is quick to see that there are none."""
    parts = [np.frombuffer(c.buffers()[2] or b"", np.uint8) for c in texts.chunks] if needs else []
    if needs and not any((part == mark).any() for part in parts for mark in needs.encode()):
        return np.zeros(len(texts), bool)
    return np.asarray(pc.match_substring_regex(texts, pattern).fill_null(False), bool)


def decimal_mark(columns: Sequence[Any]) -> str | None:
    """The decimal mark, if these columns of text settle it. If they differ, most cells win."""

    def shown(mark: str, rows: int | None = None) -> int:
        pattern = SHOWS_DECIMAL.replace("D", f"[{mark}]").replace("T", ".,".replace(mark, ""))
        return sum(int(matches(cells[:rows], pattern, mark).sum()) for cells in columns)

    marks = [mark for mark in ".," if shown(mark, 200) or shown(mark)]
    return max(marks, key=shown) if len(marks) > 1 else "".join(marks) or None


def with_marks(form: Format, cells: Any, separator: str | None, decimal: str | None) -> Format:
    """The decimal mark is the given one, else the column's own, else that of `form`."""
    own = decimal or decimal_mark([cells])
    decimal, thousands = (".", ",") if (own or form.decimal) == "." else (",", ".")
    # A workbook's points are decimal ones, and so are a CSV file's unless the column shows not.
    may_group = thousands == "," or (separator and (own or separator != ","))
    is_used = may_group and matches(cells, GROUPED.replace("T", thousands), thousands).any()
    return replace(form, decimal=decimal, thousands=thousands if is_used else "")


def numbers_in(column: pd.Series, form: Format = PLAIN) -> NDArray[np.float64]:
    """A column that has to hold numbers, with NaN where one is missing."""
    if holds_numbers(column.dtype):
        numbers = column.to_numpy(np.float64, na_value=np.nan)
    elif column.dtype == "str" and (plain := plain_numbers(words_of(column), form)) is not None:
        numbers = plain
    else:
        cells = column.map(lambda c: c if isinstance(c, float) else str(c), na_action="ignore")
        codes, distinct = pd.factorize(cells)
        read = [math.inf if n is None else n for n in map(form.number, distinct.tolist())]
        numbers = np.array([*read, np.nan]).take(codes)
    if np.isinf(numbers).any():
        wrong = column[np.isinf(numbers)]
        found = f"row {wrong.index[0] + 1} has {quote(str(wrong.iloc[0]))}"
        raise InputError(f"{quote(str(column.name))} needs numbers, but {found}.")
    return numbers
