"""The state of a game of Board Warfare, and the view that one team has of it. Team 1 is Blue, team 2 Red."""

from enum import IntEnum
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from formats.boardwarfare import HEXES, Terrain
from games.boardwarfare.rules.stats import Kind, Stats, UnitType
from retro.rules.dice import Dice
from retro.rules.views import PlainData

TEAMS = (1, 2)
TEAM_NAMES = {1: "Blue", 2: "Red"}
EMPTY = bytes(HEXES)
GUIDED_SKILL = "guided"

Phase = Literal["purchase", "movement", "air", "targeting", "advance", "verdict", "over"]
"""The part of a turn. Movement to advance are the manual's phases 1, 2, 3 and 5; combat, 4, needs no decision."""
MOVING_PHASES = ("movement", "advance")
Layer = Annotated[bytes, Meta(min_length=HEXES, max_length=HEXES)]
"""A byte for every hex."""
Hex = Annotated[int, Meta(ge=0, lt=HEXES)]
_Team = Annotated[int, Meta(ge=1, le=2)]
_Count = Annotated[int, Meta(ge=0)]


class Weather(IntEnum):
    """The weather of one turn (BW-62)."""

    FAIR = 0
    OVERCAST = 1
    FOG = 2
    RAIN = 3
    SNOW = 4
    DUST_STORM = 5


class Morale(IntEnum):
    """Whether a unit is still suffering from a retreat or a rout (BW-80)."""

    STEADY = 0
    RETREATED = 1
    ROUTED = 2


class Unit(Struct, frozen=True):
    """One unit on the map. The enemy sees only the first five fields."""

    team: _Team
    kind: Kind
    hex: Hex
    strength: Annotated[int, Meta(ge=1)]
    morale: Morale = Morale.STEADY
    rallying: bool = False
    """Whether this is the turn in which it pays for its retreat."""
    mp: _Count = 0
    advance: _Count = 0
    """MP won in combat, for phase 5."""
    stopped: bool = False
    """Whether a zone of control, a flight or a retreat has ended its movement for this phase."""
    jump_ready: bool = False
    """Whether it began the turn on a city or an airfield, and has neither walked nor flown."""
    target: Hex | None = None
    destination: Hex | None = None

    @property
    def outside(self) -> "Unit":
        """The unit as the enemy sees it."""
        return Unit(self.team, self.kind, self.hex, self.strength, self.morale)


class Ground(Struct, frozen=True):
    """The layers of the map that play can change, as they are or as one team knows them.

    The bits are those of the map's file.
    """

    roads: Layer
    works: Layer
    mines: Layer
    """How many more units the mines in a hex will hit; a team knows only 0 or 1."""


class Settings(Struct, frozen=True):
    """The rule options of one game, and what follows from who plays it."""

    skill: str
    sight: Literal["full", "partial", "off"]
    sight_rule: Literal["standard", "alternative"]
    zoc: Literal["loose", "full", "off"]
    climate: str
    season: Literal["all", "spring", "summer", "fall", "winter"]
    aircraft: bool
    turns: _Count
    """The turn after which the score decides; 0 once the players have chosen to play on."""
    armies: tuple[_Count, _Count]
    reinforcements: tuple[_Count, _Count]
    """Each team's N of BW-21."""
    asked: Annotated[int, Meta(ge=0, le=2)]
    """The seat that is asked whether to play on, or 0 if no person plays."""

    @property
    def is_guided(self) -> bool:
        """Whether this is the guided first battle (BW-173)."""
        return self.skill == GUIDED_SKILL


class Side(Struct):
    """What belongs to one team: its sight, its knowledge of the map, its points, its purchase and its score."""

    seen: Layer
    known: Ground
    points: _Count = 0
    basket: tuple[Kind, ...] = ()
    score: _Count = 0


class Art(Struct, frozen=True):
    """The map's title and labels, which have no effect on play."""

    title: str
    labels: tuple[tuple[Hex, str], ...]


class Position(Struct):
    """The part that a state and a view have in common.

    A rule that takes one gives the truth for a state, and what a team expects for a view.
    """

    figures: Stats
    settings: Settings
    terrain: Layer
    cities: Layer
    """The team that owns each city hex, or 0."""
    ground: Ground
    units: tuple[Unit, ...]
    round: Annotated[int, Meta(ge=1)]
    weather: Weather
    to_move: _Team
    phase: Phase
    history: tuple[tuple[_Count, _Count, _Count, _Count], ...]
    """After each turn: Blue's and Red's scores, then their strengths."""
    winners: tuple[_Team, ...] | None
    art: Art

    @property
    def is_resigned(self) -> bool:
        """Whether the team to move has given up. Only that ends a game in the middle of a phase."""
        return self.winners is not None and self.phase != "over"

    def type_of(self, unit: Unit) -> UnitType:
        """Return the stats of a unit's type."""
        return self.figures.types[unit.team - 1][unit.kind]

    def unit_at(self, hex_: int) -> Unit | None:
        """Return the unit in a hex, or None."""
        for unit in self.units:
            if unit.hex == hex_:
                return unit
        return None

    def by_hex(self) -> dict[int, Unit]:
        """Return all units, keyed by their hexes."""
        return {unit.hex: unit for unit in self.units}

    def army(self, team: int) -> list[Unit]:
        """Return a team's units."""
        return [unit for unit in self.units if unit.team == team]


class Tally(Struct, frozen=True):
    """One team's totals, which the side panel shows to everybody (BW-123)."""

    units: int
    strength: int
    score: int


class View(Position, PlainData):
    """What one seat may know of a game. Its units and its ground are only those that the seat knows of."""

    seat: int
    seen: bytes
    """1 for each hex in sight."""
    points: int
    basket: tuple[Kind, ...]
    tallies: tuple[Tally, ...]
    marks: bytes
    """Where the map has each team start and get reinforcements, and its mines at the start."""


class State(Position):
    """A whole game, with all its secrets and its dice."""

    marks: Layer
    drawn: Ground
    """The map as it began, which is all that an onlooker knows."""
    sides: Annotated[list[Side], Meta(min_length=2, max_length=2)]
    dice: Dice

    def side(self, team: int) -> Side:
        """Return what belongs to a team."""
        return self.sides[team - 1]

    def change(self, unit: Unit, **changes: Any) -> Unit:
        """Replace a unit with a changed copy, and return the copy."""
        changed = replace(unit, **changes)
        self.units = tuple([changed if other.hex == unit.hex else other for other in self.units])
        return changed

    def remove(self, unit: Unit) -> None:
        """Take a unit off the map."""
        self.units = tuple([other for other in self.units if other.hex != unit.hex])

    def check(self) -> None:
        """Raise `ValueError` unless the numbers of a loaded state fit together."""
        if max(self.terrain) > Terrain.CITY or max(self.cities) > len(TEAMS):
            raise ValueError("a hex holds something that does not exist")
        if len(self.by_hex()) < len(self.units):
            raise ValueError("two units share a hex")
        targets = {unit.target for unit in self.army(self.to_move)} - {None}
        if self.phase == "targeting" and not targets <= {unit.hex for unit in self.army(enemy_of(self.to_move))}:
            raise ValueError("a unit attacks an enemy that is not there")


def enemy_of(team: int) -> int:
    """Return the other team."""
    return 3 - team


def with_byte(layer: bytes, hex_: int, value: int) -> bytes:
    """Return a copy of a layer with another value for one hex."""
    return b"%s%c%s" % (layer[:hex_], value, layer[hex_ + 1 :])
