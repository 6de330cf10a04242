import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.data.test_read import CLEAN
from tests.support import AWKWARD, awkward_frame


def test_pick_step_click_upload_and_step_again(visit):
    screen = visit().sees("Step 1 of 9").sees("“outlook” has the highest information gain, 0.247")
    screen.select("Dataset", "Restaurant").sees("Step 1 of 13")
    screen.press("ArrowRight").sees("Step 2 of 13")  # the focus is still in the dataset box
    screen.click("Next").sees("Step 3 of 13").sees("tie at 0.252")
    screen.click("Back").press("PageUp").sees("Step 1 of 13").press("PageDown", 2).press(
        "ArrowLeft"
    )
    screen.sees("Step 2 of 13").click("Last").sees("4 splits and 8 leaves")
    screen.node("Type = French").click()
    screen.sees("Step 5 of 13").sees("the branch is empty")

    screen.upload(CLEAN).sees("“cielo” has the highest").press("PageDown").sees("“humedad <= 78”")
    screen.sees("Gain by threshold").select("Class column", "viento").sees("Step 1 of")


def test_it_all_fits_a_projector_and_nodes_stand_still(visit):
    screen = visit().sees("share of “yes”")
    parts = screen.page.locator(".stepper, .tree, [data-testid=stVegaLiteChart], [role=tablist]")
    boxes = [part.bounding_box() for part in parts.all()]
    assert len(boxes) == 5
    assert all(box["y"] + box["height"] <= 768 for box in boxes)
    before = (
        screen.node("outlook = rainy").locator(".outline").get_attribute("d"),
        screen.nodes.first.locator("polygon").first.bounding_box(),
    )
    expect(screen.nodes).to_have_count(4)
    screen.click("Last").sees("is finished")
    expect(screen.nodes).to_have_count(8)
    assert (
        screen.node("outlook = rainy").locator(".outline").get_attribute("d"),
        screen.nodes.first.locator("polygon").first.bounding_box(),
    ) == before


def test_fast_presses_are_not_lost_and_leave_no_history(visit):
    screen = visit("?dataset=credit")
    entries = screen.page.evaluate("history.length")
    screen.press("PageDown", 60).press("ArrowLeft", 7).sees("Step 54 of")
    expect(screen.page.locator(".stepper")).to_have_attribute("data-answered", "54")
    expect(screen.page.locator(".tree .current")).to_be_in_viewport()
    expect(screen.page).to_have_url(re.compile("dataset=credit&step=54"))
    assert screen.page.evaluate("history.length") == entries


def test_typing_keeps_its_keys(visit):
    screen = visit().click("Upload")
    screen.page.get_by_label("Or paste a table").click()
    screen.press("ArrowRight", 2).settle().sees("Step 1 of 9")


def test_ask_first_line_by_line_and_inspecting(visit):
    screen = visit().switch("Ask first").sees("Which attribute should split them")
    expect(screen.page.locator(".st-key-page")).not_to_contain_text("0.247")
    expect(screen.nodes).to_have_count(1)
    expect(screen.page).to_have_url(re.compile("ask=1"))
    screen.click("humidity", "radio").sees(
        "The class voted for “humidity”: wrong, as its information gain is 0.152"
    )
    screen.select("Inspect a candidate", "wind").sees("wind: gain 0.048").sees("Gain(wind) =")
    screen.page.locator("[data-testid=stVegaLiteChart] text", has_text="temperature").click(
        force=True
    )
    screen.sees("temperature: gain 0.029")
    screen.switch("Ask first").switch("Line by line").sees("counting its classes")
    screen.press("PageDown", 3).sees("Splitting on “temperature”")


def test_a_huge_tree_folds_into_stubs_that_open(visit):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({f"a{i}": random.integers(0, 3, 30_000) for i in range(13)})
    screen = (
        visit().upload(frame.to_csv(index=False)).sees("30,000 rows").click("Last").sees("finished")
    )
    assert screen.nodes.count() < 150
    screen.click("Fit the whole tree")
    stub = screen.node("Open ")
    name = stub.get_attribute("aria-label")
    stub.click()
    expect(screen.node(name)).to_have_count(0)
    before = screen.settle().nodes.first.bounding_box()
    screen.click("Zoom in")
    assert screen.nodes.first.bounding_box()["width"] > before["width"]
    zoomed = screen.nodes.first.bounding_box()
    screen.page.mouse.move(200, 400)
    screen.page.mouse.down()
    screen.page.mouse.move(260, 400)
    screen.page.mouse.up()
    assert round(screen.nodes.first.bounding_box()["x"] - zoomed["x"]) == 60


def test_awkward_text_appears_as_typed(visit):
    screen = visit().upload(awkward_frame().to_csv(index=False)).sees("“a.b” has the highest")
    page = screen.page
    for word in AWKWARD:
        expect(page.locator(".tree")).to_contain_text(word)
        expect(page.locator(".sums")).to_contain_text(f"Entropy({word})")
    for word in ("a.b", "**x**", "晴"):
        expect(
            page.locator("[data-testid=stVegaLiteChart] text", has_text=word).first
        ).to_be_visible()
    expect(page.locator(".sentence")).to_contain_text("<img src=x>")
    screen.switch("Ask first")
    expect(page.locator("[class*=st-key-ballot]")).to_contain_text("**x**")
    screen.click("Predict", "link").sees("**x**").select("a.b", "<img src=x>").sees(
        "a.b = <img src=x>"
    )
    screen.click("Practice", "link").sees("Gain of **x**").click("Data", "link").sees("R&D")
    expect(page.locator("img[src=x], .katex")).to_have_count(0)
