"""Helpers for the readers of binary files: headers, checksums, and errors that name an offset."""

import zlib
from typing import Any

from construct import Bytes, GreedyBytes, Int16ul, Int32ul, Struct

from formats.errors import BadFile, CutShort

FILLER = b"\0\x1a\xe5"
"""What copying programs padded a file's last block with."""
MAP_HEADER_BYTES = 12
_MapFile = Struct("magic" / Bytes(6), "version" / Int16ul, "crc" / Int32ul, "body" / GreedyBytes)


def bad(name: str, offset: int, cause: str) -> BadFile:
    """Return the error for a fault at an offset."""
    return BadFile(name, f"offset {offset}", cause)


def cut_short(name: str, offset: int, what: str) -> CutShort:
    """Return the error for a file that ends at an offset, in the middle of `what`."""
    return CutShort(name, f"offset {offset}", f"the file ends before the end of {what}")


def read(layout: Any, data: bytes, name: str, what: str, offset: int = 0) -> Any:
    """Parse a construct layout of fixed size at an offset. `what` names it if the file ends too soon."""
    end = offset + layout.sizeof()
    if len(data) < end:
        raise cut_short(name, len(data), what)
    return layout.parse(data[offset:end])


def with_map_header(magic: bytes, version: int, body: bytes) -> bytes:
    """Return one of our map files: six bytes of magic, the version, the body's CRC-32, and the body."""
    return bytes(_MapFile.build({"magic": magic, "version": version, "crc": zlib.crc32(body), "body": body}))


def map_body(data: bytes, name: str, version: int, min_bytes: int = 0, what: str = "") -> bytes:
    """Return the body of one of our map files, once its version, length and checksum are found right.

    The caller checks the magic. `what` names the content that fills the first `min_bytes` of the file.
    """
    if len(data) < MAP_HEADER_BYTES:
        raise cut_short(name, len(data), "a map's header")
    head = _MapFile.parse(data)
    if head.version != version:
        raise bad(name, 6, f"its format is version {head.version}, and this release reads {version}")
    if len(data) < min_bytes:
        raise cut_short(name, len(data), what)
    if zlib.crc32(head.body) != head.crc:
        raise bad(name, 8, "this map is damaged: its checksum is wrong")
    return bytes(head.body)
