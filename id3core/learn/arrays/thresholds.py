"""Finding the best threshold of every numeric attribute, for all the nodes of a level at once.

Each attribute's rows are sorted once, and stay sorted within their nodes. The rows of one
attribute at one node are a *segment*. Cuts are tried only where the class changes: Fayyad and
Irani proved that the best of all midpoints is never inside a *run* of one class.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from id3core.learn.arrays import Array, batches, sizes_of, starts_of
from id3core.learn.arrays.level import Level, Tables
from id3core.learn.examples import ABOVE, NO_NUMBER
from id3core.learn.measures import ROUNDING, Measure, remainder


class SortedNumbers:
    """The numeric attributes, each as its rows in order of node and then of value."""

    def __init__(self, columns: Mapping[int, Array], root: Level) -> None:
        self.indices, self.columns = np.array(list(columns)), list(columns.values())
        self.order = np.empty((len(columns), len(root.rows)), np.int32)
        for place, numbers in enumerate(self.columns):
            self.order[place] = root.rows.take(_sorting(numbers.take(root.rows), root.classes))
        self.ids, self.size = root.ids, len(root.rows)  # of the level that `order` is for
        self.nodes = np.zeros(1, np.intp)  # the level's nodes, in the order of their segments

    def count(self, level: Level, impurity: Measure) -> Iterator[Tables]:
        """Each attribute's counts table at each node, at its best threshold there."""
        if not self.columns:
            return
        if level.depth > 0:
            self._follow(level)
        own_classes, classes = level.own_classes
        class_of = np.empty(len(self.columns[0]), np.uint8)
        class_of[level.rows] = own_classes
        rows, sizes = len(level.rows), level.sizes.take(self.nodes)

        for batch in batches(len(self.columns), rows):
            numbers = np.empty((batch.stop - batch.start, rows))
            labels = np.empty(numbers.shape, np.uint8)
            for place, column in enumerate(self.columns[batch]):
                order = self.order[batch.start + place, :rows].astype(np.intp)
                column.take(order, out=numbers[place], mode="clip")
                class_of.take(order, out=labels[place], mode="clip")
            del order
            counts, thresholds = _best_cuts(
                numbers.ravel(), labels.ravel(), np.tile(sizes, len(numbers)), classes, impurity
            )
            shape = len(numbers), len(level)
            counts = counts.reshape(classes, 3, *shape)
            yield Tables(self.indices[batch], self.nodes, counts, thresholds.reshape(shape))

    def _follow(self, level: Level) -> None:
        """Move the rows to their new nodes: all first children, then all second, and so on."""
        sibling = np.arange(len(level)) - level.parents.searchsorted(level.parents)
        lanes = int(sibling.max()) + 1
        lane_of = np.full(len(self.columns[0]), lanes, np.min_scalar_type(lanes))  # last: leaves
        lane_of[level.rows] = sibling.take(level.node_of)
        before, after = self.size, len(level.rows)
        for batch in batches(len(self.columns), before):
            order = self.order[batch, :before]
            lane = lane_of.take(order)
            self.order[batch, :after] = _sorted_by_lane(order, lane, lanes, after)

        parent_places = self.nodes.argsort().take(self.ids.searchsorted(level.parents))
        self.nodes = np.lexsort((parent_places, sibling))
        self.ids, self.size = level.ids, after


def midpoints(low: Array, high: Array) -> Array:
    """Halfway, free of float noise: the threshold that is shown is the one that is used.

    >>> midpoints(np.array([0.36]), np.array([0.403])).tolist()
    [0.3815]
    """
    with np.errstate(all="ignore"):
        halfway = low / 2 + high / 2
        scale = 10.0 ** (13 - np.floor(np.log10(np.maximum(abs(low), abs(high)))))
        neat = np.rint(halfway * scale) / scale
        halfway = np.where((low < neat) & (neat < high) & (scale >= 1), neat, halfway)
    return np.where((low <= halfway) & (halfway < high), halfway, low)


def _sorting(numbers: Array, classes: Array) -> Array:
    """Lowest first and NaN last. Where many are equal, those of one class stand together."""
    order = numbers.argsort()
    ordered = numbers.take(order)
    differs = ordered[1:] > ordered[:-1]
    kinds = int(classes.max()) + 1
    if np.count_nonzero(differs) * kinds >= min(2**16 - 2 * kinds, len(numbers)):
        return order
    keys = np.zeros(len(order), np.uint16)
    differs[np.isnan(ordered[1:]) & ~np.isnan(ordered[:-1])] = True
    keys[1:] = differs.cumsum() * kinds
    return order.take((keys + classes.take(order)).argsort(kind="stable"))


