"""The controls that say which rows train a tree and which test it."""

import streamlit as st

from id3core.data.read import read_rows
from id3core.data.words import plural
from id3core.draw.fragments import note
from id3core.learn.evaluate import Labelled
from id3core.teach.assess import Method, Plan
from pages.ui import cache, state
from pages.ui.widgets import show

SMALL_TABLE = 30


def plan_form() -> Plan | None:
    """None while it waits for a file."""
    examples, conventions = cache.examples(), state.lesson().conventions
    rows, key = len(examples), hash(state.lesson().table.key)
    # A large table is often sorted, so its last rows would be no fair test.
    usual = (
        Method.TRAINING if rows < 2 else Method.LAST_ROWS if rows <= SMALL_TABLE else Method.SPLIT
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        methods = list(Method)
        method = st.selectbox(
            "Test on", methods, methods.index(usual), lambda way: f"Test on {way}",
            key=f"method-{key}", width=300, label_visibility="collapsed",
        ) or usual  # fmt: skip
        size, seed = 0, 0
        if method == Method.LAST_ROWS:
            size = _number("Rows", 1, max(1, rows - 1), max(1, round(0.3 * rows)), f"last-{key}")
        elif method == Method.SPLIT:
            size = _number("Per cent to test on", 5, 95, 30, "share")
        elif method == Method.FOLDS:
            size = _number("Folds", 2, 20, 10 if rows < 100_000 else 3, f"folds-{key}")
        if method in (Method.SPLIT, Method.FOLDS):
            seed = _number("Seed", 0, 10**6, 0, "seed")
    if method != Method.FILE:
        return Plan(method, size, seed, examples=examples, conventions=conventions)

    file = st.file_uploader("Rows to test on", width=520, label_visibility="collapsed")
    if file is None:
        return None

    def read() -> tuple[Labelled, list[str]]:
        frame, notes = read_rows(file.getvalue(), examples.table)
        test = Labelled.from_frame(examples, frame)
        if classless := len(frame) - len(test):
            notes.append(f"Set aside {plural(classless, 'row')} with no class.")
        return test, notes

    test, notes = cache.cached(("test file", file.file_id), read, "Reading the file", private=True)
    show(*map(note, notes[:10]))
    return Plan(method, file_id=file.file_id, examples=examples, conventions=conventions, file=test)


def _number(label: str, low: int, high: int, usual: int, key: str) -> int:
    with st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", width="content", wrap=False
    ):
        st.text(label, width="content")
        return st.number_input(
            label, low, high, usual, key=key, width=130, label_visibility="collapsed"
        )
