"""What the grower writes down about each node of a level."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from id3core.learn.arrays import Array
from id3core.learn.arrays.level import Level
from id3core.learn.measures import ROUNDING
from id3core.learn.stop import Stop


@dataclass(frozen=True)
class Decisions:
    """One entry for each node of a level, or, joined, of a whole tree. Only `learn` reads these."""

    parent: Array
    branch: Array
    counts: Array  # [class, node]
    stop: Array
    attribute: Array
    threshold: Array
    candidates: Array  # how many were scored
    margin: Array  # by how much the best score beat the next

    @classmethod
    def start(cls, level: Level, stop: Array) -> Decisions:
        size = len(level)
        return cls(
            level.parents,
            level.branches,
            level.counts.astype(np.int32),
            stop,
            attribute=np.zeros(size, np.intp),
            threshold=np.full(size, np.nan),
            candidates=np.zeros(size, np.int16),
            margin=np.full(size, np.inf),
        )

    @classmethod
    def joined(cls, levels: Sequence[Decisions]) -> Decisions:
        arrays = [
            np.concatenate([getattr(level, field.name) for level in levels], axis=-1)
            for field in fields(cls)
        ]
        for array in arrays:
            array.flags.writeable = False
        return cls(*arrays)

    @cached_property
    def majority(self) -> Array:
        majority: Array = self.counts.argmax(axis=0)  # of tied classes, the first in the table
        return majority

    @cached_property
    def first_child(self) -> Array:
        """A node's children run from its entry here up to the next node's."""
        return self.parent.searchsorted(np.arange(len(self.parent) + 1))

    @cached_property
    def is_split(self) -> Array:
        is_split: Array = self.stop == Stop.NONE
        return is_split

    @cached_property
    def is_tied(self) -> Array:
        is_tied: Array = self.is_split & (self.margin <= ROUNDING)
        return is_tied

    def record(
        self, level: Level, winner: Array, stop: Array, scores: Array, thresholds: Array
    ) -> None:
        """Note what `choose` made of the open nodes."""
        nodes, splits = level.places, (stop == Stop.NONE).nonzero()[0]
        self.stop[nodes] = stop
        self.candidates[nodes] = np.isfinite(scores).sum(axis=0)
        nodes, winners = nodes[splits], (winner[splits], splits)
        self.attribute[nodes], self.threshold[nodes] = winners[0], thresholds[winners]
        others = scores.copy()
        others[winners] = -np.inf
        self.margin[nodes] = scores[winners] - others.max(axis=0, initial=-np.inf)[splits]
