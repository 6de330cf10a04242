"""Hints for one line of the working, in stages: the formula, the counts, the answer."""

from id3core.data.words import MISSING, WIDTH, quote, sentence_case
from id3core.teach import formulas
from id3core.teach.checker import Asks, Blank, blanks
from id3core.teach.cuts import has_cut
from id3core.teach.formulas import CountsTable, Formula
from id3core.teach.narrate import outcome
from id3core.teach.phrases import class_counts
from id3core.teach.working import Candidate, Working, gain_name, impurity_name

Hint = str | CountsTable | Formula
STAGES = ("the formula", "the counts", "the answer")


def hints(working: Working, candidate: Candidate | None) -> list[list[Hint]]:
    """For one candidate's gain, or with None for the node's own entropy."""
    own = formulas.node_formula(working)
    if candidate is None:
        counts = class_counts(working.node.counts, working.examples.classes, most=12)
        return [[_rule(own)], [f"The rows here: {counts}."], [own]]
    closing = formulas.gain_formulas(working, candidate)
    worked: list[Hint] = [*formulas.branch_formulas(candidate), *closing]
    rules: list[Hint] = [_rule(each) for each in (own, *closing)]
    if not has_cut(candidate):
        return [rules, [formulas.counts_table(candidate)], worked]
    how = "Put the rows in order, and try a cut between each two neighbouring values."
    return [
        [how, *rules],
        [_counts_by_value(candidate)],
        [formulas.counts_table(candidate), *worked],
    ]


def _counts_by_value(candidate: Candidate) -> CountsTable | str:
    return "Count the classes on each side of each cut."


def _rule(formula: Formula) -> str:
    general = f" = {formula.general}." if formula.general else ":"
    return f"{formula.quantity}{general} {formula.meaning}".strip()


def quantity(working: Working, blank: Blank) -> str:
    names = {Asks.IMPURITY: impurity_name, Asks.GAIN: gain_name}
    return names[blank.asks](working.conventions) if blank.asks in names else str(blank.asks)


def line_title(working: Working, blank: Blank) -> str:
    """`the count of “yes” under outlook = sunny`."""
    what = quantity(working, blank)
    if blank.of_class is not None:
        what += f" of {quote(working.examples.short_class(blank.of_class))}"
    candidate = working.candidate(blank.attribute)
    if candidate is None:
        return f"the {what} at this node"
    if blank.branch is None:
        return f"the {what} of {quote(candidate.short_name)}"
    if has_cut(candidate):
        return (
            f"the {what} with {quote(candidate.short_name)} {branch_name(candidate, blank.branch)}"
        )
    return f"the {what} under {candidate.condition(blank.branch)}"


def question_title(working: Working, candidate: Candidate | None) -> str:
    """`Information gain of outlook`. Like every title here, it does not give a cut away."""
    name = sentence_case(quantity(working, blanks(working, candidate)[-1]))
    return f"{name} of {candidate.short_name if candidate else 'these rows'}"


def branch_name(candidate: Candidate, place: int, width: int = WIDTH) -> str:
    """`sunny`, or `up to the cut`."""
    if has_cut(candidate):
        return ("up to the cut", "above the cut", MISSING)[place]
    return candidate.answer(place, width)


def decision_hints(working: Working) -> list[list[Hint]]:
    show, criterion = working.conventions.show, working.conventions.criterion
    scores = ", ".join(f"{c.question}: {show(c.score)}" for c in working.candidates[:20])
    counts = class_counts(working.node.counts, working.examples.classes, most=12)
    return [
        [
            "A node is a leaf if it is pure or empty, if no attribute divides it, or if the "
            f"conventions stop there. Otherwise, split on the highest {criterion}."
        ],
        [f"The rows here: {counts}."],
        [(f"By {criterion}: {scores}. " if scores else "") + outcome(working)],
    ]
