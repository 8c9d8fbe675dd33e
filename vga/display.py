"""Scan-out: what the CRT controller reads from memory, and the colours that the attribute controller gives it."""

from typing import NamedTuple

import numpy as np

from vga import registers as reg
from vga.card import Card
from vga.font import Mask
from vga.memory import PLANE_BYTES, SIZE, Pixels
from vga.modes import CELL_HEIGHT, CELL_WIDTH, TEXT_COLUMNS, TEXT_ROWS
from vga.rect import Rect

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
        """Lay the cursor over a picture, clipped at its edges."""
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
    """The mouse cursor in text mode: a cell's word, attribute high, is ANDed with `keep` and XORed with `flip`."""

    column: int
    row: int
    keep: int
    flip: int
    cursor: TextCursor | None = None
    """Set where the mouse has taken over the blinking cursor."""

    def draw(self, cells: Pixels) -> None:
        """Lay the cursor over the screen's cells."""
        if 0 <= self.column < TEXT_COLUMNS and 0 <= self.row < TEXT_ROWS:
            word = int.from_bytes(cells[self.row, self.column].tobytes(), "little") & self.keep ^ self.flip
            cells[self.row, self.column] = word & 0xFF, word >> 8


def all_cells(card: Card) -> Pixels:
    """Return text memory as (character, attribute) pairs. Writing to it writes to the screen."""
    return card.memory.pixels[: TEXT_CELLS * 8].reshape(TEXT_CELLS, 8)[:, :2]


def font_rows(card: Card) -> Pixels:
    """Return text mode's font, which lives in plane 2: 32 bytes for each character."""
    return card.memory.pixels[2 : 256 * 32 * 4 : 4].reshape(256, 32)


def pitch(card: Card) -> int:
    """Return the number of pixels, or cells, from one row to the next."""
    offset = card.crtc[reg.ROW_OFFSET]
    if card.mode.text:
        return offset * 2
    return offset * (16 if card.mode.planar else 8)


def shown_cells(card: Card) -> Pixels:
    """Return a copy of the 25 x 80 cells on the screen."""
    return all_cells(card)[_cell_numbers(card)]


def graphics(card: Card) -> Pixels:
    """Return the pixels on the screen: a view of memory where that is possible, and else a copy."""
    mode, step = card.mode, pitch(card)
    panning = card.attributes[reg.PANNING] & 7
    start = card.start_address * 8 + panning if mode.planar else card.start_address * 4 + panning // 2
    memory = card.memory.pixels[: PLANE_BYTES * 4 if mode.number == 0x13 else SIZE]
    if step >= mode.width and start + step * mode.height <= memory.size:
        return memory[start : start + step * mode.height].reshape(mode.height, step)[:, : mode.width]
    return memory.take(start + np.arange(mode.height)[:, None] * step + np.arange(mode.width), mode="wrap")


def text(card: Card, cells: Pixels, frame: int, cursor: TextCursor | None = None) -> Pixels:
    """Return cells as pixels, with the cursor and blinking as they are in that frame."""
    control = card.attributes[reg.MODE_CONTROL]
    glyphs = np.zeros((256, CELL_HEIGHT, CELL_WIDTH), bool)
    glyphs[:, :, :8] = np.unpackbits(font_rows(card)[:, :CELL_HEIGHT, None], axis=2)
    if control & 4:
        glyphs[_LINE_DRAWING, :, 8] = glyphs[_LINE_DRAWING, :, 7]
    ink = glyphs[cells[..., 0]]
    front, back = cells[..., 1] & 15, cells[..., 1] >> 4
    if control & 8:
        if frame // (BLINK_FRAMES * 2) % 2:
            ink[back >= 8] = False
        back &= 7
    if not frame // BLINK_FRAMES % 2:
        for column, row, first, last in [cursor] if cursor else _cursors(card):
            if 0 <= column < TEXT_COLUMNS and 0 <= row < TEXT_ROWS and not first & 0x20:
                ink[row, column, first & 0x1F : (last & 0x1F) + 1] = True
    pixels = np.where(ink, front[..., None, None], back[..., None, None])
    return pixels.transpose(0, 2, 1, 3).reshape(card.mode.height, card.mode.width)


def dac_registers(card: Card) -> Pixels:
    """Return the DAC register that each pixel value shows."""
    attributes = card.attributes
    values = np.frombuffer(bytes(attributes), np.uint8)
    if card.mode.colours == 256:
        halves = values[:16] & 15
        registers = (halves[:, None] << 4 | halves).ravel()
    else:
        select = (attributes[reg.COLOUR_SELECT] & 15) << 4
        own = 0x0F if attributes[reg.MODE_CONTROL] & 0x80 else 0x3F
        registers = values[np.arange(16) & attributes[reg.PLANE_ENABLE]] & own | select & ~own
    return (registers & card.dac.pixel_mask).astype(np.uint8)


def palette(card: Card) -> Pixels:
    """Return red, green and blue from 0 to 255 for each pixel value (HW-10)."""
    levels = card.dac.levels[dac_registers(card)]
    if card.blanked:
        levels[:] = 0
    return (levels << 2 | levels >> 4).astype(np.uint8)


def _cursors(card: Card) -> list[TextCursor]:
    """Return a cursor for each cell on the screen that has the cursor's address."""
    crtc = card.crtc
    cells = np.argwhere(_cell_numbers(card) == crtc.word(reg.CURSOR_HIGH)).tolist()
    return [TextCursor(column, row, crtc[reg.CURSOR_START], crtc[reg.CURSOR_END]) for row, column in cells]


def _cell_numbers(card: Card) -> np.ndarray[tuple[int, ...], np.dtype[np.intp]]:
    rows = card.start_address + np.arange(TEXT_ROWS)[:, None] * pitch(card)
    return (rows + np.arange(TEXT_COLUMNS)) % TEXT_CELLS
