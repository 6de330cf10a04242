"""Bringing a table in, by file or by pasting, and reading it another way."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from id3core.data.errors import InputError
from id3core.data.read import read_table
from id3core.data.reading import ENCODINGS, SEPARATORS
from id3core.data.words import quote
from id3core.data.workbook import is_workbook, sheet_names
from id3core.export.lessons import is_lesson, open_lesson
from pages.ui import state
from pages.ui.state import Upload
from pages.ui.widgets import bound

MENU = "upload-menu"


def upload_controls() -> None:
    file_input("A CSV, Excel, ARFF or text file, or a saved lesson", "table", closes=MENU)
    with st.form("paste", border=False):
        st.text_area(
            "Or paste a table", key="pasted", placeholder="sky, wind, play\nsunny, weak, yes"
        )
        st.form_submit_button("Use this table", on_click=_receive_pasted)


def file_input(label: str, key: str, closes: str) -> None:
    """A new key after each file empties the uploader."""
    key = f"{key}-file-{st.session_state.get('files', 0)}"

    def receive() -> None:
        if file := st.session_state[key]:
            st.session_state["files"] = st.session_state.get("files", 0) + 1
            _receive(Upload(PurePath(file.name).stem or "table", file.getvalue()), closes)
            _release(file.file_id)

    st.file_uploader(label, key=key, on_change=receive)


def read_incoming() -> None:
    """Open the file that has just arrived. If it cannot be used, the previous table stays."""
    desk = state.desk()
    upload = desk.incoming
    if upload is None or desk.problem:
        return
    try:
        with st.spinner("Reading the file…", show_time=True):
            _open(upload)
    except InputError as error:
        desk.problem = f"{quote(upload.name)} cannot be used. {error}"


def sheet_control(upload: Upload, key: str) -> None:
    try:
        sheets = sheet_names(upload.data) if is_workbook(upload.data) else []
    except InputError:
        return
    if len(sheets) > 1:
        _choice(upload, key, "sheet", "Sheet", {name: name for name in sheets})


def reading_controls(upload: Upload, key: str) -> None:
    """Every assumption of the reader, open to change."""
    with st.container(horizontal=True):
        sheet_control(upload, key)
        if not is_workbook(upload.data):
            _choice(upload, key, "separator", "Separator", {name: name for name in SEPARATORS})
            _choice(upload, key, "encoding", "Text encoding", {name: name for name in ENCODINGS})
        _choice(upload, key, "header", "First row", {True: "column names", False: "data"})
        _choice(upload, key, "decimal", "Decimal mark", {".": "point", ",": "comma"})
        _control(
            upload,
            key,
            "first_line",
            st.number_input,
            "Starts on line",
            1,
            10_000,
            placeholder="as found",
            width=170,
        )
    _control(upload, key, "tidy_spelling", st.toggle, "Tidy spaces, accents and stray capitals")
    _control(
        upload,
        key,
        "words_as_missing",
        st.toggle,
        "Read NA or a stray word among numbers as missing",
    )
    _control(
        upload,
        key,
        "drop_extra_rows",
        st.toggle,
        "Skip units, totals, footers and repeated headers",
    )


def _open(upload: Upload) -> None:
    if is_lesson(upload.data):
        state.open_lesson(open_lesson(upload.data))
        return
    table = read_table(upload.data, upload.reading, upload.name)
    desk = state.desk()
    was = desk.current
    if was.upload and was.upload.data is upload.data and not was.history:
        desk.own.pop(was.lesson.table.name, None)  # read another way; an edited table is kept
    state.open_table(table, upload)


def _receive(upload: Upload, closes: str = "") -> None:
    state.desk().problem, state.desk().incoming = "", upload
    if closes:
        st.session_state[closes] = False


def _release(file_id: str) -> None:
    """Streamlit would hold every file until the visit ends."""
    context = get_script_run_ctx()
    if context and isinstance(files := context.uploaded_file_mgr, MemoryUploadedFileManager):
        files.remove_file(context.session_id, file_id)


def _receive_pasted() -> None:
    _receive(Upload("Pasted table", st.session_state["pasted"].encode()), MENU)


def _choice(upload: Upload, key: str, field: str, label: str, names: Mapping[Any, str]) -> None:
    options = {"placeholder": "as found", "index": None, "width": 170}
    _control(upload, key, field, st.selectbox, label, list(names), format_func=names.get, **options)


def _control(upload: Upload, key: str, field: str, *arguments: Any, **options: Any) -> None:
    def read_again(value: Any) -> None:
        _receive(replace(upload, reading=replace(upload.reading, **{field: value})))

    value = getattr(upload.reading, field)
    bound(*arguments, key=f"{key}-{field}", value=value, on_change=read_again, **options)
