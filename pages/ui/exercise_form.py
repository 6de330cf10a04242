"""The controls that describe an exercise, shared by Practice and Handouts."""

import streamlit as st

from id3core.teach.exercises import RANGES, Request, Trap, themes

TRAPS = {
    Trap.NONE: "none",
    Trap.TIE: "a tie",
    Trap.EMPTY_BRANCH: "an empty branch",
    Trap.ZERO_GAIN: "zero gain",
    Trap.CONTRADICTION: "a contradiction",
    Trap.NUMERIC: "a numeric attribute",
}


def exercise_request() -> Request:
    usual, depths = Request(), range(RANGES["depth"][0], RANGES["depth"][1] + 1)
    with st.container(horizontal=True):
        rows, attributes, classes = (
            st.number_input(name.capitalize(), *RANGES[name], getattr(usual, name), width=170)
            for name in ("rows", "attributes", "classes")
        )
        depth = st.selectbox("Depth", depths, index=None, placeholder="2 or 3", width=170)
        trap = st.selectbox("Trap", list(TRAPS), format_func=TRAPS.__getitem__, width=170)
        theme = st.selectbox("Story", list(themes()), index=None, placeholder="any", width=170)
    return Request(rows, attributes, classes, depth, trap, theme)
