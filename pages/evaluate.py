"""Evaluate: how well the tree does on rows that it has not seen, and what to do about it."""

import streamlit as st

from id3core.data.words import plural
from id3core.draw import fragments, results, window
from id3core.draw.palette import class_colours
from id3core.draw.table_charts import lines_plot
from id3core.draw.window import Stub
from id3core.learn.evaluate import Evaluation, accuracy_by_depth
from id3core.learn.reduced_error import prune
from id3core.learn.tree import Node
from id3core.teach import assess
from id3core.teach.assess import Plan
from pages.ui import cache, settings, state, stepper
from pages.ui.path_view import path_view
from pages.ui.plan_form import plan_form, story_of
from pages.ui.tabs import tabs
from pages.ui.tree_view import SHORTER, tree_view
from pages.ui.widgets import chart, show

MOST_MISSED = 300
CUTS_A_DRAWING = 3


def accuracy(plan: Plan) -> None:
    result = cache.cached(
        ("evaluation", plan), lambda: Evaluation.of(plan.trials()), "Testing", plan.is_private
    )
    scores, path = st.columns([38, 62], gap="medium")
    with scores:
        show(results.scores(result), fragments.note(assess.METHODS[plan.method]))
        show(results.confusion(result, plan.examples.target))
        missed = result.missed[:MOST_MISSED].tolist()
        label = "Rows it missed" + (
            f" (the first {MOST_MISSED})" if len(result.missed) > MOST_MISSED else ""
        )
        place = st.selectbox(
            label, missed, format_func=lambda each: assess.describe_miss(result, each),
            key=f"missed-{hash(story_of(plan))}",
            placeholder="none", disabled=not missed,
        )  # fmt: skip
        if place is None:
            return
        fold = int(result.folds[place])
        trial = cache.cached(
            ("trial", plan, fold), lambda: plan.trial(fold), "Growing its tree", plan.is_private
        )
        prediction, row, cause = assess.look_into(trial, result, place)
        show(results.one_row(row, prediction.node))
        if cause:
            show(cause, kind="callout")
    with path:
        path_view(prediction, story_of(plan, fold), plan.is_private)


def overfitting(plan: Plan) -> None:
    controls, slider = st.columns([73, 27], gap="medium")
    with slider:
        label, form = "Label noise in the training rows", settings.for_table()
        noise = form.number("noise", label, (0, 50), 0, st.slider, step=5, format="%d%%") / 100
    training, test = cache.cached(
        ("depths", plan, noise),
        lambda: accuracy_by_depth(plan.held_out(noise)),
        "Growing the tree",
        plan.is_private,
    )
    story = story_of(plan, noise)
    step, move = stepper.kept_place("depth", story)
    depth = step - 1
    with controls:
        stepper.controls(
            "depth", story, step, len(test), assess.describe_depth(training, test, depth), move
        )
    series = {"training rows": training, "test rows": test}
    chart(
        lines_plot("Accuracy against depth", ("maximum depth", "accuracy"), series, depth, True),
        350,
    )
    show(fragments.note(plan.held_out_words()))
    offer_credit()


def offer_credit() -> None:
    if len(cache.examples()) < 200:
        label = "This shows best on a larger, noisy table: try Credit"
        st.button(label, on_click=state.pick, args=("credit",))


def pruning(plan: Plan) -> None:
    controls, options = st.columns([73, 27], gap="medium")
    with options.container(gap="xsmall"):
        cut_ties = settings.for_table().switch("cut-ties", "Cut when it makes no difference")
        peeks = settings.for_table().switch("peeks", "Let the test rows steer")
    validation, test = cache.cached(
        ("pruning", plan, peeks),
        lambda: plan.for_pruning(peeks),
        "Growing the tree",
        plan.is_private,
    )
    story = story_of(plan, peeks, cut_ties)
    cuts = cache.cached(
        ("cuts", story), lambda: prune(validation, test, cut_ties), "Pruning", plan.is_private
    )
    step, move = stepper.kept_place("cuts", story)
    made = step - 1
    with controls:
        stepper.controls(
            "cuts",
            story,
            step,
            len(cuts) + 1,
            assess.describe_cut(validation, test, cuts, made),
            move,
        )
    if peeks:
        show(
            "The rows that steer the pruning also report its accuracy, so that figure flatters it.",
            kind="callout",
        )

    tree, colours = validation.tree, class_colours(validation.tree.examples.classes)
    steps = {cut.node.index: number for number, cut in enumerate(cuts, 2)}

    def timing(node: Node | Stub) -> dict[str, object]:
        if isinstance(node, Stub) or node.is_empty or node.index not in steps:
            return {}
        step = steps[node.index]
        return {
            "first": step,
            "last": step,
            "pruned": step,
            "leaf": node.short_verdict(12),
            "colour": colours[node.verdict],
        }

    block = (made - 1) // CUTS_A_DRAWING if tree.root.subtree_size > window.WHOLE_TREE else -1

    def neighbourhood() -> window.Window:
        near = [cut.node for cut in cuts[block * CUTS_A_DRAWING :][:CUTS_A_DRAWING]]
        return window.around(tree, near) if block >= 0 else window.below(tree.root)

    if not cuts:
        offer_credit()
    picture, curve = st.columns([62, 38])
    with picture:
        tree_view(
            "pruned", story, block, neighbourhood, timing=timing, moment=made,
            height=SHORTER, private=plan.is_private,
        )  # fmt: skip
    with curve:
        series = assess.accuracy_by_cut(validation, test, cuts)
        chart(
            lines_plot("Accuracy after each cut", ("cuts made", "accuracy"), series, made, True),
            330,
        )
        sizes = (
            f"{plural(len(tree.examples), 'row')} grew the tree, {len(validation.test):,} "
            "steer the pruning"
        )
        show(
            fragments.note(
                f"{sizes}." if peeks else f"{sizes}, and {len(test.test):,} others test it."
            )
        )


if plan := plan_form():
    sections = {"Accuracy": accuracy, "Overfitting": overfitting, "Pruning": pruning}
    name = tabs(*sections)
    sections[name](plan)
