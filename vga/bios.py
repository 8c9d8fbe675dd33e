"""The video BIOS, INT 10h. A function that is not here changes nothing, as on a BIOS that lacks it."""

import struct
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from vga import display, layouts
from vga import registers as reg
from vga.card import Card, no_such_mode
from vga.dac import Dac
from vga.font import FONT_8X8, FONT_8X14, FONT_8X16, FONTS, Font, encode
from vga.layouts import PLANE_BYTES
from vga.memory import BANKS, Pixels
from vga.modes import MAX_PAGES, MODES, Mode
from vga.rect import Rect

_VESA_DONE, _VESA_FAILED = 0x004F, 0x014F
_OWN_NUMBERS = {0x101: 0x69, 0x103: 0x6B, 0x105: 0x6D}
"""Function 0Fh has only a byte for the mode, so a VESA mode goes by a number of the card's."""
_MONOCHROME_MODES = 0x07, 0x0F
"""A real VGA had these, so to ignore them in silence would mislead."""
_ROM_FONTS = {1: FONT_8X14, 2: FONT_8X8, 4: FONT_8X16}
"""By the low digit of function 11h's AL, for text mode."""
_GRAPHICS_FONTS = {0x22: FONT_8X14, 0x23: FONT_8X8, 0x24: FONT_8X16}
_BELL, _BACKSPACE, _LINE_FEED, _RETURN = 7, 8, 10, 13
_PALETTE_TABLE = (*range(16), reg.OVERSCAN)
_BLINK, _SIXTEEN_PAGES = 0x08, 0x80


class _Half:
    """A byte of a 16-bit register."""

    def __init__(self, whole: str, shift: int) -> None:
        self.whole, self.shift = whole, shift

    def __get__(self, registers: object, owner: type | None = None) -> int:
        return int(getattr(registers, self.whole)) >> self.shift & 0xFF

    def __set__(self, registers: object, value: int) -> None:
        other = getattr(registers, self.whole) & 0xFF00 >> self.shift
        setattr(registers, self.whole, other | (value & 0xFF) << self.shift)


@dataclass
class Registers:
    """The processor's registers, as they go into an interrupt and come out. `data` stands for a table in memory."""

    ax: int = 0
    bx: int = 0
    cx: int = 0
    dx: int = 0
    data: bytes = b""

    al, ah = _Half("ax", 0), _Half("ax", 8)
    bl, bh = _Half("bx", 0), _Half("bx", 8)
    cl, ch = _Half("cx", 0), _Half("cx", 8)
    dl, dh = _Half("dx", 0), _Half("dx", 8)

    def __setattr__(self, name: str, value: int | bytes) -> None:
        super().__setattr__(name, value if name == "data" else int(value) & 0xFFFF)


def _fitted_to_cell(first: int, last: int, height: int) -> tuple[int, int]:
    """Stretch a cursor's lines to a cell's height. Programs give them as on a CGA, whose cell is 8 high."""
    if 0 < last < first:
        return last, height - 1
    if last <= 3:
        return first, last
    if last - first <= 2:
        bottom = height - 2 if height >= 14 else height - 1
        return max(0, bottom - (last - first)), bottom
    return first if first <= 2 else height // 2, height - 1


