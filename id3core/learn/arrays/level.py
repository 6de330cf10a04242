"""The nodes at one depth, and the examples that have reached them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3core.learn.arrays import Array, renumber, starts_of, tally
from id3core.learn.examples import Attribute, Examples


@dataclass(frozen=True)
class Level:
    depth: int
    numbered: range  # the numbers that the nodes at this depth have in the whole tree
    # For each example:
    rows: Array
    classes: Array
    node_of: Array
    # For each node:
    counts: Array  # [class, node]
    places: Array  # its place among all the nodes at this depth
    parents: Array  # its parent's number
    branches: Array  # the branch that leads to it

    @classmethod
    def of(cls, target: Attribute, rows: Array) -> Level:
        """A single node that holds these rows."""
        classes, zero = target.cells.take(rows), np.zeros(1, np.intp)
        counts = np.bincount(classes, minlength=target.width)[:, None]
        return cls(
            0, range(1), rows, classes, np.zeros(len(rows), np.intp), counts, zero, zero - 1, zero
        )

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def ids(self) -> Array:
        """Each node's number in the whole tree."""
        return self.numbered.start + self.places

    @cached_property
    def sizes(self) -> Array:
        sizes: Array = self.counts.sum(axis=0)
        return sizes

    @cached_property
    def own_classes(self) -> tuple[Array, int]:
        """Each example's class, numbered among those at its node; and the most at any node.

        No measure cares which class is which, so absent classes need not be counted.
        """
        if len(self.counts) <= 3:
            return self.classes, len(self.counts)
        places = (self.counts > 0).cumsum(axis=0, dtype=np.uint8)
        return places[self.classes, self.node_of] - 1, int(places[-1].max())

    def only(self, is_kept: Array) -> Level:
        """Some of the nodes, with their examples."""
        if is_kept.all():
            return self
        nodes, kept = is_kept.nonzero()[0], is_kept.take(self.node_of).nonzero()[0]
        return Level(
            self.depth,
            self.numbered,
            self.rows.take(kept),
            self.classes.take(kept),
            (is_kept.cumsum() - 1).take(self.node_of.take(kept)),
            self.counts.take(nodes, axis=1),
            self.places.take(nodes),
            self.parents.take(nodes),
            self.branches.take(nodes),
        )

    def branches_taken(self, examples: Examples, attributes: Array, thresholds: Array) -> Array:
        """The branch that each example goes down, given each node's attribute and threshold."""
        asked = attributes.astype(np.min_scalar_type(len(examples.attributes))).take(self.node_of)
        by_attribute = asked.argsort(kind="stable")
        sizes = np.bincount(attributes, self.sizes).astype(np.intp)
        starts = starts_of(sizes)
        taken = np.empty(len(self.rows), np.intp)
        for index in sizes.nonzero()[0].tolist():
            attribute = examples.attributes[index]
            places = by_attribute[starts[index] : starts[index] + sizes[index]]
            cut = thresholds.take(self.node_of.take(places)) if attribute.is_numeric else np.nan
            taken[places] = attribute.branches_of(self.rows.take(places), cut)
        return taken

    def below(self, taken: Array) -> Level:
        """The next level: a node for every branch that some example took."""
        width = int(taken.max(initial=0)) + 1
        used, node_of = renumber(self.node_of * width + taken, len(self) * width)
        parents, branches = np.divmod(used, width)
        counts = tally((len(self.counts), len(used)), self.classes, node_of)
        numbered = range(self.numbered.stop, self.numbered.stop + len(used))
        return Level(
            self.depth + 1,
            numbered,
            self.rows,
            self.classes,
            node_of,
            counts,
            np.arange(len(used)),
            self.ids[parents],
            branches,
        )


@dataclass(frozen=True)
class Tables:
    """The counts tables of some attributes at some of a level's nodes."""

    attributes: Array
    nodes: Array
    counts: Array  # [class, branch, attribute, node]
    thresholds: Array | float = np.nan  # [attribute, node]
