"""Charts of a whole table or tree: columns against the class, and lines over depth or time."""

from collections.abc import Mapping, Sequence
from functools import cache

import altair as alt
import numpy as np

from id3core.data.words import amount, distinct, label, short
from id3core.draw.charts import COLOUR, TEXT, Plot, Row, Spec, caption, labels, layer, spec_of
from id3core.draw.gap_chart import curve_rows, share_axis
from id3core.draw.palette import ACCENT, MUTED
from id3core.learn import measures
from id3core.learn.arrays import Array
from id3core.learn.conventions import Conventions

MOST_VALUES = 15
MOST_POINTS = 200


def values_plot(
    names: Sequence[str], counts: Array, colours: Mapping[str, str], unit: str = "rows"
) -> Plot:
    """A bar for each value, divided by class. Of very many values, the most common."""
    sizes = counts.sum(axis=0)
    shown = sorted(np.argsort(-sizes, kind="stable")[:MOST_VALUES].tolist())
    heading = f"{unit.capitalize()} by value and class"
    if len(shown) < len(names):
        heading = f"The {len(shown)} most common of {len(names):,} values"
    rows, shortened = [caption(heading)], distinct(names, 24)
    for slot, value in enumerate(shown):
        rows.append({"layer": "name", "x": 0, "y": slot, "text": shortened[names[value]]})
        rows += [
            {**part, "x": part["low"], "x2": part["high"], "y": slot - 0.36, "y2": slot + 0.36}
            for part in _stacked(counts[:, value], colours)
        ]
    return Plot(_values_spec(unit), rows)


def histogram(
    edges: Array,
    counts: Array,
    cuts: Sequence[float],
    colours: Mapping[str, str],
    unit: str = "rows",
) -> Plot:
    rows = [
        caption(f"{unit.capitalize()} by number and class" + (", with the cuts" if cuts else ""))
    ]
    for place, (low, high) in enumerate(zip(edges[:-1].tolist(), edges[1:].tolist(), strict=True)):
        rows += [
            {**part, "x": low, "x2": high, "y": part["low"], "y2": part["high"]}
            for part in _stacked(counts[:, place], colours)
        ]
    top = float(counts.sum(axis=0).max())
    rows += [{"layer": "cut", "x": cut, "y": top, "text": label(cut)} for cut in cuts]
    return Plot(_histogram_spec(unit), rows)


def lines_plot(heading: str, axes: tuple[str, str], values: Array) -> Plot:
    """A figure over 0, 1, 2 and so on. `axes` is our own text."""
    places = np.unique(np.linspace(0, len(values) - 1, MOST_POINTS).round().astype(int))
    line = [{"layer": "line", "x": x, "y": float(values[x])} for x in places.tolist()]
    points = [{**each, "layer": "point"} for each in line[: None if len(values) <= 30 else 1]]
    return Plot(_lines_spec(*axes), [caption(heading), *line, *points])


def impurities_plot(
    counts: Array, classes: Sequence[str], conventions: Conventions, overlay: bool, is_traced: bool
) -> Plot:
    """Entropy as the second class's share varies and the others keep their proportions.

    A traced curve goes only as far as the counts have come.
    """
    others = np.where(np.arange(len(counts)) == 1, 0, counts if counts.sum() > counts[1] else 1)
    rows = [caption(f"Entropy against the share of {classes[1]}")]
    along = np.array([row["x"] for row in curve_rows(conventions)])
    here = np.array([counts[1] / counts.sum()] if counts.any() else [])
    along = np.append(along[along < here[0]], here) if is_traced else along
    highest = float(measures.entropy(np.ones(len(counts), int)) * conventions.per_bit)
    rows += [{"layer": "extent", "x": 0, "y": y} for y in (0, highest)]
    curves = [("entropy", measures.entropy, conventions.per_bit, ACCENT)]
    if overlay:
        curves += [
            ("Gini", measures.gini, 1, TEXT),
            ("error", measures.error, 1, MUTED),
        ]
    for name, measure, scale, colour in curves:
        for kind, xs in (("line", along), ("point", here), ("end", np.array([0.25] * overlay))):
            mixes = np.outer(others / others.sum(), 1 - xs)
            mixes[1] = xs
            for x, y in zip(xs.tolist(), (measure(mixes) * scale).tolist(), strict=True):
                text = name if kind == "end" else conventions.show(y)
                rows.append(
                    {"layer": kind, "x": x, "y": y, "name": name, "colour": colour, "text": text}
                )
    return Plot(_impurities_spec(), rows)


