"""Undo and redo."""

from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class History(Struct, Generic[T]):
    """What was done, oldest first. Undoing sets an entry aside until something new is done."""

    done: list[T] = []
    undone: list[T] = []
    joined: list[int] = []  # the places of entries that come and go with the one before

    def add(self, entry: T, joins: bool = False) -> None:
        place = len(self.done)
        self.joined = [each for each in self.joined if each < place] + [place] * joins
        self.done.append(entry)
        self.undone.clear()

    def undo(self) -> None:
        self._move(self.done, self.undone)

    def redo(self) -> None:
        self._move(self.undone, self.done)

    def _move(self, source: list[T], target: list[T]) -> None:
        while source:
            target.append(source.pop())
            if len(self.done) not in self.joined:
                break
