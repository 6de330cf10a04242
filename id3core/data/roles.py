"""Proposing a role for each column: the class, identifiers, categories and numbers."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.data.numbers import numbers_in
from id3core.data.table import Kind, Role, Table, holds_numbers
from id3core.data.words import fold

FEW_NUMBERS = 6

# Names that mark the class wherever it stands, surest first.
CLASS_NAMES = (
    r"target|survived|outcome|class ?label|(play|jugar|jogar)( ?(tenn?is|golf|ball))?",
    r"label|class|clase|classe|klasse|diagnosis|species|decision|类别|标签",
)
# Names that keep the last column as the class, whatever stands before it.
OUTCOME_NAMES = (
    r"y|.*\b(result|buys?|bought|purchased?|approved|accepted|admitted|pass(ed)?|satisf\w+|"
    r"churn(ed)?|default|wait|winner|won|edible|liked?|status|response|answer|delayed)\b.*"
)
IDENTIFIER_NAMES = (
    r"(.* )?(id|no|nr|num|number|n[º°o]|#|index|idx|row|key|code|serial|rid)|(id|unnamed) .*|"
    r"example|instance|sample|case|record|编号|序号"
)
PERSON_NAMES = r"(.* )?(name|nombre|nome|nom)|姓名"
MEASUREMENT_NAMES = r"x\d*|.*\b(age|years?|hours?|time|temp\w*|size|weight|height|score|price)\b.*"


def propose_roles(frame: pd.DataFrame, nominal: Collection[str] | None = None) -> tuple[Role, ...]:
    """`nominal` names the categories where the file declares its types, which then rule."""
    roles = []
    for place, (name, column) in enumerate(frame.items()):
        if nominal is None or (name not in nominal and not holds_numbers(column.dtype)):
            is_identifier = _is_identifier(column, is_first=place == 0)
            kind = Kind.LEFT_OUT if is_identifier else usual_kind(column)
        else:
            is_identifier, kind = False, Kind.CATEGORIES if name in nominal else Kind.THRESHOLDS
        roles.append(Role(str(name), kind, is_identifier=is_identifier))
    if sum(not role.is_identifier for role in roles) < 2:  # ID3 needs something to ask about
        return tuple(Role(str(name), usual_kind(column)) for name, column in frame.items())
    return tuple(roles)


def usual_kind(column: pd.Series) -> Kind:
    """Words, and a few repeated whole numbers, are categories. Other numbers get thresholds."""
    if not holds_numbers(column.dtype):
        return Kind.CATEGORIES
    if column.dtype.kind == "f" or column.iloc[:1000].nunique() > FEW_NUMBERS:
        return Kind.THRESHOLDS
    values = set(column.dropna().unique().tolist())
    most = FEW_NUMBERS if all(abs(value) <= 10 for value in values) else 2  # codes are small
    is_few = len(values) <= most and column.count() >= 2 * len(values)
    return Kind.CATEGORIES if is_few or values <= {0, 1} else Kind.THRESHOLDS


def possible_kinds(table: Table, name: str) -> list[Kind]:
    """What a column can be used as. Words can only be categories; a class has no thresholds."""
    column, kinds = table.frame[name], list(Kind)
    if not holds_numbers(column.dtype):
        try:
            numbers_in(column.iloc[:100])  # words usually show at once
            numbers_in(column)
        except InputError:
            kinds = [Kind.CATEGORIES, Kind.LEFT_OUT]
    if name == table.target:
        return [k for k in kinds if k in (Kind.CATEGORIES, Kind.EQUAL_WIDTH, Kind.EQUAL_FREQUENCY)]
    return kinds


def propose_target(frame: pd.DataFrame, roles: tuple[Role, ...], has_header: bool) -> str:
    """The last column, unless another is plainly the class."""
    usable = [r.column for r in roles if not r.is_identifier and frame[r.column].notna().any()]
    if not usable:
        return roles[-1].column
    first, last = usable[0], usable[-1]
    if not has_header:
        return first if _stands_apart(frame[usable].iloc[:1000]) else last
    if any(_is_called(last, names) for names in (*CLASS_NAMES, OUTCOME_NAMES)):
        return last
    for names in CLASS_NAMES:
        for name in usable:
            column = frame[name]
            if _is_called(name, names) and 2 <= column.nunique() <= limits.CLASSES:
                return name
    return last


def is_continuous(column: pd.Series) -> bool:
    """Whether a would-be class column holds measurements rather than numbered classes."""
    if not holds_numbers(column.dtype):
        return False
    values = column.dropna().unique()
    if len(values) <= FEW_NUMBERS:
        return False
    has_fractions = bool((np.asarray(values, float) % 1).any())
    return len(values) > min(column.count() / 2, 10 if has_fractions else limits.CLASSES)


def _stands_apart(frame: pd.DataFrame) -> bool:
    """Whether the first column is the odd one out, as in UCI files that put the class first."""
    first, *others = (column.dropna() for _, column in frame.items())
    if len(others) < 3 or usual_kind(first) != Kind.CATEGORIES or first.nunique() < 2:
        return False
    if all(usual_kind(column) == Kind.THRESHOLDS for column in others):
        return True
    own, *alike, last = (set(column.unique().tolist()) for column in (first, *others))
    return all(values & last for values in alike) and not own & last.union(*alike)


def _is_identifier(column: pd.Series, is_first: bool) -> bool:
    name, start = str(column.name), column.iloc[:5000].dropna()
    if len(start) < 2 or column.dtype.kind == "f" or start.nunique() * 2 <= len(start):
        return False
    known = column.dropna()
    distinct = known.nunique()
    is_unique = distinct == len(known)
    if holds_numbers(column.dtype):
        if _is_called(name, IDENTIFIER_NAMES):
            return distinct >= 0.9 * len(known)
        if not is_unique or len(known) < 3 or _is_called(name, MEASUREMENT_NAMES):
            return False
        lowest, is_in_order = known.min(), known.is_monotonic_increasing
        has_no_gaps = known.max() - lowest == len(known) - 1
        counts_rows = lowest in (0, 1) and (is_first or (is_in_order and len(known) >= 8))
        return bool(has_no_gaps and (counts_rows or (is_first and lowest % 100 == 1)))

    is_named = _is_called(name, IDENTIFIER_NAMES) or _is_called(name, PERSON_NAMES)
    is_numbered = len(known) >= 3 and start.str.fullmatch(r"[^\d<>=]{1,12}\d+").all()
    return bool(
        (is_unique and (is_named or is_numbered))
        or (distinct >= 8 and distinct >= 0.9 * len(known))
        or (distinct >= 30 and distinct > 0.6 * len(known))
    )


def _is_called(name: str, names: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_.:?-]", " ", name)
    return bool(re.fullmatch(names, fold(words)))
