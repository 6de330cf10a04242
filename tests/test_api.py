import ast
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import id3core
from id3core.cli import main
from id3core.data.catalog import load_dataset
from tests.support import ROOT

TENNIS = str(ROOT / "datasets" / "playtennis.csv")


def test_entropy():
    assert id3core.entropy([9, 5]) == pytest.approx(0.9402859586706311, abs=1e-15)
    assert id3core.entropy([0.5, 0.25, 0.25]) == 1.5
    assert [str(id3core.entropy(counts)) for counts in ([4, 0], [], [0, 0])] == ["0.0"] * 3


def test_information_gain_even_of_a_column_that_is_left_out():
    table = id3core.read_table(ROOT / "datasets" / "playtennis_days.csv")
    assert id3core.information_gain(table, "outlook", target="play") == pytest.approx(
        0.246749819774439
    )
    assert id3core.information_gain(table, "Day") == pytest.approx(0.940286)
    assert list(id3core.fit(table).to_dict()) == ["outlook"]


def test_a_plain_frame_is_taken_as_it_is():
    frame = pd.DataFrame({"id": ["a", "b", "c"], "n": [0, 1, 1], "y": [1, 0, 0]}, index=[7, 7, 3])
    assert id3core.fit(frame).to_dict() == {"id": {"a": 1, "b": 0, "c": 0}}
    assert id3core.fit(frame[["n", "y"]]).to_dict() == {"n": {"<= 0.5": 1, "> 0.5": 0}}
    assert id3core.fit(frame).predict(frame) == [1, 0, 0]
    assert id3core.fit(frame, target="n", max_depth=0).to_dict() == 1


@pytest.mark.parametrize("dtype", [object, "str", "string", "category", "string[pyarrow]"])
def test_any_text_dtype(dtype):
    frame = pd.DataFrame({"x": ["b", None, "a"], "y": ["p", "q", "r"]}).astype(dtype)
    tree = id3core.fit(frame)
    assert list(tree.to_dict()["x"].items()) == [("b", "p"), ("?", "q"), ("a", "r")]
    assert (tree.predict(frame), tree.predict(frame[:0])) == (["p", "q", "r"], [])


def test_rows_that_pandas_read_match_a_table_that_we_read():
    path = ROOT / "datasets" / "weather_numeric.csv"
    frame = pd.read_csv(path)  # windy becomes True and False
    assert id3core.fit(id3core.read_table(path)).predict(frame) == list(frame["play"])


def test_a_tree_draws_itself():
    assert ">outlook</text>" in id3core.fit(load_dataset("playtennis"))._repr_svg_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: id3core.entropy([-1, 2]), "none negative"),
        (lambda t: id3core.fit(t, target="plya"), "no column called “plya”"),
        (lambda t: id3core.fit(t, preset="c45"), "no preset called"),
        (lambda t: id3core.fit(t, depth=2), "no convention called"),
        (lambda t: id3core.fit(t, max_depth="2"), "depth"),
        (lambda t: id3core.fit([1, 2]), "Give a pandas DataFrame"),
        (lambda t: id3core.fit(t.frame[:0]), "no rows"),
        (lambda t: id3core.fit(t.frame[["play"]]), "only one column"),
        (lambda t: id3core.fit(t.frame.assign(humidity=np.inf)), "row 1 has “inf”"),
        (lambda t: id3core.fit(t).predict(t.frame.drop(columns="windy")), "asks about “windy”"),
        (lambda t: id3core.fit(t).predict(t.frame.assign(humidity="damp")), "needs numbers"),
    ],
)
def test_bad_input_raises_a_value_error_fit_to_show(call, message):
    with pytest.raises(ValueError, match=message) as raised:
        call(load_dataset("weather_numeric"))
    assert raised.type is id3core.InputError


def test_the_tree_command(capfd):
    assert main(["tree", TENNIS, "--format", "dict", "--target", "wind", "--preset", "weka"]) == 0
    printed = capfd.readouterr()
    assert list(ast.literal_eval(printed.out)) == ["play"]
    assert printed.err == "note: The class is “wind”, not the last column.\n"
    assert main(["tree", TENNIS, "--format", "gif"]) == 1
    assert capfd.readouterr().err.startswith("id3lab: The format must be one of text,")


def test_the_exercises_command_writes_a_set_and_overwrites_no_other(tmp_path, capfd):
    command = ["exercises", "--count", "3", "--out", str(tmp_path), "--seed"]
    assert [main([*command, seed]) for seed in ("5", "5", "6")] == [0, 0, 1]
    assert "would be overwritten" in capfd.readouterr().err
    assert len(list(tmp_path.iterdir())) == 10
    for _, answer in pd.read_csv(tmp_path / "answers.csv").iterrows():
        tree = id3core.fit(id3core.read_table(tmp_path / f"{answer['student']}.csv"))
        assert list(tree.to_dict()) == [answer["root"]]


def test_the_engine_loads_neither_streamlit_nor_the_drawing_libraries():
    code = f"import id3core, sys; id3core.fit(id3core.read_table({TENNIS!r})); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.split()
    assert "pandas" in loaded
    assert not {"streamlit", "altair", "pygraphviz"} & set(loaded)


def test_check_holds_a_float_to_three_decimals():
    table = id3core.read_table(ROOT / "datasets/playtennis.csv")
    assert not id3core.check(table, "temperature", 0.020).accepted  # it is 0.029
    assert not id3core.check(table, "outlook", 0.240).accepted  # it is 0.247
    assert not id3core.check(table, "outlook", pd.Series([0.24], dtype="float32")[0]).accepted
    assert id3core.check(table, "outlook", "0.24").accepted
    assert id3core.check(table, None, 0.94).accepted


def test_check_marks_a_figure_at_the_root():
    table = id3core.read_table(ROOT / "datasets/playtennis.csv")
    answers = ["0.247", 0.25, "0.171", "", None, "lots"]
    marks = [id3core.check(table, "outlook", answer) for answer in answers]
    assert [mark.accepted for mark in marks] == [True, True, False, False, False, False]
    assert "the wrong logarithm (ln)" in marks[2].slips
    assert "(ln)" in marks[2].remark
    assert id3core.check(table, "outlook", "0.343", criterion="Gini index").accepted
    assert id3core.check(table.frame.query("outlook == 'sunny'"), "humidity", "0.971").accepted
    frame = pd.DataFrame({0: list("xy"), "p": [5, 3], "q": [2, 3]})
    assert id3core.check(frame, 0, "0.035", counts=["p", "q"]).accepted


@pytest.mark.parametrize(
    ("rows", "attribute", "message"),
    [
        ("play == play", "fog", "fog"),
        ("play == play", "play", "not one of the attributes"),
        ("outlook == 'sunny'", "outlook", "cannot divide"),
        ("outlook == 'overcast'", "wind", "one class"),
    ],
)
def test_check_says_why_there_is_nothing_to_mark(rows, attribute, message):
    frame = pd.read_csv(ROOT / "datasets/playtennis.csv").query(rows)
    with pytest.raises(id3core.InputError, match=message):
        id3core.check(frame, attribute, "0.5")
