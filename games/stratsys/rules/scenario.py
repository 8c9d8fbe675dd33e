"""Runs a scenario script: loads the files that it names and sets the game up (SS-30 to SS-45)."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from formats.errors import BadFile, MissingFile
from formats.files import Files
from formats.stratsys import figures, grid, layout, scenario
from formats.stratsys.icons import Icons
from formats.stratsys.scenario import Code, Placement, Step
from formats.text import Line
from games.stratsys.rules import play
from games.stratsys.rules.state import (
    IMPASSABLE,
    MAX_UNITS,
    OPEN,
    ROUGH,
    TEAMS,
    Art,
    Figures,
    Square,
    State,
    Unit,
)
from retro.rules.dice import Dice

T = TypeVar("T")
Types = tuple[figures.UnitType, ...]

MAX_COLOUR_CHANGES = 20
WINDOW_COLOURS = (15, 1, 4)
_GREEN_TO_RED = bytes.maketrans(bytes([2, 10]), bytes([4, 12]))
_ONE_TEAMS_ICONS = {
    Code.ICONS_TEAM_1: 1,
    Code.ICONS_TEAM_2: 2,
    Code.FLIPPED_TEAM_1: 1,
    Code.FLIPPED_TEAM_2: 2,
}
_ONE_TEAMS_STATS = {Code.FIGURES_TEAM_1: 1, Code.FIGURES_TEAM_2: 2}


class LayoutMismatch(BadFile):
    """The error for a map, icon or unit file that another layout might fit (SS-45)."""


def bare_cause(error: BadFile) -> str:
    """Return an error's cause, without the advice that a `LayoutMismatch` adds to it."""
    return error.cause.partition(". Named in")[0]


def load(file: str, files: Files, dice: Dice) -> State:
    """Read a scenario script and the files that it names, and return the starting state."""
    script = scenario.parse(files.read(file), file)
    loader = _Loader(file, files)
    for step in script.steps:
        loader.run_step(step)
    return loader.finish(script, dice)


def icons_in_play(file: str, files: Files, team: int) -> Icons:
    """Return all the icons of a team's file, recoloured and flipped as a scenario has them."""
    loader = _Loader(file, files)
    for step in scenario.parse(files.read(file), file).steps:
        loader.run_step(step)
    return loader.icons[team]


def unreadable(script: str, step: Step, error: BadFile) -> BadFile:
    """Return the error for a file that a script names, and that cannot be read."""
    cause = f"code {step.code} names {error.file}, but {error.cause}"
    words = step.file.split()
    if words and words[0].isdecimal():
        cause += " (the name goes on the line after the code)"
    return BadFile(script, step.line.place, cause)


def _flipped(icons: Icons, mirror: bool = True) -> Icons:
    """Return icons with their greens turned red, and mirrored unless `mirror` is False (SS-33)."""
    if mirror:
        icons = icons.mirrored()
    return icons.recoloured(_GREEN_TO_RED)


