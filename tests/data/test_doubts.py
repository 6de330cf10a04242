"""Files that could be read in two ways. A slash stands for a line break."""

import pandas as pd
import pytest

from id3core import InputError, fit
from id3core.data.catalog import load_dataset
from id3core.data.editing import edit
from id3core.data.read import read_rows
from id3core.data.table import Kind
from tests.data.test_cells import every_way, table_of
from tests.data.test_read import UNTIDY, column, read, workbook


def file(text):
    return text.replace("/", "\n").encode()


def lines(frame):
    rows = [list(frame), *frame.astype(object).where(frame.notna(), "").to_numpy().tolist()]
    return "/".join(",".join(map(str, row)) for row in rows)


def typed(cells, changed=(), added=()):
    table = read("x,c\n" + "".join(f"{cell},k\n" for cell in cells), header=True)
    for row, text in changed:
        table = edit(table, {row: {"x": text}})
    return edit(table, {}, [{"x": text} for text in added])


@pytest.mark.parametrize(
    ("cells", "changed", "added", "expected"),
    [
        ("AA Aa AA BB Bb", [(1, "aa")], [], "AA aa AA BB Bb"),
        ("AA AA BB BB", [], ["Aa", "aa"], "AA AA BB BB Aa aa"),
        ("AABB unknown", [], ["aabb", "Unknown"], "AABB unknown aabb unknown"),
        ("Y N", [], ["y"], "Y N Y"),
        ("10115 20095 80331", [(0, "01067")], [], "01067 20095 80331"),
        ("007 12 13", [(0, "14"), (0, "007")], [], "007 12 13"),
        ("1 491701234567", [], ["12345678901234567"], "1 491701234567 12345678901234567"),
    ],
)
def test_a_typed_code_is_kept_as_an_upload_would_keep_it(cells, changed, added, expected):
    assert list(typed(cells.split(), changed, added).frame["x"]) == expected.split()
    assert list(typed(expected.split()).frame["x"]) == expected.split()


def test_codes_are_noted_for_as_long_as_they_are_there():
    assert "differ only in letter case" in column("A", "B", "a")[2]
    assert "leading zero" in str(typed([1, 2, 3], [(0, "01")]).notes)
    assert "leading zero" not in str(typed([1, 2, 3], [(0, "01"), (0, "1")]).notes)


@pytest.mark.parametrize(
    "rows",
    [
        "sunny,hot,high,weak",
        "overcast,hot,high,weak/rainy,mild,normal,strong/sunny,cool,high,strong",
        "sunny,,,/rainy,mild,normal,strong/sunny,cool,high,strong",
        "fog,hot,high,weak",
    ],
)
def test_new_rows_with_no_header(rows):
    frame = read_rows(file(rows), load_dataset("playtennis")).frame
    assert lines(frame) == f"outlook,temperature,humidity,wind/{rows}"


def test_percentages_on_two_scales_are_refused():
    rows = [(10, "lo"), (20, "lo"), (80, "hi"), (90, "hi")]
    text = read("x,c\n" + "".join(f"{n}%,{c}\n" for n, c in rows))
    book = read(workbook(s=[["x", "c"], *([n / 100, c] for n, c in rows)]))
    for training, new in ((text, book), (book, text)):
        assert fit(training).predict(training) == ["lo", "lo", "hi", "hi"]
        with pytest.raises(InputError, match=r"stores 10% as 0\.1"):
            fit(training).predict(new)
    assert fit(text).predict(read(workbook(s=[["x", "n"], [7.5, "k"], [85, "k"]]))) == ["lo", "hi"]


@pytest.mark.parametrize(
    ("text", "numbers", "note"),
    [
        ("Nr.;x;c/1.1;1,234;a/1.2;2,718;b", [1.234, 2.718], "commas in “x” as decimal"),
        ("x;c/1.200;a/950;a/12.000;b", [1200, 950, 12000], "points in “x” as thousands"),
        ("h;x;c/5.1;1.125;a/4.9;2.250;b", [1.125, 2.25], "points in “x” as decimal"),
        ("x\tc/1.200\ta/950\tb", [1.2, 950], "points in “x” as decimal"),
        ("x\tc/1,200\ta/950\tb", [1200, 950], "commas in “x” as thousands"),
        ("h\tx\tc/1,5\t1.200\ta/2\t950\tb", [1200, 950], "points in “x” as thousands"),
    ],
)
def test_a_mark_that_could_be_either_is_noted(text, numbers, note):
    table = read(file(text))
    assert (list(table.frame["x"]), note in str(table.notes)) == (numbers, True)


