"""The slim bar on every page: the dataset, its class column, and four small menus."""

from dataclasses import replace

import streamlit as st

from id3core.data.catalog import catalog
from id3core.data.roles import is_continuous
from id3core.data.table import Kind
from id3core.data.words import clip, plural
from id3core.draw.fragments import bullets, note, tag
from id3core.learn.conventions import PRESETS, preset_of
from pages.ui import cache, state, uploads
from pages.ui.conventions import convention_controls
from pages.ui.share import share_controls
from pages.ui.widgets import bound, plain, show, warn


def dataset_bar(page: str) -> None:
    with st.container(key="bar"):
        uploads.read_incoming()
        desk, lesson = state.desk(), state.lesson()
        table = lesson.table
        note_count = cache.cached("notes", lambda: len(table.notes))
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", key="bar-row"
        ):
            names = {name: f"{clip(name)} · your table" for name in reversed(desk.own)}
            names |= {name: f"{each.title} · {each.teaches}" for name, each in catalog().items()}
            bound(
                st.selectbox, "Dataset", list(names), format_func=names.get,
                key="dataset", value=lesson.dataset or table.name, on_change=state.pick,
                label_visibility="collapsed",
            )  # fmt: skip
            bound(
                st.selectbox, "Class column", list(table.frame.columns),
                format_func="Class: {}".format,
                key="target", value=table.target, on_change=_set_target,
                label_visibility="collapsed", width=230,
            )  # fmt: skip
            with st.popover("Upload", key=uploads.MENU, on_change="rerun"):
                uploads.upload_controls()
            for label, key, fill in (
                ("About" if lesson.dataset else f"Notes ({note_count})", "about", _about),
                (f"Conventions: {_conventions_name()}", "conventions", convention_controls),
                ("Share", "share", lambda: share_controls(page)),
            ):
                menu = st.popover(label, key=f"{key}-menu", on_change="rerun")
                if menu.open:
                    with menu:
                        fill()
        if desk.problem:
            with st.container(horizontal=True, vertical_alignment="center"):
                warn(desk.problem)
                if desk.incoming:
                    with st.popover("Read it another way"):
                        uploads.reading_controls(desk.incoming, "refused")
                st.button("Dismiss", on_click=state.dismiss_problem)


def notes_and_identifiers(key: str) -> None:
    """What was cleaned or assumed, and a button for each identifier that was left out."""
    table = state.lesson().table
    notes = table.notes
    show(bullets(notes[:30]) if notes else note("Nothing had to be cleaned or assumed."))
    if len(notes) > 30:
        st.download_button(
            f"All {len(notes):,} notes", "\n".join(notes), "notes.txt", key=f"{key}-notes"
        )
    with st.container(horizontal=True, gap="xsmall"):
        for place, column in enumerate(table.left_out_identifiers[:6]):
            st.button(
                f"Put {plain(column)} back",
                key=f"{key}-identifier-{place}",
                on_click=state.change_table,
                args=(table.with_role(column, kind=Kind.CATEGORIES),),
            )


def offer_way_out() -> None:
    """Under the sentence that says why no tree can be grown."""
    table = state.lesson().table
    role = table.role(table.target)
    if role.kind in (Kind.CATEGORIES, Kind.EQUAL_WIDTH, Kind.EQUAL_FREQUENCY):
        return
    if is_continuous(table.frame[table.target]):
        binned = table.with_role(table.target, kind=Kind.EQUAL_FREQUENCY)
        label = f"Cut {plain(table.target)} into {role.bins} bins"
        st.button(label, type="primary", on_click=state.change_table, args=(binned,))


def _about() -> None:
    lesson = state.lesson()
    rows, columns = lesson.table.frame.shape
    show(tag("b", f"{plural(rows, 'row')}, {plural(columns, 'column')}"))
    if lesson.dataset:
        dataset = catalog()[lesson.dataset]
        show(tag("p", dataset.lesson), note(f"Source: {dataset.credit}"))
    if lesson.dataset is None or lesson.table.notes:
        notes_and_identifiers("bar")
    if upload := state.desk().current.upload:
        uploads.sheet_control(upload, "bar")
        show(note("The Data page can overrule any of this."))


def _set_target(column: str) -> None:
    if state.lesson().table.has_column(column):
        state.change_table(state.lesson().table.with_target(column))


def _conventions_name() -> str:
    conventions = state.lesson().conventions
    preset = preset_of(conventions)
    if preset is None:
        return "custom"
    is_unchanged = replace(conventions, decimals=PRESETS[preset].decimals) == PRESETS[preset]
    return preset if is_unchanged else f"{preset}, changed"
