"""Undo and redo, for an editor whose every change gives a new value."""

from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    def __init__(self, first: T) -> None:
        self._steps = [first]
        self._at = 0

    @property
    def now(self) -> T:
        return self._steps[self._at]

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._steps) - 1

    def add(self, value: T, *, merge: bool = False) -> None:
        """With `merge` it is one step with the change before, as in a stroke of the brush."""
        self._at += not (merge and self.can_undo)
        self._steps[self._at :] = [value]

    def undo(self) -> None:
        self._at -= self.can_undo

    def redo(self) -> None:
        self._at += self.can_redo
