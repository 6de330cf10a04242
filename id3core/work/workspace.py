"""One table, and all that a visitor has done with it."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from msgspec import Struct, field

from id3core.data.catalog import catalog, load_dataset
from id3core.data.errors import InputError
from id3core.data.read import read_table
from id3core.data.reading import Reading
from id3core.data.table import Table
from id3core.export.lessons import is_lesson, open_lesson
from id3core.learn.conventions import Conventions
from id3core.teach.lesson import Settings, testing_in
from id3core.work.changes import CellChange, Change, RenameColumn, Restart, RoleChange
from id3core.work.digest import digest
from id3core.work.history import History
from id3core.work.progress import Progress

MOST_COMPARED = 200_000  # bytes


class Attachment(Struct, frozen=True):
    """A file of rows to test on or to classify."""

    name: str
    file: str  # its digest
    reading: Reading = Reading()


class Work(Struct):
    """The part of a workspace that is stored. The table itself is worked out from it."""

    source: str  # a built-in dataset's name, or the digest of a file
    name: str
    file_name: str = ""
    is_removed: bool = False
    first: Restart = Restart()  # how the table was opened
    changes: History[Change] = field(default_factory=History)
    progress: dict[str, Progress] = {}  # by version
    settings: Settings = {}
    attachments: dict[str, Attachment] = {}


class _Version(NamedTuple):
    table: Table
    name: str


class Workspace:
    def __init__(self, work: Work, files: Mapping[str, bytes]) -> None:
        self.work, self._files = work, files
        self._versions: dict[int, _Version] = {}  # a few, by the number of changes that made them
        self._lock = threading.RLock()  # a second click waits for a long read, and repeats nothing

    @property
    def is_built_in(self) -> bool:
        return self.work.source in catalog()

    @property
    def is_available(self) -> bool:
        """False after a reload if its file was too large to keep. The work waits for the file."""
        return self.is_built_in or self.work.source in self._files

    @property
    def files(self) -> list[str]:
        own = [] if self.is_built_in else [self.work.source]
        return own + [attachment.file for attachment in self.work.attachments.values()]

    @property
    def data(self) -> bytes:
        """Its file. A built-in table has none."""
        return self._files.get(self.work.source, b"")

    @property
    def is_ready(self) -> bool:
        """Whether `table` is at hand, with nothing to read or replay."""
        return len(self.work.changes.done) in self._versions

    @property
    def table(self) -> Table:
        return self._version(len(self.work.changes.done)).table

    @property
    def as_read(self) -> Table:
        """Before any of the edits that are in force."""
        return self._version(_last_restart(self._log())[0]).table

    @property
    def table_before(self) -> Table | None:
        """Without the last change, if there is any sense in comparing the two trees."""
        done = self.work.changes.done
        is_comparable = done and not isinstance(done[-1], Restart | RenameColumn)
        is_alone = len(done) - 1 not in self.work.changes.joined
        return self._version(len(done) - 1).table if is_comparable and is_alone else None

    @property
    def reading(self) -> Reading:
        return self._since_restart()[0].reading

    @property
    def edits(self) -> int:
        """How many changes to cells and columns are in force."""
        return sum(isinstance(change, CellChange) for change in self._since_restart()[1])

    @property
    def is_as_read(self) -> bool:
        restart, changes = self._since_restart()
        return not (restart.roles or changes)

    def progress(self, conventions: Conventions) -> Progress:
        table, name = self._version(len(self.work.changes.done))
        if conventions.follows_declarations and table.has_declared_values:
            name += " as declared"  # its branches have other numbers
        known = self.work.progress
        if name not in known:
            restart, changes = self._since_restart()
            begun = {other: each for other, each in known.items() if each.is_begun}
            known = self.work.progress = {**begun, name: Progress((restart, *changes))}
        return known[name]

    def test_by(self, testing: Settings) -> None:
        """In place of all its test settings."""
        for name in testing_in(self.work.settings):
            del self.work.settings[name]
        self.work.settings |= testing

    def return_to(self, progress: Progress) -> None:
        """Make the table again as it was for this work. One Undo takes that back."""
        for place, change in enumerate(progress.made_by):
            self.change(change, joins=place > 0)

    def change(self, change: Change, joins: bool = False) -> None:
        """If it cannot be made, this raises and all stays as it was."""
        with self._lock:
            count = len(self.work.changes.done)
            if isinstance(change, Restart):
                table = self._read(change)
            else:
                table = self._changed(self.table, change, self.as_read)
            self._versions = {n: each for n, each in self._versions.items() if n <= count}
            self.work.changes.add(change, joins)
            self._remember(count + 1, table)

    def read_again(self, reading: Reading) -> None:
        """Roles carry over. Edits do not, as rows and columns may have moved; Undo has them."""
        restart, changes = self._since_restart()
        roles = (*restart.roles, *(change for change in changes if isinstance(change, RoleChange)))
        self.change(Restart(reading, roles))

    def reset(self) -> None:
        self.change(Restart(self.reading))

    def put_away(self) -> None:
        """Give back the memory of the table, which can be read again."""
        self._versions = {}

    def _log(self, count: int | None = None) -> list[Change]:
        return [self.work.first, *self.work.changes.done[:count]]

    def _since_restart(self) -> tuple[Restart, list[Change]]:
        log = self._log()
        place, restart = _last_restart(log)
        return restart, log[place + 1 :]

    def _version(self, count: int) -> _Version:
        """Replays the changes from the nearest version that is at hand."""
        if version := self._versions.get(count):
            return version
        with self._lock:
            log = self._log(count)
            start, restart = _last_restart(log)
            if start not in self._versions:
                self._remember(start, self._read(restart))
            as_read = self._versions[start].table
            start = max(known for known in self._versions if known <= count)
            table = self._versions[start].table
            for change in log[start + 1 :]:
                if not isinstance(change, Restart):
                    table = self._changed(table, change, as_read)
            return self._remember(count, table)

    def _remember(self, count: int, table: Table) -> _Version:
        """With it stay the table that it was read as, and those that Undo and Redo lead to."""
        read, _ = _last_restart(self._log(count))
        now = len(self.work.changes.done)
        near = {n: v for n, v in self._versions.items() if abs(n - now) <= 1 or n == read}
        version = _Version(table, digest(table.key))
        self._versions = {**near, count: version}
        return version

    def _read(self, restart: Restart) -> Table:
        source = self.work.source
        if self.is_built_in:
            table = load_dataset(source)
        else:
            data, reading = self.data, restart.reading
            table = open_lesson(data).table if is_lesson(data) else read_table(data, reading)
            table = replace(table, name=self.work.name, edition=digest((source, reading)))
        for change in restart.roles:
            with suppress(InputError):  # read in this way, it has no such column
                table = change.apply(table)
        return table

    def _changed(self, table: Table, change: CellChange | RoleChange, as_read: Table) -> Table:
        changed = change.apply(table)
        if isinstance(change, RoleChange):
            return changed
        edition = _content(changed) or digest((table.edition, change))
        if edition == _content(as_read):
            return replace(changed, name=self.work.name, edition=as_read.edition)
        name = f"{self.work.name} (edited)" if self.is_built_in else self.work.name
        return replace(changed, name=name, edition=edition)


def _content(table: Table) -> str | None:
    """Names a small table by its cells, so that typing one back is as good as Undo."""
    frame = table.frame
    if frame.memory_usage().sum() > MOST_COMPARED:
        return None
    return digest((list(frame.dtypes), digest(frame.to_csv().encode(errors="replace"))))


def _last_restart(log: list[Change]) -> tuple[int, Restart]:
    return [(place, each) for place, each in enumerate(log) if isinstance(each, Restart)][-1]
