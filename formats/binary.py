"""What the readers of pictures and sounds share: headers, and errors that name an offset."""

from typing import Any

from formats.errors import BadFile, CutShort

FILLER = b"\0\x1a\xe5"
"""What copying programs padded a file's last block with."""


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
