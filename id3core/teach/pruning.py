"""Each way to prune describes itself: its rule, and for any verdict the reason and the sums."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import numpy as np

from id3core.data.words import amount, label, plural, quote, sentence_case
from id3core.learn import c45, pruners
from id3core.learn.arrays import Array
from id3core.learn.arrays.trellis import LEAF
from id3core.learn.conventions import MOST_DECIMALS, Conventions
from id3core.learn.cutback import Cutback
from id3core.learn.evaluate import Trial
from id3core.learn.prune import C45_SLACK, Pruning, as_c45, training_errors
from id3core.learn.tree import Node, Tree
from id3core.teach.formulas import Formula, Ratio, Term, operands
from id3core.teach.phrases import asked_at, where
from id3core.teach.terms import MOST_TERMS, added, deviations, trimmed, weighted
from id3core.teach.working import impurity_name, impurity_of, shown_apart


class Case(NamedTuple):
    """A split that is being judged, in the tree as it then stands."""

    pruning: Pruning
    place: int  # among the verdicts
    standing: Cutback
    node: Node
    validation: Trial | None

    @property
    def becomes(self) -> int:
        return int(self.pruning.verdicts.becomes[self.place])

    @property
    def is_cut(self) -> bool:
        return self.becomes == LEAF

    @property
    def is_raised(self) -> bool:
        return self.becomes not in (LEAF, self.node.origin)

    @property
    def figures(self) -> list[float]:
        """As a leaf, as a subtree, and as its largest branch."""
        return [float(each[self.place]) for each in self.pruning.verdicts[2:]]

    @property
    def conventions(self) -> Conventions:
        return self.node.tree.conventions

    @property
    def leaves(self) -> int:
        return int(self.standing.sums(1, self.node.tree.empty_branches)[self.node.index])

    @property
    def training_errors(self) -> tuple[float, float]:
        """As a leaf, and as a subtree."""
        errors = training_errors(self.node.tree.arrays.counts)
        return errors[self.node.index], self.standing.sums(errors)[self.node.index]


class Reasoning(NamedTuple):
    reason: str  # as a clause
    sums: list[Formula]


class Pruner(ABC):
    name: ClassVar[str]

    @property
    def needs_validation(self) -> bool:
        return False

    @property
    @abstractmethod
    def rule(self) -> str: ...

    @abstractmethod
    def prune(self, tree: Tree, validation: Trial | None) -> Pruning: ...

    @abstractmethod
    def work(self, case: Case) -> Reasoning: ...

    def explain(self, case: Case) -> tuple[str, list[Formula]]:
        (reason, sums), node = self.work(case), case.node
        split, leaf = f"the split on {asked_at(node)}", f"leaf {quote(node.short_verdict())}"
        if case.is_raised:
            branch = node.tree.from_origin(case.becomes)
            outcome = f"the split on {asked_at(branch)} is raised in place of {split}"
        elif case.pruning.grows:
            outcome = f"it stays the {leaf}" if case.is_cut else f"{split} is made"
        else:
            outcome = f"{split} becomes the {leaf}" if case.is_cut else f"{split} stays"
        return f"{sentence_case(where(node))}, {reason}. So {outcome}.", sums


class _ByValidation(Pruner):
    @property
    def needs_validation(self) -> bool:
        return True

    def work(self, case: Case) -> Reasoning:
        node, trial, (leaf, subtree, _) = case.node, _given(case.validation), case.figures
        rows, (as_leaf, stuck), write = trial.reaching(node.index), trial.errors, _writer(case)
        other = "split" if case.pruning.grows else "subtree"
        below = as_leaf if case.pruning.grows else case.standing.sums(as_leaf, stuck)
        branches = [below[child.index] for child in node.children_with_rows.values()]
        branches += [stuck[node.index]] * bool(stuck[node.index])
        verdict = quote(node.short_verdict())
        sums = [
            Formula(
                "Errors as a leaf", "", ((write(rows),), (f"− {write(rows - leaf)}",)),
                write(leaf), f"validation rows − those that are {verdict}",
            ),
            Formula(
                f"Errors as a {other}", "", added(branches, write), write(subtree),
                "Σ errors down each branch",
            ),
        ]  # fmt: skip
        if not rows:
            return Reasoning("no validation row arrives to speak for a split", sums)
        reason = f"a leaf gets {amount(leaf)} of {plural(rows, 'validation row')} wrong"
        is_tie = abs(leaf - subtree) <= pruners.SAME
        then = f"so does the {other}" if is_tie else f"the {other} gets {amount(subtree)} wrong"
        return Reasoning(f"{reason}, and {then}", sums)


@dataclass(frozen=True)
class ReducedError(_ByValidation):
    name = "Reduced error"
    is_strict: bool = False

    @property
    def rule(self) -> str:
        fewer = "fewer" if self.is_strict else "no more"
        return f"From the bottom up, a split is cut if a leaf gets {fewer} validation rows wrong."

    def prune(self, tree: Tree, validation: Trial | None) -> Pruning:
        return pruners.reduced_error(_given(validation), self.is_strict)


@dataclass(frozen=True)
class PrePruning(_ByValidation):
    name = "Pre-pruning by validation"

    @property
    def rule(self) -> str:
        return "From the root down, a split is made only if it gets fewer validation rows wrong."

    def prune(self, tree: Tree, validation: Trial | None) -> Pruning:
        return pruners.pre_pruning(_given(validation))


@dataclass(frozen=True)
class Pessimistic(Pruner):
    name = "Pessimistic error"
    penalty: float = 0.5

    @property
    def rule(self) -> str:
        return (
            f"Each leaf is charged {plural(self.penalty, 'error')} on top of its own. From the "
            "bottom up, a split is cut if a leaf costs no more."
        )

    def prune(self, tree: Tree, validation: Trial | None) -> Pruning:
        return pruners.pessimistic(tree, self.penalty)

    def work(self, case: Case) -> Reasoning:
        (leaf, subtree, _), write, leaves = case.figures, _writer(case), case.leaves

        def cost(name: str, errors: float, leaves: int, total: float, general: str) -> Formula:
            terms = (write(errors),), (f"+ {label(self.penalty)} × {leaves}",)
            return Formula(name, "", terms, write(total), general)

        as_leaf, as_subtree = case.training_errors
        sums = [
            cost("As a leaf", as_leaf, 1, leaf, "training errors + penalty × leaves"),
            cost("As a subtree", as_subtree, leaves, subtree, ""),
            self._rate(case, leaf - subtree if case.is_cut else 0),
        ]
        reason = f"a leaf costs {write(leaf)}, and the subtree costs {write(subtree)}"
        return Reasoning(reason, sums)

    def _rate(self, case: Case, change: float) -> Formula:
        before, after = case._replace(node=case.node.tree.root), _writer(case)
        cost = before.training_errors[1] + self.penalty * before.leaves + change
        rows = case.node.tree.examples.weight
        return Formula(
            "Whole tree now", "", ((Ratio(after(cost), after(rows)),),),
            case.conventions.show(cost / rows), "its cost ÷ training rows",
        )  # fmt: skip


@dataclass(frozen=True)
class Estimated(Pruner):
    name = "C4.5's estimate"
    confidence: float = 0.25

    @property
    def rule(self) -> str:
        return (
            "C4.5 drops any subtree that gets no more rows right than a leaf. Then, from the "
            f"bottom up, it compares errors estimated at confidence {label(self.confidence)}."
        )

    def prune(self, tree: Tree, validation: Trial | None) -> Pruning:
        return as_c45(tree, self.confidence)

    def work(self, case: Case) -> Reasoning:
        if case.place < case.pruning.collapses:
            return self._collapse(case)
        node, conventions, (leaf, subtree, branch) = case.node, case.conventions, case.figures
        show, counts = conventions.show, node.tree.arrays.counts
        rows, errors = counts.sum(axis=0), training_errors(counts)

        def estimate(leaves: Array, total: float) -> tuple[Term, ...]:
            sizes, wrong = rows[leaves[:MOST_TERMS]], errors[leaves[:MOST_TERMS]]
            rates = c45.estimated_errors(sizes, wrong, self.confidence) / sizes
            return weighted(sizes, rates, len(leaves), total, conventions)

        below = estimate(case.standing.leaves_below(node), subtree)
        sums = [
            Formula(
                "As a leaf", "", estimate(np.array([node.index]), leaf), show(leaf),
                f"N × U({amount(errors[node.index])}, {amount(node.size)})",
                remark="U(E, N) is the highest error rate that could well give E errors in N rows.",
            ),
            Formula("As a subtree", "", below, show(subtree)),
        ]  # fmt: skip
        reason = f"the estimated errors are {show(leaf)} as a leaf"
        if math.isnan(branch):
            reason += f" and {show(subtree)} as a subtree"
        else:
            sums.append(
                Formula("Largest branch", "", (), show(branch), "its Σ N × U, given all these rows")
            )
            reason += f", {show(subtree)} as a subtree and {show(branch)} as its largest branch"
        winner = leaf if case.is_cut else branch if case.is_raised else subtree
        if winner > np.fmin(subtree, branch) + pruners.SAME:
            reason += f"; within {C45_SLACK}, the simpler wins"
        return Reasoning(reason, sums)

    @staticmethod
    def _collapse(case: Case) -> Reasoning:
        node, write, (leaf, subtree, _) = case.node, _writer(case), case.figures
        errors = training_errors(node.tree.arrays.counts)[case.standing.leaves_below(node)]
        terms = (write(node.size),), (f"− {write(node.size - leaf)}",)
        sums = [
            Formula("Errors as a leaf", "", terms, write(leaf), "rows − the majority"),
            Formula(
                "Errors as a subtree", "", added(errors, write), write(subtree),
                "Σ errors at its leaves",
            ),
        ]  # fmt: skip
        return Reasoning("the subtree gets no more training rows right than a leaf would", sums)


@dataclass(frozen=True)
class ChiSquare(Pruner):
    name = "Chi-square"
    significance: float = 0.05
    stops_early: bool = False

    @property
    def rule(self) -> str:
        level = label(self.significance)
        if self.stops_early:
            return f"From the root down, a split is made only if its χ² has p below {level}."
        return (
            "From the bottom up, a split with only leaves under it is cut unless its χ² has p "
            f"below {level}."
        )

    def prune(self, tree: Tree, validation: Trial | None) -> Pruning:
        return pruners.chi_square(tree, self.significance, self.stops_early)

    def work(self, case: Case) -> Reasoning:
        counts, conventions = pruners.observed(case.node), case.conventions
        (chi_squared, freedom), (classes, branches) = pruners.deviation(counts), counts.shape
        chance = pruners.chance_of(chi_squared, freedom)
        finer = replace(conventions, decimals=min(conventions.decimals + 1, MOST_DECIMALS))
        p = shown_apart(chance, self.significance, finer)[0]
        p = p if chance != self.significance else finer.show(chance)
        sums = [
            Formula(
                "χ²", "", deviations(counts, chi_squared, conventions),
                conventions.show(chi_squared),
                "Σ (seen − expected)² ÷ expected",
            ),
            Formula(
                "Degrees of freedom", "", ((f"({classes} − 1) × ({branches} − 1)",),),
                str(freedom), "(classes − 1) × (branches − 1)",
            ),
            Formula("p", "", (), p, "the chance of so high a χ² by luck alone"),
        ]  # fmt: skip
        is_luck, figure = chance >= self.significance, f"p = {p}" if float(p) else "p is nearly 0"
        reason = f"luck {'could well' if is_luck else 'would seldom'} divide the rows so ({figure})"
        if is_luck and not case.is_cut:
            reason += ", but a split below it is significant"
        return Reasoning(reason, sums)


@dataclass(frozen=True)
class CostComplexity(Pruner):
    name = "Cost-complexity"
    alpha: float | None = None  # None lets the validation rows choose
    by_impurity: bool = False

    @property
    def needs_validation(self) -> bool:
        return self.alpha is None

    @property
    def rule(self) -> str:
        alpha = (
            "the one that suits the validation rows" if self.alpha is None else label(self.alpha)
        )
        return f"The split that saves least for each leaf is cut, until its α is above {alpha}."

    def prune(self, tree: Tree, validation: Trial | None) -> Pruning:
        alpha = _given(validation) if self.alpha is None else self.alpha
        return pruners.cost_complexity(tree, alpha, self.by_impurity)

    def work(self, case: Case) -> Reasoning:
        node, (strength, alpha, _), leaves = case.node, case.figures, case.leaves
        tree, risk = node.tree, pruners.risks(node.tree, self.by_impurity)
        leaf, subtree = risk[node.index], case.standing.sums(risk)[node.index]
        zeros = -math.floor(math.log10(strength)) - 1 if 0 < strength < 1 else 0
        decimals = min(case.conventions.decimals + zeros, MOST_DECIMALS)
        conventions, write = replace(case.conventions, decimals=decimals), _writer(case)
        show, whole = conventions.show, tree.examples.weight
        if self.by_impurity:
            general, terms = f"Σ share × {impurity_name(conventions)}", []
            for below, total in (
                (np.array([node.index]), leaf),
                (case.standing.leaves_below(node), subtree),
            ):
                counts = tree.arrays.counts[:, below[:MOST_TERMS]]
                mixes = impurity_of(counts, conventions)
                terms.append(
                    weighted(counts.sum(axis=0), mixes, len(below), total, conventions, whole)
                )
        else:
            general = "errors ÷ training rows"
            terms = [((Ratio(write(errors), write(whole)),),) for errors in case.training_errors]
        a, b = operands([leaf, subtree], lambda a, b: (a - b) / (leaves - 1), strength, conventions)
        sums = [
            Formula("R as a leaf", "", terms[0], show(leaf), general),
            Formula("R as a subtree", "", terms[1], show(subtree)),
            Formula(
                "α", "", ((Ratio(f"{a} − {b}", f"{leaves} − 1"),),), show(strength),
                "R saved ÷ leaves added",
            ),
        ]  # fmt: skip
        own, limit = show(strength), show(alpha)
        if not case.is_cut:
            own, limit = shown_apart(strength, alpha, conventions)
        limit = f"validation's choice, {limit}" if self.alpha is None else label(self.alpha)
        side = "not above" if case.is_cut else "above"
        return Reasoning(f"the weakest link has α = {own}, which is {side} {limit}", sums)


PRUNERS: list[type[Pruner]] = [
    ReducedError, PrePruning, Pessimistic, Estimated, ChiSquare, CostComplexity,
]  # fmt: skip


def usual_pruner(conventions: Conventions) -> Pruner:
    return Estimated(conventions.confidence) if conventions.prunes else ReducedError()


def _given(validation: Trial | None) -> Trial:
    if validation is None:
        raise TypeError("this method needs validation rows")
    return validation


def _writer(case: Case) -> Callable[[float], str]:
    """For counts, which are whole unless rows are shared."""
    return lambda count: trimmed(case.conventions.show(abs(count)))
