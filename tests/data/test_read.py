import csv
import io
import unicodedata
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from id3core import InputError, Reading, fit, read_table
from id3core.data import limits
from id3core.data.read import read_rows
from id3core.data.table import Kind
from id3core.data.write import to_csv
from tests.support import AWKWARD, ROOT, WORSE, shared

CLEAN = """cielo,humedad,viento,jugar
sol,85.5,débil,no
sol,90.5,fuerte,no
nubes,86.25,débil,sí
lluvia,96.5,débil,sí
lluvia,80.5,débil,sí
lluvia,70.5,fuerte,no
nubes,65.5,fuerte,sí
sol,70.5,débil,sí
"""
TREE = {
    "cielo": {
        "sol": {"humedad": {"<= 78": "sí", "> 78": "no"}},
        "nubes": "sí",
        "lluvia": {"humedad": {"<= 75.5": "no", "> 75.5": "sí"}},
    }
}
HEADER, *BODY = CLEAN.splitlines(keepends=True)
ROWS = [line.split(",") for line in CLEAN.splitlines()]
ARFF = (
    "% a comment\n@RELATION 'my table'\n@attribute cielo\t{sol,nubes,lluvia}\n"
    "@attribute humedad real\n@attribute viento {débil,fuerte}\n@attribute jugar {sí,no}\n@data\n"
)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def read(text, **reading):
    return read_table(text.encode() if isinstance(text, str) else text, Reading(**reading))


def column(*cells, **reading):
    """A column between two others, and the table's notes."""
    lines = [f'{"ab"[i % 2]},"{cell}",{"yes" if i % 3 else "no"}' for i, cell in enumerate(cells)]
    table = read("\n".join(["first,thing,class", *lines]), **reading)
    values = [None if pd.isna(value) else value for value in table.frame["thing"]]
    return values, table.role("thing").kind, " ".join(table.notes)


UNTIDY = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("no\n", "no\r\n"),
    "no final newline": CLEAN.rstrip(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "aligned with spaces": "".join("".join(f"{c:<12}" for c in row) + "\n" for row in ROWS),
    "aligned with tabs": CLEAN.replace(",", "\t").replace("sol\t", "sol\t\t"),
    "markdown": "".join(f"| {' | '.join(r)} |\n" for r in [ROWS[0], ["---"] * 4, *ROWS[1:]]),
    "code fence": f"```csv\n{CLEAN}```\n",
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": "".join(
        ",".join(f'"{c}"' for c in r).replace(".", ",") + "\n" for r in ROWS
    ),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Tennis days\n\n" + CLEAN,
    "title with a comma": "Tennis, spring term\n" + CLEAN,
    "short rules": "".join(f"|{'|'.join(r)}|\n" for r in [ROWS[0], [":-:"] * 4, *ROWS[1:]]),
    "wide commas": CLEAN.replace(",", "，"),
    "lines in quotes": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "printed by pandas": pd.read_csv(io.StringIO(CLEAN)).to_string(),
    "working below": CLEAN + ",,,\n,,Entropy,0.954\ncielo,sí,no,all\n",
    "jottings beside": CLEAN.replace("\n", ",,\n").replace("débil,no,,", "débil,no,,H=0.95"),
    "remarks last": CLEAN.replace("jugar", "ir")
    .replace("\n", ",ok\n")
    .replace("ir,ok", "ir,Remarks"),
    "footer with a comma": CLEAN + "Source: the club, 1986\n",
    "loose arff": ARFF.replace("real", "real [0,100] % per cent").replace("viento {", "viento{")
    + "".join(BODY).replace(",", " "),
    "padded title": "Tennis days,,,\n,,,\n" + CLEAN,
    "export details": "Made by,someone,,\nDate,2020-01-01,,\n" + CLEAN,
    "units": HEADER + ",(%),,\n" + "".join(BODY),
    "blank rows": HEADER + "\n  \n,,,\n".join(BODY) + "\n\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "some trailing separators": CLEAN.replace("no\n", "no,,\n"),
    "spaces around cells": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "no-break spaces": CLEAN.replace("nubes,65", "nubes\u00a0,65"),
    "decomposed accents": CLEAN.replace("sí", unicodedata.normalize("NFD", "sí"), 2),
    "stray capitals": CLEAN.replace("sol,90", "Sol,90").replace("fuerte,no", "FUERTE,No", 1),
    "total row": CLEAN + "Total,645.75,,\n",
    "footer": CLEAN + "\nSource: the club\n",
    "padded footer": CLEAN + "Source: Quinlan 1986,,,\n",
    "totals and averages": CLEAN + "Total,645.75,,\nAverage,80.7,,\n",
    "repeated header": HEADER + "".join(BODY[:4]) + HEADER + "".join(BODY[4:]),
    "ctrl-z": CLEAN + "\x1a",
    "another table below": CLEAN + "\nBranch sol\n" + HEADER + BODY[0],
    "a narrower table below": CLEAN + "\nattribute,gain\ncielo,0.27\nviento,0.16\n",
    "pandas index": "," + HEADER + "".join(f"{i},{line}" for i, line in enumerate(BODY)),
    "R row names": HEADER + "".join(f"{i},{line}" for i, line in enumerate(BODY, 1)),
    "arff": ARFF + "".join(BODY),
    "workbook": workbook(days=ROWS),
    "untidy workbook": workbook(
        cover=[["Read me"]], days=[["Days"], [], *([None, *r] for r in ROWS)]
    ),
}


