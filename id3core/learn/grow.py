"""ID3, grown a level at a time.

The textbook's ID3 calls itself on each branch. No node depends on its siblings, so doing all
the nodes of one depth together gives the same tree, and lets NumPy do the loops:

    while some nodes are open:
        a pure node is a leaf                              base_cases
        count the classes down each attribute's branches   count
        turn those counts into gains                       score
        pick the attribute with the highest gain           choose
        send the examples down its branches                split
"""

from collections.abc import Iterable, Iterator

import numpy as np

from id3core.learn.arrays import Array
from id3core.learn.categories import count_categories
from id3core.learn.choices import Choices, Chooser
from id3core.learn.conventions import TEXTBOOK, Conventions
from id3core.learn.decisions import Decisions, Stop
from id3core.learn.examples import Examples
from id3core.learn.level import Level, Tables
from id3core.learn.measures import ROUNDING
from id3core.learn.thresholds import SortedNumbers
from id3core.learn.tree import Tree

NO_CANDIDATE = -np.inf


def grow(
    examples: Examples,
    conventions: Conventions = TEXTBOOK,
    choices: Choices | None = None,
    finish: bool = True,
) -> Tree:
    """ID3's tree. A student's `choices` overrule it; without `finish`, other nodes stay open."""
    level = Level.of(examples.target, np.arange(len(examples)))
    numbers = sort_numbers(examples, level)
    student = Chooser(examples, choices or {}, finish)
    decided = []
    while len(level):
        decisions = Decisions.start(level, base_cases(level, conventions))
        is_open = decisions.stop == Stop.NONE
        if is_open.any():
            open_nodes = level.only(is_open)
            tables = count(examples, open_nodes, numbers, conventions)
            scores, thresholds = score(tables, examples, open_nodes, conventions)
            decisions.record(is_open, *choose(scores, conventions), scores, thresholds)
            student.overrule(level, decisions, is_open, scores, thresholds)
            level = open_nodes
        decided.append(decisions)
        level = split(examples, level, decisions)
    return Tree(examples, conventions, decided)


def base_cases(level: Level, conventions: Conventions) -> Array:
    """Why each node is a leaf before any attribute is tried, or `Stop.NONE`."""
    stop = np.full(len(level), Stop.NONE, np.uint8)
    stop[level.sizes < conventions.min_rows] = Stop.MIN_ROWS
    if level.depth == conventions.max_depth:
        stop[:] = Stop.MAX_DEPTH
    stop[level.counts.max(axis=0) == level.sizes] = Stop.PURE
    return stop


def count(
    examples: Examples, level: Level, numbers: SortedNumbers, conventions: Conventions
) -> Iterator[Tables]:
    """The counts table of every attribute at every node: classes by branches."""
    categories = {i: each for i, each in enumerate(examples.attributes) if not each.is_numeric}
    yield from count_categories(categories, level)
    yield from numbers.count(level, conventions.measures.impurity)


def score(
    batches: Iterable[Tables], examples: Examples, level: Level, conventions: Conventions
) -> tuple[Array, Array]:
    """The gains and the thresholds, each as `[attribute, node]`."""
    scores = np.full((len(examples.attributes), len(level)), NO_CANDIDATE)
    thresholds = np.full(scores.shape, np.nan)
    for tables in batches:
        # A category used higher up has one value here, so this also rules out asking it twice.
        is_candidate = tables.counts.any(axis=0).sum(axis=0) >= 2
        gains = conventions.measures.score(tables.counts) * conventions.score_scale
        where = tables.attributes[:, None], tables.nodes
        scores[where] = np.where(is_candidate, gains, NO_CANDIDATE)
        thresholds[where] = tables.thresholds
    return scores, thresholds


def choose(scores: Array, conventions: Conventions) -> tuple[Array, Array]:
    """For each node: the best attribute, and any reason not to split on it."""
    best = scores.max(axis=0, initial=NO_CANDIDATE)
    is_tied = scores >= best - ROUNDING
    columns = np.arange(len(scores))[:, None]
    if conventions.last_wins_ties:
        winner = np.where(is_tied, columns, 0).max(axis=0, initial=0)
    else:
        winner = np.where(is_tied, columns, len(scores)).min(axis=0, initial=len(scores))

    stop = np.full(len(best), Stop.NONE, np.uint8)
    stop[best < conventions.min_gain - ROUNDING] = Stop.MIN_GAIN
    if not conventions.split_on_zero_gain:
        stop[best <= ROUNDING] = Stop.ZERO_GAIN
    stop[best == NO_CANDIDATE] = Stop.NO_CANDIDATE
    return winner, stop


def split(examples: Examples, level: Level, decisions: Decisions) -> Level:
    """The next level: each example moves down the branch that matches its value."""
    parents = level.only(decisions.stop[level.ids - decisions.first_id] == Stop.NONE)
    places = parents.ids - decisions.first_id
    taken = parents.branches_taken(
        examples, decisions.attribute[places], decisions.threshold[places]
    )
    return parents.below(taken, first_id=decisions.first_id + len(decisions.stop))


def sort_numbers(examples: Examples, root: Level) -> SortedNumbers:
    numeric = {i: each.cells for i, each in enumerate(examples.attributes) if each.is_numeric}
    return SortedNumbers(numeric, root)


def score_rows(examples: Examples, rows: Array, conventions: Conventions) -> tuple[Array, Array]:
    """Each attribute's gain and threshold for one node's rows, exactly as `grow` finds them."""
    node = Level.of(examples.target, rows)
    tables = count(examples, node, sort_numbers(examples, node), conventions)
    scores, thresholds = score(tables, examples, node, conventions)
    return scores[:, 0], thresholds[:, 0]
