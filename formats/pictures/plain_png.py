"""PNG with numpy and zlib alone, for where there is no Pillow. It reads the same pixels as Pillow does.

A browser's own decoder cannot take its place: it answers only later, while a replay reads its picture within a frame,
and its canvas rounds whatever is half transparent.
"""

import re
import struct
import zlib
from typing import NamedTuple

import numpy as np

from formats.errors import BadFile
from formats.libraries import NEEDS_DESKTOP
from formats.picture import Bytes, check_size
from formats.pictures.pixels import full_palette, units, unpack

MAGIC = b"\x89PNG\r\n\x1a\n"
_MAX_PIXELS, _MAX_SIDE = 2**24, 2**14
_GREY, _RGB, _INDEXED, _GREY_ALPHA, _RGBA = 0, 2, 3, 4, 6
_CHANNELS = {_GREY: 1, _RGB: 3, _INDEXED: 1, _GREY_ALPHA: 2, _RGBA: 4}
_DEPTHS = {_GREY: (1, 2, 4, 8, 16), _INDEXED: (1, 2, 4, 8)}
_ADAM7 = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
"""The passes of an interlaced picture: the first column and row, and the steps across and down."""
_ORIENTATION_TAG = 0x112
_QUARTER_TURNS = {3: 2, 4: 2, 5: 1, 6: 3, 7: 3, 8: 1}
_MIRRORED = 2, 4, 5, 7


class Png(NamedTuple):
    """A picture as red, green and blue, on white where it is transparent."""

    rgb: Bytes
    indexed: tuple[Bytes, Bytes] | None
    """Its own indexes and palette, if it has those and no transparency."""
    orientation: int
    """EXIF's number for how it is stored."""

    def upright(self) -> Bytes:
        """Return the picture turned as its orientation says."""
        rgb = self.rgb[:, ::-1] if self.orientation in _MIRRORED else self.rgb
        return np.ascontiguousarray(np.rot90(rgb, _QUARTER_TURNS.get(self.orientation, 0)))


