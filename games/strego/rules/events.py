"""What happened, for the screens to show. Everybody may know of all of it."""

from msgspec import Struct

from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from games.strego.rules.state import Unit


class TurnBegan(Struct, frozen=True):
    seat: int


class Promoted(Struct, frozen=True):
    seat: int
    title: int


class Out(Struct, frozen=True):
    seat: int
    resigned: bool


class Placed(Struct, frozen=True):
    good: Good
    tile: int
    levelled: bool
    """The district was used up in levelling the ground."""


class Refunded(Struct, frozen=True):
    """For a facility that has no site."""

    good: Good
    price: int


class Stepped(Struct, frozen=True):
    unit: Unit
    to: int


class Fought(Struct, frozen=True):
    """Both as they were before it."""

    winner: Unit
    loser: Unit


class Taken(Struct, frozen=True):
    """A facility was captured, or by its main building a city conquered."""

    thing: Thing
    tile: int
    loser: int
    winner: int


class Struck(Struct, frozen=True):
    """A blow. `left` is the points still in a wall or the castle, and 0 when the thing fell."""

    unit: Unit
    thing: Thing
    tile: int
    left: int
    died: bool


class CityRazed(Struct, frozen=True):
    tile: int
    loser: int


Event = TurnBegan | Promoted | Out | Placed | Refunded | Stepped | Fought | Taken | Struck | CityRazed
