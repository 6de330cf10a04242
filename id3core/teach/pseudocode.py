"""ID3 as a textbook prints it, and where a step stands in it."""

from id3core.data.words import plural
from id3core.learn.conventions import Conventions, EmptyBranch
from id3core.learn.stop import Stop
from id3core.teach.steps import SLOW_LINES, Line, Step
from id3core.teach.working import impurity_name

MOST_CALLS = 12


def pseudocode(step: Step) -> list[tuple[str, bool]]:
    """Each line that these conventions use, and whether the step is on it."""
    here: object = step.node.stop if step.line == Line.LEAF else step.line
    return [(text, here in steps) for text, *steps in _lines(step.node.tree.conventions) if text]


def call_stack(step: Step) -> list[str]:
    """The calls that have begun and not yet returned, outermost first."""
    if step.line == Line.DONE:
        return []
    lineage = step.node.lineage
    calls = [
        f"ID3({node.short_condition() or 'the whole table'}): {plural(node.size, 'row')}"
        for node in lineage[-MOST_CALLS:]
    ]
    earlier = len(lineage) - len(calls)
    return ([plural(earlier, "earlier call")] if earlier > 0 else []) + calls


def _lines(conventions: Conventions) -> list[tuple[str, *tuple[object, ...]]]:
    score, leaf = conventions.criterion, "return a leaf with the majority"
    empty = {
        EmptyBranch.MAJORITY: "add a leaf with the majority",
        EmptyBranch.UNCLASSIFIED: "add an unclassified leaf",
        EmptyBranch.NO_BRANCH: "add no branch",
    }[conventions.empty_branch]
    has_depth, has_rows = conventions.max_depth is not None, conventions.min_rows > 2
    return [
        ("ID3(rows):", Line.OPENING, Line.ASK),
        ("  count the classes of the rows", Line.COUNT),
        (f"  work out their {impurity_name(conventions)}", Line.IMPURITY),
        ("  if all have one class: return a leaf with it", Stop.PURE),
        ((f"  if at the maximum depth: {leaf}" if has_depth else ""), Stop.MAX_DEPTH),
        ((f"  if there are too few rows: {leaf}" if has_rows else ""), Stop.MIN_ROWS),
        (f"  if no attribute divides them: {leaf}", Stop.NO_CANDIDATE),
        (f"  for each attribute: work out its {score}", *SLOW_LINES, Line.GAIN),
        (f"  best = the attribute with the highest {score}", Line.CHOOSE, Line.SPLIT),
        (
            (f"  if its gain is zero: {leaf}" if not conventions.split_on_zero_gain else ""),
            Stop.ZERO_GAIN,
        ),
        ((f"  if its {score} is too small: {leaf}" if conventions.min_gain else ""), Stop.MIN_GAIN),
        ("  for each value of best:", Line.BRANCH),
        (f"    if no row has it: {empty}", Stop.EMPTY),
        ("    else: add the branch ID3(rows with that value)",),
        ("  return the tree", Line.DONE),
    ]
