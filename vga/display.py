"""Scan-out: what the CRT controller reads from memory, and the colours that the attribute controller gives it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vga import layouts
from vga import registers as reg
from vga.card import Card
from vga.font import Mask
from vga.layouts import ODD_ROWS, Offsets
from vga.memory import Pixels
from vga.modes import MODES, TEXT_CELLS, Mode
from vga.rect import Rect

BLINK_FRAMES = 8
"""The text cursor changes after so many frames, and blinking characters after twice as many."""
_SPLIT_STAYS = 0x20
"""In the attribute controller's mode: the part below a split is not panned."""
_LINE_DRAWING = slice(0xC0, 0xE0)


class Pointer(NamedTuple):
    """The mouse cursor in a graphics mode: each pixel is ANDed with `keep`, then XORed with `flip`."""

    x: int
    y: int
    keep: Mask
    flip: Mask
    white: int = 15
    """The bits of a pixel that `flip` inverts."""

    def draw(self, picture: Pixels) -> None:
        """Lay the cursor over a picture, clipped at its edges."""
        height, width = picture.shape
        part = Rect.sized(self.x, self.y, *self.keep.shape[::-1]).within(Rect.sized(0, 0, width, height))
        if not part.empty:
            inside = part.moved(-self.x, -self.y).slices
            flipped = self.flip[inside] * np.uint8(self.white)
            picture[part.slices] = picture[part.slices] * self.keep[inside] ^ flipped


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
        if 0 <= self.column < cells.shape[1] and 0 <= self.row < cells.shape[0]:
            word = int.from_bytes(cells[self.row, self.column].tobytes(), "little") & self.keep ^ self.flip
            cells[self.row, self.column] = word & 0xFF, word >> 8


def all_cells(card: Card) -> Pixels:
    """Return text memory as (character, attribute) pairs. Writing to it writes to the screen."""
    return card.memory.pixels[: TEXT_CELLS * 8].reshape(TEXT_CELLS, 8)[:, :2]


def font_rows(card: Card) -> Pixels:
    """Return text mode's font, which lives in plane 2: 32 bytes for each character."""
    return card.memory.pixels[2 : 256 * 32 * 4 : 4].reshape(256, 32)


