"""The message box (WG-41)."""

from games.wargame.screens import art
from retro.ui.pace import Pictures
from vga import FONT_8X8, Canvas, Rect

Part = tuple[str, int]
"""Words, and the seat whose colour they have."""

_PIXELS_A_FRAME = 6
_READING_FRAMES = 25


class MessageBox:
    def __init__(self, screen: Canvas, rect: Rect) -> None:
        self._screen = screen
        self._rect = rect
        self.parts: tuple[Part, ...] = ()

    def pop_up(self, *parts: Part) -> None:
        self.parts = parts
        self.draw()

    def scroll(self, *parts: Part) -> Pictures:
        """In from the right, to rest in the middle. What stood there goes at once, since it may be secret."""
        self.parts = parts
        try:
            for shift in range(self._rect.width - self._margin, 0, -_PIXELS_A_FRAME):
                self.draw(shift)
                yield 1
        finally:
            self.draw()
        yield _READING_FRAMES

    def draw(self, shift: int = 0) -> None:
        self._screen.stamp(self._rect.inset(-1), _draw, self._rect, self._margin + shift, self.parts)

    @property
    def _margin(self) -> int:
        return (self._rect.width - len(" ".join(text for text, _ in self.parts)) * FONT_8X8.width) // 2


def _draw(screen: Canvas, rect: Rect, x: int, parts: tuple[Part, ...]) -> None:
    art.well(screen, rect)
    with screen.viewport(rect):
        for text, seat in parts:
            x = screen.text(x, 2, text, art.colour_of(seat), FONT_8X8).right + 1 + FONT_8X8.width
