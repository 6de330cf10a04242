"""A table as ID3 sees it: every category a small whole number, in order of first appearance."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3core.data.errors import InputError
from id3core.data.table import Table
from id3core.data.words import MISSING, WIDTH, clip, distinct, is_plain, label, quote
from id3core.learn.arrays import Array

# The branches of a threshold.
AT_MOST, ABOVE, NO_NUMBER = range(3)


class _Labels:
    """Some names' distinct labels, made for a width only when a name needs shortening."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.by_width = names, dict[int, dict[str, str]]()

    def of(self, name: str, width: int | None) -> str:
        if width is None or is_plain(name, width):
            return name
        if width not in self.by_width:
            self.by_width[width] = distinct(self.names, width)
        return self.by_width[width].get(name) or clip(name, width)


@dataclass(frozen=True, eq=False)
class Attribute:
    """A column. `cells` holds numbers if it has no `values`, and otherwise places in `values`."""

    name: str
    cells: Array
    values: tuple[object, ...] | None = None
    cuts: tuple[float, ...] | None = None  # where numbers were cut into bins
    fill: object = None  # what stands in for a missing value

    @property
    def is_numeric(self) -> bool:
        return self.values is None

    @property
    def width(self) -> int:
        """How many branches a split on it can have."""
        return 3 if self.values is None else len(self.values)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(label(value) for value in self.values or ())

    def short_label(self, text: str, width: int | None = WIDTH) -> str:
        """One of `labels`, shortened so that it differs from the rest. Ranges stay whole."""
        if self.is_numeric or self.cuts is not None:
            return text
        return self._short_labels.of(text, width)

    @cached_property
    def _short_labels(self) -> _Labels:
        return _Labels(self.labels)

    def branches_of(self, rows: Array, threshold: Array | float) -> Array:
        """The branch that each of these examples goes down."""
        cells = self.cells.take(rows)
        return side_of(cells, threshold) if self.is_numeric else cells

    def answer(self, branch: int, threshold: float) -> object:
        """What a branch stands for: `sunny`, `<= 77.5` or `?`."""
        if self.values is not None:
            return self.values[branch]
        return (f"<= {label(threshold)}", f"> {label(threshold)}", MISSING)[branch]


def side_of(numbers: Array, threshold: Array | float) -> Array:
    sides: Array = (numbers > threshold).view(np.uint8)
    sides[np.isnan(numbers)] = NO_NUMBER
    return sides


@dataclass(frozen=True, eq=False)
class Examples:
    table: Table  # only the rows that ID3 learns from
    attributes: tuple[Attribute, ...]
    target: Attribute

    def __len__(self) -> int:
        return len(self.target.cells)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.target.labels

    @cached_property
    def categories(self) -> dict[int, Attribute]:
        """The attributes that are not numeric, by their places."""
        return {i: each for i, each in enumerate(self.attributes) if not each.is_numeric}

    @cached_property
    def numbers(self) -> dict[int, Array]:
        return {i: each.cells for i, each in enumerate(self.attributes) if each.is_numeric}

    @property
    def nbytes(self) -> int:
        return sum(column.cells.nbytes for column in (*self.attributes, self.target))

    def index(self, name: str) -> int:
        if name not in self._places:
            raise InputError(f"{quote(name)} is not one of the attributes in use.")
        return self._places[name]

    def attribute(self, name: str) -> Attribute:
        return self.attributes[self.index(name)]

    def short_name(self, name: str, width: int | None = WIDTH) -> str:
        """The name of an attribute or of the class column, shortened to differ from the rest."""
        return self._short_names.of(name, width)

    def short_class(self, place: int, width: int | None = WIDTH) -> str:
        return self.target.short_label(self.classes[place], width)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {attribute.name: index for index, attribute in enumerate(self.attributes)}

    @cached_property
    def _short_names(self) -> _Labels:
        return _Labels([*self._places, self.target.name])

    def row_numbers(self, rows: Array) -> Array:
        """The numbers that these examples have in the table, from 1."""
        numbers: Array = self.table.frame.index.take(rows).to_numpy() + 1
        return numbers
