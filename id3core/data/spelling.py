"""Which spellings in a column of words are the same value."""

from collections.abc import Mapping

from id3core.data.cells import gist

# Short words whose case never matters, unlike that of codes such as AA, Aa and aa.
SHORT_WORDS = frozenset(["y", "n", "t", "f", "m", "no", "si", "sí", "ja", "da", "ok", "lo", "hi"])
# Past this many values a column is free text, where a stray capital changes nothing.
MOST_VALUES = 20_000


def common_spellings(rows: Mapping[str, int]) -> dict[str, str]:
    """From the rows that have each text: the stray spellings, and the common one that each joins.

    >>> common_spellings({"yes": 8, "no": 5, "Yes": 1}), common_spellings({"AA": 8, "Aa": 5})
    ({'Yes': 'yes'}, {})
    """
    groups: dict[str, list[str]] = {}
    for text in sorted(rows, key=rows.__getitem__, reverse=True):
        groups.setdefault(gist(text), []).append(text)
    strays = {text: common for common, *others in groups.values() for text in others}
    if not strays:
        return {}

    is_code = all(len(key) <= 2 and key.isascii() for key in groups) or not all(
        text in (text.lower(), text.upper(), text.title(), text.capitalize())
        for text in (*strays, *strays.values())
    )
    is_rare = sum(rows[text] for text in strays) <= max(1, sum(rows.values()) // 50)
    has_one_style = len({common.islower() for common, *_ in groups.values()}) == 1
    is_slip = is_rare and len(groups) > 1 and has_one_style
    is_slip = is_slip and all(rows[common] > rows[text] for text, common in strays.items())
    is_answer = len(groups) > 1 and groups.keys() <= SHORT_WORDS
    return strays if is_slip or is_answer or not is_code else {}
