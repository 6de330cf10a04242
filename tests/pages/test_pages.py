import pytest

from id3core.export.lessons import save_lesson
from tests.data.test_read import CLEAN, ROWS, workbook
from tests.pages.visitor import PAGES, Visitor

TABS = {
    "step_through": ("details", ["Rows", "Pseudocode", "Entropy left"]),
    "entropy": (
        "entropy",
        ["The gain as a gap", "Common questions", "Three criteria", "About ID3"],
    ),
    "build": ("build", ["Equally valid trees"]),
    "predict": ("predict", ["A file of examples"]),
    "evaluate": ("evaluate", ["Overfitting", "Pruning"]),
    "handouts": ("handouts", ["Worked solution", "Moodle quiz", "The tree", "Class set"]),
}


@pytest.mark.parametrize("dataset", ["playtennis", "xor", "penguins", "credit"])
@pytest.mark.parametrize("page", PAGES)
def test_every_page_and_tab_opens_on_a_working_example(page, dataset):
    visitor = Visitor(page, dataset=dataset)
    key, names = TABS.get(page, ("", []))
    for name in [None, *names]:
        if name:
            visitor.set(key, name)
        assert not [e for e in visitor.app.get("html") if 'role="alert"' in e.proto.body]
        assert not name or visitor.components["id3lab_tabs"]["open"] == name


def test_a_file_that_cannot_be_used_leaves_the_previous_table():
    visitor = Visitor().upload(CLEAN).upload(b"%PDF-1.4 ...", "scan.pdf")
    assert "This is a PDF" in visitor.text
    assert visitor.lesson.table.name == "mine"
    assert "This is a PDF" not in visitor.click("Dismiss").text


def test_an_uploaded_table_stays_on_the_shelf_and_is_private():
    visitor = Visitor().upload(CLEAN).choose("selectbox", "Dataset", "xor")
    assert "“cielo” has the highest" in visitor.choose("selectbox", "Dataset", "mine").text
    assert not [name for name in Visitor().widget("selectbox", "Dataset").options if "mine" in name]


def test_another_sheet_can_be_chosen_even_after_a_refusal():
    book = workbook(days=ROWS, other=[["p", "q"], ["a", "b"], ["a", "c"]], bad=[["p"], ["a"]])
    visitor = Visitor("data").upload(book).choose("selectbox", "Sheet", "bad")
    assert "only one column" in visitor.text
    assert list(visitor.choose("selectbox", "Sheet", "other").lesson.table.frame) == ["p", "q"]
    assert len(visitor.desk.own) == 1


def test_an_identifier_goes_back_in_one_click_and_out_with_undo():
    rows = "".join(f"D{n},{line}\n" for n, line in enumerate(CLEAN.splitlines()[1:], 1))
    visitor = Visitor("data").upload("Day,sky,damp,wind,play\n" + rows)
    assert "The tree changed, first at the root" in visitor.click("Put").text
    assert visitor.click("Undo").lesson.table.left_out_identifiers == ["Day"]


def test_a_continuous_class_comes_with_an_offer_to_bin_it():
    visitor = Visitor(dataset="iris").choose("selectbox", "Class column", "petal length")
    assert "holds measurements" in visitor.text
    assert "which can pass 1" in visitor.click("into 3 bins").text


def test_a_link_can_open_a_tab():
    assert "The unpruned tree" in Visitor("evaluate", dataset="credit", tab="3").text


def test_a_link_to_nowhere():
    assert "The tree is finished" in Visitor(step="999").text
    assert "no dataset called “nope”" in Visitor(dataset="nope").text


def test_a_saved_lesson_opens_where_it_was_left():
    saved = save_lesson(Visitor(dataset="restaurant", step="5", preset="weka").lesson)
    assert "leave it unclassified" in Visitor().upload(saved, "lesson.json").text


def test_build_undo_and_letting_id3_finish():
    visitor = Visitor("build").choose("selectbox", "Attribute", "wind").click("Split")
    assert "Under wind = weak there are 8 rows" in visitor.text
    assert (
        "you have a split on “wind”, and ID3 has a split on “outlook”"
        in visitor.click("Let ID3").text
    )
    assert "Under wind = weak" in visitor.click("Undo").text
    assert visitor.click("Undo").lesson.choices == {}


def test_a_figure_typed_just_before_the_click_is_the_one_used():
    visitor = Visitor("build", dataset="iris")
    visitor.widget("number_input", "Threshold").set_value(7.0)
    assert "Under sepal length <= 7 there are 138 rows" in visitor.click("Split").text
    visitor.go("practice").widget("number_input", "Rows").set_value(15)
    assert len(visitor.click("Make it").lesson.table.frame) == 15


def test_testing_on_an_uploaded_file():
    visitor = Visitor("evaluate").choose("selectbox", "Test on", "an uploaded file")
    rows = "play,wind,humidity,outlook\nyes,weak,high,overcast\nyes,weak,high,sunny\n"
    assert "right: 1 of 2" in visitor.upload(rows, label="Rows to test on").text
    assert (
        "needs the class column" in visitor.upload("outlook\nsunny\n", label="Rows to test on").text
    )


def test_hints_come_in_stages():
    visitor = Visitor("practice").choose("toggle", "Lines and hints", True)
    assert "Σ p log₂ p" in visitor.click("the formula").text
    assert "0.940" not in visitor.click("the counts").text
    assert "0.940" in visitor.click("the answer").text
