"""The card's hardware: its registers and their ports, its window into memory, and the beam.

Follows IBM's VGA as FreeVGA describes it.
"""

from collections.abc import Callable

import numpy as np

from vga import registers as reg
from vga.dac import Dac
from vga.memory import Memory, Pixels
from vga.modes import MODES, RETRACE_LINES, Mode
from vga.registers import RegisterFile

_MISC_WRITE, _MISC_READ = 0x3C2, 0x3CC
_PIXEL_MASK, _DAC_READ, _DAC_WRITE, _DAC_DATA = range(0x3C6, 0x3CA)
_LINE_COMPARE_BIT = 0x10
_LINE_MICROSECONDS = 32
_DRAWN_MICROSECONDS = 26
_SHAPE_THE_PICTURE = {reg.HORIZONTAL_END, reg.VERTICAL_TOTAL, reg.OVERFLOW, reg.MAX_SCAN_LINE}
_SHAPE_THE_PICTURE |= {reg.RETRACE_START, reg.DISPLAY_END, reg.ROW_OFFSET, reg.UNDERLINE}


def no_such_mode(number: int) -> str:
    """Return the message for a mode that the card lacks."""
    return f"there is no mode {number:02X}h; there are {', '.join(f'{n:02X}h' for n in MODES)}"


class Beam:
    """The position of the monitor's beam. Within a frame, time passes only by port reads (HW-31)."""

    def __init__(self) -> None:
        self.frame = 0
        self.microseconds = 0
        """Since the frame began, which it does with its vertical retrace."""

    def start_frame(self, frame: int) -> None:
        """Put the beam at the start of a frame's vertical retrace."""
        self.frame, self.microseconds = frame, 0

    def status(self, mode: Mode) -> int:
        """Return port 3DAh: bit 0 while nothing is drawn, and bit 3 during vertical retrace."""
        lines, first, drawn = mode.lines
        line, across = divmod(self.microseconds % (lines * _LINE_MICROSECONDS), _LINE_MICROSECONDS)
        if line < RETRACE_LINES:
            return 0b1001
        return 0 if first <= line < first + drawn and across < _DRAWN_MICROSECONDS else 1


class Card:
    """The hardware as the processor sees it. `Adapter` adds the BIOS and the picture, and sets the first mode."""

    def __init__(self) -> None:
        self.sequencer = RegisterFile(reg.SEQUENCER_BITS)
        self.graphics = RegisterFile(reg.GRAPHICS_BITS)
        self.attributes = RegisterFile(reg.ATTRIBUTE_BITS)
        self.crtc = RegisterFile(reg.CRTC_BITS)
        self.dac = Dac()
        self.memory = Memory(self.sequencer, self.graphics)
        self.beam = Beam()
        self.on_resize: list[Callable[[], None]] = []
        """Called when `mode` has changed without a mode set."""
        self._by_index_port = {
            reg.SEQUENCER_PORT: self.sequencer,
            reg.GRAPHICS_PORT: self.graphics,
            reg.CRTC_PORT: self.crtc,
        }

    def set_mode(self, number: int, *, keep_memory: bool = False) -> None:
        """Load a mode's registers and colours. Memory is cleared unless it is to be kept."""
        if number not in MODES:
            raise ValueError(no_such_mode(number))
        self.mode = mode = self._table_entry(number)
        self._misc = mode.misc
        self.sequencer.load(mode.sequencer)
        self.graphics.load(mode.graphics)
        self.attributes.load(mode.attributes)
        self.attributes.index = reg.SHOW_PICTURE
        self._attribute_is_next = False
        self.crtc.load(mode.crtc)
        self.dac.reset(mode.dac)
        self.memory.bank = 0
        self.memory.arrange(mode.layout, keep_memory)

    def _table_entry(self, number: int) -> Mode:
        return MODES[number]

    def resize(self, mode: Mode) -> None:
        """Go on in a mode that differs from the present one in its sizes, with memory kept."""
        if mode != self.mode:
            self.mode = mode
            self.memory.arrange(mode.layout, keep=True)
            for listener in self.on_resize:
                listener()

    def follow_registers(self) -> None:
        """Give `mode` the picture that the registers now describe."""
        self.resize(self.mode.fitted(self.sequencer.values, self.crtc.values))

    def out(self, port: int, value: int) -> None:
        """Write a byte to a port."""
        port, value = int(port), int(value) & 0xFF
        if registers := self._by_index_port.get(port):
            registers.index = value & 0x0F if registers is self.graphics else value
        elif port == reg.CRTC_PORT + 1:
            self._write_crtc(value)
        elif registers := self._by_index_port.get(port - 1):
            registers[registers.index] = value
            if registers.index == reg.CLOCKING and registers is self.sequencer:
                self.follow_registers()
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
        if index in _SHAPE_THE_PICTURE:
            self.follow_registers()

    def _write_attribute(self, value: int) -> None:
        attributes, index = self.attributes, self.attributes.index & 0x1F
        if not self._attribute_is_next:
            attributes.index = value & 0x3F
        elif index >= reg.MODE_CONTROL or not attributes.index & reg.SHOW_PICTURE:
            # The 16 colours are locked while the picture is using them.
            attributes[index] = value
        self._attribute_is_next = not self._attribute_is_next

    def inp(self, port: int) -> int:
        """Read a byte from a port, which takes a microsecond (HW-31)."""
        value = self._read_port(int(port))
        self.beam.microseconds += 1
        return value

    def _read_port(self, port: int) -> int:
        if registers := self._by_index_port.get(port):
            return registers.index
        if registers := self._by_index_port.get(port - 1):
            return registers[registers.index]
        if port == reg.STATUS_PORT:
            self._attribute_is_next = False
            return self.beam.status(self.mode)
        if port == _DAC_DATA:
            return self.dac.read()
        return {
            reg.ATTRIBUTE_PORT: self.attributes.index,
            reg.ATTRIBUTE_DATA_PORT: self.attributes[self.attributes.index & 0x1F],
            _MISC_READ: self._misc,
            _PIXEL_MASK: self.dac.pixel_mask,
            _DAC_READ: 3 if self.dac.reading else 0,
            _DAC_WRITE: self.dac.write_index,
        }.get(port, 0xFF)

    def write(self, offset: int, value: int) -> None:
        """Write one byte to A000:offset, or in modes below 07h to B800:offset."""
        self.memory.write(int(offset), int(value) & 0xFF)

    def write_bytes(self, offset: int, data: bytes | bytearray | memoryview | Pixels) -> None:
        """Write a block to one offset after another, with the same result as `write` gives."""
        if isinstance(data, np.ndarray):
            data = data.astype(np.uint8).tobytes()
        self.memory.write_bytes(int(offset), np.frombuffer(data, np.uint8))

    def read(self, offset: int) -> int:
        """Read one byte from A000:offset, or in modes below 07h from B800:offset. It loads the latches."""
        return self.memory.read(int(offset))

    def plane(self, n: int) -> bytes:
        """Return the 65,536 bytes of a plane, and leave the latches alone."""
        return self.memory.plane(int(n)).tobytes()

    @property
    def start_address(self) -> int:
        """The address in memory at which the picture begins."""
        return self.crtc.word(reg.START_HIGH)

    @start_address.setter
    def start_address(self, address: int) -> None:
        self.crtc.set_word(reg.START_HIGH, address)

    @property
    def blanked(self) -> bool:
        """Whether the screen is switched off."""
        return not self.attributes.index & reg.SHOW_PICTURE or bool(self.sequencer[reg.CLOCKING] & 0x20)
