"""Sharing out the zones: at random (WG-5), or by choice in the Zone Distributor (WG-51)."""

from itertools import combinations

from msgspec.structs import replace

from games.wargame.rules.state import NEUTRAL, NEUTRAL_SHARE, State, Unit
from retro.rules.maps import steps_from

_CAPITAL_DRAWS = 12


def share(zones: int, seats: int) -> int:
    """How many zones each player starts with, his capital among them."""
    return max(1, (zones - zones // NEUTRAL_SHARE) // seats)


def give(state: State, zone: int, seat: int) -> None:
    """A player's first zone is his capital."""
    player = state.player(seat)
    units = [Unit.fresh(seat, "G")]
    if player.capital is None:
        player.capital = zone
        units.insert(0, Unit.fresh(seat, "D"))
    state.zones[zone] = replace(state.zones[zone], owner=seat, units=tuple(units))


def at_random(state: State) -> None:
    seats, neighbours = len(state.players), [zone.neighbours for zone in state.zones]
    steps = [steps_from(neighbours, [zone]) for zone in range(len(neighbours))]

    def draw() -> list[int]:
        zones = list(range(len(neighbours)))
        state.dice.shuffle(zones)
        return zones

    # Of a few deals, the one whose nearest two capitals are farthest apart.
    draws = [draw() for _ in range(_CAPITAL_DRAWS)]
    zones = max(draws, key=lambda zones: min(steps[a][b] for a, b in combinations(zones[:seats], 2)))
    for place, zone in enumerate(zones[: seats * share(len(zones), seats)]):
        give(state, zone, place % seats + 1)


def claiming_order(state: State) -> list[int]:
    """There and back again, so that whoever chooses last is first the next time."""
    seats = list(range(1, len(state.players) + 1))
    state.dice.shuffle(seats)
    return [seat for n in range(share(len(state.zones), len(seats))) for seat in seats[:: -1 if n % 2 else 1]]


def garrison_neutrals(state: State) -> None:
    for n, zone in enumerate(state.zones):
        if zone.owner == NEUTRAL:
            state.zones[n] = replace(zone, units=(Unit.fresh(NEUTRAL, "N"),))
