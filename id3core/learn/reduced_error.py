"""Reduced-error pruning: from the bottom up, a split becomes a leaf if the leaf does better."""

from dataclasses import dataclass

import numpy as np

from id3core.learn.arrays import Array
from id3core.learn.arrays.order import Order
from id3core.learn.evaluate import Trial
from id3core.learn.tree import Node


@dataclass(frozen=True)
class Cut:
    """A split made into a leaf, and the state of the whole tree just after."""

    node: Node
    validation_right: int
    test_right: int
    size: int


def prune(validation: Trial, test: Trial, cut_ties: bool = False) -> list[Cut]:
    """The cuts in the order they are made. Only `validation` steers; `test` just keeps score."""
    tree = validation.tree
    is_cut = np.zeros(len(tree.arrays.stop), bool)
    as_leaf, as_split = (right.copy() for right in validation.right_by_node)
    for level in reversed(tree.levels):
        advantage = as_leaf[level] - as_split[level]
        is_cut[level] = tree.arrays.is_split[level] & (
            advantage >= 0 if cut_ties else advantage > 0
        )
        _pass_up(validation, level, is_cut, as_leaf, as_split)

    order = Order(tree)
    nodes = [Node(tree, int(index)) for index in np.flatnonzero(is_cut)]
    nodes.sort(key=lambda node: (order.end(node), -node.index))  # as the recursion returns
    places = [node.index for node in nodes]

    def running(start: int, leaf: Array, own: Array) -> list[int]:
        split = own.copy()
        for level in reversed(tree.levels):
            _pass_up(validation, level, is_cut, leaf, split)
        return list((start + (leaf - split)[places].cumsum()).tolist())

    ones = np.ones(len(is_cut), np.intp)
    return list(
        map(
            Cut,
            nodes,
            running(validation.right, *validation.right_by_node),
            running(test.right, *test.right_by_node),
            running(tree.root.subtree_size, ones, ones + tree.empty_branches),
        )
    )


def _pass_up(trial: Trial, level: slice, is_cut: Array, as_leaf: Array, as_split: Array) -> None:
    """Add each node's figure, as it now stands, to its parent's figure as a split."""
    if level.start > 0:
        standing = np.where(is_cut[level], as_leaf[level], as_split[level])
        np.add.at(as_split, trial.tree.arrays.parent[level], standing)
