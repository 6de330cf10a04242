"""Finding room for the labels of points on a chart. Sizes are in pixels, and are estimates."""

from typing import NamedTuple

LETTER, LINE = 7, 16


class Box(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float

    def overlaps(self, other: "Box") -> bool:
        return (
            abs(self.x - other.x) < self.half_width + other.half_width
            and abs(self.y - other.y) < self.half_height + other.half_height
        )


class Placer:
    """Puts each label next to its point, clear of the points and of the labels before it."""

    def __init__(self, width: float, taken: list[Box]) -> None:
        self.width, self.taken = width, list(taken)

    def place(
        self, point: Box, text: str, prefers_below: bool = False
    ) -> tuple[float, float] | None:
        """The offset of the label's centre, with y downwards; None if it has no room."""
        half = LETTER * len(text) / 2
        outward = 1 if point.x > self.width / 2 else -1
        spots = [(0, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1), (1, 0), (1, 1)]
        for rise, out in [(0, -1), (1, -1), *spots] if prefers_below else spots:
            side = out * outward
            dx = side * (half + (point.half_width + 4) * (0.3 if rise else 1))
            dy = rise * (point.half_height + LINE / 2 + 1)
            box = Box(point.x + dx, point.y + dy, half, LINE / 2)
            is_inside = box.x - half >= -20 and box.x + half <= self.width + 16
            if is_inside and not any(map(box.overlaps, self.taken)):
                self.taken.append(box)
                return dx, dy
        return None

    def insist(self, point: Box, text: str, dy: float) -> tuple[float, float]:
        """For a label that must be shown: it may cover points, and later labels keep clear."""
        self.taken.append(Box(point.x, point.y + dy, LETTER * len(text) / 2, LINE / 2))
        return 0, dy
