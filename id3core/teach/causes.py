"""Why two trees part where they do.

Each tree's split is scored by the other's criterion. If a tree would do as well with the other's
split, one of its rules has kept it from that, or a tie has. If not, the criteria disagree.
"""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

import numpy as np

from id3core.data.words import WIDTH, amount, label, listed, plural, quote, sentence_case
from id3core.learn import cuts
from id3core.learn.margins import tolerance
from id3core.learn.prune import C45_SLACK, as_c45
from id3core.learn.stop import Stop
from id3core.learn.tree import Node
from id3core.teach.narrate import why_leaf
from id3core.teach.parting import Pair, Side, first_parting
from id3core.teach.phrases import asked_at, so_many, where
from id3core.teach.rulebook import tie_rule
from id3core.teach.working import Candidate, Working, gain_name, shown_apart

T = TypeVar("T")
MOST_SCORES = 6


class Cause(StrEnum):
    CRITERION = "another criterion"
    AVERAGE = "the average-gain rule"
    CHARGE = "the charge for cuts"
    FEW_ROWS = "too few rows"
    TIE = "a tie"
    TWO_WAY = "two branches, or one for each value"
    MISSING = "shared missing values"
    UNTRIED = "a cut that is not tried"
    ZERO_GAIN = "zero gain"
    LIMIT = "stopping early"
    EMPTY = "an empty branch"
    PRUNING = "pruning"


class Reason(NamedTuple):
    cause: Cause
    words: str


class Comparison(NamedTuple):
    sentence: str
    parting: Pair | None = None
    reason: Reason | None = None
    remarks: tuple[str, ...] = ()
    scores: tuple[tuple[str, ...], ...] = ()  # an attribute, and its figure under each


class _At(NamedTuple):
    """One tree, at the parting."""

    side: Side
    node: Node
    working: Working | None  # as it was grown; None if pruning has changed the node

    @property
    def name(self) -> str:
        return self.side.name


def compare(left: Side, right: Side) -> Comparison:
    parting, alike = first_parting(left.tree, right.tree)
    remarks = (_on_thresholds(left, right, alike),) if alike else ()
    if parting is None:
        sentence = "The two trees divide the rows alike." if alike else "The trees are the same."
        return Comparison(sentence, remarks=remarks + _on_new_rows(left, right, bool(alike)))
    one, other = (
        _At(side, node, Working(grown) if grown else None)
        for side, node in zip((left, right), parting, strict=True)
        for grown in [side.as_grown(node)]
    )
    place = parting.right if parting.right.is_empty else parting.left
    acts = (f"{at.name} {_act(at.node, facing.node)}" for at, facing in _both_ways(one, other))
    sentence = f"They first part {where(place)}: {', and '.join(acts)}."
    return Comparison(sentence, parting, _reason(one, other), remarks, _scores(one, other))


def _both_ways(one: T, other: T) -> list[tuple[T, T]]:
    return [(one, other), (other, one)]


def _act(node: Node, facing: Node) -> str:
    if node.is_leaf:
        is_classed = node.majority is not None
        return f"has the leaf {quote(node.short_verdict())}" if is_classed else "gives no class"
    if facing.is_empty:
        return "has no such branch"
    asks = f"asks {quote(node.split.question(node.tree.examples, WIDTH))}"
    if facing.is_leaf or facing.attribute.name != node.attribute.name:
        return asks
    branches = len(node.branches)
    return asks + f" with {branches:,} branches" * (branches != len(facing.branches))


def _reason(one: _At, other: _At) -> Reason:
    if other.node.is_leaf and not one.node.is_leaf:
        one, other = other, one
    if other.node.is_leaf and None not in (one.node.majority, other.node.majority):
        return _tied_classes(one.node)
    if one.node.is_empty:
        rules = (
            f"{at.name} gives it {at.side.tree.conventions.empty_branch}" for at in (one, other)
        )
        words = (
            "; ".join(rules) if other.node.is_empty else f"only {one.name} keeps a branch for it"
        )
        return Reason(Cause.EMPTY, f"No row here has that value: {words}.")
    if one.working is None:
        return _pruning(one)
    if one.node.is_leaf:
        return _stopping(one.name, one.working, _split_at(other))
    if other.working is None:
        return _pruning(other)
    return _choosing((one.name, one.working), (other.name, other.working))


def _split_at(at: _At) -> Candidate:
    return (at.working or Working(at.node)).tried(at.node.split)


