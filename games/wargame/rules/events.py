"""The events that actions cause, and which seats may know of each."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from games.wargame.rules.actions import Action
from games.wargame.rules.state import NEUTRAL, Unit


class Ordered(Struct, frozen=True):
    """A move, swap, purchase or switch of defend mode, of which only the player himself knows."""

    seat: int
    action: Action


class Shot(NamedTuple):
    """One shot of a battle. `shooter` and `target` are indexes into their sides' line-ups."""

    by_attacker: bool
    shooter: int
    target: int


class Battle(Struct, frozen=True):
    """One battle, with the line-ups as it began. Only its two sides see it."""

    zone: int
    attacker: int
    defender: int
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    shots: tuple[Shot, ...]


class ChangedHands(Struct, frozen=True):
    """A zone got a new owner: it was conquered, claimed in the Zone Distributor, or turned neutral for being empty."""

    zone: int
    loser: int
    winner: int


class Raised(Struct, frozen=True):
    """A player received his income. Only he knows of it."""

    seat: int
    credits: int


class Eliminated(Struct, frozen=True):
    """A player lost his last zone and unit, and is out."""

    seat: int


class Resigned(Struct, frozen=True):
    """A player gave up, and is out. `zones` were his, and are now neutral; they get no `ChangedHands`."""

    seat: int
    zones: tuple[int, ...]


class RoundEnded(Struct, frozen=True):
    """Every player has had his go in this round."""

    turns_left: int


class TurnBegan(Struct, frozen=True):
    """A player's go began."""

    seat: int


Event = Ordered | Battle | ChangedHands | Raised | Eliminated | Resigned | RoundEnded | TurnBegan


def seen_by(seat: int, events: Sequence[Event]) -> list[Event]:
    """Return those of the events that a seat may know of."""
    return [event for event in events if _may_know(seat, event)]


def _may_know(seat: int, event: Event) -> bool:
    if isinstance(event, Ordered | Raised):
        return event.seat == seat
    if isinstance(event, Battle):
        # An onlooker has the neutrals' number, but is not on their side.
        return seat != NEUTRAL and seat in (event.attacker, event.defender)
    return True
