"""What stands around every page: the styles, the dataset bar and the tab's memory."""

from functools import cache
from typing import Any

import streamlit as st

from id3core.data.errors import InputError
from id3core.draw.fragments import note, style_sheet
from pages.ui import memory, server
from pages.ui.bar import dataset_bar, offer_way_out
from pages.ui.widgets import asset, show, warn


def show_page(page: Any) -> None:
    st.set_page_config(
        f"{page.title} · ID3 Lab",
        asset("logo.svg"),
        layout="wide",
        initial_sidebar_state="collapsed",
    )
    server.note_visitor()
    st.logo(asset("logo.svg"))
    st.html(_styles())
    if memory.recall():
        dataset_bar(page.url_path)
        with st.container(key="page"):
            try:
                page.run()
            except InputError as error:
                warn(str(error))
                offer_way_out()
                show(note("The Data page changes cells and roles; the bar above picks a table."))
    else:
        show("Fetching your table from this tab…")
    memory.keep(page.url_path)


@cache
def _styles() -> str:
    return f"<style>{style_sheet()}{asset('style.css')}</style>"
