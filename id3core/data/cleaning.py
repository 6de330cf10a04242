"""From a column of raw text to a column of numbers or of words."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from id3core.data import spelling
from id3core.data.numbers import UNITS, means_no_number, parse_numbers, shared_unit
from id3core.data.reading import Reading
from id3core.data.roles import FEW_NUMBERS
from id3core.data.words import MISSING, listed, plural, quote

OPEN_ENDED = r"^\s*[<>≤≥]=?\s*\d|\d\s*(\+|(or )?more)\s*$"  # the end of a scale, as in 1, 2, 3+


class Cleaner:
    """Cleans the columns of one table, and keeps the notes."""

    def __init__(self, reading: Reading, decimal: str, keeps_strays: bool = False) -> None:
        """With `keeps_strays`, a word among numbers stays in its cell to be seen and put right."""
        self.reading, self.decimal = reading, decimal
        self.drops_strays = reading.words_as_missing and not keeps_strays
        self._notes: list[str] = []
        self._columns_by_note: dict[str, list[str]] = {}

    @property
    def notes(self) -> list[str]:
        shared = [note.format(listed(names)) for note, names in self._columns_by_note.items()]
        return shared + self._notes

    def column(self, name: str, cells: Any) -> pd.Series:
        """`cells` is a chunked Arrow array of text."""
        if (numbers := self._plain_numbers(cells)) is not None:
            return number_column(numbers)
        texts = pc.unique(cells)
        if (numbers := self._written_numbers(name, cells, texts)) is not None:
            if np.isnan(numbers).any():
                self._note("Some values are missing in {}.", name)
            return number_column(numbers)
        return self.words(name, cells, texts)

    def _plain_numbers(self, cells: Any) -> NDArray[np.float64] | None:
        """The usual case, at full speed: nothing but numbers, written as a program would."""
        try:
            pc.cast(cells[:20], pa.float64())
            numbers = np.asarray(pc.cast(cells, pa.float64()).to_numpy())
        except pa.ArrowInvalid:
            return None
        is_whole = bool((numbers == np.rint(numbers)).all())
        if not np.isfinite(numbers).all() or (self.decimal == "," and not is_whole):
            return None
        if is_whole and (_are_codes(cells[:1000], numbers) or self.decimal == ","):
            return None
        return numbers

    def _written_numbers(self, name: str, cells: Any, texts: Any) -> NDArray[np.float64] | None:
        """The column's numbers, or None if it is a column of words."""
        has_digit = pc.match_substring_regex(texts[:2000], r"^\W{0,4}\p{Nd}")
        if not pc.any(has_digit).as_py():
            return None
        is_marker, decimal = means_no_number(texts), self.decimal
        unit = shared_unit(texts.filter(~is_marker)) if len(texts) > FEW_NUMBERS else ""
        bare = pc.replace_substring(texts, unit, "") if unit else texts
        numbers = parse_numbers(bare, decimal)
        if (np.isnan(numbers) & ~is_marker).any() and not self.reading.decimal:
            other = "," if decimal == "." else "."
            retried = parse_numbers(bare, other)
            if np.isnan(retried).sum() < np.isnan(numbers).sum():
                numbers, retried, decimal = retried, numbers, other
            numbers = np.where(np.isnan(numbers), retried, numbers)  # one cell typed the other way
        is_number = ~np.isnan(numbers)
        if not is_number.any() or _are_codes(texts.filter(is_number), numbers[is_number]):
            return None

        codes = pc.index_in(cells, texts).to_numpy()
        is_word = ~is_number & ~is_marker
        is_blank = pc.is_in(pc.utf8_trim_whitespace(texts), pa.array(["", MISSING]))
        is_marker = is_marker & ~is_blank.to_numpy(zero_copy_only=False)
        if is_word.any() and not self._accept_strays(name, texts, codes, is_word, is_number):
            return None
        if is_marker.any() and not self.reading.words_as_missing:
            return None

        if is_marker.any():
            markers = listed([quote(text) for text in texts.filter(is_marker).to_pylist()])
            self._notes.append(f"In {quote(name)}, read {markers} as missing.")
        if unit:
            self._notes.append(f"Read {quote(name)} as numbers, in units of {quote(unit)}.")
        written = texts.filter(is_number)
        for pattern, note in (
            (",", "Read the commas in {} as decimal marks." if decimal == "," else ""),
            (",", "Read the commas in {} as thousands separators." if decimal == "." else ""),
            (
                r"\.\d{3}\b",
                ("Read the points in {} as thousands separators." if decimal == "," else ""),
            ),
            (UNITS, "Read {} as numbers, without the unit signs."),
        ):
            if note and pc.any(pc.match_substring_regex(written, pattern)).as_py():
                self._note(note, name)
        return np.asarray(numbers.take(codes))

    def _accept_strays(
        self, name: str, texts: Any, codes: NDArray[Any], is_word: NDArray[Any], is_number: Any
    ) -> bool:
        """Whether the words in a column are strays among numbers. Either way, they are reported."""
        rows = np.flatnonzero(is_word.take(codes))
        numbers, distinct = int(is_number.take(codes).sum()), int(is_number.sum())
        if len(rows) >= numbers:
            return False
        is_rare = len(rows) <= max(1, numbers // 20)
        is_coded = distinct <= FEW_NUMBERS and numbers >= 2 * distinct
        are_strays = not is_coded and (is_rare or (is_word.sum() <= 3 and distinct > FEW_NUMBERS))
        is_scale = distinct <= 2 * FEW_NUMBERS and re.search(
            OPEN_ENDED, texts[codes[rows[0]]].as_py()
        )
        are_strays = are_strays and self.drops_strays and not is_scale
        found = [f"{quote(texts[codes[row]].as_py())} in row {row + 1}" for row in rows[:4]]
        if len(rows) > 4:
            found.append(f"{len(rows) - 4:,} more")
        if are_strays:
            self._notes.append(f"{quote(name)} holds numbers. Read {listed(found)} as missing.")
        elif is_rare or not is_coded:
            self._notes.append(
                f"{quote(name)} is read as categories, since it has words among its numbers: "
                f"{listed(found)}."
            )
        return are_strays

    def words(self, name: str, cells: Any, texts: Any, joins_strays: bool = True) -> pd.Series:
        """`texts` are the distinct cells."""
        cleaned = texts
        if self.reading.tidy_spelling and len(texts) > spelling.MOST_VALUES:
            cleaned = pc.utf8_trim_whitespace(texts)
        elif self.reading.tidy_spelling:
            cleaned = pa.array([spelling.tidy(text) for text in texts.to_pylist()], texts.type)
        if not cleaned.equals(texts):
            self._note("Tidied spaces or accents in {}.", name)

        is_missing = pc.is_in(cleaned, pa.array(["", MISSING], texts.type))
        if pc.any(is_missing).as_py():
            self._note("Some values are missing in {}.", name)
            cleaned = pc.if_else(is_missing, None, cleaned)
        if joins_strays and self.reading.tidy_spelling and len(texts) <= spelling.MOST_VALUES:
            cleaned = self._join_spellings(name, cells, texts, cleaned)
        if not cleaned.equals(texts):
            cells = cleaned.take(pc.index_in(cells, texts))
        return word_column(cells)

    def _join_spellings(self, name: str, cells: Any, texts: Any, cleaned: Any) -> Any:
        words = cleaned.to_pylist()
        if not spelling.have_lookalikes(set(words) - {None}):
            return cleaned
        rows: Counter[str] = Counter()
        for word, count in zip(words, np.bincount(pc.index_in(cells, texts)), strict=True):
            if word is not None:
                rows[word] += int(count)
        strays = spelling.common_spellings(list(rows), list(rows.values()))
        if strays:
            joined = [f"{quote(stray)} as {quote(common)}" for stray, common in strays.items()]
            moved = plural(sum(rows[stray] for stray in strays), "cell")
            self._notes.append(f"In {quote(name)}, read {listed(joined)} ({moved}).")
        return pa.array([strays.get(word, word) for word in words], texts.type)

    def _note(self, note: str, name: str) -> None:
        self._columns_by_note.setdefault(note, []).append(quote(name))


def number_column(numbers: NDArray[np.float64]) -> pd.Series:
    """Whole numbers stay whole, so that a class of 1 is not shown as 1.0."""
    is_missing = np.isnan(numbers)
    known = np.where(is_missing, 0, numbers) if is_missing.any() else numbers
    if not ((known == np.rint(known)) & (np.abs(known) < 2**53)).all():
        return pd.Series(numbers)
    whole = known.astype(np.int64)
    return pd.Series(pd.arrays.IntegerArray(whole, is_missing) if is_missing.any() else whole)


def word_column(cells: Any) -> pd.Series:
    return pd.Series(pd.array(cells, dtype="str"))


def _are_codes(texts: Any, numbers: NDArray[np.float64]) -> bool:
    """Digits such as 007, or a card number, would change if they were read as a number."""
    return bool(
        (numbers == np.rint(numbers)).all()
        and pc.any(pc.match_substring_regex(texts, r"^\s*(0[0-9]+|[0-9]{16,})\s*$")).as_py()
    )
