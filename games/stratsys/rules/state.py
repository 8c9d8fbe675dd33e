"""The state of a game of StratSys, and the constants of its rules."""

from typing import Annotated

from msgspec import Meta, Struct

from formats.stratsys.layout import MAX_ICON_SIDE, MAX_ICONS, MIN_ICON_SIDE
from formats.stratsys.scenario import MAP_SIDE, UNIT_TYPES
from retro.rules.dice import Dice
from retro.rules.views import PlainData

TEAMS = (1, 2)
MAX_UNITS = 100
LEADER, COMMANDER = 1, 2
BASE_MP = 10
COMMANDER_MP = 5
SLOWEST_STEP = 4
"""A step costs this less the unit's speed."""
ROUGH_FACTOR = 2
ATTACK_MP = 2
ATTACKS_A_TURN = 2
LEADER_RANGE = 1
DIE = 20

OPEN, ROUGH, IMPASSABLE = range(3)

Square = tuple[int, int]
_Team = Annotated[int, Meta(ge=1, le=2)]
_Coordinate = Annotated[int, Meta(ge=1, le=MAP_SIDE)]
_Colour = Annotated[int, Meta(ge=0, le=15)]
_Level = Annotated[int, Meta(ge=0, le=63)]
_Map = Annotated[bytes, Meta(min_length=MAP_SIDE**2, max_length=MAP_SIDE**2)]
_Side = Annotated[int, Meta(ge=MIN_ICON_SIDE, le=MAX_ICON_SIDE)]
_EACH_TYPE = Meta(min_length=UNIT_TYPES, max_length=UNIT_TYPES)
_EACH_TEAM = Meta(min_length=2, max_length=2)


class Figures(Struct, frozen=True):
    """The stats of one unit type, which the manual calls its figures (SS-3)."""

    attack: int
    defence: int
    speed: Annotated[int, Meta(ge=1, le=3)]
    range: int
    rank: int


class Unit(Struct, frozen=True):
    """One unit on the map. Teams, types and coordinates count from 1."""

    team: _Team
    type: Annotated[int, Meta(ge=1, le=UNIT_TYPES)]
    x: _Coordinate
    y: _Coordinate
    attacks: Annotated[int, Meta(ge=0, le=ATTACKS_A_TURN)] = 0
    """The number of attacks that it has made this turn."""

    @property
    def square(self) -> Square:
        """The unit's position as (x, y)."""
        return self.x, self.y


class Art(Struct, frozen=True):
    """The pictures, names and colours of a scenario. They are saved with a game (SS-27), but no rule reads them."""

    title: str
    map: _Map
    icon_size: tuple[_Side, _Side]
    """The width and height of every icon."""
    background: Annotated[tuple[bytes, ...], Meta(min_length=1, max_length=MAX_ICONS)]
    grounds: bytes
    """OPEN, ROUGH or IMPASSABLE for each background icon, for the legend."""
    guessed: tuple[int, ...]
    """The background icons whose kind of ground is our guess (SS-48)."""
    icons: Annotated[tuple[Annotated[tuple[bytes, ...], _EACH_TYPE], ...], _EACH_TEAM]
    names: Annotated[tuple[Annotated[tuple[str, ...], _EACH_TYPE], ...], _EACH_TEAM]
    palette: tuple[tuple[_Colour, _Level, _Level, _Level], ...]
    window_colours: tuple[_Colour, _Colour, _Colour]
    blinkies: bool

    def __post_init__(self) -> None:
        pictures, (width, height) = (*self.background, *self.icons[0], *self.icons[1]), self.icon_size
        if any(len(icon) != width * height for icon in pictures) or len(self.grounds) != len(self.background):
            raise ValueError("an icon is of another size, or has no kind of ground")
        if max(map(max, pictures)) > 15 or max(self.map) >= len(self.background) or max(self.grounds) > IMPASSABLE:
            raise ValueError("a colour or an icon is out of range")


class Position(Struct):
    """Everything that the rules read, except the dice. Nothing is hidden in StratSys, so both teams see this."""

    ground: _Map
    figures: Annotated[tuple[Annotated[tuple[Figures, ...], _EACH_TYPE], ...], _EACH_TEAM]
    units: tuple[Unit, ...]
    to_move: _Team
    round: Annotated[int, Meta(ge=1)]
    mp: Annotated[int, Meta(ge=0)]
    winners: tuple[_Team, ...] | None

    def figures_of(self, unit: Unit) -> Figures:
        """Return the stats of a unit's type."""
        return self.figures[unit.team - 1][unit.type - 1]

    def ground_at(self, x: int, y: int) -> int:
        """Return OPEN, ROUGH or IMPASSABLE for a square."""
        return self.ground[(y - 1) * MAP_SIDE + x - 1]

    def unit_at(self, x: int, y: int) -> Unit | None:
        """Return the unit on a square, or None if it is empty."""
        for unit in self.units:
            if unit.x == x and unit.y == y:
                return unit
        return None

    def team(self, team: int) -> list[Unit]:
        """Return a team's living units."""
        return [unit for unit in self.units if unit.team == team]

    def ranked(self, team: int, rank: int) -> list[Unit]:
        """Return a team's living units of one rank, such as LEADER."""
        stats = self.figures[team - 1]
        return [unit for unit in self.units if unit.team == team and stats[unit.type - 1].rank == rank]


class View(Position, PlainData):
    """What a seat sees: the position and the scenario's art."""

    art: Art

    def name_of(self, unit: Unit) -> str:
        """Return the name of a unit's type."""
        return self.art.names[unit.team - 1][unit.type - 1]


class State(View):
    """The whole state of a game: the view and the dice."""

    dice: Dice

    def __post_init__(self) -> None:
        if len({unit.square for unit in self.units}) < len(self.units) or max(self.ground) > IMPASSABLE:
            raise ValueError("two units share a square, or a square has no kind of ground")
        if self.winners is None and not all(self.ranked(team, LEADER) for team in TEAMS):
            raise ValueError("a team plays on without a leader")
        if len(self.winners or ()) > 1:
            raise ValueError("there is more than one winner")


def enemy_of(team: int) -> int:
    """Return the number of the other team."""
    return 3 - team


def on_map(x: int, y: int) -> bool:
    """Tell whether a square lies on the map."""
    return 1 <= x <= MAP_SIDE and 1 <= y <= MAP_SIDE
