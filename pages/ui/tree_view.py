"""The tree on screen. It is laid out once; `tree_view.js` reveals it, and pans and zooms."""

import json
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from id3core.draw import window
from id3core.draw.tree import drawn_items, hangs_from, is_undecided, item_id, to_dot, to_svg
from id3core.draw.window import Stub, Window
from id3core.learn.tree import Node
from id3core.teach.narrate import class_counts, sentence_case, where
from id3core.teach.steps import Step, Steps
from pages.ui import cache, state
from pages.ui.stepper import story_id
from pages.ui.widgets import component

BLOCK = 12  # nodes that share one drawing, so that stepping among them needs no new layout
SHORTER = "calc(var(--stage) - 100px)"  # for a page with more above the tree

# When things happen to a node, in steps: see `reveal` in tree_view.js.
Timing = Callable[[Node], Mapping[str, object]]


@dataclass(frozen=True)
class Drawing:
    items: dict[str, Node | Stub]
    content: str  # the SVG and what the script needs to know of each item, as JSON

    @property
    def nbytes(self) -> int:
        return 2 * len(self.content)


def growing_tree(steps: Steps, step: Step, story: Hashable) -> None:
    """ID3's tree as far as this step."""

    def timing(node: Node) -> dict[str, int]:
        appears = steps.last(node.parent) if node.parent else 0
        first, last = steps.first(node), steps.last(node)
        return {"appears": appears, "first": first, "last": last, "decided": steps.decides(node)}

    is_done = step.number == len(steps)
    block = -1 if is_done else steps.block_of(step.node, BLOCK)

    def neighbourhood() -> Window:
        if is_done:
            return window.below(steps.tree.root)
        return window.around(steps.tree, steps.nearby(step.node, BLOCK))

    is_whole = steps.tree.root.subtree_size <= window.WHOLE_TREE
    tree_view(
        "tree", story, None if is_whole else block, neighbourhood, timing=timing, moment=step.number
    )


def still_tree(
    key: str,
    story: Hashable,
    top: Node,
    current: Node | None = None,
    on_pick: Callable[[Node], object] | None = None,
    **options: Any,
) -> None:
    """A tree as it stands, with the path to `current` lit."""
    is_whole = top.subtree_size <= window.WHOLE_TREE
    part = None if is_whole or current is None else item_id(current)

    def neighbourhood() -> Window:
        return window.around(top.tree, [current]) if current and part else window.below(top)

    tree_view(key, story, part, neighbourhood, current, on_pick, moment=part, **options)


def tree_view(
    key: str,
    story: Hashable,
    part: Hashable,
    neighbourhood: Callable[[], Window],
    current: Node | None = None,
    on_pick: Callable[[Node], object] | None = None,
    timing: Timing | None = None,
    is_waiting: Callable[[Node], bool] = is_undecided,
    moment: Hashable = None,
    height: str = "var(--stage)",
    private: bool = False,
) -> None:
    """`story` names the tree and `part` its neighbourhood. An opened stub lasts for `moment`."""
    when, opened = st.session_state.get(f"{key}-opened", (None, None))
    if when != (story, moment):
        opened = None
        st.session_state.pop(f"{key}-opened", None)
    drawing_key = "drawing", key, story, part, opened and item_id(opened)
    drawing = cache.cached(
        drawing_key,
        lambda: _draw(window.below(opened) if opened else neighbourhood(), timing, is_waiting),
        private=private,
    )

    def pick() -> None:
        item = drawing.items.get(st.session_state[key].get("pick"))
        if isinstance(item, Stub):
            st.session_state[f"{key}-opened"] = (story, moment), item.opens
        elif item and on_pick:
            on_pick(item)

    data = {
        "id": story_id((drawing_key, state.lesson().tree_key)),
        "story": story_id(story),
        "content": drawing.content,
        "current": current and item_id(current),
        "opened": opened and item_id(opened),
        "canPick": on_pick is not None,
        "height": height,
        "grows": timing is None,
    }
    component("tree_view", key, data, on_pick_change=pick)


def _draw(shown: Window, timing: Timing | None, is_waiting: Callable[[Node], bool]) -> Drawing:
    items = {item_id(item): item for item in drawn_items(shown, is_waiting)}
    marks: dict[str, dict[str, object]] = {}
    for name, item in items.items():
        above = hangs_from(shown, item)
        mark: dict[str, object] = {"above": above and item_id(above)}
        if isinstance(item, Stub):
            mark |= {"isStub": True, "words": f"Open {item.folded} {where(item.parent)}"}
            if timing:
                mark["appears"] = timing(item.parent).get("last")
        else:
            counts = class_counts(item.counts, shown.tree.examples.classes)
            mark |= {"words": f"{sentence_case(where(item))}: {counts}", "isOpen": is_waiting(item)}
            mark |= timing(item) if timing else {}
        marks[name] = mark
    svg = to_svg(to_dot(shown, is_waiting))
    return Drawing(items, json.dumps({"svg": svg, "marks": marks}))
