"""The visitor's own tables, to download, remove or bring back."""

import streamlit as st

from id3core.data.words import clip, quote
from id3core.data.write import to_csv
from id3core.draw.fragments import tag
from id3core.export.files import file_stem
from id3core.work.workspace import Workspace
from pages.ui import state
from pages.ui.widgets import download, show


def own_tables() -> None:
    portfolio = state.portfolio()
    if portfolio.own or portfolio.removed:
        show(tag("b", "Your tables"))
    for workspace in (*portfolio.own, *portfolio.removed.values()):
        source, name = workspace.work.source, clip(workspace.work.name, 120)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            if source in portfolio.removed:
                show(tag("s", name))
                st.button(
                    "Bring back",
                    f"back-{source}",
                    on_click=_bring_back,
                    args=(source,),
                    size="small",
                )
                st.button(
                    "Forget",
                    f"forget-{source}",
                    on_click=portfolio.forget,
                    args=(source,),
                    size="small",
                )
                continue
            show(name)
            if workspace.is_available:
                table_download(workspace, "Download", key=f"download-{source}", size="small")
            st.button("Remove", f"remove-{source}", on_click=_remove, args=(source,), size="small")


def table_download(workspace: Workspace, label: str, **looks: object) -> None:
    """The cells as they are at the click, which may be later than they were at this run."""
    name = f"{file_stem(workspace.work.name)}.csv"
    download(label, lambda: to_csv(workspace.table.frame), name, **looks)


def _remove(source: str) -> None:
    waiting = state.visit().incoming  # it may have been refused for want of room
    with state.acting() as visit:
        visit.portfolio.remove(source)
        if removed := visit.portfolio.removed.get(source):
            text = f"Removed {quote(removed.work.name)}."
            visit.notice = state.Notice(text, lambda: visit.portfolio.bring_back(source))
        visit.incoming = waiting


def _bring_back(source: str) -> None:
    with state.acting() as visit:
        visit.portfolio.bring_back(source)
