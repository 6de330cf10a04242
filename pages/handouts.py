"""Handouts: sheets, solutions, quizzes and the tree itself, to take away."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from id3core.draw.fragments import note
from id3core.export.class_set import class_files, zipped
from id3core.export.files import file_stem
from id3core.export.formats import FORMATS, PICTURE_NODES
from id3core.export.handout import Handout, question_sheet, worked_solution
from id3core.export.html import as_one_file, to_html
from id3core.export.latex import to_latex
from id3core.export.moodle import TOLERANCE, quiz_preview, to_moodle
from id3core.learn.tree import Tree
from id3core.teach.exercises import MOST_STUDENTS, class_set
from pages.ui import cache, state
from pages.ui.exercise_form import exercise_request
from pages.ui.widgets import show, tabs

PREVIEW_CHARACTERS = 12_000


def download(
    label: str, content: Callable[[], str | bytes], ending: str, is_main: bool = False
) -> None:
    name = f"{file_stem(state.lesson().table.name)}-{ending}"
    st.download_button(
        label, content, name, type="primary" if is_main else "secondary", on_click="ignore"
    )


def preview(text: str, language: str | None = None) -> None:
    st.code(text[:PREVIEW_CHARACTERS], language, height=460 if text.count("\n") > 20 else "content")
    if len(text) > PREVIEW_CHARACTERS:
        show(note("The preview stops here; the download has it all."))


def printed(make: Callable[[Tree], Handout], name: str) -> None:
    tree = cache.tree()
    page = cache.cached(name, lambda: to_html(make(tree)), "Writing it out")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        download("Download HTML", lambda: page, f"{name}.html", is_main=True)
        download("Download LaTeX", lambda: to_latex(make(tree)), f"{name}.tex")
        show(note("Open the HTML file and print it. It needs no network."))
    st.iframe(page, height=540, alt=f"Preview of the {name}")


def quiz() -> None:
    xml = cache.cached("moodle", lambda: to_moodle(cache.tree()), "Writing it out")
    download("Download Moodle XML", lambda: xml, "quiz.xml", is_main=True)
    show(note(
        "Import it into a question bank as Moodle XML. Each node that ID3 scores is one question. "
        f"Figures are accepted within {TOLERANCE}, and so is every tied attribute."
    ))  # fmt: skip
    show(cache.cached("quiz preview", lambda: quiz_preview(cache.tree())))


def tree_files() -> None:
    tree = cache.tree()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        name = st.selectbox(
            "Format", list(FORMATS), format_func=lambda n: FORMATS[n].title, width=280
        )
        chosen = FORMATS[name]
        content = cache.cached(("export", name), lambda: chosen.to_bytes(tree), "Writing it out")
        download("Download", lambda: content, f"tree.{chosen.extension}", is_main=True)
    if name in ("svg", "png", "pdf"):
        svg = cache.cached(("export", "svg"), lambda: FORMATS["svg"].to_bytes(tree)).decode()
        st.image(svg[svg.index("<svg") :], alt="The tree")
        if tree.root.subtree_size > PICTURE_NODES:
            show(
                note(
                    "A picture shows the top of so large a tree. The text formats and "
                    "DOT hold all of it."
                )
            )
    else:
        preview(content.decode(), name if name in ("python", "json") else None)


def exercises() -> None:
    show(
        "A different small table for each student, with a sheet and a key, and one list of answers."
    )
    request = exercise_request()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.number_input("Students", 1, MOST_STUDENTS, 30, width=170)
        seed = st.number_input("Seed", 0, 10**9, 1, width=170)
        is_asked = st.button("Make the class set", type="primary")
        if is_asked:
            files, progress = {}, st.progress(0.0)
            for file_name, content in class_files(class_set(request, seed, count)):
                files[file_name] = content
                progress.progress(len(files) / (3 * count + 1))
            progress.empty()
            st.session_state["class-set"] = (request, seed, count), files
        made_for, files = st.session_state.get("class-set", (None, {}))
        if made_for != (request, seed, count):
            return
        st.download_button(
            "Download all",
            lambda: zipped(files.items()),
            f"exercises-{seed}.zip",
            on_click="ignore",
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Preview", [n for n in files if n.endswith(".html")], width=356)
        st.download_button("Download this one", files[name], name, on_click="ignore")
        for kind in ("sheet", "key"):
            pages = [page.decode() for each, page in files.items() if each.endswith(f"{kind}.html")]
            st.download_button(
                f"Every {kind} in one file",
                partial(as_one_file, pages),
                f"{kind}s-{seed}.html",
                on_click="ignore",
            )
    st.iframe(files[name].decode(), height=480, alt="Preview of one student's page")


sections: dict[str, Callable[[], None]] = {
    "Question sheet": lambda: printed(question_sheet, "questions"),
    "Worked solution": lambda: printed(worked_solution, "solution"),
    "Moodle quiz": quiz,
    "The tree": tree_files,
    "Class set": exercises,
}
name = tabs(*sections, key="handouts")
sections[name]()