class _Loader:
    """Runs a script's steps in order, and holds what they have set so far."""

    def __init__(self, file: str, files: Files) -> None:
        self.file = file
        self.files = files
        self.layout_file = layout.file_of(file)
        try:
            self.layout = layout.parse(files.read(self.layout_file), self.layout_file)
        except MissingFile:
            self.layout = layout.Layout()
        self.map = b""
        self.background: Icons | None = None
        self.last_steps: dict[Code, Step] = {}
        self.icons: dict[int, Icons] = {}
        self.own_icons: dict[int, Step] = {}
        self.shared_types: Types = ()
        self.own_types: dict[int, tuple[Step, Types]] = {}
        self.units: dict[Square, Placement] = {}
        self.recolourings: list[tuple[int, ...]] = []
        self.palette: list[tuple[int, ...]] = []
        self.window_colours: tuple[int, ...] = WINDOW_COLOURS
        self.flip = True
        self.blinkies = False

    def run_step(self, step: Step) -> None:
        """Carry out one code of the script."""
        self.last_steps[step.code] = step
        match step.code:
            case Code.MAP:
                self.map = self.read(step, grid.parse_map)
            case Code.BACKGROUND:
                self.background = self.read(step, grid.parse_icons)
            case Code.OLD_UNITS:
                self.set_shared_icons(self.read(step, partial(grid.parse_icons, with_figures=True)))
                self.shared_types = self.read(step, grid.parse_old_stats)
            case Code.ICONS:
                self.set_shared_icons(self.read(step, grid.parse_icons))
            case Code.PLACE_BOTH | Code.PLACE_TEAM_1 | Code.PLACE_TEAM_2:
                for unit in step.units:
                    self.add_unit(unit)
            case Code.RECOLOUR | Code.PALETTE:
                changes = self.recolourings if step.code == Code.RECOLOUR else self.palette
                if len(changes) == MAX_COLOUR_CHANGES:
                    raise self.error(step.line, f"code {step.code} may stand at most {len(changes)} times")
                changes.append(step.numbers)
            case Code.TOGGLE_FLIP:
                self.flip = not self.flip
            case Code.FIGURES:
                self.shared_types = self.read(step, figures.parse)
            case Code.BLINKIES:
                self.blinkies = True
            case Code.WINDOW_COLOURS:
                self.window_colours = step.numbers
            case Code.FIGURES_TEAM_1 | Code.FIGURES_TEAM_2:
                self.own_types[_ONE_TEAMS_STATS[step.code]] = step, self.read(step, figures.parse)
            case _:
                team = _ONE_TEAMS_ICONS[step.code]
                icons = self.recoloured(self.read(step, grid.parse_icons))
                flip = step.code in (Code.FLIPPED_TEAM_1, Code.FLIPPED_TEAM_2)
                self.icons[team] = _flipped(icons) if flip else icons
                self.own_icons[team] = step

    def read(self, step: Step, parse: Callable[[bytes, str, layout.Layout], T]) -> T:
        """Read and parse the file that a step names."""
        try:
            data = self.files.read(step.file)
        except BadFile as error:
            raise unreadable(self.file, step, error) from None
        try:
            return parse(data, step.file, self.layout)
        except BadFile as error:
            raise self.mismatch(step, error.place, error.cause) from None

    def mismatch(self, step: Step, place: str, cause: str) -> LayoutMismatch:
        """Return the error for a step's file that does not fit the layout."""
        origin = f"Named in {self.file}, {step.line.place}"
        advice = f"if it is an original file, {self.layout_file} can give its layout"
        return LayoutMismatch(step.file, place, f"{cause}. {origin}; {advice}")

    def recoloured(self, icons: Icons) -> Icons:
        """Return icons with the recolourings of code 7 so far applied in order."""
        for old, new in self.recolourings:
            icons = icons.recoloured(bytes.maketrans(bytes([old]), bytes([new])))
        return icons

    def set_shared_icons(self, icons: Icons) -> None:
        """Give both teams one set of unit icons, flipped for team 2."""
        icons = self.recoloured(icons)
        self.icons = {1: icons, 2: _flipped(icons, mirror=self.flip)}

    def add_unit(self, unit: Placement) -> None:
        """Put a unit on the map, if its square is free and its team has room (SS-36)."""
        if other := self.units.get((unit.x, unit.y)):
            cause = f"square {unit.x},{unit.y} already holds the unit placed on {other.line.place}"
            raise self.error(unit.line, cause)
        if sum(other.team == unit.team for other in self.units.values()) == MAX_UNITS:
            raise self.error(unit.line, f"team {unit.team} already has the most it may, {MAX_UNITS} units")
        self.units[unit.x, unit.y] = unit

    def check_complete(self, last: Line) -> None:
        """Raise `BadFile` if the script has left out something that a game needs (SS-37)."""
        if len(self.own_icons) == 1:
            [(team, step)] = self.own_icons.items()
            other = "15 or 19" if team == 1 else "14 or 18"
            raise self.error(step.line, f"code {step.code} needs a code {other} for the other team's icons")
        if len(self.own_types) == 1 and not self.shared_types:
            [(team, (step, _))] = self.own_types.items()
            other = f"{17 if team == 1 else 16} or 10"
            raise self.error(step.line, f"code {step.code} needs a code {other} for the other team's figures")
        needed = {
            "a map (code 1)": self.map,
            "background icons (code 2)": self.background,
            "unit icons (code 8)": self.icons,
            "unit figures (code 10)": self.shared_types or self.own_types,
        }
        if missing := [what for what, given in needed.items() if not given]:
            raise self.error(last, f"the scenario ends without {', '.join(missing)}")

    def finish(self, script: scenario.Scenario, dice: Dice) -> State:
        """Build the starting state from what the script has set."""
        self.check_complete(script.last_line)
        types = [self.own_types[team][1] if team in self.own_types else self.shared_types for team in TEAMS]
        assert self.background is not None
        width, height, background_icons = self.background
        if max(self.map) >= len(background_icons):
            source = self.last_steps[Code.BACKGROUND].file
            cause = f"it uses {max(self.map) + 1} icons, but {source} is read as {len(background_icons)}"
            raise self.mismatch(self.last_steps[Code.MAP], "", cause)
        armies = [self.icons[team].resized(width, height).pixels for team in TEAMS]
        kinds = dict.fromkeys(self.layout.rough, ROUGH) | dict.fromkeys(self.layout.impassable, IMPASSABLE)
        grounds = bytes(kinds.get(icon, OPEN) for icon in range(len(background_icons)))
        text, background, border = self.window_colours
        art = Art(
            title=script.name,
            map=self.map,
            icon_size=(width, height),
            background=background_icons,
            grounds=grounds,
            guessed=self.layout.guessed,
            # In a file of fewer than six icons, some types share one.
            icons=tuple(tuple(army[n % len(army)] for n in self.layout.unit_icons) for army in armies),
            names=tuple(tuple(kind.name for kind in team) for team in types),
            palette=tuple((colour, red, green, blue) for colour, red, green, blue in self.palette),
            window_colours=(text, background, border),
            blinkies=self.blinkies,
        )
        state = State(
            ground=bytes(grounds[icon] for icon in self.map),
            figures=tuple(tuple(Figures(*kind[1:]) for kind in team) for team in types),
            units=tuple(Unit(unit.team, unit.type, unit.x, unit.y) for unit in self.units.values()),
            to_move=TEAMS[0],
            round=1,
            mp=0,
            winners=(),
            art=art,
            dice=dice,
        )
        state.mp = play.allowance(state, state.to_move)
        state.winners = play.winners(state)
        return state

    def error(self, line: Line, cause: str) -> BadFile:
        """Return the error for a line of the script."""
        return BadFile(self.file, line.place, cause)
