"""A Moodle XML quiz: one embedded-answer (cloze) question for each node that is worked out."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from xml.etree import ElementTree

from id3core.data.words import clip
from id3core.draw.fragments import Html, joined, tag
from id3core.export.handout import Items, table_blocks, worked_nodes
from id3core.export.html import block_html
from id3core.learn.tree import Tree
from id3core.teach.narrate import convention_lines
from id3core.teach.phrases import where
from id3core.teach.working import Working, impurity_name

# Entropies cut to two decimals move a gain by up to this much, and that is not an error.
TOLERANCE = 0.011

Options = Sequence[tuple[str, bool]]  # each with whether it is right


def to_moodle(tree: Tree) -> str:
    quiz = ElementTree.Element("quiz")
    blocks = [*table_blocks(tree), Items(convention_lines(tree.conventions))]
    setting = _inert("".join(block_html(block, {}) for block in blocks))
    for working in _asked(tree):
        question = ElementTree.SubElement(quiz, "question", type="cloze")
        _text(question, "name", f"{clip(tree.examples.table.name)}: {where(working.node)}")
        _text(
            question, "questiontext", setting + _question(working, _number, _choice), format="html"
        )
    ElementTree.indent(quiz)
    return ElementTree.tostring(quiz, "unicode", xml_declaration=True) + "\n"


def quiz_preview(tree: Tree) -> Html:
    """The questions, with the right answers in place of the blanks."""

    def number(figure: float) -> str:
        return tag("b", tree.conventions.show(figure))

    def choice(options: Options) -> str:
        return tag("b", " or ".join(text for text, is_right in options if is_right))

    return joined(
        joined([tag("h4", f"Question {place}"), Html(_question(working, number, choice))])
        for place, working in enumerate(_asked(tree), 1)
    )


def escape_answer(text: str) -> str:
    r"""An option of a multiple choice.

    Moodle's manual wants a backslash before } # ~ / " and \, but its importer takes that
    backslash off again only for } and #. The others go as entities, which it does decode. What is
    left after that decoding is HTML, so < and & are escaped twice.

    >>> print(escape_answer("a}b#c~d/e"))
    a\}b\#c&#126;d&#47;e
    """
    twice = html.escape(html.escape(clip(text, 200), quote=False), quote=False)
    marked = re.sub(
        r'[}#]|[~/"\\{]|^[=%]', lambda m: "\\" + m[0] if m[0] in "}#" else f"&#{ord(m[0])};", twice
    )
    return marked or "&#32;"


def _asked(tree: Tree) -> Iterator[Working]:
    return (Working(node) for node in worked_nodes(tree) if node.candidates or not node.parent)


def _question(
    working: Working, number: Callable[[float], str], choice: Callable[[Options], str]
) -> str:
    node, conventions = working.node, working.conventions
    rows = " and ".join(test.short_condition() for test in node.tests)
    lines = [
        _words(f"Take the rows with {rows}." if rows else "Take the whole table."),
        _words(f"The {impurity_name(conventions)}: ") + number(working.impurity),
    ]
    for candidate in working.candidates:
        asked = f"The {conventions.criterion} of {candidate.question}: "
        lines.append(_words(asked) + number(candidate.score))

    examples = working.examples
    options = [
        (f"split on {c.short_name}", c.is_best and not node.is_leaf) for c in working.candidates
    ]
    right = node.largest_classes if node.is_leaf else []
    options += [
        (f"make a leaf: {examples.short_class(each)}", each in right)
        for each in range(len(examples.classes))
    ]
    options += [("leave it unclassified", False)] if len(options) < 2 else []
    lines.append("What does ID3 do here? " + choice(options))
    return "".join(f"<p>{line}</p>" for line in lines)


def _number(figure: float) -> str:
    return f"{{1:NUMERICAL:={figure:.5f}:{TOLERANCE}}}"


def _choice(options: Options) -> str:
    written = [("=" if is_right else "") + escape_answer(text) for text, is_right in options]
    return f"{{1:MULTICHOICE:{'~'.join(written)}}}"


def _words(text: str) -> str:
    return _inert(html.escape(text))


def _inert(markup: str) -> str:
    """Braces would start a blank, and dollars or a backslash a formula."""
    return re.sub(r"[{}$\\]", lambda match: f"&#{ord(match[0])};", markup)


def _text(parent: ElementTree.Element, name: str, text: str, **attributes: str) -> None:
    ElementTree.SubElement(ElementTree.SubElement(parent, name, attributes), "text").text = text
