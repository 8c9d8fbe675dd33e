"""What the readers of pictures and sounds share: headers, and errors that name an offset."""

import zlib
from typing import Any

from construct import Bytes, GreedyBytes, Int16ul, Int32ul, Struct

from formats.errors import BadFile, CutShort

FILLER = b"\0\x1a\xe5"
"""What copying programs padded a file's last block with."""
VOUCHED_BODY = 12
_Vouched = Struct("magic" / Bytes(6), "version" / Int16ul, "crc" / Int32ul, "body" / GreedyBytes)


def bad(name: str, offset: int, cause: str) -> BadFile:
    return BadFile(name, f"offset {offset}", cause)


def cut_short(name: str, offset: int, what: str) -> CutShort:
    return CutShort(name, f"offset {offset}", f"the file ends before the end of {what}")


def read(layout: Any, data: bytes, name: str, what: str, offset: int = 0) -> Any:
    """Parse a construct layout of fixed size."""
    end = offset + layout.sizeof()
    if len(data) < end:
        raise cut_short(name, len(data), what)
    return layout.parse(data[offset:end])


def vouched(magic: bytes, version: int, body: bytes) -> bytes:
    """A map of ours: six bytes of magic, its version, the body's CRC-32, and the body."""
    return bytes(_Vouched.build({"magic": magic, "version": version, "crc": zlib.crc32(body), "body": body}))


def vouched_body(data: bytes, name: str, version: int, least: int = 0, what: str = "") -> bytes:
    """The magic is the caller's to check. `what` takes up the file to offset `least`."""
    if len(data) < VOUCHED_BODY:
        raise cut_short(name, len(data), "a map's header")
    head = _Vouched.parse(data)
    if head.version != version:
        raise bad(name, 6, f"its format is version {head.version}, and this release reads {version}")
    if len(data) < least:
        raise cut_short(name, len(data), what)
    if zlib.crc32(head.body) != head.crc:
        raise bad(name, 8, "this map is damaged: its checksum is wrong")
    return bytes(head.body)
