"""Runs the real pages without a browser.

AppTest cannot run an `st.App`, so a small script stands in for the navigation alone.
"""

import html
import json
import re

from streamlit.testing.v1 import AppTest

from tests.support import ROOT

PAGES = [path.stem for path in sorted((ROOT / "pages").glob("[a-z]*.py"))]


def script():
    import runpy
    from types import SimpleNamespace

    import streamlit as st

    from pages.ui.frame import show_page

    st.set_option("client.showErrorDetails", "full")
    name = st.session_state["test-page"]
    show_page(
        SimpleNamespace(title=name, url_path=name, run=lambda: runpy.run_module(f"pages.{name}"))
    )


class Visitor:
    def __init__(self, page="step_through", **query):
        self.app = AppTest.from_function(script, default_timeout=120)
        self.app.query_params.update(query)
        self.go(page)

    @property
    def desk(self):
        return self.app.session_state["desk"]

    @property
    def lesson(self):
        return self.desk.current.lesson

    @property
    def text(self):
        markup = " ".join(element.proto.body for element in self.app.main.get("html"))
        sentences = [data.get("sentence", "") for data in self.components.values()]
        return " ".join(
            [
                html.unescape(re.sub(r"<style>.*</style>|<[^>]+>", " ", markup, flags=re.S)),
                *sentences,
            ]
        )

    @property
    def components(self):
        found = [element.proto for element in self.app.get("bidi_component")]
        return {p.component_name: json.loads(p.json or p.mixed.json) for p in found}

    def run(self):
        self.app.run()
        assert not self.app.exception, (
            self.app.exception[0].message,
            self.app.exception[0].stack_trace[-3:],
        )
        return self

    def go(self, page):
        return self.set("test-page", page)

    def set(self, key, value):
        self.app.session_state[key] = value
        return self.run()

    def widget(self, kind, label):
        return next(each for each in self.app.get(kind) if label in each.label)

    def choose(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def upload(self, content, name="mine.csv", label="A CSV"):
        data = content.encode() if isinstance(content, str) else content
        return self.choose("file_uploader", label, (name, data, "text/csv"))
