"""What happened at a node and why, in a sentence or two and in the table's own words."""

import numpy as np

from id3core.data.words import MISSING, label, listed, plural, quote, sentence_case
from id3core.learn.conventions import Conventions, EmptyBranch, preset_of
from id3core.learn.examples import Attribute
from id3core.learn.grow import choose
from id3core.learn.measures import ROUNDING, entropy, gain_ratio
from id3core.learn.stop import Stop
from id3core.learn.tree import Node, Tree
from id3core.teach.phrases import asked_at, class_counts, where
from id3core.teach.steps import Line, Step
from id3core.teach.working import Candidate, Working, impurity_name, shown_apart


def narrate(step: Step, working: Working) -> str:
    node, show = step.node, working.conventions.show
    match step.line:
        case Line.OPENING:
            return _opening(working)
        case Line.GROUP | Line.BRANCH_IMPURITY | Line.REMAINDER:
            return _slowly(step.line, working, working.candidates[0])
        case Line.COUNT:
            return f"{arrival(node)}. ID3 starts every node by counting its classes."
        case Line.IMPURITY:
            return _impurity(working, step.is_before_vote)
        case Line.ASK:
            return f"{arrival(node)}. Which attribute should split them, or is this a leaf?"
        case Line.GAIN:
            return gain_of_trying(working, working.candidates[step.gains_known - 1])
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
    examples = working.examples
    names = [quote(examples.short_name(a.name)) for a in examples.attributes if a not in known]
    return f"Not candidates, having one value among these rows: {listed(names)}." if names else ""


def used_up(node: Node) -> set[Attribute]:
    """The categories that have been asked on the way to a node."""
    return {above.attribute for above in node.lineage[:-1] if not above.attribute.is_numeric}


def verdict_on_vote(working: Working, vote: str | None) -> str:
    """How a vote for an attribute, or with None for a leaf, compares with ID3's choice."""
    voted = "a leaf" if vote is None else quote(working.examples.short_name(vote))
    fault = _fault_in_vote(working, vote)
    return f"The class voted for {voted}: {f'wrong, as {fault}' if fault else 'right'}."


def _fault_in_vote(working: Working, vote: str | None) -> str:
    node, conventions = working.node, working.conventions
    if vote is None:
        return "" if node.is_leaf else "the classes are mixed and an attribute can divide them"
    if node.is_leaf:
        return why_leaf(node)
    voted = working.candidate(vote)
    if voted is None:
        return "it has only one value here"
    if voted.is_best:
        return ""
    own, best = shown_apart(voted.score, working.best[0].score, conventions)
    return f"its {conventions.criterion} is {own}, lower than the best, {best}"


def why_leaf(node: Node) -> str:
    """As a clause."""
    conventions = node.tree.conventions
    return {
        Stop.PURE: "the rows all have one class",
        Stop.EMPTY: "no row comes down this branch",
        Stop.NO_CANDIDATE: "no attribute is left that can tell these rows apart",
        Stop.ZERO_GAIN: "the best gain is zero, where these conventions stop",
        Stop.MIN_GAIN: (
            f"no attribute reaches the minimum {conventions.criterion} "
            f"of {label(conventions.min_gain)}"
        ),
        Stop.MIN_ROWS: f"a split needs at least {conventions.min_rows} rows",
        Stop.MAX_DEPTH: f"this is the maximum depth, {conventions.max_depth}",
        Stop.CHOSEN: "you chose not to split them",
        Stop.UNDECIDED: "you have yet to split them",
    }[node.stop]


def summary(tree: Tree) -> str:
    rows, right = len(tree.examples), tree.right
    score = f"all {rows:,}" if right == rows > 1 else f"{right:,} of {rows:,}"
    return (
        f"The tree is finished: {plural(tree.splits, 'split')} and "
        f"{plural(tree.leaves, 'leaf', 'leaves')}, with depth {tree.depth}. "
        f"It gets {score} training rows right."
    )


