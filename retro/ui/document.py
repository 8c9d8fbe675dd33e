"""The document of an editor: its work, with undo and redo."""

import operator
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):  # LEGACY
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


class Document(Generic[T]):
    """What an editor works on, with undo and redo, and whether it is saved. Each change gives a new value.

    `same` tells whether two values are the same work. A document that is not `saved` at first, such as an import, is
    unsaved even without a change.
    """

    def __init__(self, value: T, *, saved: bool = True, same: Callable[[T, T], bool] = operator.eq) -> None:
        self._steps = [value]
        self._at = 0
        self._saved = [value] if saved else []
        self._same = same
        self._in_stroke = False

    @property
    def value(self) -> T:
        """The work as it stands."""
        return self._steps[self._at]

    @property
    def is_saved(self) -> bool:
        """Whether the work is as it was last saved."""
        return any(self._same(self.value, saved) for saved in self._saved)

    @property
    def saved_value(self) -> T | None:
        """The work as it was last saved, if it ever was."""
        return self._saved[0] if self._saved else None

    @property
    def can_undo(self) -> bool:
        """Whether there is a change to take back."""
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        """Whether there is a change that was taken back."""
        return self._at < len(self._steps) - 1

    def mark_saved(self, value: T | None = None) -> None:
        """Note that the work is on the disk as it stands, or as `value`."""
        self._saved = [self.value if value is None else value]

    def change(self, value: T, *, stroke: bool = False) -> None:
        """Take a new value, unless it is the same work. The changes of one `stroke` are undone together."""
        if self._same(value, self.value):
            return
        if not (stroke and self._in_stroke):
            self._at += 1
        self._steps[self._at :] = [value]
        self._in_stroke = stroke

    def end_stroke(self) -> None:
        """Make the next change a step of its own."""
        self._in_stroke = False

    def undo(self) -> bool:
        """Take back the last change. Return False if there is none."""
        if not self.can_undo:
            return False
        self._at -= 1
        self.end_stroke()
        return True

    def redo(self) -> bool:
        """Make again the change that was last taken back. Return False if there is none."""
        if not self.can_redo:
            return False
        self._at += 1
        self.end_stroke()
        return True
