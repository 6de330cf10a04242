import ast
import io
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from id3core.data.read import read_rows
from id3core.data.table import Kind, Missing, Table
from id3core.data.write import to_csv
from id3core.export import text
from id3core.export.formats import FORMATS
from id3core.export.predictions import with_predictions
from id3core.learn.predict import predict
from id3core.learn.prune import pruned
from tests.support import (
    AWKWARD,
    WORSE,
    any_conventions,
    awkward_frame,
    frames,
    tree_of,
)

DEEP = pd.DataFrame({"x": np.arange(1100.0), "y": ["a", "b"] * 550})


def run_exported(tree, frame):
    names = {}
    exec(FORMATS["python"].write(tree), names)
    return [names["predict"](row) for row in frame.to_dict("records")]


@given(
    frames(),
    any_conventions(),
    st.sampled_from([Missing.BRANCH, Missing.COMMON]),
    st.sampled_from([kind for kind in Kind if kind != Kind.COUNTS]),
    st.randoms(),
)
def test_exported_python_predicts_the_same(frame, rules, missing, kind, dice):
    table = replace(Table.from_frame(frame), missing=missing)
    tree = tree_of(
        table.with_role("x0", kind=kind) if frame["x0"].dtype.kind == "f" else table, rules
    )
    tree = pruned(tree)
    new = pd.DataFrame(
        {
            name: dice.choices(
                [*cells, None, *([99.0] if cells.dtype.kind == "f" else ["new", "A"])], k=20
            )
            for name, cells in frame.items()
        }
    )
    assert run_exported(tree, new) == predict(tree, new).values()


@pytest.mark.parametrize(
    "frame",
    [
        awkward_frame(AWKWARD),
        awkward_frame(WORSE),
        awkward_frame(['"""', "'''", "\n#", *"abcde"]),
        DEEP,
    ],
)
def test_exported_python_with_awkward_text_or_great_depth(frame):
    assert run_exported(tree_of(frame), frame) == list(frame.iloc[:, -1])


@given(frames(), any_conventions())
def test_dict_and_json_text_parse_back(frame, rules):
    tree = tree_of(frame, rules)
    assert (
        ast.literal_eval(text.to_dict_text(tree))
        == json.loads(text.to_json(tree))
        == text.to_dict(tree)
    )


def test_text_and_rules():
    tree = tree_of("playtennis")
    assert text.to_text(tree).splitlines()[:3] == [
        "play  (5 no, 9 yes)",
        "    outlook = sunny  (3 no, 2 yes)",
        "        humidity = high -> no  (3 no)",
    ]
    assert text.to_rules(tree).splitlines()[1:3] == [
        "if outlook = sunny and humidity = normal then play = yes  (2 rows, 2 right)",
        "if outlook = overcast then play = yes  (4 rows, 4 right)",
    ]
    assert (
        text.to_rules(tree_of("playtennis", max_depth=0))
        == "always play = yes  (14 rows, 9 right)\n"
    )


@pytest.mark.parametrize(
    "table", [awkward_frame(WORSE), "credit", DEEP], ids=["awkward", "large", "deep"]
)
def test_every_format_is_what_it_says(table):
    tree = tree_of(table)
    files = {name: each.to_bytes(tree) for name, each in FORMATS.items()}
    starts = {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml", "dot": b"digraph", "json": b"{"}
    assert {name: files[name][: len(start)] for name, start in starts.items()} == starts
    assert files["rules"].count(b"\n") == tree.leaves


def test_predictions_for_a_file_with_columns_in_any_order_and_case():
    tree = tree_of("playtennis")
    file = b"note;WIND;humidity;Outlook;rule\n=cmd();weak;High;sunny;1\nb;strong;high;foggy;2\n"
    rows = with_predictions(tree, read_rows(file, tree.examples.table)[0])
    saved = pd.read_csv(io.BytesIO(to_csv(rows)), keep_default_na=False)
    assert saved["note"].tolist() == ["'=cmd()", "b"]
    assert saved["prediction"].tolist() == ["no", "yes"]
    assert saved["rule (2)"][0] == "if outlook = sunny and humidity = high then play = no"
    assert saved["fallback"].str.contains("“outlook” has no branch").tolist() == [False, True]
