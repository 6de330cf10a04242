"""Simulated students, whose arithmetic here shares no code with the checker's."""

import math
import random
from collections import Counter
from functools import cache

import pytest

from id3core.learn.conventions import PRESETS
from id3core.learn.grow import grow
from id3core.learn.stop import Stop
from id3core.teach import hints
from id3core.teach.attempt import Attempt
from id3core.teach.by_hand import Slip
from id3core.teach.checker import Asks, Blank, Checker
from id3core.teach.choice_checker import Decision, mark_decision
from id3core.teach.marks import Verdict
from id3core.teach.steps import Steps
from id3core.teach.working import Working
from tests.support import random_frame, tree_of

TABLES = 200


def same(figure):
    return figure


def entropy(counts, log=math.log2, write=same):
    return -sum(
        write(write(n / sum(counts)) * write(log(write(n / sum(counts))))) for n in counts if n
    )


def gain(branches, log=math.log2, weights=None, parent=None):
    counts = [sum(each) for each in zip(*branches, strict=True)]
    weights = weights or [sum(branch) / sum(counts) for branch in branches]
    left = sum(w * entropy(branch, log) for w, branch in zip(weights, branches, strict=True))
    return entropy(parent or counts, log) - left


def counted(frame, attribute):
    groups = frame.groupby(attribute, sort=False)["class"]
    return [[int((classes == c).sum()) for c in ("c0", "c1", "c2")] for _, classes in groups]


@cache
def case(seed, depth):
    """A random node, an attribute there, and its counts there and in the whole table."""
    dice = random.Random(seed)
    frame = random_frame(seed, rows=dice.randint(12, 20), classes=dice.choice([2, 2, 3]))
    nodes = [n for n, d in tree_of(frame).root.walk() if d == depth and n.candidates]
    if not nodes:
        return case(seed + 10**6, depth)
    working = Working(dice.choice(nodes))
    name = dice.choice(working.candidates).name
    return working, name, counted(frame.iloc[working.rows], name), counted(frame, name)


def mark_gain(working, name, figure, decimals=3):
    blank = Blank(Asks.GAIN, name)
    return Checker(working, {blank: f"{figure:.{decimals}f}"}).marks[blank]


def totals(branches):
    return [sum(each) for each in zip(*branches, strict=True)]


def one_moved(branches, _):
    first = list(branches[0])
    most = first.index(max(first))
    first[most] -= 1
    first[1 if most == 0 else 0] += 1
    return gain([first, *branches[1:]], parent=totals(branches))


STUDENTS = [
    (Slip.MISCOUNT, 0, one_moved),
    (Slip.LN, 0, lambda b, _: gain(b, math.log)),
    (Slip.LOG10, 0, lambda b, _: gain(b, math.log10)),
    (Slip.LOST_MINUS, 0, lambda b, _: -gain(b)),
    (Slip.UNWEIGHTED, 0, lambda b, _: gain(b, weights=[1 / len(b)] * len(b))),
    (
        Slip.WRONG_WEIGHTS,
        1,
        lambda b, whole: gain(b, weights=[sum(n) / sum(totals(whole)) for n in b]),
    ),
    (
        Slip.WRONG_WEIGHTS,
        0,
        lambda b, _: gain(b, weights=[sum(n) / sum(totals(b)) for n in b[::-1]]),
    ),
    (Slip.WHOLE_TABLE, 1, lambda b, whole: gain(whole)),
    (Slip.WHOLE_TABLE, 1, lambda b, whole: gain(b, parent=totals(whole))),
    (Slip.REMAINDER_AS_GAIN, 0, lambda b, _: entropy(totals(b)) - gain(b)),
]


@pytest.mark.parametrize(("slip", "depth", "student"), STUDENTS)
def test_a_slip_is_named_from_the_gain_alone(slip, depth, student):
    named, seed = [], 0
    while len(named) < TABLES:
        working, name, branches, whole = case(seed := seed + 1, depth)
        answer = student(branches, whole)
        if abs(round(answer, 3) - gain(branches)) > 0.001:
            slips = mark_gain(working, name, answer).slips
            named.append(slip in slips and len(slips) <= 2)
    assert sum(named) >= 0.95 * TABLES


def test_slips_of_choice_are_named():
    seen, seed = Counter(), 0
    while len(seen) < 3 or min(seen.values()) < TABLES:
        working, *_ = case(seed := seed + 1, 1)
        tree, lowest = working.node.tree, min(working.candidates, key=lambda c: c.score)
        tries = [(Slip.USED_TWICE, working, tree.root.attribute.name)]
        tries += [(Slip.LOWEST_GAIN, working, lowest.name)] * (not lowest.is_best)
        if pure := next(tree.stopped(Stop.PURE), None):
            tries.append((Slip.SPLIT_PURE, Working(pure), "a0"))
        for slip, at, name in tries:
            assert slip in mark_decision(Checker(at, {}), Decision(name)).slips
            seen[slip] += 1


