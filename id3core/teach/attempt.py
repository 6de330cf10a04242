"""One student's way through a tree: where they are, what they chose, and their slips."""

import uuid
from collections import Counter
from dataclasses import dataclass, field

from id3core.data.words import plural, sentence_case
from id3core.learn.choices import Choice, Path
from id3core.teach.checker import Blank, Checker
from id3core.teach.choice_checker import Decision, mark_decision
from id3core.teach.marks import Mark, Verdict
from id3core.teach.slips import Slip


@dataclass(frozen=True)
class Entry:
    """What a mark was for: a blank at some step, or a decision there."""

    step: int
    blank: Blank | None = None
    decision: Decision | None = None


@dataclass
class Attempt:
    """Every field is plainly typed, so that it can be stored and read back by its types."""

    step: int = 1
    choices: dict[Path, Choice] = field(default_factory=dict)  # where they broke a tie their way
    # At the node in hand:
    answers: dict[Blank, str] = field(default_factory=dict)
    hints: dict[Blank | None, int] = field(default_factory=dict)  # None: for the decision
    refused: Mark | None = None
    accepted: Mark | None = None  # the decision at the node before
    decided: Path | None = None  # and that node
    # For the summary:
    mistakes: dict[Entry, set[Slip]] = field(default_factory=dict)
    doubts: set[Entry] = field(default_factory=set)
    hints_taken: int = 0
    id: str = field(default_factory=lambda: uuid.uuid4().hex[:8])

    def record(self, checker: Checker) -> None:
        for blank, mark in checker.marks.items():
            if blank in checker.figures:  # a typing error is not a slip in the method
                self._note(Entry(self.step, blank), mark)

    def take_hint(self, line: Blank | None) -> None:
        self.hints[line] = self.hints.get(line, 0) + 1
        self.hints_taken += 1

    def decide(self, checker: Checker, decision: Decision) -> None:
        """An accepted decision moves on to the next node of the student's own tree."""
        working, node = checker.working, checker.working.node
        if self.decided is not None and node.path <= self.decided:  # paths sort as steps do
            return
        mark = mark_decision(checker, decision)
        self._note(Entry(self.step, decision=decision), mark)
        if not mark.verdict.is_accepted:
            self.refused = mark
            return
        if (chosen := checker.candidate(decision.attribute)) and chosen is not working.winner:
            self.choices[node.path] = Choice(chosen.split)
        elif node.is_leaf and decision.leaf_class != node.majority:
            self.choices[node.path] = Choice(leaf_class=decision.leaf_class)
        self.decided = node.path
        self.step, self.answers, self.hints = self.step + 1, {}, {}
        self.accepted, self.refused = mark, None

    def summary(self) -> list[str]:
        slips = Counter(slip for named in self.mistakes.values() for slip in named)
        lines = [
            f"{sentence_case(slip)}: {plural(times, 'time')}."
            + (" This one recurred." if times > 1 else "")
            for slip, times in slips.most_common()
        ]
        if unnamed := sum(not named for named in self.mistakes.values()):
            lines.append(f"{plural(unnamed, 'wrong answer')} that no usual slip explains.")
        if self.doubts:
            lines.append(
                f"{plural(len(self.doubts), 'figure')} passed as early rounding, but could also "
                "have come from a slip. Three decimals would tell them apart."
            )
        hints = [f"You took {plural(self.hints_taken, 'hint')}."] if self.hints_taken else []
        return (lines or ["None: the checker found no slip in your working."]) + hints

    def _note(self, entry: Entry, mark: Mark) -> None:
        if mark.verdict == Verdict.ROUNDED and mark.doubts:
            self.doubts.add(entry)
        if mark.verdict == Verdict.WRONG:
            self.mistakes.setdefault(entry, set()).update(mark.slips)
