"""Video memory, and the graphics controller's way into it (HW-2 to HW-4).

Memory is one array with a byte a pixel. In the 16-colour modes an offset is eight of those bytes, and its four
planes are computed from them. In the other modes an offset is four bytes, one from each plane. Either way the
four planes' bytes are handled together as one 32-bit number, plane 0 lowest.

Mode 13h shows only every fourth offset. Those are stored first, so that its picture too is one run of the array.
"""

import numpy as np
from numpy.typing import NDArray

from vga import registers as reg
from vga.registers import RegisterFile

Pixels = NDArray[np.uint8]

PLANE_BYTES = 0x10000
SIZE = PLANE_BYTES * 8
_EVERY_PLANE = 0x01010101
_ALL = 0xFFFFFFFF
_AND, _OR, _XOR = 1, 2, 3
_PLANES = [sum(0xFF << 8 * plane for plane in range(4) if nibble >> plane & 1) for nibble in range(16)]
"""All ones in each plane whose bit is set."""
_PIXELS = [int.from_bytes(bytes(byte >> 7 - x & 1 for x in range(8))) for byte in range(256)]
"""A plane's byte spread over eight pixels."""
_BYTE = {pixels: byte for byte, pixels in enumerate(_PIXELS)}


class Memory:
    """The card's 256 KB and its four latches."""

    def __init__(self, sequencer: RegisterFile, graphics: RegisterFile) -> None:
        self._sequencer = sequencer
        self._graphics = graphics
        self._bytes = bytearray(SIZE)
        self.pixels: Pixels = np.frombuffer(self._bytes, np.uint8)
        self.planar = False
        self.banked = False
        """In a VESA mode, addresses run straight through all of memory."""
        self.latches = 0
        self._doubleword = False
        self.bank = 0
        """Which 64 KB a VESA mode shows at A000h."""

    def arrange(self, planar: bool, keep: bool, doubleword: bool = False) -> None:
        """Lay memory out as the CRT controller will read it, cleared or with the planes' contents kept."""
        if not keep:
            self.pixels[:] = 0
        elif (planar, doubleword) != (self.planar, self._doubleword):
            planes = np.stack([self.plane(n) for n in range(4)])
            self.pixels[:] = 0
            if planar:
                for n, plane in enumerate(planes):
                    self.pixels |= np.unpackbits(plane) << n
            else:
                stored = planes.reshape(4, -1, 4).transpose(0, 2, 1) if doubleword else planes
                self.pixels[: planes.size] = stored.reshape(4, -1).T.ravel()
        self.planar, self._doubleword = planar, doubleword

    def plane(self, n: int) -> Pixels:
        """Return a copy of one plane's 65,536 bytes."""
        if self.planar:
            return np.packbits(self.pixels >> n & 1)
        stored = self.pixels[n : PLANE_BYTES * 4 : 4]
        return stored.reshape(4, -1).T.flatten() if self._doubleword else stored.copy()

    def read(self, address: int) -> int:
        """Load the latches from an address, and return the byte that the read mode gives (HW-3)."""
        graphics = self._graphics
        offset, _, plane = self._locate(address)
        self.latches = latches = self._load(offset)
        if graphics[reg.GRAPHICS_MODE] & 8:
            differs = (latches ^ _PLANES[graphics[reg.COLOUR_COMPARE]]) & _PLANES[graphics[reg.DONT_CARE]]
            return ~(differs | differs >> 8 | differs >> 16 | differs >> 24) & 0xFF
        return latches >> 8 * plane & 0xFF

    def write(self, address: int, value: int) -> None:
        """Write a byte to an address, by the write mode and the map mask (HW-4)."""
        offset, reached, _ = self._locate(address)
        planes = _PLANES[self._sequencer[reg.MAP_MASK] & reached]
        self._store(offset, self._written(value) & planes | self._load(offset) & ~planes)

    def _written(self, value: int) -> int:
        graphics, latches = self._graphics, self.latches
        mode = graphics[reg.GRAPHICS_MODE] & 3
        if mode == 1:
            return latches
        function, turns = divmod(graphics[reg.ROTATE] & 0x1F, 8)
        rotated = (value * 0x101 >> turns & 0xFF) * _EVERY_PLANE
        mask = graphics[reg.BIT_MASK] * _EVERY_PLANE
        set_reset = _PLANES[graphics[reg.SET_RESET]]
        if mode == 0:
            enabled = _PLANES[graphics[reg.ENABLE_SET_RESET]]
            data = set_reset & enabled | rotated & ~enabled
        elif mode == 2:
            data = _PLANES[value & 0xF]
        else:
            data, mask = set_reset, mask & rotated
        if function == _AND:
            data &= latches
        elif function == _OR:
            data |= latches
        elif function == _XOR:
            data ^= latches
        return data & mask | latches & (mask ^ _ALL)

    def _locate(self, address: int) -> tuple[int, int, int]:
        """Return where an address is stored, the planes that a write to it reaches, and the one that a read returns."""
        offset = address & 0xFFFF
        mode = self._sequencer[reg.MEMORY_MODE]
        plane, reached = self._graphics[reg.READ_MAP], 0xF
        if mode & 8:
            # Chain 4: the two low bits pick the plane.
            plane, reached = offset & 3, 1 << (offset & 3)
            offset = (self.bank * PLANE_BYTES + offset) // 4 if self.banked else offset & ~3
        elif not mode & 4:
            # Odd/even: characters go to plane 0 and attributes to plane 1.
            plane, reached = plane & 2 | offset & 1, 0b0101 << (offset & 1)
            offset &= ~1
        if self._doubleword:
            offset = offset >> 2 | (offset & 3) << 14
        return offset, reached, plane

    def _load(self, offset: int) -> int:
        if not self.planar:
            return int.from_bytes(self._bytes[offset * 4 : offset * 4 + 4], "little")
        pixels = int.from_bytes(self._bytes[offset * 8 : offset * 8 + 8])
        return sum(_BYTE[pixels >> plane & _PIXELS[0xFF]] << 8 * plane for plane in range(4))

    def _store(self, offset: int, planes: int) -> None:
        if self.planar:
            pixels = sum(_PIXELS[planes >> 8 * plane & 0xFF] << plane for plane in range(4))
            self._bytes[offset * 8 : offset * 8 + 8] = pixels.to_bytes(8)
        else:
            self._bytes[offset * 4 : offset * 4 + 4] = planes.to_bytes(4, "little")
