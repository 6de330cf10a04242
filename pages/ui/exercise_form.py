"""The controls that describe an exercise, shared by Practice, Handouts and Homework."""

import secrets
from collections.abc import Callable

import streamlit as st

from id3core.homework.assignment import USUAL_TITLE, Assignment
from id3core.homework.students import LONGEST_NAME
from id3core.teach.exercises import RANGES, Request, Trap, themes
from pages.ui import cache, settings, state

TRAPS = {
    Trap.NONE: "none",
    Trap.TIE: "a tie",
    Trap.EMPTY_BRANCH: "an empty branch",
    Trap.ZERO_GAIN: "zero gain",
    Trap.CONTRADICTION: "a contradiction",
    Trap.NUMERIC: "a numeric attribute",
}


def exercise_request(purpose: str) -> Request:
    """Each purpose keeps its own answers."""
    form, usual = settings.for_visitor(), Request()
    depths = range(RANGES["depth"][0], RANGES["depth"][1] + 1)
    with st.container(horizontal=True):
        rows, attributes, classes = (
            form.number(
                f"{purpose}-{name}",
                name.capitalize(),
                RANGES[name],
                getattr(usual, name),
                width=170,
            )
            for name in ("rows", "attributes", "classes")
        )
        depth = form.choice(
            f"{purpose}-depth", "Depth", depths, None, index=None, placeholder="2 or 3", width=170
        )
        trap = form.choice(
            f"{purpose}-trap", "Trap", list(TRAPS), Trap.NONE, format_func=TRAPS.get, width=170
        )
        theme = form.choice(
            f"{purpose}-theme",
            "Story",
            list(themes()),
            None,
            index=None,
            placeholder="any",
            width=170,
        )
    return Request(rows, attributes, classes, depth, trap, theme)


def assignment_form() -> Callable[[], Assignment]:
    """Gives the way to make it, which can take seconds. A class set is the same one on paper."""
    form, conventions = settings.for_visitor(), state.preferences().conventions
    if "seed" not in form.values:  # with one that anyone could guess, anyone could print the keys
        form.values["seed"] = secrets.randbelow(10**6)
        st.rerun()  # so that the tab keeps it
    with st.container(horizontal=True):
        title = str(form.values.get("title", USUAL_TITLE))
        form.control("title", title, st.text_input, "Title", max_chars=LONGEST_NAME, width=356)
        seed = form.number("seed", "Seed", (0, 10**9), 1, width=170)
    request = exercise_request("class")

    def make() -> Assignment:
        return cache.for_everyone(
            ("assignment", title, seed, request, conventions),
            lambda: Assignment.set(title, seed, request, conventions),
            "Trying out some tables",
        )

    return make


def address() -> str:
    """Where this ID3 Lab is served."""
    return (st.context.url or "http://localhost:8501/").rpartition("/")[0]
