"""A link as a QR code, as large as what it holds needs."""

from itertools import groupby
from typing import NamedTuple

import segno

MOST_CHARACTERS = 2_000
PIXELS_A_MODULE = 3  # at least, where there is room
LEAST_PIXELS = 200
QUIET_ZONE = 4  # modules of white around a code, as its standard asks


class QrCode(NamedTuple):
    modules: list[list[bool]]  # True is dark

    @property
    def pixels(self) -> int:
        """Its width on a screen: a whole number of pixels for each module, so that none blurs."""
        return len(self.modules) * max(PIXELS_A_MODULE, LEAST_PIXELS // len(self.modules))

    @property
    def millimetres(self) -> float:
        """Its width on paper."""
        return max(28.0, len(self.modules) * 0.6)

    def runs(self) -> list[tuple[int, int, int]]:
        """Each stretch of dark modules: its column, its row and its length."""
        runs = []
        for row, modules in enumerate(self.modules):
            column = 0
            for is_dark, run in groupby(modules):
                length = len(list(run))
                runs += [(column, row, length)] * is_dark
                column += length
        return runs

    def svg(self) -> str:
        size = len(self.modules)
        path = "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in self.runs())
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}" '
            f'shape-rendering="crispEdges"><path fill="#fff" d="M0 0h{size}v{size}H0z"/>'
            f'<path d="{path}"/></svg>'
        )


def qr_code(link: str) -> QrCode | None:
    """None if the link is too long for one."""
    if len(link.encode()) > MOST_CHARACTERS:
        return None
    rows = segno.make_qr(link, error="l").matrix_iter(border=QUIET_ZONE)
    return QrCode([list(map(bool, row)) for row in rows])
