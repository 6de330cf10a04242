"""A student's tree: a mapping from a node's path to what they chose there."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from id3core.data.errors import InputError
from id3core.data.words import label, quote
from id3core.learn.arrays import Array
from id3core.learn.arrays.decisions import Decisions
from id3core.learn.arrays.level import Level
from id3core.learn.examples import Examples
from id3core.learn.split import Split
from id3core.learn.stop import Stop

Path: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Choice:
    """A split, or with none a leaf, which takes `leaf_class` if that ties for the majority."""

    split: Split | None = None
    leaf_class: int | None = None


LEAF = Choice()
Choices: TypeAlias = Mapping[Path, Choice]


class Chooser:
    """Puts a student's choices in place of ID3's, level by level."""

    def __init__(self, examples: Examples, choices: Choices, finish: bool) -> None:
        self.examples, self.choices, self.finish = examples, choices, finish
        # The branches that lead towards some choice, by the path they start from.
        self.onward: dict[Path, set[int]] = {}
        for path in choices:
            for depth, branch in enumerate(path):
                self.onward.setdefault(path[:depth], set()).add(branch)
        self.paths: dict[int, Path] = {}  # of the nodes one level up that lie on the way

    def overrule(
        self, level: Level, decisions: Decisions, scores: Array, thresholds: Array
    ) -> None:
        if not self.finish:
            decisions.stop[decisions.candidates > 0] = Stop.UNDECIDED
        if not self.choices:
            return
        self.paths = self._paths_in(level)
        for node_id, path in self.paths.items():
            if path in self.choices:
                node = int(level.ids.searchsorted(node_id))
                self._apply(
                    self.choices[path], level, node, decisions, scores[:, node], thresholds[:, node]
                )

    def _apply(
        self,
        choice: Choice,
        level: Level,
        node: int,
        decisions: Decisions,
        scores: Array,
        best: Array,
    ) -> None:
        """`best` holds each attribute's best threshold at the node."""
        place = level.places[node]
        if choice.split is None:
            if decisions.stop[place] in (Stop.NONE, Stop.UNDECIDED):  # or ID3's reason stands
                decisions.stop[place] = Stop.CHOSEN
            return
        index = self.examples.index(choice.split.attribute)
        if not np.isfinite(scores[index]):
            raise InputError(f"These rows all have the same {quote(choice.split.attribute)}.")
        wanted = choice.split.threshold
        split = Split.of(self.examples, index, best[index] if wanted is None else wanted)
        if np.ptp(split.branches_of(self.examples, level.rows[level.node_of == node])) == 0:
            raise InputError(f"All of these rows lie on the same side of {label(split.cut)}.")
        decisions.stop[place] = Stop.NONE
        decisions.attribute[place], decisions.threshold[place] = index, split.cut

    def _paths_in(self, level: Level) -> dict[int, Path]:
        if level.depth == 0:
            return {0: ()}
        paths = {}
        for parent, path in self.paths.items():
            for node in range(*level.parents.searchsorted([parent, parent + 1])):
                if (branch := int(level.branches[node])) in self.onward.get(path, ()):
                    paths[int(level.ids[node])] = (*path, branch)
        return paths
