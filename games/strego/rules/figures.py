"""The fourteen goods, and the shape of FIGURES.TOML, which holds every price, yield, strength and move cost."""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

_Amount = Annotated[int, Meta(ge=0, le=10_000_000)]
_Positive = Annotated[int, Meta(ge=1, le=10_000_000)]
_PerCent = Annotated[int, Meta(ge=0, le=99)]
_Unused = Annotated[int, Meta(ge=0, le=0, description="would have no effect on this good; leave it out")]


class Good(IntEnum):
    """Something that the shops sell. Goods are placed in this order (SG-50)."""

    MILL = 0
    FISHERY = 1
    SAWMILL = 2
    PLANTATION = 3
    MINE = 4
    CROP = 5
    FIELD = 6
    DISTRICT = 7
    CHURCH = 8
    MAIN = 9
    WALL = 10
    ROAD = 11
    SOLDIER = 12
    KNIGHT = 13

    @property
    def word(self) -> str:
        """The good's name in an action's line and in FIGURES.TOML."""
        return self.name.lower()

    @property
    def title(self) -> str:
        """The good's name as the screens show it."""
        return {Good.CROP: "crop field", Good.MAIN: "main building"}.get(self, self.word)


FACILITIES = tuple(good for good in Good if good < Good.DISTRICT)
TROOPS = (Good.SOLDIER, Good.KNIGHT)
LOOKS = {Good.DISTRICT: 3, Good.WALL: 8, Good.ROAD: 8}
"""How many versions or shapes there are to choose from."""
TITLES = ("none", "Baron", "Viscount", "Count", "Marquess", "Duke", "Prince")
PRINCE = len(TITLES) - 1


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of FIGURES.TOML, in which an unknown key is an error."""


class Money(_Table, frozen=True):
    """The starting funds, and the figures for taxes and interest."""

    start: _Amount
    tax_rate: _PerCent
    barren_rate: Annotated[int, Meta(ge=1, le=1000)]
    tax_divisor: _Positive
    interest: _PerCent


class Market(_Table, frozen=True):
    """The limits of the market index, and the most that it changes in a round."""

    lowest: Annotated[int, Meta(ge=1, le=100)]
    highest: Annotated[int, Meta(ge=100, le=1000)]
    swing: _PerCent


class GoodStats(_Table, frozen=True, kw_only=True):
    """The stats of one good.

    Every good has all six, so that code can read any of them. Each subclass requires those that count for its kind.
    """

    price: _Positive
    surcharge: Annotated[int, Meta(ge=0, le=1000)] = 0
    income: _Unused = 0
    wages: _Unused = 0
    strength: _Unused = 0
    mp: _Unused = 0


class Facility(GoodStats, frozen=True, kw_only=True):
    """The stats of a good that earns an income and costs wages."""

    income: _Amount
    wages: _Amount


class Wall(GoodStats, frozen=True, kw_only=True):
    """The stats of a wall, whose strength is the damage that breaks it."""

    strength: _Positive


class Road(GoodStats, frozen=True, kw_only=True):
    """The stats of a road, which has only a price."""

    surcharge: Annotated[int, Meta(ge=0, le=0, description="cannot be counted, since roads have no owner")] = 0


class Troop(GoodStats, frozen=True, kw_only=True):
    """The stats of a soldier or a knight."""

    wages: _Amount
    strength: _Positive
    mp: Annotated[int, Meta(ge=1, le=999)]


class Goods(_Table, frozen=True):
    """The stats of every good, in the order of `Good`."""

    mill: Facility
    fishery: Facility
    sawmill: Facility
    plantation: Facility
    mine: Facility
    crop: Facility
    field: Facility
    district: GoodStats
    church: GoodStats
    main: GoodStats
    wall: Wall
    road: Road
    soldier: Troop
    knight: Troop


class Moving(_Table, frozen=True):
    """The move points that it takes to enter each kind of tile, or to push."""

    road: _Positive
    grass: _Positive
    wood: _Positive
    desert: _Positive
    mountain: _Positive
    push: _Positive


class Fighting(_Table, frozen=True):
    """The strength that a blow costs, the castle's points, and the limit on a player's troops."""

    wear: _Amount
    castle: _Positive
    most_troops: Annotated[int, Meta(ge=1, le=999)]


class Title(_Table, frozen=True):
    """The cities and funds that a title needs, and the royal tax and debt limit that come with it."""

    cities: _Amount
    funds: _Amount
    royal_tax: _PerCent
    debt_limit: _Amount


class Titles(_Table, frozen=True):
    """The figures of every title, in the order of `TITLES`."""

    none: Title
    baron: Title
    viscount: Title
    count: Title
    marquess: Title
    duke: Title
    prince: Title


class Figures(_Table, frozen=True):
    """The contents of FIGURES.TOML: every number of the rules that a user may change."""

    money: Money
    market: Market
    goods: Goods
    moving: Moving
    fighting: Fighting
    titles: Titles
    version: Literal[1] = 1

    def of(self, good: Good) -> GoodStats:
        """Return the stats of a good."""
        stats: GoodStats = astuple(self.goods)[good]
        return stats

    def title(self, rank: int) -> Title:
        """Return the figures of a title, counted from 0 for none."""
        title: Title = astuple(self.titles)[rank]
        return title
