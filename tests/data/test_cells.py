"""A column has one format, by which every way in reads a cell."""

import csv
import io
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3core import InputError, Reading, fit, read_table
from id3core.data.editing import as_text, edit
from id3core.data.read import read_rows
from id3core.data.table import Kind, Missing
from id3core.data.write import to_csv
from id3core.export.lessons import open_lesson, save_lesson
from id3core.learn.encode import encode
from id3core.learn.evaluate import Labelled, Trial
from id3core.learn.grow import grow
from id3core.teach.lesson import Lesson
from tests.data.test_guesses import FILES
from tests.data.test_read import ROWS, read, workbook


def exported(tree):
    names = {}
    exec(tree.export("python"), names)
    return names["predict"]


def csv_of(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue().encode()


def every_way(table, cells, separator=","):
    """What each way of predicting gives for these texts in the column x."""
    tree, file = fit(table), csv_of([["x", "n"], *([cell, "k"] for cell in cells)], separator)
    edited = edit(table, {}, [{"x": cell} for cell in cells]).frame[len(table.frame) :]
    reopened = fit(open_lesson(save_lesson(Lesson(table))).table)
    return {
        "frame": tree.predict(pd.DataFrame({"x": cells})),
        "rows": tree.predict(read_rows(file, table).frame),
        "table": tree.predict(read_table(file, Reading(header=True))),
        "edit": tree.predict(edited),
        "lesson": reopened.predict(pd.DataFrame({"x": cells})),
        "python": [exported(tree)({"x": cell}) for cell in cells],
    }


def table_of(cells, separator=",", **reading):
    """Each cell has a class of its own: c0, c1 and so on."""
    rows = [[cell, f"c{place}"] for place, cell in enumerate(cells)] * 2
    return read(csv_of([["x", "class"], *rows], separator), **reading)


# A column as its file has it, and other ways to write some of its cells, by their places.
COLUMNS = [
    (["1,234", "2,718", "1,125"], ";", {"1.125": 2, "2.718": 1, "1,2340": 0}),
    (["1.234,50", "2.500", "1,125"], ";", {"1234,5": 0, "2500": 1, "1,1250": 2}),
    (["$1,200", "$950.50", "$12", ""], ",", {"1200": 0, "€12": 2, "n/a": 3, "#DIV/0!": 3}),
    ([f"{n}K" for n in range(60, 130, 10)], ",", {"72K": 1, "120": 6, "80 K": 2}),
    (["85%", "−3 %", "7.5%"], "\t", {"85": 0, "-3": 1, "７.５": 2}),
    (["é", "dark blue", "?", "None"], ",", {"e\u0301": 0, " Dark  Blue": 1, "": 2, "none": 3}),
    (["TRUE", "FALSE"], ",", {"1": 0, "0": 1, "true": 0}),
    (["1", "0"], ",", {"TRUE": 0, "False": 1, "1.0": 0}),
    (["007", "7", "070"], ",", {" 007": 0}),
    (["AA", "Aa", "aa"], ";", {"Aa ": 1}),
    (["5%", "10%", "more", "less", "NA"], ",", {"More": 2}),
    (["=1+1", "-x", "it's"], ",", {"'=1+1": 0, "it’s": 2}),
]


@settings(max_examples=120)
@given(st.sampled_from(COLUMNS), st.data())
def test_every_way_of_predicting_agrees(column, data):
    cells, separator, others = column
    places = {**{cell: place for place, cell in enumerate(cells)}, **others}
    asked = data.draw(st.lists(st.sampled_from(list(places)), min_size=1, max_size=5))
    for way, classes in every_way(table_of(cells, separator), asked, separator).items():
        assert classes == [f"c{places[cell]}" for cell in asked], way


@pytest.mark.parametrize("missing", [Missing.BRANCH, Missing.COMMON])
@pytest.mark.parametrize("kind", [Kind.CATEGORIES, Kind.EQUAL_WIDTH, Kind.THRESHOLDS])
def test_the_ways_agree_whatever_the_role(kind, missing):
    table = table_of(["1,125", "2,5", "9", "NA"], ";").with_role("x", kind=kind)
    ways = every_way(replace(table, missing=missing), ["1.125", "2,50", "?", "9", "null"], "\t")
    assert len(set(map(tuple, ways.values()))) == 1
    assert ways["frame"][3] == "c2"


@pytest.mark.parametrize(("cells", "separator"), [column[:2] for column in COLUMNS])
def test_a_cell_shows_what_it_holds_and_a_download_reads_back(cells, separator):
    table = table_of(cells, separator)
    shown = as_text(table, slice(None)).to_dict("records")
    assert edit(table, dict(enumerate(shown))) is table
    retyped = edit(table, {}, shown, range(len(shown)))
    download = to_csv(table.frame)
    for frame in (retyped.frame, read(download).frame, read_rows(download, table).frame):
        pd.testing.assert_frame_equal(frame, table.frame)


def test_decimal_commas():
    table, new = read_table(FILES / "commas.csv"), FILES / "commas_new.csv"
    for rows in (read_rows(new.read_bytes(), table).frame, read_table(new), pd.read_csv(new)):
        assert fit(table).predict(rows) == ["a", "a", "b"]
    test = Labelled.from_frame(encode(table), read_rows(to_csv(table.frame), table).frame)
    assert Trial(grow(encode(table)), test).right == 6
    assert as_text(table, slice(0, 1))["Dichte"][0] == "1.234"
    assert edit(table, {0: {"Dichte": "1.235"}}).frame["Dichte"][0] == 1.235


def test_a_download_with_only_three_place_fractions_is_not_read_as_thousands():
    table = table_of(["2.500", "1,125"], ";")
    assert list(read_rows(to_csv(table.frame), table).frame["x"][:2]) == [2500, 1.125]


def test_new_rows_that_show_another_decimal_mark_are_read_by_it():
    rows = read_rows(b"x;n\n1,125;k\n2,5;k\n", table_of(["1.5", "2.5"]))
    assert list(rows.frame["x"]) == [1.125, 2.5]


def test_units():
    table = read_table(FILES / "units.csv")
    rows = read_rows((FILES / "units_new.csv").read_bytes(), table).frame
    assert list(rows["Taxable Income"]) == [55, 80, 110, 95, 67]
    assert fit(table).predict(read_table(FILES / "units_new.csv")) == fit(table).predict(rows)
    edited = edit(table, {0: {"Taxable Income": "72K"}})
    assert edited.frame["Taxable Income"][0] == 72
    assert edited.role("Taxable Income").kind == Kind.THRESHOLDS


def test_spellings_stay_apart_without_tidying():
    table = table_of(["Dom", "dom", "rec"], tidy_spelling=False)
    assert list(edit(table, {2: {"x": "Rec"}}).frame["x"][:3]) == ["Dom", "dom", "Rec"]


def test_true_and_false_are_one_and_nought():
    classes = ["yes", "no", "yes", "no"]
    tree = fit(read_table(FILES / "booleans.csv"))
    assert tree.predict(pd.DataFrame({"wet": [1, 0, 1, 0]})) == classes
    tree = fit(read("wet,grows\n1,yes\n0,no\n1,yes\n0,no\n"))
    assert tree.predict(read_table(FILES / "booleans.csv")) == classes
    assert tree.predict(pd.DataFrame({"wet": [True, False] * 2})) == classes
    assert [exported(tree)({"wet": wet}) for wet in (True, False, 1.0, "0")] == classes


@pytest.mark.parametrize("place", [0, 250, 2500])
@pytest.mark.parametrize(
    ("cell", "value"),
    [("01234", "01234"), ("12345678901234567", "12345678901234567"), ("1,234", 1.234)],
)
def test_a_cell_is_read_alike_wherever_it_stands(place, cell, value):
    cells = [str(number) for number in range(3000)]
    cells[place] = cell
    assert read("x;y\n" + "".join(f"{c};a\n" for c in cells)).frame["x"][place] == value


def test_a_stray_word_is_missing_in_new_rows_too_but_another_is_refused():
    table = read("x,y\n85,a\n90,a\nhigh,b\n96,a\n80,c\n70.5,c\n")
    assert {tuple(classes) for classes in every_way(table, ["high"]).values()} == {("b",)}
    with pytest.raises(InputError, match="row 2 has “low”"):
        fit(table).predict(read_rows(b"x\n85\nlow\n", table).frame)
    with pytest.raises(ValueError, match="needs a number"):
        exported(fit(table))({"x": "low"})


def test_a_test_workbooks_sheet_can_be_chosen():
    file, like = workbook(Train=ROWS, Test=ROWS[:3]), read(workbook(days=ROWS))
    frame, _, found = read_rows(file, like, Reading(sheet="Test"))
    assert (len(frame), found.sheets, found.sheet) == (2, ("Train", "Test"), "Test")


def test_the_exported_python_keeps_empty_branches_implied():
    pairs = [(a, (a + step) % 1000, step) for a in range(1000) for step in (0, 1)]
    frame = pd.DataFrame(pairs, columns=["a", "b", "y"]).astype("str")
    for preset, empty in (("textbook", "0"), ("weka", None)):
        tree = fit(frame, preset=preset, split_on_zero_gain=True, unseen_gets_majority=False)
        assert len(tree.export("python")) < 500_000
        predict = exported(tree)
        assert [predict({"a": "5", "b": b}) for b in ("6", "700", "new")] == ["1", empty, None]


def test_the_exported_python_of_a_deep_tree_grows_with_its_nodes():
    frame = pd.DataFrame({"x": range(1500), "y": ["a", "b"] * 750})
    tree = fit(frame)
    assert len(tree.export("python")) < 1500 * 400
    assert list(map(exported(tree), [{"x": 0}, {"x": 1499}])) == ["a", "b"]
