"""A game's options. Each is described once, where it is declared; `--help` prints that."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import SupportsIndex

Value = bool | int | str
_YES, _NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")


class BadUsage(ValueError):
    """The error for a game, player, option or key that does not exist, or a value that it cannot have."""


@dataclass(frozen=True)
class Option:
    """An option of a game: a switch, a whole number within `values`, one of the words in `values`, or free text."""

    name: str
    help: str
    values: range | tuple[str, ...] | None = None
    text: str = ""
    """For free text, its form as `--help` shows it. Whoever uses the text checks it."""
    default: Value | None = None
    """Its value when it is not given, if that is not "no" for a switch or the first of its words."""
    preselected: Value | None = None
    """The value that the launcher begins with, if that is not the default. It is for options of the screens alone."""
    for_tables: bool = True
    """Whether a server's host is offered it. A table has no intro and no menu that starts a game."""

    @property
    def default_value(self) -> Value | None:
        """Its value when it is not given. A number or a text may have none."""
        if self.default is not None or self.text or isinstance(self.values, range):
            return self.default
        return self.values[0] if self.values else False

    @property
    def usage(self) -> str:
        """The values that it may have, as `--help` shows them."""
        if self.text:
            return self.text
        if isinstance(self.values, range):
            return f"{self.values[0]}..{self.values[-1]}"
        return "|".join(self.values or ("yes", "no"))

    def parse(self, given: object) -> Value:
        """Return a value in its proper type, or raise `BadUsage`."""
        word = str(given).strip().lower()
        if self.text:
            if str(given).isprintable():
                return str(given).strip()
        elif self.values is None:
            if word in _YES + _NO:
                return word in _YES
        elif isinstance(self.values, range):
            if word.isdecimal() and len(word) < 20 and int(word) in self.values:
                return int(word)
        elif word in self.values:
            return word
        raise BadUsage(f"option {self.name} must be {self.usage}, not {given!r}")


UNATTENDED_ROUNDS = 300
MAX_ROUNDS = 1_000_000
ROUND_LIMIT_OPTION = Option(
    "max_rounds",
    f"End in a draw after so many rounds. Default: no limit, or {UNATTENDED_ROUNDS} if no person plays.",
    range(1, MAX_ROUNDS + 1),
)

# A game lists these two in its `own_options` if its screens heed them. They never reach a rule.
CONTROLS_OPTION = Option(
    "controls", "With original, play as the manual says: no aids that contradict it.", ("modern", "original")
)
COLOURS_OPTION = Option("colours", "With safe, the sides' colours suit colour-blind players.", ("usual", "safe"))


def parse_options(known: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Return the options that were given as values of their proper types. Raise `BadUsage` for a wrong one."""
    by_name = {option.name: option for option in known}
    for name in given:
        if name not in by_name:
            raise BadUsage(f"there is no option {name!r}; this game has {', '.join(by_name) or 'none'}")
    return {name: option.parse(given[name]) for name, option in by_name.items() if name in given}


def named_values(options: Iterable[str]) -> dict[str, str]:
    """Parse the arguments of `--option`: NAME=VALUE, or NAME alone for a switch that is to be on."""
    values = {}
    for option in options:
        name, equals, value = option.partition("=")
        if not name:
            raise BadUsage("--option takes NAME=VALUE")
        values[name.strip().lower().replace("-", "_")] = value if equals else "yes"
    return values


def has_aids(options: Mapping[str, Value]) -> bool:
    """Tell whether the screens may offer aids that contradict the manual. Pass `session.launch.options`."""
    return options.get(CONTROLS_OPTION.name) != "original"


def has_safe_colours(options: Mapping[str, Value]) -> bool:
    """Tell whether the sides are to have the colours of `retro.ui.safe_colours`. Pass `session.launch.options`."""
    return options.get(COLOURS_OPTION.name) == "safe"


def whole_seed(seed: int) -> int:
    """Return a user's seed modulo 2 to the 64th, or raise `BadUsage` if it is no whole number."""
    if not isinstance(seed, SupportsIndex):
        raise BadUsage(f"a seed is a whole number, not {seed!r}")
    return operator.index(seed) % 2**64
