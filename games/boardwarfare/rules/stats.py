"""The twenty unit types, and the stats of units, terrain and weather (BW-1 to BW-4, BW-159, BW-160).

The stats are read from the data files, and held as whole numbers.
"""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from math import ceil
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from formats.boardwarfare import Terrain
from formats.files import Folder
from games.boardwarfare.stats_file import Layout, Sheet, Stat, parse

DATA = Path(__file__).parents[1] / "data"
MP = 40
"""Move and air points are in fortieths: costs go in quarters and tenths, and an allowance can be halved thrice."""
FACTOR = 4
"""Defence factors are counted in quarters."""
CLIMATES = ("temperate", "cold", "tropic", "desert")
SEASONS = ("spring", "summer", "fall", "winter")


class Kind(IntEnum):
    """The twenty types of unit."""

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
        """The type's name in an action's line and in the data files, such as `field_artillery`."""
        return self.name.lower()

    @property
    def title(self) -> str:
        """The type's name as players read it, such as "Field Artillery"."""
        return self.name.replace("_", " ").title()


AIRCRAFT = frozenset(Kind(n) for n in range(Kind.FIGHTER, Kind.SUPPLY))
HELICOPTERS = frozenset((Kind.AIR_ASSAULT, Kind.AIR_CAVALRY))
PARACHUTISTS = frozenset((Kind.AIRBORNE, Kind.RANGER))
GROUND = tuple(kind for kind in Kind if kind not in AIRCRAFT)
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
    """The stats of one type of unit, for one team."""

    move: _Count
    attack: _Positive
    defence: _Positive
    range: _Positive
    air: _Count
    loose: bool
    entry: Annotated[tuple[_Positive, ...], _EACH_TERRAIN]
    """The cost of entering each terrain, in fortieths of an MP."""

    def cost(self, kind: Kind) -> int:
        """Return the price of a unit with these stats (BW-4)."""
        squares = self.move**2 + self.attack**2 + self.defence**2 + 2 * self.range**2
        for_loose = 3 if self.loose else 0
        for_air = self.air if kind in AIRCRAFT else ceil(self.air / 3)
        return ceil(squares / 5) + for_loose + for_air


class Stats(Struct, frozen=True):
    """All the stats that one game is played with. They are part of its state, so a save keeps its own."""

    types: Annotated[
        tuple[Annotated[tuple[UnitType, ...], Meta(min_length=len(Kind), max_length=len(Kind))], ...],
        Meta(min_length=2, max_length=2),
    ]
    """The unit types of each team."""
    defence: Annotated[tuple[_Positive, ...], _EACH_TERRAIN]
    blocks: Annotated[tuple[bool, ...], _EACH_TERRAIN]
    sight: Annotated[tuple[_Count, ...], _EACH_TERRAIN]
    air_cost: _Positive
    passing: _Positive
    odds: _Odds
    """The table of results: a row for each odds from 1:6 to 7:1, and a cell for each roll of the die."""
    weather: Annotated[tuple[_Chances, ...], Meta(min_length=4, max_length=4)]
    """The per cent chance of each weather but fair, by season, in the game's climate."""

    def of(self, team: int, kind: Kind) -> UnitType:
        """Return a team's stats for a type of unit."""
        return self.types[team - 1][kind]

    def cost(self, team: int, kind: Kind) -> int:
        """Return what a team pays for a unit."""
        return self.of(team, kind).cost(kind)


def _unit_limits(kind: Kind) -> list[Stat]:
    """Return the limits of each stat in a unit's line."""
    min_move, max_move = (1, 20) if kind in GROUND else (0, 0)
    max_air = 99 if kind in AIRCRAFT | HELICOPTERS | PARACHUTISTS else 0
    max_loose = 1 if kind in GROUND else 0
    return [
        limits
        for team in ("Blue", "Red")
        for limits in (
            Stat(f"{team}'s move", min_move, max_move),
            Stat(f"{team}'s attack", 1, 20),
            Stat(f"{team}'s defence", 1, 10),
            Stat(f"{team}'s range", 1, 10),
            Stat(f"{team}'s air", 0, max_air),
            Stat(f"{team}'s loose ZOC", 0, max_loose, switch=True),
        )
    ]


