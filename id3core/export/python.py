"""The tree as a standalone Python function. Users' text appears only as `repr` writes it."""

from collections import deque
from collections.abc import Iterator, Mapping

from id3core.data.words import label
from id3core.export.files import template
from id3core.export.text import check_size, class_of, literal
from id3core.learn.bins import bin_names
from id3core.learn.examples import ABOVE, AT_MOST
from id3core.learn.tree import Node, Tree

MOST_NESTING = 40  # Python allows 100 levels of indentation; deeper nodes get their own function


def to_python(tree: Tree) -> str:
    check_size(tree)
    asked = [tree.examples.attributes[index] for index in tree.asked]
    functions, waiting = [], deque([("predict", tree.root)])
    while waiting:
        name, top = waiting.popleft()
        functions.append("\n".join([f"def {name}(row):", *_body(top, 1, waiting)]))
    return template("tree.py.txt").substitute(
        functions="\n\n\n".join(functions),
        values=_table({a.name: list(a.labels) for a in asked if a.values and a.cuts is None}),
        bins=_table({a.name: (a.cuts, bin_names(a.cuts)) for a in asked if a.cuts is not None}),
        fill=_table(
            {
                a.name: a.fill if a.is_numeric or a.cuts is not None else label(a.fill)
                for a in asked
                if a.fill is not None
            }
        ),
    )


def _body(node: Node, depth: int, waiting: deque[tuple[str, Node]]) -> Iterator[str]:
    pad = "    " * depth
    if node.is_leaf:
        yield f"{pad}return {literal(class_of(node))}"
        return
    if depth > MOST_NESTING:
        waiting.append((f"below_{node.index}", node))
        yield f"{pad}return below_{node.index}(row)"
        return
    attribute = node.attribute
    reader = "number" if attribute.is_numeric else "category"
    yield f"{pad}value = {reader}(row, {attribute.name!r})"
    for child in node.children:
        if not attribute.is_numeric:
            test = f"value == {label(child.answer)!r}"
        elif child.branch in (AT_MOST, ABOVE):
            test = f"value is not None and value {child.answer}"
        else:
            test = "value is None"
        yield f"{pad}if {test}:"
        yield from _body(child, depth + 1, waiting)
    fallback = class_of(node) if node.tree.conventions.unseen_gets_majority else None
    yield f"{pad}return {literal(fallback)}  # no branch for this value"


def _table(entries: Mapping[str, object]) -> str:
    lines = "".join(f"    {name!r}: {entry!r},\n" for name, entry in entries.items())
    return f"{{\n{lines}}}" if lines else "{}"
