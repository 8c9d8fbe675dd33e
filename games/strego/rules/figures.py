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
    """In the order that they are placed (SG-50)."""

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
        """In an action's line, and in the file."""
        return self.name.lower()

    @property
    def title(self) -> str:
        return {Good.CROP: "crop field", Good.MAIN: "main building"}.get(self, self.word)


FACILITIES = tuple(good for good in Good if good < Good.DISTRICT)
TROOPS = (Good.SOLDIER, Good.KNIGHT)
LOOKS = {Good.DISTRICT: 3, Good.WALL: 8, Good.ROAD: 8}
"""How many versions or shapes there are to choose from."""
TITLES = ("none", "Baron", "Viscount", "Count", "Marquess", "Duke", "Prince")
PRINCE = len(TITLES) - 1


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Money(_Table, frozen=True):
    start: _Amount
    tax_rate: _PerCent
    barren_rate: Annotated[int, Meta(ge=1, le=1000)]
    tax_divisor: _Positive
    interest: _PerCent


class Market(_Table, frozen=True):
    lowest: Annotated[int, Meta(ge=1, le=100)]
    highest: Annotated[int, Meta(ge=100, le=1000)]
    swing: _PerCent


class Ware(_Table, frozen=True, kw_only=True):
    """Every good answers to all six figures. Each kind below must be given those that count for it."""

    price: _Positive
    surcharge: Annotated[int, Meta(ge=0, le=1000)] = 0
    income: _Unused = 0
    wages: _Unused = 0
    strength: _Unused = 0
    mp: _Unused = 0


class Facility(Ware, frozen=True, kw_only=True):
    income: _Amount
    wages: _Amount


class Wall(Ware, frozen=True, kw_only=True):
    strength: _Positive


class Road(Ware, frozen=True, kw_only=True):
    surcharge: Annotated[int, Meta(ge=0, le=0, description="cannot be counted, since roads have no owner")] = 0


class Troop(Ware, frozen=True, kw_only=True):
    wages: _Amount
    strength: _Positive
    mp: Annotated[int, Meta(ge=1, le=999)]


class Goods(_Table, frozen=True):
    mill: Facility
    fishery: Facility
    sawmill: Facility
    plantation: Facility
    mine: Facility
    crop: Facility
    field: Facility
    district: Ware
    church: Ware
    main: Ware
    wall: Wall
    road: Road
    soldier: Troop
    knight: Troop


class Moving(_Table, frozen=True):
    road: _Positive
    grass: _Positive
    wood: _Positive
    desert: _Positive
    mountain: _Positive
    push: _Positive


class Fighting(_Table, frozen=True):
    wear: _Amount
    castle: _Positive
    most_troops: Annotated[int, Meta(ge=1, le=999)]


class Title(_Table, frozen=True):
    cities: _Amount
    funds: _Amount
    royal_tax: _PerCent
    debt_limit: _Amount


class Titles(_Table, frozen=True):
    none: Title
    baron: Title
    viscount: Title
    count: Title
    marquess: Title
    duke: Title
    prince: Title


class Figures(_Table, frozen=True):
    money: Money
    market: Market
    goods: Goods
    moving: Moving
    fighting: Fighting
    titles: Titles
    version: Literal[1] = 1

    def of(self, good: Good) -> Ware:
        ware: Ware = astuple(self.goods)[good]
        return ware

    def title(self, rank: int) -> Title:
        title: Title = astuple(self.titles)[rank]
        return title
