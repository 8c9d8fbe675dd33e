"""What a game of Board Warfare consists of, and what one team may know of it. Team 1 is Blue, team 2 Red."""

from enum import IntEnum
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from formats.boardwarfare import HEXES, Terrain
from games.boardwarfare.rules.figures import Figures, Kind, UnitType
from retro.rules.dice import Dice

TEAMS = (1, 2)
TEAM_NAMES = {1: "Blue", 2: "Red"}
EMPTY = bytes(HEXES)

Phase = Literal["purchase", "movement", "air", "targeting", "advance", "verdict", "over"]
"""From movement to advance they are the manual's 1, 2, 3 and 5. Combat, 4, needs no decision."""
Layer = Annotated[bytes, Meta(min_length=HEXES, max_length=HEXES)]
Hex = Annotated[int, Meta(ge=0, lt=HEXES)]
_Team = Annotated[int, Meta(ge=1, le=2)]
_Count = Annotated[int, Meta(ge=0)]


class Weather(IntEnum):
    FAIR = 0
    OVERCAST = 1
    FOG = 2
    RAIN = 3
    SNOW = 4
    DUST_STORM = 5


class Morale(IntEnum):
    STEADY = 0
    RETREATED = 1
    ROUTED = 2


class Unit(Struct, frozen=True):
    """The enemy sees the first five fields."""

    team: _Team
    kind: Kind
    hex: Hex
    strength: Annotated[int, Meta(ge=1)]
    morale: Morale = Morale.STEADY
    rallying: bool = False
    """This is the turn in which it pays for its retreat."""
    mp: _Count = 0
    advance: _Count = 0
    """MP won in combat, for phase 5."""
    stopped: bool = False
    """For this phase: by a zone of control, a flight or a retreat."""
    jump_ready: bool = False
    """It began the turn on a city or an airfield, and has neither walked nor flown."""
    target: Hex | None = None
    destination: Hex | None = None

    @property
    def outside(self) -> "Unit":
        return Unit(self.team, self.kind, self.hex, self.strength, self.morale)


class Ground(Struct, frozen=True):
    """What play can change of the map: as it is, or as one team knows it. The bits are those of the map's file."""

    roads: Layer
    works: Layer
    mines: Layer
    """How many more units a field will hit; a team knows only 0 or 1."""


class Settings(Struct, frozen=True):
    skill: str
    sight: Literal["full", "partial", "off"]
    sight_rule: Literal["standard", "alternative"]
    zoc: Literal["loose", "full", "off"]
    climate: str
    season: Literal["all", "spring", "summer", "fall", "winter"]
    aircraft: bool
    turns: _Count
    """After which the score decides; 0 once the players have chosen to play on."""
    armies: tuple[_Count, _Count]
    reinforcements: tuple[_Count, _Count]
    """Each team's N of BW-21."""
    asked: Annotated[int, Meta(ge=0, le=2)]
    """The seat that is asked whether to play on, or 0 if no person plays."""


class Side(Struct):
    seen: Layer
    known: Ground
    points: _Count = 0
    basket: tuple[Kind, ...] = ()
    score: _Count = 0


class Art(Struct, frozen=True):
    title: str
    labels: tuple[tuple[Hex, str], ...]


class Position(Struct):
    """What a state and a view have in common. A rule that takes this gives the truth, or what a team expects."""

    figures: Figures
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

    def type_of(self, unit: Unit) -> UnitType:
        return self.figures.types[unit.team - 1][unit.kind]

    def unit_at(self, hex_: int) -> Unit | None:
        for unit in self.units:
            if unit.hex == hex_:
                return unit
        return None

    def by_hex(self) -> dict[int, Unit]:
        return {unit.hex: unit for unit in self.units}

    def army(self, team: int) -> list[Unit]:
        return [unit for unit in self.units if unit.team == team]


class Tally(Struct, frozen=True):
    """The side panel shows both teams' to everybody (BW-123)."""

    units: int
    strength: int
    score: int


class View(Position):
    seat: int
    seen: bytes
    """1 for each hex in sight."""
    points: int
    basket: tuple[Kind, ...]
    tallies: tuple[Tally, ...]


class State(Position):
    marks: Layer
    drawn: Ground
    """The map as it began, which is all that an onlooker knows."""
    sides: Annotated[list[Side], Meta(min_length=2, max_length=2)]
    dice: Dice

    def side(self, team: int) -> Side:
        return self.sides[team - 1]

    def change(self, unit: Unit, **changes: Any) -> Unit:
        changed = replace(unit, **changes)
        self.units = tuple([changed if other.hex == unit.hex else other for other in self.units])
        return changed

    def remove(self, unit: Unit) -> None:
        self.units = tuple([other for other in self.units if other.hex != unit.hex])

    def check(self) -> None:
        """For a state that was loaded: raises `ValueError` unless its numbers fit together."""
        if max(self.terrain) > Terrain.CITY or max(self.cities) > len(TEAMS):
            raise ValueError("a hex holds something that does not exist")
        if len(self.by_hex()) < len(self.units):
            raise ValueError("two units share a hex")
        targets = {unit.target for unit in self.army(self.to_move)} - {None}
        if self.phase == "targeting" and not targets <= {unit.hex for unit in self.army(enemy_of(self.to_move))}:
            raise ValueError("a unit attacks an enemy that is not there")


def enemy_of(team: int) -> int:
    return 3 - team


def with_byte(layer: bytes, hex_: int, value: int) -> bytes:
    return b"%s%c%s" % (layer[:hex_], value, layer[hex_ + 1 :])
