"""Where the picture and the status bar go in a window of any size."""

from typing import NamedTuple

from retro.window import status_bar
from vga import Rect

Size = tuple[int, int]

NATURAL_WIDTH, NATURAL_HEIGHT, STATUS_BAR_HEIGHT = status_bar.WIDTH, 480, status_bar.HEIGHT
_DESKTOP_BARS = 88
"""The room for a title bar and a task bar."""


def natural_size(halves: int) -> Size:
    """Return the size of a window whose picture is enlarged by so many halves."""
    return NATURAL_WIDTH * halves // 2, (NATURAL_HEIGHT + STATUS_BAR_HEIGHT) * halves // 2


def first_size(desktop: Size) -> Size:
    """Return the largest size, in steps of a half, that fits on the desktop."""
    across = 2 * desktop[0] // NATURAL_WIDTH
    down = 2 * (desktop[1] - _DESKTOP_BARS) // natural_size(2)[1]
    return natural_size(max(2, min(across, down)))


def with_rows(size: Size, rows: int, desktop: Size) -> Size:
    """Return a window's size with a status bar of `rows`. It grows, if it can, so that its picture stays as large."""
    picture = min(size[0] * 3 // 4, size[1] * NATURAL_HEIGHT // natural_size(2)[1])
    wanted = -(-picture * (NATURAL_HEIGHT + rows) // NATURAL_HEIGHT)
    return size[0], max(size[1], min(wanted, desktop[1] - _DESKTOP_BARS))


class Layout(NamedTuple):
    """The areas of a window, and the size of the machine's video mode that the picture shows."""

    picture: Rect
    status_bar: Rect
    mode: Size

    @classmethod
    def fit(cls, window: Size, mode: Size, whole_numbers: bool, rows: int = STATUS_BAR_HEIGHT) -> "Layout":
        """Lay out a window with a picture of 4:3. With `whole_numbers`, each line is a whole number of pixels high.

        `rows` is the status bar's height beside a picture of the natural size.
        """
        height = max(3, min(window[0] * 3 // 4, window[1] * NATURAL_HEIGHT // (NATURAL_HEIGHT + rows)) // 3 * 3)
        if whole_numbers and height >= mode[1]:
            height -= height % mode[1]
        width = height * 4 // 3
        bar = max(1, height * rows // NATURAL_HEIGHT)
        both = Rect.sized(0, 0, *window).centred(width, height + bar)
        both = both.moved(-min(0, both.left), -min(0, both.top))
        return cls(both._replace(bottom=both.bottom - bar), both._replace(top=both.bottom - bar + 1), mode)

    def pixel_at(self, x: int, y: int) -> tuple[int, int]:
        """Return the machine's pixel that shows at one of the window's, or the nearest if that is in a border."""
        picture, (width, height) = self.picture, self.mode
        across = (2 * (x - picture.left) + 1) * width // (2 * picture.width)
        down = (2 * (y - picture.top) + 1) * height // (2 * picture.height)
        return max(0, min(width - 1, across)), max(0, min(height - 1, down))

    def middle_of(self, x: int, y: int) -> tuple[int, int]:
        """Return the window's pixel in the middle of one of the machine's."""
        picture, (width, height) = self.picture, self.mode
        across = (2 * x + 1) * picture.width // (2 * width)
        down = (2 * y + 1) * picture.height // (2 * height)
        return picture.left + across, picture.top + down
