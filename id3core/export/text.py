"""The tree as text. Nothing here recurses, so a tree may be as deep as its table makes it."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from id3core.data.errors import InputError
from id3core.data.words import label, plural
from id3core.learn.tree import Node, Tree
from id3core.teach.narrate import class_counts, conclusion, with_condition

MOST_NODES = 2_000_000


def to_text(tree: Tree) -> str:
    """Indented, with the class counts at every node."""
    classes = tree.examples.classes

    def line(node: Node, depth: int) -> str:
        start = "    " * depth + (node.condition or tree.examples.target.name)
        verdict = f" -> {node.verdict}" if node.is_leaf else ""
        return f"{start}{verdict}  ({class_counts(node.counts, classes, most=len(classes))})\n"

    return "".join(line(node, depth) for node, depth in walk(tree))


def to_weka(tree: Tree) -> str:
    """As Weka's Id3 prints it."""

    def line(node: Node, depth: int) -> str:
        verdict = f": {'null' if node.majority is None else node.verdict}" if node.is_leaf else ""
        return f"{'|  ' * (depth - 1)}{node.condition}{verdict}\n"

    return "".join(line(node, depth) for node, depth in walk(tree) if depth or node.is_leaf)


def to_rules(tree: Tree) -> str:
    """One if-then rule for each leaf, with the training rows that support it."""
    lines: list[str] = []
    above: list[dict[object, str]] = [{}]  # the conditions so far, at each depth
    for node, depth in walk(tree):
        above[depth + 1 :] = [with_condition(above[depth], node)]
        if node.is_leaf:
            verdict = None if node.majority is None else node.verdict
            support = f"{plural(node.size, 'row')}, {node.counts.max():,} right"
            support = "no rows: an empty branch" if node.is_empty else support
            lines.append(f"{conclusion(list(above[-1].values()), tree, verdict)}  ({support})\n")
    return "".join(lines)


def to_dict(tree: Tree) -> Any:
    """`{attribute: {answer: subtree}}`, where a leaf is its class, or None."""
    top: dict[object, Any] = {}
    holders = [top]
    for node, depth in walk(tree):
        branches: dict[object, Any] = {}
        holders[depth][node.answer] = (
            class_of(node) if node.is_leaf else {node.attribute.name: branches}
        )
        holders[depth + 1 :] = [branches]
    return top[""]


def to_dict_text(tree: Tree) -> str:
    """`to_dict` as a Python literal."""
    return _nested(tree, key=literal, leaf=literal)


def to_json(tree: Tree) -> str:
    def dump(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, default=str)

    return _nested(tree, key=lambda value: dump(label(value)), leaf=dump)


def walk(tree: Tree) -> Iterator[tuple[Node, int]]:
    check_size(tree)
    return tree.root.walk()


def check_size(tree: Tree) -> None:
    if tree.root.subtree_size > MOST_NODES:
        raise InputError(
            f"With its empty branches this tree passes the limit of {MOST_NODES:,} nodes for an "
            "export. Leave out columns with many values, or use the data.tree preset."
        )


def _nested(tree: Tree, key: Callable[[object], str], leaf: Callable[[object], str]) -> str:
    parts, level = list[str](), 0

    def close(down_to: int) -> None:
        parts.extend(f"\n{'  ' * depth}}}}}" for depth in reversed(range(down_to, level)))

    was_leaf = False
    for node, depth in walk(tree):
        close(depth)
        if depth:
            parts.append(f"{',' * was_leaf}\n{'  ' * depth}{key(node.answer)}: ")
        was_leaf = node.is_leaf
        parts.append(leaf(class_of(node)) if was_leaf else f"{{{key(node.attribute.name)}: {{")
        level = depth + (not was_leaf)
    close(0)
    return "".join(parts) + "\n"


def class_of(node: Node) -> object:
    majority = node.majority
    return None if majority is None else (node.tree.examples.target.values or ())[majority]


def literal(value: object) -> str:
    return repr(value if isinstance(value, str | int | float | None) else str(value))
