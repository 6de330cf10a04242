"""A plan for testing a tree, and its results in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
import pandas as pd

from id3core.data.words import listed, plural, quote, sentence_case, short
from id3core.learn import holdout
from id3core.learn.conventions import Conventions
from id3core.learn.evaluate import Evaluation, Labelled, Trial, train
from id3core.learn.examples import Examples
from id3core.learn.holdout import Holdout
from id3core.learn.predict import UNCLASSIFIED, Prediction
from id3core.learn.reduced_error import Cut
from id3core.teach.compare import fixing_tie
from id3core.teach.phrases import asked_at, where

USUAL_SHARE = 0.3


class Method(StrEnum):
    TRAINING = "the training rows"
    LAST_ROWS = "the last rows"
    SPLIT = "a stratified split"
    FOLDS = "folds (cross-validation)"
    FILE = "an uploaded file"


METHODS = {
    Method.TRAINING: ("This flatters the tree: ID3 made it to fit these very rows, noise and all."),
    Method.LAST_ROWS: "The tree was grown on the rows above these, and has not seen them.",
    Method.SPLIT: "The test rows were drawn at random, keeping the classes in proportion.",
    Method.FOLDS: "Each row was tested once, by a tree grown on the other folds.",
    Method.FILE: "The tree was grown on the whole table and tested on the file.",
}


@dataclass(frozen=True)
class Plan:
    method: Method
    size: int = 0  # rows, per cent or folds, as the method has it
    seed: int = 0
    file_id: str = ""
    examples: Examples = field(kw_only=True, compare=False)
    conventions: Conventions = field(kw_only=True, compare=False)
    file: Labelled | None = field(default=None, kw_only=True, compare=False)

    @property
    def is_private(self) -> bool:
        return self.file is not None

    def trials(self) -> Iterator[Trial]:
        return map(self._run, self._holdouts())

    def trial(self, fold: int) -> Trial:
        return self._run(self._holdouts()[fold])

    def held_out(self, noise: float = 0) -> Trial:
        """One trial on rows that the tree has not seen."""
        return self._run(self._unseen(), noise)

    def held_out_words(self) -> str:
        if self.method in (Method.TRAINING, Method.FOLDS):
            return (
                f"This needs one set of unseen rows, so a stratified {USUAL_SHARE:.0%} is held out."
            )
        return METHODS[self.method]

    def for_pruning(self, test_rows_steer: bool) -> tuple[Trial, Trial]:
        """The validation trial and the test trial of one tree."""
        rows = self._unseen()
        if test_rows_steer:
            return (trial := self._run(rows)), trial
        inner = holdout.stratified(self.examples.target.cells[rows.training], 1 / 3, self.seed)
        test = self._run(Holdout(rows.training[inner.training], rows.test))
        return Trial(test.tree, Labelled.of(self.examples, rows.training[inner.test])), test

    def _holdouts(self) -> list[Holdout]:
        classes, everything = self.examples.target.cells, np.arange(len(self.examples))
        match self.method:
            case Method.LAST_ROWS:
                return [holdout.last_rows(len(classes), self.size)]
            case Method.SPLIT:
                return [holdout.stratified(classes, self.size / 100, self.seed)]
            case Method.FOLDS:
                return holdout.folds(classes, self.size, self.seed)
        return [Holdout(everything, everything)]

    def _unseen(self) -> Holdout:
        if self.method in (Method.TRAINING, Method.FOLDS):
            return holdout.stratified(self.examples.target.cells, USUAL_SHARE, self.seed)
        return self._holdouts()[0]

    def _run(self, rows: Holdout, noise: float = 0) -> Trial:
        tree = train(self.examples, rows.training, self.conventions, noise)
        return Trial(tree, self.file or Labelled.of(self.examples, rows.test))


def share(right: float, rows: float) -> str:
    """
    >>> share(3, 4), share(2, 3), share(99_999, 100_000)
    ('75%', '66.7%', '99.9%')
    """
    return percent(right / rows)


def percent(accuracy: float) -> str:
    """Only all is 100%, and only none is 0%."""
    if 0 < accuracy < 1:
        accuracy = min(max(accuracy, 0.001), 0.999)
    return f"{accuracy:.1%}".replace(".0%", "%")


def describe_miss(result: Evaluation, place: int) -> str:
    def name(code: int) -> str:
        return short(result.classes[code], result.classes)

    said = result.predicted[place]
    verdict = "unclassified" if said == UNCLASSIFIED else f"called {name(said)}"
    return f"Row {result.row_numbers[place]}: is {name(result.actual[place])}, {verdict}"


def look_into(trial: Trial, result: Evaluation, place: int) -> tuple[Prediction, pd.DataFrame, str]:
    """A missed row's prediction, the row itself, and the tie behind the miss if there is one."""
    within = int(np.flatnonzero(trial.test.frame.index == result.row_numbers[place] - 1)[0])
    prediction, row = trial.predictions[within], trial.test.frame.iloc[[within]]
    found = fixing_tie(prediction.node, row, result.classes[result.actual[place]])
    if found is None:
        return prediction, row, ""
    tie, fix = found
    names = listed([quote(candidate.short_name) for candidate in tie.best])
    cause = (
        f"{sentence_case(where(tie.node))}, {names} tied at "
        f"{tie.conventions.show(tie.best[0].score)}"
        f", and {asked_at(tie.node)} won only by its place among the columns."
    )
    if fix:
        cause = f"A tie caused this miss. {cause} Had {quote(fix)} won, the row would be right."
    return prediction, row, cause


