"""Steps are a cursor over the finished tree, so going back recomputes nothing."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

from id3core.learn.arrays import Array
from id3core.learn.order import Order
from id3core.learn.tree import Node, Tree


class Pace(StrEnum):
    SPLITS = "split by split"
    LINES = "line by line"


class Line(Enum):
    """What a step does at its node."""

    COUNT = auto()
    IMPURITY = auto()
    ASK = auto()  # the class votes
    GAIN = auto()
    CHOOSE = auto()
    BRANCH = auto()
    LEAF = auto()
    SPLIT = auto()  # from counting to branching, in one step
    DONE = auto()


@dataclass(frozen=True)
class Step:
    number: int  # from 1
    node: Node
    line: Line
    gains_known: int  # how many of the node's candidates have been scored so far
    is_before_vote: bool = False  # so it must not tell what the node will be

    @property
    def is_decided(self) -> bool:
        return self.line in (Line.CHOOSE, Line.BRANCH, Line.LEAF, Line.SPLIT, Line.DONE)


class Steps:
    def __init__(self, tree: Tree, pace: Pace = Pace.SPLITS, asks_first: bool = False) -> None:
        self.tree, self.pace, self.asks_first = tree, pace, asks_first
        self._order = Order(tree, self._length)

    def __len__(self) -> int:
        return len(self._order) + 1

    def __getitem__(self, number: int) -> Step:
        """The step with that number, or the nearest one there is."""
        if number >= len(self):
            return Step(len(self), self.tree.root, Line.DONE, self.tree.root.candidates)
        number = max(1, number)
        node = self._order.at(number - 1)
        lines = self._lines(node)[: number - self.first(node) + 1]
        is_through = lines[-1] in (Line.SPLIT, Line.LEAF)
        gains_known = node.candidates if is_through else lines.count(Line.GAIN)
        is_before_vote = self.asks_first and not node.is_empty and Line.ASK not in lines[:-1]
        return Step(number, node, lines[-1], gains_known, is_before_vote)

    def first(self, node: Node) -> int:
        return self._order.start(node) + 1

    def last(self, node: Node) -> int:
        return self._order.start(node) + self._order.length(node)

    def decides(self, node: Node) -> int:
        """The step at which a node's attribute, or its class, becomes known."""
        return self.last(node) - (self.pace == Pace.LINES and not node.is_leaf)

    def nearby(self, node: Node, count: int) -> list[Node]:
        """The block of `count` nodes, in visiting order, that this node falls in."""
        start = self._nodes.start(node) // count * count
        return [self._nodes.at(i) for i in range(start, min(start + count, len(self._nodes)))]

    def block_of(self, node: Node, count: int) -> int:
        return self._nodes.start(node) // count

    def impurity_until(self, step: Step) -> Array:
        """The whole tree's impurity before any split, and after each one made so far."""
        places, left = self._impurity_left
        return left[: int(places.searchsorted(step.number)) + 1]

    @property
    def nbytes(self) -> int:
        return 2 * self._order.nbytes

    @cached_property
    def _impurity_left(self) -> tuple[Array, Array]:
        return self._order.impurity_left()

    @cached_property
    def _nodes(self) -> Order:
        is_plain = self.pace == Pace.SPLITS and not self.asks_first
        return self._order if is_plain else Order(self.tree)

    def _lines(self, node: Node) -> list[Line]:
        if node.is_empty:
            return [Line.LEAF]
        ask = [Line.ASK] if self.asks_first else []
        if self.pace == Pace.SPLITS:
            return [*ask, Line.LEAF if node.is_leaf else Line.SPLIT]
        ending = [Line.LEAF] if node.is_leaf else [Line.CHOOSE, Line.BRANCH]
        return [Line.COUNT, Line.IMPURITY, *ask, *[Line.GAIN] * node.candidates, *ending]

    def _length(self, is_split: Array, candidates: Array) -> Array:
        """`len(self._lines(node))` for every node at once."""
        before_the_last = (self.pace == Pace.LINES) * (2 + candidates + is_split) + self.asks_first
        lines: Array = before_the_last + 1
        return lines
