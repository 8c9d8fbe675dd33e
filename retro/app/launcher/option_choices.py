"""The values that a game's options have in the launcher, and the dialogues that change them."""

from contextlib import suppress

from formats.errors import BadFile
from retro.app.launcher.memory import Memory
from retro.app.launcher.screen import Row, Screen
from retro.rules.options import (
    COLOURS_OPTION,
    CONTROLS_OPTION,
    ROUND_LIMIT_OPTION,
    UNATTENDED_ROUNDS,
    BadUsage,
    Option,
    Value,
)
from retro.runtime import catalogue
from retro.sdk import preferences
from retro.sdk.port import Port

_OFFERED_NUMBERS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500)
_WORDS: dict[Option, dict[Value | None, str]] = {
    CONTROLS_OPTION: {"modern": "With aids", "original": "As the manual says"},
    COLOURS_OPTION: {"usual": "usual", "safe": "colour-blind safe"},
    ROUND_LIMIT_OPTION: {None: "no limit"},
}
_NOTES = {
    CONTROLS_OPTION: "Aids spare you clicks, and change no rule. Some are not as the original's manual describes.",
    COLOURS_OPTION: "The colours that tell the sides apart, in all games.",
}


class OptionChoices:
    """One game's options. Each has the value that was chosen here, or else the one that the game would take."""

    def __init__(self, port: Port, memory: Memory, remembered: dict[str, Value]) -> None:
        self._port = port
        self._memory = memory
        self.offered = [option for option in port.options if not option.text and option is not port.guide_option]
        """The options whose values can be listed, which are all but free text. A guided game has a row of its own."""
        self.chosen = self._valid(remembered)
        """Those that were changed for this game alone."""
        self._kept: dict[str, Value] | None = None

    def refresh(self) -> None:
        """Read the options again that the game's own screens keep, since a run may have changed them."""
        self._kept = None

    def for_new_game(self) -> dict[str, Value]:
        """Return the options to launch with: those whose value the game would not take by itself."""
        values = {option: self._value(option) for option in self.offered}
        return {o.name: value for o, value in values.items() if value is not None and value != self._games_own(o)}

    def for_old_game(self) -> dict[str, Value]:
        """Return the options with which a saved game goes on: those of its screens, but none of its rules."""
        lasting = [o for o in self.offered if o in (COLOURS_OPTION, CONTROLS_OPTION) or o.preselected is not None]
        return {option.name: value for option in lasting if (value := self._value(option)) is not None}

    def word(self, option: Option, has_person: bool = True) -> str:
        """Return an option's value as it is shown."""
        value = self._value(option)
        if option is ROUND_LIMIT_OPTION and value is None and not has_person:
            value = UNATTENDED_ROUNDS
        return _word(option, value)

    def summary(self) -> str:
        """Name the options of the dialogue that are not as they began, with their values."""
        changed = (option for option in self._in_dialogue if self._value(option) != _first_value(option))
        return ", ".join(f"{_title(option).lower()}: {self.word(option)}" for option in changed)

    async def choose_any(self, screen: Screen, has_person: bool) -> None:
        """Show the options with their values, and let the user change some."""
        options, selected = self._in_dialogue, 0
        while True:
            rows = [Row(_title(option), self.word(option, has_person)) for option in options]
            index = await screen.pick("Options", rows, selected)
            if index is None:
                return
            selected = index
            await self.choose(options[index], screen)

    async def choose(self, option: Option, screen: Screen) -> None:
        """Let the user change one option."""
        if option is COLOURS_OPTION:
            await choose_colours(self._memory, screen)
            return
        value = await _pick_value(option, self._value(option), screen)
        self.chosen.pop(option.name, None)
        if value is not None and value != self._value(option):
            self.chosen[option.name] = value

    @property
    def _in_dialogue(self) -> list[Option]:
        """All but the controls, which have a row on the game's page."""
        return [option for option in self.offered if option is not CONTROLS_OPTION]

    def _value(self, option: Option) -> Value | None:
        if option is COLOURS_OPTION:
            return colours(self._memory)
        return self.chosen.get(option.name, self._kept_by_game().get(option.name, _first_value(option)))

    def _games_own(self, option: Option) -> Value | None:
        return self._kept_by_game().get(option.name, option.default_value)

    def _kept_by_game(self) -> dict[str, Value]:
        if self._kept is None:
            self._kept = {}
            # The game itself reports a broken file.
            with suppress(BadFile):
                self._kept = preferences.read(catalogue.home_files(self._port), self._port.options)
        return self._kept

    def _valid(self, remembered: dict[str, Value]) -> dict[str, Value]:
        """Return the remembered values that this release of the game still takes."""
        values = {}
        for option in self.offered:
            with suppress(BadUsage, KeyError):
                values[option.name] = option.parse(remembered[option.name])
        return values


def colours(memory: Memory) -> Value | None:
    """Return the value of the option `colours`, which is the same for all games."""
    value = memory.choices.shared_options.get(COLOURS_OPTION.name)
    return value if value in _offered_values(COLOURS_OPTION) else COLOURS_OPTION.default_value


def colours_row(memory: Memory) -> Row:
    """Return the row that shows the colours."""
    return Row(_title(COLOURS_OPTION), _word(COLOURS_OPTION, colours(memory)))


async def choose_colours(memory: Memory, screen: Screen) -> None:
    """Let the user choose the colours of all games."""
    value = await _pick_value(COLOURS_OPTION, colours(memory), screen)
    assert value is not None
    memory.set_shared_option(COLOURS_OPTION.name, value)


async def _pick_value(option: Option, now: Value | None, screen: Screen) -> Value | None:
    """Return the value that the user chooses, which is the present one if he goes back."""
    values = _offered_values(option, now)
    rows = [Row(_word(option, value), "√" if value == now else "") for value in values]
    index = await screen.pick(_title(option), rows, values.index(now), _NOTES.get(option, option.help))
    return now if index is None else values[index]


def _first_value(option: Option) -> Value | None:
    return option.default_value if option.preselected is None else option.preselected


def _title(option: Option) -> str:
    return option.name.replace("_", " ").capitalize()


def _offered_values(option: Option, now: Value | None = None) -> list[Value | None]:
    if not isinstance(option.values, range):
        return list(option.values or (True, False))
    usual = [number for number in _OFFERED_NUMBERS if number in option.values] or [option.values[0], option.values[-1]]
    wanted = {*usual, now, option.default, option.preselected}
    numbers = sorted(number for number in wanted if isinstance(number, int))
    return [None, *numbers] if _first_value(option) is None else [*numbers]


def _word(option: Option, value: Value | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _WORDS.get(option, {}).get(value, "not set" if value is None else str(value))
