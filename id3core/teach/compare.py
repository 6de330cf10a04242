"""Comparing trees: a student's with ID3's, and the equally valid trees that ties allow."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import pandas as pd

from id3core.data.numbers import numbers_in
from id3core.data.words import label, quote
from id3core.learn.arrays import Array
from id3core.learn.choices import Choice, Choices
from id3core.learn.decisions import Stop
from id3core.learn.examples import Attribute
from id3core.learn.grow import grow
from id3core.learn.predict import predict
from id3core.learn.split import Split
from id3core.learn.tree import Node, Tree
from id3core.teach.narrate import where
from id3core.teach.working import Working

MOST_INPUTS = 20_000


def first_difference(own: Tree, other: Tree) -> tuple[Node, Node] | None:
    """The first decided node, in the order of the steps, at which two trees part.

    Branches are matched by what they stand for, so the trees may come from different rows.
    """
    waiting = [(own.root, other.root)]
    while waiting:
        mine, theirs = waiting.pop()
        if mine.stop == Stop.UNDECIDED:
            continue
        my_branches, their_branches = _branches(mine), _branches(theirs)
        if _decision(mine) != _decision(theirs) or my_branches.keys() != their_branches.keys():
            return mine, theirs
        waiting += [(my_branches[key], their_branches[key]) for key in reversed(my_branches)]
    return None


def describe_difference(parting: tuple[Node, Node] | None) -> str:
    if parting is None:
        return "Every choice that you have made is the one that ID3 makes."

    def act(node: Node) -> str:
        if node.is_leaf:
            return f"the leaf {quote(node.verdict)}"
        cut = f" at {label(node.threshold)}" if node.attribute.is_numeric else ""
        return f"a split on {quote(node.attribute.name)}{cut}"

    mine, theirs = parting
    is_equal = not mine.is_leaf and mine.attribute.name in [c.name for c in Working(theirs).rivals]
    return (
        f"The trees first part {where(mine)}: you have {act(mine)}, and ID3 has {act(theirs)}."
        + (" The two tie, so yours is just as valid." if is_equal else "")
    )


def equally_valid(tree: Tree) -> Iterator[Tree]:
    """The tree itself, then one for each other way to break its ties between attributes."""
    waiting: deque[Iterator[Choices]] = deque([_other_choices(tree, {})])
    yield tree
    while waiting:
        for choices in waiting.popleft():
            other = grow(tree.examples, tree.conventions, choices)
            waiting.append(_other_choices(other, choices))
            yield other


def disagreements(trees: Sequence[Tree]) -> tuple[pd.DataFrame, Array, bool]:
    """Inputs on which the trees differ, `classes[tree, input]`, and whether all were tried."""
    attributes = trees[0].examples.attributes
    asked = sorted({index for tree in trees for index in tree.asked})
    options = {attributes[index].name: _telling_values(attributes[index], trees) for index in asked}
    sizes = [len(values) for values in options.values()]
    is_complete = math.prod(sizes) <= MOST_INPUTS
    if is_complete:
        picks = np.array(list(np.ndindex(*sizes))).T
    else:
        picks = np.random.default_rng(0).integers(0, sizes, (MOST_INPUTS, len(sizes))).T
    inputs = pd.DataFrame(
        {name: values[pick] for (name, values), pick in zip(options.items(), picks, strict=True)}
    )
    classes = np.array([predict(tree, inputs).classes for tree in trees])
    differ = (classes != classes[0]).any(axis=0)
    return inputs[differ], classes[:, differ], is_complete


def fixing_tie(leaf: Node, row: pd.DataFrame, actual: str) -> tuple[Working, str | None] | None:
    """A tie on a missed row's path, and the losing attribute that would have got the row right."""
    tree = leaf.tree
    ties = [Working(node) for node in leaf.lineage if node.is_tied][-3:]
    if tree.examples.nbytes < 2**20:  # each try grows the tree again
        for tie in ties:
            for rival in islice(tie.rivals, 4):
                other = grow(
                    tree.examples, tree.conventions, {tie.node.path: Choice(Split(rival.name))}
                )
                if predict(other, row)[0].verdict == actual:
                    return tie, rival.name
    return (ties[-1], None) if ties else None


def _branches(node: Node) -> dict[object, Node]:
    return {child.answer: child for child in node.children}


def _decision(node: Node) -> tuple[bool, str]:
    return node.is_leaf, node.verdict if node.is_leaf else node.attribute.name


def _other_choices(tree: Tree, settled: Choices) -> Iterator[Choices]:
    """Each tie in turn goes another way while those before it stay, so no tree comes twice."""
    settled = dict(settled)
    for node in tree.tied():
        if node.path not in settled:
            for rival in Working(node).rivals:
                yield {**settled, node.path: Choice(Split(rival.name))}
            settled[node.path] = Choice(Split(node.attribute.name))


def _telling_values(attribute: Attribute, trees: Sequence[Tree]) -> Array:
    """Every category; or for numbers, one that occurs in each stretch between the cuts in use."""
    if attribute.values is not None and attribute.cuts is None:
        return np.array(attribute.values, object)
    cuts = sorted({*(attribute.cuts or ()), *(t for tree in trees for t in tree.cuts(attribute))})
    numbers = numbers_in(trees[0].examples.table.frame[attribute.name])
    seen = np.unique(numbers[~np.isnan(numbers)])
    _, firsts = np.unique(np.searchsorted(cuts, seen), return_index=True)
    return np.append(seen[firsts], np.nan) if np.isnan(numbers).any() else seen[firsts]
