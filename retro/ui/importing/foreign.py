"""Tells a file whose layout has to be guessed from one of a known format, whole or damaged."""

from collections.abc import Sequence

from formats import amsdos, container, strego
from formats.errors import BadFile
from formats.files import Files, MemoryDrive
from formats.guess import ranking, text
from formats.identify import identify

_OUR_SUFFIXES = (".SGM", ".WGM", ".SAV", ".REC")
"""No original has these. `.BWM` is the original Board Warfare's too."""


def read_once(files: Files, names: Sequence[str]) -> Files:
    """Return a drive on which a single file can be read again without the disk, whose every read is recorded."""
    return MemoryDrive({names[0]: files.read(names[0])}) if len(names) == 1 else files


def foreign_file(files: Files, names: Sequence[str]) -> bytes | None:
    """Return the bytes of an editor's file, if it was given just one and that has to be imported."""
    if len(names) != 1:
        return None
    data = files.read(names[0])
    return data if _is_foreign(data, names[0]) else None


def _is_foreign(data: bytes, name: str) -> bool:
    """Tell whether a file is of no format that has a reader here, and may hold a grid."""
    if ranking.is_blank(data) or name.upper().endswith(_OUR_SUFFIXES) or container.kind_of(data[:16]):
        return False
    # A Strego map of ours that has lost its AMSDOS header or its signature still has the other.
    if data.startswith(strego.MAGIC) or data[1:12] == b"MAP     SGM":
        return False
    # StratSys's maps are numbers too, and can be imported as any others.
    if text.is_numbers(data):
        return True
    try:
        content = identify(data, name).content
    except BadFile:
        return False
    return content is None or isinstance(content, amsdos.File)