def _stopping(name: str, working: Working, theirs: Candidate) -> Reason:
    """Why one has a leaf where the other has a split."""
    node, conventions = working.node, working.conventions
    if node.stop == Stop.MIN_ROWS:
        return Reason(
            Cause.FEW_ROWS,
            f"{sentence_case(name)} needs {conventions.fewest_rows:,} to split, and this node has "
            f"{so_many(node.size, working.examples)}.",
        )
    if node.stop in (Stop.NO_CANDIDATE, Stop.NONE_ELIGIBLE, Stop.ZERO_GAIN):
        own, slack = working.candidate(theirs.name), tolerance(working.examples, conventions)
        if own and _plain(own, working).gain > slack:
            return _ruled_out(name, working, own)
        has_gain = _plain(theirs, working).gain > slack
        if has_gain or node.stop == Stop.NO_CANDIDATE:
            return _barred(name, working, theirs) or _untried(name, working, theirs)
        return Reason(
            Cause.ZERO_GAIN,
            f"Splitting on {quote(theirs.question)} has no {gain_name(conventions)}, and {name} "
            "makes a leaf where it finds none.",
        )
    return Reason(Cause.LIMIT, f"For {name}, {why_leaf(node)}.")


def _choosing(one: tuple[str, Working], other: tuple[str, Working]) -> Reason:
    """Why they have different splits."""
    views = [
        (name, working, working.tried(working.node.split), facing.tried(facing.node.split))
        for (name, working), (_, facing) in _both_ways(one, other)
    ]
    for name, working, mine, theirs in views:
        if mine.name == theirs.name and (reason := _in_another_form(name, working, theirs)):
            return reason
    ties = [_tie(*view) for view in views]
    for find in (_kept_from, _not_tried):
        for view, (tie, facing_tie) in zip(views, _both_ways(*ties), strict=True):
            if not tie and (reason := find(*view)):
                more = f" {facing_tie[0]}, and {facing_tie[1]}." if facing_tie else ""
                return reason._replace(words=reason.words + more)
    if ties[0] and ties[1]:
        return Reason(Cause.TIE, f"{ties[0][0]}: {ties[0][1]}, and {ties[1][1]}.")
    sentences = (
        f"{tie[0]}, and {tie[1]}." if tie else _preference(*view)
        for view, tie in zip(views, ties, strict=True)
    )
    return Reason(Cause.TIE if any(ties) else Cause.CRITERION, " ".join(sentences))


def _kept_from(name: str, working: Working, mine: Candidate, theirs: Candidate) -> Reason | None:
    own, slack = working.candidate(theirs.name), tolerance(working.examples, working.conventions)
    if own and not own.is_best:
        is_outscored = own.score < mine.score - slack
        if not is_outscored or (own.charge and _lead(own, mine, working) >= 0):
            return _ruled_out(name, working, own, mine)
    if _lead(theirs, mine, working) < 0 or not (barred := _barred(name, working, theirs)):
        return None
    figures = _figures(_plain(theirs, working), _plain(mine, working))
    return barred._replace(words=f"{barred.words} Yet for the other tree's split, the {figures}.")


def _ruled_out(
    name: str, working: Working, own: Candidate, mine: Candidate | None = None
) -> Reason:
    """By one of C4.5's rules."""
    conventions, asked = working.conventions, quote(own.question)
    slack, criterion = tolerance(working.examples, conventions), conventions.scoring.name
    if own.charge and (own.gain <= slack or (mine and own.score < mine.score - slack)):
        before, charge = _plain(own, working).gain, own.charge
        words = (
            f"{asked} gains {conventions.show(before)}, but {name} takes off "
            f"{conventions.show(charge)} for trying {own.cuts_charged:,} cuts"
        )
        if mine and own.gain > slack:
            return Reason(Cause.CHARGE, f"{words}. Then its {_figures(own, mine)}.")
        return Reason(Cause.CHARGE, f"{words}, which leaves none.")
    if own.gain <= slack:
        return Reason(Cause.ZERO_GAIN, f"{asked} has no gain, so {name} leaves it out.")
    if working.average_gain is None:
        return Reason(
            Cause.AVERAGE,
            f"{asked} has too many values to count in the average gain. With nothing else to "
            f"average, {name} lets no attribute win.",
        )
    gain, average = shown_apart(own.gain, working.average_gain, conventions)
    return Reason(
        Cause.AVERAGE,
        f"{asked} has a {criterion} of {conventions.show(own.figure)}, but {name} rules it out: "
        f"its gain of {gain} is below the average, {average}.",
    )


