import msgspec
import pytest

from id3core.draw.tree import title_of
from id3core.export.text import to_rules
from id3core.learn.choices import LEAF, Choice
from id3core.learn.grow import grow
from id3core.learn.split import Split
from id3core.teach.attempt import Attempt
from id3core.teach.checker import Asks, Blank, Checker
from id3core.teach.choice_checker import Decision
from id3core.teach.narrate import outcome
from id3core.teach.steps import Steps
from id3core.teach.working import Working
from tests.support import tree_of


def stored(value):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=type(value))


@pytest.mark.parametrize(
    "choice", [LEAF, Choice(leaf_class=1), Choice(Split("a")), Choice(Split("x", 2.45))]
)
def test_a_choice_is_stored_whole(choice):
    assert stored(choice) == choice


def test_an_attempt_is_stored_whole():
    tree, attempt = tree_of("iris"), Attempt()
    attempt.decide(Checker(Working(tree.root), {}), Decision(tree.examples.attributes[3].name))
    working = Working(Steps(grow(tree.examples, choices=attempt.choices))[3].node)
    attempt.answers[Blank(Asks.IMPURITY)] = "0.693"
    attempt.record(checker := Checker(working, attempt.answers))
    attempt.decide(checker, Decision(leaf_class=1))
    attempt.take_hint(None)
    attempt.take_hint(Blank(Asks.COUNT, "a", 0, 1))
    attempt.doubts |= attempt.mistakes.keys()
    assert all(vars(attempt)[name] for name in vars(attempt) if name != "decided")
    assert stored(attempt) == attempt


def test_a_double_click_decides_once():
    checker, attempt = Checker(Working(tree_of("playtennis").root), {}), Attempt()
    attempt.decide(checker, Decision("outlook"))
    after = stored(attempt)
    for decision in (Decision("outlook"), Decision("wind")):
        attempt.decide(checker, decision)
    assert (attempt, attempt.step) == (after, 2)


@pytest.mark.parametrize(("name", "step"), [("contradiction", 7), ("restaurant", 5)])
def test_of_tied_classes_the_leaf_takes_the_students(name, step):
    id3, attempt = tree_of(name), Attempt(step)
    attempt.decide(Checker(Working(Steps(id3)[step].node), {}), Decision(leaf_class=1))
    first, second = id3.examples.classes
    own = grow(id3.examples, choices=attempt.choices)
    leaf = Steps(own)[step].node
    assert attempt.accepted.remark == f"It ties with “{first}”; we follow your choice."
    assert (title_of(leaf), leaf.stop) == (second, Steps(id3)[step].node.stop)
    assert outcome(Working(leaf)).endswith(f"“{second}” (the classes tie, and you chose it).")
    (changed,) = set(to_rules(own).splitlines()) - set(to_rules(id3).splitlines())
    assert f"{leaf.condition} then {id3.examples.target.name} = {second}" in changed