@pytest.mark.parametrize("form", UNTIDY)
def test_untidiness_gives_the_clean_files_tree(form):
    table = read(UNTIDY[form])
    assert (len(table.frame), fit(table).to_dict()) == (8, TREE)


@pytest.mark.parametrize(
    ("form", "note"),
    [
        ("title", "Skipped 1 line above the table, starting with “Tennis days”."),
        ("total row", "Skipped the last row, “Total”, which sums up the others."),
        (
            "footer",
            "Skipped 1 line below the table, as a footer or another table, starting with "
            "“Source: the club”.",
        ),
        ("decimal commas", "Read the commas in “humedad” as decimal marks."),
        ("stray capitals", "In “cielo”, read “Sol” as “sol” (1 cell)."),
        ("untidy workbook", "Read the sheet “days”."),
    ],
)
def test_what_was_cleaned_is_noted(form, note):
    assert note in read(UNTIDY[form]).notes
    assert read(CLEAN).notes == []


def test_a_title_as_wide_as_the_table_is_not_skipped_but_is_pointed_out():
    text = "Homework 3, Ann, spring, 2024\n" + CLEAN
    assert "Line 2 is read as data, but it may be the header." in read(text).notes
    assert fit(read(text, first_line=2)).to_dict() == TREE


def test_every_assumption_can_be_overruled():
    assert len(read(CLEAN, header=False).frame) == 9
    assert len(read(UNTIDY["total row"], drop_extra_rows=False).frame) == 9
    assert read(CLEAN, first_line=3, header=False).frame.iloc[0, 1] == 90.5
    assert "Sol" in set(read(UNTIDY["stray capitals"], tidy_spelling=False).frame["cielo"])
    assert read(UNTIDY["windows-1252"], encoding="cp1251").frame.iloc[0, 2] == "dйbil"
    assert list(read("a;b,c\n1;2,3\n4;5,6", separator="comma").frame) == ["a;b", "c"]
    assert list(read(workbook(one=ROWS, two=[["p", "q"], [1, 2]]), sheet="two").frame) == ["p", "q"]
    assert column("1,234", "2,500", "950", decimal=",")[0] == [1.234, 2.5, 950]
    assert column(1.5, 2.5, "NA", 4, words_as_missing=False)[0] == ["1.5", "2.5", "NA", "4"]


def test_a_missing_header_gets_names_and_loses_no_row():
    table = read("".join(BODY))
    assert (table.frame.shape, table.target) == ((8, 4), "column 4")


@pytest.mark.parametrize(
    ("text", "rows", "last_name"),
    [
        ("Rain,Wind,Play\nRain,Wind,No\nDry,Wind,Yes\nRain,Calm,No\nDry,Calm,Yes\n", 4, "Play"),
        ("country,2019,2020,class\nA,2010,2030,x\nB,2025,2011,y\nA,2015,2022,x\n", 3, "class"),
        ("D1,sunny,hot,no\nD2,rain,cool,yes\nD3,rain,mild,yes\nD4,cloud,mild,yes\n", 4, "column 4"),
        ("cloud,cool,yes\nsun,hot,no\nsun,hot,yes\nrain,mild,no\n", 4, "column 3"),
        (
            "Age,Pay,Buys\n<18,low,never\n25,high,no\n35,mid,yes\n45,high,yes\n52,mid,no\n",
            5,
            "Buys",
        ),
        ("Rating,Hours,Pass\ngood,5,1\npoor,1,0\ngood,6,1\naverage,3,1\n", 4, "Pass"),
        ("sky,n,go\nsun,1,no\nrain,2,yes\nsun,3,no\n,,\nrain,4,?\n", 4, "go"),
    ],
)
def test_data_that_looks_like_something_else_is_kept(text, rows, last_name):
    frame = read(text).frame
    assert (len(frame), frame.columns[-1]) == (rows, last_name)


