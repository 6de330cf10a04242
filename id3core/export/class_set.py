"""A class set as files: for each student a table, a sheet and a key; and one list of answers."""

import io
import zipfile
from collections.abc import Iterable, Iterator

import pandas as pd

from id3core.data.write import to_csv
from id3core.export.handout import question_sheet, worked_solution
from id3core.export.html import to_html
from id3core.export.text import to_rules
from id3core.learn.encode import encode
from id3core.learn.grow import grow
from id3core.learn.tree import Tree
from id3core.teach.exercises import Exercise
from id3core.teach.working import Working


def class_files(exercises: Iterable[Exercise]) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    answers = []
    for number, exercise in enumerate(exercises, 1):
        tree, student = grow(encode(exercise.table)), f"student-{number:03}"
        yield f"{student}.csv", to_csv(exercise.table.frame)
        yield f"{student}-sheet.html", to_html(question_sheet(tree, exercise.story)).encode()
        yield f"{student}-key.html", to_html(worked_solution(tree, exercise.story)).encode()
        answers.append({"student": student, **_answers(tree)})
    yield "answers.csv", to_csv(pd.DataFrame(answers))


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _answers(tree: Tree) -> dict[str, object]:
    root, show = Working(tree.root), tree.conventions.show
    return {
        "exercise": tree.examples.table.name,
        "entropy": show(root.impurity),
        "root": " or ".join(candidate.question for candidate in root.best),
        "root gain": show(root.best[0].score),
        "gains at the root": "; ".join(f"{c.question}: {show(c.score)}" for c in root.candidates),
        "depth": tree.depth,
        "leaves": tree.leaves,
        "rules": "; ".join(to_rules(tree).splitlines()),
    }
