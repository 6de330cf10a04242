"""C4.5, CART, counts and followed ties, on every page."""

import pytest

from id3core.export import links
from id3core.export.lessons import save_lesson
from tests.pages.visitor import PAGES, Visitor

COUNTED = "sky,wind,count,walk\nsun,calm,4,yes\nrain,gale,3,no\nfog,,2,yes\nfog,gale,5,no\n"


@pytest.mark.parametrize(
    ("preset", "table"), [("c4.5", "votes"), ("cart", "penguins"), ("cart", None), ("c4.5", None)]
)
def test_every_page_and_tab_opens(preset, table):
    visitor = Visitor(dataset=table or "xor", preset=preset)
    visitor = visitor if table else visitor.upload(COUNTED)
    for page in PAGES:
        for name in visitor.go(page).components.get("id3lab_tabs", {}).get("names", [None]):
            assert not name or visitor.tab(name).components["id3lab_tabs"]["open"] == name
            alerts = [
                e.proto.body for e in visitor.app.get("html") if 'role="alert"' in e.proto.body
            ]
            assert not alerts, (page, name)


def follow(visitor, under, attribute, is_usual=False):
    reel = visitor.components["id3lab_stage"]["id"]
    return visitor.edit(reel=reel, mode=0, step=1, tie=[under, attribute], is_usual=is_usual)


def test_a_followed_tie_holds_on_every_page_in_a_link_and_through_a_reload():
    visitor = follow(Visitor(dataset="mushrooms"), [], "points")
    assert "you chose to follow “points”" in visitor.text
    assert "if points = yes" in visitor.go("predict").reload().text
    assert "you chose to follow “points”" in Visitor(**links.to_query(visitor.lesson)).text
    assert not visitor.pick("playtennis").lesson.conventions.ties
    assert visitor.pick("mushrooms").lesson.conventions.ties
    assert not follow(visitor.go("step_through"), [], "color", True).lesson.conventions.ties


def test_an_equally_valid_tree_becomes_the_tree():
    visitor = Visitor("build", dataset="mushrooms").tab("Equally valid trees")
    visitor.choose("button_group", "Tree", 1).click("Use this tree on every page")
    assert visitor.lesson.conventions.ties == (((), "points"),)


def test_a_student_picks_a_subset():
    visitor = Visitor("build", dataset="playtennis", preset="cart")
    visitor.choose("multiselect", "Values", []).click("Split")
    assert "Put some values of “outlook” in the first branch" in visitor.text
    visitor.choose("multiselect", "Values", ["rainy", "sunny"]).click("Split")
    assert "Under outlook in {sunny, rainy} there are 10 rows" in visitor.reload().text


def test_a_missing_value_is_shared_in_a_prediction():
    visitor = Visitor("predict", dataset="playtennis", preset="c4.5")
    text = visitor.choose("selectbox", "outlook", "?").text
    # Row 1 is humid and calm: sunny says no with 5/14, and the other two yes with 9/14.
    assert all(figure in text for figure in ("“yes”", "0.357", "0.643"))


def test_the_books_chi_square_is_reached_and_shared():
    visitor = Visitor("evaluate", dataset="restaurant").tab("Pruning")
    visitor.choose("selectbox", "Test on", "the training rows")
    visitor.choose("selectbox", "Method", "Chi-square").choose("toggle", "Stop early", True)
    saved = save_lesson(visitor.lesson)
    by_link = Visitor("evaluate", **links.to_query(visitor.lesson))
    for other in (visitor, by_link, Visitor("evaluate").upload(saved, "a.json")):
        other.tab("Pruning")
        assert "p = 0.0357" in other.app.session_state["served"].reel.frame(0, 1).sentence


def test_decimals_outlast_a_change_of_preset():
    visitor = Visitor(dataset="xor", decimals="4").convention("button_group", "Preset", "cart")
    assert (visitor.lesson.conventions.two_way, visitor.lesson.conventions.decimals) == (True, 4)


def test_the_training_rows_neither_validate_nor_condemn_a_pruning():
    visitor = Visitor("evaluate", dataset="restaurant").tab("Pruning")
    visitor.choose("selectbox", "Test on", "the training rows")
    assert "cannot tell a tree" in visitor.choose("selectbox", "Validate on", "the test rows").text
    reel = visitor.choose("selectbox", "Method", "C4.5's estimate").app.session_state["served"].reel
    last = str(reel.frame(0, reel.last(0)))
    assert ("did harm" in last, "Only other rows" in last) == (False, True)
