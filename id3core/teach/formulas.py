"""The arithmetic as a student writes it, as data. The screen and the handouts render it."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from id3core.data.words import plural, sentence_case
from id3core.learn import measures
from id3core.learn.arrays import Array
from id3core.learn.conventions import MOST_DECIMALS, Conventions
from id3core.teach.working import Candidate, Working, gain_name, impurity_name, impurity_of

MOST_BRANCHES = 16
MOST_CLASSES = 12


class Ratio(NamedTuple):
    top: str
    bottom: str
    # The rows that its top counts, so that a screen can point at them:
    branch: int | None = None
    of_class: int | None = None


class Script(NamedTuple):
    text: str
    is_raised: bool = False


Token: TypeAlias = str | Ratio | Script
Term: TypeAlias = tuple[Token, ...]


@dataclass(frozen=True)
class Formula:
    """`quantity(of) = general = terms = result`. A line may break between terms."""

    quantity: str
    of: str
    terms: tuple[Term, ...]
    result: str
    general: str = ""  # the formula before any figure is put in
    meaning: str = ""
    remark: str = ""

    @property
    def name(self) -> str:
        return f"{self.quantity}({self.of})"


@dataclass(frozen=True)
class CountsTable:
    """Its names are already shortened."""

    header: list[str]
    rows: list[list[str]]  # the last is the total


def impurity_formula(
    of: str, counts: Array, conventions: Conventions, branch: int | None = None
) -> Formula:
    impurity, shares = conventions.scoring.impurity, _shares(counts, branch)
    terms: tuple[Term, ...] = ()
    general = "1 − the largest p" if impurity is measures.misclassification else ""
    if impurity is measures.entropy:
        terms, general = _entropy_terms(shares, conventions), f"− Σ p{_log(conventions)}p"
    elif impurity is measures.gini:
        squares = (("− (", share, ")", Script("2", is_raised=True)) for share in shares)
        terms, general = (("1",), *squares), "1 − Σ p²"
    result = conventions.show(impurity_of(counts, conventions))
    meaning = "p is each class's share of the rows. One class gives 0; an even mix, the most."
    return Formula(sentence_case(impurity_name(conventions)), of, terms, result, general, meaning)


def node_formula(working: Working) -> Formula:
    return impurity_formula("S", working.node.counts, working.conventions)


def branch_formulas(candidate: Candidate, most: int = MOST_BRANCHES) -> list[Formula]:
    return [
        impurity_formula(candidate.answer(i), candidate.counts[:, i], candidate.conventions, i)
        for i in range(min(len(candidate.sizes), most))
    ]


def gain_formulas(
    working: Working, candidate: Candidate, most: int = MOST_BRANCHES
) -> list[Formula]:
    """The remainder, the gain, and whatever the criterion goes on to make of them."""
    conventions = working.conventions
    formulas = [_remainder(candidate, most), _gain(working, candidate)]
    if conventions.scoring.score is measures.gain_ratio:
        formulas += _gain_ratio(candidate, most)
    elif not scores_by_gain(conventions):
        score = conventions.show(candidate.score)
        formulas.append(
            Formula(sentence_case(conventions.criterion), candidate.question, (), score)
        )
    return formulas


def _remainder(candidate: Candidate, most: int) -> Formula:
    conventions, sizes, total = candidate.conventions, candidate.sizes, len(candidate.rows)
    shown, name = min(most, len(sizes)), impurity_name(conventions)
    rest = sizes[shown:] @ candidate.impurities[shown:] / total
    *impurities, others = _operands(
        [*candidate.impurities[:shown], rest],
        lambda *figures: sizes[:shown] @ figures[:-1] / total + figures[-1],
        candidate.remainder,
        conventions,
    )
    terms: list[Term] = [
        ("+ " if i else "", Ratio(str(sizes[i]), str(total), i), f" × {impurity}")
        for i, impurity in enumerate(impurities)
    ]
    if more := len(sizes) - shown:
        terms.append((f"+ {others} from {plural(more, 'more branch', 'more branches')}",))
    result = conventions.show(candidate.remainder)
    meaning = f"The {name} of each branch, weighted by its share of the rows."
    general = f"Σ share × {name}"
    return Formula("Remainder", candidate.question, tuple(terms), result, general, meaning)


def _gain(working: Working, candidate: Candidate) -> Formula:
    conventions, figures = working.conventions, [working.impurity, candidate.remainder]
    show, name = conventions.show, impurity_name(conventions)
    before, after = _operands(figures, operator.sub, candidate.gain, conventions)
    gain, rough = show(candidate.gain), show(float(show(figures[0])) - float(show(figures[1])))
    remark = f"Rounding both to {plural(conventions.decimals, 'decimal')} first would give {rough}."
    return Formula(
        sentence_case(gain_name(conventions)),
        candidate.question,
        ((before,), (f"− {after}",)),
        gain,
        general=f"{name} − remainder",
        remark=remark * (rough != gain),
    )


def _gain_ratio(candidate: Candidate, most: int) -> list[Formula]:
    conventions, sizes, total = candidate.conventions, candidate.sizes, len(candidate.rows)
    show, spread = conventions.show, candidate.split_information
    shares = [Ratio(str(size), str(total), i) for i, size in enumerate(sizes[:most])]
    terms = (*_entropy_terms(shares, conventions), *([("− …",)] if len(sizes) > most else []))
    top, bottom = _operands(
        [candidate.gain, spread], lambda a, b: a / (b or 1), candidate.score, conventions
    )
    return [
        Formula(
            "Split information", candidate.question, terms, show(spread),
            meaning="The entropy of the branches' sizes, whatever their classes.",
        ),
        Formula(
            "Gain ratio", candidate.question, ((Ratio(top, bottom),),), show(candidate.score),
            general="information gain ÷ split information",
        ),
    ]  # fmt: skip


def _operands(
    figures: Sequence[float], combine: Callable[..., float], result: float, conventions: Conventions
) -> list[str]:
    """With as many more decimals as it takes for the sum, done by hand, to give the result."""
    for decimals in range(conventions.decimals, MOST_DECIMALS + 1):
        written = list(map(replace(conventions, decimals=decimals).show, figures))
        if conventions.show(combine(*map(float, written))) == conventions.show(result):
            return written
    return list(map(conventions.show, figures))  # the result lies exactly on a half


def scores_by_gain(conventions: Conventions) -> bool:
    return conventions.scoring.score in (measures.gain, measures.gini_gain)


def counts_table(candidate: Candidate) -> CountsTable:
    counts, classes = candidate.counts, candidate.examples.classes
    shown = list(range(len(classes)))
    if len(classes) > MOST_CLASSES:
        shown = counts.sum(axis=1).nonzero()[0].tolist()

    def row(name: str, column: Array) -> list[str]:
        return [name, *(f"{column[each]:,}" for each in shown), f"{column.sum():,}"]

    branches = counts.shape[1]
    rows = [row(candidate.answer(i), counts[:, i]) for i in range(min(branches, MOST_BRANCHES))]
    if branches > MOST_BRANCHES:
        rows.append(
            row(f"{branches - MOST_BRANCHES:,} more", counts[:, MOST_BRANCHES:].sum(axis=1))
        )
    header = [candidate.short_name, *map(candidate.examples.short_class, shown), "rows"]
    return CountsTable(header, [*rows, row("all", counts.sum(axis=1))])


def _shares(counts: Array, branch: int | None) -> list[Ratio]:
    """With a few classes an absent one is written out, so that 0·log 0 can be seen."""
    whole, listed = str(counts.sum()), enumerate(counts.tolist())
    return [Ratio(str(n), whole, branch, each) for each, n in listed if n or len(counts) <= 3]


def _entropy_terms(shares: Sequence[Ratio], conventions: Conventions) -> tuple[Term, ...]:
    log: Term = (
        (" ln ",) if conventions.log_base == "e" else (" log", Script(conventions.log_base), " ")
    )
    return tuple(("− ", share, *log, share) for share in shares)


def _log(conventions: Conventions) -> str:
    return {"2": " log₂ ", "e": " ln ", "10": " log₁₀ "}[conventions.log_base]
