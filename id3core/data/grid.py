"""A file's rows, and the grid of text that they make."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import pyarrow as pa

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.data.reading import Reading
from id3core.data.table import Kind
from id3core.data.words import plural, quote

HEAD = 120  # rows enough to tell how a file is laid out
FOOTER = r"(?i)\s*(#|(source|note|fuente|quelle)s?\b)"


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]

    def fits(self, width: int) -> bool:
        """Whether it has `width` cells, apart from empty ones after them."""
        return len(self.cells) >= width and not "".join(self.cells[width:]).strip()


class Declaration(NamedTuple):
    """What a file says of one of its columns."""

    kind: Kind | None = None
    values: tuple[str, ...] | None = None  # as in `Format.declared`
    is_class: bool = False


@dataclass
class Grid:
    """The table's cells as text, one chunked Arrow array for each column."""

    header: list[str] | None = None
    columns: list[Any] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    first_line: int = 1
    skipped_rows: int = 0
    separator: str | None = None  # None for a workbook
    has_commas: bool = True  # False spares a search for the decimal mark
    declarations: list[Declaration] = field(default_factory=list)

    def skip(self, rows: int, note: str) -> None:
        self.skipped_rows += rows
        self.notes.append(note)

    def fill(self, rows: Iterable[Row], width: int, reading: Reading) -> None:
        """Takes rows as long as they fit. Only a footer or another table may follow."""
        rows, batch, total, is_blank = iter(rows), list[list[str]](), 0, False
        chunks: list[list[Any]] = [[] for _ in range(width)]

        def store() -> None:
            limits.check_shape(total - HEAD, width)  # some may yet prove not to be data
            for chunk, column in zip(chunks, zip(*batch, strict=True), strict=False):
                chunk.append(pa.array(column, pa.large_string()))
            batch.clear()

        for row in rows:
            was_blank, is_blank = is_blank, not "".join(row.cells).strip()
            if is_blank:
                batch += [] if was_blank else [[""] * width]
            elif len(row.cells) == width or row.fits(width):
                batch.append(row.cells[:width])
                total += 1
            else:
                below = [row, *islice((other for other in rows if other.filled), HEAD)]
                if not reading.drop_extra_rows or not self._is_extra(below, width, was_blank):
                    raise ragged(row, width)
                count = len(below) + sum(bool(other.filled) for other in rows)
                lines = f"line {row.line}" + (f" and {count - 1:,} more" if count > 1 else "")
                self.skip(count, f"Skipped {lines}, below the table: {quote(row.filled[0])}.")
            if len(batch) * width > 50_000:
                store()
        store()
        self.columns = [pa.chunked_array(chunk, pa.large_string()) for chunk in chunks]

    def _is_extra(self, below: list[Row], width: int, is_apart: bool) -> bool:
        if all(len(row.filled) == 1 or re.match(FOOTER, row.filled[0]) for row in below):
            return len(below) <= 10
        has_title = len(below[0].filled) == 1 and below[1].cells == self.header
        is_unlike = len(below) > 1 and not any(row.fits(width) for row in below)
        return is_apart and (has_title or is_unlike)


def ragged(row: Row, width: int) -> InputError:
    shape = f"{plural(len(row.cells), 'cell')}, but the table has {plural(width, 'column')}"
    advice = f"Look for a missing or extra separator in {quote(' | '.join(row.cells))}"
    return InputError(f"Line {row.line} has {shape}. {advice}.")
