from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix

from id3core.data.catalog import load_dataset
from id3core.data.table import Kind, Missing, Table
from id3core.learn import holdout
from id3core.learn.choices import LEAF
from id3core.learn.conventions import PRESETS, TEXTBOOK
from id3core.learn.encode import encode
from id3core.learn.evaluate import Evaluation, Trial, accuracy_by_depth, train, with_label_noise
from id3core.learn.grow import grow
from id3core.learn.reduced_error import prune
from id3core.teach import assess
from id3core.teach.assess import Method, Plan
from tests.support import conventions, frames


def plan_for(name, method, size, rules=TEXTBOOK):
    return Plan(method, size, examples=encode(load_dataset(name)), conventions=rules)


@pytest.mark.parametrize("name", ["credit", "penguins", "contact_lenses"])
@pytest.mark.parametrize("preset", ["textbook", "weka"])
def test_confusion_matrix_is_scikit_learns(name, preset):
    plan = plan_for(name, Method.FOLDS, 5, PRESETS[preset])
    actual = [v for trial in plan.trials() for v in trial.test.frame[plan.examples.target.name]]
    said = [v or "unclassified" for trial in plan.trials() for v in trial.predictions.values()]
    result = Evaluation.of(plan.trials())
    expected = confusion_matrix(actual, said, labels=[*result.classes, "unclassified"])
    assert result.confusion.tolist() == expected[:-1].tolist()
    assert sorted(result.row_numbers) == list(range(1, len(plan.examples) + 1))


def test_playtennis_misses_row_11_because_of_a_tie():
    plan = plan_for("playtennis", Method.LAST_ROWS, 4)
    result = Evaluation.of(plan.trials())
    assert (result.right, result.majority_right, result.row_numbers[result.missed].tolist()) == (
        3,
        3,
        [11],
    )
    *_, cause = assess.look_into(plan.trial(0), result, result.missed[0])
    assert "“temperature” and “humidity” tied at 0.811" in cause
    assert "Had “humidity” won" in cause


def test_a_stratified_split_keeps_proportions_and_follows_its_seed():
    classes = np.repeat([0, 1, 2], [70, 20, 10])
    split = holdout.stratified(classes, 0.3, seed=1)
    assert np.bincount(classes[split.test]).tolist() == [21, 6, 3]
    assert split.test.tolist() == holdout.stratified(classes, 0.3, seed=1).test.tolist()
    assert split.test.tolist() != holdout.stratified(classes, 0.3, seed=2).test.tolist()


def test_bins_and_fill_ins_come_from_training_rows_only():
    frame = pd.DataFrame(
        {
            "n": [0, 4, 10, 1000, 1000, 1000],
            "c": ["a", "a", None, "b", "b", "b"],
            "y": list("pqpqpq"),
        }
    )
    table = replace(Table.from_frame(frame), missing=Missing.COMMON)
    examples = encode(table.with_role("n", kind=Kind.EQUAL_WIDTH, bins=2))
    numbers, words = train(examples, np.arange(3), TEXTBOOK).examples.attributes
    assert (numbers.cuts, words.fill) == ((5,), "a")


def test_credit_overfits_and_each_depth_matches_a_tree_stopped_there():
    trial = plan_for("credit", Method.SPLIT, 30).held_out()
    training, test = accuracy_by_depth(trial)
    assert training[-1] == 1
    assert test[-1] < min(0.75, max(test))
    for depth in range(len(test)):
        stopped = grow(trial.tree.examples, replace(TEXTBOOK, max_depth=depth))
        assert (training[depth], test[depth]) == (
            stopped.right / 700,
            Trial(stopped, trial.test).right / 300,
        )


def test_label_noise_changes_just_that_share():
    examples = encode(load_dataset("iris"))
    assert (with_label_noise(examples, 0.2).target.cells != examples.target.cells).sum() == 30


@given(frames(), conventions(), st.booleans())
def test_pruning_never_lowers_validation_accuracy(frame, rules, cut_ties):
    assume(len(frame) >= 6)
    plan = Plan(Method.SPLIT, 25, examples=encode(Table.from_frame(frame)), conventions=rules)
    validation, test = plan.for_pruning(test_rows_steer=False)
    grown_on = validation.tree.examples.table.frame.index
    assert sorted([*grown_on, *validation.test.frame.index, *test.test.frame.index]) == list(
        frame.index
    )

    before, leaves = validation.right, {}
    for cut in prune(validation, test, cut_ties):
        leaves[cut.node.path] = LEAF
        pruned = grow(validation.tree.examples, rules, leaves)
        now = Trial(pruned, validation.test).right
        assert now >= before + (not cut_ties)
        assert (now, Trial(pruned, test.test).right, pruned.root.subtree_size) == (
            cut.validation_right,
            cut.test_right,
            cut.size,
        )
        before = now
