"""PC Paintbrush pictures of up to 256 colours (FM-10 to FM-13)."""

from typing import Any

import construct
import numpy as np
from construct import Default, Int8ul, Int16sl, Int16ul, Padding, Struct
from numpy.typing import NDArray

from formats.binary import FILLER, bad, cut_short, read
from formats.picture import MAX_PIXELS, PC_COLOURS, Bytes, Picture, check_size
from formats.pictures import pixels as px

MAGIC = 0x0A
Header = Struct(
    "magic" / Default(Int8ul, MAGIC),
    "version" / Default(Int8ul, 5),
    "packing" / Default(Int8ul, 1),
    "bits" / Int8ul,
    "left" / Default(Int16sl, 0),
    "top" / Default(Int16sl, 0),
    "right" / Int16sl,
    "bottom" / Int16sl,
    "dpi_across" / Default(Int16ul, 72),
    "dpi_down" / Default(Int16ul, 72),
    "palette" / construct.Bytes(48),
    Padding(1),
    "planes" / Int8ul,
    "row_bytes" / Int16ul,
    "palette_kind" / Default(Int16ul, 1),
    Padding(58),
)
_DATA_AT: int = Header.sizeof()
_DEPTHS = {(1, 1), (1, 2), (1, 3), (1, 4), (2, 1), (2, 2), (4, 1), (8, 1)}
"""Bits in a plane, and planes."""
_TRUE_COLOUR = {(8, 3), (8, 4), (4, 3), (4, 4), (24, 1)}
_RUN, _LONGEST_RUN = 0xC0, 0x3F
_MARKER, _PALETTE_BYTES = b"\x0c", 768
_MAX_SIDE = 2**15
_GREEN_RED_BROWN, _CYAN_MAGENTA_GREY, _CYAN_RED_GREY = (2, 4, 6), (3, 5, 7), (3, 4, 7)
_COLOUR_BURST, _SECOND_PALETTE, _BRIGHT = 0x80, 0x40, 0x20


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start with a possible PCX header."""
    if len(data) <= _DATA_AT or data[0] != MAGIC:
        return False
    header = Header.parse(data[:_DATA_AT])
    known = header.version in (0, 2, 3, 4, 5) and header.packing in (0, 1)
    depth = (header.bits, header.planes or 1) in _DEPTHS | _TRUE_COLOUR
    return bool(known and depth and header.row_bytes and header.right >= header.left and header.bottom >= header.top)


def parse(data: bytes, name: str) -> Picture:
    """Read a picture. docs/formats.md lists the faults that are tolerated."""
    header = read(Header, data, name, "the PCX header")
    header.planes = header.planes or 1
    width, height = _check(header, name)
    row_bytes = header.planes * header.row_bytes
    body, end = _body(data, header.packing, height * row_bytes)
    if header.bits < 8:
        palette = _header_palette(header)
    else:
        last = len(data) - _PALETTE_BYTES - 1
        if last >= _DATA_AT and last + 1 < end and data[last : last + 1] == _MARKER:
            # The rows ran into what looks like a palette. Only in a file that has none can that be chance.
            shorter, _ = _body(data[:last], header.packing, height * row_bytes)
            whole = len(body) >= height * row_bytes and not data[end:].strip(FILLER)
            if not whole or (end < len(data) and len(shorter) >= (height - 1) * row_bytes):
                body, end = shorter, last
        palette = _last_palette(data, end, name)
    planes = px.rows(body, height, row_bytes, name, end).reshape(height, header.planes, -1)
    return Picture(np.ascontiguousarray(px.join_planes(planes, header.bits)[:, :width]), palette)


def build(picture: Picture) -> bytes:
    """Return a picture's PCX file.

    Two colours other than black and white are written as sixteen, since readers ignore their palette (FM-13).
    """
    pixels, colours, depth = px.writable(picture)
    height, width = pixels.shape
    if max(width, height) > _MAX_SIDE or pixels.size > MAX_PIXELS:
        raise ValueError(f"{width} x {height} is too large for a PCX picture")
    if depth == 1 and not np.array_equal(colours, px.BLACK_AND_WHITE):
        depth = 4
    bits, planes = (1, 4) if depth == 4 else (depth, 1)
    row_bytes = 2 * px.units(width * bits, 16)
    lines = px.split_planes(pixels, row_bytes) if planes > 1 else px.pack(pixels, bits, row_bytes)
    header = {"bits": bits, "planes": planes, "row_bytes": row_bytes, "right": width - 1, "bottom": height - 1}
    start = bytes(Header.build(header | {"palette": px.full_palette(colours, 4).tobytes()}))
    tail = _MARKER + px.full_palette(colours, 8).tobytes() if depth == 8 else b""
    return start + _pack(lines.reshape(-1), row_bytes) + tail


def _check(header: Any, name: str) -> tuple[int, int]:
    """Check that the picture is one that can be read, and return its width and height."""
    if header.magic != MAGIC:
        raise bad(name, 0, "this is not a PCX picture: those start with $0A")
    if header.packing > 1:
        raise bad(name, 2, f"PCX has no packing method {header.packing}")
    if (header.bits, header.planes) in _TRUE_COLOUR:
        what = f"a true-colour PCX picture ({header.bits * header.planes} bits a pixel)"
        raise bad(name, 3, f"this is {what}; only those of up to 256 colours can be read")
    if (header.bits, header.planes) not in _DEPTHS:
        raise bad(name, 3, f"PCX has no depth of {header.bits} bits in {header.planes} planes")
    width, height = header.right - header.left + 1, header.bottom - header.top + 1
    check_size(width, height, name, "offset 4")
    room = header.row_bytes * 8 // header.bits
    # Some programs stored the width where the last column belongs.
    if room < max(1, width - 1):
        raise bad(name, 66, f"a row of {header.row_bytes} bytes cannot hold {width} pixels")
    if room * height > 2 * MAX_PIXELS:
        raise bad(name, 66, f"{height} rows of {header.row_bytes} bytes pass the limit of {MAX_PIXELS:,} pixels")
    return min(width, room), height


def _body(data: bytes, packed: int, size: int) -> tuple[Bytes, int]:
    """Return about `size` bytes of rows, or as many as there are, and the offset after them."""
    codes = px.after(data, _DATA_AT)
    if not packed:
        return codes[:size], min(len(data), _DATA_AT + size)
    # Two codes a byte is the worst packing; the rest allows for empty runs.
    codes = codes[: 3 * size + 1024]
    is_count = _counts(codes)
    values = np.flatnonzero(~is_count)
    lengths = np.ones(len(codes), np.uint8)
    lengths[1:] += is_count[:-1] * ((codes[:-1] & _LONGEST_RUN) - np.uint8(1))
    lengths = lengths.take(values)
    used = int(lengths.cumsum(dtype=np.uint32).searchsorted(np.uint32(size))) + 1
    end = int(values[used - 1]) + 1 if used <= len(values) else len(codes)
    return codes.take(values[:used]).repeat(lengths[:used]), _DATA_AT + end


def _counts(codes: Bytes) -> NDArray[np.bool_]:
    """Find the bytes that are counts: in an unbroken stretch of high bytes, the first, the third and so on."""
    # With a bit for each byte in one long number, adding a stretch's first bit carries through it and clears it.
    packed = np.packbits(codes >= _RUN, bitorder="little").tobytes()
    high = int.from_bytes(packed, "little")
    even = int.from_bytes(b"\x55" * len(packed), "little")
    starts = high & ~(high << 1)
    odd_stretches = high & (high + (starts & even))
    counts = (high & (even ^ odd_stretches)).to_bytes(len(packed), "little")
    return np.unpackbits(px.after(counts, 0), count=len(codes), bitorder="little").astype(np.bool_)


def _pack(values: Bytes, row_bytes: int) -> bytes:
    """Pack bytes into runs, none of which leaves its row or plane."""
    index = np.arange(len(values))
    new = index % row_bytes == 0
    new[1:] |= values[1:] != values[:-1]
    starts = np.flatnonzero((index - np.maximum.accumulate(index * new)) % _LONGEST_RUN == 0)
    counts = np.diff(starts, append=len(values))
    pairs = np.stack([(_RUN | counts).astype(np.uint8), values[starts]], axis=1)
    wanted = np.ones(pairs.shape, bool)
    wanted[:, 0] = (counts > 1) | (values[starts] >= _RUN)
    return pairs[wanted].tobytes()


def _header_palette(header: Any) -> Bytes:
    depth = header.bits * header.planes
    colours = px.after(header.palette, 0).reshape(16, 3)[: 1 << depth]
    if depth == 1:
        return px.BLACK_AND_WHITE.copy()
    if (header.bits, header.planes) == (2, 1) and not colours[2:].any():
        return PC_COLOURS[_cga_colours(header)]
    return (PC_COLOURS[: 1 << depth] if (colours == colours[0]).all() else colours).copy()


def _cga_colours(header: Any) -> list[int]:
    """Give the background that the first entry names, and the three CGA colours that the second does (FM-17)."""
    flags, green, blue = header.palette[3:6]
    if header.palette_kind:
        # Later programs stored the second entry as a colour: green for one palette, and cyan for the other.
        three = _GREEN_RED_BROWN if green > blue else _CYAN_MAGENTA_GREY
        bright = max(green, blue) > 200
    else:
        three = _CYAN_MAGENTA_GREY if flags & _SECOND_PALETTE else _GREEN_RED_BROWN
        if not flags & _COLOUR_BURST:
            three = _CYAN_RED_GREY
        bright = flags & _BRIGHT
    return [header.palette[0] >> 4, *(colour + 8 if bright else colour for colour in three)]


def _last_palette(data: bytes, end: int, name: str) -> Bytes:
    """Return the 256 colours that follow the rows, which end at `end`, or greys if there are none."""
    tail = data[end:]
    if len(tail) < _PALETTE_BYTES:
        if tail.startswith(_MARKER):
            raise cut_short(name, len(data), "the palette")
        return px.GREYS.copy()
    last = len(tail) - _PALETTE_BYTES
    if last <= 1:
        start = last  # the marker may be missing or wrong
    elif tail.startswith(_MARKER) and not tail[1 + _PALETTE_BYTES :].strip(FILLER):
        start = 1
    elif tail[last - 1 : last] == _MARKER:
        start = last
    elif not tail[_PALETTE_BYTES:].strip(FILLER):
        start = 0
    else:
        start = tail.find(_MARKER, 0, last) + 1 or last
    return px.after(tail, start)[:_PALETTE_BYTES].reshape(256, 3).copy()
