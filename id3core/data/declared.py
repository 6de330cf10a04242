"""Separated text that declares something of its columns: Orange's and C4.5's."""

import re
from collections.abc import Sequence

from id3core.data.grid import HEAD, Declaration, Grid, Row
from id3core.data.names import ANSWERS
from id3core.data.table import Kind

ORANGE_TYPE = r"|[dcst]|discrete|continuous|string|text|time|\S+( \S+)+"  # or a list of values
ORANGE_FLAGS = r"(([cmiw]|class|meta|ignore|weight|[^\s=]+=\S+)( |$))*"
ORANGE_NAME = r"([cmiCDST]{1,2})#(\S.*)"
ORANGE_UNUSED = {"s", "string", "text", "t", "time", "m", "meta", "i", "ignore"}
C45_ROW = r"[^|]*,([^|,]*)\.\s*(\|.*)?"


def orange_header(head: Sequence[Row], width: int) -> tuple[Grid, int] | None:
    """An empty grid and its header's rows: names such as `cD#play`, or names, types and flags."""
    names = [name.strip() for name in head[0].cells[:width]]
    marked = [re.fullmatch(ORANGE_NAME, name) for name in names]
    if all(marked) or any(match and "c" in match[1] for match in marked):
        codes = [match[1] if match else "" for match in marked]
        declared = [_declaration(code.strip("cmi").lower(), list(code)) for code in codes]
        names = [match[2] if match else name for match, name in zip(marked, names, strict=True)]
        return Grid(names, declarations=declared), 1
    if len(head) < 3 or width < 2:
        return None
    has_flags = head[2].line == head[1].line + 1 or "class" in head[2].cells  # or it is blank
    types = [cell.strip() for cell in head[1].cells + [""] * width][:width]
    flags = [cell.strip() for cell in head[2].cells * has_flags + [""] * width][:width]
    is_spelled_out = {"discrete", "continuous"} & set(types) or "class" in flags
    # Single letters may as well be values, and are if they come again.
    recur = (c == t for row in head[3:] for c, t in zip(row.cells, types, strict=False) if t)
    if (
        (is_spelled_out or ((set(types) == {"d"} or flags.count("c") == 1) and not any(recur)))
        and ("" in flags or flags.count("class") == 1 < len(set(flags)))
        and all(re.fullmatch(ORANGE_TYPE, kind) for kind in types)
        and all(re.fullmatch(ORANGE_FLAGS, flag) for flag in flags)
    ):
        declared = [_declaration(t, f.split()) for t, f in zip(types, flags, strict=True)]
        return Grid(names, declarations=declared), 2 + has_flags
    return None


def _declaration(kind: str, flags: list[str]) -> Declaration:
    is_class, is_number = bool({"c", "class"} & set(flags)), kind in ("c", "continuous")
    values = tuple(kind.split()) if " " in kind else None
    if {"w", "weight"} & set(flags):
        return Declaration(Kind.COUNTS)
    is_unused = ORANGE_UNUSED & {kind, *flags}
    used_as = Kind.THRESHOLDS if is_number else Kind.CATEGORIES if kind else None
    is_text = used_as == Kind.CATEGORIES
    return Declaration(Kind.LEFT_OUT if is_unused else used_as, values, is_class, is_text)


def c45_rows(text: str) -> str | None:
    """C4.5's rows without their full stops and `|` comments, or None if this is other text."""
    lines = [line for line in text[: 2**16].splitlines()[:HEAD] if line.strip()]
    rows = [re.fullmatch(C45_ROW, line) for line in lines[:-1] if not line.startswith("|")]
    classes = [row[1] for row in rows if row]
    if not rows or not all(rows):
        return None
    # A header may end in a full stop too, but has no number or answer, and does not come again.
    has_value = re.search(r"(^|,)\s*[\d.]+,", lines[0]) or classes[0].strip().lower() in ANSWERS
    if not (has_value or classes[0] in classes[1:] or "|" in "".join(lines)):
        return None
    return re.sub(r"(\.[ \t]*)?\|[^\r\n]*|\.[ \t]*(?![^\r\n])", "", text)
