"""What goes on a question sheet and a worked solution, as blocks that HTML and LaTeX render."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import pandas as pd

from id3core.data.words import label, plural, quote
from id3core.draw import window
from id3core.draw.fragments import frame_cells
from id3core.learn.bins import bin_names
from id3core.learn.examples import Examples
from id3core.learn.tree import Node, Tree
from id3core.teach import formulas
from id3core.teach.formulas import CountsTable, Formula
from id3core.teach.narrate import arrival, convention_lines, outcome, summary
from id3core.teach.phrases import where
from id3core.teach.steps import Steps
from id3core.teach.working import Working, impurity_name

MOST_TABLES = 120  # counts tables in one solution: about forty pages
MOST_NODES = 150
MOST_ROWS = 200
PAGE_WIDTH = 100  # characters, with room between the columns


class Heading(NamedTuple):
    text: str
    level: int = 2


class Items(NamedTuple):
    items: list[str]
    is_numbered: bool = False


class Rows(NamedTuple):
    header: list[str]
    rows: list[tuple[str, ...]]


class Sums(NamedTuple):
    table: CountsTable | None
    lines: list[Formula]


class Picture(NamedTuple):
    window: window.Window
    is_waiting: Callable[[Node], bool]


Block: TypeAlias = str | Heading | Items | Rows | Sums | Picture


@dataclass(frozen=True)
class Handout:
    title: str
    tree: Tree
    blocks: list[Block]


def question_sheet(tree: Tree, story: str = "") -> Handout:
    impurity, target = impurity_name(tree.conventions), _target(tree)
    depth = printable_depth(tree)
    stop = "every branch ends in a leaf" if depth is None else f"you reach depth {depth}"
    questions = [
        f"Count the classes of {target}, and work out the {impurity} of the whole table.",
        f"For each attribute, count the classes in each branch and work out its "
        f"{tree.conventions.criterion}.",
        "Which attribute goes at the root? Say so if there is a tie.",
        f"Do the same down each branch, with only the rows that reach it, until {stop}.",
        "Draw the tree, with the class counts at every node.",
    ]
    if any(attribute.is_numeric for attribute in tree.examples.attributes):
        questions[1] += (
            " For numbers, try each midpoint between neighbouring values, and keep the one with "
            "the highest gain."
        )
    blocks = [
        "Name: " + "_" * 40,
        *_setting(tree, story),
        Heading("Questions"),
        Items(questions, True),
    ]
    return Handout(f"{tree.examples.table.name}: grow the decision tree", tree, blocks)


def worked_solution(tree: Tree, story: str = "") -> Handout:
    blocks, depth, steps = list(_setting(tree, story)), printable_depth(tree), Steps(tree)
    if depth is not None:
        blocks.append(
            f"The whole tree has {plural(tree.root.subtree_size, 'node')}, too long to work out. "
            f"This solution is cut at depth {depth}: only the nodes above it are worked out."
        )
    for node in worked_nodes(tree):
        blocks += _node_blocks(Working(node), steps)
    blocks += [Heading("Result"), summary(tree), Picture(window.below(tree.root), lambda _: False)]
    return Handout(f"{tree.examples.table.name}: worked solution", tree, blocks)


def printable_depth(tree: Tree) -> int | None:
    """The depth at which a solution has to be cut, or None if all of it can be printed."""
    level, tables, nodes = [tree.root], 0, 0
    for depth in range(tree.depth + 1):
        tables, nodes = tables + sum(node.candidates for node in level), nodes + len(level)
        if depth and (tables > MOST_TABLES or nodes > MOST_NODES):
            return depth
        if sum(len(node.branches) for node in level) > MOST_NODES:
            return depth + 1
        level = [child for node in level for child in node.children]
    return None


def worked_nodes(tree: Tree) -> Iterator[Node]:
    """The nodes above the cut, in the order of the steps."""
    cut, waiting = printable_depth(tree), deque([(tree.root, 0)])
    while waiting:
        node, depth = waiting.popleft()
        yield node
        if depth + 1 != cut:
            waiting.extendleft((child, depth + 1) for child in reversed(node.children))


def table_blocks(tree: Tree) -> Iterator[Block]:
    """The table. A wide one is printed in several parts."""
    examples, frame = tree.examples, tree.examples.table.frame
    names = [attribute.name for attribute in (*examples.attributes, examples.target)]
    shown = frame.iloc[: MOST_ROWS if len(frame) <= MOST_ROWS else 30]
    for part in _across_a_page(examples, shown, names):
        yield Rows(["row", *map(examples.short_name, part)], frame_cells(shown, part, examples))
    if len(shown) < len(frame):
        yield f"These are the first {len(shown)} of {len(frame):,} rows. The figures use them all."
    for attribute in (*examples.attributes, examples.target):
        name = quote(examples.short_name(attribute.name))
        if attribute.cuts is not None:
            yield f"{name} is cut into bins: {', '.join(bin_names(attribute.cuts))}."
        if attribute.fill is not None and frame[attribute.name].isna().any():
            fill = attribute.short_label(label(attribute.fill))
            yield f"A missing {name} counts as {quote(fill)}."


def _target(tree: Tree) -> str:
    return quote(tree.examples.short_name(tree.examples.target.name))


def _across_a_page(examples: Examples, frame: pd.DataFrame, names: list[str]) -> list[list[str]]:
    """The columns, in groups that each fit the width of a page."""
    _, *columns = zip(*frame_cells(frame, names, examples), strict=True)
    parts: list[list[str]] = []
    room = 0
    for name, cells in zip(names, columns, strict=True):
        width = 3 + max(map(len, (examples.short_name(name), *cells)))
        if width > room:
            parts.append([])
            room = PAGE_WIDTH
        parts[-1].append(name)
        room -= width
    return parts


def _setting(tree: Tree, story: str) -> Iterator[Block]:
    yield f"{story} The class to predict is {_target(tree)}.".strip()
    yield from table_blocks(tree)
    yield Heading("Conventions")
    yield Items(convention_lines(tree.conventions))


def _node_blocks(working: Working, steps: Steps) -> Iterator[Block]:
    node, number = working.node, steps.first(working.node)
    yield Heading(f"Step {number}: {where(node)}", 3 if node.is_leaf else 2)
    if working.candidates:
        numbers = ", ".join(map(str, working.examples.row_numbers(working.rows[:40])))
        yield f"{arrival(node)}" + (f": rows {numbers}" if 1 < node.size <= 40 else "") + "."
        yield Sums(None, [formulas.node_formula(working)])
    for candidate in working.candidates:
        lines = [*formulas.branch_formulas(candidate), *formulas.gain_formulas(working, candidate)]
        yield Sums(formulas.counts_table(candidate), lines)
    yield outcome(working)
    if not node.is_leaf:
        yield Picture(window.so_far(steps, number, node), lambda each: steps.first(each) > number)
