"""Choosing a file of the host's."""

import os
import string
import sys
from contextlib import suppress
from pathlib import Path

from formats.errors import BadFile
from formats.files import os_errors
from retro.app.launcher.screen import Row, Screen

_TITLE_COLUMNS = 44


class Browser:
    """It opens where it was last."""

    def __init__(self) -> None:
        self._folder = Path.cwd()

    async def choose(self, screen: Screen, what: str, folders: bool = True) -> Path | None:
        """With `folders`, a folder can be the answer too."""
        at = 0
        while True:
            entries: list[tuple[Row, Path | None]] = [(Row("Use this folder"), None)] * folders + self._ways_out()
            try:
                entries += self._contents()
            except BadFile as error:
                await screen.tell(what, f"{error}.")
            where = str(self._folder)
            where = where if len(where) <= _TITLE_COLUMNS else ".." + where[2 - _TITLE_COLUMNS :]
            place = await screen.pick(f"{what}: {where}", [row for row, _ in entries], at)
            if place is None:
                return None
            row, path = entries[place]
            if path is None or row.value != "folder":
                return path or self._folder
            self._folder, at = path, int(folders)

    def _ways_out(self) -> list[tuple[Row, Path | None]]:
        ways = {"..": self._folder.parent}
        with suppress(RuntimeError):
            ways["Home"] = Path.home()
        if sys.platform == "win32" and self._folder == self._folder.parent:
            ways |= {f"{letter}:": path for letter in string.ascii_uppercase if (path := Path(f"{letter}:/")).exists()}
        return [(Row(name, "folder"), path) for name, path in ways.items() if path != self._folder]

    def _contents(self) -> list[tuple[Row, Path | None]]:
        with os_errors(str(self._folder), "read"), os.scandir(self._folder) as found:
            shown = sorted((not e.is_dir(), e.name.casefold(), e.name) for e in found if not e.name.startswith("."))
        return [(Row(name, "" if is_file else "folder"), self._folder / name) for is_file, _, name in shown]
