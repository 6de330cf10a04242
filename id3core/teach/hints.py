"""Hints for one line of the working, in stages: the formula, the counts, the answer."""

from id3core.data.words import quote
from id3core.teach import formulas
from id3core.teach.checker import Asks, Blank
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
    return [[_rule(each) for each in (own, *closing)], [formulas.counts_table(candidate)], worked]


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
    return f"the {what} under {candidate.condition(blank.branch)}"


def decision_hints(working: Working) -> list[list[Hint]]:
    show, criterion = working.conventions.show, working.conventions.criterion
    scores = ", ".join(f"{c.question}: {show(c.score)}" for c in working.candidates[:20])
    counts = class_counts(working.node.counts, working.examples.classes, most=12)
    return [
        [
            "A node is a leaf if it is pure or empty, if no attribute divides it, or if the "
            f"conventions stop there. Otherwise, split on the highest {criterion}."
        ],
        [f"The rows here: {counts}." + (f" The {criterion}s: {scores}." if scores else "")],
        [outcome(working)],
    ]
