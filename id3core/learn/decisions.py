"""What the grower writes down about each node of a level."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from id3core.learn.arrays import Array
from id3core.learn.level import Level


class Stop(IntEnum):
    """Why a node is a leaf."""

    NONE = 0  # it is not: it splits
    PURE = 1
    NO_CANDIDATE = 2
    ZERO_GAIN = 3
    MIN_GAIN = 4
    MIN_ROWS = 5
    MAX_DEPTH = 6
    EMPTY = 7  # a branch that no example took
    CHOSEN = 8  # a student made it one
    OPEN = 9  # a student has yet to decide


@dataclass(frozen=True)
class Decisions:
    first_id: int
    parent: Array
    branch: Array
    counts: Array  # [node, class]
    stop: Array
    attribute: Array
    threshold: Array
    candidates: Array  # how many were scored
    margin: Array  # by how much the best score beat the next

    @classmethod
    def start(cls, level: Level, stop: Array) -> Decisions:
        size = len(level)
        return cls(
            int(level.ids[0]),
            level.parents,
            level.branches,
            level.counts.T.astype(np.int32),
            stop,
            attribute=np.zeros(size, np.intp),
            threshold=np.full(size, np.nan),
            candidates=np.zeros(size, np.int16),
            margin=np.full(size, np.inf),
        )

    def record(
        self, is_open: Array, winner: Array, stop: Array, scores: Array, thresholds: Array
    ) -> None:
        """Note what `choose` made of the open nodes."""
        nodes, splits = is_open.nonzero()[0], (stop == Stop.NONE).nonzero()[0]
        self.stop[nodes] = stop
        self.candidates[nodes] = np.isfinite(scores).sum(axis=0)
        nodes, winners = nodes[splits], (winner[splits], splits)
        self.attribute[nodes], self.threshold[nodes] = winners[0], thresholds[winners]
        others = scores.copy()
        others[winners] = -np.inf
        self.margin[nodes] = scores[winners] - others.max(axis=0, initial=-np.inf)[splits]
