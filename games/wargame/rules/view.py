"""What one seat may know (WG-45, WG-48)."""

from itertools import compress, count
from operator import is_not

from msgspec import Struct
from msgspec.structs import astuple, replace

from games.wargame.rules.state import NEUTRAL, Phase, Sighting, Standing, State, Unit, Zone
from retro.rules.views import PlainData


class SeenZone(Struct, frozen=True):
    """A zone as one seat sees it."""

    neighbours: tuple[int, ...]
    owner: int
    units: tuple[Unit, ...] = ()
    """The seat's own units, attackers included."""
    totals: tuple[int, ...] | None = None
    """How many units each seat has there, seat 1's first, or None if the zone is not the seat's own."""
    defend: bool = False

    @property
    def under_attack(self) -> bool:
        """Whether it is the seat's own zone, and another player has units in it."""
        return self.totals is not None and sum(self.totals) > len(self.units)


class View(Struct, PlainData, frozen=True):
    """All that one seat may know of a game. Members that the state has too mean the same here."""

    seat: int
    zones: tuple[SeenZone, ...]
    capitals: tuple[int | None, ...]
    out: tuple[bool, ...]
    credits: int
    sightings: dict[int, Sighting]
    to_move: int
    phase: Phase
    round: int
    turns: int
    victory: str
    between_turns: bool
    winners: tuple[int, ...] | None
    art: bytes
    standings: tuple[Standing, ...] = ()
    """Every player's scores while the rankings are open to all: between rounds and at the end (WG-8). Else empty."""

    @property
    def seats(self) -> int:
        """The number of players, including those who are out."""
        return len(self.capitals)

    def holds_capital(self, seat: int) -> bool:
        """Return whether a seat owns its capital, and so has an income (WG-30)."""
        capital = self.capitals[seat - 1]
        return capital is not None and self.zones[capital].owner == seat


def _seen_zone(zone: Zone, seat: int, seats: int) -> SeenZone:
    if seat == NEUTRAL or not (zone.units or zone.owner == seat):
        return SeenZone(zone.neighbours, zone.owner)
    if zone.owner != seat:
        return SeenZone(zone.neighbours, zone.owner, zone.units_of(seat))
    owners = [unit.owner for unit in zone.units]
    return SeenZone(
        zone.neighbours, seat, zone.units_of(seat), tuple(map(owners.count, range(1, seats + 1))), zone.defend
    )


class ViewCache:
    """Makes one seat's views of a game. Zones are immutable, so only those that were replaced are looked at again."""

    def __init__(self, state: State, seat: int) -> None:
        self.seat = seat
        self._zones = state.zones[:]
        self._rest = _all_but_zones(state)
        self._view = _view(state, seat, tuple([_seen_zone(zone, seat, len(state.players)) for zone in state.zones]))

    def view(self, state: State) -> View:
        """Return the seat's view of a state. Seat 0 is an onlooker, who sees no units and no credits."""
        if len(state.zones) != len(self._zones):
            return ViewCache(state, self.seat)._view
        rest = _all_but_zones(state)
        if rest != self._rest:
            self._rest = rest
            self._view = _view(state, self.seat, self._view.zones)
        if self._zones != state.zones:
            seen = list(self._view.zones)
            for n in compress(count(), map(is_not, self._zones, state.zones)):
                seen[n] = _seen_zone(state.zones[n], self.seat, len(state.players))
            self._zones = state.zones[:]
            self._view = replace(self._view, zones=tuple(seen), standings=_public_standings(state))
        return self._view


def _all_but_zones(state: State) -> object:
    """Return everything but the zones that a view depends on, to compare with the last time."""
    return (
        [*map(astuple, state.players)],
        state.order[0],
        state.phase,
        state.round,
        state.turns,
        state.victory,
        state.between_turns,
        state.winners,
        state.art,
    )


def _public_standings(state: State) -> tuple[Standing, ...]:
    """Return the standings if anybody may see them now. They tell of hidden troops and credits."""
    return state.standings() if state.between_turns or state.winners is not None else ()


def _view(state: State, seat: int, zones: tuple[SeenZone, ...]) -> View:
    own = state.players[seat - 1] if seat else None
    return View(
        seat=seat,
        zones=zones,
        capitals=tuple([player.capital for player in state.players]),
        out=tuple([player.out for player in state.players]),
        credits=own.credits if own else 0,
        sightings={seen.zone: seen for seen in own.sightings} if own else {},
        to_move=state.to_move,
        phase=state.phase,
        round=state.round,
        turns=state.turns,
        victory=state.victory,
        between_turns=state.between_turns,
        winners=state.winners,
        art=state.art,
        standings=_public_standings(state),
    )
