"""How large an export would be, worked out from the tree's arrays before any of it is written."""

from typing import NamedTuple

import numpy as np

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.learn.arrays import Array
from id3core.learn.tree import Tree

MOST_NODES = 2_000_000
NUMBER = 12  # bytes, about, for a threshold or a count


class Size(NamedTuple):
    """Totals over all the nodes, empty branches included."""

    nodes: int
    leaves: int
    depths: int
    conditions: int  # the rest are bytes: of each node's own condition,
    rules: int  # of all the conditions in each leaf's rule,
    verdicts: int  # of each leaf's class,
    counts: int  # of each node's class counts,
    stored: int  # and of the condition and class of each node that has rows

    @classmethod
    def of(cls, tree: Tree) -> "Size":
        arrays, empty, examples = tree.arrays, tree.empty_branches, tree.examples
        leaves = empty + ~arrays.is_split  # that each stored node is, or implies
        own, implied, is_bound = (np.zeros(len(empty), np.int64) for _ in range(3))
        asked = np.append(-1, arrays.attribute[arrays.parent[1:]])
        tightest = 0  # a rule keeps at most two bounds on each number
        for index in tree.asked:
            attribute, below = examples.attributes[index], np.flatnonzero(asked == index)
            answers = np.full(3, NUMBER) if attribute.is_numeric else _bytes(attribute.labels)
            conditions = answers + _bytes((attribute.name,)) + len(" and ")
            own[below], is_bound[below] = conditions[arrays.branch[below]], attribute.is_numeric
            implied[(arrays.attribute == index) & (empty > 0)] = conditions[
                : attribute.branch_count
            ].sum()
            tightest += 2 * int(conditions[0]) * attribute.is_numeric
        own[1:] += _subset_bytes(tree)[arrays.parent[1:]] // 2
        np.subtract.at(implied, arrays.parent[1:], own[1:] * (empty[arrays.parent[1:]] > 0))

        paths = np.stack([own * is_bound, own * (1 - is_bound)])
        for level in tree.levels[1:]:
            paths[:, level] += paths[:, arrays.parent[level]]
        classes = _bytes(examples.classes)
        return cls(
            tree.root.subtree_size,
            tree.leaves,
            int((tree.depths * (1 + empty) + empty).sum()),
            int(own.sum() + implied.sum()),
            int(leaves @ (np.minimum(paths[0], tightest) + paths[1]) + implied.sum()),
            int(leaves @ classes[arrays.majority]),
            int(np.count_nonzero(arrays.counts, axis=1) @ (classes + NUMBER)),
            int(own.sum() + classes[arrays.majority].sum()),
        )


def check_size(tree: Tree) -> None:
    if tree.root.subtree_size > MOST_NODES:
        advice = (
            "Leave out columns with many values, or use the data.tree preset."
            if tree.empty_branches.any()
            else "Set a maximum depth."
        )
        raise InputError(
            f"This tree has {tree.root.subtree_size:,} nodes, counting any empty branches, which "
            f"passes the limit of {MOST_NODES:,} for an export. {advice}"
        )


def check_bytes(size: float) -> None:
    if size > limits.BYTES:
        raise InputError(
            f"In this format the tree would take about {size / 2**20:,.0f} MB, which passes the "
            f"limit of {limits.MEGABYTES} MB. Choose another format, or set a maximum depth."
        )


def _subset_bytes(tree: Tree) -> Array:
    """Of the values that each node divides in two."""
    arrays, total = tree.arrays, np.zeros(len(tree.depths), np.int64)
    for index in tree.asked if len(arrays.subsets.nodes) else ():
        nodes = np.flatnonzero((arrays.attribute == index) & arrays.is_split)
        origins, values, _ = arrays.subsets.only(
            np.isin(arrays.subsets.nodes, arrays.origin[nodes])
        )
        sizes = _bytes(tree.examples.attributes[index].labels)[values]
        total[nodes] = np.bincount(origins, sizes, arrays.origin.max() + 1)[arrays.origin[nodes]]
    return total


def _bytes(texts: tuple[str, ...]) -> Array:
    """With quotation marks and escapes, as the longest formats have them."""
    return np.array([len(repr(text).encode()) for text in texts], np.int64)
