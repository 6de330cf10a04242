"""A student is a name or number, however it is typed on another day."""

import re
import unicodedata

from id3core.data.errors import InputError
from id3core.data.words import clip

LONGEST_NAME = 80
ACCENTS = re.compile("[\u0300-\u036f]")  # of Latin, Greek and Cyrillic; other scripts' marks spell
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def identity(name: str) -> str:
    """What is left when case, spaces, punctuation, accents and leading zeros do not count.

    A student's table follows from this, so it can never change.

    >>> identity(" José  O'Neill-Sørensen"), identity("007")
    ('joseoneillsorensen', '7')
    """
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name can have at most {LONGEST_NAME} characters.")
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(PLAIN_LETTERS)
    kept = "".join(
        c for c in bare if unicodedata.category(c) in ("Ll", "Lo", "Lu", "Nd", "Mn", "Mc")
    )
    if not kept:
        raise InputError("Enter your name or number, in letters or digits.")
    return str(int(kept)) if kept.isdecimal() else kept


def numbers_in(name: str) -> list[int]:
    """Those of a name that has several. They tell 1-23 from 12-3, who have the same table.

    >>> numbers_in("01-23"), numbers_in("Ana 7")
    ([1, 23], [])
    """
    numbers = [int(digits) for digits in re.findall(r"\d+", name)]
    return numbers if len(numbers) > 1 else []


def one_line(name: str) -> str:
    """As it was typed, fit for one line."""
    return " ".join(clip(name, LONGEST_NAME).split())
