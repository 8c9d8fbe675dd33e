"""The window's settings, remembered between runs in settings.json."""

from collections.abc import Callable
from typing import Annotated, Literal

import msgspec

from formats import text
from formats.errors import BadFile, MissingFile
from formats.files import read_file, write_file
from retro.runtime import home, locks

_Side = Annotated[int, msgspec.Meta(ge=1, le=16384)]


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    """The content of settings.json."""

    version: Literal[1, 2] = 1
    size: tuple[_Side, _Side] | None = None
    full_screen: bool = False
    whole_numbers: bool = False
    muted: bool = False
    picture_tube: bool = False


def _encode(settings: Settings) -> bytes:
    """Return settings as a file. Without the picture tube it is of version 1, which release 0.1.0 can read too."""
    fields = msgspec.structs.asdict(settings) | {"version": 2 if settings.picture_tube else 1}
    if not settings.picture_tube:
        del fields["picture_tube"]
    return msgspec.json.format(msgspec.json.encode(fields)) + b"\n"


class SettingsFile:
    """Reads and writes the settings. A file that cannot be understood is reported, and left for the user to mend."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._path = home.folder() / "settings.json"
        self._warn = warn
        self._broken = False
        self.settings = self._read()
        self._stored = msgspec.structs.replace(self.settings)

    def toggle(self, name: str) -> None:
        """Switch a setting on or off, and store it."""
        setattr(self.settings, name, not getattr(self.settings, name))
        self.store()

    def store(self) -> None:
        """Write the settings that were changed here. Those that another copy has changed meanwhile stay."""
        now, before = msgspec.structs.asdict(self.settings), msgspec.structs.asdict(self._stored)
        changes = {name: value for name, value in now.items() if value != before[name]}
        if not changes or self._broken:
            return
        self._stored = msgspec.structs.replace(self.settings)
        with locks.folder_lock(self._path.parent):
            merged = msgspec.structs.replace(self._read(), **changes)
            try:
                if not self._broken:
                    write_file(self._path, _encode(merged))
            except BadFile as error:
                self._broken = True
                self._warn(f"The settings are not remembered. {error}")

    def _read(self) -> Settings:
        try:
            if home.is_within_reach(self._path.parent):
                return msgspec.json.decode(text.decode(read_file(self._path), str(self._path)), type=Settings)
        except MissingFile:
            pass
        except (BadFile, msgspec.DecodeError) as error:
            self._broken = True
            problem = error if isinstance(error, BadFile) else f"{self._path}: {error}"
            self._warn(f"{problem}. The default settings apply until it is mended or deleted.")
        return Settings()
