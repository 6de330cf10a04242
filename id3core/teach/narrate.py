"""What happened at a node and why, in a sentence or two and in the table's own words."""

from collections.abc import Sequence
from functools import reduce

from id3core.data.words import MISSING, clip, label, listed, plural, quote
from id3core.learn.arrays import Array
from id3core.learn.conventions import Conventions, EmptyBranch, preset_of
from id3core.learn.decisions import Stop
from id3core.learn.examples import Attribute
from id3core.learn.measures import ROUNDING, entropy
from id3core.learn.predict import Fallback, Prediction
from id3core.learn.tree import Node, Tree
from id3core.teach.steps import Line, Step
from id3core.teach.working import Candidate, Working, impurity_name


def narrate(step: Step, working: Working) -> str:
    node, show = step.node, working.conventions.show
    match step.line:
        case Line.COUNT:
            return f"{arrival(node)}. ID3 starts every node by counting its classes."
        case Line.IMPURITY:
            return _impurity(working)
        case Line.ASK:
            return f"{arrival(node)}. Which attribute should split them, or is this a leaf?"
        case Line.GAIN:
            return _gain(working, working.candidates[step.gains_known - 1])
        case Line.CHOOSE:
            return _choice(working)
        case Line.BRANCH:
            return _branching(working)
        case Line.DONE:
            return summary(node.tree)
        case Line.LEAF:
            return _leaf(working)
    measured = f"{impurity_name(working.conventions)} {show(working.impurity)}{_above_one(working)}"
    return f"{arrival(node)}, with {measured}. {_choice(working)}"


def outcome(working: Working) -> str:
    """Why a node is the leaf, or the split, that it is."""
    return _leaf(working) if working.node.is_leaf else _choice(working)


def not_candidates(working: Working) -> str:
    """Why some attributes that are not used up are missing from the gains."""
    known = {c.attribute for c in working.candidates} | used_up(working.node)
    names = [quote(each.name) for each in working.examples.attributes if each not in known]
    return f"Not candidates, having one value among these rows: {listed(names)}." if names else ""


def used_up(node: Node) -> set[Attribute]:
    """The categories that have been asked on the way to a node."""
    return {above.attribute for above in node.lineage[:-1] if not above.attribute.is_numeric}


def verdict_on_vote(working: Working, vote: str | None) -> str:
    """How a vote for an attribute, or with None for a leaf, compares with ID3's choice."""
    voted = working.candidate(vote)
    if working.node.is_leaf:
        return "The class voted for a leaf: right." if vote is None else "The class voted to split."
    if voted is None:
        return "The class voted for a leaf, but ID3 goes on."
    score = working.conventions.show(voted.score)
    result = "right" if voted.is_best else f"it scores only {score}"
    return f"The class voted for {quote(voted.name)}: {result}."


def summary(tree: Tree) -> str:
    rows, right = len(tree.examples), tree.right
    score = f"all {rows:,}" if right == rows > 1 else f"{right:,} of {rows:,}"
    return (
        f"The tree is finished: {plural(tree.splits, 'split')} and "
        f"{plural(tree.leaves, 'leaf', 'leaves')}, with depth {tree.depth}. "
        f"It gets {score} training rows right."
    )


def where(node: Node) -> str:
    """`at the root`, or `under outlook = sunny`."""
    lineage = node.lineage[1:]
    if not lineage:
        return "at the root"
    shown = lineage if len(lineage) <= 3 else lineage[-2:]
    conditions = ", ".join(clip(each.condition, 50) for each in shown)
    return f"under {conditions}" if shown == lineage else f"under …, {conditions}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def class_counts(counts: Array, classes: Sequence[str], most: int = 4) -> str:
    """`5 no, 9 yes`; or where a class could be taken for a figure, `5 of “0”, 9 of “1”`."""
    present = counts.nonzero()[0].tolist()
    largest = sorted(sorted(present, key=lambda each: -counts[each])[:most])
    parts = [
        f"{counts[each]:,} {name}" if name[:1].isalpha() else f"{counts[each]:,} of “{name}”"
        for each in largest
        for name in [clip(classes[each], 24)]
    ]
    if len(present) > most:
        parts.append(f"{counts.sum() - counts[largest].sum():,} other")
    return ", ".join(parts) or "no rows"


def rule(prediction: Prediction) -> str:
    node = prediction.node
    conditions = list(reduce(with_condition, node.lineage, dict[object, str]()).values())
    if not node.is_leaf:
        conditions.append(f"{node.attribute.name} has no branch for its value")
    return conclusion(conditions, node.tree, prediction.verdict)


def with_condition(conditions: dict[object, str], node: Node) -> dict[object, str]:
    """A path's tests, with this node's. A new bound on a number replaces a looser one."""
    parent = node.parent
    return {**conditions, (parent.attribute, node.branch): node.condition} if parent else conditions


def conclusion(conditions: Sequence[str], tree: Tree, verdict: str | None) -> str:
    result = "unclassified" if verdict is None else f"{tree.examples.target.name} = {verdict}"
    return f"if {' and '.join(conditions)} then {result}" if conditions else f"always {result}"


def fallback_reason(prediction: Prediction) -> str:
    """Why a prediction is a fallback, or nothing if it is not."""
    node = prediction.node
    if prediction.fallback is None:
        return ""
    if prediction.fallback == Fallback.EMPTY_BRANCH:
        cause, whose = f"no training row came down {clip(node.condition, 60)}", "parent node"
    else:
        name = quote(node.attribute.name)
        cause, whose = f"this value of {name} has no branch {where(node)}", "node"
    if prediction.verdict is None:
        return f"Fallback: {cause}, and these conventions leave such an example unclassified."
    return f"Fallback: {cause}, so the answer is that {whose}'s majority."


