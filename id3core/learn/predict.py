"""The one walk from root to leaf, for many rows at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np
import pandas as pd

from id3core.data.errors import InputError
from id3core.data.table import find_column, with_text_names
from id3core.data.words import listed, quote
from id3core.learn.arrays import Array, batches, starts_of
from id3core.learn.conventions import EmptyBranch
from id3core.learn.encode import encode_like
from id3core.learn.examples import side_of
from id3core.learn.tree import Node, Tree

UNCLASSIFIED = -1


class Fallback(Enum):
    """Why a prediction does not rest on training rows like the example."""

    EMPTY_BRANCH = auto()  # it took a branch that no training row took
    NO_BRANCH = auto()  # its value has no branch at the node where it stopped


@dataclass(frozen=True)
class Prediction:
    node: Node  # where the walk ended; its lineage is the path taken
    verdict: str | None
    fallback: Fallback | None


@dataclass(frozen=True)
class Predictions:
    tree: Tree
    ends: Array  # for each row, the last stored node that it reached
    branches: Array  # and, if that node splits, the branch that it could not follow

    def __len__(self) -> int:
        return len(self.ends)

    def __getitem__(self, row: int) -> Prediction:
        node, fallback = Node(self.tree, int(self.ends[row])), None
        if not node.is_leaf:
            empty = node.child(int(self.branches[row]))
            node, fallback = (empty, Fallback.EMPTY_BRANCH) if empty else (node, Fallback.NO_BRANCH)
        code = self.classes[row]
        verdict = None if code == UNCLASSIFIED else self.tree.examples.classes[code]
        return Prediction(node, verdict, fallback)

    @cached_property
    def classes(self) -> Array:
        """Each row's class by its place, or `UNCLASSIFIED`."""
        tree, conventions = self.tree, self.tree.conventions
        classes = tree.arrays.majority.take(self.ends)
        stuck = tree.arrays.is_split.take(self.ends)
        if stuck.any():
            ends = self.ends[stuck]
            widths = np.array([attribute.width for attribute in tree.examples.attributes])
            is_known = self.branches[stuck] < widths[tree.arrays.attribute[ends]]
            gets_majority = np.where(
                is_known & (tree.empty_branches[ends] > 0),
                conventions.empty_branch == EmptyBranch.MAJORITY,
                conventions.unseen_gets_majority,
            )
            classes[stuck] = np.where(gets_majority, classes[stuck], UNCLASSIFIED)
        return classes

    def values(self) -> list[object]:
        """Each row's class as the table has it, or None."""
        values = np.array([*(self.tree.examples.target.values or ()), None], object)
        return list(values.take(self.classes).tolist())

    def alike(self) -> tuple[list[Prediction], Array]:
        """The distinct predictions, and which of them each row has."""
        keys = self.ends * (int(self.branches.max(initial=0)) + 1) + self.branches
        _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
        return [self[row] for row in firsts], which


def predict(tree: Tree, frame: pd.DataFrame) -> Predictions:
    """Send each row down the branches that match its values, as far as they go."""
    columns = list(_columns_asked(tree, frame))
    ends, branches = np.zeros(len(frame), np.intp), np.zeros(len(frame), np.intp)
    if columns:
        walk = _Walk(tree)
        for batch in batches(len(frame), 4):
            cells = np.stack([column[batch] for column in columns])
            ends[batch], branches[batch] = walk.down(cells)
    return Predictions(tree, ends, branches)


def _columns_asked(tree: Tree, frame: pd.DataFrame) -> Iterator[Array]:
    frame = with_text_names(frame)
    attributes = [tree.examples.attributes[index] for index in tree.asked]
    names = list(frame.columns)
    found = {attribute.name: find_column(attribute.name, names) for attribute in attributes}
    if absent := [quote(name) for name, column in found.items() if column is None]:
        raise InputError(f"The tree asks about {listed(absent)}, but there is no such column here.")
    return (encode_like(tree.examples.table, a, frame[found[a.name]]) for a in attributes)


class _Walk:
    """The tree as look-up tables. A row that can go no further stays where it is."""

    def __init__(self, tree: Tree) -> None:
        arrays, attributes = tree.arrays, tree.examples.attributes
        self.is_split = arrays.is_split
        self.column = np.searchsorted(tree.asked, arrays.attribute) * self.is_split
        self.threshold = arrays.threshold
        self.is_category = self.is_split & np.isnan(arrays.threshold)
        self.has_categories = bool(self.is_category.any())
        self.has_numbers = any(attributes[index].is_numeric for index in tree.asked)

        # Every branch of every node gets a slot, with one more for a value never seen.
        widths = np.array([attribute.width + 1 for attribute in attributes])
        slots = np.where(self.is_category, widths[arrays.attribute], 3)
        self.first_slot = starts_of(slots)
        taken = self.first_slot[arrays.parent[1:]] + arrays.branch[1:]
        self.follow = _follower(taken, slots)

    def down(self, cells: Array) -> tuple[Array, Array]:
        """For `cells[column, row]`: where each row ends, and the branch it had there."""
        size = cells.shape[1]
        ends, last_branches = np.empty(size, np.intp), np.empty(size, np.intp)
        rows, nodes, first_cell = np.arange(size), np.zeros(size, np.intp), self.column * size
        while len(rows):
            for _ in range(4):  # setting finished rows aside costs as much as a step
                before = nodes
                branches = self._branches(nodes, cells.take(first_cell.take(nodes) + rows))
                nodes = self.follow(nodes, self.first_slot.take(nodes) + branches)
            ends[rows], last_branches[rows] = nodes, branches
            moving = ((nodes != before) & self.is_split.take(nodes)).nonzero()[0]
            rows, nodes = rows.take(moving), nodes.take(moving)
        return ends, last_branches * self.is_split.take(ends)

    def _branches(self, nodes: Array, values: Array) -> Array:
        if not self.has_numbers:
            return np.where(self.is_category.take(nodes), values, 0)
        sides = side_of(values, self.threshold.take(nodes))
        if not self.has_categories:
            return sides
        return np.where(self.is_category.take(nodes), values, sides).astype(np.intp)


def _follower(taken: Array, slots: Array) -> Callable[[Array, Array], Array]:
    """From nodes and slots to the next nodes. Node `i + 1` hangs from slot `taken[i]`."""
    if slots.sum() <= 32 * len(slots):
        leads_to = np.repeat(np.arange(len(slots)), slots)
        leads_to[taken] = np.arange(1, len(slots))
        return lambda _, slot: leads_to.take(slot)

    def search(nodes: Array, slot: Array) -> Array:  # thousands of values: most slots are empty
        place = np.minimum(taken.searchsorted(slot), len(taken) - 1)
        return np.where(taken.take(place) == slot, place + 1, nodes)

    return search
