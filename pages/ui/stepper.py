"""First, Back, Next, Last and a scrubber, with the keys of a clicker. See `stepper.js`."""

from collections.abc import Callable, Hashable

import streamlit as st

from pages.ui import state
from pages.ui.widgets import component


def story_id(story: Hashable) -> str:
    """Names one run of steps, so that a late key press cannot land in another."""
    return f"{state.desk().visit[:8]}{hash(story):x}"


def position(key: str, story: Hashable) -> int:
    """The step of controls that keep their own place. A new story starts at 1."""
    known, step = st.session_state.get(f"{key}-position", (None, 1))
    return int(step) if known == story else 1


def controls(
    key: str,
    story: Hashable,
    step: int,
    count: int,
    sentence: str,
    on_move: Callable[[int], object] | None = None,
    in_address: bool = False,
) -> None:
    def move() -> None:
        asked = st.session_state[key].get("move") or {}
        if asked.get("story") == story_id(story):
            number = min(max(1, int(asked["step"])), count)
            st.session_state[f"{key}-position"] = story, number
            if on_move:
                on_move(number)

    last_move = (st.session_state.get(key) or {}).get("move") or {}
    data = {
        "story": story_id(story),
        "visit": state.desk().visit,
        "step": step,
        "count": count,
        "sentence": sentence,
        "answers": last_move.get("id"),
        "inAddress": in_address,
    }
    component("stepper", key, data, on_move_change=move)
