"""Rectangles that include both corners, as BGI's do."""

from typing import NamedTuple, Self

_new = tuple.__new__
"""Makes a `Rect` of numbers that are Python's own already, in a third of the time."""


class _Corners(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class Rect(_Corners):
    __slots__ = ()

    def __new__(cls, left: int, top: int, right: int, bottom: int) -> Self:
        # Numbers out of a map or a picture are often numpy's, whose sums wrap round.
        return _new(cls, (int(left), int(top), int(right), int(bottom)))

    @classmethod
    def sized(cls, left: int, top: int, width: int, height: int) -> "Rect":
        left, top = int(left), int(top)
        return _new(cls, (left, top, left + int(width) - 1, top + int(height) - 1))

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def centre(self) -> tuple[int, int]:
        return self.left + self.width // 2, self.top + self.height // 2

    @property
    def empty(self) -> bool:
        return self.right < self.left or self.bottom < self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        """The index of this rectangle in an array of rows."""
        return slice(self.top, self.bottom + 1), slice(self.left, self.right + 1)

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def moved(self, dx: int, dy: int) -> "Rect":
        (left, top, right, bottom), dx, dy = self, int(dx), int(dy)
        return _new(Rect, (left + dx, top + dy, right + dx, bottom + dy))

    def inset(self, by: int) -> "Rect":
        (left, top, right, bottom), by = self, int(by)
        return _new(Rect, (left + by, top + by, right - by, bottom - by))

    def within(self, other: "Rect") -> "Rect":
        """The part that both share, which may be `empty`."""
        (left, top, right, bottom), (west, north, east, south) = self, other
        left, top = left if left > west else west, top if top > north else north
        return _new(Rect, (left, top, right if right < east else east, bottom if bottom < south else south))

    def centred(self, width: int, height: int) -> "Rect":
        """A rectangle of that size in the middle of this one."""
        width, height = int(width), int(height)
        return Rect.sized(self.left + (self.width - width) // 2, self.top + (self.height - height) // 2, width, height)
