"""Values and lists as they are written in a sentence."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from id3core.data.cells import digits

MISSING = "?"
JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji
WIDTH = 40  # of a name in a sentence or a table


def label(value: object) -> str:
    """A cell as text, with no `.0` on a whole number.

    >>> label(3.0), label(77.5), label("sunny")
    ('3', '77.5', 'sunny')
    """
    return digits(float(value)) if isinstance(value, float) else str(value)


def fold(text: str) -> str:
    """What is left of a text when case, spacing and the encoding of accents do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def clip(text: str, width: int = WIDTH) -> str:
    """The text on one line, without control characters, cut to `width`.

    A name that stands among others needs `distinct`, or two may come out the same.
    """
    start = _printable(text[: width + 1])
    return start if len(start) <= width else start[: width - 1] + "…"


def distinct(names: Iterable[str], width: int = WIDTH) -> dict[str, str]:
    """A label of up to `width` characters for each name. No two read the same.

    >>> names = ["School", "Completed a degree (bachelor)", "Completed a degree (master)"]
    >>> list(distinct(names, 20).values())
    ['School', 'Completed…(bachelor)', 'Completed…(master)']
    """
    labels = {name: clip(name, width) for name in names}
    alike = defaultdict(list)
    for name, text in labels.items():
        # Two long names that part only in their last few letters are hard to tell apart.
        alike[_as_read(text[:-4] if len(name) > width else text)].append(name)
    for group in alike.values():
        if len(group) > 1:
            labels |= _by_difference(group, width)

    # What still reads the same is numbered. A name that needs no change keeps its own.
    taken = {name: 1 for name in labels if is_plain(name, width)}
    for name in [name for name in labels if name not in taken]:
        text, first = labels[name], _as_read(labels[name])
        while _as_read(labels[name]) in taken:
            taken[first] += 1
            number = f" #{taken[first]}"
            labels[name] = clip(text, max(1, width - len(number))) + number
        taken[_as_read(labels[name])] = 1
    return labels


def short(name: str, among: Iterable[str], width: int = WIDTH) -> str:
    """The label that `distinct` gives one of a few names."""
    if is_plain(name, width):
        return name
    names = tuple(among)
    return _recent_labels(names if name in names else (*names, name), width)[name]


_recent_labels = lru_cache(8)(distinct)


def quote(text: str) -> str:
    """Wide enough for a label with its threshold. A longer text loses its middle."""
    if len(text) > 2 * WIDTH:
        text = f"{text[:WIDTH]}…{text[-WIDTH // 2 :]}"
    return f"“{_printable(text)}”"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def amount(number: float, decimals: int = 2) -> str:
    """A count, which is a fraction where rows are shared or weighted. None but 0 reads as 0.

    >>> amount(1200), amount(5 + 5 / 13), amount(3.0), amount(0.0012)
    ('1,200', '5.38', '3', '0.001')
    """
    if number % 1 == 0:
        return f"{int(number):,}"
    written = f"{number + 1e-7:,.{decimals}f}".rstrip("0").rstrip(".")
    return f"{number:.1g}" if written == "0" else written


def plural(number: float, noun: str, nouns: str = "") -> str:
    """
    >>> plural(1, "row"), plural(1200, "leaf", "leaves")
    ('1 row', '1,200 leaves')
    """
    return f"{amount(number)} {noun if amount(number) == '1' else nouns or noun + 's'}"


def listed(items: Sequence[object], most: int = 5, last: str = "and") -> str:
    """
    >>> listed(["a", "b", "c"]), listed(range(9), most=2)
    ('a, b and c', '0, 1 and 7 more')
    """
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _by_difference(names: list[str], width: int) -> dict[str, str]:
    """Names that start alike, each as its start and then the word at which they part."""
    parting = len(os.path.commonprefix(names))  # noqa: RUF071 (these are not paths)
    word = names[0].rfind(" ", 0, parting) + 1
    start = word if parting - word <= width // 3 else parting - width // 4
    rest = min(max(map(len, names)) - start, width - width // 4 - 1)
    room = min(start, width - rest - 1)
    head = _printable(names[0][: room + 1]).rpartition(" ")[0] or _printable(names[0][:room])
    return {name: f"{head}…{clip(name[start:], rest)}" for name in names if len(name) > width}


def is_plain(name: str, width: int) -> bool:
    """Whether a name is its own label, whatever others it stands among."""
    return len(name) <= width and _as_read(_printable(name)) == name


def _as_read(text: str) -> str:
    """A reader sees neither extra spaces nor how an accent is encoded."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in JOINERS else " " for c in text)
