"""From a table to examples, and from new rows to the same codes."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.data.numbers import numbers_in
from id3core.data.roles import is_continuous
from id3core.data.table import Kind, Missing, Role, Table
from id3core.data.words import MISSING, fold, label, quote
from id3core.learn import bins
from id3core.learn.arrays import Array
from id3core.learn.examples import Attribute, Examples


def encode(table: Table) -> Examples:
    table = usable_rows(table)
    return _with_attributes(table, _encode_target(table))


def subset(examples: Examples, rows: Array) -> Examples:
    """Values, bins and fill-ins are learned anew from these rows alone. The classes stay."""
    target = replace(examples.target, cells=examples.target.cells.take(rows))
    return _with_attributes(examples.table.take(rows), target)


def _with_attributes(table: Table, target: Attribute) -> Examples:
    fills = table.missing == Missing.COMMON
    attributes = tuple(
        _encode_attribute(table.frame[role.column], role, target, fills)
        for role in table.attributes
    )
    for attribute in attributes:
        limits.check_counts(quote(attribute.name), attribute.width, target.width)
    return Examples(table, attributes, target)


def usable_rows(table: Table) -> Table:
    """The table without the rows that have no class, or that are to be dropped."""
    if len(table.roles) < 2:
        raise InputError("This table has only one column. ID3 needs an attribute and a class.")
    if table.frame.empty:
        raise InputError("This table has no rows.")
    unusable = table.frame[table.target].isna().to_numpy()
    if unusable.all():
        raise InputError(f"No row has a class: {quote(table.target)} is empty.")
    if table.missing == Missing.DROP:
        for role in table.attributes:
            unusable = unusable | table.frame[role.column].isna().to_numpy()
        if unusable.all():
            raise InputError("Every row has a missing value, so dropping those rows leaves none.")
    return table.take(np.flatnonzero(~unusable)) if unusable.any() else table


def encode_like(attribute: Attribute, column: pd.Series) -> Array:
    """New cells as training would have seen them. An unseen value gets the code `width`."""
    if attribute.is_numeric or attribute.cuts is not None:
        numbers = _filled(numbers_in(column), attribute.fill)
        if attribute.cuts is None:
            return numbers
        codes, values = _binned(numbers, attribute.cuts)
    else:
        codes, values = _factorize(column)
        if attribute.fill is not None:
            values = [attribute.fill if value == MISSING else value for value in values]
    return _codes_of(values, attribute).take(codes)


def _codes_of(values: list[Any], attribute: Attribute) -> Array:
    """Each value's code: by its spelling, or failing that by the one spelling it resembles."""
    exact = {text: code for code, text in enumerate(attribute.labels)}
    codes = [exact.get(label(value), attribute.width) for value in values]
    if attribute.width in codes:
        alike: dict[str, int] = {"": exact.get(MISSING, attribute.width)}
        for text, code in exact.items():
            alike[fold(text)] = attribute.width if fold(text) in alike else code
        codes = [
            alike.get(fold(label(value)), code) if code == attribute.width else code
            for value, code in zip(values, codes, strict=True)
        ]
    return np.array(codes, np.min_scalar_type(attribute.width))


def _encode_target(table: Table) -> Attribute:
    role, column = table.role(table.target), table.frame[table.target]
    if role.kind in (Kind.EQUAL_WIDTH, Kind.EQUAL_FREQUENCY):
        numbers = numbers_in(column)
        cuts = bins.plain_cuts(numbers, role)
        return _categories(role.column, *_binned(numbers, cuts), cuts=cuts)
    if role.kind != Kind.CATEGORIES and is_continuous(column):
        raise InputError(
            f"The class column {quote(role.column)} holds measurements, with "
            f"{column.nunique():,} different values. ID3 predicts one of a few classes, not a "
            "number: cut the column into bins, or choose another class column."
        )
    codes, values = _factorize(column)
    limits.check_classes(role.column, len(values))
    return _categories(role.column, codes, values)


def _encode_attribute(column: pd.Series, role: Role, target: Attribute, fills: bool) -> Attribute:
    fill: object = None
    if role.kind == Kind.CATEGORIES:
        codes, values = _factorize(column)
        if fills and values != [MISSING]:
            is_missing = np.array([value == MISSING for value in values])
            common = np.where(is_missing, 0, np.bincount(codes)).argmax()
            fill = values[common]
            codes, kept = pd.factorize(np.where(is_missing.take(codes), common, codes))
            values = [values[code] for code in kept]
        return _categories(role.column, codes, values, fill=fill)

    numbers = numbers_in(column)
    if fills and not np.isnan(numbers).all():
        counts = pd.Series(numbers).value_counts(sort=False)
        fill = float(counts.index[int(counts.argmax())])
        numbers = _filled(numbers, fill)
    if role.kind == Kind.THRESHOLDS:
        return Attribute(role.column, numbers, fill=fill)
    by_entropy = role.kind == Kind.ENTROPY_BINS
    cuts = bins.entropy_cuts(numbers, target) if by_entropy else bins.plain_cuts(numbers, role)
    return _categories(role.column, *_binned(numbers, cuts), cuts=cuts, fill=fill)


def _categories(name: str, codes: Array, values: list[Any], **learned: Any) -> Attribute:
    return Attribute(name, codes.astype(np.min_scalar_type(len(values))), tuple(values), **learned)


def _factorize(column: pd.Series) -> tuple[Array, list[Any]]:
    """Codes in order of first appearance, and their values. A missing value is `?`."""
    if isinstance(column.array, pd.arrays.ArrowStringArray):  # pandas would add three copies
        text = pa.chunked_array(column.array.__arrow_array__())
        text = text.fill_null(MISSING) if text.null_count else text
        encoded = text.dictionary_encode().combine_chunks()
        return encoded.indices.to_numpy(), encoded.dictionary.to_pylist()
    try:
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
    except TypeError:
        raise InputError(f"The cells of {quote(str(column.name))} are not single values.") from None
    values = [MISSING if pd.isna(value) else value for value in distinct.tolist()]
    # Values that are written alike, such as 1 and "1", would make branches that look alike.
    merged, _ = pd.factorize(np.array([label(value) for value in values], object))
    return merged.take(codes), [values[i] for i in np.unique(merged, return_index=True)[1]]


def _binned(numbers: Array, cuts: tuple[float, ...]) -> tuple[Array, list[Any]]:
    names = [*bins.bin_names(cuts), MISSING]
    places = np.where(np.isnan(numbers), len(cuts) + 1, np.searchsorted(cuts, numbers))
    codes, present = pd.factorize(places)
    return codes, [names[place] for place in present]


def _filled(numbers: Array, fill: Any) -> Array:
    return numbers if fill is None else np.where(np.isnan(numbers), fill, numbers)
