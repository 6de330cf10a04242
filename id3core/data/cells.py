"""How one cell is read. The exported Python holds a copy, so it needs no other package."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass

# Among numbers these mean "no number". Among words they are ordinary values.
NO_NUMBER = r"(?i)^\s*(-+|[–—.]|n/?a|n\.a\.|nan|null|none|<na>|#[a-z/0_¡¿ ]+[!?]?|err:\d+)\s*$"
SIGNS = "$€£¥₹%°'’"
NUMBER = {
    decimal: re.compile(
        rf"(?:[$€£¥₹] ?[+-]?|[+-]?[$€£¥₹]?)"
        rf"(?:(?:[1-9][0-9]{{0,2}}(?:[ '’{thousands}][0-9]{{3}})+|[0-9]+)"
        rf"(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]+)?(?: ?[$€£¥₹%°])?"
    )
    for decimal, thousands in ((".", ","), (",", "."))
}
AS_PYTHON = {".": str.maketrans("", "", ", " + SIGNS), ",": str.maketrans(",", ".", ". " + SIGNS)}
FORMULA_START = re.compile(r"[=@\t\r]|[+-].", re.DOTALL)
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\u200b\ufeff]")  # terminal colours too
TYPED_MARKS = str.maketrans("’‘“”–", "''\"\"-")


@dataclass(frozen=True)
class Format:
    """How a column's cells are written. The two marks matter only where 1,234 could be either."""

    decimal: str = "."
    thousands: str = ""  # empty unless the column was seen to use one
    unit: str = ""
    missing_words: tuple[str, ...] = ()  # strays among its numbers
    words_as_missing: bool = True
    tidies: bool = True
    declared: tuple[str, ...] | None = None  # for a column declared to be words: any listed values

    def number(self, cell: object) -> float | None:
        """The cell's number; NaN if it is missing; None if it is a word."""
        if isinstance(cell, float):
            return None if math.isinf(cell) else cell
        text = "" if cell is None else str(cell).strip()
        bare = text.removesuffix(self.unit).rstrip()
        if not bare.isascii():
            bare = re.sub("^[−–]", "-", unicodedata.normalize("NFKC", bare))
        is_comma_first = self.thousands == "." or (self.decimal == "," and "," in bare)
        for decimal in ",." if is_comma_first else ".,":
            if NUMBER[decimal].fullmatch(bare):
                number = float(bare.translate(AS_PYTHON[decimal]))
                return None if math.isinf(number) else number
        is_a_mark = self.words_as_missing and re.match(NO_NUMBER, text)
        return math.nan if is_a_mark or text in ("", "?", *self.missing_words) else None

    def word(self, text: str) -> str:
        """The cell as a word, which is `?` if it is missing."""
        text = tidy(text) if self.tidies else text
        # An apostrophe in front keeps a formula inert in a spreadsheet; it is no part of the value.
        if text[:1] == "'" and FORMULA_START.match(text[1:].lstrip(" ")):
            return text[1:]
        return text or "?"

    def matcher(self, known: Collection[str], are_numbers: bool = False) -> Callable[[object], str]:
        """From a cell to the known value that it spells, or else to the new value that it is."""
        alike: dict[str, list[str]] = {}
        for value in known:
            alike.setdefault(gist(value), []).append(value)
        if alike.keys() <= {"true", "false", "?"} or alike.keys() <= {"1", "0", "?"}:
            twins = {"true": "1", "false": "0", "1": "true", "0": "false", "?": "?"}
            alike |= {twins[key]: values for key, values in alike.items()}

        def match(cell: object) -> str:
            number = self.number(cell) if are_numbers or isinstance(cell, float) else None
            if cell is None or (number is not None and math.isnan(number)):
                return "?"
            text = str(cell) if number is None else repr(number + 0.0).removesuffix(".0")
            if str(cell) in known or text in known:
                return text if text in known else str(cell)
            word = self.word(text)
            values = alike.get(gist(word), []) if self.tidies else []
            return values[0] if len(values) == 1 else word

        return match


def tidy(text: str) -> str:
    """Without stray spaces or invisible marks, and with accents composed."""
    return " ".join(INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def gist(text: str) -> str:
    """What two spellings of one value have in common."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).translate(TYPED_MARKS)
    return text.removesuffix(".") if text[:-1][-1:].isalpha() else text
