"""Every form that a tree can be saved in. The Handouts page and the command share this list."""

from collections.abc import Callable
from dataclasses import dataclass

from id3core.export import text
from id3core.export.python import to_python
from id3core.learn.tree import Tree

PICTURE_NODES = 150


@dataclass(frozen=True)
class Format:
    title: str
    extension: str
    write: Callable[[Tree], str | bytes]

    def to_bytes(self, tree: Tree) -> bytes:
        content = self.write(tree)
        return content.encode() if isinstance(content, str) else content


def picture(tree: Tree, file_format: str) -> bytes:
    """The whole tree, or of a large one the top, with the rest as counted stubs."""
    from id3core.draw import window  # the drawing libraries load only for a drawing
    from id3core.draw.tree import render, to_dot

    is_small = tree.root.subtree_size <= PICTURE_NODES
    dot = to_dot(window.whole(tree) if is_small else window.below(tree.root, width=40))
    return render(dot, file_format, dpi=144 if file_format == "png" else 72)


def _whole_dot(tree: Tree) -> str:
    from id3core.draw.tree import to_dot
    from id3core.draw.window import Window

    return to_dot(Window(tree, [node for node, _ in text.walk(tree)]))


FORMATS = {
    "text": Format("Indented text with counts", "txt", text.to_text),
    "rules": Format("If-then rules", "txt", text.to_rules),
    "weka": Format("Weka's text form", "txt", text.to_weka),
    "dict": Format("Nested dict", "txt", text.to_dict_text),
    "json": Format("JSON", "json", text.to_json),
    "python": Format("Python function", "py", to_python),
    "dot": Format("Graphviz DOT", "dot", _whole_dot),
    "svg": Format("SVG picture", "svg", lambda tree: picture(tree, "svg")),
    "png": Format("PNG picture", "png", lambda tree: picture(tree, "png")),
    "pdf": Format("PDF picture", "pdf", lambda tree: picture(tree, "pdf")),
}