def _barred(name: str, working: Working, theirs: Candidate) -> Reason | None:
    """What keeps these conventions from making the other's split."""
    if reason := _in_another_form(name, working, theirs):
        return reason
    conventions, sizes = working.conventions, theirs.sizes
    least = float(conventions.min_branch)
    if theirs.attribute.is_numeric and np.isfinite(theirs.threshold):
        sizes = sizes[:2]  # without any branch for missing numbers
        least = float(cuts.least_side(sizes.sum(), working.examples.target.width, conventions))
    if cuts.is_allowed(np.sort(sizes)[-2:], least):
        return None
    return Reason(
        Cause.FEW_ROWS,
        f"{quote(theirs.question)} makes branches of {listed([amount(n) for n in sizes])}, and "
        f"{name} needs two with at least {so_many(least, working.examples)}.",
    )


def _in_another_form(name: str, working: Working, theirs: Candidate) -> Reason | None:
    """Whether these conventions would give that attribute other branches, whatever its score."""
    conventions, attribute = working.conventions, working.examples.attribute(theirs.name)
    asked = quote(theirs.short_name)
    if attribute.fill != theirs.attribute.fill:
        return Reason(
            Cause.TIE,
            f"Two values of {asked} are the most common, and {name} fills the gaps with "
            f"{quote(label(attribute.fill))}.",
        )
    any_split = replace(theirs.split, sides=None)
    own = replace(theirs, examples=working.examples, split=any_split)
    by_value = replace(theirs, split=any_split)
    values = min(len(own.sizes), len(by_value.sizes))
    if conventions.two_way != theirs.conventions.two_way and values > 2 and attribute.values:
        ways = _in_turn(conventions.two_way, "divides them in two", "gives each its own branch")
        return Reason(Cause.TWO_WAY, f"{asked} has {values:,} values here: {name} {ways}.")
    if missing := abs(own.unknown - theirs.unknown):
        shares = "shares such rows among the branches"
        ways = _in_turn(own.unknown > 0, shares, "takes “missing” as one more value")
        rows = so_many(missing, working.examples)
        return Reason(Cause.MISSING, f"{asked} is missing in {rows} here: {name} {ways}.")
    return None


def _in_turn(is_own: bool, way: str, other_way: str) -> str:
    return ", and the other ".join([way, other_way] if is_own else [other_way, way])


def _tie(name: str, working: Working, mine: Candidate, theirs: Candidate) -> tuple[str, str] | None:
    """If the other's choice ties with its own: a clause that says so, and one on who wins."""
    conventions, own = working.conventions, working.candidate(theirs.name)
    if own and own.is_best and own.name != mine.name:
        rule = "the one you chose" if working.followed else f"the {tie_rule(conventions)} column"
    elif mine.name == theirs.name and not _lead(theirs, mine, working):
        own, rule = theirs, "the first subset it tries" if mine.split.sides else "the lower cut"
        if _barred(name, working, theirs):
            return None
    else:
        return None
    both = f"{quote(mine.question)} and {quote(own.question)}"
    figure = conventions.show(mine.figure)
    return f"By {conventions.scoring.name}, {both} tie at {figure}", f"{name} takes {rule}"


def _not_tried(name: str, working: Working, mine: Candidate, theirs: Candidate) -> Reason | None:
    return _untried(name, working, theirs) if _lead(theirs, mine, working) >= 0 else None


def _untried(name: str, working: Working, theirs: Candidate) -> Reason:
    """The other's cut would do well enough and is allowed, but it never gets as far as a score."""
    conventions, own = working.conventions, working.candidate(theirs.name)
    if own and conventions.scoring.is_ratio and not conventions.cuts_by_ratio:
        gains = [_plain(each, working).gain for each in (own, theirs)]
        if gains[0] >= gains[1] - tolerance(working.examples, conventions):
            return Reason(
                Cause.CRITERION,
                f"{sentence_case(name)} places a cut by gain, and only then takes its ratio: "
                f"{quote(own.question)} gains {conventions.show(gains[0])}, and "
                f"{quote(theirs.question)} {conventions.show(gains[1])}.",
            )
    if theirs.split.sides:
        rule = f"past {cuts.MOST_VALUES} values, it does not try every subset"
    else:
        rule = f"it cuts only between numbers that differ by over {cuts.least_gap(conventions):.5f}"
    return Reason(Cause.UNTRIED, f"For {name}, {quote(theirs.question)} is no candidate: {rule}.")


def _preference(name: str, working: Working, mine: Candidate, theirs: Candidate) -> str:
    """With the figures that the table of scores has, wherever it has them."""
    own, conventions = working.candidate(theirs.name), working.conventions
    if own is None or own.name == mine.name:
        mine, own = _plain(mine, working), _plain(theirs, working)
    won, lost = shown_apart(mine.figure, own.figure, conventions)
    return (
        f"{sentence_case(name)} takes the {conventions.scoring.best} {conventions.scoring.name}: "
        f"{won}, against {lost} for {quote(own.question)}."
    )