def _quarters(title: str, most: int, parts: int) -> Stat:
    """Return the limits of a stat that goes in quarters, up to `most` of them."""
    return Stat(title, parts // 4, most * parts // 4, parts // 4, parts)


STATS_PER_TEAM = 6
"""How many stats each team has in a unit's line. Blue's come first."""
_TERRAINS = [terrain.name.lower().replace("_", " ") for terrain in Terrain]
_CELL = [Stat("a loss", 0, 100)] * 2 + [Stat("an advance", -9, 9)] * 2

UNITS = Layout("UNITPARM.DAT", {kind.word: _unit_limits(kind) for kind in Kind})
TERRAINS = Layout(
    "TERNPARM.DAT",
    {
        "air_cost": [_quarters("the cost", 20, MP)],
        "passing": [Stat("the cost", MP // 10, 5 * MP, MP // 10, MP)],
        "defence": [_quarters(terrain, 20, FACTOR) for terrain in _TERRAINS],
        "sight": [Stat(terrain, 0, 100) for terrain in _TERRAINS[: Terrain.ROAD]],
        "blocks": [Stat(terrain, 0, 1, switch=True) for terrain in _TERRAINS[: Terrain.ROAD]],
        **{kind.word: [_quarters(terrain, 399, MP) for terrain in _TERRAINS] for kind in GROUND},
    },
    width=7,
)
WEATHER = Layout(
    "WEATHER.DAT",
    {
        f"{climate} {season}": [Stat(kind, 0, 100) for kind in ("overcast", "fog", "rain", "snow", "dust storm")]
        for climate in CLIMATES
        for season in SEASONS
    },
    width=9,
    per_cent=True,
)
ODDS = Layout("ATTFILE.DAT", {f"{max(1, n)}:{max(1, 2 - n)}": _CELL * 6 for n in range(-4, 8)}, has_editor=False)


@cache
def bundled_file(file: str) -> bytes:
    """Return the bundled copy of a data file."""
    return Folder(DATA).read(file)


def unit_type(units: Sheet, team: int, kind: Kind, entry: tuple[int, ...] = ()) -> UnitType:
    """Return a team's stats for a type of unit, from the parsed lines of UNITPARM.DAT."""
    move, attack, defence, range_, air, loose = units[kind.word][(team - 1) * STATS_PER_TEAM : team * STATS_PER_TEAM]
    return UnitType(move, attack, defence, range_, air, bool(loose), entry)


def load(own: Mapping[str, bytes], climate: str) -> Stats:
    """Read the stats for a climate from the user's files in `own`, and from the bundled ones for the rest."""
    units, terrains, weather, odds = (
        parse(layout, own.get(layout.file, bundled_file(layout.file))) for layout in (UNITS, TERRAINS, WEATHER, ODDS)
    )
    # Aircraft never pay an entry cost, so the file has no lines for them.
    entry = {kind: terrains.get(kind.word, terrains[Kind.INFANTRY.word]) for kind in Kind}
    rows = (odds[name] for name in ODDS.lines)
    return Stats(
        types=tuple(tuple(unit_type(units, team, kind, entry[kind]) for kind in Kind) for team in (1, 2)),
        defence=terrains["defence"],
        blocks=(*map(bool, terrains["blocks"]), False),
        sight=(*terrains["sight"], 0),
        air_cost=terrains["air_cost"][0],
        passing=terrains["passing"][0],
        odds=tuple(tuple(zip(row[::4], row[1::4], row[2::4], row[3::4], strict=True)) for row in rows),
        weather=tuple(weather[f"{climate} {season}"] for season in SEASONS),
    )


@cache
def bundled(climate: str) -> Stats:
    """Return the default stats for a climate."""
    return load({}, climate)
