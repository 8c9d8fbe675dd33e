"""The card: its ports, its window into memory, and plain names for both.

Follows IBM's VGA as FreeVGA describes it. The CRT controller's timing registers are kept but have no effect.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from vga import display
from vga import registers as reg
from vga.beam import Beam
from vga.bios import Bios, Registers
from vga.dac import Dac, Levels
from vga.display import Pointer, TextPointer
from vga.font import FONT_8X16
from vga.memory import Memory, Pixels
from vga.modes import MODES
from vga.registers import RegisterFile

_MISC_WRITE, _MISC_READ = 0x3C2, 0x3CC
_PIXEL_MASK, _DAC_READ, _DAC_WRITE, _DAC_DATA = range(0x3C6, 0x3CA)
_LINE_COMPARE_BIT = 0x10


class Adapter:
    def __init__(self) -> None:
        self.sequencer = RegisterFile(reg.SEQUENCER_BITS)
        self.graphics = RegisterFile(reg.GRAPHICS_BITS)
        self.attributes = RegisterFile(reg.ATTRIBUTE_BITS)
        self.crtc = RegisterFile(reg.CRTC_BITS)
        self.dac = Dac()
        self.memory = Memory(self.sequencer, self.graphics)
        self.beam = Beam()
        self.bios = Bios(self)
        self.pointer: Callable[[], Pointer | TextPointer | None] = lambda: None
        """The mouse driver puts its cursor here. It is laid over the picture and never touches memory."""
        self.on_mode_set: list[Callable[[], None]] = []
        self._view: tuple[object, Pixels] | None = None
        self._palette: tuple[object, Pixels] | None = None
        """These two are asked for after every frame, so each is kept with the registers that it came from."""
        self._by_index_port = {
            reg.SEQUENCER_PORT: self.sequencer,
            reg.GRAPHICS_PORT: self.graphics,
            reg.CRTC_PORT: self.crtc,
        }
        self.set_mode(0x03)

    def set_mode(self, number: int, *, keep_memory: bool = False) -> None:
        if number not in MODES:
            raise ValueError(f"there is no mode {number:02X}h; there are {', '.join(f'{n:02X}h' for n in MODES)}")
        self.mode = mode = MODES[number]
        self._misc = mode.misc
        self.sequencer.load(mode.sequencer)
        self.graphics.load(mode.graphics)
        self.attributes.load(mode.attributes)
        self.attributes.index = reg.SHOW_PICTURE
        self._attribute_is_next = False
        self.crtc.load(mode.crtc)
        self.dac.reset(mode.number)
        self.memory.banked, self.memory.bank = mode.number == 0x101, 0
        self._arrange_memory(keep_memory)
        if mode.text:
            display.font_rows(self)[:, :16] = np.packbits(FONT_8X16.glyphs, axis=2)[..., 0]
            if not keep_memory:
                display.all_cells(self)[:] = ord(" "), 7
        self.bios.reset()
        for listener in self.on_mode_set:
            listener()

    def _arrange_memory(self, keep: bool) -> None:
        doubleword = self.mode.number == 0x13 and bool(self.crtc[reg.UNDERLINE] & 0x40)
        self.memory.arrange(self.mode.planar, keep, doubleword)

    # As the processor sees it.

    def out(self, port: int, value: int) -> None:
        port, value = int(port), int(value) & 0xFF
        if file := self._by_index_port.get(port):
            file.index = value & 0x0F if file is self.graphics else value
        elif port == reg.CRTC_PORT + 1:
            self._write_crtc(value)
        elif file := self._by_index_port.get(port - 1):
            file[file.index] = value
        elif port == reg.ATTRIBUTE_PORT:
            self._write_attribute(value)
        elif port == _MISC_WRITE:
            self._misc = value
        elif port == _PIXEL_MASK:
            self.dac.pixel_mask = value
        elif port == _DAC_READ:
            self.dac.start_reading(value)
        elif port == _DAC_WRITE:
            self.dac.start_writing(value)
        elif port == _DAC_DATA:
            self.dac.write(value)

    def _write_crtc(self, value: int) -> None:
        crtc, index = self.crtc, self.crtc.index
        if index <= reg.OVERFLOW and crtc[reg.RETRACE_END] & 0x80:
            unprotected = _LINE_COMPARE_BIT if index == reg.OVERFLOW else 0
            value = value & unprotected | crtc[index] & ~unprotected
        crtc[index] = value
        if index == reg.UNDERLINE:
            self._arrange_memory(keep=True)

    def _write_attribute(self, value: int) -> None:
        attributes, index = self.attributes, self.attributes.index & 0x1F
        if not self._attribute_is_next:
            attributes.index = value & 0x3F
        elif index >= reg.MODE_CONTROL or not attributes.index & reg.SHOW_PICTURE:
            # The 16 colours are locked while the picture is using them.
            attributes[index] = value
        self._attribute_is_next = not self._attribute_is_next

    def inp(self, port: int) -> int:
        value = self._read_port(int(port))
        self.beam.microseconds += 1
        return value

    def _read_port(self, port: int) -> int:
        if file := self._by_index_port.get(port):
            return file.index
        if file := self._by_index_port.get(port - 1):
            return file[file.index]
        if port == reg.STATUS_PORT:
            self._attribute_is_next = False
            return self.beam.status(self.mode.rate)
        if port == _DAC_DATA:
            return self.dac.read()
        return {
            reg.ATTRIBUTE_PORT: self.attributes.index,
            reg.ATTRIBUTE_DATA_PORT: self.attributes[self.attributes.index & 0x1F],
            _MISC_READ: self._misc,
            _PIXEL_MASK: self.dac.pixel_mask,
            _DAC_READ: 3 * self.dac.reading,
            _DAC_WRITE: self.dac.write_index,
        }.get(port, 0xFF)

    def write(self, offset: int, value: int) -> None:
        """One byte to A000:offset, or in text mode to B800:offset."""
        self.memory.write(int(offset), int(value) & 0xFF)

    def read(self, offset: int) -> int:
        return self.memory.read(int(offset))

    def plane(self, n: int) -> bytes:
        return self.memory.plane(int(n)).tobytes()

    def int10(self, ax: int = 0, bx: int = 0, cx: int = 0, dx: int = 0, data: bytes = b"") -> Registers:
        """The video BIOS. `data` stands for the table or string at ES:DX or ES:BP."""
        return self.bios.call(Registers(ax, bx, cx, dx, data))

    # By plain names.

    @property
    def start_address(self) -> int:
        return self.crtc.word(reg.START_HIGH)

    @start_address.setter
    def start_address(self, address: int) -> None:
        self.crtc.set_word(reg.START_HIGH, address)

    @property
    def blanked(self) -> bool:
        return not self.attributes.index & reg.SHOW_PICTURE or bool(self.sequencer[reg.CLOCKING] & 0x20)

    def set_colour(self, colour: int, levels: Levels) -> None:
        """Change the DAC register that a colour points at. Levels run from 0 to 63."""
        self.dac[int(display.dac_registers(self)[colour])] = levels

    def set_colours(self, levels: ArrayLike) -> None:
        """Change the first so many colours at once, as `set_colour` does. Each row is one colour's three levels."""
        rows = np.asarray(levels)
        self.dac.levels[display.dac_registers(self)[: len(rows)]] = rows & 0x3F

    def reset_colours(self) -> None:
        self.dac.reset(self.mode.number)

    # As the monitor sees it.

    def picture(self) -> Pixels:
        """Pixel values without the mouse cursor, and with nothing blinked off. It may be a view of memory."""
        if self.mode.text:
            return display.text(self, display.shown_cells(self), 0)
        sources = self.mode, self.crtc.values, self.attributes.values
        if self._view is None or self._view[0] != sources:
            picture = display.graphics(self)
            if picture.base is None:
                # It wraps round the end of memory, so it is a copy, which would go stale.
                return picture
            self._view = sources, picture
        return self._view[1][:]

    def scanout(self, frame: int | None = None) -> Pixels:
        """Pixel values before the palette, with the mouse cursor. Text blinks as in `frame`, or the current one."""
        pointer = self.pointer()
        shown = display.shown_cells(self) if self.mode.text else display.graphics(self).copy()
        if pointer is not None:
            pointer.draw(shown)
        if not self.mode.text:
            return shown
        cursor = pointer.cursor if isinstance(pointer, TextPointer) else None
        return display.text(self, shown, self.beam.frame if frame is None else int(frame), cursor)

    def palette(self) -> Pixels:
        """Red, green and blue from 0 to 255 for each of the mode's colours."""
        registers = self.attributes.values, self.attributes.index, self.sequencer.values
        sources = self.mode, registers, self.dac.pixel_mask, self.dac.levels.tobytes()
        if self._palette is None or self._palette[0] != sources:
            self._palette = sources, display.palette(self)
        return self._palette[1].copy()
