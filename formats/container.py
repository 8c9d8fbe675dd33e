"""The file that holds a save, a recording or a mail turn: a signature, then checksummed chunks."""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, TypeVar

import msgspec
from construct import Bytes, Const, Int16ul, Struct

from formats.errors import BadFile, CutShort

T = TypeVar("T")

MAX_CHUNK_BYTES = 20 * 2**20
MAGIC = b"RETRO\x1a"
SAVE, RECORDING, MAIL, LEDGER = b"SV", b"RC", b"ML", b"LG"
VERSIONS = {SAVE: 1, RECORDING: 2, MAIL: 1, LEDGER: 1}
"""What this release writes. It reads the earlier versions too."""
_KINDS = {SAVE: "save", RECORDING: "recording", MAIL: "mail turn", LEDGER: "mail ledger"}

Signature = Struct(Const(MAGIC), "kind" / Bytes(2), "version" / Int16ul)
# The length stands twice, once inverted, so that a damaged one is not taken for a file cut short.
# Parsed for every action of a recording, where construct would be slow.
_HEAD = struct.Struct("<III")
_SIGNATURE_BYTES: int = Signature.sizeof()
_HEAD_BYTES = _HEAD.size


class Chunk(NamedTuple):
    """One chunk's unpacked data, and its offset in the file."""

    offset: int
    data: bytes

    @property
    def place(self) -> str:
        """The chunk's offset as an error message gives it."""
        return f"offset {self.offset}"


def signature(kind: bytes) -> bytes:
    """Return the first bytes of a file of some kind."""
    return bytes(Signature.build({"kind": kind, "version": VERSIONS[kind]}))


def kind_of(start: bytes) -> bytes | None:
    """Return the kind of container that starts with these bytes, or None."""
    return next((kind for kind in _KINDS if start.startswith(MAGIC + kind)), None)


def resembles(data: bytes, kind: bytes) -> bool:
    """Tell whether a file starts as that kind does, but for damage to a byte or two of the magic."""
    return data[len(MAGIC) :].startswith(kind) and not is_foreign(data)


def is_foreign(data: bytes) -> bool:
    """Tell whether a file is somebody else's, and not one of ours that is whole, damaged or cut short."""
    return sum(ours != found for ours, found in zip(MAGIC, data, strict=False)) > min(2, len(data) // 3)


def chunk(data: bytes) -> bytes:
    """Return data as a chunk: compressed, after its length and checksum."""
    packed = zlib.compress(data, 3)
    return _HEAD.pack(len(packed), len(packed) ^ 0xFFFFFFFF, zlib.crc32(packed)) + packed


def chunks(file: BinaryIO, name: str, kind: bytes) -> Iterator[Chunk]:
    """Check a file's signature, and yield its chunks. Each is read only when it is asked for."""
    _check_signature(file.read(_SIGNATURE_BYTES), name, kind)
    offset = _SIGNATURE_BYTES
    while raw := file.read(_HEAD_BYTES):
        place = f"offset {offset}"
        if len(raw) < _HEAD_BYTES:
            raise cut_short(name, place, kind)
        length, inverse, crc = _HEAD.unpack(raw)
        if length ^ inverse != 0xFFFFFFFF or length > MAX_CHUNK_BYTES:
            raise damaged(name, place, kind, "a chunk's length is wrong")
        packed = file.read(length)
        if len(packed) < length:
            raise cut_short(name, place, kind)
        if zlib.crc32(packed) != crc:
            raise damaged(name, place, kind, "a chunk's checksum is wrong")
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(packed, MAX_CHUNK_BYTES)
        except zlib.error:
            data = b""
        if not unpacker.eof:
            raise damaged(name, place, kind, "a chunk cannot be unpacked")
        yield Chunk(offset, data)
        offset += _HEAD_BYTES + length


def whole_chunks_size(data: bytes) -> int:
    """Return how many bytes of a sound file remain without a last chunk that was cut short."""
    size = _SIGNATURE_BYTES
    while size + _HEAD_BYTES <= len(data):
        end = size + _HEAD_BYTES + _HEAD.unpack_from(data, size)[0]
        if end > len(data):
            break
        size = end
    return size


def pack(kind: bytes, content: object) -> bytes:
    """Return a whole file of one chunk, which holds `content` as MessagePack."""
    return signature(kind) + chunk(msgspec.msgpack.encode(content))


def unpack(data: bytes, name: str, kind: bytes, content: type[T]) -> T:
    """Read a file of one chunk as a value of the type `content`."""
    every = chunks(io.BytesIO(data), name, kind)
    if (only := next(every, None)) is None:
        raise cut_short(name, f"offset {len(data)}", kind)
    if extra := next(every, None):
        raise damaged(name, extra.place, kind, "there is more after the game")
    try:
        return msgspec.msgpack.decode(only.data, type=content)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise damaged(name, only.place, kind, str(error)) from None


def damaged(name: str, place: str, kind: bytes, cause: str) -> BadFile:
    """Return the error for a damaged file of some kind."""
    return BadFile(name, place, f"this {_KINDS[kind]} is damaged: {cause}")


def cut_short(name: str, place: str, kind: bytes) -> CutShort:
    """Return the error for a file of some kind whose end is missing."""
    return CutShort(name, place, f"this {_KINDS[kind]} is damaged: it was cut short")


def _check_signature(raw: bytes, name: str, kind: bytes) -> None:
    if len(raw) < _SIGNATURE_BYTES and raw.startswith((MAGIC + kind)[: len(raw)]):
        raise cut_short(name, f"offset {len(raw)}", kind)
    found = kind_of(raw)
    if found is None:
        raise BadFile(name, "offset 0", f"this is not a {_KINDS[kind]}, or its start is damaged")
    if found != kind:
        raise BadFile(name, "offset 0", f"this is a {_KINDS[found]}, not a {_KINDS[kind]}")
    version = Signature.parse(raw).version
    if not 1 <= version <= VERSIONS[kind]:
        cause = f"its format is version {version} and this release writes {VERSIONS[kind]}: it is newer, or damaged"
        raise BadFile(name, "offset 8", cause)
