"""One palette. A class has the same colour in every tree, chart and table."""

from collections.abc import Sequence

# Okabe and Ito's colour-blind-safe set, then Paul Tol's. Past 12 classes the colours repeat;
# a class is always named as well as coloured.
CLASS_COLOURS = (
    *("#e69f00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    *("#d9cb2b", "#999999", "#aa4499", "#44aa99", "#999933", "#cc6677"),
)
DARK_COLOURS = ("#0072b2", "#aa4499")  # a number on these is white
# A class has a shape too: as the corners of a box in CSS, and as a symbol in a chart.
SHAPES = (
    ("15%", "square"),
    ("50%", "circle"),
    ("0 0 50% 50%", "M-1-1H1V0A1 1 0 0 1-1 0Z"),
    ("50% 0", "M1-1V0A1 1 0 0 1 0 1H-1V0A1 1 0 0 1 0-1Z"),
)
ACCENT = "#7666e3"  # the current node and the winner: no class has it
MUTED = "#8a90a0"
INK = "#1f2430"  # on screen, the style sheet swaps this for the theme's text colour
AGREEING = ("yes", "y", "true", "1", "sí", "si", "good", "pass", "是")


def class_colours(classes: Sequence[str]) -> dict[str, str]:
    if len(classes) == 2 and classes[0].casefold() in AGREEING:  # so that yes is always blue
        return dict(zip(classes, CLASS_COLOURS[1::-1], strict=True))
    return {name: CLASS_COLOURS[place % len(CLASS_COLOURS)] for place, name in enumerate(classes)}


def shape_of(colour: str) -> tuple[str, str]:
    return SHAPES[CLASS_COLOURS.index(colour) % len(SHAPES)]
