"""Testing a tree on rows that it may not have seen."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from id3core.data.errors import InputError
from id3core.data.table import find_column
from id3core.data.words import label, quote
from id3core.learn.arrays import Array, tally
from id3core.learn.conventions import Conventions
from id3core.learn.encode import encode_like, subset
from id3core.learn.examples import Examples
from id3core.learn.grow import grow
from id3core.learn.predict import UNCLASSIFIED, Predictions, predict
from id3core.learn.tree import Tree


@dataclass(frozen=True)
class Labelled:
    """Rows whose classes are known. `actual` holds places in `classes`."""

    frame: pd.DataFrame
    actual: Array
    classes: tuple[str, ...]

    @classmethod
    def of(cls, examples: Examples, rows: Array) -> "Labelled":
        return cls(examples.table.frame.take(rows), examples.target.cells[rows], examples.classes)

    @classmethod
    def from_frame(cls, examples: Examples, frame: pd.DataFrame) -> "Labelled":
        """The rows of another file that have a class. It may hold classes that are new."""
        target = examples.target
        name = find_column(target.name, frame.columns)
        if name is None or frame[name].isna().all():
            raise InputError(
                f"To test on this file, it needs the class column {quote(target.name)}."
            )
        frame = frame[frame[name].notna()]
        actual = encode_like(examples.table, target, frame[name]).astype(np.intp)
        is_new = actual == target.width
        codes, new = pd.factorize(frame[name][is_new])
        if len(new) > target.width + 20:
            raise InputError(f"The classes in this file's {quote(name)} are not the table's.")
        actual[is_new] += codes
        return cls(frame, actual, (*examples.classes, *map(label, new.tolist())))

    def __len__(self) -> int:
        return len(self.actual)

    @property
    def nbytes(self) -> int:
        return int(self.frame.memory_usage().sum())


@dataclass(frozen=True)
class Trial:
    """One tree, tested on some rows."""

    tree: Tree
    test: Labelled

    @cached_property
    def predictions(self) -> Predictions:
        return predict(self.tree, self.test.frame)

    @property
    def predicted(self) -> Array:
        return self.predictions.classes

    @property
    def right(self) -> int:
        return int((self.predicted == self.test.actual).sum())

    @property
    def nbytes(self) -> int:
        return 2 * self.tree.nbytes + self.test.nbytes

    @cached_property
    def right_by_node(self) -> tuple[Array, Array]:
        """For each node: test rows it would get right as a leaf, and right ones that end at it."""
        nodes, ends = len(self.tree.arrays.stop), self.predictions.ends
        majority = self.tree.arrays.majority
        as_leaf = np.zeros(nodes, np.intp)
        for each in np.unique(majority):
            ending = np.bincount(ends[self.test.actual == each], minlength=nodes)
            as_leaf += self.tree.subtree_sums(ending) * (majority == each)
        return as_leaf, np.bincount(ends[self.predicted == self.test.actual], minlength=nodes)


@dataclass(frozen=True)
class Evaluation:
    """The results of one trial, or of all the folds of a cross-validation."""

    classes: tuple[str, ...]
    actual: Array
    predicted: Array
    row_numbers: Array
    folds: Array  # the trial that tested each row
    majority_right: int  # how many rows the training rows' majority would get right

    @classmethod
    def of(cls, trials: Iterable[Trial]) -> "Evaluation":
        parts, classes, majority_right = [], tuple[str, ...](), 0
        for fold, trial in enumerate(trials):
            test, classes = trial.test, trial.test.classes
            majority_right += int((test.actual == trial.tree.root.majority).sum())
            numbers = test.frame.index.to_numpy() + 1
            parts.append((test.actual, trial.predicted, numbers, np.full(len(test), fold)))
        actual, predicted, numbers, folds = map(np.concatenate, zip(*parts, strict=True))
        return cls(classes, actual, predicted, numbers, folds, majority_right)

    def __len__(self) -> int:
        return len(self.actual)

    @property
    def right(self) -> int:
        return int((self.predicted == self.actual).sum())

    @property
    def unclassified(self) -> int:
        return int((self.predicted == UNCLASSIFIED).sum())

    @property
    def wrong(self) -> int:
        return len(self) - self.right - self.unclassified

    @property
    def confusion(self) -> Array:
        """`[actual, predicted]`, with one more column for the unclassified rows."""
        size = len(self.classes)
        return tally((size, size + 1), self.actual, self.predicted % (size + 1))

    @property
    def missed(self) -> Array:
        """The places of the wrong and the unclassified rows, in table order."""
        places = np.flatnonzero(self.predicted != self.actual)
        return places.take(self.row_numbers[places].argsort())

    @property
    def nbytes(self) -> int:
        return 4 * self.row_numbers.nbytes


def train(examples: Examples, rows: Array, conventions: Conventions, noise: float = 0) -> Tree:
    """A tree that has seen only these rows, even for its bins and fill-in values."""
    training = subset(examples, rows)
    return grow(with_label_noise(training, noise) if noise else training, conventions)


def with_label_noise(examples: Examples, share: float, seed: int = 0) -> Examples:
    """The examples with this share of their classes changed to another at random."""
    target, random = examples.target, np.random.default_rng(seed)
    rows = random.permutation(len(examples))[: round(share * len(examples))]
    classes = target.cells.copy()
    classes[rows] = (
        classes[rows] + random.integers(1, max(2, target.width), len(rows))
    ) % target.width
    return replace(examples, target=replace(target, cells=classes))


def accuracy_by_depth(trial: Trial) -> tuple[list[float], list[float]]:
    """Training and test accuracy had the tree stopped at depth 0, 1, 2 and so on."""
    tree = trial.tree

    def by_depth(as_leaf: Array, ending: Array, rows: int) -> list[float]:
        above = np.cumsum([0, *(ending[level].sum() for level in tree.levels)])
        return [(above[d] + as_leaf[level].sum()) / rows for d, level in enumerate(tree.levels)]

    fitted = tree.arrays.counts.max(axis=0)
    training = by_depth(fitted, np.where(tree.arrays.is_split, 0, fitted), len(tree.examples))
    return training, by_depth(*trial.right_by_node, len(trial.test))