def test_cells_merged_down_a_column_are_filled_in():
    book, buffer = (
        openpyxl.load_workbook(io.BytesIO(workbook(days=[[], *([None, *r] for r in ROWS)]))),
        io.BytesIO(),
    )
    book.active.merge_cells("B6:B8")
    book.save(buffer)
    assert list(read(buffer.getvalue()).frame["cielo"]) == [row[0] for row in ROWS[1:]]


@pytest.mark.parametrize(
    ("training", "new", "expected"),
    [
        ("d,c\n2,a\n2,a\n3,a\n3,a\n5more,b\n5more,b", "d\n2\n3\n4\n7\n5more", [*"aaaab"]),
        ("d,c\nNone,b\n1,a\nMany,a\n1,a", "d\nNone\n1", [*"ba"]),
        ("d,c\n5%,a\n10%,b\nmore,a\nless,a", "d\n10%\n5%", [*"ba"]),
        ("w;c\n1,2;a\n1,3;a\n2,5;b\n2,75;b", "w\tx\n1,250\t0\n", ["a"]),
        ("g,h,c\ngood,5,a\naverage,2,b\ngood,1,a", "g,h\ngood,5\ngood,1\naverage,3", [*"aab"]),
        ("p,x,no\nq,x,yes\np,y,no\nq,y,yes", "q,x\np,y", ["yes", "no"]),
    ],
)
def test_new_rows_are_read_as_the_training_table_was(training, new, expected):
    table = read(training)
    assert fit(table).predict(read_rows(new.encode(), table)[0]) == expected


def test_repeated_and_empty_names_are_made_distinct():
    table = read("a,a,,a (2),y\np,q,r,s,t\np,q,r,s,u\n")
    assert list(table.frame) == ["a", "a (3)", "column 3", "a (2)", "y"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["yes", "yes", "Yes", "no"], ["yes", "yes", "yes", "no"]),
        (["Y", "y", "N", "Y", "n", "N"], ["Y", "Y", "N", "Y", "N", "N"]),
        (["AA", "Aa", "aa", "AA", "AA"], None),
        (["AaBb", "AABB", "aabb", "AaBb"], None),
        (["T", "t", "T", "T"], None),
        (["None", "some", "NA", "null"], None),
        (["none", "some", "?", ""], ["none", "some", None, None]),
        (["1.5", "NA", "NaN", "#DIV/0!", "?", "", "2"], [1.5, None, None, None, None, None, 2]),
        (["1,234.50", "−3", "1e3", "$7"], [1234.5, -3, 1000, 7]),
        (["1.234,50", "2,5", "1 000"], [1234.5, 2.5, 1000]),
        (["1,234", "950"], [1234, 950]),
        (["85%", "7.5 %"], [85, 7.5]),
        (["007", "7", "070"], None),
        (["2", "3", "5more", "2", "3", "5more"], None),
        (["1, High St,\nLeeds, Yorks, UK", "b"], ["1, High St, Leeds, Yorks, UK", "b"]),
        (["0", "1", "2", "3+", "4", "1"], None),
        ([f"{n}K" for n in range(60, 130, 10)], list(range(60, 130, 10))),
        (["0-10", "10-30", ">60"], None),
    ],
)
def test_cells(cells, expected):
    assert column(*cells)[0] == (expected or cells)