@pytest.mark.parametrize(
    ("cells", "number", "use"), [(["1200", "15"], 2.6, "decimal"), (["1,200"], 2600, "thousands")]
)
def test_such_a_mark_is_noted_in_new_rows_too(cells, number, use):
    frame, notes, _ = read_rows(file("x;k/2,600;z"), table_of(cells))
    assert (frame["x"][0], f"commas in “x” as {use}" in str(notes)) == (number, True)


@pytest.mark.parametrize(
    "text",
    [
        "sky,wind,temp,play/sun,weak,hot,no/sun,strong,hot,no/sun,weak,mild,no//fog,weak,cool,yes",
        "n,shape,fruit/1,round,apple/2,round,apple/3,round,apple//4,long,banana/5,long,banana",
        "Student,Q1,Q2,Q3,Q4,Q5,Q6/Ann,A,B,A,B,A,A/Bob,C,B,C,B,C,C/Cy,A,C,A,C,A,A",
        "Fever,Cough,Illness/Fever,Cough,Flu/No fever,Cough,Cold/Fever,No cough,Measles/"
        "No fever,No cough,Cold",
        "Country,2019,2020,Group/UK,1500,1800,a/FR,2500,1700,b/DE,2200,2600,a/IT,1200,1300,b",
        "Group,2018,2019,2020/a,1,2,3/b,2,3,1/a,3,1,2",
        "q1,q2,q3/d,d,d/c,,/d,c,d/c,c,d",
        "sky,wind,play/sun,weak,yes/rain,strong,no/sun,strong,yes/fog,,",
    ],
)
def test_every_row_comes_back(text):
    table = read(file(text))
    assert lines(table.frame) == text.replace("//", "/")
    assert lines(read_rows(file(text), table).frame) == text.replace("//", "/")


@pytest.mark.parametrize(
    ("table", "below"),
    [
        (
            "temp,hum,play/20,80,y/21,70,n/30,60,y/11,55,n",
            "/threshold,gain,best/15.5,0.31,x/20.5,0.0,/25.5,0.31,",
        ),
        ("sky,wind,play/sun,w,yes/rain,s,no/sun,s,yes", "/sky,yes,no/sun,2,0/rain,0,1"),
        ("name,h,w,c/A,1,2,x/B,2,3,y/C,3,4,x", "Total,6,9,3"),
        ("sky,wind,play/sun,weak,yes/rain,strong,no", "Source: Quinlan 1986,,"),
        pytest.param("sky,wind,play" + "/sun,weak,yes" * 150, "/a,1" * 300, id="a long table"),
    ],
)
def test_what_stands_below_a_table_is_skipped(table, below):
    found = read(file(f"{table}/{below}"))
    assert lines(found.frame) == table
    assert found.found.skipped_rows == len(below.strip("/").split("/"))


def test_a_word_among_words_and_numbers_is_no_name():
    tickets = ["A5 211", "PC 175", "1138", "3734", "3308", "1746", "3499", "PP 954"]
    text = "/".join(f"{t},{20 + n},{'SC'[n % 2]}" for n, t in enumerate(tickets))
    assert read(file(text)).frame.shape == (8, 3)


def test_a_short_row_after_a_blank_one_is_refused():
    with pytest.raises(InputError, match="Line 6 has 2 cells"):
        read(file("sky,wind,play/sun,w,yes/rain,s,no/sun,s,yes//rain,w"))


def test_jottings_beside_a_table_leave_it_whole():
    text = "sky,wind,play/sun,w,y/rain,s,n/sun,s,y/rain,w,n/rain,w,n/rain,w,n"
    rows = [row.split(",") for row in text.split("/")]
    rows[2] += [None, "yes", "no", "H", "gain"]
    rows[3] += [None, 2, 3, 0.97, 0.2]
    assert lines(read(workbook(s=[["Homework 3"], *rows])).frame) == text


