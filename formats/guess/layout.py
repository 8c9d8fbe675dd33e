"""The layouts in which a file's bytes may make a grid of cells, and reading a grid by its layout."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formats.picture import Bytes
from formats.pictures import cpc
from formats.pictures import pixels as px

Cells = NDArray[np.uint16]

MAX_NUMBER = 2**16 - 1
_NUMBER = re.compile(rb"(?:0[xX]|\$|&[hH]?)([0-9a-fA-F]{1,8})|(-?[0-9]{1,9})")


class Encoding(StrEnum):
    """How cells are stored. The values are the names that `--json` prints."""

    TEXT = "text"
    NUMBERS = "numbers"
    PACKED = "packed"
    LITTLE_ENDIAN = "little-endian"
    BIG_ENDIAN = "big-endian"
    AMSTRAD = "amstrad"
    AMSTRAD_SCREEN = "amstrad-screen"
    PLANES_BY_BYTE = "planes-by-byte"
    PLANES_BY_WORD = "planes-by-word"
    PLANES_BY_ROW = "planes-by-row"
    PLANES_WHOLE = "planes-whole"


TEXTS = (Encoding.TEXT, Encoding.NUMBERS)
WORDS = (Encoding.LITTLE_ENDIAN, Encoding.BIG_ENDIAN)
PLANES = (Encoding.PLANES_BY_BYTE, Encoding.PLANES_BY_WORD, Encoding.PLANES_BY_ROW, Encoding.PLANES_WHOLE)


class Layout(NamedTuple):
    """One way to read a file: as parts (levels or tiles) of `height` rows, each of `width` cells."""

    encoding: Encoding
    bits: int
    """A cell's size, or the number of planes."""
    width: int
    offset: int = 0
    height: int = 0
    """0 for all the rows that the file has."""
    gap: int = 0
    """The bytes between one part and the next."""

    @property
    def width_step(self) -> int:
        """The number of cells that a row is a multiple of."""
        if self.encoding is Encoding.PLANES_BY_WORD:
            return 16
        return 8 if self.encoding in PLANES else max(1, 8 // self.bits)

    @property
    def row_bytes(self) -> int:
        """The size of a row in a binary file, with all its planes."""
        return self.width * self.bits // 8

    @property
    def plane_bytes(self) -> int:
        """How many bytes of one plane follow each other before the next plane's come."""
        sizes = {
            Encoding.PLANES_BY_WORD: 2,
            Encoding.PLANES_BY_ROW: self.width // 8,
            Encoding.PLANES_WHOLE: self.width // 8 * self.height,
        }
        return sizes.get(self.encoding, 1)

    @property
    def block_bytes(self) -> int:
        """The fewest bytes that can be turned into cells by themselves."""
        return self.bits * self.plane_bytes if self.encoding in PLANES else max(1, self.bits // 8)

    @property
    def cell_name(self) -> str:
        """The encoding and the cell's size in a few words."""
        mode = 0 if self.bits == 4 else 1
        names = {
            Encoding.TEXT: "characters",
            Encoding.NUMBERS: "numbers as text",
            Encoding.PACKED: {1: "1 bit", 8: "1 byte"}.get(self.bits, f"{self.bits} bits"),
            Encoding.LITTLE_ENDIAN: "2 bytes, low first",
            Encoding.BIG_ENDIAN: "2 bytes, high first",
            Encoding.AMSTRAD: f"CPC mode {mode}",
            Encoding.AMSTRAD_SCREEN: f"CPC mode {mode} screen",
            Encoding.PLANES_BY_BYTE: f"{self.bits} planes by byte",
            Encoding.PLANES_BY_WORD: f"{self.bits} planes by word",
            Encoding.PLANES_BY_ROW: f"{self.bits} planes by row",
            Encoding.PLANES_WHOLE: f"{self.bits} whole planes",
        }
        return names[self.encoding]


def read(data: bytes, layout: Layout) -> Cells:
    """Return the cells, shaped parts x rows x width. A last row or part that is not whole is left out."""
    if layout.encoding in TEXTS:
        rows = _text_rows(data, layout)
        height = min(layout.height or len(rows), len(rows))
        count = len(rows) // max(1, height)
        return rows[: count * height].reshape(count, height, layout.width)
    body = data[layout.offset :]
    if layout.encoding is Encoding.AMSTRAD_SCREEN and layout.row_bytes <= cpc.BANK_BYTES:
        body = cpc.in_line_order(body, layout.row_bytes)
    room = len(body) // layout.row_bytes
    if not room:
        return np.zeros((0, 0, layout.width), np.uint16)
    layout = layout._replace(height=min(layout.height or room, room))
    size = layout.height * layout.row_bytes
    count = (len(body) + layout.gap) // (size + layout.gap)
    parts = px.padded(body, count * (size + layout.gap)).reshape(count, -1)[:, :size]
    return unpack(parts.ravel(), layout).reshape(count, layout.height, layout.width)


def unpack(blocks: Bytes, layout: Layout) -> Cells:
    """Turn a whole number of a binary layout's blocks into one run of cells."""
    if layout.encoding in WORDS:
        return blocks.view("<u2" if layout.encoding is Encoding.LITTLE_ENDIAN else ">u2").astype(np.uint16)
    if layout.encoding in PLANES:
        planes = blocks.reshape(-1, layout.bits, layout.plane_bytes).transpose(1, 0, 2)
        cells = px.join_planes(planes.reshape(1, layout.bits, -1))
    elif layout.encoding is Encoding.PACKED:
        cells = px.unpack(blocks, layout.bits)
    else:
        cells = cpc.unpack(blocks.tobytes(), 0 if layout.bits == 4 else 1, 1)
    return cells.ravel().astype(np.uint16)


@lru_cache(maxsize=1)
def numbers(data: bytes) -> tuple[NDArray[np.int64], Cells]:
    """Return the offset and the value of each decimal or hexadecimal number in a text. -1 becomes 65,535."""
    found = list(_NUMBER.finditer(data))
    values = [int(match[2]) if match[2] else int(match[1], 16) for match in found]
    starts = np.array([match.start() for match in found], np.int64)
    return starts, (np.array(values, np.int64) & MAX_NUMBER).astype(np.uint16)


def _text_rows(data: bytes, layout: Layout) -> Cells:
    if layout.encoding is Encoding.NUMBERS:
        starts, values = numbers(data)
        cells = values[starts >= layout.offset]
        return cells[: len(cells) - len(cells) % layout.width].reshape(-1, layout.width)
    # Short lines are filled up with spaces, which must not make a huge grid of a small file.
    lines = data[layout.offset :].rstrip(b"\x1a").splitlines()[: 4 * len(data) // layout.width + 256]
    filled = b"".join(line[: layout.width].ljust(layout.width) for line in lines)
    return np.frombuffer(filled, np.uint8).astype(np.uint16).reshape(-1, layout.width)
