"""A file's rows, and the grid of text that they make."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import pyarrow as pa

from id3core.data import limits
from id3core.data.errors import InputError
from id3core.data.numbers import plain_decimal_mark
from id3core.data.reading import Reading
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


@dataclass
class Grid:
    """The table's cells as text, one chunked Arrow array for each column."""

    header: list[str] | None
    columns: list[Any]
    notes: list[str] = field(default_factory=list)
    sample: Sequence[Row] = ()
    has_semicolons: bool = False

    def decimal(self, usual: str | None = None) -> str:
        """The decimal mark. `usual` decides where the numbers leave it open, as 1,234 does."""
        cells = [cell for row in self.sample for cell in row.cells]
        # Spreadsheets put semicolons between cells where the comma is the decimal mark.
        has_commas = self.has_semicolons and any(re.search(r"\d,\d", cell) for cell in cells)
        return plain_decimal_mark(cells) or ("," if has_commas else usual or ".")


def ragged(row: Row, width: int) -> InputError:
    return InputError(
        f"Line {row.line} has {plural(len(row.cells), 'cell')}, but the table has "
        f"{plural(width, 'column')}. Look for a missing or extra separator in "
        f"{quote(' | '.join(row.cells))}."
    )


def columns_of(rows: Iterable[Row], width: int, reading: Reading, notes: list[str]) -> list[Any]:
    """Rows as columns. Only a footer may have another number of cells."""

    def fitting() -> Iterator[list[str]]:
        footer: list[Row] = []
        for row in rows:
            if len(row.cells) == width and not footer:
                yield row.cells
            elif row.fits(width) and not footer:
                yield row.cells[:width]
            elif _is_remark(row) and reading.drop_extra_rows and len(footer) < 10:
                footer.append(row)
            elif row.filled:
                raise ragged(footer[0] if footer else row, width)
        for row in footer:
            notes.append(f"Skipped line {row.line}, below the table: {quote(row.filled[0])}.")

    chunks: list[list[Any]] = [[] for _ in range(width)]
    cells, total = fitting(), 0
    while batch := list(islice(cells, 1 + 50_000 // width)):
        total += sum(map(any, batch))
        limits.check_shape(total - 1, width)  # the last row may yet prove to be a total
        for chunk, column in zip(chunks, zip(*batch, strict=True), strict=True):
            chunk.append(pa.array(column, pa.large_string()))
    return [pa.chunked_array(chunk, pa.large_string()) for chunk in chunks]


def _is_remark(row: Row) -> bool:
    return len(row.filled) == 1 or bool(row.filled and re.match(FOOTER, row.filled[0]))
