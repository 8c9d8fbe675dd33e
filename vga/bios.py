"""INT 10h. A function that is not here changes nothing, as on a BIOS that lacks it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from vga import display, palette_calls
from vga import registers as reg
from vga.console import Console
from vga.memory import PLANE_BYTES, SIZE
from vga.modes import MODES
from vga.rect import Rect

if TYPE_CHECKING:
    from vga.adapter import Adapter

_VESA_DONE, _VESA_FAILED = 0x004F, 0x014F
_OWN_NUMBERS = {0x101: 0x69}
"""Function 0Fh has only a byte for the mode, so a VESA mode goes by a number of the card's."""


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
    """What goes into an interrupt and comes out of it. `data` stands for a table in memory."""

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


def _fitted_to_cell(first: int, last: int) -> tuple[int, int]:
    """Programs give a cursor's lines as on a CGA, whose cell is half as high."""
    if 0 < last < first:
        return last, 15
    if last <= 3:
        return first, last
    if last - first <= 2:
        return 14 - (last - first), 14
    return first if first <= 2 else 8, 15


class Bios:
    def __init__(self, adapter: "Adapter") -> None:
        self._adapter = adapter
        self.bell: Callable[[], None] = lambda: None

    def reset(self) -> None:
        self.page = 0
        self.consoles = [Console(self._adapter, page) for page in range(self._adapter.mode.pages)]
        self._cursor_shape = 0x0607
        self._kept_memory = False

    def show_page(self, page: int) -> None:
        if 0 <= page < len(self.consoles):
            self.page, console = int(page), self.consoles[page]
            self._adapter.start_address = console.start_address
            console.move(console.column, console.row)

    def shape_cursor(self, first: int, last: int) -> None:
        """The scan lines of the text cursor. Bit 5 of `first` hides it."""
        first, last = int(first), int(last)
        self._cursor_shape = first << 8 | last
        if first & 0x60 == 0x20:
            first, last = 0x1E, 0
        elif self._adapter.mode.text and (first | last) < 0x20:
            first, last = _fitted_to_cell(first, last)
        self._adapter.crtc[reg.CURSOR_START], self._adapter.crtc[reg.CURSOR_END] = first, last

    def call(self, r: Registers) -> Registers:
        adapter = self._adapter
        console = self.consoles[r.bh % len(self.consoles)]
        match r.ah:
            case 0x00 if r.al & 0x7F in MODES:
                adapter.set_mode(r.al & 0x7F, keep_memory=r.al >= 0x80)
                self._kept_memory = r.al >= 0x80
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
                attribute = None if r.ah == 0x0A and adapter.mode.text else r.bl
                for column in range(console.column, console.column + r.cx):
                    down, across = divmod(column, adapter.mode.columns)
                    console.put(across, console.row + down, r.al, attribute)
            case 0x0C | 0x0D if not adapter.mode.text:
                self._pixel(r, console)
            case 0x0E:
                self.consoles[self.page].teletype(r.al, None if adapter.mode.text else r.bl)
            case 0x0F:
                r.al = _OWN_NUMBERS.get(adapter.mode.number, adapter.mode.number) | self._kept_memory << 7
                r.ah, r.bh = adapter.mode.columns, self.page
            case 0x10:
                palette_calls.call(adapter, r)
            case 0x11 if r.al in (0x00, 0x10) and adapter.mode.text and 0 < r.bh <= 32:
                for n in range(min(r.cx, 256 - r.dl, len(r.data) // r.bh)):
                    display.font_rows(adapter)[r.dl + n, : r.bh] = list(r.data[n * r.bh :][: r.bh])
            case 0x11 if r.al == 0x30:
                r.cx, r.dl = adapter.mode.cell_height, adapter.mode.rows - 1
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

    def _pixel(self, r: Registers, console: Console) -> None:
        mode, memory = self._adapter.mode, self._adapter.memory
        # The BIOS does not clip: it works out an address, and one past the right edge is on the next row.
        at = (console.start_address * 8 + r.dx * mode.width + r.cx) % (PLANE_BYTES if mode.number == 0x13 else SIZE)
        if mode.planar:
            self._planar_pixel(r, at // 8, 0x80 >> at % 8)
        elif r.ah == 0x0D:
            r.al = int(memory.pixels[at])
        else:
            memory.pixels[at] = r.al

    def _planar_pixel(self, r: Registers, offset: int, bit: int) -> None:
        """It goes through the graphics controller like any program, and leaves its traces there."""
        graphics, memory = self._adapter.graphics, self._adapter.memory
        if r.ah == 0x0D:
            r.al = 0
            for plane in range(4):
                graphics[reg.READ_MAP] = plane
                r.al |= bool(memory.read(offset) & bit) << plane
            return
        graphics[reg.BIT_MASK], graphics[reg.SET_RESET], graphics[reg.ENABLE_SET_RESET] = bit, r.al, 0xF
        if r.al & 0x80:
            graphics[reg.ROTATE] = 0x18
        memory.read(offset)
        memory.write(offset, 0xFF)
        graphics[reg.BIT_MASK], graphics[reg.ENABLE_SET_RESET] = 0xFF, 0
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
        adapter = self._adapter
        banked = adapter.memory.banked
        match r.al:
            case 0x02 if r.bx & 0x1FF in MODES:
                adapter.set_mode(r.bx & 0x1FF, keep_memory=r.bx >= 0x8000)
            case 0x03:
                r.bx = adapter.mode.number
            case 0x05 if banked and r.bx == 0x0000 and r.dx < SIZE // PLANE_BYTES:
                adapter.memory.bank = r.dx
            case 0x05 if banked and r.bx == 0x0100:
                r.dx = adapter.memory.bank
            case 0x02 | 0x05:
                r.ax = _VESA_FAILED
                return
            case _:
                return
        r.ax = _VESA_DONE
