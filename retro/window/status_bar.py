"""What the host draws itself: the status bar with the keyboard's lights, and the list of its keys."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from retro.machine.keyboard import Leds
from vga import FONT_8X8, FONT_8X16, Font, Pixels, Rect
from vga.font import render

WIDTH, HEIGHT = 640, 16
CASE, DIM, _UNLIT, _LIT, NOTE, FACE, HOVER, BRIGHT, PLAYED, FAINT = range(10)
PALETTE: Pixels = np.array(
    [
        *((24, 24, 26), (140, 140, 144), (26, 58, 30), (80, 255, 90), (255, 220, 90)),
        *((52, 52, 58), (84, 84, 96), (236, 236, 240), (70, 140, 230), (92, 92, 98)),
    ],
    np.uint8,
)
HINT = "Alt+H: window keys"
_NOTE_COLUMNS, _ALL_COLUMNS = 53, 78
"""The room for a note beside the lights, and in their place."""


def write(pixels: Pixels, x: int, y: int, text: str, colour: int, font: Font) -> None:
    """Draw a line of text with its top left corner at a pixel."""
    ink = render(font, text, 1, 1)
    pixels[y : y + ink.shape[0], x : x + ink.shape[1]][ink] = colour


@lru_cache(maxsize=4)
def draw(leds: Leds, note: str, hint: str = HINT) -> Pixels:
    """Return the status bar with a note, or else the hint. The result is shared, so it must not be drawn on."""
    pixels = np.full((HEIGHT, WIDTH), CASE, np.uint8)
    write(pixels, 8, 4, (note or hint)[:_ALL_COLUMNS], NOTE if note else DIM, FONT_8X8)
    if len(note) > _NOTE_COLUMNS:
        return pixels
    for x, name, lit in ((448, "Num", leds.num), (500, "Caps", leds.caps), (560, "Scroll", leds.scroll)):
        pixels[5:10, x : x + 12] = _LIT if lit else _UNLIT
        write(pixels, x + 17, 4, name, DIM, FONT_8X8)
    return pixels


def overlay(pixels: Pixels, palette: Pixels, lines: Sequence[str]) -> None:
    """Draw a box of text over a picture, in the darkest and the brightest of its own colours.

    A picture that is too small for the box shows its middle.
    """
    brightness = palette.sum(axis=1)
    dark, bright = int(brightness.argmin()), int(brightness.argmax())
    height, width = pixels.shape
    font, pitch = (FONT_8X16, 20) if width >= WIDTH and height > 200 else (FONT_8X8, 11)
    box = Rect.sized(0, 0, (max(map(len, lines)) + 4) * 8, (len(lines) + 1) * pitch)
    drawn = np.empty((box.height, box.width), np.uint8)
    for inset, colour in ((0, dark), (2, bright), (3, dark)):
        drawn[box.inset(inset).slices] = colour
    for n, line in enumerate(lines):
        write(drawn, 16, pitch * 2 // 3 + n * pitch, line, bright, font)
    screen = Rect.sized(0, 0, width, height)
    place = screen.centred(box.width, box.height)
    shown = place.within(screen)
    pixels[shown.slices] = drawn[shown.moved(-place.left, -place.top).slices]
