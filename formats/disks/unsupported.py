"""Archives and disk images that are recognised by signature and not read, each with the program that opens it."""

import re
import zlib
from collections.abc import Callable
from typing import NamedTuple

HEAD_BYTES = 2**16
"""How much of a file's start `recognise` looks at."""


class Unsupported(NamedTuple):
    """A format that is named and not read. `advice` says how to get at its files."""

    name: str
    what: str
    advice: str
    matches: Callable[[bytes], object]

    @property
    def title(self) -> str:
        """A sentence that says what the file is and what to do with it."""
        return f"{self.what}; it cannot be opened here, {self.advice}"


def _starts(pattern: bytes) -> Callable[[bytes], object]:
    return re.compile(pattern, re.DOTALL).match


def _is_lzh(head: bytes) -> bool:
    """Look for a method such as -lh5-, a header level, and the checksum that levels 0 and 1 have."""
    if not re.match(rb"..-(lh[0-7d]|lz[s45])-.{13}[\0-\3]", head, re.DOTALL):
        return False
    return head[20] >= 2 or sum(head[2 : 2 + head[0]]) % 256 == head[1]


def _is_arj(head: bytes) -> bool:
    """Look for the mark, and for the CRC-32 after the first header."""
    end = 4 + int.from_bytes(head[2:4], "little")
    crc = head[end : end + 4]
    return head.startswith(b"\x60\xea") and end > 4 and crc == zlib.crc32(head[4:end]).to_bytes(4, "little")


def _is_arc(head: bytes) -> bool:
    """Look for a mark, a method, a DOS name and sizes that fit, since the mark is a single byte."""
    if len(head) < 29 or not re.match(rb"\x1a[\x01-\x0b][!-~\x80-\xff]{1,12}\0", head):
        return False
    packed = int.from_bytes(head[15:19], "little")
    following = packed + (25 if head[1] == 1 else 29)
    if following < len(head):
        return head[following] == 0x1A
    # The next header is out of sight, so the unpacked size must vouch for the packed one.
    return packed <= 2 * int.from_bytes(head[25:29], "little") < 2**27


def _is_td0(head: bytes) -> bool:
    """Look for two letters, and for the CRC-16 of the header's first ten bytes."""
    if len(head) < 12 or not head.startswith((b"TD\0", b"td\0")):
        return False
    crc = 0
    for byte in head[:10]:
        crc ^= byte << 8
        for _ in range(8):
            crc = (crc << 1 ^ 0xA097 if crc & 0x8000 else crc << 1) & 0xFFFF
    return crc == int.from_bytes(head[10:12], "little")


def _is_atari_dim(head: bytes) -> bool:
    """Look for two letters, and for sides, sectors and tracks that a floppy can have."""
    if len(head) < 32 + 512 or not re.match(rb"BB[\0\1][\0\1]", head):
        return False
    last_side, sectors, first_track, last_track = head[6:13:2]
    return last_side <= 1 and 8 <= sectors <= 40 and first_track <= last_track and 39 <= last_track <= 86


_TO_IMG = "but LibDsk's dsktrans or HxCFloppyEmulator turns it into an .IMG or .DSK"
FORMATS = (
    Unsupported("lzh", "LZH archive", "so unpack it with lha or 7-Zip", _is_lzh),
    Unsupported("arj", "ARJ archive", "so unpack it with arj or 7-Zip", _is_arj),
    Unsupported("arc", "ARC archive", "so unpack it with arc or unar", _is_arc),
    Unsupported("zoo", "ZOO archive", "so unpack it with zoo or unar", _starts(rb".{20}\xdc\xa7\xc4\xfd")),
    Unsupported("7z", "7z archive", "so unpack it with 7-Zip", _starts(rb"7z\xbc\xaf\x27\x1c")),
    Unsupported("rar", "RAR archive", "so unpack it with unrar or 7-Zip", _starts(rb"Rar!\x1a\x07|RE~\^\x07\0")),
    Unsupported("xz", "xz archive", "so unpack it with xz or 7-Zip", _starts(rb"\xfd7zXZ\0")),
    Unsupported("td0", "Teledisk floppy image (TD0)", _TO_IMG, _is_td0),
    Unsupported("imd", "ImageDisk floppy image (IMD)", _TO_IMG, _starts(rb"IMD [^\r\n]{0,60}\d:\d\d[^\x1a]*\x1a")),
    Unsupported("dim", "Atari ST floppy image (DIM)", "but HxCFloppyEmulator turns it into an .ST", _is_atari_dim),
    Unsupported(
        "dim",
        "X68000 or PC-98 floppy image (DIM)",
        "but HxCFloppyEmulator turns it into an .IMG",
        _starts(rb".{171}DIFC HEADER"),
    ),
    Unsupported(
        "cdt",
        "Amstrad or Spectrum tape image (CDT, TZX)",
        "but an emulator such as Caprice32 loads it, and can save its files to a .DSK",
        _starts(rb"ZXTape!\x1a"),
    ),
    Unsupported("stx", "Pasti image of a copy-protected Atari ST disk", "but an .ST or .MSA can", _starts(rb"RSY\0")),
    Unsupported("high-sierra", "High Sierra CD image", "but DOSBox mounts it", _starts(rb".{32776}\x01CDROM\x01")),
)


def recognise(data: bytes) -> Unsupported | None:
    """Give the format of a file that starts so, if it is one of these."""
    head = data[:HEAD_BYTES]
    return next((format_ for format_ in FORMATS if format_.matches(head)), None)
