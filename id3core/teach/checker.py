"""Marking a student's working at one node, and naming the slip behind a wrong line."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from id3core.data.errors import InputError
from id3core.data.words import listed
from id3core.learn import measures
from id3core.learn.arrays import Array, tally
from id3core.teach.by_hand import PLAIN_HANDS, Hand, Slip, Sums, every_hand, miscounted, slipped
from id3core.teach.formulas import MOST_BRANCHES
from id3core.teach.marks import FEWEST_DECIMALS, Figure, Mark, Verdict
from id3core.teach.working import Candidate, Working, candidates_for

MOST_BLANKS = 120
FARTHEST_ROUNDING = 0.15


class Asks(StrEnum):
    COUNT = "count"
    IMPURITY = "impurity"
    REMAINDER = "remainder"
    GAIN = "gain"
    GAIN_RATIO = "gain ratio"


@dataclass(frozen=True)
class Blank:
    """One figure of the working. Without an attribute it is about the node itself."""

    asks: Asks
    attribute: str | None = None
    branch: int | None = None  # its place among the branches that have rows
    of_class: int | None = None


def blanks(working: Working, candidate: Candidate | None = None) -> list[Blank]:
    """The lines of the node itself, or of one candidate, in the order that they are worked."""
    classes = np.flatnonzero(working.node.counts).tolist()
    if len(working.examples.classes) <= 3:
        classes = list(range(len(working.examples.classes)))

    def group(name: str | None, place: int | None) -> list[Blank]:
        counts = [Blank(Asks.COUNT, name, place, each) for each in classes]
        return [*counts, Blank(Asks.IMPURITY, name, place)]

    if candidate is None:
        return group(None, None) if working.node.size else []
    # Of a table too large to work by hand, only the first branches have lines.
    most = min(MOST_BRANCHES, MOST_BLANKS // (len(classes) + 1))
    name, places = candidate.name, range(min(len(candidate.sizes), most))
    is_ratio = working.conventions.scoring.score is measures.gain_ratio
    closing = [Asks.REMAINDER, Asks.GAIN, *([Asks.GAIN_RATIO] if is_ratio else [])]
    return [b for place in places for b in group(name, place)] + [Blank(a, name) for a in closing]


class Checker:
    """Marks whichever lines a student filled in. `marks` is in working order."""

    def __init__(self, working: Working, answers: Mapping[Blank, str]) -> None:
        self.working = working
        self.marks: dict[Blank, Mark] = {}
        self.figures: dict[Blank, Figure] = {}
        answered = {blank.attribute for blank in answers}
        for candidate in (None, *(c for c in working.candidates if c.name in answered)):
            for blank in blanks(working, candidate):
                if answers.get(blank, "").strip():
                    self.marks[blank] = self._mark(blank, candidate, answers[blank])

    @property
    def first_wrong(self) -> Blank | None:
        return next((b for b, mark in self.marks.items() if not mark.verdict.is_accepted), None)

    def _mark(self, blank: Blank, candidate: Candidate | None, text: str) -> Mark:
        try:
            figure = Figure.read(text)
        except InputError as error:
            return Mark.wrong(remark=str(error))
        right, whole = self._sums(candidate), self._sums(candidate, whole_table=True)
        own = self._own_sums(right, blank.attribute)  # before this line joins the earlier ones
        self.figures[blank] = figure
        if blank.asks != Asks.COUNT:
            return self._mark_figure(figure, blank, right, own, whole)
        if figure.value == _count(right, blank):
            return Mark(Verdict.RIGHT)
        return Mark.wrong(
            Slip.WHOLE_TABLE if figure.value == _count(whole, blank) else Slip.MISCOUNT
        )

    def _mark_figure(
        self, figure: Figure, blank: Blank, right: Sums, own: Sums, whole: Sums
    ) -> Mark:
        line = _line(blank)
        exact = line(right)
        if figure.rounds(exact):
            return Mark(Verdict.RIGHT)
        earlier = [mark for b, mark in self.marks.items() if _feeds(b, blank)]
        is_sound = all(mark.verdict.is_accepted for mark in earlier)

        def gives(sums: Sums) -> bool:
            return _matches(figure, line, sums)

        slips = self._slips(figure, blank, right, whole)
        follows = any(gives(replace(own, hand=hand)) for hand in PLAIN_HANDS)
        if follows and not is_sound:
            return Mark(
                Verdict.FOLLOWS, "This step is right, but it uses a wrong figure from above."
            )
        if follows or _is_early_rounding(
            figure, line, right, has_rival=bool(set(slips) - {Slip.MISCOUNT})
        ):
            remark = (
                f"Off only by early rounding; the exact figure is {exact:.{figure.decimals + 1}f}."
            )
            slips = [slip for slip in slips if slip != Slip.MISCOUNT]
            if slips:
                remark += f" It is also what {listed(slips, last='or')} would give, so check."
            return Mark(Verdict.ROUNDED, remark, tuple(slips))
        if not slips and (criterion := self._other_criterion(figure, blank)):
            return Mark(Verdict.OTHER_CONVENTION, f"That is the {criterion}, which is not in use.")
        if not slips and figure.value == round(exact, 1):
            return Mark.wrong(remark="Close, but give at least two decimals.")
        return Mark.wrong(*slips)

    def _slips(self, figure: Figure, blank: Blank, right: Sums, whole: Sums) -> list[Slip]:
        line, exact = _line(blank), _line(blank)(right)
        if figure.value == 0 and figure.decimals == FEWEST_DECIMALS:
            return []  # a bare 0 is a guess as often as it is a sum
        found = [
            slip
            for hand in PLAIN_HANDS
            for slip, sums in slipped(replace(right, hand=hand), whole)
            if abs(line(sums) - line(replace(right, hand=hand))) > 1e-9
            and _matches(figure, line, sums)
        ]
        if exact and figure.rounds_or_cuts(-exact):
            found.append(Slip.LOST_MINUS)
        found = list(dict.fromkeys(found))

        # Many numbers are one miscount away, so only a precise figure can point to one.
        counts = [m for b, m in self.marks.items() if b.asks == Asks.COUNT and _feeds(b, blank)]
        is_counted = len(counts) > len(right.counts) or (counts and blank.asks == Asks.IMPURITY)
        is_telling = figure.decimals > 2 and len(right.branches) * len(right.counts) <= 18
        if is_telling and not is_counted and len(found) < 2:
            near = (line(sums) for sums in miscounted(right))
            found += [Slip.MISCOUNT] if any(figure.rounds(value) for value in near) else []
        return found

    def _other_criterion(self, figure: Figure, blank: Blank) -> str | None:
        if blank.asks in (Asks.GAIN, Asks.GAIN_RATIO) and figure.decimals > 2:
            for criterion, candidates in self.by_other_criteria.items():
                if any(c.name == blank.attribute and figure.rounds(c.score) for c in candidates):
                    return criterion
        return None

    @cached_property
    def by_other_criteria(self) -> dict[str, list[Candidate]]:
        working = self.working
        return {
            name: candidates_for(
                working.examples, working.rows, replace(working.conventions, criterion=name)
            )
            for name in measures.CRITERIA
            if name != working.conventions.criterion
        }

    def _sums(self, candidate: Candidate | None, whole_table: bool = False) -> Sums:
        working, target = self.working, self.working.examples.target
        counts = (working.node.tree.root if whole_table else working.node).counts
        if candidate is None:
            return Sums(working.conventions, tuple(counts.tolist()))
        table: Array = candidate.counts
        if whole_table:
            attribute = candidate.attribute
            taken = candidate.split.branches_of(working.examples, np.arange(len(target.cells)))
            table = tally((target.width, attribute.width), target.cells, taken)
            absent = np.setdiff1d(np.flatnonzero(table.any(axis=0)), candidate.branches)
            table = table[:, np.concatenate([candidate.branches, absent])]
        return Sums(
            working.conventions, tuple(counts.tolist()), tuple(map(tuple, table.T.tolist()))
        )

    def _own_sums(self, right: Sums, name: str | None) -> Sums:
        """The sums with every figure that the student has written so far."""

        def given(*where: object) -> float | None:
            figure = self.figures.get(Blank(*where))  # type: ignore[arg-type]
            return figure.value if figure else None

        def counted(counts: tuple[int, ...], *group: object) -> tuple[int, ...]:
            written = (given(Asks.COUNT, *group, each) for each in range(len(counts)))
            return tuple(
                n if w is None else abs(int(w)) for n, w in zip(counts, written, strict=True)
            )

        return replace(
            right,
            counts=counted(right.counts, None, None),
            branches=tuple(counted(each, name, place) for place, each in enumerate(right.branches)),
            given_impurity=given(Asks.IMPURITY),
            given_branches=tuple(given(Asks.IMPURITY, name, p) for p in range(len(right.branches))),
            given_remainder=given(Asks.REMAINDER, name),
            given_gain=given(Asks.GAIN, name),
        )


def _line(blank: Blank) -> Callable[[Sums], float]:
    if blank.asks == Asks.IMPURITY:
        place = blank.branch
        return Sums.impurity if place is None else lambda sums: sums.branch(place)
    lines = {Asks.REMAINDER: Sums.remainder, Asks.GAIN: Sums.gain}
    return lines.get(blank.asks, Sums.gain_ratio)


def _is_early_rounding(
    figure: Figure, line: Callable[[Sums], float], right: Sums, has_rival: bool
) -> bool:
    """Cutting digits at every turn gives almost any figure, so a slip that fits outweighs it."""
    if abs(figure.value - line(right)) > FARTHEST_ROUNDING and line is not Sums.gain_ratio:
        return False
    hands = every_hand() if len(right.branches) * len(right.counts) <= 100 else PLAIN_HANDS
    # The node's own entropy is often copied from a book, to more or fewer digits than the rest.
    copied = {
        Hand(digits, cuts).write(right.impurity()) for digits in (2, 3, 4) for cuts in (False, True)
    }
    return any(
        _matches(figure, line, replace(right, hand=hand, given_impurity=impurity))
        for hand in hands
        if not (has_rival and hand.cuts and hand.parts)
        for impurity in (None, *(copied if set(hand.parts) <= {"products"} else ()))
    )


def _matches(figure: Figure, line: Callable[[Sums], float], sums: Sums) -> bool:
    """A hand that rounds may also have written the remainder down before subtracting it."""
    value = line(sums)
    if sums.hand.digits is None:
        return figure.rounds_or_cuts(value)
    written = replace(sums, given_remainder=sums.hand.write(sums.remainder()))
    return any(figure.rounds(v) for v in (value, sums.hand.write(value), line(written)))


def _count(sums: Sums, blank: Blank) -> int:
    return (sums.counts if blank.branch is None else sums.branches[blank.branch])[
        blank.of_class or 0
    ]


def _feeds(earlier: Blank, later: Blank) -> bool:
    """Whether the later line is worked out from the earlier one."""
    if later.asks == Asks.IMPURITY:
        return (earlier.attribute, earlier.branch) == (later.attribute, later.branch)
    if earlier.attribute is None:
        return later.asks != Asks.REMAINDER or earlier.asks == Asks.COUNT
    return earlier.attribute == later.attribute
