"""Numbers as people write them: 1.5, 1,5, 1 234,50, −3, 85% and $1,200."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from id3core.data.errors import InputError
from id3core.data.table import holds_numbers
from id3core.data.words import MISSING, quote

# In a column of numbers these mean "no number". Among words they are ordinary values.
NO_NUMBER_MARKS = r"(?i)^(\??|-+|[–—.]|n/?a|n\.a\.|nan|null|none|<na>|#[a-z/0_¡¿ ]+[!?]?|err:\d+)$"
UNITS = r"^[$€£¥₹] ?| ?[$€£¥₹%°]$"


def _pattern(decimal: str) -> str:
    point, groups = re.escape(decimal), "," if decimal == "." else r"\."
    whole = rf"([0-9]+|[1-9][0-9]{{0,2}}([ '’{groups}][0-9]{{3}})+)"
    return rf"^[+-]?({whole}({point}[0-9]*)?|{point}[0-9]+)([eE][+-]?[0-9]+)?$"


PATTERNS = {decimal: _pattern(decimal) for decimal in ".,"}


def parse_numbers(texts: Any, decimal: str = ".") -> NDArray[np.float64]:
    """Each text of an Arrow array as a number, or NaN."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        texts = pc.replace_substring_regex(pc.utf8_normalize(texts, "NFKC"), "^[−–]", "-")
    texts = pc.replace_substring_regex(pc.utf8_trim_whitespace(texts), UNITS, "")
    texts = pc.if_else(pc.match_substring_regex(texts, PATTERNS[decimal]), texts, None)
    texts = pc.replace_substring_regex(texts, "[ '’,]" if decimal == "." else "[ '’.]", "")
    floats = pc.cast(pc.replace_substring(texts, ",", "."), pa.float64())
    numbers = floats.to_numpy(zero_copy_only=False)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def means_no_number(texts: Any) -> NDArray[np.bool_]:
    matches = pc.match_substring_regex(pc.utf8_trim_whitespace(texts), NO_NUMBER_MARKS)
    return np.asarray(matches.to_numpy(zero_copy_only=False), bool)


def shared_unit(texts: Any) -> str:
    """The unit that follows the number in every text, as in 125K or 150 cm; or nothing."""
    first = (
        re.fullmatch(r"\s*[-+]?[\d.,]+ ?([^\d\s%.,]{1,6})\s*", texts[0].as_py())
        if len(texts)
        else None
    )
    if first is None:
        return ""
    pattern = rf"^\s*[-+]?[\d.,]+ ?{re.escape(first[1])}\s*$"
    return first[1] if pc.all(pc.match_substring_regex(texts, pattern)).as_py() else ""


def number_in(text: str) -> float | None:
    """One cell as a number, with either decimal mark."""
    text = re.sub(UNITS, "", text.strip().replace("−", "-"))
    for decimal, pattern in PATTERNS.items():
        if len(text) < 40 and re.match(pattern, text):
            return float(re.sub(rf"[^\deE+\-{decimal}]", "", text).replace(",", "."))
    return None


def plain_decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark, if the cells settle it. 1,234 does not: it could be either."""
    votes = {".": 0, ",": 0}
    for cell in {re.sub(UNITS, "", cell.strip()) for cell in cells if "." in cell or "," in cell}:
        marks = [decimal for decimal, pattern in PATTERNS.items() if re.match(pattern, cell)]
        if len(marks) == 1:
            votes[marks[0]] += 1
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def numbers_in(column: pd.Series) -> NDArray[np.float64]:
    """A column that has to hold numbers, with NaN where one is missing."""
    if holds_numbers(column.dtype):
        numbers = column.to_numpy(np.float64, na_value=np.nan)
        is_wrong = np.isinf(numbers)
    else:
        texts = pa.array(column.astype("str").fillna(MISSING))
        numbers = parse_numbers(texts, plain_decimal_mark(texts[:200].to_pylist()) or ".")
        is_wrong = np.isnan(numbers) & ~means_no_number(texts)
    if is_wrong.any():
        row = int(is_wrong.argmax())
        raise InputError(
            f"{quote(str(column.name))} needs numbers, but row {column.index[row] + 1} "
            f"has {quote(str(column.iloc[row]))}."
        )
    return numbers
