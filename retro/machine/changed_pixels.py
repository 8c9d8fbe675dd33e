"""Finds what has changed from one picture to the next, so that a host draws or sends no more than that."""

from vga import Pixels, Rect


def changed_area(before: Pixels, after: Pixels) -> Rect | None:
    """Return the smallest rectangle that holds every difference between two pictures of one size, if there is any."""
    differs = after != before
    (rows,) = differs.any(axis=1).nonzero()
    if not rows.size:
        return None
    (columns,) = differs[rows[0] : rows[-1] + 1].any(axis=0).nonzero()
    return Rect(int(columns[0]), int(rows[0]), int(columns[-1]), int(rows[-1]))


class ChangeTracker:
    """Remembers the last picture of a series, and tells which part of the next one looks different."""

    def __init__(self) -> None:
        self._pixels: Pixels | None = None
        self._palette = b""

    def update(self, pixels: Pixels, palette: Pixels) -> Rect | None:
        """Take the next picture, and return the area that changed. That is all of it after a new size or palette.

        `pixels` is kept, so it must not change afterwards.
        """
        before, self._pixels = self._pixels, pixels
        palette_before, self._palette = self._palette, palette.tobytes()
        if before is None or before.shape != pixels.shape or palette_before != self._palette:
            return Rect.sized(0, 0, pixels.shape[1], pixels.shape[0])
        return None if pixels is before else changed_area(before, pixels)