def convention_lines(conventions: Conventions) -> list[str]:
    """The conventions in force, as printed on every handout."""
    unseen = "the node's majority" if conventions.unseen_gets_majority else "no class"
    has_logs = conventions.scoring.impurity is entropy
    logs = f", with logarithms to base {conventions.log_base}" if has_logs else ""
    splits_at_zero = conventions.split_on_zero_gain and conventions.min_gain <= ROUNDING
    lines = [
        f"Preset: {preset_of(conventions) or 'none'}.",
        f"Splits are chosen by {conventions.criterion}{logs}; figures are shown to "
        f"{plural(conventions.decimals, 'decimal')}.",
        f"Of tied attributes the {_tie_rule(conventions)} column wins, and of tied classes the "
        "first that the table names.",
        f"A best gain of zero {'still splits' if splits_at_zero else 'ends in a leaf'}.",
        f"A value with no rows gets {conventions.empty_branch}.",
        f"In a prediction, a value with no branch gets {unseen}.",
    ]
    if conventions.max_depth is not None:
        lines.append(f"The maximum depth is {conventions.max_depth}.")
    if conventions.min_rows > 2:
        lines.append(f"A split needs at least {conventions.min_rows} rows.")
    if conventions.min_gain:
        least = label(conventions.min_gain)
        lines.append(f"A split's {conventions.criterion} must be at least {least}.")
    return lines


def arrival(node: Node) -> str:
    counts = class_counts(node.counts, node.tree.examples.classes)
    verb = "is" if node.size == 1 else "are"
    return f"{sentence_case(where(node))} there {verb} {plural(node.size, 'row')} ({counts})"


def _impurity(working: Working, is_before_vote: bool) -> str:
    name, figure = impurity_name(working.conventions), working.conventions.show(working.impurity)
    measured = f"The {name} of these rows is {figure}{_above_one(working)}."
    if is_before_vote:
        return measured
    if working.node.stop == Stop.PURE:
        return f"Only one class is here, so the {name} is {figure}: there is nothing left to learn."
    can_fall = any(candidate.score > ROUNDING for candidate in working.candidates)
    return f"{measured} {'A good split will lower it' if can_fall else 'The classes are mixed'}."


def _above_one(working: Working) -> str:
    if working.impurity <= 1 + ROUNDING or working.conventions.scoring.impurity is not entropy:
        return ""
    classes = int((working.node.counts > 0).sum())
    return f", which can pass 1 because there are {classes} classes"


def _opening(working: Working) -> str:
    examples = working.examples
    others = plural(len(examples.attributes), "other column")
    return (
        f"Can {quote(examples.short_name(examples.target.name))} be told from the {others}? "
        f"ID3 looks at {plural(len(examples), 'row')} to find which question to ask first."
    )


def _slowly(line: Line, working: Working, candidate: Candidate) -> str:
    name, conventions = impurity_name(working.conventions), working.conventions
    if line == Line.GROUP:
        return (
            f"Try {quote(candidate.question)} first. It sorts the rows into "
            f"{len(candidate.sizes):,} branches. Count the classes in each."
        )
    if line == Line.BRANCH_IMPURITY:
        has_pure = (np.count_nonzero(candidate.counts, axis=0) == 1).any()
        pure = " A branch with only one class has 0." if has_pure else ""
        has_log_of_0 = conventions.scoring.impurity is entropy and not candidate.counts.all()
        zero = " Where a class has no rows, 0 log 0 counts as 0." if has_log_of_0 else ""
        return f"Work out the {name} of each branch, in the same way as the node's.{zero}{pure}"
    return (
        f"Weight each branch's {name} by its share of the rows, and add them up. That is the "
        f"remainder, {conventions.show(candidate.remainder)}: the {name} left after asking."
    )


def gain_of_trying(working: Working, candidate: Candidate) -> str:
    conventions, name = working.conventions, impurity_name(working.conventions)
    if candidate.gain:
        before, after = shown_apart(working.impurity, candidate.remainder, conventions)
        effect = f"lower the {name} from {before} to a remainder of {after}"
    else:
        effect = f"leave the {name} at {conventions.show(working.impurity)}"
    score = f"{conventions.criterion} is {conventions.show(candidate.score)}"
    if conventions.scoring.score is gain_ratio and candidate.gain:
        score += ": that drop, divided by its split information"
    return f"Splitting on {quote(candidate.question)} would {effect}. Its {score}."


