"""What one seat may know (WG-45, WG-48)."""

from itertools import compress, count
from operator import is_not

from msgspec import Struct
from msgspec.structs import astuple, replace

from games.wargame.rules.state import NEUTRAL, Phase, Sighting, State, Unit, Zone


class SeenZone(Struct, frozen=True):
    neighbours: tuple[int, ...]
    owner: int
    units: tuple[Unit, ...] = ()
    """The seat's own, attackers included."""
    totals: tuple[int, ...] | None = None
    """In its own zones, how many units each seat has there, seat 1's first."""
    defend: bool = False

    @property
    def under_attack(self) -> bool:
        return self.totals is not None and sum(self.totals) > len(self.units)


class View(Struct, frozen=True):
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

    @property
    def seats(self) -> int:
        return len(self.capitals)

    def holds_capital(self, seat: int) -> bool:
        capital = self.capitals[seat - 1]
        return capital is not None and self.zones[capital].owner == seat


def seen_zone(zone: Zone, seat: int, seats: int) -> SeenZone:
    if seat == NEUTRAL or not (zone.units or zone.owner == seat):
        return SeenZone(zone.neighbours, zone.owner)
    if zone.owner != seat:
        return SeenZone(zone.neighbours, zone.owner, zone.units_of(seat))
    owners = [unit.owner for unit in zone.units]
    return SeenZone(
        zone.neighbours, seat, zone.units_of(seat), tuple(map(owners.count, range(1, seats + 1))), zone.defend
    )


class Lookout:
    """Makes one seat's views of a game. Zones are immutable, so only those that were replaced are looked at again."""

    def __init__(self, state: State, seat: int) -> None:
        self.seat = seat
        self._zones, self._rest = state.zones[:], _all_but_zones(state)
        self._view = _view(state, seat, tuple([seen_zone(zone, seat, len(state.players)) for zone in state.zones]))

    def view(self, state: State) -> View:
        """Seat 0 is an onlooker, who sees owners and capitals alone."""
        if len(state.zones) != len(self._zones):
            return Lookout(state, self.seat)._view
        if (rest := _all_but_zones(state)) != self._rest:
            self._rest, self._view = rest, _view(state, self.seat, self._view.zones)
        if self._zones != state.zones:
            seen = list(self._view.zones)
            for n in compress(count(), map(is_not, self._zones, state.zones)):
                seen[n] = seen_zone(state.zones[n], self.seat, len(state.players))
            self._zones, self._view = state.zones[:], replace(self._view, zones=tuple(seen))
        return self._view


def _all_but_zones(s: State) -> object:
    """Whatever else `_view` reads."""
    return (
        [*map(astuple, s.players)],
        s.order[0],
        s.phase,
        s.round,
        s.turns,
        s.victory,
        s.between_turns,
        s.winners,
        s.art,
    )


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
    )