def _sorted_by_lane(order: Array, lane: Array, lanes: int, kept: int) -> Array:
    flat = order.ravel()
    if lanes > 3:
        places = lane.argsort(axis=1, kind="stable")[:, :kept]
        places += order.shape[1] * np.arange(len(order))[:, None]
        moved: Array = flat.take(places)
        return moved
    # Picking out a few lanes is faster than any sort.
    picked = [flat.compress(lane.ravel() == each).reshape(len(order), -1) for each in range(lanes)]
    return np.concatenate(picked, axis=1)


def _best_cuts(
    numbers: Array, labels: Array, sizes: Array, classes: int, impurity: Measure
) -> tuple[Array, Array]:
    """For segments laid end to end: `counts[class, branch, segment]` and the thresholds."""
    starts = starts_of(sizes)
    runs, can_cut = _runs(numbers, labels, starts)
    lengths, run_class = sizes_of(runs, len(numbers)), labels.take(runs)
    first_run = runs.searchsorted(starts)
    segment = np.arange(len(starts)).repeat(sizes_of(first_run, len(runs)))
    is_missing = np.isnan(numbers.take(runs))

    first_cell = run_class * np.intp(3 * len(starts)) + segment

    def count(branch: Array) -> Array:
        cells = np.multiply(branch, len(starts), dtype=np.intp)
        cells += first_cell
        counts = np.bincount(cells, lengths, classes * 3 * len(starts))
        return counts.astype(np.intp).reshape(classes, 3, -1)

    uncut = count(is_missing * np.uint8(NO_NUMBER))
    left = _remainders(lengths, run_class, segment, can_cut, uncut, impurity)
    lowest = np.minimum.reduceat(left, first_run)
    tied = np.flatnonzero(left <= (lowest + ROUNDING).take(segment))
    best = tied.take(tied.searchsorted(first_run))  # the lowest threshold wins a tie

    # Where all the numbers are equal, only the missing ones can be split off.
    has_cut = np.isfinite(lowest)
    is_above = np.arange(len(runs)) >= np.where(has_cut, best, len(runs)).take(segment)
    cuts = runs.take(best)
    thresholds = midpoints(numbers.take(cuts - has_cut), numbers.take(cuts))
    return count(np.where(is_missing, np.uint8(NO_NUMBER), is_above * np.uint8(ABOVE))), thresholds


def _runs(numbers: Array, labels: Array, starts: Array) -> tuple[Array, Array]:
    """Where each run begins, and whether a threshold can stand just before it."""
    rises = np.ones(len(numbers) + 1, bool)
    np.greater(numbers[1:], numbers[:-1], out=rises[1:-1])
    begins = np.ones(len(numbers), bool)
    np.not_equal(labels[1:], labels[:-1], out=begins[1:])
    rises[starts] = True
    # Equal numbers may hide a change of class, so a cut is tried on both sides of them.
    begins[1:] |= rises[1:-1] & ~(rises[:-2] & rises[2:])
    is_missing = np.isnan(numbers)
    if is_missing.any():
        begins[1:] |= is_missing[1:] & ~is_missing[:-1]
        begins[np.minimum(starts + 1, len(numbers) - 1)] = True  # the rest may be of one class
    begins[starts], rises[starts] = True, False
    runs = begins.nonzero()[0]
    return runs, rises.take(runs)


def _remainders(
    lengths: Array, run_class: Array, segment: Array, can_cut: Array, uncut: Array, by: Measure
) -> Array:
    """The impurity left by a cut before each run, or infinity where no cut can stand."""
    classes = len(uncut)
    at_start = starts_of(uncut.sum(axis=1))
    at_end = at_start + uncut[:, 0]
    left = np.full(len(lengths), np.inf)
    passed = np.zeros(classes, np.intp)
    for batch in batches(len(lengths), 2 * classes):
        size = batch.stop - batch.start
        seen = np.zeros((classes, size + 1), np.intp)  # examples of each class before each run
        seen[:, 0] = passed
        seen.ravel()[run_class[batch] * np.intp(size + 1) + np.arange(1, size + 1)] = lengths[batch]
        passed = seen.cumsum(axis=1, out=seen)[:, -1]

        cuts = can_cut[batch].nonzero()[0]
        seen, where = seen.take(cuts, axis=1), segment[batch].take(cuts)
        counts = np.empty((classes, 2, len(cuts)), np.intp)
        np.subtract(seen, at_start.take(where, axis=1), out=counts[:, 0])
        np.subtract(at_end.take(where, axis=1), seen, out=counts[:, 1])
        left[batch][cuts] = remainder(counts, by)
    return left
