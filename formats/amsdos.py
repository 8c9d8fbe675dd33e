"""The header that the Amstrad CPC puts before a binary or BASIC file on disc (SG-114)."""

import re
from typing import NamedTuple

from construct import Bytes, Int8ul, Int16ul, Int24ul, Padding, Struct

from formats.binary import bad, cut_short, read
from formats.text import printable

BASIC, PROTECTED_BASIC, BINARY = range(3)
KINDS = {BASIC: "BASIC", PROTECTED_BASIC: "protected BASIC", BINARY: "binary"}

Fields = Struct(
    "user" / Int8ul,
    "stem" / Bytes(8),
    "suffix" / Bytes(3),
    Padding(6),
    "kind" / Int8ul,
    Padding(2),
    "load" / Int16ul,
    Padding(1),
    "short_length" / Int16ul,
    "entry" / Int16ul,
    Padding(36),
    "length" / Int24ul,
)
Header = Struct("fields" / Bytes(Fields.sizeof()), "checksum" / Int16ul, Padding(59))
HEADER_BYTES: int = Header.sizeof()
# The length's third byte is then below every character, so a text whose sum happens to fit is not taken for a header.
MAX_LENGTH = 2**19
_NAME = re.compile(r"([!-\-/-~]{1,8})(?:\.([!-\-/-~]{0,3}))?")


class File(NamedTuple):
    """A file's content, with what its AMSDOS header says about it."""

    user: int
    name: str
    kind: int
    """One of KINDS, as a rule."""
    load: int
    entry: int
    data: bytes


def recognise(data: bytes) -> bool:
    """Tell whether the bytes start with an AMSDOS header whose checksum is right."""
    if len(data) < HEADER_BYTES:
        return False
    header = Header.parse(data[:HEADER_BYTES])
    return bool(0 < sum(header.fields) == header.checksum and Fields.parse(header.fields).length <= MAX_LENGTH)


def parse(data: bytes, name: str) -> File:
    """Read the header, and as much data as it announces."""
    header = read(Header, data, name, "the AMSDOS header")
    if not any(header.fields):
        raise bad(name, 0, "there is no AMSDOS header: the file starts with zeros")
    if sum(header.fields) != header.checksum:
        raise bad(name, 67, "there is no AMSDOS header, or it is damaged: the checksum is wrong")
    fields = Fields.parse(header.fields)
    # Some tools fill in only one of the two lengths.
    lengths = [length for length in (fields.length, fields.short_length) if length] or [0]
    if lengths[0] <= MAX_LENGTH and lengths[0] % 2**16 == fields.short_length:
        del lengths[1:]
    length = next((length for length in lengths if HEADER_BYTES + length <= len(data)), None)
    if length is None:
        raise cut_short(name, len(data), f"the {lengths[0]:,} bytes that its AMSDOS header announces")
    title = f"{_text(fields.stem)}.{_text(fields.suffix)}".removesuffix(".")
    return File(fields.user, title, fields.kind, fields.load, fields.entry, data[HEADER_BYTES : HEADER_BYTES + length])


def build(file: File) -> bytes:
    """Return a file's header and data, without padding."""
    parts = _NAME.fullmatch(file.name)
    if not parts:
        raise ValueError(f"{file.name!r} is not a name of up to 8 and 3 ASCII characters")
    numbers = {"user": file.user, "kind": file.kind, "load": file.load, "entry": file.entry, "length": len(file.data)}
    for (field, number), most in zip(numbers.items(), (255, 255, 0xFFFF, 0xFFFF, MAX_LENGTH), strict=True):
        if not 0 <= number <= most:
            raise ValueError(f"an AMSDOS file's {field} must be from 0 to {most:,}, not {number:,}")
    stem, suffix = (part.upper().encode() for part in parts.groups(""))
    rest = {"stem": stem.ljust(8), "suffix": suffix.ljust(3), "short_length": len(file.data) % 2**16}
    fields = Fields.build(numbers | rest)
    return bytes(Header.build({"fields": fields, "checksum": sum(fields)})) + file.data


def _text(raw: bytes) -> str:
    """Decode a part of a name, without the flags in its top bits and without control characters."""
    return printable(bytes(byte & 0x7F for byte in raw).decode().rstrip(" \0"))
