import html
import re
import subprocess
from xml.etree import ElementTree

import pandas as pd
import pytest

from id3core.export.handout import (
    Rows,
    printable_depth,
    question_sheet,
    table_blocks,
    worked_solution,
)
from id3core.export.html import to_html
from id3core.export.latex import to_latex
from id3core.export.moodle import to_moodle
from tests.support import AWKWARD, WORSE, awkward_frame, program, tree_of


def words_of(page):
    return " ".join(
        html.unescape(re.sub(r"<style.*</style>|<[^>]+>", "", page, flags=re.S)).split()
    )


def test_the_solution_has_every_gain_and_a_tree_after_each_split():
    page = to_html(worked_solution(tree_of("playtennis")))
    words = words_of(page)
    assert "Entropy(S) = − 5/14 log₂ 5/14 − 9/14 log₂ 9/14 = 0.940" in words
    assert re.findall(r"Information gain\(\w+\) = [\d.]+ − [\d.]+ = ([\d.]+)", words) == [
        *("0.247", "0.029", "0.152", "0.048"),
        *("0.571", "0.971", "0.020"),
        *("0.020", "0.020", "0.971"),
    ]
    assert "Preset: textbook." in words
    assert page.count("<svg") == 4


def test_the_sheet_gives_no_answer_away():
    words = words_of(to_html(question_sheet(tree_of("playtennis"))))
    assert "14rainymildhighstrongno" in words
    assert not re.search(r"0\.\d\d\d", words)


def test_html_needs_no_network_and_keeps_text_as_text():
    page = to_html(worked_solution(tree_of(awkward_frame())))
    assert not re.search(r"<(img|script|link)|https?:|url\(", page)
    assert all(word in words_of(page) for word in AWKWARD)


def test_a_table_with_long_values_is_printed_in_parts_that_fit():
    frame = pd.DataFrame({name: [name * 30, "x"] for name in "abcdefg"})
    parts = [block for block in table_blocks(tree_of(frame)) if isinstance(block, Rows)]
    assert ["".join(part.header[1:]) for part in parts] == ["abc", "def", "g"]


def test_a_long_solution_states_where_it_is_cut():
    tree = tree_of("credit")
    assert (printable_depth(tree), printable_depth(tree_of("restaurant"))) == (2, None)
    assert "cut at depth 2" in to_html(worked_solution(tree))


@pytest.mark.parametrize(
    ("engine", "table", "changes"),
    [
        ("pdflatex", "pacientes", {"criterion": "gain ratio"}),
        ("pdflatex", "credit", {"criterion": "Gini gain"}),
        ("pdflatex", awkward_frame(AWKWARD + WORSE), {"log_base": "e"}),
        (
            "pdflatex",
            awkward_frame([*WORSE, "".join(map(chr, range(161, 200))), *map(chr, range(200, 400))]),
            {},
        ),
        ("xelatex", awkward_frame(WORSE + AWKWARD), {}),
    ],
    ids=["accents", "large", "awkward", "latin", "xelatex"],
)
def test_latex_compiles(engine, table, changes, tmp_path):
    for make in (question_sheet, worked_solution):
        (tmp_path / "out.tex").write_text(to_latex(make(tree_of(table, **changes))), "utf-8")
        command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", "out.tex"]
        result = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, errors="replace"
        )
        assert result.returncode == 0, result.stdout[-1500:]
        assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


def questions(tree):
    quiz = ElementTree.fromstring(to_moodle(tree))
    assert {question.get("type") for question in quiz} == {"cloze"}
    return [question.findtext("questiontext/text") for question in quiz]


def options(question):
    """Each option as Moodle would show it, and whether it is right."""
    (written,) = re.findall(r"\{1:MULTICHOICE:(.*?)(?<!\\)\}", question)
    assert not re.search(r"(?<![\\&])#", written)  # which would start feedback
    return {
        html.unescape(re.sub(r"\\([}#])", r"\1", html.unescape(each.removeprefix("=")))): each[0]
        == "="
        for each in written.split("~")
    }


def test_moodle_accepts_every_tied_answer_and_has_tolerances():
    root, _ = questions(tree_of("mushrooms"))
    assert re.findall(r"NUMERICAL:=([\d.]+):0.011}", root) == [
        "0.72193",
        "0.32193",
        "0.17095",
        "0.32193",
    ]
    assert [name for name, is_right in options(root).items() if is_right] == [
        "split on color",
        "split on points",
    ]


def test_moodle_escaping():
    frame = awkward_frame(WORSE).set_axis(['{1:SA:=x}#~/"\\', "<b>R&D</b>&", "y"], axis="columns")
    root = questions(tree_of(frame))[0]
    assert {f"split on {name}" for name in frame.columns[:2]} <= options(root).keys()
    assert root.count("{") == 4  # an entropy, two gains and the choice
