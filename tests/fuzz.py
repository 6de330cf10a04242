"""Feeds damaged tables, lessons and links to their readers: `python -m tests.fuzz SEED ROUNDS`.

Each must give a result or an `InputError`, within a cap on processor time and memory.
"""

import contextlib
import json
import random
import resource
import sys
from urllib.parse import parse_qsl, urlencode

from id3core import InputError, fit, read_table
from id3core.data.catalog import load_dataset
from id3core.data.editing import add_column, edit
from id3core.export import links
from id3core.export.lessons import open_lesson, save_lesson
from id3core.teach.lesson import Lesson
from tests.data.test_guesses import FILES, ODD_ARFF
from tests.data.test_read import UNTIDY
from tests.export.test_lessons import SAMPLES
from tests.support import tree_of

PIECES = [
    *(bytes([b]) for b in b"\",;\t\n\r\0 ?-.'{}%@\\\xff\xe9"),
    b"1e999",
    b"nan",
    b"9" * 30,
    b"\xef\xbb\xbf",
    b"sep=",
]
VALUES = [
    None,
    True,
    -1,
    0,
    10**30,
    1.5,
    float("nan"),
    "",
    "x",
    "\ud800",
    [],
    [[]],
    {},
    [None],
    [1, "a"],
]


def damaged(data, dice):
    data = bytearray(data)
    for _ in range(dice.choice([1, 1, 3, 10])):
        at = dice.randrange(len(data) + 1)
        piece = dice.choice(
            [b"", dice.choice(PIECES), dice.randbytes(2), data[dice.randrange(at + 1) : at]]
        )
        data[at : at + dice.choice([0, 0, 1, 5, 60])] = piece
    return bytes(data)


def with_one_value_changed(data, dice):
    content = holder = json.loads(data)
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or dice.random() < 0.2:
            holder[key] = dice.choice(VALUES)
            return json.dumps(content).encode()
        holder = holder[key]


def use(lesson):
    tree_of(lesson.table, lesson.conventions)
    save_lesson(lesson)
    assert all(edit(lesson.table, {0: dict.fromkeys(lesson.table.frame, "7")}).notes)


def main(seed, rounds):
    resource.setrlimit(resource.RLIMIT_CPU, (30 + rounds // 5,) * 2)
    resource.setrlimit(resource.RLIMIT_DATA, (4 * 2**30,) * 2)
    tables = [form if isinstance(form, bytes) else form.encode() for form in UNTIDY.values()]
    tables += [ODD_ARFF.encode(), *(file.read_bytes() for file in sorted(FILES.iterdir()))]
    own = edit(add_column(read_table(FILES / "units.csv"), "new"), {0: {"new": "1,5"}})
    lessons = [(SAMPLES / "lesson.json").read_bytes()]
    lessons += [save_lesson(Lesson(table)) for table in (load_dataset("iris"), own)]
    addresses = [
        urlencode(links.to_query(open_lesson(lessons[0]))),
        "dataset=xor&max_depth=2&step=3&v=1",
    ]
    readers = [
        lambda dice: str(fit(read_table(damaged(dice.choice(tables), dice)))),
        lambda dice: use(open_lesson(damaged(dice.choice(lessons), dice))),
        lambda dice: use(open_lesson(with_one_value_changed(dice.choice(lessons), dice))),
        lambda dice: use(
            links.from_query(
                dict(
                    parse_qsl(
                        damaged(dice.choice(addresses).encode(), dice).decode(errors="replace")
                    )
                )
            )
        ),
    ]
    for number in range(seed, seed + rounds):
        for reader in readers:
            try:
                with contextlib.suppress(InputError):
                    reader(random.Random(number))
            except BaseException:
                print(f"Repeat with: python -m tests.fuzz {number} 1", file=sys.stderr)
                raise
    print(f"{rounds * len(readers)} inputs")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
