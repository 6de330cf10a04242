"""Which spellings in a column of words are the same value."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from id3core.data.words import fold

# Short words whose case never matters, unlike that of codes such as AA, Aa and aa.
SHORT_WORDS = frozenset(["y", "n", "t", "f", "m", "no", "si", "sí", "ja", "da", "ok", "lo", "hi"])
FORMULA_START = re.compile(r"[=@\t\r]|[+-].", re.DOTALL)
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\u200b\ufeff]")  # terminal colours too
TYPED_MARKS = str.maketrans("’‘“”–", "''\"\"-")
# Past this many values a column is free text, where a stray capital changes nothing.
MOST_VALUES = 20_000


def tidy(text: str) -> str:
    """Without stray spaces or invisible marks, and with accents composed."""
    text = " ".join(INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())
    # An apostrophe in front keeps a formula inert in a spreadsheet; it is not part of the value.
    return text[1:] if text[:1] == "'" and FORMULA_START.match(text, 1) else text


def have_lookalikes(texts: Collection[str]) -> bool:
    return len({_gist(text) for text in texts}) < len(texts)


def common_spellings(texts: Sequence[str], counts: Sequence[int]) -> dict[str, str]:
    """The stray spellings among some distinct texts, each with the common one that it joins.

    >>> common_spellings(["yes", "no", "Yes"], [8, 5, 1])
    {'Yes': 'yes'}
    >>> common_spellings(["AA", "Aa", "aa"], [8, 5, 1])
    {}
    """
    rows = dict(zip(texts, counts, strict=True))
    groups: dict[str, list[str]] = {}
    for text in sorted(rows, key=rows.__getitem__, reverse=True):
        groups.setdefault(_gist(text), []).append(text)
    strays = {text: common for common, *others in groups.values() for text in others}
    if not strays:
        return {}

    is_code = all(len(gist) <= 2 and gist.isascii() for gist in groups) or not all(
        _is_cased_like_a_word(text) for pair in strays.items() for text in pair
    )
    is_rare = sum(rows[text] for text in strays) <= max(1, sum(counts) // 50)
    has_one_style = len({common.islower() for common, *_ in groups.values()}) == 1
    is_slip = is_rare and len(groups) > 1 and has_one_style
    is_slip = is_slip and all(rows[common] > rows[text] for text, common in strays.items())
    is_answer = len(groups) > 1 and groups.keys() <= SHORT_WORDS
    return strays if is_slip or is_answer or not is_code else {}


def _gist(text: str) -> str:
    gist = fold(text).translate(TYPED_MARKS)
    return gist.removesuffix(".") if gist[:-1][-1:].isalpha() else gist


def _is_cased_like_a_word(text: str) -> bool:
    return text in (text.lower(), text.upper(), text.title(), text.capitalize())
