"""Windows and OS/2 bitmaps of up to 256 colours (FM-14)."""

from typing import Any

import construct
import numpy as np
from construct import Computed, Default, Int16ul, Int32sl, Int32ul, Padding, Struct

from formats.binary import bad, cut_short, read
from formats.errors import BadFile
from formats.picture import MAX_PIXELS, Bytes, Picture, check_size
from formats.pictures import pixels as px

MAGIC = b"BM"
FileHeader = Struct(
    "magic" / Default(construct.Bytes(2), MAGIC),
    "size" / Int32ul,
    Padding(4),
    "data_at" / Int32ul,
    "info_bytes" / Int32ul,
)
Core = Struct(
    "width" / Int16ul,
    "height" / Int16ul,
    "planes" / Int16ul,
    "bits" / Int16ul,
    "packing" / Computed(0),
    "colours" / Computed(0),
)
# Every later header starts so. OS/2 2.x may stop after any field from `bits` on.
Info = Struct(
    "width" / Int32sl,
    "height" / Int32sl,
    "planes" / Default(Int16ul, 1),
    "bits" / Int16ul,
    "packing" / Default(Int32ul, 0),
    "data_bytes" / Int32ul,
    Padding(8),  # pixels to the metre
    "colours" / Int32ul,
    Padding(4),
)
_INFO_AT, _FIELDS_AT, _CORE_BYTES, _INFO_BYTES = 14, 18, 12, 40
_HEADER_SIZES = {_CORE_BYTES, *range(16, 65, 2), 108, 124}
_WINDOWS_SIZES = {40, 52, 56, 108, 124}
_RLE_BITS = {1: 8, 2: 4}
_FOREIGN_PACKINGS = {3: "OS/2's Huffman code", 4: "JPEG", 5: "PNG"}
_END_OF_ROW, _END_OF_PICTURE, _MOVE = range(3)


def recognise(data: bytes) -> bool:
    """Tell whether the bytes have the signature, and a second header of a known size."""
    return data.startswith(MAGIC) and len(data) >= 26 and FileHeader.parse(data[:18]).info_bytes in _HEADER_SIZES


def is_true_colour(data: bytes) -> bool:
    """Tell whether the bytes are a bitmap without a palette, which `parse` refuses."""
    if not recognise(data):
        return False
    try:
        _info(data, FileHeader.parse(data[:18]), "")
    except BadFile as error:
        return "true-colour" in error.cause
    return False


