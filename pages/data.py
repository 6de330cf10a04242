"""Data: the table, the part that each column plays, and what ID3 will make of it."""

from dataclasses import replace

import streamlit as st

from id3core.data.editing import blank_table
from id3core.data.errors import InputError
from id3core.data.numbers import numbers_in
from id3core.data.roles import possible_kinds
from id3core.data.table import MOST_BINS, Kind, Missing, Table
from id3core.data.words import clip, listed
from id3core.data.write import to_csv
from id3core.draw import fragments, node_charts, table_charts
from id3core.draw.charts import bars_height
from id3core.draw.palette import class_colours
from id3core.export.files import file_stem
from id3core.learn.encode import encode
from id3core.learn.examples import Examples
from id3core.learn.grow import grow
from id3core.teach import survey
from pages.ui import cache, state
from pages.ui.bar import notes_and_identifiers, offer_way_out
from pages.ui.editor import table_editor
from pages.ui.uploads import reading_controls
from pages.ui.widgets import bound, chart, legend, show, warn


def toolbar(table: Table) -> None:
    history = state.desk().current.history
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Undo", on_click=state.undo, disabled=not history)
        st.button(
            "Reset", on_click=state.reset, disabled=not history or history[0].key == table.key
        )
        name = f"{file_stem(table.name)}.csv"
        st.download_button("Download CSV", lambda: to_csv(table.frame), name, on_click="ignore")
        with (
            st.popover("Blank table", key="blank-menu", on_change="rerun"),
            st.form("blank", border=False),
        ):
            st.text_input("Column names, with the class last", "sky, wind, play", key="blank-names")
            st.form_submit_button("Start", on_click=start_blank)


def start_blank() -> None:
    st.session_state["blank-menu"] = False
    try:
        state.open_table(blank_table(st.session_state["blank-names"].split(",")))
    except InputError as error:
        state.desk().problem = str(error)


def roles(table: Table) -> None:
    parts = []
    for kind in Kind:
        if names := [
            clip(r.column) for r in table.roles if r.kind == kind and r.column != table.target
        ]:
            parts.append(
                fragments.tag(
                    "span", fragments.tag("b", f"{kind.capitalize()}: "), listed(names, 8)
                )
            )
    show(*parts, kind="legend")


def effect_of_change(table: Table) -> None:
    """How the last change moved the root's gains, and whether the tree followed."""
    history, conventions = state.desk().current.history, state.lesson().conventions
    if not history or history[-1].target != table.target:
        return

    def compare() -> str:
        try:
            before = grow(encode(history[-1]), conventions)
        except InputError:
            return ""  # there was no tree to compare with
        rows = survey.gain_changes(before, cache.tree())
        header = [f"{conventions.criterion} at the root", "before", "after", "change"]
        verdict = fragments.tag("b", survey.tree_change(before, cache.tree()))
        return fragments.joined([verdict, fragments.table(header, rows, "Gains", "figures")])

    if effect := cache.cached(
        ("effect", history[-1].key), compare, "Comparing the trees", private=True
    ):
        show(effect, kind="callout")


def column_controls(table: Table) -> str:
    names = list(table.frame.columns)
    with st.container(horizontal=True, gap="xsmall"):
        first = names.index(table.attributes[0].column) if table.attributes else 0
        name = st.selectbox("Column", names, first, key=f"column-{hash(tuple(names))}")
        role = table.role(name)

        def change(**changes: object) -> None:
            state.change_table(state.lesson().table.with_role(name, **changes))

        kinds = possible_kinds(table, name)
        bound(
            st.selectbox, "The class, used as" if name == table.target else "Used as", kinds,
            key="kind", value=role.kind if role.kind in kinds else None, placeholder="categories",
            on_change=lambda kind: change(kind=kind or role.kind),
        )  # fmt: skip
        if role.kind in (Kind.EQUAL_WIDTH, Kind.EQUAL_FREQUENCY):
            bound(
                st.number_input, "Bins", 2, MOST_BINS, width=130,
                key="bins", value=role.bins, on_change=lambda bins: change(bins=bins),
            )  # fmt: skip
    return name


def column_chart(examples: Examples, name: str) -> None:
    colours = class_colours(examples.classes)
    column = next(
        (each for each in (*examples.attributes, examples.target) if each.name == name), None
    )
    if column is None:
        show(fragments.note("This column is left out, so ID3 never asks about it."))
    elif column.is_numeric or column.cuts is not None:
        edges, counts = survey.counts_by_number(examples, numbers_in(examples.table.frame[name]))
        chart(table_charts.histogram(edges, counts, column.cuts or (), colours), 250)
        legend(colours)
        if column.cuts == ():
            show(fragments.note("No cut is worth making, so every number is in one bin."))
    else:
        counts = survey.counts_by_value(examples, column)
        height = 90 + 30 * min(column.width, table_charts.MOST_VALUES)
        chart(table_charts.values_plot(column.labels, counts, colours), height)
        legend(colours)


def what_matters(examples: Examples) -> None:
    counts, colours = survey.class_balance(examples), class_colours(examples.classes)
    with st.container(height=min(400, 20 + bars_height(len(counts))), border=False):
        chart(node_charts.class_bars("Class balance", counts, colours), bars_height(len(counts)))
    found = cache.cached("findings", lambda: survey.findings(examples), "Looking through the rows")
    clear = "No contradictory rows, no constant column, and no column with very many values."
    show(fragments.tag("b", "What will matter to ID3"), fragments.bullets(found or [clear]))


table = state.lesson().table
examples: Examples | None
try:
    examples = cache.examples()
except InputError as error:
    examples, problem = None, str(error)

cells, columns = st.columns([58, 42], gap="medium")
with cells:
    toolbar(table)
    roles(table)
    table_editor(table)
    if table.frame[table.target].isna().all():
        show("Click a cell and type. A tree grows once some rows have a class.", kind="callout")
    else:
        if examples is None:
            warn(problem)
            offer_way_out()
        show(
            fragments.note(
                "Double-click a cell to edit it. To delete rows, tick them and press Delete."
            )
        )
        show(fragments.tag("b", "Notes"))
        notes_and_identifiers("data")
    if upload := state.desk().current.upload:
        with st.expander("Read the file another way"):
            reading_controls(upload, "data")
with columns:
    with st.container():
        if examples:
            effect_of_change(table)
    name = column_controls(table)
    if examples:
        column_chart(examples, name)
        what_matters(examples)
    bound(
        st.selectbox, "Missing values", list(Missing), key="missing", value=table.missing,
        on_change=lambda way: state.change_table(replace(state.lesson().table, missing=way)),
    )  # fmt: skip
