"""What one seat may know (WG-45, WG-48)."""

from msgspec import Struct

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
    if seat == NEUTRAL:
        return SeenZone(zone.neighbours, zone.owner)
    if zone.owner != seat:
        return SeenZone(zone.neighbours, zone.owner, zone.units_of(seat))
    owners = [unit.owner for unit in zone.units]
    return SeenZone(
        zone.neighbours, seat, zone.units_of(seat), tuple(map(owners.count, range(1, seats + 1))), zone.defend
    )


def view(state: State, seat: int) -> View:
    """Seat 0 is an onlooker, who sees owners and capitals alone."""
    seats, own = len(state.players), state.player(seat) if seat else None
    return View(
        seat=seat,
        zones=tuple([seen_zone(zone, seat, seats) for zone in state.zones]),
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
