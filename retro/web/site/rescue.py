"""Keeps an editor's unsaved work in a file all along, since a tab that closes gives no time to write it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from formats.errors import BadFile
from formats.files import write_file
from retro.runtime import home
from retro.sdk.unsaved import Unsaved


class _Written(NamedTuple):
    path: Path
    inode: int
    data: bytes

    def is_intact(self) -> bool:
        """Tell whether the file is still this one. Saving under its name makes a new inode."""
        return self.path.exists() and self.path.stat().st_ino == self.inode


class RescueFiles:
    """The files that closing a window would write. Each is deleted once its work is saved or given up."""

    def __init__(self) -> None:
        self._written: dict[Path, _Written] = {}
        """By the name that the work asks for, which may have a `{}` for a number."""

    def update(self, folder: Path, works: Sequence[Unsaved]) -> None:
        """Make the files hold the work that is unsaved now, in a game's folder."""
        wanted = {folder / work.name: work.data for work in works}
        for name, written in list(self._written.items()):
            if not written.is_intact():
                del self._written[name]
            elif name not in wanted:
                self._written.pop(name).path.unlink()
        for name, data in wanted.items():
            before = self._written.get(name)
            if before and before.data == data:
                continue
            path = before.path if before else home.free_path(name.parent, name.name)
            with suppress(BadFile):
                write_file(path, data)
                self._written[name] = _Written(path, path.stat().st_ino, data)
