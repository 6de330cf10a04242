"""Entropy: what it measures, and why a split lowers it."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from id3core.draw import fragments, table_charts
from id3core.draw.charts import Bar, bars, bars_height
from id3core.draw.gap_chart import Split, gap_plot
from id3core.draw.palette import ACCENT, MUTED, class_colours
from id3core.learn import measures
from id3core.learn.conventions import LOG_BASES, TEXTBOOK, Conventions
from id3core.teach import mixtures, survey
from id3core.teach.formulas import impurity_formula
from pages.ui import cache, state, stepper
from pages.ui.widgets import bound, chart, say, show, tabs

KINDS = ("toxic", "edible", "bitter", "woody", "rotten", "unknown")
COLOURS = class_colours(KINDS)
HISTORY = """
Ross Quinlan built ID3 in the late 1970s to learn chess endgames, and described it in
*Induction of Decision Trees* (1986).

**It is greedy.** At each node it takes the attribute that looks best now, and it never goes back.
That makes it fast. It also means that the tree need not be the smallest: in XOR, no single
attribute looks useful at all.

**It has biases.** It prefers short trees with high gains near the root. Information gain favours
attributes with many values. And since it splits until every leaf is pure, it learns noise as
faithfully as it learns the rule.

**C4.5** (1993) added thresholds for numbers, ways to handle missing values, gain ratio as the
usual criterion, pruning, and rules made from trees. ID3 Lab borrows the thresholds and gain ratio.
"""


def mixture(conventions: Conventions) -> None:
    """The classic picture, which the step controls walk through; the sliders leave it."""
    counts: list[int] = st.session_state.setdefault("mushrooms", [100, 0])

    def put(new: list[int]) -> None:
        st.session_state["mushrooms"] = new

    def set_count(place: int, count: int) -> None:
        put([*counts[:place], count, *counts[place + 1 :]])

    sentence = mixtures.describe(np.array(counts), KINDS, conventions)
    step = stepper.position("mixture", "mushrooms")
    stepper.controls(
        "mixture", "mushrooms", step, 11, sentence, lambda n: put([110 - 10 * n, 10 * n - 10])
    )
    sliders, picture, shares = st.columns([22, 50, 28], gap="medium")
    with sliders:
        bound(
            st.number_input, "Classes", 2, len(KINDS), key="kinds", value=len(counts),
            on_change=lambda kinds: put([*counts, *[30] * 4][:kinds]),
        )  # fmt: skip
        for place, count in enumerate(counts):
            bound(
                st.slider, KINDS[place].capitalize(), 0, 100, key=f"kind-{place}", value=count,
                on_change=partial(set_count, place),
            )  # fmt: skip
    group = np.array(counts)
    with picture:
        overlay = st.toggle("Overlay Gini and misclassification error")
        chart(table_charts.impurities_plot(group, KINDS, conventions, overlay), 340)
        if group.any():
            show(fragments.formula(impurity_formula("S", group, conventions)))
    with shares:
        terms = measures.entropy_terms(group) * conventions.per_bit
        items = [
            Bar(k, t, conventions.show(t), COLOURS[k]) for k, t in zip(KINDS, terms, strict=False)
        ]
        chart(
            bars("Each class's share of the entropy", items, 0.6 * conventions.per_bit, len(KINDS)),
            300,
        )


def gap(conventions: Conventions) -> None:
    sentence = st.container()
    sliders, picture = st.columns([30, 70], gap="medium")
    with sliders:
        show(
            "Send some of 40 toxic and 60 edible mushrooms down the left branch. The rest go right."
        )
        left = [
            st.slider("Toxic, going left", 0, 40, 32),
            st.slider("Edible, going left", 0, 60, 12),
        ]
    whole = np.array([40, 60])
    table = np.array([left, whole - left]).T
    with sentence:
        say(mixtures.describe_split(table, conventions))
    with picture:
        chart(
            gap_plot(whole, KINDS[:2], conventions, Split("Your split", table, ("left", "right"))),
            440,
        )


def questions(conventions: Conventions) -> None:
    question = st.segmented_control(
        "Question",
        list(mixtures.ANSWERS),
        default=next(iter(mixtures.ANSWERS)),
        required=True,
        label_visibility="collapsed",
    )
    words, picture = st.columns([40, 60], gap="medium")
    with words:
        say(mixtures.ANSWERS[question])
    with picture:
        if "0" in question:
            chart(table_charts.term_plot(), 380)
        elif "exceed" in question:
            figures = {n: measures.entropy(np.ones(n, int)) for n in range(2, 9)}
            items = [
                Bar(f"{n} equal classes", h, TEXTBOOK.show(h), ACCENT) for n, h in figures.items()
            ]
            chart(bars("The highest entropy, in bits", items), 380)
        elif "base" in question:
            gains_side_by_side(
                {f"Base {b}": replace(TEXTBOOK, log_base=b) for b in LOG_BASES}, False
            )
        else:
            table = np.array([[30, 10], [10, 50]])
            split = Split("One split", table, ("left", "right"))
            chart(gap_plot(table.sum(axis=1), KINDS[:2], conventions, split), 380)


def criteria(conventions: Conventions) -> None:
    say(
        "The root of the current table, by each criterion. A column that names every row wins on "
        "gain. Gain ratio marks it down, but not always enough: on PlayTennis it still wins."
    )
    has_day = st.toggle("Add a Day-like column, different in every row")
    gains_side_by_side(
        {n[0].upper() + n[1:]: replace(conventions, criterion=n) for n in measures.CRITERIA},
        has_day,
    )


def gains_side_by_side(ways: dict[str, Conventions], has_day: bool) -> None:
    examples = survey.with_row_names(cache.examples()) if has_day else cache.examples()
    scores = {
        heading: cache.cached(
            ("root", way, has_day), partial(survey.root_gains, examples, way), "Scoring"
        )
        for heading, way in ways.items()
    }
    first = next(iter(scores.values()))
    if not first:
        show(fragments.note("No attribute of this table divides its rows."))
        return
    shown = sorted(first, key=lambda name: -max(each[name] for each in scores.values()))[:10]
    top = max(max(each.values()) for each in scores.values())
    for column, (heading, way) in zip(
        st.columns(len(ways), gap="medium"), ways.items(), strict=True
    ):
        best = max(scores[heading].values()) - measures.ROUNDING
        items = [
            Bar(
                name,
                score,
                ("★ " if score >= best else "") + way.show(score),
                ACCENT if score >= best else MUTED,
            )
            for name, score in scores[heading].items()
            if name in shown or score >= best
        ][:14]
        with column:
            chart(bars(heading, items, top), bars_height(len(items)))


in_use = replace(state.lesson().conventions, criterion=TEXTBOOK.criterion)
sections = {
    "Mixing classes": mixture,
    "The gain as a gap": gap,
    "Common questions": questions,
    "Three criteria": criteria,
}
name = tabs(*sections, "About ID3", key="entropy")
if name in sections:
    sections[name](in_use)
else:
    st.container(width=720).markdown(HISTORY)