def _plain(candidate: Candidate, working: Working) -> Candidate:
    """The same branches, by the criterion of this working and with no charge."""
    plain = replace(candidate, conventions=working.conventions, cuts_charged=0)
    return replace(plain, score=plain.own_score)


def _lead(one: Candidate, other: Candidate, working: Working) -> float:
    lead = _plain(one, working).score - _plain(other, working).score
    return lead if abs(lead) > tolerance(working.examples, working.conventions) else 0


def _figures(loser: Candidate, winner: Candidate) -> str:
    conventions = winner.conventions
    figures = [conventions.show(winner.figure)] * 2
    if abs(loser.score - winner.score) > tolerance(winner.examples, conventions):
        figures = list(shown_apart(loser.figure, winner.figure, conventions))
    return (
        f"{conventions.scoring.name} is {figures[0]}, against {figures[1]} for "
        f"{quote(winner.question)}"
    )


def _tied_classes(leaf: Node) -> Reason:
    names = [quote(leaf.tree.examples.short_class(each)) for each in leaf.largest_classes]
    return Reason(
        Cause.TIE,
        f"{listed(names)} tie for the majority. Weka takes the class that the file declares "
        "first, and the others the one that appears first.",
    )


def _pruning(at: _At) -> Reason:
    side, conventions = at.side, at.side.tree.conventions
    top = next(node for node in at.node.lineage if not side.as_grown(node))
    grown = side.grown.find(top.path) or side.grown.root
    pruning = as_c45(side.grown, conventions.confidence)
    verdicts = pruning.verdicts
    last = int(np.flatnonzero(verdicts.nodes == (top.origin if top.is_leaf else grown.index))[-1])
    start = f"{sentence_case(side.name)} grew a split on {asked_at(grown)} "
    start += "here" if top == at.node else where(top)
    kept = float(verdicts.as_subtree[last])
    if last < pruning.collapses:
        wrong = plural(float(verdicts.as_leaf[last]), "training error")
        return Reason(Cause.PRUNING, f"{start}, then cut it: with it or without, it makes {wrong}.")
    simpler = float((verdicts.as_leaf if top.is_leaf else verdicts.as_branch)[last])
    change = "cut it" if top.is_leaf else "put its heaviest branch in its place"
    slack = f", and allows {C45_SLACK} more for a simpler tree" * (simpler > kept)
    return Reason(
        Cause.PRUNING,
        f"{start}, then {change}: it estimates {conventions.show(simpler)} errors that way against "
        f"{conventions.show(kept)}{slack}.",
    )


def _scores(*both: _At) -> tuple[tuple[str, ...], ...]:
    """Of the attributes that do best under either."""
    workings = [at.working for at in both if at.working and at.working.candidates]
    if len(workings) < 2:
        return ()
    places: dict[str, int] = {}
    for working in workings:
        ranked = sorted(working.candidates, key=lambda c: (c is not working.winner, -c.score))
        for place, each in enumerate(ranked):
            places[each.name] = min(place, places.get(each.name, place))

    def cell(working: Working, name: str) -> str:
        if (each := working.candidate(name)) is None:
            return "–"
        mark = "★ " if each is working.winner else "" if each.may_win else "out "
        return mark + working.conventions.show(each.figure)

    return tuple(
        (workings[0].examples.short_name(name, 20), *(cell(each, name) for each in workings))
        for name in sorted(places, key=places.__getitem__)[:MOST_SCORES]
    )


def _on_thresholds(left: Side, right: Side, alike: Pair) -> str:
    lower = left if alike.left.threshold < alike.right.threshold else right
    why = f"{sentence_case(lower.name)} prints a number from the table, not the midpoint. "
    why *= lower.tree.conventions.scoring.guards_cuts
    return (
        f"{sentence_case(where(alike.left))}, {asked_at(alike.left)} is cut at "
        f"{label(alike.left.threshold)} and at {label(alike.right.threshold)}. "
        f"{why}The rows divide alike, so that is no parting."
    )


def _on_new_rows(left: Side, right: Side, has_other_thresholds: bool) -> tuple[str, ...]:
    """Equal trees can still test differently."""
    one, other = left.tree.conventions, right.tree.conventions
    kinds = ["a number between two such thresholds"] * has_other_thresholds
    kinds += ["a value with no branch"] * (one.unseen_gets_majority != other.unseen_gets_majority)
    kinds += ["a missing value"] * (one.shares_missing != other.shares_missing)
    return (f"They can still differ on a new row that has {listed(kinds, last='or')}.",) * bool(
        kinds
    )
