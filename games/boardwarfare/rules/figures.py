"""The twenty unit types, and the figures of the data files as whole numbers (BW-1 to BW-4, BW-160)."""

from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, ValidationError, convert

from formats import toml
from formats.boardwarfare import Terrain
from formats.errors import BadFile
from formats.files import Folder

DATA = Path(__file__).parents[1] / "data"
MP = 40
"""Move and air points are in fortieths: costs go in quarters and tenths, and an allowance can be halved thrice."""
FACTOR = 4
"""Defence factors are counted in quarters."""
CLIMATES = ("temperate", "cold", "tropic", "desert")
SEASONS = ("spring", "summer", "fall", "winter")


class Kind(IntEnum):
    INFANTRY = 0
    MECHANIZED_INFANTRY = 1
    ARMOR = 2
    FIELD_ARTILLERY = 3
    ENGINEER = 4
    AIR_ASSAULT = 5
    AIRBORNE = 6
    MARINE = 7
    RANGER = 8
    CAVALRY = 9
    ARMORED_CAVALRY = 10
    AIR_CAVALRY = 11
    ANTI_TANK = 12
    FIGHTER = 13
    TACTICAL_BOMBER = 14
    MEDIUM_BOMBER = 15
    STRATEGIC_BOMBER = 16
    AIR_TRANSPORT = 17
    SUPPLY = 18
    ANTI_AIRCRAFT = 19

    @property
    def word(self) -> str:
        """In an action's line, and in the file."""
        return self.name.lower()

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()


AIRCRAFT = frozenset(Kind(n) for n in range(Kind.FIGHTER, Kind.SUPPLY))
HELICOPTERS = frozenset((Kind.AIR_ASSAULT, Kind.AIR_CAVALRY))
PARACHUTISTS = frozenset((Kind.AIRBORNE, Kind.RANGER))
VEHICLES = frozenset((Kind.ARMOR, Kind.ARMORED_CAVALRY, Kind.MECHANIZED_INFANTRY, Kind.SUPPLY))
"""What Anti Tank attacks double."""

_Positive = Annotated[int, Meta(ge=1, le=9999)]
_Count = Annotated[int, Meta(ge=0, le=9999)]
_EACH_TERRAIN = Meta(min_length=len(Terrain), max_length=len(Terrain))
Cell = tuple[_Count, _Count, int, int]
_Row = Annotated[tuple[Cell, ...], Meta(min_length=6, max_length=6)]
_Odds = Annotated[tuple[_Row, ...], Meta(min_length=12, max_length=12)]
_Chances = Annotated[tuple[_Count, ...], Meta(min_length=5, max_length=5)]


class UnitType(Struct, frozen=True):
    move: _Count
    attack: _Positive
    defence: _Positive
    range: _Positive
    air: _Count
    loose: bool
    entry: Annotated[tuple[_Positive, ...], _EACH_TERRAIN]
    """In fortieths, by terrain."""


class Figures(Struct, frozen=True):
    """They are part of a game's state, so a save keeps its own."""

    types: Annotated[
        tuple[Annotated[tuple[UnitType, ...], Meta(min_length=len(Kind), max_length=len(Kind))], ...],
        Meta(min_length=2, max_length=2),
    ]
    """For each team."""
    defence: Annotated[tuple[_Positive, ...], _EACH_TERRAIN]
    blocks: Annotated[tuple[bool, ...], _EACH_TERRAIN]
    sight: Annotated[tuple[_Count, ...], _EACH_TERRAIN]
    air_cost: _Positive
    passing: _Positive
    odds: _Odds
    """From 1:6 to 7:1."""
    weather: Annotated[tuple[_Chances, ...], Meta(min_length=4, max_length=4)]
    """By season, in the game's climate."""

    def of(self, team: int, kind: Kind) -> UnitType:
        return self.types[team - 1][kind]

    def cost(self, team: int, kind: Kind) -> int:
        t = self.of(team, kind)
        squares = t.move**2 + t.attack**2 + t.defence**2 + 2 * t.range**2
        return -(-squares // 5) + 3 * t.loose + (t.air if kind in AIRCRAFT else -(-t.air // 3))


class _File(Struct, forbid_unknown_fields=True, kw_only=True):
    version: Literal[1] = 1


_F = TypeVar("_F", bound=_File)


class _TypeRow(Struct, forbid_unknown_fields=True):
    move: _Count
    attack: _Positive
    defence: _Positive
    range: _Positive
    air: _Count = 0
    going: Literal["foot", "track", "cav", "towed"] = "foot"
    loose: bool = False
    water: float | None = None


class _TerrainRow(Struct, forbid_unknown_fields=True):
    foot: float
    track: float
    cav: float
    towed: float
    defence: float
    sight: _Count = 0
    blocks: bool = False


class _Units(_File):
    units: dict[str, _TypeRow]


class _Terrains(_File):
    air_cost: float
    passing: float
    terrains: dict[str, _TerrainRow]


class _Results(_File):
    rows: _Odds


class _Weather(_File):
    climates: dict[str, dict[str, _Chances]]


def _read(name: str, kind: type[_F]) -> _F:
    try:
        return convert(toml.table(Folder(DATA).read(name), name), kind)
    except ValidationError as error:
        raise BadFile(name, "", str(error)) from None


@cache
def bundled(climate: str) -> Figures:
    units = _read("UNITS.TOML", _Units).units
    table = _read("TERRAIN.TOML", _Terrains)
    seasons = _read("WEATHER.TOML", _Weather).climates[climate]
    terrains = [table.terrains[terrain.name.lower()] for terrain in Terrain]

    def unit_type(row: _TypeRow) -> UnitType:
        costs = [getattr(terrain, row.going) for terrain in terrains]
        costs[Terrain.WATER] = row.water or costs[Terrain.WATER]
        entry = tuple(round(cost * MP) for cost in costs)
        return UnitType(row.move, row.attack, row.defence, row.range, row.air, row.loose, entry)

    return Figures(
        types=(tuple(unit_type(units[kind.word]) for kind in Kind),) * 2,
        defence=tuple(round(terrain.defence * FACTOR) for terrain in terrains),
        blocks=tuple(terrain.blocks for terrain in terrains),
        sight=tuple(terrain.sight for terrain in terrains),
        air_cost=round(table.air_cost * MP),
        passing=round(table.passing * MP),
        odds=_read("ODDS.TOML", _Results).rows,
        weather=tuple(seasons[season] for season in SEASONS),
    )
