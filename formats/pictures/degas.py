"""DEGAS pictures of the Atari ST: PI1, and DEGAS Elite's packed PC1 (FM-4, FM-5)."""

from construct import Bytes, Int8ub, Struct

from formats.binary import bad, read
from formats.picture import Picture
from formats.pictures import st
from formats.pictures.pixels import after, join_planes, rows

PACKED = 0x80
Header = Struct("packing" / Int8ub, "resolution" / Int8ub, "palette" / Bytes(32))
_SCREEN_AT: int = Header.sizeof()
_SIZE = _SCREEN_AT + st.SCREEN_BYTES
_CYCLING_BYTES = 32
_LARGEST_BLOCK = 1024
# Twice what a packer needs that gives every byte a count of its own.
_MAX_PACKED_END = 4 * st.SCREEN_BYTES


def is_packed(data: bytes) -> bool:
    """Tell whether a DEGAS file is a PC1."""
    return data[:1] == bytes([PACKED])


def recognise(data: bytes) -> bool:
    """Tell whether the bytes have the header, palette and size of a PI1 or a PC1."""
    if len(data) <= _SCREEN_AT or data[1] >= len(st.RESOLUTIONS):
        return False
    if not is_packed(data):
        sizes = range(_SIZE, _SIZE + _CYCLING_BYTES + 1)
        return data[0] == 0 and not st.is_neochrome(data) and st.likely(data, 2, sizes)
    if not st.likely(data, 2, range(_MAX_PACKED_END)):
        return False
    screen, end = _unpack(data)
    return len(screen) == st.SCREEN_BYTES and len(data) - end <= _CYCLING_BYTES + _LARGEST_BLOCK


def parse(data: bytes, name: str) -> Picture:
    """Read a picture of low resolution, packed or not."""
    header = read(Header, data, name, "the DEGAS header")
    if header.packing not in (0, PACKED):
        raise bad(name, 0, "this is not a DEGAS picture: those start with $00 or $80")
    st.require_low(header.resolution, "DEGAS", name, 0)
    if not header.packing:
        return Picture(st.screen(data, _SCREEN_AT, name), st.colours(header.palette))
    screen, end = _unpack(data)
    if len(screen) < st.SCREEN_BYTES and end < len(data):
        raise bad(name, end, "the packed rows are damaged: they are far too long for one screen")
    lines = rows(after(screen, 0), st.HEIGHT, st.ROW_BYTES, name, len(data))
    return Picture(join_planes(lines.reshape(st.HEIGHT, 4, -1)), st.colours(header.palette))


def _unpack(data: bytes) -> tuple[bytes, int]:
    """Return the bytes of up to one screen, and the offset after them. Runs may cross rows."""
    screen = bytearray()
    at, end = _SCREEN_AT, min(len(data), _MAX_PACKED_END)
    while at < end and len(screen) < st.SCREEN_BYTES:
        code = data[at]
        at += 1
        if code < 128:
            screen += data[at : at + code + 1]
            at += code + 1
        elif code > 128:
            screen += data[at : at + 1] * (257 - code)
            at += 1
    return bytes(screen), at
