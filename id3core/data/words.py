"""Values and lists as they are written in a sentence."""

import unicodedata
from collections.abc import Sequence

MISSING = "?"
JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji


def label(value: object) -> str:
    """A cell as text, with no `.0` on a whole number.

    >>> label(3.0), label(77.5), label("sunny")
    ('3', '77.5', 'sunny')
    """
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")  # adding 0.0 turns -0.0 into 0.0
    return str(value)


def fold(text: str) -> str:
    """What is left of a text when case, spacing and the encoding of accents do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def clip(text: str, width: int = 40) -> str:
    """The text on one line, without control characters, cut to `width`."""
    start = "".join(c if c.isprintable() or c in JOINERS else " " for c in text[: width + 1])
    return start if len(start) <= width else start[: width - 1] + "…"


def quote(text: str) -> str:
    return f"“{clip(text)}”"


def plural(number: int, noun: str, nouns: str = "") -> str:
    """
    >>> plural(1, "row"), plural(1200, "leaf", "leaves")
    ('1 row', '1,200 leaves')
    """
    return f"{number:,} {noun if number == 1 else nouns or noun + 's'}"


def listed(items: Sequence[object], most: int = 5, last: str = "and") -> str:
    """
    >>> listed(["a", "b", "c"]), listed(range(9), most=2)
    ('a, b and c', '0, 1 and 7 more')
    """
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