def build(rgb: Bytes) -> bytes:
    """Return the file of a true-colour picture."""
    height, width, _ = rgb.shape
    lines = np.pad(rgb.reshape(height, -1), ((0, 0), (1, 0)))
    header = struct.pack(">IIBB3x", width, height, 8, _RGB)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(lines.tobytes()), b"IEND"
    return MAGIC + b"".join((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)


def parse(data: bytes, name: str) -> Png:
    """Read a picture, or raise `BadFile`."""
    try:
        return _parse(_chunks(data), name)
    except (KeyError, ValueError, struct.error, zlib.error):
        raise BadFile(name, "", "this PNG picture is damaged or cut short: it cannot be unpacked") from None


def _chunks(data: bytes) -> dict[bytes, bytes]:
    """Return the contents of the chunks, those of one kind joined."""
    found: dict[bytes, list[bytes]] = {}
    at = len(MAGIC)
    while b"IEND" not in found:
        size, kind = struct.unpack_from(">I4s", data, at)
        end = at + 8 + size
        if zlib.crc32(data[at + 4 : end]).to_bytes(4) != data[end : end + 4]:
            raise ValueError
        found.setdefault(kind, []).append(data[at + 8 : end])
        at = end + 4
    return {kind: b"".join(parts) for kind, parts in found.items()}


def _parse(chunks: dict[bytes, bytes], name: str) -> Png:
    width, height, depth, colour_type, is_interlaced = struct.unpack(">IIBB2x?", chunks[b"IHDR"])
    check_size(width, height, name, "its header")
    if width * height > _MAX_PIXELS or max(width, height) > _MAX_SIDE:
        raise BadFile(name, "its header", f"a picture as large as {width} x {height} {NEEDS_DESKTOP}")
    if depth not in _DEPTHS.get(colour_type, (8, 16)):
        raise ValueError
    samples = np.empty((height, width, _CHANNELS[colour_type]), np.uint8)
    _fill(samples, chunks[b"IDAT"], depth, is_interlaced)

    transparent = chunks.get(b"tRNS", b"")
    if colour_type == _INDEXED:
        indexes, palette = samples[..., 0], full_palette(np.frombuffer(chunks[b"PLTE"], np.uint8), 8)
        alpha = np.frombuffer(transparent[:256].ljust(256, b"\xff"), np.uint8)
        rgb = _on_white(palette, alpha[:, None])[indexes]
        return Png(rgb, None if transparent else (indexes, palette), _orientation(chunks))
    if depth < 8:
        samples *= np.uint8(255 // (2**depth - 1))
    if colour_type in (_GREY_ALPHA, _RGBA):
        samples = _on_white(samples[..., :-1], samples[..., -1:])
    elif transparent and (colour_type, depth) != (_GREY, 16):
        # As Pillow does, this compares the colour's low bytes with samples that have been scaled to 8 bits.
        colour = np.frombuffer(transparent, np.uint8)[1::2]
        samples[(samples == (colour * np.uint8(255) if depth == 1 else colour)).all(axis=2)] = 255
    return Png(np.broadcast_to(samples, (height, width, 3)).copy(), None, _orientation(chunks))


def _fill(samples: Bytes, packed: bytes, depth: int, is_interlaced: bool) -> None:
    """Unpack the picture's data into its samples. Of 16 bits, the high 8 are kept."""
    stream = zlib.decompressobj()
    for left, top, across, down in _ADAM7 if is_interlaced else [(0, 0, 1, 1)]:
        part = samples[top::down, left::across]
        height, width, channels = part.shape
        if not part.size:
            continue
        line_bytes = 1 + units(width * channels * depth, 8)
        lines = np.frombuffer(stream.decompress(packed, height * line_bytes), np.uint8).reshape(height, line_bytes)
        packed = stream.unconsumed_tail
        values = lines[:, 1::2] if depth == 16 else lines[:, 1:]
        values = _unfiltered(values.reshape(height, -1, channels), lines[:, :1])
        part[:] = values if depth >= 8 else unpack(values[..., 0], depth)[:, :width, None]


def _unfiltered(differences: Bytes, filters: Bytes) -> Bytes:
    """Undo each row's filter. A pixel needs only those left of and above it, so a whole diagonal is done at once."""
    if filters.max() > 4:
        raise ValueError
    height, width, channels = differences.shape
    framed = np.pad(differences, ((1, 0), (1, 0), (0, 0)))
    pixels = framed.reshape(-1, channels)
    for diagonal in range(height + width - 1):
        top, bottom = max(0, diagonal - width + 1), min(height, diagonal + 1)
        start = width + 2 + diagonal + top * width
        here, left, above, corner = (
            pixels[start - back :: width][: bottom - top] for back in (0, 1, width + 1, width + 2)
        )
        a, b, c = left.astype(np.int16), above.astype(np.int16), corner.astype(np.int16)
        off_a, off_b, off_c = abs(b - c), abs(a - c), abs(a + b - 2 * c)
        paeth = np.where((off_a <= off_b) & (off_a <= off_c), a, np.where(off_b <= off_c, b, c))
        here += np.choose(filters[top:bottom], (np.zeros_like(a), a, b, (a + b) >> 1, paeth)).astype(np.uint8)
    return framed[1:, 1:]


def _on_white(colours: Bytes, alpha: Bytes) -> Bytes:
    darkness = (255 - colours).astype(np.uint16) * alpha
    mixed: Bytes = 255 - ((darkness + 127) // 255).astype(np.uint8)
    return mixed


def _orientation(chunks: dict[bytes, bytes]) -> int:
    """Return the orientation that the EXIF data give, or else the XMP data, or else 1."""
    exif = chunks.get(b"eXIf", b"")
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (at,) = struct.unpack_from(order + "I", exif, 4)
        (count,) = struct.unpack_from(order + "H", exif, at)
        for tag, value in struct.iter_unpack(order + "H6xH2x", exif[at + 2 : at + 2 + 12 * count]):
            if tag == _ORIENTATION_TAG:
                return int(value)
    except struct.error:
        pass  # The picture is of use without them.
    found = re.search(rb'tiff:Orientation(?:="|>)([0-9])', chunks.get(b"iTXt", b""))
    return int(found[1]) if found else 1
