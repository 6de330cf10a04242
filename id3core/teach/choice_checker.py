"""Marking what a student decides to do at a node."""

from dataclasses import dataclass

from id3core.data.words import listed, quote
from id3core.learn import measures
from id3core.learn.conventions import EmptyBranch
from id3core.learn.decisions import Stop
from id3core.teach.by_hand import Slip
from id3core.teach.checker import Checker, blanks
from id3core.teach.marks import Mark, Verdict
from id3core.teach.narrate import used_up
from id3core.teach.working import Candidate


@dataclass(frozen=True)
class Decision:
    """An attribute to split on; or a leaf with a class, or with none."""

    attribute: str | None = None
    leaf_class: int | None = None


def mark_decision(checker: Checker, decision: Decision) -> Mark:
    """The checker has the student's own gains, which a choice may follow from."""
    if decision.attribute is None:
        return _mark_leaf(checker, decision.leaf_class)
    return _mark_split(checker, decision.attribute)


def _mark_leaf(checker: Checker, leaf_class: int | None) -> Mark:
    node, conventions = checker.working.node, checker.working.conventions
    counts = node.source.counts
    is_majority = leaf_class is not None and counts[leaf_class] == counts.max()
    if node.is_empty and (is_majority or leaf_class is None):
        if is_majority == (conventions.empty_branch == EmptyBranch.MAJORITY):
            return Mark(Verdict.RIGHT)
        return _under_preset("textbook" if is_majority else "weka", "an empty branch")
    if node.is_leaf:
        return (
            Mark(Verdict.RIGHT) if is_majority else Mark.wrong(remark="A leaf, but not that one.")
        )
    if is_majority and checker.working.best[0].score <= measures.ROUNDING:
        return _under_preset("weka", "a best gain of zero")
    return Mark.wrong(remark="The classes are still mixed, and an attribute can divide them.")


def _mark_split(checker: Checker, name: str) -> Mark:
    working, node = checker.working, checker.working.node
    chosen = working.candidate(name)
    slips = [Slip.SPLIT_PURE] if node.stop == Stop.PURE else []
    slips += [Slip.USED_TWICE] if name in [each.name for each in used_up(node)] else []
    if slips:
        return Mark.wrong(*slips)
    if node.stop in (Stop.MAX_DEPTH, Stop.MIN_ROWS):
        return Mark.wrong(remark="The conventions stop here, at a limit on the depth or the rows.")
    if chosen is None:
        return Mark.wrong(remark=f"ID3 cannot split these rows on {quote(name)}.")
    if node.stop == Stop.ZERO_GAIN:
        return _under_preset("textbook", "a best gain of zero")
    if node.is_leaf:
        return Mark.wrong(remark="No gain here reaches the minimum that a split needs.")
    if chosen.is_best:
        rivals = listed([quote(other.name) for other in working.best if other is not chosen])
        return Mark(
            Verdict.RIGHT, (f"It ties with {rivals}; we follow your choice." if rivals else "")
        )
    return _mark_loser(checker, chosen)


def _mark_loser(checker: Checker, chosen: Candidate) -> Mark:
    candidates = checker.working.candidates
    scored = {c.name: blanks(checker.working, c)[-1] for c in candidates}
    own = {name: checker.figures[b].value for name, b in scored.items() if b in checker.figures}
    if len(own) == len(scored) and own[chosen.name] == max(own.values()):
        if all(checker.marks[blank].verdict.is_accepted for blank in scored.values()):
            return Mark(Verdict.ROUNDED, "Your rounded gains put it first; exact ones do not.")
        return Mark(Verdict.FOLLOWS, "It has the highest of your gains, but one of them is wrong.")
    if chosen.score <= min(candidate.score for candidate in candidates) + measures.ROUNDING:
        return Mark.wrong(Slip.LOWEST_GAIN, remark="ID3 wants the highest gain.")
    for criterion, others in checker.by_other_criteria.items():
        if any(other.name == chosen.name and other.is_best for other in others):
            return Mark(Verdict.OTHER_CONVENTION, f"It wins by {criterion}, which is not in use.")
    return Mark.wrong(remark="Another attribute has a higher gain.")


def _under_preset(name: str, case: str) -> Mark:
    return Mark(Verdict.OTHER_CONVENTION, f"That is how the {name} preset treats {case}.")
