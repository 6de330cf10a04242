"""Counting categories for all the nodes of a level at once.

Each example has one cell in a node's counts table. Giving every cell of every table its own
number lets a single `bincount` fill them all.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby

import numpy as np

from id3core.learn.arrays import BATCH, Array, batches, renumber, starts_of, tally
from id3core.learn.examples import Attribute
from id3core.learn.level import Level, Tables


def count_categories(attributes: Mapping[int, Attribute], level: Level) -> Iterator[Tables]:
    _, classes = level.own_classes
    is_small = len(level.rows) < BATCH // 16

    def likeness(index: int) -> int:
        """Tables of one batch are padded to one width, which is cheap when there are few."""
        width = attributes[index].width
        return max(width, 8).bit_length() if is_small else width

    for _, alike in groupby(sorted(attributes, key=likeness), key=likeness):
        indices = list(alike)
        width = max(attributes[index].width for index in indices)
        cells = classes * width * len(level)
        if cells > max(BATCH, 8 * len(level.rows)):
            for index in indices:
                yield from _count_present_values(index, attributes[index], level)
        else:
            for batch in batches(len(indices), max(cells, len(level.rows))):
                yield _count_all_values({i: attributes[i] for i in indices[batch]}, width, level)


def _count_all_values(attributes: Mapping[int, Attribute], width: int, level: Level) -> Tables:
    class_of, classes = level.own_classes
    tables = len(attributes) * len(level)
    cells = np.empty((len(attributes), len(level.rows)), np.intp)
    for place, attribute in enumerate(attributes.values()):
        cells[place] = attribute.cells.take(level.rows)
    cells *= tables
    cells += np.multiply(class_of, width * tables, dtype=np.intp) + level.node_of
    cells[1:] += len(level) * np.arange(1, len(attributes))[:, None]
    counts = np.bincount(cells.ravel(), minlength=classes * width * tables)
    shape = classes, width, len(attributes), len(level)
    return Tables(np.array(list(attributes)), np.arange(len(level)), counts.reshape(shape))


def _count_present_values(index: int, attribute: Attribute, level: Level) -> Iterator[Tables]:
    """With thousands of values, each node counts only its own, so memory follows the rows."""
    keys = level.node_of * attribute.width + attribute.cells.take(level.rows)
    pairs, pair_of = renumber(keys, len(level) * attribute.width)
    widths = np.bincount(pairs // attribute.width)
    branch_of = pair_of - starts_of(widths).take(level.node_of)
    class_of, _ = level.own_classes

    # Tables of about the same shape are counted together.
    shapes = _bits(widths) * 16 + _bits(np.count_nonzero(level.counts, axis=0))
    shape_of = shapes.take(level.node_of)
    for shape in np.unique(shapes):
        nodes, rows = np.flatnonzero(shapes == shape), np.flatnonzero(shape_of == shape)
        width, classes = int(widths[nodes].max()), int(class_of[rows].max()) + 1
        place_of = (np.cumsum(shapes == shape) - 1).take(level.node_of[rows])
        cells = branch_of[rows] * len(nodes) + place_of
        counts = tally((classes, width * len(nodes)), class_of[rows], cells)
        yield Tables(np.array([index]), nodes, counts.reshape(classes, width, 1, len(nodes)))


def _bits(sizes: Array) -> Array:
    bits: Array = np.frexp(sizes)[1]
    return bits
