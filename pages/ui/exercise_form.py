"""The controls that describe an exercise, shared by Practice and Handouts."""

import streamlit as st

from id3core.teach.exercises import RANGES, Request, Trap, themes
from pages.ui import settings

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
