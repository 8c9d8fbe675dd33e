"""INT 10h function 10h: the attribute controller and the DAC, by way of their ports."""

from typing import TYPE_CHECKING

from vga import registers as reg
from vga.dac import Dac

if TYPE_CHECKING:
    from vga.adapter import Adapter
    from vga.bios import Registers

_TABLE = (*range(16), reg.OVERSCAN)
_BLINK, _SIXTEEN_PAGES = 0x08, 0x80


def call(adapter: "Adapter", r: "Registers") -> None:
    dac, control = adapter.dac, adapter.attributes[reg.MODE_CONTROL]
    # The DAC is 4 pages of 64 colours, or 16 of 16.
    page_shift = 0 if control & _SIXTEEN_PAGES else 2
    match r.al:
        case 0x00 if r.bl <= reg.COLOUR_SELECT:
            _set(adapter, r.bl, r.bh)
        case 0x01:
            _set(adapter, reg.OVERSCAN, r.bh)
        case 0x02:
            for index, value in zip(_TABLE, r.data, strict=False):
                _set(adapter, index, value)
        case 0x03:
            _set(adapter, reg.MODE_CONTROL, control & ~_BLINK | _BLINK * (r.bl & 1))
        case 0x07 if r.bl <= reg.COLOUR_SELECT:
            r.bh = _get(adapter, r.bl)
        case 0x08:
            r.bh = _get(adapter, reg.OVERSCAN)
        case 0x09:
            r.data = bytes(_get(adapter, index) for index in _TABLE)
        case 0x10:
            _write(dac, r.bl, bytes((r.dh, r.ch, r.cl)))
        case 0x12:
            _write(dac, r.bl, r.data[: 3 * r.cx])
        case 0x13 if r.bl == 0:
            _set(adapter, reg.MODE_CONTROL, control & ~_SIXTEEN_PAGES | _SIXTEEN_PAGES * bool(r.bh))
        case 0x13 if r.bl == 1:
            _set(adapter, reg.COLOUR_SELECT, r.bh << page_shift & 15)
        case 0x15:
            r.dh, r.ch, r.cl = _read(dac, r.bl, 1)
        case 0x17:
            r.data = _read(dac, r.bl, r.cx)
        case 0x18:
            dac.pixel_mask = r.bl
        case 0x19:
            r.bx = dac.pixel_mask
        case 0x1A:
            r.bl, r.bh = control >> 7, (adapter.attributes[reg.COLOUR_SELECT] & 15) >> page_shift
        case 0x1B:
            for register in range(r.bl, r.bl + min(r.cx, 256)):
                red, green, blue = dac[register]
                _write(dac, register, bytes([77 * red + 151 * green + 28 * blue + 128 >> 8] * 3))


def _set(adapter: "Adapter", index: int, value: int) -> None:
    adapter.inp(reg.STATUS_PORT)
    for byte in (index, value, reg.SHOW_PICTURE):
        adapter.out(reg.ATTRIBUTE_PORT, byte)


def _get(adapter: "Adapter", index: int) -> int:
    adapter.inp(reg.STATUS_PORT)
    adapter.out(reg.ATTRIBUTE_PORT, index | reg.SHOW_PICTURE)
    value = adapter.inp(reg.ATTRIBUTE_DATA_PORT)
    adapter.inp(reg.STATUS_PORT)
    return value


def _write(dac: Dac, first: int, levels: bytes) -> None:
    dac.start_writing(first)
    for level in levels:
        dac.write(level)


def _read(dac: Dac, first: int, count: int) -> bytes:
    dac.start_reading(first)
    return bytes(dac.read() for _ in range(3 * count))