def parse(data: bytes, name: str) -> Picture:
    """Read a bitmap. docs/formats.md lists the faults that are tolerated."""
    header = read(FileHeader, data, name, "the BMP header")
    info = _info(data, header, name)
    width, height = info.width, abs(info.height)
    check_size(width, height, name, f"offset {_FIELDS_AT}")
    row_bytes = _row_bytes(width, info.bits)

    palette_at = _INFO_AT + header.info_bytes
    stated = info.colours if 0 < info.colours <= 256 else 1 << info.bits
    entry = _entry_bytes(header, data[palette_at : header.data_at], stated)
    palette_end = palette_at + entry * stated
    start = header.data_at
    fitting = () if info.packing else (len(data) - height * row_bytes, len(data) - height * row_bytes - 2)
    if not palette_at < start < len(data) or (palette_end in fitting and start not in fitting):
        start = palette_end
    if palette_at in fitting[:1] and header.data_at == palette_at:
        start = palette_at
    if start > len(data):
        raise cut_short(name, len(data), "the palette")
    count = (min(start, palette_end) - palette_at) // entry
    colours = px.after(data, palette_at)[: count * entry].reshape(count, entry)[:, 2::-1]
    if not count:
        colours = px.GREYS[:: 255 // ((1 << info.bits) - 1)]

    order = -1 if info.height > 0 else 1
    if info.packing:
        pixels = _unpack(data, start, width, height, info.bits, name)[::order]
    else:
        lines = px.rows(px.after(data, start), height, row_bytes, name, len(data))
        pixels = px.unpack(lines[::order, : px.units(width * info.bits, 8)], info.bits)[:, :width]
    return Picture(np.ascontiguousarray(pixels), px.full_palette(colours, info.bits))


def build(picture: Picture) -> bytes:
    """Return a picture as an unpacked bitmap of 1, 4 or 8 bits."""
    pixels, colours, bits = px.writable(picture)
    height, width = pixels.shape
    if pixels.size > MAX_PIXELS:
        raise ValueError(f"{width} x {height} is more than the limit of {MAX_PIXELS:,} pixels")
    palette = np.pad(px.full_palette(colours, bits)[:, ::-1], ((0, 0), (0, 1))).tobytes()
    body = px.pack(pixels[::-1], bits, _row_bytes(width, bits)).tobytes()
    start = _INFO_AT + _INFO_BYTES + len(palette)
    header = FileHeader.build({"size": start + len(body), "data_at": start, "info_bytes": _INFO_BYTES})
    info = Info.build({"width": width, "height": height, "bits": bits, "data_bytes": len(body), "colours": 1 << bits})
    return b"".join([header, info, palette, body])


def _entry_bytes(header: Any, palette: bytes, colours: int) -> int:
    """Give the size of a palette entry. Some programs kept OS/2 1.x's three bytes under a later header."""
    if header.info_bytes == _CORE_BYTES:
        return 3
    if len(palette) != 3 * colours:
        return 4
    # A Windows palette that is a quarter short has the same length, but a zero after each colour.
    is_short_palette = header.info_bytes in _WINDOWS_SIZES and len(palette) % 4 == 0 and not any(palette[3::4])
    return 4 if is_short_palette else 3


def _row_bytes(width: int, bits: int) -> int:
    return 4 * px.units(width * bits, 32)


def _info(data: bytes, header: Any, name: str) -> Any:
    """Read the second header, and check that the picture is one that can be read."""
    if header.magic != MAGIC:
        raise bad(name, 0, "this is not a BMP picture: those start with BM")
    if header.info_bytes not in _HEADER_SIZES:
        raise bad(name, _INFO_AT, f"no kind of BMP has a header of {header.info_bytes} bytes")
    if len(data) < _INFO_AT + header.info_bytes:
        raise cut_short(name, len(data), "the BMP header")
    core = header.info_bytes == _CORE_BYTES
    info = (Core if core else Info).parse(data[_FIELDS_AT : _INFO_AT + header.info_bytes].ljust(_INFO_BYTES, b"\0"))
    bits_at = 24 if core else 28
    if info.bits in (16, 24, 32, 64):
        what = f"a true-colour BMP picture ({info.bits} bits a pixel)"
        raise bad(name, bits_at, f"this is {what}; only those of up to 256 colours can be read")
    if info.packing in _FOREIGN_PACKINGS:
        raise bad(name, 30, f"this BMP picture is packed with {_FOREIGN_PACKINGS[info.packing]}, which cannot be read")
    if info.bits not in (1, 2, 4, 8):
        raise bad(name, bits_at, f"BMP has no depth of {info.bits} bits")
    if info.packing and _RLE_BITS.get(info.packing) != info.bits:
        raise bad(name, 30, f"BMP has no packing method {info.packing} for a depth of {info.bits} bits")
    return info


def _unpack(data: bytes, at: int, width: int, height: int, bits: int, name: str) -> Bytes:
    """Unpack run-length rows in the file's order.

    What passes a row's end is dropped, and what is skipped is index 0.
    """
    values = data if bits == 8 else px.unpack(px.after(data, 0), bits).tobytes()
    each = 8 // bits
    pixels = bytearray(width * height)
    x = y = 0
    while y < height:
        if at + 2 > len(data):
            if y < height - 1 or not (x or y):
                raise cut_short(name, len(data), f"the picture: it has {y} of {height} rows")
            break
        count, code = data[at], data[at + 1]
        at += 2
        if count:
            run = values[(at - 1) * each : at * each] * count
        elif code == _END_OF_ROW:
            x, y = 0, y + 1
            continue
        elif code == _END_OF_PICTURE:
            break
        elif code == _MOVE:
            right, up = data[at : at + 2].ljust(2, b"\0")
            x, y, at = x + right, y + up, at + 2
            continue
        else:
            count = code
            run = values[at * each : at * each + count]
            at += 2 * px.units(count, 2 * each)
        if x < width:
            run = run[: min(count, width - x)]
            pixels[y * width + x : y * width + x + len(run)] = run
        x += count
    return np.frombuffer(pixels, np.uint8).reshape(height, width)
