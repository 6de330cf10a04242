import pytest

from id3core.export.lessons import open_lesson, save_lesson
from tests.data.test_count_signs import BY_CLASS, TALLY, examples
from tests.pages.visitor import PAGES, Visitor


def test_using_the_last_column_as_counts_moves_the_class_and_one_undo_takes_it_back():
    visitor = Visitor("data").upload(TALLY.replace("play,count", "go,times"))
    visitor.choose("selectbox", "Column", "times")
    visitor.choose("selectbox", "The class, used as", "counts")
    assert examples(visitor.lesson.table) == {"yes": 6, "no": 8}
    assert "14 in all" in visitor.text
    table = visitor.click("Undo").lesson.table
    assert (table.target, table.role("times").kind) == ("times", "thresholds")


def test_the_class_list_names_the_classes_and_the_proposal_can_be_taken_back():
    visitor = Visitor("data").upload(BY_CLASS)
    options = visitor.widget("selectbox", "Class column").options
    assert options == ["Class: sky", "Class: wind", "Class: yes or no"]
    assert examples(open_lesson(save_lesson(visitor.lesson)).table) == {"yes": 7, "no": 9}
    assert visitor.click("Count each row once").lesson.table.count_columns == []
    assert visitor.click("Undo").lesson.table.count_columns == ["yes", "no"]


@pytest.mark.parametrize("page", PAGES)
def test_every_page_opens_on_counts_by_class(page):
    assert not Visitor().upload(BY_CLASS).go(page).app.exception
