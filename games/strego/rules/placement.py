"""Where each good may go, and placing it (SG-50 to SG-61). Each condition is worked out for the whole map at once."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego.rules import board, economy
from games.strego.rules.actions import Place
from games.strego.rules.board import CITY_GROUNDS, CITY_RADIUS, CITY_SPACING, MUSTER_RADIUS, Thing, code
from games.strego.rules.events import Event, Placed, Refunded
from games.strego.rules.figures import FACILITIES, LOOKS, TROOPS, Good
from games.strego.rules.state import State, Unit, View, plus
from retro.rules.game import IllegalAction
from retro.rules.maps import beside

Mask = NDArray[np.bool_]
"""A truth value for each tile, HEIGHT x WIDTH."""

BUILDING_LAND = (Terrain.GRASS, Terrain.WOOD, Terrain.DESERT)
_GRASS, _GREEN = ((Terrain.GRASS,), "grass"), ((Terrain.GRASS, Terrain.WOOD), "grass or wood")
_SITES = {
    **dict.fromkeys((Good.MILL, Good.CROP, Good.FIELD), _GRASS),
    **dict.fromkeys((Good.FISHERY, Good.PLANTATION), _GREEN),
    Good.SAWMILL: ((Terrain.WOOD,), "wood"),
    Good.MINE: ((Terrain.MOUNTAIN,), "a mountain"),
}


def in_hand(view: View) -> tuple[Good, int] | None:
    """Return the good to be placed now and how many of it are left, or None if there is none."""
    left = ((good, view.mover.unplaced[good] - view.skipped[good]) for good in Good)
    return next((pair for pair in left if pair[1] > 0), None)


@lru_cache(maxsize=64)
def _table(values: tuple[int, ...]) -> bytes:
    return bytes(value in values for value in range(256))


@lru_cache(maxsize=64)
def where(layer: bytes, *values: int) -> Mask:
    """Return the mask of the tiles whose byte in a layer is one of the values.

    The mask is cached, and so read-only: listing the sites and checking one ask for the same masks.
    """
    return np.frombuffer(layer.translate(_table(values)), np.bool_).reshape(HEIGHT, WIDTH)


def near(tiles: Iterable[int], radius: int) -> Mask:
    """Return the mask of the tiles within a distance of any of these."""
    mask = np.zeros((HEIGHT, WIDTH), bool)
    for x, y in map(board.xy, tiles):
        mask[max(0, y - radius) : y + radius + 1, max(0, x - radius) : x + radius + 1] = True
    return mask


def count_in_rings(mask: Mask) -> NDArray[np.uint8]:
    """Return, for each tile, how many of the 25 tiles within a city's radius of it are in the mask."""
    side = 2 * CITY_RADIUS + 1
    wide = np.pad(mask, CITY_RADIUS).view(np.uint8)
    rows = sum((wide[n : n + HEIGHT] for n in range(1, side)), wide[:HEIGHT])
    return sum((rows[:, n : n + WIDTH] for n in range(1, side)), rows[:, :WIDTH])


@lru_cache(maxsize=4)
def shore(terrain: bytes) -> Mask:
    """Return the read-only mask of the tiles next to sea or river."""
    mask = beside(where(terrain, Terrain.SEA, Terrain.RIVER))
    mask.flags.writeable = False
    return mask


def main_buildings(view: View) -> list[int]:
    """Return the tiles that a new main building must keep away from: all cities, the palace and the keep."""
    cities = [main for seat in range(1, len(view.players) + 1) for main in view.cities(seat)]
    return [*cities, *view.tiles_of(Thing.PALACE), *view.tiles_of(Thing.KEEP)]


