"""The menu's options, which are kept between runs (BW-121, BW-122)."""

import json

from formats import toml
from formats.errors import BadFile, MissingFile
from games.boardwarfare.options import GRID, MONUMENTS, RULE_OPTIONS, SCREEN_OPTIONS, SILENT, SPEED, TURNS
from retro.rules.options import BadUsage, Option, Value, parse_options
from retro.rules.players import HUMAN
from retro.sdk.session import Session

FILE, VERSION = "OPTIONS.TOML", 1
_KEPT = [option for option in (*RULE_OPTIONS, *SCREEN_OPTIONS) if option is not TURNS]
_BEATS = {"slow": 12, "medium": 6, "fast": 2, "instant": 0}


class Preferences:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.trouble = ""
        """What went wrong with the file, for the menu to report."""
        self._warned = False
        self._kept = self._read()
        brisk = {} if HUMAN in session.players else {SPEED.name: "fast"}
        self._values = self._kept | brisk | session.launch.options
        session.pc.speaker.enabled = not self[SILENT]

    def __getitem__(self, option: Option) -> Value:
        usual = option.values[0] if option.values else option in (GRID, MONUMENTS)
        return self._values.get(option.name, usual)

    @property
    def rules(self) -> dict[str, Value]:
        return {option.name: self[option] for option in RULE_OPTIONS if option in _KEPT}

    @property
    def beat(self) -> int:
        """The frames of one step. Every pause is a number of these."""
        return _BEATS[str(self[SPEED])]

    def step(self, option: Option, by: int) -> None:
        """To its next value or its last. What a launch asked for is not kept unless it is changed here."""
        values: list[Value] = list(option.values or (False, True))
        # Another copy may have changed other options since. A file that is broken has been reported.
        trouble = self.trouble
        self._kept, self.trouble = self._kept | self._read(), trouble
        self._values[option.name] = self._kept[option.name] = values[(values.index(self[option]) + by) % len(values)]
        self._session.pc.speaker.enabled = not self[SILENT]
        lines = [f"{name} = {json.dumps(value)}\n" for name, value in {"version": VERSION, **self._kept}.items()]
        try:
            self._session.pc.disk.home.write(FILE, "".join(lines).encode())
        except BadFile as error:
            if not self._warned:
                self._warned, self.trouble = True, f"{error}.\n\nThe option holds for this run only."

    def _read(self) -> dict[str, Value]:
        try:
            given = toml.table(self._session.pc.disk.home.read(FILE), FILE)
            if given.pop("version", None) != VERSION:
                raise BadUsage(f"version must be {VERSION}")
            return parse_options(_KEPT, given)
        except MissingFile:
            pass
        except (BadFile, BadUsage) as error:
            self.trouble = f"{f'{FILE}: ' * isinstance(error, BadUsage)}{error}.\n\nThe usual options are used."
        return {}
