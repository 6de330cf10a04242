"""Surviving a reload. The address holds a built-in lesson, and the tab the user's own."""

import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from id3core.data.errors import InputError
from id3core.data.reading import Reading
from id3core.export import lessons, links
from id3core.teach.attempt import Attempt
from pages.ui import state
from pages.ui.widgets import component

IN_THE_TAB = {"table": "own"}  # the address, when the lesson is not in it
MOST_BYTES = 3 * 2**19
MOST_CELLS = 800_000
MOST_CHARACTERS = 2_400_000  # browsers give a tab about five million
LOST = (
    "Your own table is not in this tab: it stays in the tab where it was opened, and survives a "
    "reload only up to about 1 MB. Here is PlayTennis instead."
)


def recall() -> bool:
    """On a new visit, open what the address names. False while the tab has yet to answer."""
    if "is_waiting" not in st.session_state:
        query = st.query_params.to_dict()
        st.session_state["linked-tab"] = query.get("tab", "")
        st.session_state["is_waiting"] = query.get("table") == IN_THE_TAB["table"]
        if not st.session_state["is_waiting"]:
            _follow(query)
    return not st.session_state["is_waiting"]


def keep(page: str) -> None:
    desk, lesson = state.desk(), state.lesson()
    query = {**IN_THE_TAB, "step": str(lesson.step)}
    kept: state.Shelved | None = desk.current
    if lesson.dataset:
        with suppress(InputError):  # too many choices for an address: then the tab keeps them
            query, kept = links.to_query(lesson), next(reversed(desk.own.values()), None)
    attempt = state.attempt()
    is_begun = attempt.answers or attempt.step > 1
    data = {
        "visit": desk.visit,
        "isWaiting": st.session_state["is_waiting"],
        "isRestored": "is_restored" in st.session_state,
        "query": query,
        "screen": f"{page} {attempt.step}",
        "practice": [_fingerprint(), attempt.to_json()] if is_begun else None,
        "own": _packed(kept) if kept else None,
    }
    component("memory", "memory", data, on_restore_change=_restore)


def _follow(query: Mapping[str, str]) -> None:
    try:
        state.open_lesson(links.from_query(query))
    except InputError as error:
        state.desk().problem = f"{error} Here is PlayTennis instead."


def _packed(kept: state.Shelved) -> dict[str, str] | None:
    lesson = replace(kept.lesson, step=1)
    known, packed = st.session_state.get("packed", (None, None))
    if known != lesson:
        packed = None
        if lesson.table.frame.size <= MOST_CELLS and lessons.can_save(lesson):
            packed = {"lesson": links.pack(lessons.save_lesson(lesson))}
            if (upload := kept.upload) and len(upload.data) <= MOST_BYTES:
                packed["file"] = links.pack(upload.data)
                packed["reading"] = json.dumps(asdict(upload.reading))
            if len(packed["lesson"]) > MOST_CHARACTERS:
                packed = None
        st.session_state["packed"] = lesson, packed
    found: dict[str, str] | None = packed
    return found


def _restore() -> None:
    """The tab's answer to a new visit, after a reload or a restart of the server."""
    answer: dict[str, Any] | None = st.session_state["memory"].get("restore")
    if not answer or "is_restored" in st.session_state:
        return
    st.session_state.update(is_restored=True, is_waiting=False)
    query, desk = dict(parse_qsl(str(answer.get("address")).lstrip("?"))), state.desk()
    followed = desk.current, desk.problem
    is_found = _reopen(answer.get("own"), query)
    if query.get("table") == IN_THE_TAB["table"]:
        desk.problem = "" if is_found else LOST
    elif answer.get("isRestart"):
        _follow(query)
    else:
        desk.current, desk.problem = followed
    with suppress(*lessons.DAMAGE):
        fingerprint, attempt = answer["practice"]
        if fingerprint == _fingerprint():
            state.start_attempt(Attempt.from_json(attempt))


def _fingerprint() -> int:
    """Tells one lesson from another in a later visit, where `Table.edition` would differ."""
    lesson, table = state.lesson(), state.lesson().table
    return zlib.crc32(
        repr((table.name, len(table.frame), *table.key[1:], lesson.conventions)).encode()
    )


def _reopen(own: Any, query: Mapping[str, str]) -> bool:
    try:
        lesson, upload = lessons.open_lesson(links.unpack(own["lesson"])), None
        if "file" in own:
            reading = Reading(**json.loads(own["reading"]))
            upload = state.Upload(lesson.table.name, links.unpack(own["file"]), reading)
    except lessons.DAMAGE:
        return False
    state.open_lesson(links.at_step(lesson, query), upload)
    return True
