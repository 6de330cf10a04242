from playwright.sync_api import expect


def lines(screen):
    return screen.download("Download CSV").decode("utf-8-sig").splitlines()


def test_edit_undo_and_download(visit):
    screen = visit("data")
    screen.cell("outlook", 1).fill("overcast")
    screen.press("Enter").sees("The tree changed, first")
    assert lines(screen)[1] == "overcast,hot,high,weak,no"
    expect(screen.click("Undo").cell("outlook", 1)).to_have_value("sunny")
    assert lines(screen)[1] == "sunny,hot,high,weak,no"


def test_a_blank_table_is_typed_straight_through(visit):
    screen = visit("data").click("Blank table").click("Start").sees("Click a cell and type")
    expect(screen.page.locator(".editor tbody tr")).to_have_count(2)
    typed = [f"{'sun' if n % 2 else 'rain'},{n}.5,{'yes' if n > 4 else 'no'}" for n in range(1, 9)]
    screen.cell("sky", 1).click()
    for key in "\n".join(typed):
        screen.press({",": "Tab", "\n": "Enter"}.get(key, key))
    assert lines(screen) == ["sky,wind,play", *typed]
    expect(screen.page.locator(".editor th small").nth(1)).to_have_text("thresholds")


def test_a_cell_that_is_still_being_typed_is_never_lost(visit):
    screen = visit("data")
    for word in ("one", "two", "three", "four", "five"):
        screen.cell("wind", 1).fill(word)
        assert lines(screen)[1] == f"sunny,hot,high,{word},no"
    screen.cell("wind", 2).fill("leaving")
    screen.click("Build", "link").click("Data", "link").cell("wind", 3).fill("reloading")
    assert [line.split(",")[3] for line in lines(screen.reload())[1:4]] == [
        "five",
        "leaving",
        "reloading",
    ]


def test_columns_and_rows_come_and_go(visit):
    screen = visit("data?dataset=xor").click("+ Column")
    expect(screen.page.get_by_label("Name of column 3")).to_be_focused()
    screen.page.keyboard.type("<b>C</b>\nmaybe\n")
    screen.click("Delete the column A").click("Delete row 2")
    assert lines(screen) == [
        "B,<b>C</b>,A xor B",
        "false,maybe,false",
        "false,,true",
        "true,,false",
    ]


def test_typing_goes_straight_on_after_a_row_is_deleted_or_a_column_added(visit):
    screen = visit("data?dataset=xor")
    screen.cell("A", 1).click()
    screen.press("Shift+Delete").page.keyboard.type("first\n")
    screen.page.get_by_role("button", name="+ Column").click()
    screen.page.keyboard.type("season\nspring\n")
    screen.page.get_by_role("button", name="Delete row 2").dblclick()
    assert lines(screen) == ["A,B,season,A xor B", "first,true,spring,true", "true,true,,false"]


def test_rows_can_be_typed_past_the_end_of_a_full_window(visit):
    screen = visit("data").upload("name,class\n" + "p,yes\nq,no\n" * 50).sees("Read 100 rows")
    screen.cell("name", 101).click()
    for _ in range(8):
        screen.press("r").press("Tab").press("x").press("Enter").settle()
    assert lines(screen)[100:] == ["q,no", *["r,x"] * 8]


def test_tab_goes_from_name_to_name_and_on_to_the_cells(visit):
    screen = visit("data").click("Blank table").click("Start").sees("Click a cell and type")
    screen.page.get_by_label("Name of column 1").click()
    for text in ("hair colour", "eye colour", "sun burn", "dark red", "pale blue", "yes"):
        screen.page.keyboard.type(text)
        screen.press("Tab")
    assert lines(screen) == ["hair colour,eye colour,sun burn", "dark red,pale blue,yes"]
    screen.page.get_by_label("Name of column 1").click()
    screen.press("Shift+Delete").page.keyboard.type("eyes\n")
    assert lines(screen) == ["eyes,sun burn", "pale blue,yes"]


def test_an_edit_comes_before_the_click_that_ends_it(visit):
    screen = visit("data?dataset=xor")
    screen.cell("A", 1).fill("one")
    screen.press("Enter").settle().cell("B", 3).fill("two")
    assert lines(screen.click("Undo"))[1:4:2] == ["one,false,false", "true,false,true"]
    assert lines(screen.click("Redo"))[1:4:2] == ["one,false,false", "true,two,true"]
    screen.cell("B", 3).fill("three")
    assert lines(screen.click("Reset"))[1:4:2] == ["false,false,false", "true,false,true"]
    assert lines(screen.click("Undo"))[1:4:2] == ["one,false,false", "true,three,true"]


def test_typing_goes_straight_on_after_a_paste(visit):
    screen = visit("data?dataset=xor")
    screen.cell("A", 5).click()
    screen.cell("A", 5).evaluate(
        """(box, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
            for (const key of ["Enter", "Enter", "Enter"])
                document.activeElement.dispatchEvent(
                    new KeyboardEvent("keydown", { key, bubbles: true }));
        }""",
        'a\tb\ttrue\r\n"c\nc"\td\ttrue\r\ne\tf\tfalse\r\n',
    )
    screen.page.keyboard.type("next\n")
    assert lines(screen)[5:] == ["a,b,true", "c c,d,true", "e,f,false", "next,,"]
