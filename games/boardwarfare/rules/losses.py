"""Losses of strength, and what mines do to a unit (BW-14, BW-15, BW-77, BW-82, BW-104 to BW-107)."""

from formats.boardwarfare import FLAG, FORT, MONUMENT, RUBBLE, Terrain
from games.boardwarfare.rules import ground
from games.boardwarfare.rules.events import Cause, Event, Hurt, witnesses
from games.boardwarfare.rules.state import State, Unit
from games.boardwarfare.rules.stats import MP, Kind

MINE_CHARGES = 2
MINE_MP = 2 * MP
_MIN_MINE_LOSS = 10


def share(strength: int, per_cent: int) -> int:
    """Return a percentage of a strength, to the nearest point. An exact half is rounded down."""
    return (strength * per_cent + 49) // 100


def hurt(state: State, unit: Unit, loss: int, cause: Cause, events: list[Event]) -> Unit | None:
    """Take strength from a unit, and return the unit as it is then, or None if it is gone."""
    if loss <= 0:
        return unit
    left = max(0, unit.strength - loss)
    events.append(Event(Hurt(unit.outside, left, cause), witnesses(state, unit.hex, unit.team)))
    if left:
        ground.set_works(state, unit.hex, add=FLAG)
        return state.change(unit, strength=left)
    state.remove(unit)
    ground.set_works(state, unit.hex, add=MONUMENT | RUBBLE, remove=FORT | FLAG)
    return None


def enter_mines(state: State, unit: Unit, hex_: int, events: list[Event]) -> Unit | None:
    """Set off any mines in a hex that a unit has entered, and return the unit, or None if it is gone.

    Its team learns whether the hex is mined.
    """
    charges = state.ground.mines[hex_]
    if not charges or unit.kind == Kind.ENGINEER:
        if bool(charges) != state.side(unit.team).known.mines[hex_]:
            ground.set_mines(state, hex_, charges, (unit.team,))
        return unit
    ground.set_mines(state, hex_, charges - 1, witnesses(state, hex_, unit.team))
    sunk = state.terrain[hex_] == Terrain.WATER and hex_ == unit.hex
    if state.ground.roads[hex_]:
        ground.set_road(state, hex_, 0)
    unit = state.change(unit, mp=max(0, unit.mp - MINE_MP), stopped=unit.stopped or sunk)
    loss = share(unit.strength, _MIN_MINE_LOSS + state.dice.below(101 - _MIN_MINE_LOSS))
    if not loss:
        events.append(Event(Hurt(unit.outside, unit.strength, "mines"), witnesses(state, unit.hex, unit.team)))
    return hurt(state, unit, loss, "mines", events)
