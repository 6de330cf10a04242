"""Hints for one line of the working, in stages: the formula, the counts, the answer."""

from id3core.data.words import quote
from id3core.learn import measures
from id3core.teach import formulas
from id3core.teach.checker import Asks, Blank
from id3core.teach.formulas import CountsTable, Formula
from id3core.teach.narrate import class_counts, outcome
from id3core.teach.working import Candidate, Working, impurity_name

Hint = str | CountsTable | Formula
STAGES = ("the formula", "the counts", "the answer")


def hints(working: Working, candidate: Candidate | None) -> list[list[Hint]]:
    """For one candidate's gain, or with None for the node's own entropy."""
    conventions = working.conventions
    name = impurity_name(conventions).capitalize()
    log = {"2": "log₂", "e": "ln", "10": "log₁₀"}[conventions.log_base]
    known: dict[measures.Measure, str] = {
        measures.entropy: f"− Σ p {log} p",
        measures.gini: "1 − Σ p²",
        measures.misclassification: "1 − the largest p",
    }
    formula = known.get(conventions.scoring.impurity, "a measure of how even the p are")
    impurity = f"{name} = {formula}, with p each class's share."
    if candidate is None:
        counts = class_counts(working.node.counts, working.examples.classes, most=12)
        return [[impurity], [f"The rows here: {counts}."], [formulas.node_formula(working)]]

    rules: list[Hint] = [
        impurity,
        f"Gain = {name}(node) − Σ (branch's rows ÷ node's rows) × {name}(branch).",
    ]
    if conventions.scoring.score is measures.gain_ratio:
        rules.append("Gain ratio = Gain ÷ the entropy of the branch sizes.")
    worked = [*formulas.branch_formulas(candidate), *formulas.gain_formulas(working, candidate)]
    return [rules, [formulas.counts_table(candidate)], list(worked)]


def line_title(working: Working, blank: Blank) -> str:
    """`the count of “yes” under outlook = sunny`."""
    what = impurity_name(working.conventions) if blank.asks == Asks.IMPURITY else str(blank.asks)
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