def test_a_stray_word_among_numbers_is_reported_with_its_row():
    values, kind, notes = column(85, 90, "high", 96, 80, 70.5)
    assert (values, kind) == ([85, 90, None, 96, 80, 70.5], Kind.THRESHOLDS)
    assert "“high” in row 3" in notes


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([0, 1, 1, 0], Kind.CATEGORIES),
        ([1, 2, 3, 1, 2, 3], Kind.CATEGORIES),
        ([85, 90, 86, 96, 80, 70, 65, 95, 71], Kind.THRESHOLDS),
        ([22, 25, 28, 22, 25, 28], Kind.THRESHOLDS),
        ([f"D{n}" for n in range(1, 15)], Kind.LEFT_OUT),
        (range(1, 15), Kind.LEFT_OUT),
        ([1, "", *range(3, 15)], Kind.LEFT_OUT),
        (["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"], Kind.LEFT_OUT),
        (["sunny", "rainy", "cloudy"], Kind.CATEGORIES),
    ],
)
def test_proposed_roles(cells, kind):
    assert column(*cells)[1] == kind


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Class,size,colour\nx,big,red\ny,small,red\n", "Class"),
        ("class,age,survived\nfirst,old,no\nthird,young,yes\n", "survived"),
        ("Class,Age,Lived\n1st,old,no\n2nd,young,yes\ncrew,old,no\n", "Lived"),
        ("a,b,class\ny,y,C1\ny,n,C2\nn,y,C3\nn,n,C4\n", "class"),
        ("player,age,wins\na,old,no\na,young,yes\n", "wins"),
        ("size,liked,id\nbig,no,1\nbig,yes,2\nsmall,no,3\n", "liked"),
    ],
)
def test_the_class_column(text, target):
    assert read(text).target == target


def test_a_continuous_class_is_explained_and_can_be_binned():
    table = read("size,price\n" + "".join(f"{'ab'[n // 10]},{n}.5\n" for n in range(20)))
    with pytest.raises(InputError, match="holds measurements"):
        fit(table)
    binned = table.with_role("price", kind=Kind.EQUAL_FREQUENCY, bins=2)
    assert fit(binned).to_dict() == {"size": {"a": "<= 10", "b": "> 10"}}


def test_arff_types_rule():
    table = read(
        "@relation r\n@attribute a {1,2}\n@attribute b integer\n@attribute c {x,X}\n"
        "@data\n1,0,x\n2,1,X\n?,1,x\n"
    )
    assert [role.kind for role in table.roles] == [
        Kind.CATEGORIES,
        Kind.THRESHOLDS,
        Kind.CATEGORIES,
    ]
    assert list(table.frame["c"]) == ["x", "X", "x"]