def _conditions(view: View, good: Good) -> Iterator[tuple[Mask, str]]:
    """Yield each condition on placing a good: the mask of where it holds, and the refusal for elsewhere."""
    seat, built = view.to_move, view.built
    if good in FACILITIES:
        terrains, words = _SITES[good]
        yield where(view.terrain, *terrains), f"A {good.title} needs {words}."
        if good == Good.FISHERY:
            yield shore(view.terrain), "A fishery needs sea or river beside it."
        yield where(built, code(Thing.NOTHING)), "Something is here already."
    elif good == Good.DISTRICT:
        yield where(view.terrain, *BUILDING_LAND), "Only grass, wood and desert can be levelled."
        own = [code(thing, seat) for thing in sorted(board.FACILITY_THINGS | board.CITY_PARTS)]
        free = map(code, (Thing.NOTHING, Thing.LEVELLED, Thing.ROAD, Thing.RUIN))
        yield where(built, *free, *own), "This cannot be levelled."
    elif good == Good.ROAD:
        yield ~where(view.terrain, Terrain.SEA, Terrain.MOUNTAIN), "No road goes on sea or mountain."
        yield where(built, code(Thing.NOTHING), code(Thing.LEVELLED)), "Something is here already."
    else:
        yield where(built, code(Thing.LEVELLED)), "Level the ground first, with a district."
    if good == Good.MAIN:
        yield ~near(main_buildings(view), CITY_SPACING - 1), f"Main buildings must be {CITY_SPACING} tiles apart."
        rings = count_in_rings(where(built, code(Thing.DISTRICT, seat), code(Thing.CHURCH, seat)))
        yield rings == (2 * CITY_RADIUS + 1) ** 2 - 1, "It needs two full rings of districts."
        yield count_in_rings(where(built, code(Thing.CHURCH, seat))) > 0, "It needs a church in its rings."
    elif good in TROOPS:
        yield near(view.cities(seat), MUSTER_RADIUS), f"Troops muster within {MUSTER_RADIUS} of your main building."
    free_of_units = np.ones(HEIGHT * WIDTH, bool)
    free_of_units[[unit.tile for unit in view.units]] = False
    yield free_of_units.reshape(HEIGHT, WIDTH), "A unit stands here."
    others = [main for other in range(1, len(view.players) + 1) if other != seat for main in view.cities(other)]
    yield ~near(others, CITY_GROUNDS), "This is too near another's city."


def sites(view: View, good: Good) -> Mask:
    """Return the mask of the tiles where the seat to move may place a good."""
    allowed = np.ones((HEIGHT, WIDTH), bool)
    for holds, _ in _conditions(view, good):
        allowed &= holds
    return allowed


def why_not_here(view: View, good: Good, x: int, y: int) -> str:
    """Return the reason why the seat to move cannot place a good at x,y, or "" if it can."""
    if board.tile_at(x, y) is None:
        return f"{x},{y} is not on the map."
    return next((reason for holds, reason in _conditions(view, good) if not holds[y, x]), "")


def place(state: State, good: Good, action: Place) -> Placed:
    """Place a good for the seat to move, or raise `IllegalAction`. A district levels ground that is not levelled."""
    if reason := why_not_here(state, good, action.x, action.y):
        raise IllegalAction(reason)
    if not 1 <= action.look <= LOOKS.get(good, 1):
        raise IllegalAction(f"A {good.title} has no version {action.look}.")
    seat, tile = state.to_move, action.y * WIDTH + action.x
    levels = good == Good.DISTRICT and state.built[tile] != code(Thing.LEVELLED)
    if levels:
        state.build(tile, Thing.LEVELLED)
    elif good in TROOPS:
        stats = state.figures.of(good)
        state.units += (Unit(seat, good, tile, stats.strength, stats.mp),)
    else:
        state.build(tile, Thing(good + 1), board.NOBODY if good == Good.ROAD else seat, action.look - 1)
    state.change_player(seat, unplaced=plus(state.mover.unplaced, good, -1))
    return Placed(good, tile, levels)


def refund_unplaceable(state: State) -> list[Event]:
    """Pay back each facility in hand that has no site, since facilities cannot be skipped (SG-51)."""
    events: list[Event] = []
    while (held := in_hand(state)) and held[0] in FACILITIES and not sites(state, held[0]).any():
        events.append(Refunded(held[0], economy.take_back(state, held[0])))
    return events
