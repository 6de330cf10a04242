"""ID3, grown a level at a time.

The textbook's ID3 calls itself on each branch. No node depends on its siblings, so doing all
the nodes of one depth together gives the same tree, and lets NumPy do the loops:

    while some nodes are open:
        a pure node is a leaf                                base_cases
        count the classes down each attribute's branches     count
        turn those counts into gains                         score
        pick the attribute with the highest gain,            choose
            or make a leaf if none divides the examples
        send the examples down its branches                  split

A branch that no example takes is never stored: `tree.py` supplies its leaf when asked.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from id3core.learn.arrays import Array
from id3core.learn.arrays.categories import count_categories
from id3core.learn.arrays.decisions import Decisions
from id3core.learn.arrays.effort import check_effort
from id3core.learn.arrays.level import Level, Tables
from id3core.learn.arrays.thresholds import SortedNumbers
from id3core.learn.choices import Choices, Chooser
from id3core.learn.conventions import TEXTBOOK, Conventions
from id3core.learn.examples import Examples
from id3core.learn.measures import ROUNDING
from id3core.learn.stop import Stop
from id3core.learn.tree import Tree

NO_SCORE = -np.inf  # for an attribute that is not a candidate


def grow(
    examples: Examples,
    conventions: Conventions = TEXTBOOK,
    choices: Choices | None = None,
    finish: bool = True,
) -> Tree:
    """ID3's tree. A student's `choices` overrule it; without `finish`, it leaves them the rest."""
    level = Level.of(examples.target, np.arange(len(examples)))
    numbers = SortedNumbers(examples.numbers, level)
    student = Chooser(examples, choices or {}, finish)
    decided, visits = [], 0
    while len(level):
        decisions = Decisions.start(level, base_cases(level, conventions))
        decided.append(decisions)
        level = level.only(decisions.stop == Stop.NONE)
        if not len(level):
            break
        visits += len(level.rows)
        check_effort(visits, len(examples), level.depth)
        tables = count(examples, level, numbers, conventions)
        scores, thresholds = score(tables, examples, level, conventions)
        best, stop = choose(scores, conventions)
        decisions.record(level, best, stop, scores, thresholds)
        student.overrule(level, decisions, scores, thresholds)
        level = split(examples, level, decisions)
    return Tree(examples, conventions, decided, student.choices)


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
    yield from count_categories(examples.categories, level)
    yield from numbers.count(level, conventions.scoring.impurity)


def score(
    batches: Iterable[Tables], examples: Examples, level: Level, conventions: Conventions
) -> tuple[Array, Array]:
    """The gains and the thresholds, each as `[attribute, node]`."""
    scores = np.full((len(examples.attributes), len(level)), NO_SCORE)
    thresholds = np.full(scores.shape, np.nan)
    for tables in batches:
        # A category used higher up has one value here, so this also rules out asking it twice.
        is_candidate = tables.counts.any(axis=0).sum(axis=0) >= 2
        gains = conventions.scoring.score(tables.counts) * conventions.score_scale
        where = tables.attributes[:, None], tables.nodes
        scores[where] = np.where(is_candidate, gains, NO_SCORE)
        thresholds[where] = tables.thresholds
    return scores, thresholds


def choose(scores: Array, conventions: Conventions) -> tuple[Array, Array]:
    """For each node: the best attribute, and any reason not to split on it."""
    highest = scores.max(axis=0, initial=NO_SCORE)
    stop = np.full(len(highest), Stop.NONE, np.uint8)
    stop[highest < conventions.min_gain - ROUNDING] = Stop.MIN_GAIN
    if not conventions.split_on_zero_gain:
        stop[highest <= ROUNDING] = Stop.ZERO_GAIN
    stop[highest == NO_SCORE] = Stop.NO_CANDIDATE
    if len(scores) == 0:  # every column was left out
        return np.zeros(len(stop), np.intp), stop

    is_tied = scores >= highest - ROUNDING
    if conventions.last_wins_ties:
        return len(scores) - 1 - is_tied[::-1].argmax(axis=0), stop
    return is_tied.argmax(axis=0), stop  # argmax finds the first


def split(examples: Examples, level: Level, decisions: Decisions) -> Level:
    """The next level: each example moves down the branch that matches its value."""
    parents = level.only(decisions.stop[level.places] == Stop.NONE)
    attributes = decisions.attribute[parents.places]
    thresholds = decisions.threshold[parents.places]
    return parents.below(parents.branches_taken(examples, attributes, thresholds))


def score_rows(examples: Examples, rows: Array, conventions: Conventions) -> tuple[Array, Array]:
    """Each attribute's gain and threshold for one node's rows, exactly as `grow` finds them."""
    node = Level.of(examples.target, rows)
    tables = count(examples, node, SortedNumbers(examples.numbers, node), conventions)
    scores, thresholds = score(tables, examples, node, conventions)
    return scores[:, 0], thresholds[:, 0]
