"""A seeded random walk over the whole app: `python -m tests.pages.walk SEED MOVES`."""

import random
import sys
from dataclasses import replace

import pandas as pd
from streamlit.runtime.state.common import TESTING_KEY

from id3core import InputError
from id3core.data.editing import edit
from id3core.export.lessons import can_save, save_lesson
from id3core.learn.encode import encode
from id3core.learn.grow import grow
from id3core.teach.narrate import narrate
from id3core.teach.steps import Steps
from id3core.teach.working import Working
from pages.ui.state import Shelved
from tests.data.test_read import UNTIDY
from tests.pages.test_pages import TABS
from tests.pages.visitor import PAGES, Visitor
from tests.support import WORSE, awkward_frame

FILES = [
    UNTIDY["untidy workbook"],
    UNTIDY["decimal commas"],
    UNTIDY["pandas index"],
    awkward_frame().to_csv(index=False),
    awkward_frame(WORSE).to_csv(index=False),
    "a,b\nx,yes\n",
    "a,n,y\nx,,yes\nx,,no\n",
    "id,y\n1,p\n2,q\n3,p\n",
    "n,m,price\n" + "".join(f"{n % 7}.5,{'' if n % 5 else 3},{n}.25\n" for n in range(40)),
    pd.DataFrame(
        {"a": [f"v{n % 30}" for n in range(90)], "y": [f"c{n % 17}" for n in range(90)]}
    ).to_csv(index=False),
    "not a table",
]
TEXTS = ["0.247", "1", "0", "-0,5", "5/14", "", "<b>", "a, b", "a,b\n1,x\n2,y"]
KINDS = [
    "button",
    "selectbox",
    "toggle",
    "number_input",
    "slider",
    "text_input",
    "button_group",
    "file_uploader",
]


def use_a_widget(visitor, dice):
    page = visitor.app.main if dice.random() < 0.3 else visitor.app.container(key="page")
    widgets = [w for kind in KINDS for w in page.get(kind) if not w.disabled]
    if not widgets:
        return "nothing"
    widget = dice.choice(widgets)
    match widget.type:
        case "button":
            widget.click()
        case "toggle":
            widget.set_value(not widget.value)
        case "selectbox":
            # AppTest would format the option's text a second time.
            visitor.app.session_state[TESTING_KEY][widget.id] = str
            widget.select_index(dice.randrange(len(widget.options)))
        case "number_input" | "slider":
            low, high = (
                (widget.proto.min, widget.proto.max)
                if widget.type == "slider" or widget.proto.has_max
                else (1, 90)
            )
            widget.set_value(
                type(widget.value or 0)(dice.randint(int(low), int(min(high, low + 6))))
            )
        case "text_input":
            widget.set_value(dice.choice(TEXTS))
        case "file_uploader":
            lessons = [save_lesson(visitor.lesson)] * can_save(visitor.lesson)
            file = dice.choice([*FILES, *lessons, visitor.lesson.table.frame.to_csv(index=False)])
            widget.set_value(
                ("file.csv", file if isinstance(file, bytes) else file.encode(), "text/csv")
            )
        case _:
            widget.set_value(dice.choice(_choices(widget)))
    return f"{widget.type} {widget.label}"


def _choices(group):
    if group.label == "Tree":
        return range(len(group.options))
    if group.label == "The class votes for":
        return [-1]
    return [option.lower() if group.label == "Pace" else option for option in group.options]


def edit_the_table(visitor, dice):
    """AppTest cannot type in the grid, so this hands over what the grid would."""
    lesson = visitor.lesson
    frame = lesson.table.frame
    name, row = dice.choice(list(frame)), dice.randrange(len(frame))
    changed, deleted = dice.choice(
        [
            ({row: {name: dice.choice(TEXTS[:7])}}, []),
            ({}, range(1, len(frame))),
            ({row: {lesson.table.target: None} for row in range(len(frame))}, []),
        ]
    )
    table = replace(edit(lesson.table, changed, deleted=list(deleted)), name="edited")
    shelved = Shelved(replace(lesson, table=table, choices={}), history=[lesson.table])
    visitor.desk.current = visitor.desk.own["edited"] = shelved
    return "edit"


def move(visitor, dice):
    state, roll = visitor.app.session_state, dice.random()
    if roll < 0.1:
        state["test-page"] = dice.choice(PAGES)
        return state["test-page"]
    if roll < 0.22 and state["test-page"] in TABS:
        key, names = TABS[state["test-page"]]
        state[key] = dice.choice([name for name in names if name != "Class set"])
        return state[key]
    if roll < 0.3:
        state[menu := dice.choice(["conventions-menu", "about-menu", "share-menu"])] = True
        return menu
    if roll < 0.4:
        visitor.desk.current.lesson = replace(visitor.lesson, step=dice.randint(1, 30))
        return "step"
    return edit_the_table(visitor, dice) if roll < 0.43 else use_a_widget(visitor, dice)


def check_nothing_is_stale(visitor):
    """The sentence on screen is the one worked out afresh, with no cache."""
    lesson = visitor.lesson
    try:
        tree = grow(encode(lesson.table), lesson.conventions)
    except InputError as error:
        assert str(error) in visitor.text or visitor.app.session_state["test-page"] in (
            "entropy",
            "handouts",
            "data",
        )
        return
    if visitor.app.session_state["test-page"] == "step_through":
        step = Steps(tree, lesson.pace, lesson.asks_first)[lesson.step]
        assert narrate(step, Working(step.node)) in visitor.text


def walk(seed, moves):
    dice, visitor, made = random.Random(seed), Visitor(), []
    for _ in range(moves):
        made.append(move(visitor, dice))
        try:
            check_nothing_is_stale(visitor.run())
        except AssertionError as error:
            raise AssertionError(f"seed {seed}, after {made[-8:]}: {error}") from None
    return made


if __name__ == "__main__":
    print(len(walk(*map(int, sys.argv[1:]))), "moves")
