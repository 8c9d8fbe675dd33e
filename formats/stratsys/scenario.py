"""The scenario script, .SCN (SS-30 to SS-32): a name, then codes with their data."""

import re
import warnings
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from formats import text
from formats.errors import BadFile, Notice
from formats.stratsys.numbers import NumberRange, continues_numbers, is_mistyped, is_surplus, leading_numbers
from formats.text import Line

MAP_SIDE = 40
UNIT_TYPES = 6


class Code(IntEnum):
    """The commands of a script, by the manual's numbers."""

    MAP = 1
    BACKGROUND = 2
    OLD_UNITS = 3
    PLACE_BOTH = 4
    PLACE_TEAM_2 = 5
    PLACE_TEAM_1 = 6
    RECOLOUR = 7
    ICONS = 8
    TOGGLE_FLIP = 9
    FIGURES = 10
    PALETTE = 11
    BLINKIES = 12
    WINDOW_COLOURS = 13
    ICONS_TEAM_1 = 14
    ICONS_TEAM_2 = 15
    FIGURES_TEAM_1 = 16
    FIGURES_TEAM_2 = 17
    FLIPPED_TEAM_1 = 18
    FLIPPED_TEAM_2 = 19


_ONE_TEAMS_ICONS = {1: (Code.ICONS_TEAM_1, Code.FLIPPED_TEAM_1), 2: (Code.ICONS_TEAM_2, Code.FLIPPED_TEAM_2)}
_ONE_TEAMS_FIGURES = {1: Code.FIGURES_TEAM_1, 2: Code.FIGURES_TEAM_2}
UNIT_ICON_CODES = (Code.OLD_UNITS, Code.ICONS, *_ONE_TEAMS_ICONS[1], *_ONE_TEAMS_ICONS[2])
ICON_CODES = (Code.BACKGROUND, *UNIT_ICON_CODES)
STATS_CODES = (Code.FIGURES, *_ONE_TEAMS_FIGURES.values())


class Placement(NamedTuple):
    """A unit that a script puts on the map. Its type, x and y count from 1."""

    line: Line
    team: int
    type: int
    x: int
    y: int


class Step(NamedTuple):
    """A code with whichever kind of data it takes. `line` is the file name's, or else the code's."""

    code: Code
    line: Line
    file: str = ""
    numbers: tuple[int, ...] = ()
    units: tuple[Placement, ...] = ()


class Scenario(NamedTuple):
    """A script as it was read: its title and its steps in order."""

    name: str
    steps: tuple[Step, ...]
    last_line: Line

    def files(self, *codes: Code) -> list[str]:
        """List the files that these codes name, or that any code names, as the script spells them."""
        return [step.file for step in self.steps if step.file and (not codes or step.code in codes)]

    def last_file(self, *codes: Code) -> str:
        """Return the file that counts for these codes, or "" if there is none."""
        return next(reversed(self.files(*codes)), "")

    def icon_file(self, team: int) -> str:
        """Return the file that a team's icons come from."""
        return self.last_file(Code.OLD_UNITS, Code.ICONS, *_ONE_TEAMS_ICONS[team])

    def stats_file(self, team: int) -> str:
        """Return the file that a team's stats come from."""
        return self.last_file(_ONE_TEAMS_FIGURES[team]) or self.last_file(Code.OLD_UNITS, Code.FIGURES)

    @property
    def units(self) -> list[Placement]:
        """Every unit that is placed."""
        return [unit for step in self.steps for unit in step.units]


_TEAMS = {Code.PLACE_BOTH: (1, 2), Code.PLACE_TEAM_2: (2,), Code.PLACE_TEAM_1: (1,)}
_NUMBERS = {
    Code.RECOLOUR: [NumberRange(f"the {which} colour", 0, 15) for which in ("old", "new")],
    Code.TOGGLE_FLIP: [],
    Code.PALETTE: [NumberRange("the colour", 0, 15), *(NumberRange(part, 0, 63) for part in ("red", "green", "blue"))],
    Code.BLINKIES: [],
    Code.WINDOW_COLOURS: [NumberRange(f"the {part} colour", 0, 15) for part in ("text", "background", "border")],
}


def parse(data: bytes, name: str) -> Scenario:
    """Read a script. The files that it names are not opened."""
    lines = text.lines(data, name)
    if not lines:
        raise BadFile(name, "line 1", "expected the scenario's name, found an empty file")
    reader = _Reader(name, lines)
    try:
        steps = tuple(reader.steps())
    except BadFile as error:
        raise BadFile(name, error.place, error.cause + reader.hint) from None
    for notice in reader.notices if name else ():
        warnings.warn(f"{name}, {notice}", Notice, stacklevel=1)
    return Scenario(text.tidy(lines[0].text), steps, lines[-1])


