"""Undo and redo."""

from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class History(Struct, Generic[T]):
    """What was done, oldest first. Undoing sets an entry aside until something new is done."""

    done: list[T] = []
    undone: list[T] = []

    def add(self, entry: T) -> None:
        self.done.append(entry)
        self.undone.clear()

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
