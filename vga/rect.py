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
    """A rectangle of pixels that includes both its corners."""

    __slots__ = ()

    def __new__(cls, left: int, top: int, right: int, bottom: int) -> Self:
        """Make a rectangle of its corners, as Python's own integers."""
        # Numbers out of a map or a picture are often numpy's, whose sums wrap round.
        return _new(cls, (int(left), int(top), int(right), int(bottom)))

    @classmethod
    def sized(cls, left: int, top: int, width: int, height: int) -> "Rect":
        """Return the rectangle with a top left corner and a size."""
        left, top = int(left), int(top)
        return _new(cls, (left, top, left + int(width) - 1, top + int(height) - 1))

    @property
    def width(self) -> int:
        """The number of pixels across."""
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        """The number of pixels down."""
        return self.bottom - self.top + 1

    @property
    def centre(self) -> tuple[int, int]:
        """The x and y of the middle pixel, or of the one to the right of and below the middle."""
        return self.left + self.width // 2, self.top + self.height // 2

    @property
    def empty(self) -> bool:
        """Whether it has no pixels, because its corners are the wrong way round."""
        return self.right < self.left or self.bottom < self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        """The index of this rectangle in an array of rows."""
        return slice(self.top, self.bottom + 1), slice(self.left, self.right + 1)

    def holds(self, x: int, y: int) -> bool:
        """Tell whether a pixel lies in the rectangle."""
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def moved(self, dx: int, dy: int) -> "Rect":
        """Return the rectangle shifted to the right and down."""
        left, top, right, bottom = self
        dx, dy = int(dx), int(dy)
        return _new(Rect, (left + dx, top + dy, right + dx, bottom + dy))

    def inset(self, by: int) -> "Rect":
        """Return the rectangle with each edge moved inwards, or outwards by a negative number."""
        left, top, right, bottom = self
        by = int(by)
        return _new(Rect, (left + by, top + by, right - by, bottom - by))

    def within(self, other: "Rect") -> "Rect":
        """Return the part that two rectangles share, which may be `empty`."""
        left, top, right, bottom = self
        west, north, east, south = other
        # Calls of min and max would be slower.
        left = left if left > west else west
        top = top if top > north else north
        right = right if right < east else east
        bottom = bottom if bottom < south else south
        return _new(Rect, (left, top, right, bottom))

    def centred(self, width: int, height: int) -> "Rect":
        """Return a rectangle of that size in the middle of this one."""
        width, height = int(width), int(height)
        return Rect.sized(self.left + (self.width - width) // 2, self.top + (self.height - height) // 2, width, height)