def build(scenario: Scenario) -> bytes:
    """Return a script's file as the manual lays it out, without comments."""
    lines = [scenario.name]
    for step in scenario.steps:
        lines += [str(step.code), *([step.file] if step.file else [])]
        if step.code == Code.PALETTE:
            lines += [str(step.numbers[0]), " ".join(map(str, step.numbers[1:]))]
        elif step.code in _TEAMS:
            teams = len(_TEAMS[step.code])
            for entry in (step.units[at : at + teams] for at in range(0, len(step.units), teams)):
                lines += [str(entry[0].type), " ".join(f"{unit.x} {unit.y}" for unit in entry)]
            lines.append("0")
        else:
            lines += map(str, step.numbers)
    return text.encode(lines)


class _Reader:
    """A parser that goes through a script's lines in order."""

    def __init__(self, name: str, lines: list[Line]) -> None:
        self.name = name
        self.lines = lines
        self.at = 0
        self.notices: list[str] = []
        self.hint = ""
        """The likeliest earlier mistake. After one, the error shows only some lines further on."""
        if re.fullmatch(r"1?[0-9](\s*\[.*)?", lines[0].text):
            self.hint = f" ({lines[0].place} must be the scenario's name)"

    @property
    def line(self) -> Line:
        return self.lines[self.at]

    def steps(self) -> Iterator[Step]:
        while self.at + 1 < len(self.lines):
            [number] = self.some_numbers("a code from 1 to 19", 1)
            if not Code.MAP <= number <= Code.FLIPPED_TEAM_2:
                raise self.error(f"there is no code {number}; codes run from 1 to 19")
            code, line = Code(number), self.line
            if code in _TEAMS:
                yield Step(code, line, units=tuple(self.placements(code)))
            elif code in _NUMBERS:
                yield Step(code, line, numbers=self.numbers(_NUMBERS[code], code))
            else:
                self.advance(f"a file name for code {code}")
                yield Step(code, self.line, file=_file_name(self.line.text))

    def placements(self, code: Code) -> Iterator[Placement]:
        teams = _TEAMS[code]
        ranges = [NumberRange(f"team {team}'s {axis} on the map", 1, MAP_SIDE) for team in teams for axis in "xy"]
        while kind := self.some_numbers(f"a unit type, or the 0 that ends code {code}", 1)[0]:
            if not 1 <= kind <= UNIT_TYPES:
                raise self.error(f"there is no unit type {kind}; types run from 1 to 6, and 0 ends the list")
            squares = self.numbers(ranges, code)
            for team, x, y in zip(teams, squares[::2], squares[1::2], strict=True):
                yield Placement(self.line, team, kind, x, y)

    def numbers(self, ranges: list[NumberRange], code: Code) -> tuple[int, ...]:
        values: list[int] = []
        start = self.at + 1
        while len(values) < len(ranges):
            wanted = ranges[len(values) :]
            found = self.some_numbers(f"{wanted[0].name} (code {code})", len(wanted))
            if values and is_surplus(self.line.text, leading_numbers(self.line.text, len(wanted))[1]):
                # The first line was short by mistake, and has drawn on the next entry's lines.
                first = self.lines[start]
                cause = f"expected {len(ranges)} numbers for code {code}, found {text.quoted(first.text)}"
                raise BadFile(self.name, first.place, f"{cause}, and too many by {self.line.place}")
            values += [f.check(value, self.name, self.line) for f, value in zip(wanted, found, strict=False)]
        return tuple(values)

    def some_numbers(self, wanted: str, most: int) -> list[int]:
        self.advance(wanted)
        numbers, rest = leading_numbers(self.line.text, most)
        if not numbers:
            raise self.error(f"expected {wanted}, found {text.quoted(rest)}")
        if len(numbers) < most and is_mistyped(rest):
            raise self.error(f"expected a whole number, found {text.quoted(rest)}")
        if continues_numbers(self.line.text, rest, most - len(numbers)):
            advice = "put only spaces between numbers, and a comment in [brackets]"
            raise self.error(f"{text.quoted(rest)} looks like more numbers; {advice}")
        if len(numbers) == most and is_surplus(self.line.text, rest):
            self.notices.append(f"{self.line.place}: {text.quoted(rest)} is more than the line takes, and is ignored")
        if len(numbers) == most and leading_numbers(rest, 1)[0] and not self.hint:
            self.hint = f" ({text.quoted(rest)} on {self.line.place} counts as a comment)"
        return numbers

    def advance(self, wanted: str) -> None:
        if self.at + 1 == len(self.lines):
            raise self.error(f"the file ends after this line; expected {wanted}")
        self.at += 1

    def error(self, cause: str) -> BadFile:
        return BadFile(self.name, self.line.place, cause)


def _file_name(line: str) -> str:
    return re.sub(r"\s+\[[^\]]*\]?$", "", line).strip('"')
