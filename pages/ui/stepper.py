"""First, Back, Next, Last and a scrubber, with the keys of a clicker. See `stepper.js`."""

from collections.abc import Callable, Hashable

import streamlit as st

from id3core.stage.assets import script
from id3core.work.digest import digest
from pages.ui import state
from pages.ui.widgets import component


def story_id(story: Hashable) -> str:
    """Names one run of steps, so that a late key press cannot land in another."""
    return f"{state.visit().id[:8]}{hash(story):x}"


def kept_place(key: str, story: Hashable) -> tuple[int, Callable[[int], None]]:
    """The step of a story about the current table, and how to move it. A new story starts at 1."""
    settings, name = state.workspace().work.settings, digest(story)

    def move(step: int) -> None:
        settings.update({f"{key}-story": name, f"{key}-step": step})

    is_known = settings.get(f"{key}-story") == name
    return int(settings[f"{key}-step"] or 1) if is_known else 1, move


def controls(
    key: str,
    story: Hashable,
    step: int,
    count: int,
    sentence: str,
    on_move: Callable[[int], object],
) -> None:
    def move() -> None:
        asked = st.session_state[key].get("move") or {}
        if asked.get("story") == story_id(story):
            on_move(min(max(1, int(asked["step"])), count))

    last_move = (st.session_state.get(key) or {}).get("move") or {}
    data = {
        "story": story_id(story),
        "step": step,
        "count": count,
        "sentence": sentence,
        "answers": last_move.get("id"),
    }
    component("stepper", key, data, script("controls.js"), on_move_change=move)
