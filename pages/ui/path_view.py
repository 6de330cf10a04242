"""One prediction: its rule, its path lit in the tree, and the training rows where it ended."""

from collections.abc import Hashable

from id3core.data.words import plural
from id3core.draw import fragments
from id3core.learn.predict import Prediction
from id3core.teach.narrate import fallback_reason, rule, sentence_case
from pages.ui import cache
from pages.ui.tree_view import SHORTER, still_tree
from pages.ui.widgets import say, show


def path_view(prediction: Prediction, story: Hashable, private: bool = False) -> None:
    node, tree = prediction.node, prediction.node.tree
    say(f"{sentence_case(rule(prediction))}.")
    if reason := fallback_reason(prediction):
        show(reason, kind="callout")
    still_tree("path", story, tree.root, node, height=SHORTER, private=private)

    source = node.parent if node.is_empty and node.parent else node
    place = "its leaf" if source.is_leaf else "the last node that it reached"
    show(
        fragments.tag("b", f"{plural(source.size, 'training row')} at {place}"),
        fragments.example_rows(tree.examples, source.rows, classes=cache.examples().classes),
    )
