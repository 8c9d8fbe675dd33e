"""Borland's stroked fonts, .CHR, whose characters are lines from point to point."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from construct import BitsInteger, BitStruct, Byte, Bytes, Flag, Int8sl, Int16ul, Padding, Struct

from formats.binary import bad, cut_short, read

MAGIC = b"PK"
USUAL_START = MAGIC + b"\b\b"
"""The backspaces hid the signature from DOS's TYPE. Borland's loader does not need them."""
_END_OF_TEXT = b"\x1a"
_MAX_TEXT_BYTES = 256
_STROKED = b"+"
_STEP_BYTES = 2
_MAX_STEPS = 1000
"""In one character. The limit keeps a file whose characters never end from taking minutes."""

_Prefix = Struct("header_at" / Int16ul, "name" / Bytes(4), "data_bytes" / Int16ul)
_Header = Struct(
    "kind" / Bytes(1),
    "count" / Int16ul,
    Padding(1),
    "first" / Byte,
    "strokes_at" / Int16ul,
    "can_be_filled" / Flag,
    "cap_height" / Int8sl,
    "baseline" / Int8sl,
    "descender" / Int8sl,
    Padding(5),
)
_Step = BitStruct(
    "goes_to" / Flag, "x" / BitsInteger(7, signed=True), "pen_down" / Flag, "y" / BitsInteger(7, signed=True)
)

Stroke = tuple[tuple[int, int], ...]
"""Points joined by lines. They count from the character's origin, with y upward."""


class Glyph(NamedTuple):
    """A character's strokes, and how far on the next character begins."""

    width: int
    strokes: tuple[Stroke, ...]


class StrokedFont(NamedTuple):
    """A stroked font. Its widths and heights are pixels at BGI's size 4, and the heights count up from the origin."""

    name: str
    cap_height: int
    baseline: int
    descender: int
    glyphs: Mapping[int, Glyph]
    """By their codes in code page 437."""
    steps_per_pixel: int = 1
    """How much finer than a pixel the strokes' points are. A file's are whole pixels."""
    is_bold: bool = False
    """Whether each stroke is drawn several times, side by side. A file's strokes are drawn once."""


def recognise(data: bytes) -> bool:
    """Tell whether a file begins as Borland's fonts do, or has another text before a header that says "stroked"."""
    if data.startswith(USUAL_START + b"BGI Stroked Font"):
        return True
    end = data.find(_END_OF_TEXT, 0, _MAX_TEXT_BYTES)
    # In a ZIP, "PK" is followed by control codes below the backspace.
    if not data.startswith(MAGIC) or end < 0 or data[2] < ord("\b"):
        return False
    return data.startswith(_STROKED, int.from_bytes(data[end + 1 : end + 3], "little"))


def parse(data: bytes, name: str) -> StrokedFont:
    """Read a font. Whatever follows its last character is ignored."""
    prefix_at = _end_of_text(data, name)
    prefix = read(_Prefix, data, name, "the font's header", prefix_at)
    start = prefix.header_at
    if start < prefix_at + _Prefix.sizeof():
        raise bad(name, prefix_at, f"the font's header is said to be at offset {start}, which is too early")
    header = read(_Header, data, name, "the font's header", start)
    if header.kind != _STROKED:
        raise bad(name, start, f"a stroked font has a '+' here, and this file has the byte {header.kind[0]:02X}h")
    if not 1 <= header.count <= 256 - header.first:
        raise bad(name, start + 1, f"a font cannot have {header.count} characters from code {header.first} on")
    if header.cap_height <= header.descender:
        cause = f"the capitals' top, {header.cap_height}, is not above the descenders' bottom, {header.descender}"
        raise bad(name, start + 8, cause)

    layout = Struct("offsets" / Int16ul[header.count], "widths" / Byte[header.count])
    tables_at = start + _Header.sizeof()
    tables = read(layout, data, name, "the table of characters", tables_at)
    strokes_at = start + header.strokes_at
    if strokes_at < tables_at + layout.sizeof():
        raise bad(name, start + 5, f"the strokes are said to be at offset {strokes_at}, before the tables' end")

    glyphs = {}
    for index, (offset, width) in enumerate(zip(tables.offsets, tables.widths, strict=True)):
        code, at = header.first + index, strokes_at + offset
        if start + prefix.data_bytes <= len(data) <= at:
            raise bad(name, tables_at + 2 * index, f"character {code} is said to be at offset {at}, past the end")
        glyphs[code] = Glyph(width, _strokes(data, name, at, code))
    title = prefix.name.decode("cp437").rstrip("\0 ")
    return StrokedFont(title, header.cap_height, header.baseline, header.descender, glyphs)


def _end_of_text(data: bytes, name: str) -> int:
    """Return the offset after the text with which a font begins."""
    if not MAGIC.startswith(data[: len(MAGIC)]):
        raise bad(name, 0, 'this is not a Borland stroked font, which begins with "PK"')
    end = data.find(_END_OF_TEXT, 0, _MAX_TEXT_BYTES)
    if end >= 0:
        return end + 1
    if len(data) < _MAX_TEXT_BYTES:
        raise cut_short(name, len(data), "the font's description")
    raise bad(name, _MAX_TEXT_BYTES, "the font's description has not ended with the byte 1Ah")


def _strokes(data: bytes, name: str, at: int, code: int) -> tuple[Stroke, ...]:
    """Read one character's steps, up to the one that ends it."""
    strokes = [[(0, 0)]]
    for offset in range(at, at + _MAX_STEPS * _STEP_BYTES, _STEP_BYTES):
        if len(data) < offset + _STEP_BYTES:
            raise cut_short(name, len(data), f"character {code}")
        step = _step(data[offset : offset + _STEP_BYTES])
        if step.goes_to and step.pen_down:
            strokes[-1].append((step.x, step.y))
        elif step.goes_to:
            strokes.append([(step.x, step.y)])
        elif not step.pen_down:
            return tuple(tuple(stroke) for stroke in strokes if len(stroke) > 1)
        # The fourth kind of step asks for a fill. Only outlines are drawn here.
    raise bad(name, at, f"character {code} has not ended after {_MAX_STEPS:,} steps")


@cache
def _step(word: bytes) -> Any:
    """Parse a step. Parsing bits is slow, and a font has the same few steps again and again."""
    return _Step.parse(word)
