"""Streamlit's elements, made safe for users' text and tied to our own state."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Literal

import streamlit as st

from id3core.data.errors import InputError
from id3core.data.words import clip
from id3core.draw.charts import Plot
from id3core.draw.fragments import chip, tag


def plain(text: str, width: int = 60) -> str:
    """Users' text for a label. Labels are Markdown, and only a code span keeps text as typed."""
    text = clip(text, width).replace(":material/", ":material\u2060/")
    if re.fullmatch(r"[^\W_]+([ _-][^\W_]+)*", text):
        return text  # mere words; a screen reader would read the backticks out
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def show(*content: object, kind: str = "") -> None:
    """Text, or markup from `id3core.draw.fragments`."""
    st.html(tag("div", *content, class_=f"id3 {kind}"))


def say(text: str) -> None:
    """A page's main sentence."""
    show(text, kind="sentence")


def warn(text: str) -> None:
    st.html(tag("div", text, class_="id3 callout bad", role="alert"))


def legend(colours: Mapping[str, str]) -> None:
    show(*(tag("span", chip(name, colours)) for name in list(colours)[:24]), kind="legend")


@contextmanager
def problems_shown() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        warn(str(error))


def bound(
    widget: Callable[..., Any],
    label: str,
    *arguments: Any,
    key: str,
    value: object,
    on_change: Callable[[Any], object],
    **options: Any,
) -> None:
    """A widget that shows `value` and reports changes, so that it keeps no state of its own."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(
        label, *arguments, key=key, on_change=lambda: on_change(st.session_state[key]), **options
    )


def chart(plot: Plot, height: int | Literal["stretch"] = 320, **options: Any) -> None:
    """The spec stays the same from run to run, so the browser only swaps the rows."""
    spec = {**plot.spec, "datasets": {"rows": plot.arrow}}
    st.vega_lite_chart(spec=spec, height=height, **options)


def tabs(*names: str, key: str) -> str:
    """The name of the open tab. An address can pick one with `tab=`, counting from 1."""

    def switch() -> None:
        st.session_state[key] = st.session_state[f"{key}-tabs"].get("open") or st.session_state[key]

    if st.session_state.get(key) not in names:
        places = {str(place): name for place, name in enumerate(names, 1)}
        st.session_state[key] = places.get(st.session_state.pop("linked-tab", ""), names[0])
    component(
        "tabs",
        f"{key}-tabs",
        {"names": names, "open": st.session_state[key]},
        on_open_change=switch,
    )
    return str(st.session_state[key])


def component(name: str, key: str, data: object, **options: Any) -> Any:
    """Mount the script `name.js` from this folder."""
    mount = st.components.v2.component(
        f"id3lab_{name}", js=asset(f"{name}.js"), isolate_styles=False
    )
    return mount(key=key, data=data, **options)


@cache
def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
