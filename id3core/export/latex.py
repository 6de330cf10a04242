"""A handout as LaTeX."""

import unicodedata
from collections.abc import Sequence

from id3core.draw.tree import (
    answer_of,
    counts_of,
    drawn_items,
    hangs_from,
    item_id,
    positions,
    title_of,
    to_dot,
)
from id3core.draw.window import Stub
from id3core.export.files import template
from id3core.export.handout import Block, Handout, Heading, Items, Picture, Rows, Sums
from id3core.teach.formulas import Formula, Ratio, Script, Token

SPECIAL = {
    **{mark: "\\" + mark for mark in "&%$#_{}"},
    **{mark: f"{{{mark}}}" for mark in "[]*-!?,"},  # or they join what stands before them
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "−": "$-$",
    "×": r"$\times$",
    "…": r"\dots{}",
    "“": "``",
    "”": "''",
}
LATIN = set("¡¿ßæÆøØœŒłŁđĐðÐþÞıºª°£€§–—‘’«»µ")


def to_latex(handout: Handout) -> str:
    body = "\n\n".join(map(_block, handout.blocks))
    return template("handout.tex").substitute(title=escape(handout.title), body=body)


def escape(text: str) -> str:
    r"""
    >>> print(escape("R&D_1 é 晴"))
    R\&D\_1 é \wideglyph{6674}{晴}
    """
    return "".join(map(_character, text)).replace("{,} ", ", ")


def _character(character: str) -> str:
    if character in SPECIAL:
        return SPECIAL[character]
    if not character.isprintable():
        return " "
    is_accented = ord(character) < 0x17F and unicodedata.normalize("NFD", character)[0].isascii()
    if is_accented or character in LATIN:
        return character
    command = "wideglyph" if unicodedata.east_asian_width(character) in "WF" else "glyph"
    return rf"\{command}{{{ord(character):04X}}}{{{character}}}"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return rf"\{'sub' * (level - 1)}section*{{{escape(text)}}}"
        case Items(items, is_numbered):
            kind = "enumerate" if is_numbered else "itemize"
            lines = "".join(f"\\item {escape(item)}\n" for item in items)
            return f"\\begin{{{kind}}}\\setlength{{\\itemsep}}{{0pt}}\n{lines}\\end{{{kind}}}"
        case Rows(header, rows):
            return f"{{\\small\n{_table('longtable', header, rows, 'l')}}}"
        case Sums(table, lines):
            counts = (
                [rf"\fitted{{{_table('tabular', table.header, table.rows, 'r')}}}"] if table else []
            )
            return "\n\n".join([*counts, *map(_formula, lines), r"\smallskip"])
        case Picture():
            return _picture(block)
    return escape(block)


def _table(kind: str, header: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> str:
    first, *rest = (" & ".join(escape(c) for c in row) + " \\\\\n" for row in (header, *rows))
    repeat = "\\endhead\n" if kind == "longtable" else ""
    return (
        f"\\begin{{{kind}}}{{l{align * (len(header) - 1)}}}\n\\toprule\n{first}\\midrule\n{repeat}"
        f"{''.join(rest)}\\bottomrule\n\\end{{{kind}}}"
    )


def _formula(formula: Formula) -> str:
    terms = "".join(f"\\mbox{{{''.join(map(_token, term))}}} " for term in formula.terms)
    remark = rf" {{\small ({escape(formula.remark)})}}" if formula.remark else ""
    equals = "=~" if terms else ""
    return rf"{escape(formula.name)} = {terms}{equals}\textbf{{{formula.result}}}{remark}"


def _token(token: Token) -> str:
    if isinstance(token, Ratio):
        return rf"$\frac{{{token.top}}}{{{token.bottom}}}$"
    if isinstance(token, Script):
        return f"${'^' if token.is_raised else '_'}{{{token.text}}}$"
    return escape(token)


def _picture(picture: Picture) -> str:
    """TikZ nodes where Graphviz would put them."""
    window, is_waiting = picture
    places = positions(to_dot(window, is_waiting=is_waiting))
    shrink = min(0.62, 150 / max(max(place) for place in places.values()))  # TeX stops at 5 m
    lines = []
    for item in drawn_items(window, is_waiting):
        name, (x, y) = item_id(item), places[item_id(item)]
        if isinstance(item, Stub):
            style, text, answer = "dotted", escape(item.text), ""
        else:
            style = "dashed" if is_waiting(item) else ("fill=black!8" if item.is_leaf else "")
            counts = (rf"{{\scriptsize {escape(line)}}}" for line in counts_of(item))
            text = r"\\".join([rf"\textbf{{{escape(title_of(item, is_waiting(item)))}}}", *counts])
            answer = escape(answer_of(item))
        lines.append(
            rf"\node[box,{style}] ({name}) at ({x * shrink:.3f}in,{y * shrink:.3f}in) {{{text}}};"
        )
        lines.append(rf"\node[above,inner sep=1pt] (a{name}) at ({name}.north) {{{answer}}};")
        if above := hangs_from(window, item):
            lines.append(rf"\draw ({item_id(above)}.south) -- (a{name}.north);")
    options = r"font=\footnotesize,box/.style={draw,rounded corners,align=center,inner sep=3pt}"
    drawing = "\n".join([rf"\begin{{tikzpicture}}[{options}]", *lines, r"\end{tikzpicture}"])
    return f"\\begin{{center}}\\fitted{{{drawing}}}\\end{{center}}"
