"""The controls that say how to prune, and by which rows."""

from contextlib import AbstractContextManager

from id3core.draw.fragments import note
from id3core.learn.conventions import Conventions
from id3core.teach import pruning
from id3core.teach.plan import Source, Validation
from id3core.teach.pruning import PRUNERS, Pruner, usual_pruner
from pages.ui import settings
from pages.ui.plan_form import SOME_ROWS, labelled_file
from pages.ui.widgets import show

RISKS = ["By errors, as in books", "By impurity, as in scikit-learn"]


def pruner_form(conventions: Conventions) -> Pruner:
    form, kinds = settings.for_table(), {kind.name: kind for kind in PRUNERS}
    usual, bare = usual_pruner(conventions).name, "collapsed"
    name = form.choice("pruner", "Method", list(kinds), usual, width=230, label_visibility=bare)
    match kinds[name]:
        case pruning.ReducedError:
            return pruning.ReducedError(form.switch("strict", "Cut only if better"))
        case pruning.Pessimistic:
            return pruning.Pessimistic(
                form.figure("penalty", "Penalty for a leaf", (0.0, 1e6), 0.5, 0.25)
            )
        case pruning.Estimated:
            limits = min(0.001, conventions.confidence), 0.5
            return pruning.Estimated(
                form.figure("confidence", "Confidence", limits, conventions.confidence, 0.05)
            )
        case pruning.ChiSquare:
            level = form.figure("significance", "Significance level", (0.0001, 0.9), 0.05, 0.01)
            return pruning.ChiSquare(level, form.switch("stops-early", "Stop early instead"))
        case pruning.CostComplexity:
            risk = form.choice("risk", "Cost", RISKS, RISKS[0], width=250, label_visibility=bare)
            is_set = form.switch("sets-alpha", "My own α")
            alpha = form.figure("alpha", "equal to", (0.0, 10.0), 0.02, 0.005) if is_set else None
            return pruning.CostComplexity(alpha, by_impurity=risk == RISKS[1])
    return pruning.PrePruning()


def validation_form(place: AbstractContextManager[object]) -> Validation | None:
    """Its controls go in `place`. None while it waits for a file or for row numbers."""
    form = settings.for_table()
    with place:
        source = form.choice(
            "validation", "Validate on", list(Source), Source.THIRD,
            format_func="Validate on {}".format, width=315, label_visibility="collapsed",
        )  # fmt: skip
        named = (
            form.text("validation-rows", "Validation rows", SOME_ROWS)
            if source == Source.NAMED
            else ""
        )
    if source == Source.FILE:
        found = labelled_file("validation", "Validation rows")
        return found and Validation(source, *found)
    if source == Source.NAMED and not named.strip():
        show(note("Type the numbers of the validation rows. The others grow the tree."))
        return None
    return Validation(source, named)
