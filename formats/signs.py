"""Signs of a format that are too weak to recognise a file by, but bear out its suffix.

A file with a format's suffix and its sign is read as that format, and may be found damaged. Without the sign it is
somebody else's file.
"""

import re
from collections.abc import Callable

from formats import amsdos, container, strego, text, wargame
from formats.chr import USUAL_START
from formats.errors import BadFile
from formats.pictures import bmp, png, st

MAX_TEXT_BYTES = 2**20


def _nearly(magic: bytes, offset: int = 0) -> Callable[[bytes], bool]:
    """Make a test for a signature that may be cut short after three bytes, or have one byte in three changed."""

    def shows(data: bytes) -> bool:
        found = data[offset : offset + len(magic)]
        wrong = sum(byte != wanted for byte, wanted in zip(found, magic, strict=False))
        return len(found) >= 3 and wrong <= (len(found) - 1) // 3

    return shows


def _wav(data: bytes) -> bool:
    """Look for a WAVE tag, or for a RIFF header that is cut short or has a format chunk."""
    return data[8:12] == b"WAVE" or (data.startswith(b"RIFF") and (len(data) < 12 or data[12:16] == b"fmt "))


def _st_picture(data: bytes, palette_at: int, sizes: range) -> bool:
    """Look for a resolution, and then for the right size or for a palette of several colours without junk."""
    if not re.fullmatch(rb"\0+[\0-\2]", data[:palette_at]):
        return False
    palette = data[palette_at : palette_at + 32]
    colours = {palette[at : at + 2] for at in range(0, len(palette), 2)}
    is_palette = len(colours) > 2 and all(colour[0] <= 0x0F for colour in colours)
    return len(data) in sizes or (is_palette and len(data) < 2 * st.SCREEN_BYTES)


def _lines(data: bytes) -> list[str]:
    """Return the lines of a file, or none if it is binary or too long."""
    try:
        return [line.text for line in text.lines(data, "")] if len(data) <= MAX_TEXT_BYTES else []
    except BadFile:
        return []


def _scenario(data: bytes) -> bool:
    """Look for a line that starts with a code, and in the next line for the name of one of the game's files."""
    pattern = r"(?im)^\d\d?\b.*\n.*\w\.(map|dat|unt)\b"
    return bool(re.search(pattern, "\n".join(line[:400] for line in _lines(data)[:200])))


def _unit_stats(data: bytes) -> bool:
    """Look for a short text with about the 30 small numbers of six unit types."""
    words = [word for line in _lines(data) for word in re.split(r"[\[;#]", line)[0].split()]
    numbers = sum(word.isdecimal() and len(word) <= 4 for word in words)
    return 10 <= numbers <= 40 and 2 * numbers >= len(words)


SIGNS: dict[str, Callable[[bytes], bool]] = {
    "recording": lambda data: len(data) >= 3 and not container.is_foreign(data),
    "wgm": _nearly(wargame.MAGIC),
    "sgm": _nearly(strego.MAGIC, amsdos.HEADER_BYTES),
    "wav": _wav,
    "png": lambda data: data.startswith(png.MAGIC[:4]) or _nearly(png.MAGIC)(data),
    "bmp": lambda data: data.startswith(bmp.MAGIC) and (len(data) < 18 or b"\0" in data[2:18]),
    "pcx": lambda data: bool(re.match(rb"\x0a([\2-\5]|\0[\0\1][\1\2\4\x08])", data)),
    "neo": lambda data: _st_picture(data, 4, range(32128, 32129)),
    "pi1": lambda data: bool(re.match(rb"\x80[\0-\2]", data)) or _st_picture(data, 2, range(32034, 32067)),
    "chr": _nearly(USUAL_START + b"BGI "),
    "scn": _scenario,
    "unt": _unit_stats,
}
"""By the format's name. Disks and archives have theirs in `formats.disks.mount.KINDS`."""