def convention_lines(conventions: Conventions) -> list[str]:
    """The conventions in force, as printed on every handout."""
    unseen = "the node's majority" if conventions.unseen_gets_majority else "no class"
    lines = [
        f"Preset: {preset_of(conventions) or 'none'}.",
        f"Splits are chosen by {conventions.criterion}, with logarithms to base "
        f"{conventions.log_base}; figures are shown to {plural(conventions.decimals, 'decimal')}.",
        f"Of tied attributes the {_tie_rule(conventions)} column wins, and of tied classes the "
        "first in the table.",
        (
            "A best gain of zero "
            f"{'still splits' if conventions.split_on_zero_gain else 'ends in a leaf'}."
        ),
        f"A value with no rows gets {conventions.empty_branch}.",
        f"In a prediction, a value with no branch gets {unseen}.",
    ]
    if conventions.max_depth is not None:
        lines.append(f"The maximum depth is {conventions.max_depth}.")
    if conventions.min_rows > 2:
        lines.append(f"A split needs at least {conventions.min_rows} rows.")
    if conventions.min_gain:
        lines.append(f"A split needs a gain of at least {label(conventions.min_gain)}.")
    return lines


def arrival(node: Node) -> str:
    counts = class_counts(node.counts, node.tree.examples.classes)
    verb = "is" if node.size == 1 else "are"
    return f"{sentence_case(where(node))} there {verb} {plural(node.size, 'row')} ({counts})"


def _impurity(working: Working) -> str:
    name, figure = impurity_name(working.conventions), working.conventions.show(working.impurity)
    if working.node.stop == Stop.PURE:
        return f"Only one class is here, so the {name} is {figure}: there is nothing left to learn."
    return f"The {name} of these rows is {figure}{_above_one(working)}. A good split will lower it."


def _above_one(working: Working) -> str:
    if working.impurity <= 1 + ROUNDING or working.conventions.scoring.impurity is not entropy:
        return ""
    classes = int((working.node.counts > 0).sum())
    return f", which can pass 1 because there are {classes} classes"


def _gain(working: Working, candidate: Candidate) -> str:
    conventions, show = working.conventions, working.conventions.show
    return (
        f"Splitting on {quote(candidate.question)} would lower the {impurity_name(conventions)} "
        f"from {show(working.impurity)} to {show(candidate.remainder)} on average. "
        f"Its {conventions.criterion} is {show(candidate.score)}."
    )


def _choice(working: Working) -> str:
    conventions, winner = working.conventions, working.winner
    if winner is None:
        return ""
    name, score = quote(winner.question), conventions.show(winner.score)
    tie_break = f"{name} wins as the {_tie_rule(conventions)} column"
    if winner.score <= ROUNDING:
        reason = f" ({tie_break})" if working.rivals else f" on {name}"
        return (
            "The best gain is zero, but two questions together may help, so ID3 splits "
            f"anyway{reason}."
        )
    if working.rivals:
        tied = listed([quote(candidate.question) for candidate in working.best])
        return f"{tied} tie at {score}; {tie_break}."
    if len(working.candidates) == 1:
        return f"Only {name} can still divide them, and its {conventions.criterion} is {score}."
    chosen = f"{name} has the highest {conventions.criterion}, {score}"
    if len(winner.sizes) == len(winner.rows) > 5:
        return f"{chosen}, but only because every row gets its own branch: no help on a new row."
    return f"{chosen}, so ID3 splits on it."


def _branching(working: Working) -> str:
    node, winner = working.node, working.winner
    if winner is None:
        return ""
    shown = [
        f"{winner.sizes[place]:,} to {quote(winner.answer(place))}"
        for place in range(min(4, len(winner.sizes)))
    ]
    if len(winner.sizes) > 4:
        shown.append(f"the rest to {plural(len(winner.sizes) - 4, 'more branch', 'more branches')}")
    gaps = " (? holds the missing values)" if quote(MISSING) in "".join(shown) else ""
    return (
        f"The rows go down the branches of {quote(node.attribute.name)}: {listed(shown)}{gaps}. "
        "ID3 now does the same for each branch in turn."
    )


def _leaf(working: Working) -> str:
    node, conventions, verdict = working.node, working.conventions, quote(working.node.verdict)
    if node.is_empty:
        start = f"No row {where(node.source)} has {clip(node.condition, 60)}: the branch is empty."
        if conventions.empty_branch == EmptyBranch.UNCLASSIFIED:
            return f"{start} These conventions leave it unclassified."
        return f"{start} It takes its parent's majority, {verdict}{_class_tie(node.source)}."
    if node.stop == Stop.PURE:
        rows = {1: "the only row is", 2: "both rows are"}.get(
            node.size, f"all {node.size:,} rows are"
        )
        return f"{sentence_case(where(node))}, {rows} {verdict}. The node is pure, so it is a leaf."
    reason = {
        Stop.NO_CANDIDATE: "No attribute is left that can tell them apart",
        Stop.ZERO_GAIN: "The best gain is zero, where these conventions stop",
        Stop.MIN_GAIN: f"No attribute reaches the minimum gain of {label(conventions.min_gain)}",
        Stop.MIN_ROWS: f"A split needs at least {conventions.min_rows} rows",
        Stop.MAX_DEPTH: f"This is the maximum depth, {conventions.max_depth}",
    }.get(node.stop, "It was not split")
    return (
        f"{arrival(node)}. {reason}, so the leaf takes the majority, {verdict}{_class_tie(node)}."
    )


def _class_tie(node: Node) -> str:
    is_tied = (node.counts == node.counts.max()).sum() > 1
    return " (the classes tie, and it comes first in the table)" if is_tied else ""


def _tie_rule(conventions: Conventions) -> str:
    return "last" if conventions.last_wins_ties else "first"
