"""The events that actions cause, for the screens to show. None of them is secret."""

from msgspec import Struct

from games.strego.rules.board import NOBODY, Thing
from games.strego.rules.figures import Good
from games.strego.rules.state import Unit


class TurnBegan(Struct, frozen=True):
    """A seat's turn has opened, and its accounts are made."""

    seat: int


class Promoted(Struct, frozen=True):
    """A seat got a new title, which is an index into `TITLES`."""

    seat: int
    title: int


class Out(Struct, frozen=True):
    """A seat left the game, by resigning or through debt."""

    seat: int
    resigned: bool


class Placed(Struct, frozen=True):
    """A good was placed on a tile."""

    good: Good
    tile: int
    levelled: bool
    """The district was used up in levelling the ground."""


class Refunded(Struct, frozen=True):
    """The price of a facility was paid back, because no site is left for it."""

    good: Good
    price: int


class Stepped(Struct, frozen=True):
    """A unit moved to a tile beside it. `unit` is as it was before the step."""

    unit: Unit
    to: int


class Fought(Struct, frozen=True):
    """One unit killed another. Both are given as they were before the fight."""

    winner: Unit
    loser: Unit


class Taken(Struct, frozen=True):
    """A facility was captured or, if `thing` is a main building, a city was conquered."""

    thing: Thing
    tile: int
    loser: int
    winner: int


class Struck(Struct, frozen=True):
    """A unit struck a building. `left` is the points still in a wall or the castle, and 0 if the thing fell."""

    unit: Unit
    thing: Thing
    tile: int
    left: int
    died: bool
    owner: int = NOBODY
    """Whose building it was."""


class CityRazed(Struct, frozen=True):
    """A city lost its last district, and its main building fell with it."""

    tile: int
    loser: int


Event = TurnBegan | Promoted | Out | Placed | Refunded | Stepped | Fought | Taken | Struck | CityRazed
