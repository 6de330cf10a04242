"""The charts of one node: its classes, its gains, and gain against threshold."""

from collections.abc import Mapping
from functools import cache

import altair as alt

from id3core.data.words import label
from id3core.draw.charts import Bar, Plot, Spec, bars, caption, layer, spec_of
from id3core.draw.palette import ACCENT, MUTED, class_colours
from id3core.learn.arrays import Array
from id3core.teach.formulas import scores_by_gain
from id3core.teach.narrate import sentence_case
from id3core.teach.steps import Line, Step
from id3core.teach.working import Candidate, Working

IN_SIGHT = 11  # bars that fit without scrolling


def gain_bars(working: Working, known: int, is_decided: bool, slots: int = 0) -> Plot:
    """The first `known` candidates' scores. Once all are in, the best are marked and come first."""
    candidates, conventions = working.candidates[:known], working.conventions
    if is_decided and len(candidates) > IN_SIGHT:
        candidates = sorted(candidates, key=lambda c: (c is not working.winner, -c.score))
    winner = working.winner if is_decided else None

    def bar(candidate: Candidate) -> Bar:
        is_marked = winner is not None and candidate.is_best
        mark = ("★ " if candidate is winner else "tie · ") if is_marked else ""
        colour = MUTED if not is_marked else ACCENT if candidate is winner else f"{ACCENT}88"
        text = mark + conventions.show(candidate.score)
        return Bar(
            candidate.name, candidate.score, text, colour, candidate.name, candidate.split.bound
        )

    ceiling = working.impurity if scores_by_gain(conventions) else 1.0
    top = max(c.score for c in working.candidates) if is_decided else ceiling
    heading = sentence_case(conventions.criterion)
    if len(candidates) > IN_SIGHT:
        heading = f"{len(candidates):,} {conventions.criterion}s (scroll)"
    among = [attribute.name for attribute in working.examples.attributes]
    return bars(heading, list(map(bar, candidates)), top, slots, among)


def step_bars(step: Step, working: Working, slots: int) -> Plot:
    """The gains that are known at a step or, until there are any, the classes."""
    if step.gains_known:
        plot = gain_bars(working, step.gains_known, step.is_decided, slots)
        scores = "Gains" if scores_by_gain(working.conventions) else "Scores"
        return plot.headed(f"{scores} at the root") if step.line == Line.DONE else plot
    heading = "Rows at its parent" if step.node.is_empty else "Rows at this node"
    return class_bars(
        heading, step.node.source.counts, class_colours(working.examples.classes), slots
    )


def class_bars(heading: str, counts: Array, colours: Mapping[str, str], slots: int = 0) -> Plot:
    items = [
        Bar(name, count, f"{count:,}", colour)
        for (name, colour), count in zip(colours.items(), counts.tolist(), strict=True)
        if count or len(colours) <= IN_SIGHT
    ]
    return bars(heading, items, slots=slots, among=list(colours))


def threshold_plot(candidate: Candidate) -> Plot:
    cuts, gains = candidate.gain_by_threshold()
    rows = [
        {"layer": "cut", "x": x, "y": y} for x, y in zip(cuts.tolist(), gains.tolist(), strict=True)
    ]
    best = {"layer": "best", "x": candidate.threshold, "y": candidate.gain}
    heading = caption(f"Gain by threshold: best at {label(candidate.threshold)}")
    return Plot(_threshold_spec(), [heading, *rows, best])


@cache
def _threshold_spec() -> Spec:
    at = {
        "x": alt.X(
            "x:Q", title=None, scale=alt.Scale(zero=False, padding=8), axis=alt.Axis(tickCount=5)
        ),
        "y": alt.Y("y:Q", title="gain", axis=alt.Axis(tickCount=2)),
    }
    return spec_of(
        layer("cut").mark_line(color=MUTED, aria=False).encode(**at),
        layer("best").mark_circle(size=130, color=ACCENT, opacity=1, aria=False).encode(**at),
        description="The gain at each threshold, with the best one marked",
    )