class Console:
    """One BIOS page as characters in rows and columns, in any mode: its cursor, scrolling and teletype."""

    def __init__(self, card: Card, bios: "Bios", page: int) -> None:
        self._card = card
        self._bios = bios
        self._page = page
        self.column = self.row = 0

    @property
    def _mode(self) -> Mode:
        return self._card.mode

    @property
    def start_address(self) -> int:
        """The address at which the page begins, as the CRT controller counts it."""
        return self._page % self._mode.pages * self._mode.page_step

    @property
    def contents(self) -> Pixels:
        """The page's cells in text mode, and its pixels otherwise. Writing to it writes to memory."""
        return display.page(self._card, self._page)

    def move(self, column: int, row: int) -> None:
        """Move the page's cursor, and the card's too if the page is on the screen."""
        column, row = int(column), int(row)
        self.column, self.row = column, row
        if self._bios.page == self._page:
            self._card.crtc.set_word(reg.CURSOR_HIGH, self.start_address + row * self._mode.columns + column)

    def print(self, column: int, row: int, text: str, attribute: int) -> None:
        """Write a string without moving the cursor."""
        for offset, code in enumerate(encode(text)):
            self.put(int(column) + offset, row, code, attribute)

    def put(self, column: int, row: int, code: int, attribute: int | None) -> None:
        """Write a character to a cell.

        With no attribute, a text cell keeps its own. In graphics of up to 16 colours, bit 7 of the attribute XORs.
        """
        if not self._window.holds(column, row):
            return
        cell = self._area(Rect(column, row, column, row))
        if self._mode.text:
            cell[0, 0] = code, cell[0, 0, 1] if attribute is None else attribute
            return
        colour = 7 if attribute is None else int(attribute)
        ink = self._glyphs[code] * np.uint8(colour & self._mode.colours - 1)
        cell[:] = cell ^ ink if self._mode.colours <= 16 and colour & 0x80 else ink

    def get(self) -> tuple[int, int]:
        """Return the character at the cursor and its attribute. In graphics it is told by its shape, else it is 0."""
        if not self._window.holds(self.column, self.row):
            return 0, 0
        cell = self._area(Rect(self.column, self.row, self.column, self.row))
        if self._mode.text:
            return int(cell[0, 0, 0]), int(cell[0, 0, 1])
        return int((self._glyphs == (cell != 0)).all(axis=(1, 2)).argmax()), 0

    def scroll(self, window: Rect, up: int, attribute: int) -> None:
        """Move a window's rows up, or down if negative. 0 clears it."""
        window = window.within(self._window)
        if window.empty:
            return
        up, attribute = int(up), int(attribute)
        area = self._area(window)[:: -1 if up < 0 else 1]
        by = min(abs(up) or window.height, window.height) * len(area) // window.height
        area[: len(area) - by] = area[by:]
        area[len(area) - by :] = (ord(" "), attribute) if self._mode.text else attribute % self._mode.colours

    def teletype(self, code: int, attribute: int | None) -> None:
        """Write a character at the cursor and move on, obeying bell, backspace, line feed and return (HW-15)."""
        column, row = self.column, self.row
        if code == _BELL:
            self._bios.bell()
        elif code == _BACKSPACE:
            column = max(0, column - 1)
        elif code == _LINE_FEED:
            row += 1
        elif code == _RETURN:
            column = 0
        else:
            self.put(column, row, code, attribute)
            column += 1
        if column >= self._mode.columns:
            column, row = 0, row + 1
        if row >= self._mode.rows:
            row = self._mode.rows - 1
            self.move(column, row)
            self.scroll(Rect(0, 0, 255, 255), 1, self.get()[1])
        self.move(column, row)

    @property
    def _glyphs(self) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
        return FONTS[self._mode.cell_height].glyphs

    @property
    def _window(self) -> Rect:
        """All the cells that the page has room for."""
        height, width = self.contents.shape[:2]
        if self._mode.text:
            return Rect.sized(0, 0, width, height)
        return Rect.sized(0, 0, width // 8, height // self._mode.cell_height)

    def _area(self, cells: Rect) -> Pixels:
        across, down = (1, 1) if self._mode.text else (8, self._mode.cell_height)
        area = Rect.sized(cells.left * across, cells.top * down, cells.width * across, cells.height * down)
        return self.contents[area.slices]


class Bios:
    """The functions of INT 10h, and the state that the BIOS keeps between calls."""

    def __init__(self, card: Card) -> None:
        self._card = card
        self.bell: Callable[[], None] = lambda: None
        self.text_lines = 400
        """The scan lines that the next text mode gets."""

    def reset(self) -> None:
        """Start afresh after a mode set: page 0 shows, and every page's cursor is in its corner."""
        self.page = 0
        self.consoles = [Console(self._card, self, page) for page in range(MAX_PAGES)]
        self._cursor_shape = 0x0607
        self._kept_memory = False

    def show_page(self, page: int) -> None:
        """Put a page on the screen, if the mode has it."""
        if 0 <= page < self._card.mode.pages:
            self.page = int(page)
            console = self.consoles[page]
            self._card.start_address = console.start_address
            console.move(console.column, console.row)

    def shape_cursor(self, first: int, last: int) -> None:
        """Set the scan lines of the text cursor. Bit 5 of `first` hides it."""
        first, last = int(first), int(last)
        self._cursor_shape = first << 8 | last
        if first & 0x60 == 0x20:
            first, last = 0x1E, 0
        elif self._card.mode.text and (first | last) < 0x20:
            first, last = _fitted_to_cell(first, last, self._card.mode.cell_height)
        self._card.crtc[reg.CURSOR_START], self._card.crtc[reg.CURSOR_END] = first, last

    def load_font(self, font: Font) -> None:
        """Put one of our fonts into text mode's font memory."""
        display.font_rows(self._card)[:, : font.height] = np.packbits(font.glyphs, axis=2)[..., 0]

    def call(self, r: Registers) -> Registers:
        """Run the function that AH names, and return the registers with its results."""
        card = self._card
        console = self.consoles[r.bh % card.mode.pages]
        match r.ah:
            case 0x00 if r.al & 0x7F in MODES:
                card.set_mode(r.al & 0x7F, keep_memory=r.al >= 0x80)
                self._kept_memory = r.al >= 0x80
            case 0x00 if r.al & 0x7F in _MONOCHROME_MODES:
                warnings.warn(f"INT 10h: {no_such_mode(r.al & 0x7F)}", stacklevel=3)
            case 0x01:
                self.shape_cursor(r.ch, r.cl)
            case 0x02:
                console.move(r.dl, r.dh)
            case 0x03:
                r.cx, r.dl, r.dh = self._cursor_shape, console.column, console.row
            case 0x05:
                self.show_page(r.al)
            case 0x06 | 0x07:
                self.consoles[self.page].scroll(Rect(r.cl, r.ch, r.dl, r.dh), r.al if r.ah == 0x06 else -r.al, r.bh)
            case 0x08:
                r.al, r.ah = console.get()
            case 0x09 | 0x0A:
                attribute = None if r.ah == 0x0A and card.mode.text else r.bl
                for column in range(console.column, console.column + r.cx):
                    down, across = divmod(column, card.mode.columns)
                    console.put(across, console.row + down, r.al, attribute)
            case 0x0B:
                _cga_palette_function(card, r)
            case 0x0C | 0x0D if not card.mode.text:
                self._pixel(r)
            case 0x0E:
                self.consoles[self.page].teletype(r.al, None if card.mode.text else r.bl)
            case 0x0F:
                r.al = _OWN_NUMBERS.get(card.mode.number, card.mode.number)
                if self._kept_memory:
                    r.al |= 0x80
                r.ah, r.bh = card.mode.columns, self.page
            case 0x10:
                _palette_function(card, r)
            case 0x11:
                self._font_function(r)
            case 0x12 if r.bl == 0x30 and r.al in (1, 2):
                self.text_lines = 350 if r.al == 1 else 400
                r.al = 0x12
            case 0x12 if r.bl == 0x10:
                # A colour monitor, 256 KB, and the switches of an enhanced display.
                r.bx, r.cx = 0x0003, 0x0009
            case 0x13:
                self._write_string(r, console)
            case 0x1A if r.al == 0:
                r.ax, r.bx = 0x001A, 0x0008
            case 0x4F:
                self._vesa(r)
        return r

    def _font_function(self, r: Registers) -> None:
        """Run function 11h. With bit 4 of AL, a text mode's rows are fitted to the font that is loaded (HW-43)."""
        card = self._card
        if r.al == 0x30:
            r.cx, r.dl = card.mode.cell_height, card.mode.rows - 1
        elif not card.mode.text:
            if font := _GRAPHICS_FONTS.get(r.al):
                card.resize(replace(card.mode, cell_height=font.height))
        elif r.al in (0x00, 0x10) and 0 < r.bh <= 32:
            for n in range(min(r.cx, 256 - r.dl, len(r.data) // r.bh)):
                display.font_rows(card)[r.dl + n, : r.bh] = list(r.data[n * r.bh :][: r.bh])
            if r.al & 0x10:
                self._set_cell_height(r.bh)
        elif font := _ROM_FONTS.get(r.al & ~0x10):
            self.load_font(font)
            if r.al & 0x10:
                self._set_cell_height(font.height)

    def _set_cell_height(self, height: int) -> None:
        card = self._card
        if height != card.mode.cell_height:
            card.crtc[reg.MAX_SCAN_LINE] = card.crtc[reg.MAX_SCAN_LINE] & 0xE0 | height - 1
            card.follow_registers()
            self.shape_cursor(6, 7)
            self.show_page(self.page % card.mode.pages)

    def _pixel(self, r: Registers) -> None:
        # The BIOS knows nothing of a program's own registers. Nor does it clip: it works out an address, and one
        # past the right edge is on the next row.
        mode, memory = MODES[self._card.mode.number], self._card.memory
        at = (r.bh % mode.pages * mode.page_step * 8 + r.dx * mode.width + r.cx) % mode.layout.size
        if mode.layout is layouts.DOUBLEWORD:
            at %= PLANE_BYTES
        if mode.planar:
            self._planar_pixel(r, at // 8, 0x80 >> at % 8)
        elif r.ah == 0x0D:
            r.al = int(memory.pixels[at])
        elif mode.interleaved and r.al & 0x80:
            memory.pixels[at] ^= r.al % mode.colours
        else:
            memory.pixels[at] = r.al % mode.colours

    def _planar_pixel(self, r: Registers, offset: int, bit: int) -> None:
        """Read or write a pixel through the graphics controller, whose registers change as under any program."""
        graphics, memory = self._card.graphics, self._card.memory
        if r.ah == 0x0D:
            r.al = 0
            for plane in range(4):
                graphics[reg.READ_MAP] = plane
                if memory.read(offset) & bit:
                    r.al |= 1 << plane
            return
        graphics[reg.BIT_MASK] = bit
        graphics[reg.SET_RESET] = r.al
        graphics[reg.ENABLE_SET_RESET] = 0xF
        if r.al & 0x80:
            graphics[reg.ROTATE] = 0x18
        memory.read(offset)
        memory.write(offset, 0xFF)
        graphics[reg.BIT_MASK] = 0xFF
        graphics[reg.ENABLE_SET_RESET] = 0
        if r.al & 0x80:
            graphics[reg.ROTATE] = 0

    def _write_string(self, r: Registers, console: Console) -> None:
        before = console.column, console.row
        console.move(r.dl, r.dh)
        pairs = list(zip(r.data[::2], r.data[1::2], strict=False)) if r.al & 2 else [(code, r.bl) for code in r.data]
        for code, attribute in pairs[: r.cx]:
            console.teletype(code, attribute)
        if not r.al & 1:
            console.move(*before)

    def _vesa(self, r: Registers) -> None:
        card = self._card
        banked = card.memory.banked
        match r.al:
            case 0x00:
                # Version 1.2. The pointers to the maker's name and to the list of modes are null.
                r.data = struct.pack("<4sH12xH236x", b"VESA", 0x0102, BANKS)
            case 0x01 if r.cx & 0x1FF in _OWN_NUMBERS:
                r.data = _mode_information(MODES[r.cx & 0x1FF])
            case 0x02 if r.bx & 0x1FF in MODES:
                card.set_mode(r.bx & 0x1FF, keep_memory=r.bx >= 0x8000)
            case 0x03:
                r.bx = card.mode.number
            case 0x05 if banked and r.bx == 0x0000 and r.dx < BANKS:
                card.memory.bank = r.dx
            case 0x05 if banked and r.bx == 0x0100:
                r.dx = card.memory.bank
            case 0x01 | 0x02 | 0x05:
                r.ax = _VESA_FAILED
                return
            case _:
                return
        r.ax = _VESA_DONE


def _mode_information(mode: Mode) -> bytes:
    """Return the table of VESA function 4F01h."""
    # A colour graphics mode that the BIOS can write in, with one window of 64 KB at A000h that moves by 64 KB.
    window = struct.pack("<HBBHHHH4x", 0x1F, 0x07, 0, 64, 64, 0xA000, 0)
    sizes = struct.pack("<HHHBB", mode.pitch, mode.width, mode.height, mode.cell_width, mode.cell_height)
    # One plane, 8 bits a pixel, rows in one run, packed pixels.
    return (window + sizes + bytes((1, 8, 1, 4))).ljust(256, b"\0")


def _cga_palette_function(card: Card, r: Registers) -> None:
    """Run function 0Bh: with BH = 0 the background and brightness, and with 1 the set of three colours (HW-44)."""
    if r.bh == 0:
        colour = r.bl & 7 | (r.bl & 8) << 1
        _set_attribute(card, reg.OVERSCAN, colour)
        if not card.mode.text:
            _set_attribute(card, 0, colour)
    if r.bh <= 1 and card.mode.colours == 4:
        bit = 0x01 if r.bh else 0x10
        for index in (1, 2, 3):
            _set_attribute(card, index, card.attributes[index] & ~bit | r.bl & bit)


def _palette_function(card: Card, r: Registers) -> None:
    """Run function 10h, which works on the attribute controller and the DAC by way of their ports."""
    dac, control = card.dac, card.attributes[reg.MODE_CONTROL]
    # The DAC is 4 pages of 64 colours, or 16 of 16.
    page_shift = 0 if control & _SIXTEEN_PAGES else 2
    match r.al:
        case 0x00 if r.bl <= reg.COLOUR_SELECT:
            _set_attribute(card, r.bl, r.bh)
        case 0x01:
            _set_attribute(card, reg.OVERSCAN, r.bh)
        case 0x02:
            for index, value in zip(_PALETTE_TABLE, r.data, strict=False):
                _set_attribute(card, index, value)
        case 0x03:
            _set_attribute(card, reg.MODE_CONTROL, control | _BLINK if r.bl & 1 else control & ~_BLINK)
        case 0x07 if r.bl <= reg.COLOUR_SELECT:
            r.bh = _get_attribute(card, r.bl)
        case 0x08:
            r.bh = _get_attribute(card, reg.OVERSCAN)
        case 0x09:
            r.data = bytes(_get_attribute(card, index) for index in _PALETTE_TABLE)
        case 0x10:
            _write_dac(dac, r.bl, bytes((r.dh, r.ch, r.cl)))
        case 0x12:
            _write_dac(dac, r.bl, r.data[: 3 * r.cx])
        case 0x13 if r.bl == 0:
            _set_attribute(card, reg.MODE_CONTROL, control | _SIXTEEN_PAGES if r.bh else control & ~_SIXTEEN_PAGES)
        case 0x13 if r.bl == 1:
            _set_attribute(card, reg.COLOUR_SELECT, r.bh << page_shift & 15)
        case 0x15:
            r.dh, r.ch, r.cl = _read_dac(dac, r.bl, 1)
        case 0x17:
            r.data = _read_dac(dac, r.bl, r.cx)
        case 0x18:
            dac.pixel_mask = r.bl
        case 0x19:
            r.bx = dac.pixel_mask
        case 0x1A:
            r.bl, r.bh = control >> 7, (card.attributes[reg.COLOUR_SELECT] & 15) >> page_shift
        case 0x1B:
            for register in range(r.bl, r.bl + min(r.cx, 256)):
                red, green, blue = dac[register]
                _write_dac(dac, register, bytes([77 * red + 151 * green + 28 * blue + 128 >> 8] * 3))


def _set_attribute(card: Card, index: int, value: int) -> None:
    card.inp(reg.STATUS_PORT)
    for byte in (index, value, reg.SHOW_PICTURE):
        card.out(reg.ATTRIBUTE_PORT, byte)


def _get_attribute(card: Card, index: int) -> int:
    card.inp(reg.STATUS_PORT)
    card.out(reg.ATTRIBUTE_PORT, index | reg.SHOW_PICTURE)
    value = card.inp(reg.ATTRIBUTE_DATA_PORT)
    card.inp(reg.STATUS_PORT)
    return value


def _write_dac(dac: Dac, first: int, levels: bytes) -> None:
    dac.start_writing(first)
    for level in levels:
        dac.write(level)


def _read_dac(dac: Dac, first: int, count: int) -> bytes:
    dac.start_reading(first)
    return bytes(dac.read() for _ in range(3 * count))