def zipped(**parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def far_cell():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(buffer)
    return buffer.getvalue()


REFUSED = {
    "is empty": lambda: b" \n\n",
    "header but no rows": lambda: HEADER,
    "only one column": lambda: "play\nyes\nno\nyes\n",
    "a picture": lambda: b"\x89PNG\r\n\x1a\n" + bytes(50),
    "a PDF": lambda: b"%PDF-1.4\n1 0 obj",
    "not a workbook": lambda: zipped(notes="hello"),
    "web page, XML or JSON": lambda: '[{"a": 1, "b": 2}]',
    "Line 4 has 3 cells": lambda: CLEAN.replace("86.25,", ""),
    "Line 2 has 5 cells": lambda: CLEAN.replace("85.5", "85,5"),
    "Line 1 has 5 cells": lambda: "extra," + CLEAN,
    "on line 3 is never closed": lambda: CLEAN.replace("fuerte,no", 'fuerte,"no', 1),
    "on line 8 is never closed": lambda: CLEAN.replace("fuerte,sí", 'fuerte,"sí', 1).rstrip(),
    "ARFF file cannot be read at line 8": lambda: ARFF + "fog,1,fuerte,no\n",
    "limit of 100 MB": lambda: b"a,b\n" * (limits.BYTES // 4 + 1),
    "Unpacked": lambda: zipped(sheet=bytes(limits.BYTES + 1)),
    "limit of 1,000,000 rows": lambda: b"a,b\n" + b"x,y\n" * 1_000_001,
    "far more lines": lambda: CLEAN + "\n" * 6_000_000 + "x",
    "limit of 1,000 columns": lambda: ("x," * 1000 + "y\n") * 3,
    "1,000 columns": far_cell,
    "limit of 25,000,000 cells": lambda: (b"1," * 999 + b"1\n") * 25_002,
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_their_cause(message):
    with pytest.raises(InputError, match=message):
        read(REFUSED[message]())


def test_too_many_classes():
    with pytest.raises(InputError, match="limit of 200 classes"):
        fit(read("a,class\n" + "".join(f"x,c{n % 201}\n" for n in range(804))))


def test_the_files_that_people_really_saved():
    with shared("uploads/INDEX.tsv").open(encoding="utf-8") as index:
        entries = list(csv.DictReader(index, delimiter="\t"))
    assert len(entries) == 20
    for entry in entries:
        table = read_table(shared("uploads") / entry["file"])
        counts = table.frame[table.target].astype("str").fillna("?").value_counts()
        assert table.frame.shape == (int(entry["data_rows"]), int(entry["columns"])), entry["file"]
        assert table.frame.columns[int(entry["class_index"])] == table.target, entry["file"]
        assert {f"{c}={n}" for c, n in counts.items()} == set(entry["class_counts"].split("|"))
        assert fit(table).to_dict() is not None


def test_titanic_needs_no_touching():
    table = read_table(shared("tables/titanic.csv"))
    assert table.left_out_identifiers == ["PassengerId", "Name", "Ticket", "Cabin"]
    assert list(fit(table).to_dict()) == ["Sex"]


def test_a_download_keeps_formulas_inert_and_reads_back_whole():
    words = [*AWKWARD, *WORSE, "@sum", "-x", "+"]
    frame = pd.DataFrame(
        {"=name": words * 2, "n": [-1.5, 2.0] * len(words), "y": ["+", "-"] * len(words)}
    )
    written = to_csv(frame)
    cells = {cell for row in csv.reader(io.StringIO(written.decode("utf-8-sig"))) for cell in row}
    assert {"'=name", "'=1+1", "'@sum", "'-x", "-1.5", "+"} <= cells
    assert read(written).frame.to_dict("list") == frame.to_dict("list")


WORDS = st.sampled_from(["red", "dark blue", "é", "晴", "a,b", "x;y", "None", "<=30", 'q"t', None])
NUMBERS = st.one_of(st.integers(-400, 400).map(lambda n: n / 2 + 0.25), st.none())


@st.composite
def tables(draw):
    def some(cells, *first):
        return [*first, *draw(st.lists(cells, min_size=9 - len(first), max_size=9 - len(first)))]

    kinds = draw(st.lists(st.booleans(), min_size=1, max_size=4))
    columns = {
        f"name{'abcd'[i]}": some(NUMBERS, 0.25, 1.75, 3.25)
        if is_numeric
        else some(WORDS, "red", "red", "red")
        for i, is_numeric in enumerate(kinds)
    }
    return pd.DataFrame({**columns, "verdict": some(st.sampled_from(["yes", "no", "maybe"]))})


def as_arff(frame):
    def written(value):
        return "?" if pd.isna(value) else f"'{value}'" if isinstance(value, str) else str(value)

    lines = ["@relation r"]
    for name, cells in frame.items():
        values = ",".join(map(written, cells.dropna().unique()))
        lines.append(
            f"@attribute {name} " + ("real" if cells.dtype.kind == "f" else f"{{{values}}}")
        )
    return "\n".join([*lines, "@data", *(",".join(map(written, row)) for row in frame.to_numpy())])


WRITERS = [
    lambda frame: frame.to_csv(index=False),
    lambda frame: frame.to_csv(sep=";", decimal=",", lineterminator="\r\n").encode("utf-8-sig"),
    lambda frame: frame.to_csv(sep="\t", index=False).encode("utf-16"),
    lambda frame: (
        "My table\n" + frame.to_csv(sep="|", index=False, na_rep="?", lineterminator="\r")
    ),
    lambda frame: frame.to_csv(sep=" ", index=False, na_rep="?"),
    lambda frame: frame.to_csv(index=False, quoting=csv.QUOTE_ALL),
    lambda frame: workbook(
        data=[list(frame), *frame.astype(object).where(frame.notna(), None).to_numpy().tolist()]
    ),
    as_arff,
]


@settings(max_examples=40)
@given(tables())
def test_any_form_reads_back_as_the_same_tree(frame):
    for write in WRITERS:
        assert fit(read(write(frame))).to_dict() == fit(frame).to_dict()


def test_sources():
    path = ROOT / "datasets" / "xor.csv"
    with path.open() as text, path.open("rb") as binary:
        assert {read_table(s).frame.shape for s in (path, str(path), text, binary)} == {(4, 3)}
    with pytest.raises(InputError, match="Cannot open"):
        read_table(ROOT / "no such file.csv")
