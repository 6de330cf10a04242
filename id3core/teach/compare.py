"""Comparing trees: a student's with ID3's, and the equally valid trees that ties allow."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np
import pandas as pd

from id3core.data.numbers import numbers_in
from id3core.data.words import WIDTH, label, quote
from id3core.learn.arrays import Array
from id3core.learn.choices import Choice, Choices
from id3core.learn.conventions import Tie
from id3core.learn.examples import Attribute
from id3core.learn.grow import grow
from id3core.learn.predict import predict
from id3core.learn.prune import pruned
from id3core.learn.stop import Stop
from id3core.learn.tree import Node, Tree
from id3core.teach.choosing import against_id3
from id3core.teach.narrate import why_leaf
from id3core.teach.phrases import asked_at, where
from id3core.teach.working import Working

MOST_INPUTS = 20_000
# Work, in cells counted: what one comparison may spend, and what a level costs however small.
MOST_WORK, LEVEL_WORK = 30_000_000, 3_000


def first_difference(own: Tree, other: Tree) -> tuple[Node, Node] | None:
    """The first decided node, in the order of the steps, at which two trees of one table part.

    Two thresholds that divide a node's rows alike make the same split.
    """

    def is_same(mine: Node, theirs: Node) -> bool:
        return mine.split == theirs.split or (
            mine.attribute.name == theirs.attribute.name
            and mine.split.divides_like(theirs.split, own.examples, mine.rows)
        )

    return _parting(own, other, is_same)


def first_change(before: Tree, after: Tree) -> Node | None:
    """The first node of `after` that is not as it was. The trees may come from different rows."""
    parting = _parting(after, before, lambda new, old: new.split == old.split)
    return parting[0] if parting else None


def describe_difference(parting: tuple[Node, Node] | None, learner: str = "ID3") -> str:
    """For a student's tree and the learner's."""
    if parting is None:
        return f"Every choice that you have made is the one that {learner} makes."

    def act(node: Node) -> str:
        if node.is_leaf:
            return f"the leaf {quote(node.short_verdict())}"
        if node.split.sides:
            return f"a split on {quote(node.split.question(node.tree.examples, WIDTH))}"
        cut = node.split.threshold
        return f"a split on {asked_at(node)}{'' if cut is None else f' at {label(cut)}'}"

    mine, theirs = parting
    if theirs.is_leaf:
        remark = "The two classes tie." if mine.is_leaf else f"For {learner}, {why_leaf(theirs)}."
    elif mine.is_leaf:
        remark = "The classes there are still mixed."
    else:
        working = Working(theirs)
        remark = against_id3(working.tried(mine.split), working.tried(theirs.split))
    return (
        f"The trees first part {where(mine)}: you have {act(mine)}, and {learner} has "
        f"{act(theirs)}. {remark}"
    )


def regrowths(tree: Tree) -> int:
    """How many times a tree can be grown again in a few seconds. A deep one costs more."""
    cells = tree.visits * max(1, len(tree.examples.attributes))
    return MOST_WORK // (cells + LEVEL_WORK * len(tree.levels))


def equally_valid(tree: Tree) -> Iterator[Tree]:
    """The tree itself, then one for each other way to break its ties between attributes."""
    waiting: deque[Iterator[Choices]] = deque([_other_choices(tree, {})])
    yield tree
    while waiting:
        for choices in waiting.popleft():
            other = grow(tree.examples, tree.conventions, choices)
            waiting.append(_other_choices(other, choices))
            yield other


def ties_broken(tree: Tree) -> tuple[Tie, ...]:
    """Those that went another way than the usual."""
    return tuple(
        working.tie(working.node.attribute.name)
        for working in map(Working, tree.tied())
        if working.winner is not working.usual
    )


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
    """A tie on a missed row's path, and the losing attribute that would have got the row right.

    The path is in the tree as it was grown, since a tie may decide what is pruned.
    """
    tree = leaf.tree
    ties = [Working(node) for node in leaf.lineage if node.is_tied][-3:]
    tries = ((tie, rival) for tie in ties for rival in tie.rivals[:4])
    for tie, rival in islice(tries, regrowths(tree)):
        other = grow(tree.examples, tree.conventions, {tie.node.path: Choice(rival.split)})
        if predict(pruned(other), row)[0].verdict == actual:
            return tie, rival.short_name
    return (ties[-1], None) if ties else None


def _parting(
    own: Tree, other: Tree, is_same_split: Callable[[Node, Node], bool]
) -> tuple[Node, Node] | None:
    matching = cache(_Matching)
    waiting = [(own.root, other.root)]
    while waiting:
        mine, theirs = waiting.pop()
        if mine.stop == Stop.UNDECIDED:
            continue
        if mine.is_leaf or theirs.is_leaf:
            if _leaf(mine) != _leaf(theirs):
                return mine, theirs
            continue
        if not is_same_split(mine, theirs):
            return mine, theirs
        pairs = matching(mine.attribute, theirs.attribute, bool(mine.split.sides)).children(
            mine, theirs
        )
        if pairs is None:
            return mine, theirs
        waiting += reversed(pairs)
    return None


def _leaf(node: Node) -> tuple[bool, str] | None:
    return (node.majority is None, node.verdict) if node.is_leaf else None


class _Matching:
    """One attribute's branches in two trees, matched by what they stand for."""

    def __init__(self, own: Attribute, other: Attribute, is_two_way: bool) -> None:
        names = [range(3) if a.is_numeric or is_two_way else a.labels for a in (own, other)]
        places = {name: branch for branch, name in enumerate(names[1])}
        self.theirs = {b: places[name] for b, name in enumerate(names[0]) if name in places}
        self.mine = {theirs: mine for mine, theirs in self.theirs.items()}
        self.is_whole = len(self.theirs) == own.width == other.width

    def children(self, mine: Node, theirs: Node) -> list[tuple[Node, Node]] | None:
        """In pairs, with one pair for all that are empty in both. None if the branches differ."""
        branches, others = mine.branches, theirs.branches
        if len(branches) != len(others):
            return None
        has_all = self.is_whole and len(branches) == len(self.theirs)
        if not has_all and {self.theirs.get(branch) for branch in branches} != set(others):
            return None
        my_rows, their_rows = mine.children_with_rows, theirs.children_with_rows
        telling = {*my_rows, *map(self.mine.__getitem__, their_rows)}
        telling |= {*mine.tree.empty_classes.get(mine.index, ())}
        telling |= {*islice((branch for branch in branches if branch not in telling), 1)}
        return [
            (
                my_rows.get(branch) or Node(mine.tree, mine.index, branch),
                their_rows.get(match) or Node(theirs.tree, theirs.index, match),
            )
            for branch in sorted(telling)
            for match in [self.theirs[branch]]
        ]


def _other_choices(tree: Tree, settled: Choices) -> Iterator[Choices]:
    """Each tie in turn goes another way while those before it stay, so no tree comes twice."""
    settled = dict(settled)
    for node in tree.tied():
        if node.path not in settled:
            for rival in Working(node).rivals:
                yield {**settled, node.path: Choice(rival.split)}
            settled[node.path] = Choice(node.split)


def _telling_values(attribute: Attribute, trees: Sequence[Tree]) -> Array:
    """Every category; or for numbers, one that occurs in each stretch between the cuts in use."""
    if attribute.values is not None and attribute.cuts is None:
        return np.array(attribute.values[: attribute.branch_count + attribute.has_unknown], object)
    cuts = sorted({*(attribute.cuts or ()), *(t for tree in trees for t in tree.cuts(attribute))})
    table = trees[0].examples.table
    numbers = numbers_in(table.frame[attribute.name], table.format(attribute.name))
    seen = np.unique(numbers[~np.isnan(numbers)])
    _, firsts = np.unique(np.searchsorted(cuts, seen), return_index=True)
    return np.append(seen[firsts], np.nan) if np.isnan(numbers).any() else seen[firsts]
