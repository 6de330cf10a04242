"""What a student's work at one node is worth."""

from collections import Counter
from collections.abc import Sequence

from id3core.teach.checker import Asks, Blank, blanks
from id3core.teach.entries import Answered, Decided, Entry, Hinted
from id3core.teach.hints import STAGES
from id3core.teach.marks import Mark, Verdict
from id3core.teach.working import Candidate, Working

MOST_ATTRIBUTES = 25  # that are asked about at one node
RULES = (
    "Each figure and each decision is worth a point if it is right at the first try. A figure that "
    "is put right later is worth half. An answer that a hint has shown is worth nothing."
)
Marked = Sequence[tuple[Entry, Mark | None]]  # no mark: a hint, or a typing error


def figures_asked(working: Working) -> list[Blank]:
    """The figures that count. A node that tries no attribute needs none."""
    asked = [None, *working.candidates[:MOST_ATTRIBUTES]] if working.candidates else []
    return [blank for candidate in asked for blank in results(working, candidate)]


def results(working: Working, candidate: Candidate | None) -> list[Blank]:
    """What the lines of the node itself, or of one candidate, lead up to; and first, any cut."""
    *lines, last = blanks(working, candidate)
    return [*(blank for blank in lines if blank.asks == Asks.CUT), last]


def points_for(question: Blank | None, marked: Marked) -> float:
    """For a figure that ended up right, or with None for the decision."""
    points, hints = 1.0, Counter[Blank | None]()
    for entry, mark in marked:
        if isinstance(entry, Hinted):
            hints[entry.blank] += 1
            if hints[entry.blank] >= len(STAGES) and _is_answered_by(question, entry.blank):
                return 0.0
        elif mark and question == (entry.blank if isinstance(entry, Answered) else None):
            if mark.accepted:
                break
            if mark.verdict != Verdict.ROUGH:  # which is neither right nor a slip
                points = 0.0 if isinstance(entry, Decided) else 0.5  # a list can be tried out
    return points


def _is_answered_by(question: Blank | None, hinted: Blank | None) -> bool:
    """The decision's last hint lists every attribute's figure. Those start from the node's own."""
    if hinted is None:
        return True
    return question is not None and question.attribute in (None, hinted.attribute)