def describe_depth(training: Sequence[float], test: Sequence[float], depth: int) -> str:
    best = int(np.argmax(test))
    scores = (
        f"{percent(training[depth])} of the training rows right, and {percent(test[depth])} "
        "of the test rows"
    )
    if depth == best:
        remark = "No depth does better on the test rows."
    elif depth > best and test[depth] < test[best]:
        remark = (
            f"Depth {best} did better on the test rows: the deeper splits may fit accidents of "
            "the training rows."
        )
    else:
        remark = (
            f"The best for the test rows is depth {best}."
            if depth < best
            else "The extra depth has not helped."
        )
    start = (
        "At depth 0 the tree is one leaf, and gets"
        if depth == 0
        else f"Stopped at depth {depth}, the tree gets"
    )
    return f"{start} {scores}. {remark}"


def describe_cut(validation: Trial, test: Trial, cuts: Sequence[Cut], made: int) -> str:
    rows, size = len(validation.test), validation.tree.root.subtree_size
    if made == 0:
        outlook = "Working upwards, a split becomes a leaf wherever that does better."
        return (
            f"The unpruned tree has {plural(size, 'node')} and gets {validation.right:,} of "
            f"{plural(rows, 'validation row')} right ({share(validation.right, rows)}). "
            + (outlook if cuts else "No cut would do better, so it stays as it is.")
        )
    cut, before = cuts[made - 1], cuts[made - 2].validation_right if made > 1 else validation.right
    words = (
        f"{sentence_case(where(cut.node))}, the split on {asked_at(cut.node)} "
        f"becomes the leaf {quote(cut.node.short_verdict())}. Validation accuracy goes from "
        f"{share(before, rows)} to {share(cut.validation_right, rows)}."
    )
    if made < len(cuts):
        return words
    is_worse = cut.test_right < test.right
    warning = " Few validation rows reach a deep node, so they can mislead." if is_worse else ""
    return (
        f"{words} Done: {plural(cut.size, 'node')} of {size:,} are left, and test "
        "accuracy went from "
        f"{share(test.right, len(test.test))} to {share(cut.test_right, len(test.test))}.{warning}"
    )


def accuracy_by_cut(validation: Trial, test: Trial, cuts: Sequence[Cut]) -> dict[str, list[float]]:
    steering = [validation.right, *(cut.validation_right for cut in cuts)]
    series = {"validation rows": [right / len(validation.test) for right in steering]}
    if test is not validation:
        reported = [test.right, *(cut.test_right for cut in cuts)]
        series["test rows"] = [right / len(test.test) for right in reported]
    return series
