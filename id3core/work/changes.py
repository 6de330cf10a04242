"""What can be done to a table. Each change is a small value, so a long history costs little."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from msgspec import Struct

from id3core.data import editing, limits
from id3core.data.errors import InputError
from id3core.data.reading import Reading
from id3core.data.table import Kind, Missing, Table


class _Change(Struct, frozen=True, tag=True):
    pass


class TypeCells(_Change, frozen=True):
    """Rows past the end are added."""

    cells: dict[int, dict[str, str]]

    @classmethod
    def pasted(cls, text: str, row: int, columns: Sequence[str]) -> "TypeCells":
        """A block as a spreadsheet copies it, from this row and over these columns."""
        try:
            lines = list(csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True))
        except csv.Error:  # its quotation marks are only text
            lines = [line.split("\t") for line in text.splitlines()]
        if max(map(len, lines), default=0) > len(columns):
            raise InputError("What you pasted is wider than the table. Add columns first.")
        block = {
            row + down: dict(zip(columns, line, strict=False)) for down, line in enumerate(lines)
        }
        return cls(block)

    def apply(self, table: Table) -> Table:
        end, last = len(table.frame), max(self.cells, default=0)
        limits.check_shape(last + 1, len(table.roles))
        changed = {row: cells for row, cells in self.cells.items() if row < end}
        added = [self.cells.get(row, {}) for row in range(end, last + 1)]
        return editing.edit(table, changed, added)


class DeleteRow(_Change, frozen=True):
    row: int

    def apply(self, table: Table) -> Table:
        return editing.edit(table, {}, deleted=[self.row])


class AddColumn(_Change, frozen=True):
    column: str

    def apply(self, table: Table) -> Table:
        return editing.add_column(table, self.column)


class RenameColumn(_Change, frozen=True):
    column: str
    name: str

    def apply(self, table: Table) -> Table:
        return editing.rename_column(table, self.column, self.name)


class DeleteColumn(_Change, frozen=True):
    column: str

    def apply(self, table: Table) -> Table:
        return editing.delete_column(table, self.column)


class SetRole(_Change, frozen=True):
    column: str
    kind: Kind
    bins: int = 3

    def apply(self, table: Table) -> Table:
        return table.with_role(self.column, kind=self.kind, bins=self.bins)


class SetTarget(_Change, frozen=True):
    column: str

    def apply(self, table: Table) -> Table:
        return table.with_target(self.column)


class SetMissing(_Change, frozen=True):
    missing: Missing

    def apply(self, table: Table) -> Table:
        return replace(table, missing=self.missing)


CellChange: TypeAlias = TypeCells | DeleteRow | AddColumn | RenameColumn | DeleteColumn
RoleChange: TypeAlias = SetRole | SetTarget | SetMissing


class Restart(_Change, frozen=True):
    """Back to the file, read in this way, with those of these roles that it has columns for."""

    reading: Reading = Reading()
    roles: tuple[RoleChange, ...] = ()


Change: TypeAlias = CellChange | RoleChange | Restart


def role_changes(table: Table, wanted: Table) -> Iterable[RoleChange]:
    """Those that give a table the roles of another with the same columns."""
    for role in wanted.roles:
        old = table.role(role.column)
        if (role.kind, role.bins) != (old.kind, old.bins):
            yield SetRole(role.column, role.kind, role.bins)
    if wanted.target != table.target:
        yield SetTarget(wanted.target)
    if wanted.missing != table.missing:
        yield SetMissing(wanted.missing)
