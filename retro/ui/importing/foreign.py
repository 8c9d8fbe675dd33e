"""Finds the file that an editor has to import, since its layout has to be guessed."""

from collections.abc import Sequence

from formats.files import Files, MemoryDrive
from formats.identify import needs_guessing


def read_once(files: Files, names: Sequence[str]) -> Files:
    """Return a drive on which a single file can be read again without the disk, whose every read is recorded."""
    return MemoryDrive({names[0]: files.read(names[0])}) if len(names) == 1 else files


def foreign_file(files: Files, names: Sequence[str]) -> bytes | None:
    """Return the bytes of an editor's file, if it was given just one and that has to be imported."""
    if len(names) != 1:
        return None
    data = files.read(names[0])
    return data if needs_guessing(data, names[0]) else None
