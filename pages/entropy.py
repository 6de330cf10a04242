"""Entropy: what it measures, and why a split lowers it."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from id3core.draw import fragments, table_charts
from id3core.draw.charts import Bar, bars, bars_height
from id3core.draw.gap_chart import Branches, gap_plot
from id3core.draw.palette import ACCENT, MUTED
from id3core.learn import measures
from id3core.learn.conventions import LOG_BASES, TEXTBOOK, Conventions
from id3core.stage import scenes
from id3core.stage.scenes import Slides
from id3core.teach import mixtures, survey
from id3core.teach.mixtures import KINDS, Topic
from pages.ui import cache, settings, state
from pages.ui.reels import Served
from pages.ui.stage import play, still
from pages.ui.tabs import tabs
from pages.ui.widgets import chart, say, show

COMPARED = ("information gain", "gain ratio", "Gini gain", "error gain")
HEIGHT = "calc(100vh - 215px)"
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
    """The classic picture, a mix at a time, until the visitor types counts of their own."""
    form = settings.for_visitor()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        is_own = form.switch("own-counts", "Type my own counts")
        if is_own:
            kinds = form.inline("kinds", "Kinds", (2, len(KINDS)), 2)
            counts = [form.inline(k, k.capitalize(), (0, 10**6), 30) for k in KINDS[:kinds]]
            overlay = form.switch("overlay", "Gini and error too")
    if is_own:
        still("mixture", scenes.mixture(np.array(counts), conventions, overlay=overlay), HEIGHT)
    else:
        key = "mushrooms", conventions
        play(
            cache.for_everyone(key, lambda: Served(Slides(list(scenes.mushrooms(conventions))))),
            HEIGHT,
        )


def gap(conventions: Conventions) -> None:
    form, sentence = settings.for_visitor(), st.container()
    sliders, picture = st.columns([30, 70], gap="medium")
    with sliders:
        show(
            "Send some of 40 toxic and 60 edible mushrooms down the left branch. The rest go right."
        )
        left = [
            form.number("toxic-left", "Toxic, going left", (0, 40), 32, st.slider),
            form.number("edible-left", "Edible, going left", (0, 60), 12, st.slider),
        ]
    whole = np.array([40, 60])
    table = np.array([left, whole - left]).T
    with sentence:
        say(mixtures.describe_split(table, conventions))
    with picture:
        chart(
            gap_plot(whole, KINDS[:2], conventions, Branches(table, ("left", "right"))),
            440,
        )


def questions(conventions: Conventions) -> None:
    topic = settings.for_visitor().choice(
        "topic", "Question", list(Topic), Topic.ZERO_TERM, st.segmented_control,
        format_func=lambda each: mixtures.ANSWERS[each].question,
        required=True, label_visibility="collapsed",
    )  # fmt: skip
    words, picture = st.columns([40, 60], gap="medium")
    with words:
        say(mixtures.ANSWERS[topic].text)
    with picture:
        if topic == Topic.ZERO_TERM:
            chart(table_charts.term_plot(), 380)
        elif topic == Topic.CEILING:
            figures = {n: measures.entropy(np.ones(n, int)) for n in range(2, 9)}
            items = [
                Bar(f"{n} equal classes", h, TEXTBOOK.show(h), ACCENT) for n, h in figures.items()
            ]
            chart(bars("The highest entropy, in bits", items), 380)
        elif topic == Topic.LOG_BASE:
            gains_side_by_side(
                {f"Base {b}": replace(TEXTBOOK, log_base=b) for b in LOG_BASES}, False
            )
        else:
            table = np.array([[30, 10], [10, 50]])
            split = Branches(table, ("left", "right"))
            chart(gap_plot(table.sum(axis=1), KINDS[:2], conventions, split), 380)


def criteria(conventions: Conventions) -> None:
    say(
        "The root of the current table, by each criterion. A column that names every row wins on "
        "gain. Gain ratio marks it down, but not always enough: on PlayTennis it still wins."
    )
    has_day = settings.for_visitor().switch("day", "Add a Day-like column, different in every row")
    gains_side_by_side(
        {n[0].upper() + n[1:]: replace(conventions, criterion=n) for n in COMPARED},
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
                examples.short_name(name, 30),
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
name = tabs(*sections, "About ID3")
if name in sections:
    sections[name](in_use)
else:
    st.container(width=720).markdown(HISTORY)