def term_plot() -> Plot:
    """One class's term, -p·log₂ p, which sinks to 0 at both ends."""
    shares = np.linspace(0, 1, 61) ** 2
    terms = measures.entropy_terms(np.array([shares, 1 - shares]))[0]
    rows = [
        {"layer": "line", "x": x, "y": y, "name": "term", "colour": ACCENT}
        for x, y in zip(shares.tolist(), terms.tolist(), strict=True)
    ]
    ends = [{**row, "layer": "point", "text": "0"} for row in (rows[0], rows[-1])]
    return Plot(
        _impurities_spec(), [caption("One class's term, −p log₂ p, against p"), *rows, *ends]
    )


def _stacked(counts: Array, colours: Mapping[str, str]) -> list[Row]:
    tops = counts.cumsum().tolist()
    return [
        {
            "layer": "part",
            "low": top - n,
            "high": top,
            "colour": colour,
            "text": f"{short(name, colours)}: {amount(n)}",
        }
        for (name, colour), n, top in zip(colours.items(), counts.tolist(), tops, strict=True)
        if n
    ]


@cache
def _values_spec(unit: str) -> Spec:
    x = alt.X("x:Q", title=unit, axis=alt.Axis(tickMinStep=1, tickCount=6))
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(reverse=True, nice=False, zero=False, padding=4))
    part = layer("part").encode(x=x, y=y)
    fits = "scale('x', datum.x2) - scale('x', datum.x) > 7 * length(datum.text) + 8 ? 1 : 0"
    return spec_of(
        part.mark_rect(fillOpacity=0.6, aria=False).encode(
            x2="x2", y2="y2", color=COLOUR, tooltip="text:N"
        ),
        layer("part")
        .transform_calculate(middle="(datum.y + datum.y2) / 2")
        .mark_text(align="left", dx=4, fontSize=13, color=TEXT, opacity=alt.expr(fits))
        .encode(x=x, y="middle:Q", text="text:N"),
        labels("name", align="right", dx=-8),
        description="The rows with each value, divided by class",
    )


@cache
def _histogram_spec(unit: str) -> Spec:
    x = alt.X("x:Q", title=None, scale=alt.Scale(zero=False, nice=False))
    y = alt.Y("y:Q", title=unit, axis=alt.Axis(tickMinStep=1, tickCount=5))
    return spec_of(
        layer("part")
        .mark_rect(aria=False)
        .encode(x=x, y=y, x2="x2", y2="y2", color=COLOUR, tooltip="text:N"),
        layer("cut")
        .mark_rule(color=TEXT, strokeDash=[5, 3], strokeWidth=2, aria=False)
        .encode(x=x),
        labels("cut", align="left", dx=4, dy=6, aria=True),
        description="A histogram coloured by class, with a line at each cut",
    )


@cache
def _lines_spec(x_title: str, y_title: str) -> Spec:
    x_axis, y_axis = alt.Axis(tickMinStep=1, format=",d"), alt.Axis(format="~f", tickCount=5)
    at = {
        "x": alt.X("x:Q", title=x_title, scale=alt.Scale(nice=False, padding=8), axis=x_axis),
        "y": alt.Y("y:Q", title=y_title, scale=alt.Scale(nice=False, padding=16), axis=y_axis),
    }
    return spec_of(
        layer("line").mark_line(strokeWidth=2.5, color=ACCENT, aria=False).encode(**at),
        layer("point").mark_circle(size=90, opacity=1, color=ACCENT, aria=False).encode(**at),
        description=f"{y_title} against {x_title}",
    )


@cache
def _impurities_spec() -> Spec:
    y = alt.Y(
        "y:Q", title=None, scale=alt.Scale(nice=False, padding=16), axis=alt.Axis(tickCount=5)
    )
    at = {"x": share_axis(), "y": y, "color": COLOUR}
    return spec_of(
        layer("line").mark_line(strokeWidth=2.5, aria=False).encode(**at, detail="name:N"),
        layer("extent").mark_point(opacity=0, aria=False).encode(x="x:Q", y="y:Q"),
        layer("point").mark_circle(size=170, opacity=1, aria=False).encode(**at),
        labels("point", dy=-16, fontWeight=600, aria=True),
        labels("end", align="left", dx=6, dy=12),
        description="Impurity against the share of one class",
    )