@pytest.mark.parametrize("decimals", [2, 3])
@pytest.mark.parametrize("rounds", ["at the end", "each entropy", "everything"])
def test_a_correct_student_is_never_marked_wrong(decimals, rounds):
    def write(figure):
        return (
            math.copysign(math.floor(abs(figure) * 10**decimals + 0.5 + 1e-9), figure)
            / 10**decimals
        )

    line, inner = (
        same if rounds == "at the end" else write,
        write if rounds == "everything" else same,
    )
    for seed in range(TABLES):
        working, name, branches, _ = case(seed, seed % 2)
        rows, before = sum(totals(branches)), line(entropy(totals(branches), write=inner))
        left = sum(inner(inner(sum(b) / rows) * line(entropy(b, write=inner))) for b in branches)
        answers = {Blank(Asks.GAIN, name): before - left}
        if seed % 3:
            answers |= {Blank(Asks.IMPURITY): before, Blank(Asks.REMAINDER, name): left}
        checker = Checker(working, {blank: f"{x:.{decimals}f}" for blank, x in answers.items()})
        assert checker.first_wrong is None, (seed, checker.marks)


def test_a_random_wrong_number_is_rarely_diagnosed():
    dice = random.Random(0)
    marks = [mark_gain(*case(seed, seed % 2)[:2], dice.random()) for seed in range(2 * TABLES)]
    assert sum(bool(mark.slips) for mark in marks) < 0.06 * len(marks)


@pytest.fixture
def root():
    return Working(tree_of("playtennis").root)


@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        *[("outlook", text, Verdict.RIGHT) for text in ("0.247", "0,247", ".25", " 0.2467 bits")],
        ("outlook", "0.246", Verdict.ROUNDED),
        ("temperature", "0.0289", Verdict.ROUNDED),
        ("wind", "0.0478", Verdict.ROUNDED),
        ("humidity", "0.151", Verdict.ROUNDED),
        ("humidity", "0.155", Verdict.ROUNDED),
        ("outlook", "0.156", Verdict.OTHER_CONVENTION),
        *[("outlook", text, Verdict.WRONG) for text in ("0.3", "0", "0.5", "lots", "1/0")],
    ],
)
def test_playtennis_gains(root, name, text, verdict):
    assert (
        Checker(root, {Blank(Asks.GAIN, name): text}).marks[Blank(Asks.GAIN, name)].verdict
        == verdict
    )


def test_it_does_not_guess(root):
    mark = mark_gain(root, "outlook", 0.555)
    assert (mark.slips, mark.remark) == ((), "None of the usual slips gives this answer.")


def test_two_slips_are_both_named():
    pure = Working(tree_of("playtennis").root.child(1))
    assert mark_decision(Checker(pure, {}), Decision("outlook")).slips == (
        Slip.SPLIT_PURE,
        Slip.USED_TWICE,
    )


def test_later_lines_follow_from_the_first_wrong_one(root):
    lines = {
        Blank(Asks.COUNT, "outlook", 0, 0): "4",
        Blank(Asks.COUNT, "outlook", 0, 1): "1",
        Blank(Asks.IMPURITY, "outlook", 0): "0.722",
        Blank(Asks.IMPURITY, "outlook", 1): "0/4",
        Blank(Asks.GAIN, "outlook"): "0.336",
    }
    checker = Checker(root, lines)
    assert [mark.verdict.name for mark in checker.marks.values()] == [
        "WRONG",
        "WRONG",
        "FOLLOWS",
        "RIGHT",
        "FOLLOWS",
    ]
    assert hints.line_title(root, checker.first_wrong) == "the count of “no” under outlook = sunny"


def test_an_answer_from_another_preset_is_called_that():
    leaf = mark_decision(Checker(Working(tree_of("xor").root), {}), Decision(leaf_class=0))
    split = mark_decision(Checker(Working(tree_of("xor", PRESETS["weka"]).root), {}), Decision("A"))
    empty = mark_decision(Checker(Working(Steps(tree_of("restaurant"))[5].node), {}), Decision())
    assert {leaf.verdict, split.verdict, empty.verdict} == {Verdict.OTHER_CONVENTION}
    assert ["weka" in leaf.remark, "textbook" in split.remark, "weka" in empty.remark] == [True] * 3


def test_work_goes_on_down_the_students_own_tree_and_slips_are_summed_up():
    tree, attempt = tree_of("mushrooms"), Attempt()
    for name in ("size", "points"):
        attempt.decide(Checker(Working(tree.root), {}), Decision(name))
    node = Steps(grow(tree.examples, choices=attempt.choices))[attempt.step].node
    assert node.condition == "points = yes"
    for blank in (Blank(Asks.IMPURITY), Blank(Asks.GAIN, "size")):
        attempt.record(Checker(Working(node), {blank: "0.693"}))
    assert attempt.summary() == [
        "The wrong logarithm (ln): 2 times. This one recurred.",
        "The lowest gain chosen: 1 time.",
    ]
