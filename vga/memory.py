"""Video memory, and the graphics controller's way into it (HW-2 to HW-4).

Memory is one array with a byte a pixel, in one of the layouts of `layouts.py`, and the planes are computed from it.
The four planes' bytes at an offset are handled together as one 32-bit number, plane 0 lowest.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from vga import layouts
from vga import registers as reg
from vga.layouts import PLANE_BYTES, Layout
from vga.registers import RegisterFile

Pixels = NDArray[np.uint8]
_Numbers = TypeVar("_Numbers", int, NDArray[np.int64])
"""The pipeline takes one byte, or a block of them."""

BANKS = layouts.BANKED.size // PLANE_BYTES
_EVERY_PLANE = 0x01010101
_AND, _OR, _XOR = 1, 2, 3
_PLANES = [sum(0xFF << 8 * plane for plane in range(4) if nibble >> plane & 1) for nibble in range(16)]
"""All ones in each plane whose bit is set."""


class Memory:
    """The card's memory and its four latches. Only the VESA modes reach past the first 256 KB."""

    def __init__(self, sequencer: RegisterFile, graphics: RegisterFile) -> None:
        self._sequencer = sequencer
        self._graphics = graphics
        self._bytes = bytearray(layouts.BANKED.size)
        self.pixels: Pixels = np.frombuffer(self._bytes, np.uint8)
        self._layout = layouts.BYTES
        self.latches = 0
        self.bank = 0
        """Which 64 KB a VESA mode shows at A000h."""

    @property
    def banked(self) -> bool:
        """Whether addresses run straight through all of memory, as in a VESA mode."""
        return self._layout is layouts.BANKED

    def arrange(self, layout: Layout, keep: bool) -> None:
        """Lay memory out as the CRT controller will read it, cleared or with the planes' contents kept."""
        if keep and layout is self._layout:
            return
        planes = [self.plane(n) for n in range(4)] if keep else []
        self.pixels[:] = 0
        self._layout = layout
        for n, plane in enumerate(planes):
            self._store_in_plane(n, np.arange(PLANE_BYTES), plane)

    def plane(self, n: int) -> Pixels:
        """Return a copy of one plane's 65,536 bytes."""
        layout = self._layout
        groups = self._groups()[:PLANE_BYTES] if layout.slots is None else self._groups()[layout.slots]
        plane = np.zeros(PLANE_BYTES, np.uint8)
        for bit in (1 << shift for shift in range(8)):
            plane |= (groups & groups.dtype.type(layout.spread[n][bit]) != 0) * np.uint8(bit)
        return plane

    def read(self, address: int) -> int:
        """Load the latches from an address, and return the byte that the read mode gives (HW-3)."""
        graphics = self._graphics
        offset, reached = self._locate(address)
        self.latches = latches = self._load(offset)
        if graphics[reg.GRAPHICS_MODE] & 8:
            differs = (latches ^ _PLANES[graphics[reg.COLOUR_COMPARE]]) & _PLANES[graphics[reg.DONT_CARE]]
            return ~(differs | differs >> 8 | differs >> 16 | differs >> 24) & 0xFF
        plane = graphics[reg.READ_MAP]
        if reached != 0xF:
            # The address picks the plane: wholly under chain 4, and its low bit under odd/even.
            plane = address & 3 if reached.bit_count() == 1 else plane & 2 | address & 1
        return latches >> 8 * plane & 0xFF

    def write(self, address: int, value: int) -> None:
        """Write a byte to an address, by the write mode and the map mask (HW-4)."""
        offset, reached = self._locate(address)
        planes = _PLANES[self._sequencer[reg.MAP_MASK] & reached]
        self._store(offset, self._written(value) & planes | self._load(offset) & ~planes)

    def write_bytes(self, address: int, values: Pixels) -> None:
        """Write bytes to one address after another, with the same result as `write` gives."""
        # Addresses wrap, so in a longer block only the last 64 KB count.
        address = address + max(0, len(values) - PLANE_BYTES) & 0xFFFF
        values = values[-PLANE_BYTES:]
        if self._stores_plainly() and address + len(values) <= PLANE_BYTES:
            self.pixels[self.bank * PLANE_BYTES + address :][: len(values)] = values
            return
        offsets, reached = self._locate(address + np.arange(len(values), dtype=np.int64))
        written = self._written(values.astype(np.int64))
        for plane in range(4):
            if self._sequencer[reg.MAP_MASK] >> plane & 1:
                chosen = reached >> plane & 1 == 1
                self._store_in_plane(plane, offsets[chosen], written[chosen] >> 8 * plane & 0xFF)

    def _stores_plainly(self) -> bool:
        """Tell whether each byte that is written becomes the pixel of its address, unchanged."""
        sequencer, graphics = self._sequencer, self._graphics
        is_chained = self._layout in (layouts.DOUBLEWORD, layouts.BANKED) and sequencer[reg.MEMORY_MODE] & 8
        is_changed = graphics[reg.GRAPHICS_MODE] & 3 or graphics[reg.ROTATE] or graphics[reg.ENABLE_SET_RESET]
        is_masked = sequencer[reg.MAP_MASK] != 0xF or graphics[reg.BIT_MASK] != 0xFF
        return bool(is_chained and not is_changed and not is_masked)

    def _written(self, value: _Numbers) -> _Numbers:
        graphics, latches = self._graphics, self.latches
        mode = graphics[reg.GRAPHICS_MODE] & 3
        function, turns = divmod(graphics[reg.ROTATE] & 0x1F, 8)
        rotated = (value * 0x101 >> turns & 0xFF) * _EVERY_PLANE
        mask = graphics[reg.BIT_MASK] * _EVERY_PLANE
        set_reset = _PLANES[graphics[reg.SET_RESET]]
        if mode == 0:
            enabled = _PLANES[graphics[reg.ENABLE_SET_RESET]]
            data = rotated & ~enabled | set_reset & enabled
        elif mode == 2:
            # The product has bit n of the value as the lowest bit of byte n.
            data = ((value & 0xF) * 0x204081 & _EVERY_PLANE) * 0xFF
        else:
            # Mode 1 lets no bit through, which leaves the latches.
            let_through = rotated & (mask if mode == 3 else 0)
            return let_through & _combined(set_reset, latches, function) | ~let_through & latches
        return _combined(data, latches, function) & mask | latches & ~mask

    def _locate(self, address: _Numbers) -> tuple[_Numbers, _Numbers]:
        """Return an address's offset in the planes, and a bit for each plane that it reaches."""
        address = address & 0xFFFF
        mode = self._sequencer[reg.MEMORY_MODE]
        if mode & 8:
            # Chain 4: the two low bits pick the plane.
            return (self.bank * PLANE_BYTES + address) // 4 if self.banked else address & ~3, 1 << (address & 3)
        if not mode & 4:
            # Odd/even: characters go to plane 0 and attributes to plane 1.
            return address & ~1, 0b0101 << (address & 1)
        return address, address & 0xF | 0xF

    def _place(self, offset: int) -> slice:
        layout = self._layout
        start = (offset if layout.slots is None else layout.slots.item(offset)) * layout.group
        return slice(start, start + layout.group)

    def _load(self, offset: int) -> int:
        layout, group = self._layout, int.from_bytes(self._bytes[self._place(offset)], "little")
        if layout.group == 4:
            return group
        return sum(layout.gather[plane][group & layout.spread[plane][0xFF]] << 8 * plane for plane in range(4))

    def _store(self, offset: int, planes: int) -> None:
        layout = self._layout
        if layout.group != 4:
            planes = sum(layout.spread[plane][planes >> 8 * plane & 0xFF] for plane in range(4))
        self._bytes[self._place(offset)] = planes.to_bytes(layout.group, "little")

    def _groups(self) -> NDArray[np.unsignedinteger[Any]]:
        """Return memory as one number a slot."""
        return self.pixels.view(f"<u{self._layout.group}")

    def _store_in_plane(self, plane: int, offsets: NDArray[np.integer[Any]], values: NDArray[np.integer[Any]]) -> None:
        layout, groups = self._layout, self._groups()
        slots = offsets if layout.slots is None else layout.slots[offsets]
        spread = np.array(layout.spread[plane], groups.dtype)
        groups[slots] = groups[slots] & ~spread[0xFF] | spread[values]


def _combined(data: _Numbers, latches: int, function: int) -> _Numbers:
    if function == _AND:
        return data & latches
    if function == _OR:
        return data | latches
    return data ^ latches if function == _XOR else data
