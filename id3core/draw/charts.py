"""What the Altair charts share.

Altair takes tens of milliseconds to build a chart, so each is built once, as a spec with no
data. A `Plot` pairs that spec with plain rows. Users' text is only ever in the rows, under
fixed field names, and each row's `layer` says which mark draws it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, TypeAlias

import altair as alt
import pyarrow as pa

from id3core.data.words import WIDTH, distinct
from id3core.draw.palette import MUTED

Spec: TypeAlias = dict[str, Any]
Row: TypeAlias = dict[str, Any]

FIELDS = pa.schema(
    [(name, pa.string()) for name in ("layer", "name", "brief", "text", "colour")]
    + [(name, pa.float64()) for name in ("x", "y", "x2", "y2", "size")]
)
TEXT = "currentColor"  # follows the page's theme
BRIEF = 18  # characters for a name, where a chart has little room
FONT_SIZE = 14  # nothing in a chart is smaller
COLOUR = alt.Color("colour:N", scale=None)


@dataclass(frozen=True)
class Plot:
    spec: Spec
    rows: list[Row]  # the first is the caption
    more: Mapping[str, list[Row]] = field(default_factory=dict)  # sets that change less often

    @cached_property
    def arrow(self) -> bytes:
        """The rows as the browser takes them. Going through a DataFrame would cost far more."""
        buffer = pa.BufferOutputStream()
        with pa.ipc.new_stream(buffer, FIELDS) as stream:
            stream.write_table(pa.Table.from_pylist(self.rows, FIELDS))
        return bytes(buffer.getvalue())

    @property
    def nbytes(self) -> int:
        return 500 * len(self.rows)

    @property
    def heading(self) -> str:
        return str(self.rows[0]["text"])


@dataclass(frozen=True)
class Bar:
    name: str
    value: float
    text: str
    colour: str = MUTED


def layer(name: str) -> Any:
    return alt.Chart().transform_filter(alt.datum.layer == name)


def labels(name: str, **style: Any) -> Any:
    """Text at a point."""
    style = {"fontSize": FONT_SIZE, "color": TEXT, "aria": False, **style}
    return layer(name).mark_text(**style).encode(x="x:Q", y="y:Q", text="text:N")


def caption(text: str) -> Row:
    return {"layer": "caption", "text": text}


def spec_of(*layers: Any, description: str) -> Spec:
    """The layers, under a caption that comes from the rows."""
    style = {"align": "left", "baseline": "bottom", "fontSize": 15, "fontWeight": 600}
    heading = layer("caption").mark_text(color=TEXT, limit=alt.expr("width"), **style)
    heading = heading.encode(x=alt.value(0), y=alt.value(-14), text="text:N")
    chart = alt.layer(*layers, heading, data=alt.NamedData("rows"), description=description)
    chart = chart.configure_axis(
        labelFontSize=FONT_SIZE,
        titleFontSize=FONT_SIZE,
        titleFontWeight=400,
        labelColor=TEXT,
        titleColor=TEXT,
        titlePadding=6,
        labelPadding=4,
        grid=False,
    )
    spec: Spec = chart.to_dict(validate=False)
    spec["config"].pop("view", None)  # Altair's fixed size
    return {**spec, "padding": {"top": 2, "bottom": 2, "left": 2, "right": 6}}


def bars(
    heading: str,
    items: Sequence[Bar],
    top: float | None = None,
    slots: int = 0,
    among: Sequence[str] = (),
) -> Plot:
    """Bars with the name and figure above each, which suits a narrow column and long names.

    The names are shortened to differ from each other, and from any that they are `among`.
    """
    names = [*among, *(item.name for item in items)]
    full, brief = (distinct(names, width) for width in (WIDTH, BRIEF))
    top = top or max((item.value for item in items), default=0) or 1
    rows = [
        {
            "layer": "bar",
            "y": place,
            "x": max(item.value / top, 0.004),
            "name": full[item.name],
            "brief": brief[item.name],
            "text": item.text,
            "colour": item.colour,
        }
        for place, item in enumerate(items)
    ]
    extent = {"layer": "extent", "y": max(slots, len(items))}
    return Plot(_bars_spec(), [caption(heading), extent, *rows])


def bars_height(count: int) -> int:
    return 40 + 40 * count


@cache
def _bars_spec() -> Spec:
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(reverse=True, nice=False, domainMin=0))
    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, 1]))
    each = layer("bar").encode(y=y)
    words = {"baseline": "top", "fontSize": 15, "color": TEXT}
    fits = "7.5 * (length(datum.name) + length(datum.text)) + 10 <= width"
    name = alt.value(alt.expr(f"{fits} ? datum.name : datum.brief"))
    bar = each.mark_bar(size=11, yOffset=23, orient="horizontal", cornerRadius=2, aria=False)
    target = each.mark_bar(size=32, yOffset=14, orient="horizontal", opacity=0, aria=False)
    target = target.encode(x=alt.datum(1), tooltip="name:N")
    return spec_of(
        layer("extent").mark_point(opacity=0, aria=False).encode(y=y),
        bar.encode(x=x, color=COLOUR),
        each.mark_text(align="left", **words).encode(x=alt.value(0), text=name),
        each.mark_text(align="right", **words).encode(x=alt.value("width"), text="text:N"),
        target,
        description="A bar for each item, with its name and figure",
    )
