"""Sharing out the zones: at random (WG-5), or by choice in the Zone Distributor (WG-51)."""

from itertools import combinations

from msgspec.structs import replace

from games.wargame.rules.state import NEUTRAL, NEUTRAL_SHARE, State, Unit
from retro.rules.maps import steps_from

_CAPITAL_DRAWS = 12


def share(zones: int, seats: int) -> int:
    """Return how many zones each player starts with, his capital among them."""
    return max(1, (zones - zones // NEUTRAL_SHARE) // seats)


def give(state: State, zone: int, seat: int) -> None:
    """Give a zone to a seat, with its starting units. A player's first zone becomes his capital."""
    player = state.player(seat)
    # Without a station in every zone, whoever moves first overruns the others before they can recruit.
    units = Unit.fresh(seat, "D"), Unit.fresh(seat, "G")
    if player.capital is None:
        player.capital = zone
    state.zones[zone] = replace(state.zones[zone], owner=seat, units=units)


def at_random(state: State) -> None:
    """Deal each player his capital and his share of zones at random."""
    seats = len(state.players)
    neighbours = [zone.neighbours for zone in state.zones]
    steps = [steps_from(neighbours, [zone]) for zone in range(len(neighbours))]

    def draw() -> list[int]:
        zones = list(range(len(neighbours)))
        state.dice.shuffle(zones)
        return zones

    # Of a few deals, the one whose nearest two capitals are farthest apart.
    draws = [draw() for _ in range(_CAPITAL_DRAWS)]
    zones = max(draws, key=lambda zones: min(steps[a][b] for a, b in combinations(zones[:seats], 2)))
    for n, zone in enumerate(zones[: seats * share(len(zones), seats)]):
        give(state, zone, n % seats + 1)


def claiming_order(state: State) -> list[int]:
    """Return the seat that makes each claim. The order is random, and reverses after each pass."""
    seats = list(range(1, len(state.players) + 1))
    state.dice.shuffle(seats)
    order = []
    for _ in range(share(len(state.zones), len(seats))):
        order += seats
        seats.reverse()
    return order


def garrison_neutrals(state: State) -> None:
    """Put a neutral station in every zone that has no owner."""
    for n, zone in enumerate(state.zones):
        if zone.owner == NEUTRAL:
            state.zones[n] = replace(zone, units=(Unit.fresh(NEUTRAL, "N"),))
