"""A dialogue for choosing a file or a folder of the host."""

import os
import string
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from formats.errors import BadFile
from formats.files import os_errors
from formats.names import is_mac_metadata, name_key
from formats.text import tidy
from retro.app.launcher.screen import Row, Screen

_TITLE_COLUMNS = 44
_FOLDER = "folder"
_ADD = Row("From this device...")


class FileBrowser:
    """Lets the user walk through the host's folders. It opens where it was last.

    In a browser, which sees none of the device's folders, `add_files` lets him copy files to the current one.
    """

    def __init__(self, add_files: Callable[[], None] | None = None) -> None:
        self._folder = Path.cwd()
        self._add_files = add_files

    async def choose(self, screen: Screen, what: str, folders: bool = True) -> Path | None:
        """Return the file that the user chooses, or None. With `folders`, a folder can be the answer too."""
        selected = 0
        while True:
            entries: list[tuple[Row, Path | None]] = [(_ADD, None)] if self._add_files else []
            entries += [(Row("Use this folder"), None)] if folders else []
            entries += self._other_folders()
            try:
                entries += self._contents()
            except BadFile as error:
                await screen.tell(what, f"{error}.")
            where = tidy(str(self._folder))
            if len(where) > _TITLE_COLUMNS:
                where = ".." + where[2 - _TITLE_COLUMNS :]
            index = await screen.pick(f"{what}: {where}", [row for row, _ in entries], selected)
            if index is None:
                return None
            row, path = entries[index]
            if row is _ADD and self._add_files:
                self._add_files()
                self._folder = Path.cwd()
                await screen.tell(what, "The files that you have added are in the list that follows.")
                continue
            if path is None:
                return self._folder
            if row.value != _FOLDER:
                return path
            self._folder = path
            selected = int(folders) + bool(self._add_files)

    def _other_folders(self) -> list[tuple[Row, Path | None]]:
        """Return the rows that lead out of the folder: its parent, the home folder, and Windows's drives."""
        folders = {"..": self._folder.parent}
        with suppress(RuntimeError):
            folders["Home"] = Path.home()
        if sys.platform == "win32" and self._folder == self._folder.parent:
            drives = {f"{letter}:": Path(f"{letter}:/") for letter in string.ascii_uppercase}
            folders |= {name: path for name, path in drives.items() if path.exists()}
        return [(Row(name, _FOLDER), path) for name, path in folders.items() if path != self._folder]

    def _contents(self) -> list[tuple[Row, Path | None]]:
        """Return a row for each thing in the folder that is not hidden, with the folders first."""
        with os_errors(str(self._folder), "read"), os.scandir(self._folder) as found:
            visible = [entry for entry in found if not entry.name.startswith(".") and not is_mac_metadata(entry.name)]
        # `os.path.isdir` does not raise for a link into a forbidden folder.
        shown = sorted((not os.path.isdir(entry), name_key(entry.name), entry.name) for entry in visible)  # noqa: PTH112
        return [(Row(tidy(name), "" if is_file else _FOLDER), self._folder / name) for is_file, _, name in shown]