LENGTHS = [f"{n} cm" for n in range(10, 20)]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([*LENGTHS, "unknown"], [*range(10, 20), None]),
        (["21", *LENGTHS], [21, *range(10, 20)]),
        (["20°C", "25°C", "30°C", "20°C"], [20, 25, 30, 20]),
        (["3G", "4G", "5G", "4G"], None),
        (["1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 14))], None),
        (["10²", "10³", "20²", "30²", "102"], None),
        (["1,20,000", "45,000", "(120)"], [120000, 45000, -120]),
        (["(1)", "(2)", "(1)"], None),
    ],
)
def test_numbers_as_people_write_them(cells, expected):
    assert column(*cells)[0] == (expected or cells)


def test_an_edit_that_turns_a_column_into_numbers_says_so():
    table = typed(["125K", "70K"], added=["72K"])
    assert (list(table.frame["x"]), table.role("x").kind) == ([125, 70, 72], Kind.THRESHOLDS)
    assert "Read “x” as numbers, in units of “K”." in table.notes


def test_a_power_is_no_number_to_any_way_of_predicting():
    ways = every_way(table_of(["10²", "102", "low", "high"]), ["10²", "102"])
    assert set(map(tuple, ways.values())) == {("c0", "c1")}
    with pytest.raises(InputError, match="needs numbers"):
        fit(table_of([15, 25, 200])).predict(pd.DataFrame({"x": ["10²"]}))


def test_a_short_c45_file():
    text = "sunny, 85, false, no./rain, 80, true, yes./fog, 83, false, yes./rain, 70, false, yes."
    assert list(read(file(text)).frame["column 4"]) == ["no", "yes", "yes", "yes"]


def test_the_outer_bars_of_a_markdown_table_are_no_column():
    assert not any("column" in note for note in read(UNTIDY["markdown"]).notes)


WEATHER = "sky,play/sun,no/sun,no/fog,yes/rain,yes/rain,no/fog,yes"
MEASURED = "sky,heat,play/sun,29,no/sun,26,no/fog,28,yes/rain,21,yes"


@pytest.mark.parametrize("table", [WEATHER, MEASURED])
@pytest.mark.parametrize("title", ["Weather, March", "Homework 3,Ann,", "Ann,Lee//Class,3B"])
def test_a_blank_line_sets_a_title_of_any_width_apart(title, table):
    text = f"{title}//{table}"
    assert lines(read(file(text)).frame) == table
    sheet = [line.split(",") for line in text.split("/")]
    assert lines(read(workbook(one=sheet)).frame) == table


def test_a_title_with_as_many_words_as_there_are_columns():
    assert lines(read(file(f"Weather in March//{MEASURED.replace(',', '  ')}")).frame) == MEASURED


@pytest.mark.parametrize("table", [WEATHER, MEASURED, "a,b/new,odd/x,y/x,y/z,y/z,y"])
def test_a_double_spaced_file_has_no_title(table):
    assert lines(read(file(table.replace("/", "//"))).frame) == table


@pytest.mark.parametrize(
    ("table", "is_doubtful"),
    [
        (WEATHER, False),
        (MEASURED, False),
        ("a,b/p,q/r,s/t,u", True),
        (
            "colour,fruit/yellow,banana/red,apple/green,apple/red,cherry/green,apple/red,cherry",
            True,
        ),
        (
            "effort,attendance,grade/none,never,F/high,always,A/high,often,A/low,often,B/low,always,B",
            True,
        ),
    ],
)
def test_a_header_above_a_blank_line_stays_the_header(table, is_doubtful):
    found = read(file(table.replace("/", "//", 1)))
    assert lines(found.frame) == table
    assert any("a title, set the first line to 3" in note for note in found.notes) == is_doubtful


def test_a_header_above_a_blank_line_and_a_stray_word_stays_the_header():
    found = read(file("sky,heat,play//fog,unknown,maybe/sun,29,no/sun,26,no/rain,21,yes"))
    assert lines(found.frame) == "sky,heat,play/fog,,maybe/sun,29,no/sun,26,no/rain,21,yes"
