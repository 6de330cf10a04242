"""Small pieces of HTML for the screen and the handouts. Every text in them is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files

import numpy as np
import pandas as pd

from id3core.data.words import MISSING, distinct, label, plural, short
from id3core.draw.palette import class_colours
from id3core.learn.arrays import Array
from id3core.learn.examples import Examples
from id3core.teach import formulas
from id3core.teach.formulas import CountsTable, Formula, Ratio, Script, Token
from id3core.teach.pseudocode import call_stack, pseudocode
from id3core.teach.steps import Step
from id3core.teach.working import Candidate, Working

MOST_CELLS = 1200
MOST_COLUMNS = 24


class Html(str):
    """Markup that is already safe. Any other text is escaped wherever it is placed."""


def style_sheet() -> str:
    return files("id3core.draw").joinpath("fragments.css").read_text("utf-8")


def tag(name: str, *content: object, **attributes: object) -> Html:
    """`tag("p", "a < b", class_="note")`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{name}{written}>{joined(content)}</{name}>")


def joined(parts: Iterable[object]) -> Html:
    return Html("".join(p if isinstance(p, Html) else escape(str(p)) for p in parts))


def note(text: object) -> Html:
    return tag("p", text, class_="note")


def bullets(items: Iterable[object]) -> Html:
    return tag("ul", *(tag("li", item) for item in items))


def chip(name: str, colours: Mapping[str, str]) -> Html:
    """A class's name, after its colour. `colours` has all the classes."""
    swatch = (
        tag("i", class_="swatch", style=f"background:{colours[name]}") if name in colours else ""
    )
    return joined([swatch, short(name, colours)])


def table(
    header: Sequence[object], rows: Iterable[Sequence[object] | Html], name: str, kind: str = ""
) -> Html:
    """The first cell of each row is its heading. A row may also be ready markup."""
    head = tag("tr", *(tag("th", cell, scope="col") for cell in header))
    body = (
        row
        if isinstance(row, Html)
        else tag("tr", tag("th", row[0], scope="row"), *(tag("td", cell) for cell in row[1:]))
        for row in rows
    )
    grid = tag("table", tag("thead", head), tag("tbody", *body), class_=f"grid {kind}")
    return tag("div", grid, class_="scroll", tabindex=0, role="group", aria_label=name)


def formula(written: Formula) -> Html:
    terms = [
        joined([tag("span", *map(_token, term), class_="term"), " "]) for term in written.terms
    ]
    result = tag("span", ("= " if terms else ""), tag("b", written.result), class_="term")
    remark = note(written.remark) if written.remark else ""
    return tag("div", f"{written.name} = ", *terms, result, remark, class_="formula")


def counts(written: CountsTable, colours: Mapping[str, str]) -> Html:
    first, *classes, last = written.header
    colours = {text: colours[name] for name, text in distinct(colours).items()}
    header = [first, *(chip(name, colours) for name in classes), last]
    return table(header, written.rows, "Class counts by branch", "counts")


def hint(given: str | CountsTable | Formula) -> Html:
    if isinstance(given, CountsTable):
        return counts(given, {})
    return formula(given) if isinstance(given, Formula) else tag("p", given)


def candidate_sums(working: Working, candidate: Candidate) -> Html:
    """The counts table, then each formula with its fractions substituted."""
    lines = [formulas.node_formula(working)]
    lines += [*formulas.branch_formulas(candidate), *formulas.gain_formulas(working, candidate)]
    grid = counts(formulas.counts_table(candidate), class_colours(working.examples.classes))
    return tag("div", grid, tag("div", *map(formula, lines)), class_="sums")


def node_sums(working: Working, with_impurity: bool = True) -> Html:
    node, colours = working.node, class_colours(working.examples.classes)
    if node.is_empty:
        return note("No rows reach this node, so there is nothing to count.")
    shown = [(chip(n, colours), c) for n, c in zip(colours, node.counts.tolist(), strict=True) if c]
    grid = table(["class", "rows"], [*shown, ("all", node.size)], "Class counts", "counts")
    impurity = formula(formulas.node_formula(working)) if with_impurity else ""
    return tag("div", grid, tag("div", impurity), class_="sums")


def example_rows(examples: Examples, rows: Array, by: Candidate | None = None) -> Html:
    """Rows numbered as in the table, grouped by a candidate's branches if one is given."""
    if not len(rows):
        return note("No rows reach this node.")
    names = [attribute.name for attribute in examples.attributes]
    if len(names) > MOST_COLUMNS:
        names = [by.name] if by else []
        names += [a.name for a in examples.attributes if a.name not in names][: MOST_COLUMNS - 1]
    names.append(examples.target.name)
    most = max(20, MOST_CELLS // len(names))

    groups = [("", rows[:most])]
    if by:
        _, places = by.group()
        shown = range(min(len(by.sizes), most // 2))
        headings = [
            f"{by.short_name}: {by.answer(p)} ({plural(int(by.sizes[p]), 'row')})" for p in shown
        ]
        each = most if len(rows) <= most else max(2, most // len(shown))
        groups = [(headings[p], rows[places == p][:each]) for p in shown]
    picked = np.concatenate([group for _, group in groups])
    cells = iter(frame_cells(examples.table.frame.take(picked), names[:-1], examples))
    colours, codes = class_colours(examples.classes), examples.target.cells

    body: list[Sequence[object] | Html] = []
    for heading, group in groups:
        if heading:
            body.append(tag("tr", tag("th", heading, colspan=len(names) + 1), class_="group"))
        body += [[*next(cells), chip(examples.classes[codes[row]], colours)] for row in group]
    cut = [f"{len(picked):,} of {len(rows):,} rows"] if len(picked) < len(rows) else []
    cut += (
        [f"{len(names) - 1} of {len(examples.attributes):,} attributes"]
        if len(names) <= len(examples.attributes)
        else []
    )
    grid = table(["row", *map(examples.short_name, names)], body, "Rows", "rows")
    return joined([grid, note(f"Showing {' and '.join(cut)}.") if cut else ""])


def frame_cells(
    frame: pd.DataFrame, names: Sequence[str], examples: Examples | None = None
) -> list[tuple[str, ...]]:
    """Each row's number in the table, then its cells: with `examples`, as their branches read."""
    known = {a.name: a for a in (*examples.attributes, examples.target)} if examples else {}
    columns = []
    for name in names:
        texts = [_cell(value) for value in frame[name].tolist()]
        texts = list(map(known[name].short_label, texts)) if name in known else texts
        labels = distinct(texts)
        columns.append([labels[text] for text in texts])
    return list(zip(map(str, (frame.index + 1).tolist()), *columns, strict=True))


def code_and_stack(step: Step) -> Html:
    lines = [
        tag("mark" if is_here else "span", "▶ " if is_here else "  ", text, "\n")
        for text, is_here in pseudocode(step)
    ]
    calls = call_stack(step)
    stack = (
        tag("ol", *(tag("li", call) for call in calls))
        if calls
        else note("Every call has returned.")
    )
    code = tag("pre", *lines, class_="code", tabindex=0)
    return tag(
        "div", code, tag("div", tag("b", "Call stack"), stack, class_="stack"), class_="sums"
    )


def _cell(value: object) -> str:
    is_missing = value is None or value is pd.NA or value != value
    return MISSING if is_missing else label(value)


def _token(token: Token) -> object:
    if isinstance(token, Ratio):
        slash = tag("span", "/", class_="unseen")
        return tag("span", tag("span", token.top), slash, tag("span", token.bottom), class_="ratio")
    if isinstance(token, Script):
        return tag("sup" if token.is_raised else "sub", token.text)
    return token
