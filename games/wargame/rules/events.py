"""What happened, for the screens to show, and who may know of it."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from games.wargame.rules.actions import Action
from games.wargame.rules.state import Unit


class Ordered(Struct, frozen=True):
    """A move, swap, purchase or switch of defend mode, of which only the player himself knows."""

    seat: int
    action: Action


class Shot(NamedTuple):
    """`shooter` and `target` are places in their sides' line-ups."""

    by_attacker: bool
    shooter: int
    target: int


class Battle(Struct, frozen=True):
    """Only its two sides see it. The line-ups are as it began."""

    zone: int
    attacker: int
    defender: int
    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    shots: tuple[Shot, ...]


class ChangedHands(Struct, frozen=True):
    """Conquered, claimed in the Zone Distributor, or turned neutral for being empty."""

    zone: int
    loser: int
    winner: int


class Raised(Struct, frozen=True):
    seat: int
    credits: int


class Eliminated(Struct, frozen=True):
    seat: int


class RoundEnded(Struct, frozen=True):
    turns_left: int


class TurnBegan(Struct, frozen=True):
    seat: int


Event = Ordered | Battle | ChangedHands | Raised | Eliminated | RoundEnded | TurnBegan


def seen_by(seat: int, events: Sequence[Event]) -> list[Event]:
    return [event for event in events if _knows(seat, event)]


def _knows(seat: int, event: Event) -> bool:
    if isinstance(event, Ordered | Raised):
        return event.seat == seat
    # An onlooker has the neutrals' number, but is not on their side.
    return not isinstance(event, Battle) or (bool(seat) and seat in (event.attacker, event.defender))
