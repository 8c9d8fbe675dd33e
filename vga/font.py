"""Our bitmap fonts for code page 437. Their source is the text grids in `fonts/`."""

import unicodedata
from functools import cached_property, lru_cache
from importlib import resources

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

# Python's codec gives control codes where the PC showed pictures.
CP437 = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼" + bytes(range(32, 256)).decode("cp437").replace("\x7f", "⌂")
_TYPOGRAPHY = dict.fromkeys((0x2018, 0x2019), "'") | dict.fromkeys((0x201C, 0x201D, 0x201E), '"')
_TYPOGRAPHY |= dict.fromkeys((0x2013, 0x2014), "-")
_CODES = {character: code for code, character in enumerate(CP437)}


def encode(text: str) -> bytes:
    """Return text as code page 437. A character that the PC lacks loses its accent, or becomes a question mark."""
    if text.isascii() and text.isprintable():
        return text.encode()
    return bytes(
        _CODES.get(character) or _CODES.get(unicodedata.normalize("NFD", character)[0], ord("?"))
        for character in text.translate(_TYPOGRAPHY)
    )


class Font:
    """A bitmap font that is 8 pixels wide. Its glyphs are loaded when they are first needed."""

    width = 8

    def __init__(self, height: int) -> None:
        self.height = height

    @cached_property
    def glyphs(self) -> Mask:
        """The characters' shapes: 256 x height x 8, true where there is ink."""
        if self.height == 14:
            return _shortened(FONT_8X16.glyphs)
        source = (resources.files("vga") / "fonts" / f"8x{self.height}.txt").read_text("utf-8")
        grid = "".join(line for line in source.splitlines() if not line.startswith(";")).replace(" ", "")
        ink: Mask = np.frombuffer(grid.encode(), np.uint8) == ord("#")
        return ink.reshape(16, self.height, 16, 8).transpose(0, 2, 1, 3).reshape(256, self.height, 8)


def _shortened(glyphs: Mask) -> Mask:
    """Make the 8 x 14 font of the 8 x 16 one, by leaving out the top row and the first below the baseline."""
    short = np.delete(glyphs, (0, 13), axis=1)
    # Shades and box lines lose their last row instead, which keeps their patterns whole.
    short[0xB0:0xE0] = glyphs[0xB0:0xE0, 1:15]
    return short


FONT_8X8, FONT_8X14, FONT_8X16 = Font(8), Font(14), Font(16)
FONTS = {font.height: font for font in (FONT_8X8, FONT_8X14, FONT_8X16)}


@lru_cache(maxsize=2048)
def render(font: Font, text: str, scale_x: int, scale_y: int) -> Mask:
    """Return a line of text as a mask. It is cached, so it is read-only."""
    glyphs = font.glyphs[np.frombuffer(encode(text), np.uint8)]
    line = glyphs.transpose(1, 0, 2).reshape(font.height, len(text) * font.width)
    if (scale_x, scale_y) != (1, 1):
        line = line.repeat(scale_x, 1).repeat(scale_y, 0)
    line.flags.writeable = False
    return line
