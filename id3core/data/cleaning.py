"""Settling a column's format from all of its text, and reading it as numbers or as words."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from id3core.data.cells import NO_NUMBER, Format, gist
from id3core.data.numbers import matches, plain_numbers
from id3core.data.roles import FEW_NUMBERS
from id3core.data.table import MOST_STRAYS, Origin, number_column, word_column
from id3core.data.words import MISSING, listed, plural, quote

BLANK = r"^\s*\??\s*$"
LIKE_A_NUMBER = r"^\W*[0-9０-９][^-:/]*([eE]-\d+)?\D*$"  # spares us trying every word and date
OPEN_ENDED = r"^\s*[<>≤≥]=?\s*\d|\d\s*(\+|(or )?more)\s*$"  # the end of a scale, as in 1, 2, 3+
CODE = r"^\s*(0[0-9]+|[0-9]{16,})\s*$"
# Short words whose case never matters, unlike that of codes such as AA, Aa and aa.
SHORT_WORDS = frozenset(["y", "n", "t", "f", "m", "no", "si", "sí", "ja", "da", "ok", "lo", "hi"])
MOST_VALUES = 20_000  # past this a column is free text, where a stray capital changes nothing


def clean(cells: Any, form: Format, keeps_strays: bool = False) -> tuple[pd.Series, Origin]:
    """`cells` is chunked Arrow text. With `keeps_strays`, a word among numbers stays to be seen."""
    numbers = plain_numbers(cells, form) if form.declared is None else None
    if numbers is not None and not np.isnan(numbers).all() and not _are_codes(cells, numbers):
        return number_column(numbers), Origin(form, _remarks_on_marks(cells, form))
    texts = pc.unique(cells)
    numbers, origin = _written_numbers(cells, texts, form, keeps_strays)
    return as_words(cells, texts, origin) if numbers is None else (number_column(numbers), origin)


def _written_numbers(
    cells: Any, texts: Any, form: Format, keeps_strays: bool
) -> tuple[Any, Origin]:
    """The column's numbers, or None if it is a column of words. `texts` are its distinct cells."""
    is_likely = matches(texts, LIKE_A_NUMBER)
    if form.declared is not None or not is_likely.any():
        return None, Origin(form)
    is_mark = matches(texts, NO_NUMBER) & form.words_as_missing
    is_filled = ~is_mark & ~matches(texts, BLANK)
    settled = replace(form, unit=form.unit or _shared_unit(texts.filter(is_filled)))
    numbers = np.full(len(texts), np.nan)
    numbers[is_likely] = [settled.number(text) for text in texts.filter(is_likely).to_pylist()]
    is_number, codes = ~np.isnan(numbers), pc.index_in(cells, texts).to_numpy()
    word_rows = np.flatnonzero((is_filled & ~is_number).take(codes))
    number_rows = int(is_number.take(codes).sum())
    if len(word_rows) >= number_rows or _are_codes(texts, numbers):
        return None, Origin(form)

    strays = {int(row): texts[codes[row]].as_py() for row in word_rows[:MOST_STRAYS]}
    if strays:
        words = [text.strip() for text in texts.filter(is_filled & ~is_number).to_pylist()]
        distinct = int(is_number.sum())
        is_rare = len(word_rows) <= max(1, number_rows // 20)
        is_coded = distinct <= FEW_NUMBERS and number_rows >= 2 * distinct
        is_scale = distinct <= 2 * FEW_NUMBERS and any(re.search(OPEN_ENDED, w) for w in words)
        are_few = is_rare or (len(words) <= 3 and distinct > FEW_NUMBERS)
        if keeps_strays or not form.words_as_missing or is_coded or is_scale or not are_few:
            return None, Origin(form, strays=strays if is_rare or not is_coded else {})
        settled = replace(settled, missing_words=tuple(words))
    remarks = _remarks_on_marks(texts.filter(is_number), form)
    if settled.unit or matches(texts.filter(is_number), "[$€£¥₹%°]").any():
        unit = f"in units of {quote(settled.unit)}" if settled.unit else "without the unit signs"
        remarks += (f"Read {{}} as numbers, {unit}.",)
    if marks := [quote(text) for text in texts.filter(is_mark).to_pylist()]:
        remarks += (f"In {{}}, read {listed(marks)} as missing.",)
    return numbers.take(codes), Origin(settled, remarks, strays)


def as_words(cells: Any, texts: Any, origin: Origin) -> tuple[pd.Series, Origin]:
    form, remarks = origin.format, []
    if form.declared:
        words = texts
    elif len(texts) > MOST_VALUES:
        words = pc.utf8_trim_whitespace(texts) if form.tidies else texts
        words = pc.replace_substring_regex(words, r"^'([=@]|[+-].)", r"\1")
    else:
        written = [text or MISSING for text in texts.to_pylist()]
        if (tidied := [form.word(text) for text in written]) != written:
            remarks.append("Tidied spaces or accents in {}.")
        if form.tidies and len(set(map(gist, tidied))) < len(set(tidied)):
            counts = Counter(np.array(tidied, object).take(pc.index_in(cells, texts)))
            if strays := _stray_spellings({w: n for w, n in counts.items() if w != MISSING}):
                joined = [f"{quote(stray)} as {quote(common)}" for stray, common in strays.items()]
                moved = plural(sum(counts[stray] for stray in strays), "cell")
                remarks.append(f"In {{}}, read {listed(joined)} ({moved}).")
                tidied = [strays.get(word, word) for word in tidied]
        words = pa.array(tidied, texts.type)
    words = pc.if_else(pc.is_in(words, pa.array(["", MISSING], texts.type)), None, words)
    if not words.equals(texts):
        cells = words.take(pc.index_in(cells, texts))
    return word_column(cells), replace(origin, remarks=tuple(remarks))


def _stray_spellings(rows: dict[str, int]) -> dict[str, str]:
    """From the rows that have each word: the stray ones, and the common one that each joins."""
    groups: dict[str, list[str]] = {}
    for text in sorted(rows, key=rows.__getitem__, reverse=True):
        groups.setdefault(gist(text), []).append(text)
    strays = {text: common for common, *others in groups.values() for text in others}
    is_code = all(len(key) <= 2 and key.isascii() for key in groups) or not all(
        text in (text.lower(), text.upper(), text.title(), text.capitalize())
        for text in (*strays, *strays.values())
    )
    is_rare = sum(rows[text] for text in strays) <= max(1, sum(rows.values()) // 50)
    has_one_style = len({common.islower() for common, *_ in groups.values()}) == 1
    is_slip = is_rare and has_one_style and all(rows[c] > rows[s] for s, c in strays.items())
    is_word = not is_code or (len(groups) > 1 and (is_slip or groups.keys() <= SHORT_WORDS))
    return strays if is_word else {}


def _remarks_on_marks(cells: Any, form: Format) -> tuple[str, ...]:
    has_commas = form.decimal == "," and pc.any(pc.match_substring(cells, ",")).as_py()
    marks = {",": "commas", ".": "points"}.get(form.thousands)
    grouping = (f"Read the {marks} in {{}} as thousands separators.",) if marks else ()
    return ("Read the commas in {} as decimal marks.", *grouping) if has_commas else grouping


def _shared_unit(texts: Any) -> str:
    """The unit that follows each of many numbers, as in 125K or 150 cm; or nothing."""
    number = r"^\s*[-+]?[\d.,]+ ?"
    first = len(texts) > FEW_NUMBERS and re.match(rf"{number}([^\d\s%.,]{{1,6}})", texts[0].as_py())
    return first[1] if first and matches(texts, rf"{number}\Q{first[1]}\E\s*$").all() else ""


def _are_codes(texts: Any, numbers: NDArray[np.float64]) -> bool:
    """Digits such as 007, or a card number, would change if they were read as a number."""
    if (numbers > np.floor(numbers)).any():
        return False
    lengths = np.asarray(pc.binary_length(texts))
    is_padded = (lengths > 1) & (numbers < (10.0 ** np.arange(16)).take(lengths - 1, mode="clip"))
    return bool(matches(texts.filter(is_padded | (lengths > 15)), CODE).any())
