"""Reads the language of BASIC's PLAY statement."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from retro.dos.clock import SECOND, divide_up

_COMMAND = re.compile(
    r"(?P<letter>[A-G])(?P<sign>[-+#]?)(?P<length>[0-9]*)(?P<dots>\.*)"
    r"|(?P<name>[NPOLT])(?P<number>[0-9]*)(?P<more_dots>\.*)"
    r"|M[NLSFB]|[<>;]"
)
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_SIGNS = {"": 0, "+": 1, "#": 1, "-": -1}
_EIGHTHS_SOUNDED = {"MS": 6, "MN": 7, "ML": 8}
_LIMITS = {"N": (0, 84), "P": (1, 64), "O": (0, 6), "L": (1, 64), "T": (32, 255)}
_NOTE_OF_440_HZ = 34


class Note(NamedTuple):
    """A note: its hertz or 0 for a rest, its length in nanoseconds, and how much of that it sounds."""

    hertz: int
    length: int
    sounded: int


@dataclass
class TuneReader:
    """Turns PLAY strings into notes. What one string sets holds for the next."""

    octave: int = 4
    length: int = 4
    tempo: int = 120
    eighths_sounded: int = _EIGHTHS_SOUNDED["MN"]
    in_background: bool = False

    def read(self, tune: str) -> list[Note]:
        """Return a string's notes, or raise `ValueError` with the place of its first mistake."""
        places = [place for place, character in enumerate(tune, 1) if not character.isspace()]
        commands = "".join(tune[place - 1].upper()[0] for place in places)
        notes, at = [], 0
        while at < len(commands):
            command = _COMMAND.match(commands, at)
            try:
                if command is None:
                    raise ValueError(_unknown(commands[at:]))
                notes += self._obey(command)
            except ValueError as error:
                raise ValueError(f"PLAY {tune!r}, character {places[at]}: {error}") from None
            at = command.end()
        return notes

    def _obey(self, command: re.Match[str]) -> list[Note]:
        if letter := command["letter"]:
            length = _number("L", command["length"], "a note's length") if command["length"] else self.length
            number = 12 * self.octave + _SEMITONES[letter] + _SIGNS[command["sign"]] + 1
            return [self._note(_hertz(number), length, command["dots"])]
        name = command["name"] or command[0]
        number = _number(name, command["number"], name) if command["name"] else 0
        if command["more_dots"] and name not in ("N", "P"):
            raise ValueError(f"a dot must follow a note or a pause, not {name}")
        match name:
            case "N":
                return [self._note(_hertz(number) if number else 0, self.length, command["more_dots"])]
            case "P":
                return [self._note(0, number, command["more_dots"])]
            case "O":
                self.octave = number
            case "L":
                self.length = number
            case "T":
                self.tempo = number
            case ">":
                self.octave = min(6, self.octave + 1)
            case "<":
                self.octave = max(0, self.octave - 1)
            case "MF" | "MB":
                self.in_background = name == "MB"
            case "MS" | "MN" | "ML":
                self.eighths_sounded = _EIGHTHS_SOUNDED[name]
        return []

    def _note(self, hertz: int, length: int, dots: str) -> Note:
        """Make a note that is one `length`th of a whole. Each dot adds half of what the one before it did."""
        plain = divide_up(240 * SECOND, self.tempo * length)
        time = 2 * plain - (plain >> len(dots))
        return Note(hertz, time, time * self.eighths_sounded // 8)


def _hertz(number: int) -> int:
    return round(440 * 2 ** ((number - _NOTE_OF_440_HZ) / 12))


def _number(command: str, digits: str, subject: str) -> int:
    low, high = _LIMITS[command]
    if not (digits and low <= int(digits) <= high):
        raise ValueError(f"{subject} must be from {low} to {high}, found {digits or 'no number'}")
    return int(digits)


def _unknown(rest: str) -> str:
    if rest[0] == "X":
        return "X needs VARPTR$, so put the other string itself here"
    if rest[0] == "M":
        return "expected MN, ML, MS, MF or MB"
    return f"expected a note or a command, found {rest[0]!r}"
