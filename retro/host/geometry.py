"""Where the picture and the strip of lights go in a window of any size."""

from typing import NamedTuple

from vga import Rect

Size = tuple[int, int]

NATURAL_WIDTH, NATURAL_HEIGHT, STRIP_HEIGHT = 640, 480, 16
_BARS = 88


def natural_size(halves: int) -> Size:
    return NATURAL_WIDTH * halves // 2, (NATURAL_HEIGHT + STRIP_HEIGHT) * halves // 2


def first_size(desktop: Size) -> Size:
    """The largest that leaves room for a title bar and a task bar."""
    return natural_size(max(2, min(2 * desktop[0] // NATURAL_WIDTH, 2 * (desktop[1] - _BARS) // natural_size(2)[1])))


def with_rows(size: Size, rows: int, desktop: Size) -> Size:
    """A window made higher for a strip of `rows`, so that its picture stays as large if the desktop has room."""
    picture = min(size[0] * 3 // 4, size[1] * NATURAL_HEIGHT // natural_size(2)[1])
    wanted = -(-picture * (NATURAL_HEIGHT + rows) // NATURAL_HEIGHT)
    return size[0], max(size[1], min(wanted, desktop[1] - _BARS))


class Layout(NamedTuple):
    picture: Rect
    strip: Rect
    mode: Size

    @classmethod
    def fit(cls, window: Size, mode: Size, whole_numbers: bool, rows: int = STRIP_HEIGHT) -> "Layout":
        """The picture is always 4:3. With `whole_numbers`, each of its lines is a whole number of pixels high.

        `rows` is the strip's height beside a picture of the natural size.
        """
        height = max(3, min(window[0] * 3 // 4, window[1] * NATURAL_HEIGHT // (NATURAL_HEIGHT + rows)) // 3 * 3)
        if whole_numbers and height >= mode[1]:
            height -= height % mode[1]
        width, strip = height * 4 // 3, max(1, height * rows // NATURAL_HEIGHT)
        both = Rect.sized(0, 0, *window).centred(width, height + strip)
        both = both.moved(-min(0, both.left), -min(0, both.top))
        return cls(both._replace(bottom=both.bottom - strip), both._replace(top=both.bottom - strip + 1), mode)

    def pixel_at(self, x: int, y: int) -> tuple[int, int]:
        """The machine's pixel that shows at one of the window's, or the nearest if that is in a border."""
        picture, (width, height) = self.picture, self.mode
        across = (2 * (x - picture.left) + 1) * width // (2 * picture.width)
        down = (2 * (y - picture.top) + 1) * height // (2 * picture.height)
        return max(0, min(width - 1, across)), max(0, min(height - 1, down))