def against_id3(own: Candidate, id3: Candidate) -> str:
    """How a student's split of some rows compares with ID3's."""
    conventions = id3.conventions
    criterion, score = conventions.criterion, conventions.show(id3.score)
    if own.split.divides_like(id3.split, id3.examples, id3.rows):
        return f"They divide these rows alike, so they tie at {score}, and yours is just as valid."
    if own.is_best:
        return f"The two tie at {score}, so yours is just as valid."
    mine, theirs = shown_apart(own.score, id3.score, conventions)
    if own.score < id3.score:
        return f"ID3's is better: its {criterion} is {theirs}, and yours is {mine}."
    return (
        f"Yours has the higher {criterion}, {mine} against {theirs}, but ID3 does not try it: "
        "it puts each threshold where the gain is highest."
    )


def _choice(working: Working) -> str:
    conventions, winner, favourite = working.conventions, working.winner, working.favourite
    if winner is None or favourite is None:
        return ""
    name, score = quote(winner.question), conventions.show(winner.score)
    if winner is not favourite:
        return (
            f"You chose {name}, where ID3's best is {quote(favourite.question)}. "
            f"{against_id3(winner, favourite)}"
        )
    if not _id3_splits(winner):
        return f"You chose {name}, whose {conventions.criterion} of {score} is too low for ID3."
    tie_break = f"{name} wins as the {_tie_rule(conventions)} column"
    if winner.score <= ROUNDING:
        can_ask_again = working.rivals and working.node.depth + 1 != conventions.max_depth
        hope = "two questions together may help, so" if can_ask_again else "by these conventions"
        which = f" ({tie_break})" if working.rivals else f" on {name}"
        return f"The best gain is zero, but {hope} ID3 splits anyway{which}."
    if working.rivals:
        tied = listed([quote(candidate.question) for candidate in working.best])
        return f"{tied} tie at {score}; {tie_break}."
    if len(working.candidates) == 1:
        return f"Only {name} can still divide them, and its {conventions.criterion} is {score}."
    chosen = f"{name} has the highest {conventions.criterion}, {score}"
    if len(winner.sizes) == len(winner.rows) > 5:
        return f"{chosen}, but every row gets its own branch, which says little about a new row."
    return f"{chosen}, so ID3 splits on it."


def _id3_splits(best: Candidate) -> bool:
    _, stop = choose(np.array([[best.score]]), best.conventions)
    return bool(stop[0] == Stop.NONE)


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
    values = [winner.attribute.answer(b, winner.threshold) for b in winner.branches[:4].tolist()]
    gaps = f" ({MISSING} holds the missing values)" if MISSING in values else ""
    return (
        f"The rows go down the branches of {asked_at(node)}: {listed(shown)}{gaps}. "
        "ID3 now does the same for each branch in turn."
    )


def _leaf(working: Working) -> str:
    node, conventions = working.node, working.conventions
    verdict = quote(node.short_verdict())
    if node.is_empty:
        start = f"No row {where(node.source)} has {node.short_condition()}: the branch is empty."
        if conventions.empty_branch == EmptyBranch.UNCLASSIFIED:
            return f"{start} These conventions leave it unclassified."
        return f"{start} It takes its parent's majority, {verdict}{_class_tie(node)}."
    if node.stop == Stop.PURE:
        rows = {1: "the only row is", 2: "both rows are"}.get(
            node.size, f"all {node.size:,} rows are"
        )
        return f"{sentence_case(where(node))}, {rows} {verdict}. The node is pure, so it is a leaf."
    if node.stop == Stop.UNDECIDED:
        return f"{arrival(node)}. {sentence_case(why_leaf(node))}."
    return (
        f"{arrival(node)}. {sentence_case(why_leaf(node))}, so the leaf takes the majority, "
        f"{verdict}{_class_tie(node)}."
    )


def _class_tie(node: Node) -> str:
    tied = node.largest_classes
    if len(tied) == 1:
        return ""
    which = "classes" if len(tied) == np.count_nonzero(node.source.counts) else "largest classes"
    reason = "the table names it first" if node.majority == tied[0] else "you chose it"
    return f" (the {which} tie, and {reason})"


def _tie_rule(conventions: Conventions) -> str:
    return "last" if conventions.last_wins_ties else "first"
