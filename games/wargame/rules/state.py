"""What a game of WAR GAME consists of, and the figures of its rules. Zones count from 0, and seats from 1."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from formats import wargame
from formats.errors import BadFile
from retro.rules.dice import Dice

SEATS = range(2, 5)
NEUTRAL = 0
ZONE_SLOTS = 8
ZONE_INCOME = 1
RECOVERY = 1
NEUTRAL_SHARE = 4
"""One zone in so many starts neutral."""

Kind = Literal["G", "T", "A", "D", "N"]
Phase = Literal["capital", "claim", "movement", "recruitment", "over"]
"""The first two are the Zone Distributor's. Combat and recovery need no decision, and follow movement at once."""


class Figures(NamedTuple):
    name: str
    cost: int
    attack: int
    defence: int
    strength: int


FIGURES: dict[Kind, Figures] = {
    "G": Figures("Ground troops", 1, 2, 2, 2),
    "T": Figures("Tank", 2, 3, 1, 3),
    "A": Figures("Air unit", 4, 4, 0, 6),
    "D": Figures("Defence station", 7, 0, 6, 9),
    "N": Figures("Neutral station", 0, 0, 6, 7),
}
FOR_SALE: tuple[Kind, ...] = ("G", "T", "A", "D")

_Count = Annotated[int, Meta(ge=0)]


class Unit(Struct, frozen=True):
    owner: _Count
    kind: Kind
    strength: Annotated[int, Meta(ge=1, le=9)]
    origin: _Count | None = None
    """Where it stood before it moved in this phase."""
    base: _Count | None = None
    """Where its attack came from, while that battle lasts. A unit that is fleeing stands there."""
    fought: bool = False
    """In any combat phase of this turn."""

    @classmethod
    def fresh(cls, owner: int, kind: Kind) -> "Unit":
        return cls(owner, kind, FIGURES[kind].strength)

    @property
    def fleeing(self) -> bool:
        return self.origin is not None and self.base is not None


class Zone(Struct, frozen=True):
    neighbours: tuple[_Count, ...]
    owner: _Count = NEUTRAL
    units: tuple[Unit, ...] = ()
    """The owner's, and any attackers. Each player's stand in the order of his troop buttons."""
    defend: bool = False

    def units_of(self, seat: int) -> tuple[Unit, ...]:
        return tuple([unit for unit in self.units if unit.owner == seat])


class Sighting(Struct, frozen=True):
    """The enemies that a player left standing in a zone, when he last fought there."""

    zone: _Count
    round: int
    units: tuple[Unit, ...]


class Player(Struct):
    capital: _Count | None = None
    credits: _Count = 0
    out: bool = False
    sightings: tuple[Sighting, ...] = ()


class State(Struct):
    zones: list[Zone]
    players: list[Player]
    turns: Annotated[int, Meta(ge=1)]
    victory: Literal["zones", "forces"]
    round: Annotated[int, Meta(ge=1)]
    """What the manual calls a turn: one go for each player."""
    order_of_play: list[Annotated[int, Meta(ge=1)]]
    order: list[Annotated[int, Meta(ge=1)]]
    """Who has yet to play in this round, the seat to move first."""
    phase: Phase
    between_turns: bool
    """From the last player's Done until the next action: the one chance to save."""
    winners: tuple[int, ...] | None
    dice: Dice
    art: bytes
    """The map's file, which no rule reads."""

    @property
    def to_move(self) -> int:
        return self.order[0]

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def check(self) -> None:
        """For a state that was loaded: raises `ValueError` unless its numbers fit together."""
        units = [unit for zone in self.zones for unit in zone.units]
        zones = [n for zone in self.zones for n in zone.neighbours] + [n for u in units for n in (u.origin, u.base)]
        zones += [n for player in self.players for n in (player.capital, *(seen.zone for seen in player.sightings))]
        seats = [
            *self.order,
            *self.order_of_play,
            *(self.winners or ()),
            *(z.owner for z in self.zones),
            *(u.owner for u in units),
        ]
        try:
            drawn = len(wargame.parse(self.art, "its map").zones)
        except BadFile as error:
            raise ValueError(error) from None
        if drawn != len(self.zones) or any(n is not None and n >= drawn for n in zones):
            raise ValueError("it names a zone that is not on the map")
        if len(self.players) not in SEATS or not self.order or max(seats) > len(self.players):
            raise ValueError("it names a player who is not in the game")
