"""A table, and the part that each of its columns plays."""

from __future__ import annotations

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.data.words import fold, listed, plural, quote

MOST_BINS = 20


class Kind(StrEnum):
    """How ID3 uses a column."""

    CATEGORIES = "categories"
    THRESHOLDS = "thresholds"
    EQUAL_WIDTH = "bins of equal width"
    EQUAL_FREQUENCY = "bins of equal frequency"
    ENTROPY_BINS = "bins by entropy"
    LEFT_OUT = "left out"


class Missing(StrEnum):
    """What becomes of a missing value."""

    BRANCH = "a branch of their own"
    COMMON = "the most common value"
    DROP = "drop those rows"


@dataclass(frozen=True)
class Role:
    column: str
    kind: Kind
    bins: int = 3
    is_identifier: bool = False

    def __post_init__(self) -> None:
        if not 2 <= self.bins <= MOST_BINS:
            raise InputError(f"The number of bins must be between 2 and {MOST_BINS}.")


@dataclass(frozen=True, eq=False)
class Table:
    """Every row and column that was read. Row numbers are the frame's index plus one."""

    frame: pd.DataFrame
    roles: tuple[Role, ...]
    target: str
    missing: Missing = Missing.BRANCH
    name: str = "table"
    reading_notes: tuple[str, ...] = ()
    decimal: str = "."  # how its file wrote numbers, and so how more of them will be typed
    # Stands for the cells in cache keys, so that a large frame is never hashed.
    edition: str = field(default_factory=lambda: uuid.uuid4().hex)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Table:
        """A DataFrame as it is: numbers get thresholds, all else is categories."""
        limits.check_shape(*frame.shape)
        frame = with_text_names(frame)
        if frame.columns.empty:
            raise InputError("This table has no columns.")
        roles = tuple(
            Role(str(name), Kind.THRESHOLDS if holds_numbers(dtype) else Kind.CATEGORIES)
            for name, dtype in frame.dtypes.items()
        )
        return cls(frame, roles, target=roles[-1].column)

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for two tables only if they give the same tree."""
        return self.edition, self.roles, self.target, self.missing

    @property
    def attributes(self) -> list[Role]:
        """The roles of the columns that ID3 may ask about."""
        return [r for r in self.roles if r.column != self.target and r.kind != Kind.LEFT_OUT]

    @property
    def left_out_identifiers(self) -> list[str]:
        return [
            role.column
            for role in self.roles
            if role.is_identifier and role.kind == Kind.LEFT_OUT and role.column != self.target
        ]

    @property
    def notes(self) -> list[str]:
        """What was cleaned or assumed, as sentences."""
        return [*self.reading_notes, *self._role_notes()]

    def has_column(self, name: str) -> bool:
        return find_column(name, self.frame.columns) is not None

    def role(self, column: object) -> Role:
        names = [role.column for role in self.roles]
        name = find_column(str(column), names)
        if name is None:
            raise InputError(
                f"There is no column called {quote(str(column))}. "
                f"The columns are {listed([quote(name) for name in names], most=12)}."
            )
        return self.roles[names.index(name)]

    def with_target(self, column: object) -> Table:
        return replace(self, target=self.role(column).column)

    def with_role(self, column: str, **changes: Any) -> Table:
        old = self.role(column)
        roles = tuple(replace(old, **changes) if role is old else role for role in self.roles)
        return replace(self, roles=roles)

    def with_frame(self, frame: pd.DataFrame) -> Table:
        return replace(self, frame=frame, edition=uuid.uuid4().hex)

    def take(self, rows: NDArray[Any]) -> Table:
        """Some of the rows, still numbered as they were."""
        return self.with_frame(self.frame.take(rows))

    def _role_notes(self) -> Iterable[str]:
        if self.target != self.roles[-1].column:
            yield f"The class is {quote(self.target)}, not the last column."
        if classless := int(self.frame[self.target].isna().sum()):
            yield f"Set aside {plural(classless, 'row')} with no class."
        if identifiers := [quote(column) for column in self.left_out_identifiers]:
            yield (
                f"Left out {listed(identifiers, most=8)}. Such a column names rows rather than "
                "describes them, so ID3 would give nearly every row its own branch: a high gain, "
                "and no use on a new row."
            )
        dtypes = self.frame.dtypes
        if coded := [
            quote(role.column)
            for role in self.attributes
            if role.kind == Kind.CATEGORIES and holds_numbers(dtypes[role.column])
        ]:
            yield f"The numbers in {listed(coded)} are used as categories."


def holds_numbers(dtype: Any) -> bool:
    return dtype.kind in "iuf"


def find_column(name: str, names: Iterable[str]) -> str | None:
    """The column of that name, or the only one that differs from it in case or spacing."""
    names = list(names)
    if name in names:
        return name
    alike = [other for other in names if fold(other) == fold(name)]
    return alike[0] if len(alike) == 1 else None


def with_text_names(frame: pd.DataFrame) -> pd.DataFrame:
    """The same cells, with rows counted from 0 and every column's name as text."""
    names = [str(name) for name in frame.columns]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(f"Two columns are called {quote(twice)}. Give each its own name.")
    if names == list(frame.columns) and frame.index.equals(pd.RangeIndex(len(frame))):
        return frame.copy(deep=False)
    return frame.set_axis(names, axis="columns").reset_index(drop=True)
