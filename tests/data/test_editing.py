import pytest

from id3core import InputError, fit, read_table
from id3core.data.catalog import load_dataset
from id3core.data.editing import blank_table, edit
from id3core.data.table import Kind
from id3core.learn.encode import encode
from id3core.teach import survey
from tests.support import tree_of, with_kind


def test_an_edit_changes_adds_and_deletes_but_leaves_the_original():
    table = load_dataset("weather_numeric")
    edited = edit(table, {1: {"humidity": "91,5", "outlook": " Rainy"}}, [{"play": "no"}], [0])
    assert edited.frame.iloc[0].tolist() == ["rainy", 80, 91.5, "TRUE", "no"]
    assert edited.frame.iloc[-1].isna().tolist() == [True] * 4 + [False]
    assert (len(edited.frame), table.frame.iloc[1, 2]) == (14, 90)


def test_a_word_typed_among_numbers_is_kept_and_can_be_put_right():
    typo = edit(load_dataset("weather_numeric"), {2: {"humidity": "8o"}})
    assert typo.frame["humidity"][2] == "8o"
    assert "“8o” in row 3" in " ".join(typo.notes)
    assert edit(typo, {2: {"humidity": "80"}}).role("humidity").kind == Kind.THRESHOLDS


def test_typed_numbers_use_the_files_decimal_mark():
    table = read_table(b"h;c\n1,5;a\n1,625;a\n1,8;b\n")
    assert list(edit(table, {0: {"h": "1,550"}}).frame["h"]) == [1.55, 1.625, 1.8]


def test_an_edit_keeps_a_chosen_role():
    table = with_kind("weather_numeric", "humidity", "bins of equal width")
    assert edit(table, {0: {"humidity": "50"}}).role("humidity").kind == Kind.EQUAL_WIDTH


def test_a_blank_table_grows_a_tree_once_it_is_filled():
    table = blank_table(["size", " liked"])
    with pytest.raises(InputError, match="No row has a class"):
        fit(table)
    filled = edit(table, {0: {"size": "12", "liked": "no"}, 1: {"size": "30", "liked": "yes"}})
    assert fit(filled).to_dict() == {"size": {"<= 21": "no", "> 21": "yes"}}


def test_the_effect_of_an_edit():
    table = load_dataset("playtennis")
    before, harmless = tree_of(table), tree_of(edit(table, {}, deleted=[0]))
    assert survey.tree_change(before, harmless) == "The tree did not change."
    assert survey.gain_changes(before, harmless)[0] == ["outlook", "0.247", "0.209", "−0.037"]
    assert "changed" in survey.tree_change(before, tree_of(edit(table, {13: {"wind": "weak"}})))


def test_what_will_matter():
    def found(table):
        return " ".join(survey.findings(encode(table)))

    assert found(load_dataset("playtennis")) == ""
    assert "2 groups of rows" in found(load_dataset("contradiction"))
    assert "rows 1, 2 and 3" in found(load_dataset("contradiction"))
    assert "“Day” has 14 values" in found(load_dataset("playtennis_days"))
    assert "“A”: only one value" in found(edit(load_dataset("xor"), {}, deleted=[2, 3]))
