"""Scan-out: what the CRT controller reads from memory, and the colours that the attribute controller gives it."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from vga import registers as reg
from vga.font import Mask
from vga.memory import PLANE_BYTES, SIZE, Pixels
from vga.modes import CELL_HEIGHT, CELL_WIDTH, TEXT_COLUMNS, TEXT_ROWS
from vga.rect import Rect

if TYPE_CHECKING:
    from vga.adapter import Adapter

BLINK_FRAMES = 8
"""The text cursor changes after so many frames, and blinking characters after twice as many."""
TEXT_CELLS = 0x4000
_LINE_DRAWING = slice(0xC0, 0xE0)


class Pointer(NamedTuple):
    """The mouse cursor in a graphics mode: each pixel is ANDed with `keep`, then XORed with `flip`."""

    x: int
    y: int
    keep: Mask
    flip: Mask

    def draw(self, picture: Pixels) -> None:
        height, width = picture.shape
        part = Rect.sized(self.x, self.y, *self.keep.shape[::-1]).within(Rect.sized(0, 0, width, height))
        if not part.empty:
            inside = part.moved(-self.x, -self.y).slices
            picture[part.slices] = picture[part.slices] * self.keep[inside] ^ self.flip[inside] * np.uint8(15)


class TextCursor(NamedTuple):
    """The blinking cursor: its cell, and its first and last scan line."""

    column: int
    row: int
    first: int
    last: int


class TextPointer(NamedTuple):
    """The mouse cursor in text mode: the same with a cell's word, attribute in the high byte."""

    column: int
    row: int
    keep: int
    flip: int
    cursor: TextCursor | None = None
    """Set where the mouse has taken over the blinking cursor."""

    def draw(self, cells: Pixels) -> None:
        if 0 <= self.column < TEXT_COLUMNS and 0 <= self.row < TEXT_ROWS:
            word = int.from_bytes(cells[self.row, self.column].tobytes(), "little") & self.keep ^ self.flip
            cells[self.row, self.column] = word & 0xFF, word >> 8


def all_cells(adapter: "Adapter") -> Pixels:
    """Text memory as (character, attribute) pairs. Writing to it writes to the screen."""
    return adapter.memory.pixels[: TEXT_CELLS * 8].reshape(TEXT_CELLS, 8)[:, :2]


def font_rows(adapter: "Adapter") -> Pixels:
    """Text mode's font, which lives in plane 2: 32 bytes for each character."""
    return adapter.memory.pixels[2 : 256 * 32 * 4 : 4].reshape(256, 32)


def pitch(adapter: "Adapter") -> int:
    """Pixels, or cells, from one row to the next."""
    return adapter.crtc[reg.ROW_OFFSET] * (2 if adapter.mode.text else 16 if adapter.mode.planar else 8)


def shown_cells(adapter: "Adapter") -> Pixels:
    """A copy of the 25 x 80 cells on the screen."""
    return all_cells(adapter)[_cell_numbers(adapter)]


def graphics(adapter: "Adapter") -> Pixels:
    """The pixels on the screen; where it can be, a view of memory and no copy."""
    mode, step = adapter.mode, pitch(adapter)
    panning = adapter.attributes[reg.PANNING] & 7
    start = adapter.start_address * 8 + panning if mode.planar else adapter.start_address * 4 + panning // 2
    memory = adapter.memory.pixels[: PLANE_BYTES * 4 if mode.number == 0x13 else SIZE]
    if step >= mode.width and start + step * mode.height <= memory.size:
        return memory[start : start + step * mode.height].reshape(mode.height, step)[:, : mode.width]
    return memory.take(start + np.arange(mode.height)[:, None] * step + np.arange(mode.width), mode="wrap")


def text(adapter: "Adapter", cells: Pixels, frame: int, cursor: TextCursor | None = None) -> Pixels:
    """Cells as pixels, with the cursor and blinking as they are in that frame."""
    control = adapter.attributes[reg.MODE_CONTROL]
    glyphs = np.zeros((256, CELL_HEIGHT, CELL_WIDTH), bool)
    glyphs[:, :, :8] = np.unpackbits(font_rows(adapter)[:, :CELL_HEIGHT, None], axis=2)
    if control & 4:
        glyphs[_LINE_DRAWING, :, 8] = glyphs[_LINE_DRAWING, :, 7]
    ink = glyphs[cells[..., 0]]
    front, back = cells[..., 1] & 15, cells[..., 1] >> 4
    if control & 8:
        if frame // (BLINK_FRAMES * 2) % 2:
            ink[back >= 8] = False
        back &= 7
    if not frame // BLINK_FRAMES % 2:
        for column, row, first, last in [cursor] if cursor else _cursors(adapter):
            if 0 <= column < TEXT_COLUMNS and 0 <= row < TEXT_ROWS and not first & 0x20:
                ink[row, column, first & 0x1F : (last & 0x1F) + 1] = True
    pixels = np.where(ink, front[..., None, None], back[..., None, None])
    return pixels.transpose(0, 2, 1, 3).reshape(adapter.mode.height, adapter.mode.width)


def dac_registers(adapter: "Adapter") -> Pixels:
    """The DAC register that each pixel value shows."""
    attributes = adapter.attributes
    values = np.frombuffer(bytes(attributes), np.uint8)
    if adapter.mode.colours == 256:
        halves = values[:16] & 15
        registers = (halves[:, None] << 4 | halves).ravel()
    else:
        select = (attributes[reg.COLOUR_SELECT] & 15) << 4
        own = 0x0F if attributes[reg.MODE_CONTROL] & 0x80 else 0x3F
        registers = values[np.arange(16) & attributes[reg.PLANE_ENABLE]] & own | select & ~own
    return (registers & adapter.dac.pixel_mask).astype(np.uint8)


def palette(adapter: "Adapter") -> Pixels:
    """Red, green and blue from 0 to 255 for each pixel value (HW-10)."""
    levels = adapter.dac.levels[dac_registers(adapter)]
    if adapter.blanked:
        levels[:] = 0
    return (levels << 2 | levels >> 4).astype(np.uint8)


def _cursors(adapter: "Adapter") -> list[TextCursor]:
    """Wherever the cursor's address comes up on the screen."""
    crtc = adapter.crtc
    places = np.argwhere(_cell_numbers(adapter) == crtc.word(reg.CURSOR_HIGH)).tolist()
    return [TextCursor(column, row, crtc[reg.CURSOR_START], crtc[reg.CURSOR_END]) for row, column in places]


def _cell_numbers(adapter: "Adapter") -> np.ndarray[tuple[int, ...], np.dtype[np.intp]]:
    rows = adapter.start_address + np.arange(TEXT_ROWS)[:, None] * pitch(adapter)
    return (rows + np.arange(TEXT_COLUMNS)) % TEXT_CELLS
