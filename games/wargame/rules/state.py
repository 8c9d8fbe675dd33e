"""The state of a game of WAR GAME, and the rules' constants. Zones count from 0, and seats from 1."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from formats import wargame
from formats.errors import BadFile
from retro.rules.dice import Dice

SEATS = range(2, 5)
SEAT_NAMES = {1: "Red", 2: "Blue", 3: "Green", 4: "Yellow"}
NEUTRAL = 0
ZONE_SLOTS = 8
"""How many units of each player a zone holds."""
ZONE_INCOME = 1
RECOVERY = 1
NEUTRAL_SHARE = 4
"""One zone in so many starts neutral."""

Kind = Literal["G", "T", "A", "D", "N"]
Phase = Literal["capital", "claim", "movement", "recruitment", "over"]
"""Combat and recovery are not among the phases: they need no decision, and follow movement at once."""
CLAIMING_PHASES = ("capital", "claim")
"""The phases of the Zone Distributor (WG-51)."""


class UnitStats(NamedTuple):
    """The price and combat values of a type of unit (WG-1). `attack` and `defence` are shots in one battle."""

    name: str
    cost: int
    attack: int
    defence: int
    strength: int


STATS: dict[Kind, UnitStats] = {
    "G": UnitStats("Ground troops", 1, 2, 2, 2),
    "T": UnitStats("Tank", 2, 3, 1, 3),
    "A": UnitStats("Air unit", 4, 4, 0, 6),
    "D": UnitStats("Defence station", 7, 0, 6, 9),
    "N": UnitStats("Neutral station", 0, 0, 6, 7),
}
FOR_SALE: tuple[Kind, ...] = ("G", "T", "A", "D")

_Count = Annotated[int, Meta(ge=0)]


class Unit(Struct, frozen=True):
    """One unit on the map, with the strength that it has left."""

    owner: _Count
    kind: Kind
    strength: Annotated[int, Meta(ge=1, le=9)]
    origin: _Count | None = None
    """Where it stood before it moved in this phase."""
    base: _Count | None = None
    """Where its attack came from, while that battle lasts. A unit that is fleeing stands there."""
    fought: bool = False
    """Whether it has fought in any combat phase of this round."""

    @classmethod
    def fresh(cls, owner: int, kind: Kind) -> "Unit":
        """Return a new unit at full strength."""
        return cls(owner, kind, STATS[kind].strength)

    @property
    def fleeing(self) -> bool:
        """Whether it has left a battle in this phase (WG-13)."""
        return self.origin is not None and self.base is not None


class Zone(Struct, frozen=True):
    """One zone of the map, with the units in it."""

    neighbours: tuple[_Count, ...]
    owner: _Count = NEUTRAL
    units: tuple[Unit, ...] = ()
    """The owner's units and any attackers. Each player's are in the order of his troop buttons."""
    defend: bool = False

    def units_of(self, seat: int) -> tuple[Unit, ...]:
        """Return one seat's units here, in the order of their slots."""
        return tuple([unit for unit in self.units if unit.owner == seat])


class Sighting(Struct, frozen=True):
    """The enemies that a player left standing in a zone, when he last fought there."""

    zone: _Count
    round: int
    units: tuple[Unit, ...]


class Player(Struct):
    """What belongs to one seat, apart from its zones and units."""

    capital: _Count | None = None
    credits: _Count = 0
    out: bool = False
    sightings: tuple[Sighting, ...] = ()


class Standing(NamedTuple):
    """A player's scores in the two rankings (WG-8)."""

    seat: int
    zones: int
    forces: int
    """Units plus credits."""


class State(Struct):
    """Everything about a game in progress, secrets and dice included."""

    zones: list[Zone]
    players: list[Player]
    turns: Annotated[int, Meta(ge=1)]
    victory: Literal["zones", "forces"]
    round: Annotated[int, Meta(ge=1)]
    """What the manual calls a turn: one go for each player."""
    order_of_play: list[Annotated[int, Meta(ge=1)]]
    order: list[Annotated[int, Meta(ge=1)]]
    """The seats that have yet to play in this round, the seat to move first."""
    phase: Phase
    between_turns: bool
    """True from the last player's Done until the next action, which is the one chance to save."""
    winners: tuple[int, ...] | None
    dice: Dice
    art: bytes
    """The map's file, which no rule reads."""

    @property
    def to_move(self) -> int:
        """The seat whose decision it is."""
        return self.order[0]

    def player(self, seat: int) -> Player:
        """Return the player in a seat, counted from 1."""
        return self.players[seat - 1]

    def standings(self) -> tuple[Standing, ...]:
        """Return every player's scores, seat 1's first."""
        zone_owners = [zone.owner for zone in self.zones]
        unit_owners = [unit.owner for zone in self.zones for unit in zone.units]
        return tuple(
            Standing(seat, zone_owners.count(seat), unit_owners.count(seat) + player.credits)
            for seat, player in enumerate(self.players, 1)
        )

    def check(self) -> None:
        """Raise `ValueError` if a loaded state names a zone or a player that does not exist."""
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
