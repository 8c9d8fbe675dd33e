"""Options that a player changes on a game's own screens, and that are kept between runs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from formats import toml
from formats.errors import BadFile, MissingFile
from formats.files import Files
from retro.rules.options import BadUsage, Option, Value, parse_options
from retro.sdk.session import Session

FILE, VERSION = "OPTIONS.TOML", 1


class Preferences:
    """The values of a game's options. Those of the launch win over `presets`, and those over the ones that were kept.

    Only the options of `kept` are stored, and each only once it has been changed here.
    """

    def __init__(self, session: Session, kept: Sequence[Option], presets: Mapping[str, Value] | None = None) -> None:
        self._home, self._options = session.pc.disk.home, kept
        self._is_joined = session.is_joined
        self._error = ""
        self._has_warned = False
        try:
            self._stored = read(self._home, kept)
        except BadFile as error:
            self._stored, self._error = {}, f"{error}.\n\nThe usual options are used."
        self._values = self._stored | dict(presets or {}) | session.launch.options

    def __getitem__(self, option: Option) -> Value:
        value = self._values.get(option.name, option.default_value)
        assert value is not None, f"{option.name} has no default"
        return value

    def take_error(self) -> str:
        """Return what has gone wrong with the file since the last call, for the screen to report, or ""."""
        error, self._error = self._error, ""
        return error

    def step(self, option: Option, by: int) -> None:
        """Give an option its next value, or with -1 the one before, and store it."""
        values: list[Value] = list(option.values or (False, True))
        self.set(option, values[(values.index(self[option]) + by) % len(values)])

    def set(self, option: Option, value: Value) -> None:
        """Give an option a value, and store it. A joined PC stores nothing."""
        if self._is_joined:
            self._values[option.name] = value
            return
        import tomlkit  # It is slow to import, and most runs change no option.

        # Another copy may have changed other options since. A broken file was reported at the start.
        with suppress(BadFile):
            self._stored |= read(self._home, self._options)
        self._values[option.name] = self._stored[option.name] = value
        try:
            self._home.write(FILE, tomlkit.dumps({"version": VERSION, **self._stored}).encode())
        except BadFile as error:
            if not self._has_warned:
                self._has_warned, self._error = True, f"{error}.\n\nThe option holds for this run only."


def read(home: Files, options: Sequence[Option]) -> dict[str, Value]:
    """Return the values that were kept in a game's home folder, or raise `BadFile`."""
    try:
        given = toml.table(home.read(FILE), FILE)
    except MissingFile:
        return {}
    if given.pop("version", None) != VERSION:
        raise BadFile(FILE, "", f"version must be {VERSION}")
    try:
        return parse_options(options, given)
    except BadUsage as error:
        raise BadFile(FILE, "", str(error)) from None
