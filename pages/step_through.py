"""Step through: ID3, one split at a time."""

import streamlit as st

from id3core.draw import fragments, node_charts
from id3core.draw.charts import PICK, bars_height
from id3core.draw.gap_chart import candidate_plot
from id3core.draw.table_charts import lines_plot
from id3core.teach.narrate import narrate, not_candidates, sentence_case, used_up, verdict_on_vote
from id3core.teach.steps import Line, Pace, Step, Steps
from id3core.teach.working import Candidate, Working, impurity_name
from pages.ui import cache, state, stepper
from pages.ui.tabs import tabs
from pages.ui.tree_view import growing_tree
from pages.ui.widgets import bound, chart, plain, show

LEAF_VOTE = -1


@st.fragment
def screen() -> None:
    lesson, steps = state.lesson(), cache.steps()
    step = steps[lesson.step]
    working = cache.working(step.node)
    story = lesson.tree_key, lesson.pace, lesson.asks_first
    here = story, step.number
    inspected = inspected_candidate(step, working, here)

    with st.container(horizontal=True, key="controls"):
        sentence = f"{vote_result(step, working, story)} {narrate(step, working)}".strip()
        stepper.controls("steps", story, step.number, len(steps), sentence, go_to, in_address=True)
        pace_options(step, working, inspected, here)

    with st.container(horizontal=True, key="stage"):
        growing_tree(steps, step, story)
        gains = st.container(key="stage-gains", height=400, border=False)
        gap = st.container(key="stage-gap", height=400, border=False, gap="xsmall")
    if step.line == Line.ASK:
        with gains:
            ballot(step, story)
        with gap:
            show(fragments.example_rows(working.examples, working.rows), kind="compact")
    else:
        with gains:
            gain_chart(step, working, here)
        with gap:
            gap_charts(working, inspected, here)

    details(steps, step, working, inspected)


def go_to(number: int) -> None:
    state.progress().step = number


def inspected_candidate(step: Step, working: Working, here: object) -> Candidate | None:
    """The one that the user picked at this step, or else the one that the step is about."""
    known = working.candidates[: step.gains_known]
    when, name = st.session_state.get("inspected", (None, None))
    if when == here and (picked := working.candidate(name)) in known:
        return picked
    if step.line == Line.GAIN:
        return known[-1]
    return (working.winner or working.best[0]) if known else None


def pace_options(step: Step, working: Working, inspected: Candidate | None, here: object) -> None:
    def stay_at_node(pace: Pace, asks_first: bool) -> None:
        state.preferences().pace, state.preferences().asks_first = pace, asks_first
        steps = cache.steps()
        node = steps.tree.find(step.node.path) or steps.tree.root
        go_to(len(steps) if step.line == Line.DONE else steps.first(node))
        st.rerun()  # the whole page, so that the address follows

    lesson, names = state.lesson(), [c.name for c in working.candidates[: step.gains_known]]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="options"):
        bound(
            st.segmented_control, "Pace", list(Pace), format_func=str.capitalize, required=True,
            key="pace", value=lesson.pace,
            on_change=lambda pace: stay_at_node(pace, lesson.asks_first),
            label_visibility="collapsed",
        )  # fmt: skip
        bound(
            st.toggle, "Ask first",
            key="ask", value=lesson.asks_first,
            on_change=lambda on: stay_at_node(lesson.pace, on),
        )  # fmt: skip
        bound(
            st.selectbox, "Inspect a candidate", names,
            format_func=lambda name: f"Inspect: {working.examples.short_name(name, 30)}",
            key="inspect", value=inspected and inspected.name,
            on_change=lambda name: st.session_state.update(inspected=(here, name)),
            placeholder="No candidates to inspect", disabled=not names,
            label_visibility="collapsed",
        )  # fmt: skip


def gain_chart(step: Step, working: Working, here: object) -> None:
    # One height for the whole table, so that the browser never has to resize the chart.
    slots = max(len(working.examples.attributes), len(working.examples.classes))
    plot = cache.cached(("bars", here), lambda: node_charts.step_bars(step, working, slots))

    def inspect() -> None:
        for bar in st.session_state["gains"]["selection"].get(PICK) or ():
            st.session_state["inspected"] = here, bar["pick"]

    chart(plot, bars_height(slots), key="gains", on_select=inspect)


def gap_charts(working: Working, inspected: Candidate | None, here: object) -> None:
    key = here, inspected and inspected.name
    chart(cache.cached(("gap", key), lambda: candidate_plot(working, inspected)), "stretch")
    if inspected and inspected.attribute.is_numeric:
        chart(cache.cached(("cuts", key), lambda: node_charts.threshold_plot(inspected)), 150)


def ballot(step: Step, story: object) -> None:
    """Every attribute not yet used up is offered, so that the list gives nothing away."""
    examples = step.node.tree.examples
    used = used_up(step.node)
    names = {
        i: plain(examples.short_name(a.name, 30))
        for i, a in enumerate(examples.attributes)
        if a not in used
    }
    names[LEAF_VOTE] = "A leaf"

    def vote(place: int | None) -> None:
        if place is not None:
            name = None if place == LEAF_VOTE else examples.attributes[place].name
            st.session_state["vote"] = (story, step.node.path), name
            go_to(step.number + 1)

    bound(
        st.pills,
        "The class votes for",
        list(names),
        format_func=names.get,
        key="ballot",
        value=None,
        on_change=vote,
    )
    show(fragments.note("After a show of hands, Next reveals the answer too."))


def vote_result(step: Step, working: Working, story: object) -> str:
    when, name = st.session_state.get("vote", (None, None))
    is_due = step.line in (Line.SPLIT, Line.CHOOSE, Line.LEAF)
    return verdict_on_vote(working, name) if is_due and when == (story, step.node.path) else ""


def details(steps: Steps, step: Step, working: Working, inspected: Candidate | None) -> None:
    impurity = impurity_name(working.conventions)
    left = f"{sentence_case(impurity)} left"
    name = tabs("Arithmetic", "Rows", "Pseudocode", left)
    if name == "Arithmetic" and inspected:
        show(
            fragments.candidate_sums(working, inspected),
            fragments.note(not_candidates(working)),
        )
    elif name == "Arithmetic":
        show(fragments.node_sums(working, with_impurity=step.line != Line.COUNT))
    elif name == "Rows":
        show(fragments.example_rows(working.examples, working.rows, by=inspected))
    elif name == "Pseudocode":
        show(fragments.code_and_stack(step))
    else:
        so_far = steps.impurity_until(step)
        heading = f"{left} in the whole tree: {working.conventions.show(so_far[-1])}"
        chart(lines_plot(heading, ("splits made", impurity), {"": so_far}, len(so_far) - 1))


cache.steps()  # out here, so that a table that cannot be used gets its sentence
screen()
