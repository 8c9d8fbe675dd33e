"""What the launcher remembers between runs, in launcher.json."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from formats import text
from formats.errors import BadFile
from formats.files import read_file, write_file
from retro.rules.options import Value
from retro.runtime import home, locks

FILE, VERSION = "launcher.json", 1


class GameChoices(msgspec.Struct, frozen=True):
    """What was chosen on one game's page."""

    file: str = ""
    """A bundled file's name, or the whole path of any other."""
    players: tuple[str, ...] = ()
    options: dict[str, Value] = {}


class Choices(msgspec.Struct):
    """The content of launcher.json."""

    version: int = VERSION
    game: str = ""
    shared_options: dict[str, Value] = {}
    """Those that hold for every game that has them."""
    games: dict[str, GameChoices] = {}


class _Version(msgspec.Struct):
    version: int


class Memory:
    """Reads and writes the choices. They are quickly made again, so a file that fails is passed over in silence."""

    def __init__(self) -> None:
        self._path = home.folder() / FILE
        self.choices = self._read() or Choices()

    def set_game(self, name: str) -> None:
        """Remember which game is chosen."""
        if name != self.choices.game:
            self.choices.game = name
            with self._stored() as stored:
                stored.game = name

    def set_page(self, name: str, page: GameChoices) -> None:
        """Remember what is chosen for a game."""
        self.choices.games[name] = page
        with self._stored() as stored:
            stored.games[name] = page

    def set_shared_option(self, name: str, value: Value) -> None:
        """Remember an option for all games."""
        self.choices.shared_options[name] = value
        with self._stored() as stored:
            stored.shared_options[name] = value

    @contextmanager
    def _stored(self) -> Iterator[Choices]:
        """Yield the file's choices to be changed, and write them. What another copy has chosen meanwhile stays."""
        with locks.folder_lock(self._path.parent):
            stored = self._read()
            yield stored or Choices()
            if stored:
                with suppress(BadFile):
                    # Unlike msgspec, json can hold a path that is not UTF-8.
                    write_file(self._path, json.dumps(msgspec.to_builtins(stored), indent=2).encode() + b"\n")

    def _read(self) -> Choices | None:
        """Return the file's choices, which are none if it is missing or damaged, or None if a newer release made it."""
        with suppress(BadFile, ValueError, RecursionError, msgspec.ValidationError):
            content = json.loads(text.decode(read_file(self._path), str(self._path)))
            return None if msgspec.convert(content, _Version).version > VERSION else msgspec.convert(content, Choices)
        return Choices()
