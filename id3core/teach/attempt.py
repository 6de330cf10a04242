"""One student's way through a tree: where they are, what they chose, and their slips."""

import json
import uuid
from collections import Counter
from dataclasses import astuple, dataclass, field

from id3core.data.words import plural
from id3core.learn.choices import Choice, Path
from id3core.learn.split import Split
from id3core.teach.by_hand import Slip
from id3core.teach.checker import Asks, Blank, Checker
from id3core.teach.choice_checker import Decision, mark_decision
from id3core.teach.marks import Mark, Verdict
from id3core.teach.narrate import sentence_case


@dataclass
class Attempt:
    step: int = 1
    choices: dict[Path, Choice] = field(default_factory=dict)  # where they broke a tie their way
    # At the node in hand:
    answers: dict[Blank, str] = field(default_factory=dict)
    hints: dict[object, int] = field(default_factory=dict)
    refused: Mark | None = None
    accepted: Mark | None = None  # the decision at the node before
    # For the summary, by step and line:
    mistakes: dict[tuple[int, str], set[Slip]] = field(default_factory=dict)
    doubts: set[tuple[int, str]] = field(default_factory=set)
    hints_taken: int = 0
    id: str = field(default_factory=lambda: uuid.uuid4().hex[:8])

    def to_json(self) -> str:
        """Enough to carry on after a reload."""
        return json.dumps(
            {
                "step": self.step,
                "choices": [
                    (path, choice.split and choice.split.attribute)
                    for path, choice in self.choices.items()
                ],
                "answers": [(astuple(blank), text) for blank, text in self.answers.items()],
                "mistakes": [(step, line, sorted(s)) for (step, line), s in self.mistakes.items()],
                "hints": self.hints_taken,
            }
        )

    @classmethod
    def from_json(cls, text: str) -> "Attempt":
        written = json.loads(text)
        return cls(
            int(written["step"]),
            {tuple(map(int, path)): Choice(Split(str(name))) for path, name in written["choices"]},
            {Blank(Asks(asks), *rest): str(text) for (asks, *rest), text in written["answers"]},
            mistakes={(step, line): set(map(Slip, s)) for step, line, s in written["mistakes"]},
            hints_taken=int(written["hints"]),
        )

    def record(self, checker: Checker) -> None:
        for blank, mark in checker.marks.items():
            if blank in checker.figures:  # a typing error is not a slip in the method
                self._note(blank, mark)

    def take_hint(self, line: object) -> None:
        self.hints[line] = self.hints.get(line, 0) + 1
        self.hints_taken += 1

    def decide(self, checker: Checker, decision: Decision) -> None:
        """An accepted decision moves on to the next node of the student's own tree."""
        mark, node = mark_decision(checker, decision), checker.working.node
        self._note(decision, mark)
        if not mark.verdict.is_accepted:
            self.refused = mark
            return
        if decision.attribute is not None and decision.attribute != node.attribute.name:
            self.choices[node.path] = Choice(Split(decision.attribute))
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
        return (lines or ["None: every line that you entered was right."]) + hints

    def _note(self, line: object, mark: Mark) -> None:
        if mark.verdict == Verdict.ROUNDED and mark.slips:
            self.doubts.add((self.step, repr(line)))
        if mark.verdict == Verdict.WRONG:
            self.mistakes.setdefault((self.step, repr(line)), set()).update(mark.slips)
