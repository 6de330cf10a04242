"""The controls that say which rows train a tree and which test it."""

from collections.abc import Hashable

import streamlit as st

from id3core.data.words import plural
from id3core.draw.fragments import note
from id3core.learn.evaluate import Labelled
from id3core.teach.assess import Method, Plan
from pages.ui import cache, settings, state
from pages.ui.attachments import attached_rows
from pages.ui.widgets import show

SMALL_TABLE = 30


def plan_form() -> Plan | None:
    """None while it waits for a file."""
    examples, conventions = cache.examples(), state.lesson().conventions
    rows, form = len(examples), settings.for_table()
    # A large table is often sorted, so its last rows would be no fair test.
    usual = (
        Method.TRAINING if rows < 2 else Method.LAST_ROWS if rows <= SMALL_TABLE else Method.SPLIT
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        method = form.choice(
            "method", "Test on", list(Method), usual, format_func="Test on {}".format,
            width=300, label_visibility="collapsed",
        )  # fmt: skip
        size, seed = 0, 0
        if method == Method.LAST_ROWS:
            size = form.inline("last-rows", "Rows", (1, max(1, rows - 1)), round(0.3 * rows))
        elif method == Method.SPLIT:
            size = form.inline("share", "Per cent to test on", (5, 95), 30)
        elif method == Method.FOLDS:
            size = form.inline("folds", "Folds", (2, 20), 10 if rows < 100_000 else 3)
        if method in (Method.SPLIT, Method.FOLDS):
            seed = form.inline("seed", "Seed", (0, 10**6), 0)
    if method != Method.FILE:
        return Plan(method, size, seed, examples=examples, conventions=conventions)

    file = attached_rows("test", "Rows to test on, with the table's columns and its class")
    if file is None:
        return None
    test = cache.cached(
        ("test rows", file.id), lambda: Labelled.from_frame(examples, file.frame), private=True
    )
    if classless := len(file.frame) - len(test):
        show(note(f"Set aside {plural(classless, 'row')} with no class."))
    return Plan(method, file_id=file.id, examples=examples, conventions=conventions, file=test)


def story_of(plan: Plan, *more: Hashable) -> Hashable:
    """Names the trees that a plan grows, in this visit and in any later one."""
    return state.lesson().tree_key, plan.method, plan.size, plan.seed, plan.file_id, *more
