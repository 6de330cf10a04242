"""The arithmetic as a student writes it, as data. The screen and the handouts render it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from id3core.learn import measures
from id3core.learn.arrays import Array
from id3core.learn.conventions import Conventions
from id3core.teach.working import Candidate, Working, impurity_name, impurity_of

MOST_BRANCHES = 16
MOST_CLASSES = 12


class Ratio(NamedTuple):
    top: str
    bottom: str


class Script(NamedTuple):
    text: str
    is_raised: bool = False


Token: TypeAlias = str | Ratio | Script
Term: TypeAlias = tuple[Token, ...]


@dataclass(frozen=True)
class Formula:
    """`name = terms = result`. A line may break between terms."""

    name: str
    terms: tuple[Term, ...]
    result: str
    remark: str = ""


@dataclass(frozen=True)
class CountsTable:
    """Its names are already shortened."""

    header: list[str]
    rows: list[list[str]]  # the last is the total


def impurity_formula(of: str, counts: Array, conventions: Conventions) -> Formula:
    name = f"{impurity_name(conventions).capitalize()}({of})"
    result = conventions.show(impurity_of(counts, conventions))
    shares = _shares(counts)
    if conventions.scoring.impurity is measures.entropy:
        return Formula(name, _entropy_terms(shares, conventions), result)
    if conventions.scoring.impurity is measures.gini:
        squares = (("− (", share, ")", Script("2", is_raised=True)) for share in shares)
        return Formula(name, (("1",), *squares), result)
    return Formula(name, (), result)


def node_formula(working: Working) -> Formula:
    return impurity_formula("S", working.node.counts, working.conventions)


def branch_formulas(candidate: Candidate) -> list[Formula]:
    return [
        impurity_formula(candidate.answer(place), candidate.counts[:, place], candidate.conventions)
        for place in range(min(len(candidate.sizes), MOST_BRANCHES))
    ]


def gain_formulas(working: Working, candidate: Candidate) -> list[Formula]:
    """The remainder, the gain, and whatever the criterion goes on to make of them."""
    conventions, name = working.conventions, candidate.question
    show, total = conventions.show, len(candidate.rows)
    sizes, impurities = candidate.sizes, candidate.impurities
    terms: list[Term] = [
        ("+ " if place else "", Ratio(str(size), str(total)), f" × {show(impurities[place])}")
        for place, size in enumerate(sizes[:MOST_BRANCHES])
    ]
    if len(sizes) > MOST_BRANCHES:
        rest = sizes[MOST_BRANCHES:] @ impurities[MOST_BRANCHES:] / total
        terms.append((f"+ {show(rest)} from {len(sizes) - MOST_BRANCHES:,} more branches",))

    before, after, gain = show(working.impurity), show(candidate.remainder), show(candidate.gain)
    rough = show(float(before) - float(after))
    remark = f"Nothing is rounded until it is shown. The two rounded figures would give {rough}."
    formulas = [
        Formula(f"Remainder({name})", tuple(terms), after),
        Formula(f"Gain({name})", ((before,), (f"− {after}",)), gain, remark * (rough != gain)),
    ]
    if conventions.scoring.score is measures.gain_ratio:
        spread = show(candidate.split_information)
        terms = list(_entropy_terms(_shares(sizes[:MOST_BRANCHES], total), conventions))
        terms += [("− …",)] if len(sizes) > MOST_BRANCHES else []
        formulas.append(Formula(f"Split information({name})", tuple(terms), spread))
        ratio = ((Ratio(gain, spread),),)
        formulas.append(Formula(f"Gain ratio({name})", ratio, show(candidate.score)))
    elif not scores_by_gain(conventions):
        formulas.append(Formula(f"{conventions.criterion}({name})", (), show(candidate.score)))
    return formulas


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


def _shares(counts: Array, total: int | None = None) -> list[Ratio]:
    """With a few classes an absent one is written out, so that 0·log 0 can be seen."""
    whole = str(total or counts.sum())
    return [Ratio(str(count), whole) for count in counts.tolist() if count or len(counts) <= 3]


def _entropy_terms(shares: Sequence[Ratio], conventions: Conventions) -> tuple[Term, ...]:
    log: Term = (
        (" ln ",) if conventions.log_base == "e" else (" log", Script(conventions.log_base), " ")
    )
    return tuple(("− ", share, *log, share) for share in shares)
