"""Predict: follow one example down the tree, or a whole file of them."""

from typing import Any

import pandas as pd
import streamlit as st

from id3core.data.read import read_rows
from id3core.data.words import MISSING, plural
from id3core.data.write import to_csv
from id3core.draw import fragments
from id3core.export.files import file_stem
from id3core.export.predictions import with_predictions
from id3core.learn.examples import Attribute
from id3core.learn.predict import predict
from id3core.learn.tree import Tree
from pages.ui import cache, state
from pages.ui.path_view import path_view
from pages.ui.widgets import plain, problems_shown, show, tabs

MOST_OPTIONS = 500


def value_input(attribute: Attribute, start: Any, key: str) -> object:
    """Starts on the table's first row."""
    label = plain(attribute.name)
    if attribute.is_numeric or attribute.cuts is not None:
        number = None if pd.isna(start) else float(start)
        st.session_state.setdefault(key, number)
        return st.number_input(
            label, value=None, format="%g", step=1.0, placeholder="missing", key=key
        )
    known = [value for value in attribute.labels[:MOST_OPTIONS] if value != MISSING]
    unseen = "(a value never seen)"
    while unseen in attribute.labels:
        unseen += " "
    names = {**{value: value for value in known}, unseen: unseen, MISSING: "(missing)"}
    first = list(names).index(attribute.labels[attribute.cells[0]])
    return st.selectbox(
        label,
        list(names),
        first,
        names.__getitem__,
        key=key,
        accept_new_options=attribute.width > MOST_OPTIONS,
    )


def one_example(tree: Tree) -> None:
    table, asked = tree.examples.table, [tree.examples.attributes[index] for index in tree.asked]
    inputs, path = st.columns([24, 76], gap="medium")
    with inputs.container(key="stage-inputs", height=400, border=False, gap="xsmall"):
        shown = tree.examples.attributes if len(tree.examples.attributes) <= 6 else asked
        key = hash(state.lesson().table.key)
        row = {
            each.name: value_input(each, table.frame[each.name].iloc[0], f"value-{key}-{each.name}")
            for each in shown
        }
        if len(shown) < len(tree.examples.attributes):
            show(fragments.note("The tree never asks about the other attributes."))
    with path:
        path_view(predict(tree, pd.DataFrame(row, index=[0]))[0], state.lesson().tree_key)


def many_examples(tree: Tree) -> None:
    file = st.file_uploader(
        "A file of examples. Its columns are matched by name, in any order.", width=520
    )
    if file is None:
        return
    with problems_shown():

        def work() -> tuple[pd.DataFrame, list[str]]:
            frame, notes = read_rows(file.getvalue(), tree.examples.table)
            return with_predictions(tree, frame), notes

        rows, notes = cache.cached(("predictions", file.file_id), work, "Predicting", private=True)
        show(*map(fragments.note, notes[:10]))
        name = f"{file_stem(file.name.rsplit('.', 1)[0])}-predicted.csv"
        label = f"Download {plural(len(rows), 'prediction')}"
        st.download_button(label, lambda: to_csv(rows), name, type="primary", on_click="ignore")
        st.dataframe(
            rows.head(500), hide_index=True, placeholder="", alt="The first rows, with predictions"
        )


if tabs("One example", "A file of examples", key="predict") == "One example":
    one_example(cache.tree())
else:
    many_examples(cache.tree())
