"""A VGA adapter, and drawing on it in the manner of Borland's BGI. See docs/hardware.md."""

# Part of retro-wargames. By these words retro/entry/clashes.py tells this file from another package's.

from vga.adapter import Adapter
from vga.bios import Registers
from vga.canvas import Canvas
from vga.font import FONT_8X8, FONT_8X14, FONT_8X16, Font
from vga.memory import Pixels
from vga.rect import Rect
from vga.styles import Fill, LineStyle, Put

__all__ = [
    "FONT_8X8",
    "FONT_8X14",
    "FONT_8X16",
    "Adapter",
    "Canvas",
    "Fill",
    "Font",
    "LineStyle",
    "Pixels",
    "Put",
    "Rect",
    "Registers",
]
