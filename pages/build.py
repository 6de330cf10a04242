"""Build: grow a tree of your own, and see how it compares with ID3's."""

from itertools import islice

import streamlit as st

from id3core.data.errors import InputError
from id3core.data.words import plural, quote
from id3core.draw import fragments, node_charts, results
from id3core.draw.charts import bars_height
from id3core.learn.choices import LEAF, Choice, Choices
from id3core.learn.decisions import Stop
from id3core.learn.grow import grow
from id3core.learn.split import Split
from id3core.learn.tree import Node, Tree
from id3core.teach import compare
from id3core.teach.assess import share
from id3core.teach.narrate import arrival, sentence_case, where
from id3core.teach.working import Working
from pages.ui import cache, state
from pages.ui.tree_view import SHORTER, still_tree
from pages.ui.widgets import chart, say, show, tabs


def choose(choices: Choices) -> None:
    lesson = state.lesson()
    try:
        own_tree(choices)
    except InputError as error:
        state.desk().problem = str(error)
        return
    state.dismiss_problem()
    state.change(choices=choices)
    st.session_state.update(finished=None, picked=(lesson.tree_key, None))


def own_tree(choices: Choices, finish: bool = False) -> Tree:
    def make() -> Tree:
        return grow(cache.examples(), state.lesson().conventions, choices, finish)

    return cache.cached(("own", *choices.items(), finish), make, "Growing your tree", private=True)


def open_node(own: Tree) -> Node | None:
    """The one that was clicked, or else the first that is waiting."""
    when, path = st.session_state.get("picked", (None, None))
    picked = own.find(path) if when == state.lesson().tree_key and path is not None else None
    return (
        picked
        if picked and picked.stop == Stop.UNDECIDED
        else next(own.stopped(Stop.UNDECIDED), None)
    )


def node_controls(working: Working, choices: Choices) -> None:
    node = working.node
    key = hash((state.lesson().tree_key, *choices.items(), node.path))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        name = st.selectbox(
            "Attribute", [c.name for c in working.candidates], key=f"attribute-{key}", width=220
        )
        candidate, threshold = working.candidate(name), None
        if candidate and candidate.attribute.is_numeric:
            start = candidate.middle_threshold()
            threshold = st.number_input(
                "Threshold", value=start, format="%g", key=f"cut-{key}-{name}", width=150
            )
        # Not a callback, which would miss a threshold that was typed just before the click.
        if st.button("Split", type="primary"):
            choose({**choices, node.path: Choice(Split(name, threshold))})
            st.rerun()
        st.button("Make a leaf", on_click=choose, args=({**choices, node.path: LEAF},))


def gains(working: Working) -> None:
    node = working.node
    plot = node_charts.gain_bars(working, node.candidates, is_decided=True)
    with st.container(width=420, height=min(300, 20 + bars_height(node.candidates)), border=False):
        chart(plot, bars_height(node.candidates))


def heading(title: str, tree: Tree) -> None:
    accuracy = f"{share(tree.right, len(tree.examples))} of the training rows right"
    size = f"{plural(tree.root.subtree_size, 'node')}, depth {tree.depth}, {accuracy}"
    show(fragments.tag("b", title), f" · {size}")


def build() -> None:
    lesson, id3 = state.lesson(), cache.tree()
    choices, story = lesson.choices, (lesson.tree_key, *lesson.choices.items())
    is_finished = st.session_state.get("finished") == story
    own = own_tree(choices, is_finished)
    node, parting = open_node(own), compare.first_difference(own, id3)

    say(
        f"{arrival(node)}. Split them, or make a leaf. Click any open node to work on it."
        if node
        else "Your tree is finished."
    )
    controls, buttons = st.columns([66, 34], vertical_alignment="top")
    with buttons.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
        undone = choices if is_finished else dict(list(choices.items())[:-1])
        st.button("Undo", on_click=choose, args=(undone,), disabled=not (choices or is_finished))
        st.button("Start again", on_click=choose, args=({},), disabled=not (choices or is_finished))
        st.button(
            "Let ID3 finish",
            on_click=lambda: st.session_state.update(finished=story),
            disabled=not node,
        )
    with controls:
        if node:
            node_controls(cache.working(node, story), choices)

    def pick(picked: Node) -> None:
        st.session_state["picked"] = lesson.tree_key, picked.path

    mine, theirs = st.columns(2)
    with mine:
        heading("Your tree", own)
        lit = node or (parting and parting[0])
        still_tree("own", (story, is_finished), own.root, lit, pick, height=SHORTER, private=True)
    with theirs:
        heading("ID3's tree", id3)
        shows_id3 = not node or st.toggle("Show ID3's tree before I finish")
        if node and st.toggle("Show gains"):
            gains(cache.working(node, story))
        if shows_id3:
            still_tree("id3", lesson.tree_key, id3.root, parting and parting[1], height=SHORTER)
            show(compare.describe_difference(parting), kind="callout")


def equal_trees() -> None:
    id3 = cache.tree()
    most = 12 if id3.examples.nbytes < 2**19 else 3
    found = cache.cached(
        "equal", lambda: list(islice(compare.equally_valid(id3), most + 1)), "Trying the other ties"
    )
    trees = found[:most]
    if len(trees) == 1:
        say("ID3 met no tie on this table, so it has only one tree. Try Mushrooms.")
        return
    number = (
        f"more than {most} equally valid trees; here are {most}"
        if len(found) > most
        else f"{len(trees)} equally valid trees"
    )
    say(f"Ties allow {number}. Each takes a best attribute at every node.")
    picture, inputs = st.columns(2)
    with picture:
        place = st.segmented_control(
            "Tree",
            range(len(trees)),
            format_func=lambda p: str(p + 1),
            default=0,
            required=True,
            key=f"equal-{len(trees)}",
        )
        parting = compare.first_difference(trees[place], id3)
        story = state.lesson().tree_key, "equal", place
        still_tree(
            "equal",
            story,
            trees[place].root,
            parting and parting[0],
            height=SHORTER,
        )
        if parting:
            this, first = (quote(node.attribute.name) for node in parting)
            show(f"{sentence_case(where(parting[0]))} it asks {this}, where tree 1 asks {first}.")
    with inputs:
        show(
            cache.cached(
                "disagreements", lambda: results.disagreements(trees), "Comparing the trees"
            )
        )


if tabs("Your tree", "Equally valid trees", key="build") == "Your tree":
    build()
else:
    equal_trees()
