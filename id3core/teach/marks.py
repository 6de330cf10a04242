"""A student's written figure, and the mark that it gets."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum

from id3core.data.errors import InputError
from id3core.data.words import listed, quote
from id3core.teach.by_hand import Hand, Slip

FEWEST_DECIMALS = 2
_NUMBER = r"(?:[0-9]{1,9}(?:[.,][0-9]{0,17})?|[.,][0-9]{1,17})"


class Verdict(Enum):
    RIGHT = "Right"
    ROUNDED = "Accepted"
    OTHER_CONVENTION = "Right under other conventions"
    FOLLOWS = "Follows from an earlier slip"
    WRONG = "Not right"

    @property
    def is_accepted(self) -> bool:
        return self in (Verdict.RIGHT, Verdict.ROUNDED)


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    remark: str = ""
    slips: tuple[Slip, ...] = ()

    @classmethod
    def wrong(cls, *slips: Slip, remark: str = "") -> "Mark":
        if slips:
            remark = f"This looks like {listed(slips, last='or')}. {remark}".strip()
        return cls(Verdict.WRONG, remark or "None of the usual slips gives this answer.", slips)


@dataclass(frozen=True)
class Figure:
    value: float
    decimals: int

    @classmethod
    def read(cls, text: str) -> "Figure":
        """
        >>> [Figure.read(text).value for text in ("0.25", "0,25", ".25", "1/4")]
        [0.25, 0.25, 0.25, 0.25]
        """
        plain = re.sub(r"\s", "", unicodedata.normalize("NFKC", text))
        plain = plain.replace("−", "-").replace("⁄", "/").replace(",", ".")
        match = re.fullmatch(rf"[=≈]?([+-]?{_NUMBER})(?:/({_NUMBER}))?(?:bits?)?", plain)
        if not match or (match[2] and not float(match[2])):
            raise InputError(f"{quote(text)} is not a number. Write 0.247, 0,247 or 5/14.")
        if match[2]:
            return cls(float(match[1]) / float(match[2]), 3)
        written = len(match[1].partition(".")[2])
        return cls(float(match[1]), min(max(written, FEWEST_DECIMALS), 9))

    def rounds(self, figure: float) -> bool:
        """Whether it is that figure, rounded."""
        return bool(abs(self.value - figure) <= 0.5 * 10**-self.decimals + 1e-12)

    def rounds_or_cuts(self, figure: float) -> bool:
        cut = Hand(self.decimals, cuts=True).write(figure)
        return self.rounds(figure) or abs(self.value - cut) < 1e-12