def page(card: Card, number: int) -> Pixels:
    """Return a page's cells in text mode, and its pixels otherwise. Writing to it writes to memory.

    Rows for which memory has no room are left out.
    """
    mode = card.mode
    start = number % mode.pages * mode.page_step
    if mode.text:
        rows = min(mode.rows, TEXT_CELLS // mode.columns)
        return all_cells(card)[start:][: rows * mode.columns].reshape(rows, mode.columns, 2)
    pitch = max(mode.pitch, mode.width)
    rows = min(mode.height, mode.layout.size // pitch)
    return card.memory.pixels[start * mode.layout.group :][: rows * pitch].reshape(rows, pitch)[:, : mode.width]


class Band(NamedTuple):
    """Rows of the picture that the CRT controller reads in one run. A split screen has two such bands (HW-41)."""

    top: int
    height: int
    address: int
    left: int
    """The pixels that are panned out of sight."""
    above: int
    """The lines of the first row of characters that are scrolled out of sight."""


def bands(card: Card) -> list[Band]:
    """Return the picture's bands, from the top."""
    mode, crtc, attributes = card.mode, card.crtc.values, card.attributes.values
    panning = attributes[reg.PANNING]
    if mode.cell_width == 9:
        left = panning + 1 if panning < 8 else 0
    else:
        left = (panning & 7) // (2 if mode.colours == 256 else 1)
    bytes_panned, above = divmod(crtc[reg.PRESET_ROW_SCAN] & 0x7F, 0x20)
    above = above if mode.text and above < mode.cell_height else 0
    last_line = reg.ten_bits(crtc[reg.LINE_COMPARE], crtc[reg.OVERFLOW] >> 4, crtc[reg.MAX_SCAN_LINE] >> 6)
    split = (last_line + 1) // mode.lines_per_row
    upper = Band(0, min(split, mode.height), card.start_address + bytes_panned, left, above)
    if split >= mode.height:
        return [upper]
    lower = Band(split, mode.height - split, 0, 0 if attributes[reg.MODE_CONTROL] & _SPLIT_STAYS else left, 0)
    return [upper, lower] if split else [lower]


# Graphics.


def graphics_view(card: Card) -> Pixels | None:
    """Return the pixels on the screen as a view of memory, or None if they do not lie there in order."""
    first, *others = bands(card)
    return None if others else _band_view(card, first)


def graphics(card: Card) -> Pixels:
    """Return a copy of the pixels on the screen."""
    parts = []
    for band in bands(card):
        view = _band_view(card, band)
        parts.append(_band_copy(card, band) if view is None else view)
    return np.concatenate(parts)


def _band_view(card: Card, band: Band) -> Pixels | None:
    mode = card.mode
    start = band.address * mode.layout.group + band.left
    end = start + mode.pitch * band.height
    if mode.pitch < mode.width or end > mode.layout.size:
        return None
    if mode.interleaved and (start or mode.pitch != MODES[mode.number].pitch or band.height > 200):
        # Only the picture that the BIOS sets up is stored in order.
        return None
    return card.memory.pixels[start:end].reshape(band.height, mode.pitch)[:, : mode.width]


def _band_copy(card: Card, band: Band) -> Pixels:
    mode, layout = card.mode, card.mode.layout
    rows = np.arange(band.height)[:, None]
    across = band.address + np.arange(mode.width // layout.group + 1)
    step = mode.pitch // layout.group
    if mode.interleaved:
        assert layout.slots is not None
        offsets = (across + rows // 2 * step) * (2 if layout is layouts.CGA_FOUR_COLOURS else 1)
        slots = layout.slots[offsets % ODD_ROWS + rows % 2 * ODD_ROWS]
    else:
        slots = across + rows * step
    memory = card.memory.pixels[: layout.size].reshape(-1, layout.group)
    groups: Pixels = memory.take(slots, axis=0, mode="wrap")
    return groups.reshape(band.height, -1)[:, band.left : band.left + mode.width]


# Text.


def shown_cells(card: Card) -> Pixels:
    """Return a copy of the cells that are on the screen, wholly or in part, band below band."""
    return all_cells(card)[_cell_numbers(card)]


def cell_rows(card: Card) -> list[tuple[int, int, Rect]]:
    """Return, for each row of `shown_cells`, the x and y of its first cell and the area of its band."""
    mode = card.mode
    return [
        (-band.left, band.top - band.above + row * mode.cell_height, Rect.sized(0, band.top, mode.width, band.height))
        for band in bands(card)
        for row in range(_rows_of(band, mode.cell_height))
    ]


def text(card: Card, cells: Pixels, frame: int, cursor: TextCursor | None = None) -> Pixels:
    """Return `shown_cells` as pixels, with the cursor and blinking as they are in that frame."""
    mode, control = card.mode, card.attributes[reg.MODE_CONTROL]
    rows, columns, _ = cells.shape
    glyphs = np.zeros((256, mode.cell_height, mode.cell_width), np.uint8)
    glyphs[:, :, :8] = np.unpackbits(font_rows(card)[:, : mode.cell_height, None], axis=2)
    if control & 4:
        glyphs[_LINE_DRAWING, :, -1] = glyphs[_LINE_DRAWING, :, 7]
    ink = glyphs[cells[..., 0]]
    front, back = cells[..., 1] & 15, cells[..., 1] >> 4
    if control & 8:
        if frame // (BLINK_FRAMES * 2) % 2:
            ink[back >= 8] = 0
        back &= 7
    if not frame // BLINK_FRAMES % 2:
        for column, row, first, last in [cursor] if cursor else _cursors(card):
            if 0 <= column < columns and 0 <= row < rows and not first & 0x20:
                ink[row, column, first & 0x1F : (last & 0x1F) + 1] = 1
    # The background, with the bits in which the foreground differs flipped where there is ink.
    ink *= (front ^ back)[..., None, None]
    ink ^= back[..., None, None]
    return _cropped(ink.transpose(0, 2, 1, 3).reshape(rows * mode.cell_height, -1), mode, bands(card))


def _cropped(pixels: Pixels, mode: Mode, shown: list[Band]) -> Pixels:
    """Cut whole cells down to what each band shows of them."""
    parts = []
    for band in shown:
        parts.append(pixels[band.above : band.above + band.height, band.left : band.left + mode.width])
        pixels = pixels[_rows_of(band, mode.cell_height) * mode.cell_height :]
    return np.concatenate(parts)


def _rows_of(band: Band, cell_height: int) -> int:
    return -(-(band.above + band.height) // cell_height)


def _cursors(card: Card) -> list[TextCursor]:
    """Return a cursor for each cell on the screen that has the cursor's address."""
    crtc = card.crtc
    cells = np.argwhere(_cell_numbers(card) == crtc.word(reg.CURSOR_HIGH)).tolist()
    return [TextCursor(column, row, crtc[reg.CURSOR_START], crtc[reg.CURSOR_END]) for row, column in cells]


def _cell_numbers(card: Card) -> Offsets:
    mode = card.mode
    return _numbered(tuple(bands(card)), mode.columns, mode.pitch, mode.cell_height)


@lru_cache(maxsize=8)
def _numbered(shown: tuple[Band, ...], columns: int, pitch: int, cell_height: int) -> Offsets:
    starts = [band.address + row * pitch for band in shown for row in range(_rows_of(band, cell_height))]
    # Panning brings part of one more column into sight.
    across = np.arange(columns + any(band.left for band in shown))
    numbers: Offsets = (np.array(starts)[:, None] + across) % TEXT_CELLS
    return numbers


# Colours.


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
