"""One visitor's state: the lesson on screen, and the tables that they have brought."""

import uuid
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from id3core.data import limits
from id3core.data.catalog import catalog, load_dataset
from id3core.data.reading import Reading
from id3core.data.table import Table
from id3core.teach.attempt import Attempt
from id3core.teach.lesson import Lesson

MOST_OWN_TABLES = 4
MOST_UNDOS = 30


@dataclass(frozen=True)
class Upload:
    """A file as it arrived, kept so that it can be read another way."""

    name: str
    data: bytes
    reading: Reading = field(default_factory=Reading)


@dataclass
class Shelved:
    """A table with its past: `history[0]` is the table as it was opened."""

    lesson: Lesson
    upload: Upload | None = None
    history: list[Table] = field(default_factory=list)


@dataclass
class Desk:
    current: Shelved = field(default_factory=lambda: Shelved(Lesson()))
    own: dict[str, Shelved] = field(default_factory=dict)  # by name, the newest last
    problem: str = ""
    incoming: Upload | None = None  # waiting to be read, or refused if there is a `problem`
    attempt: tuple[object, Attempt] | None = None  # on the Practice page, and what it is for
    visit: str = field(default_factory=lambda: uuid.uuid4().hex)


def desk() -> Desk:
    if "desk" not in st.session_state:
        st.session_state["desk"] = Desk()
    found: Desk = st.session_state["desk"]
    return found


def lesson() -> Lesson:
    return desk().current.lesson


def change(**fields: Any) -> None:
    current = desk().current
    current.lesson = replace(current.lesson, **fields)


def open_lesson(opened: Lesson, upload: Upload | None = None) -> None:
    here = desk()
    here.current = Shelved(opened, upload)
    dismiss_problem()
    if opened.dataset is None:
        _shelve(here)


def open_table(table: Table, upload: Upload | None = None) -> None:
    """Conventions and pace carry over to a new table; the step and choices start again."""
    open_lesson(replace(lesson(), table=table, choices={}, step=1), upload)


def pick(name: str) -> None:
    """Go to a built-in dataset, or back to one of the visitor's own tables."""
    here = desk()
    if name in catalog():
        open_table(load_dataset(name))
    elif name in here.own:
        here.current = here.own[name] = here.own.pop(name)
        dismiss_problem()


def change_table(table: Table) -> None:
    """An edit or a change of roles, which can be undone."""
    history = desk().current.history
    history.append(lesson().table)
    most = min(MOST_UNDOS, max(1, limits.CELLS // max(1, table.frame.size)))
    del history[1:-most]
    _put(table)


def undo() -> None:
    if history := desk().current.history:
        _put(history.pop())


def reset() -> None:
    if history := desk().current.history:
        change_table(history[0])


def attempt() -> Attempt:
    """A new one for each table and each way of growing it."""
    here = desk()
    if here.attempt is None or here.attempt[0] != _purpose():
        here.attempt = _purpose(), Attempt()
    return here.attempt[1]


def start_attempt(begun: Attempt | None = None) -> None:
    desk().attempt = _purpose(), begun or Attempt()


def _purpose() -> object:
    return lesson().table.key, replace(
        lesson().conventions, decimals=3
    )  # decimals change no answer


def dismiss_problem() -> None:
    desk().problem, desk().incoming = "", None


def _put(table: Table) -> None:
    here, was = desk(), lesson()
    change(table=table, choices={}, step=1)
    if was.dataset is None and lesson().dataset is None:
        change(table=replace(table, name=was.table.name))
    elif was.dataset is None:  # undone all the way back to a built-in table
        here.own.pop(was.table.name, None)
    elif lesson().dataset is None:
        change(table=replace(table, name=f"{catalog()[was.dataset].title} (edited)"))
        _shelve(here)


def _shelve(here: Desk) -> None:
    table = here.current.lesson.table
    name, copy = table.name, 1
    while name in here.own or name in catalog():
        copy += 1
        name = f"{table.name} ({copy})"
    change(table=replace(table, name=name))
    here.own[name] = here.current

    def cells() -> int:
        return sum(each.lesson.table.frame.size for each in here.own.values())

    while len(here.own) > MOST_OWN_TABLES or (len(here.own) > 1 and cells() > limits.CELLS):
        del here.own[next(iter(here.own))]
