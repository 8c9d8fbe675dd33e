"""Every move and flight to a neighbouring hex, found for the whole army at once. Each is made only if asked for."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from formats.boardwarfare import HEXES
from games.boardwarfare.rules import ground, hexes
from games.boardwarfare.rules.actions import Fly, Move
from games.boardwarfare.rules.figures import AIRCRAFT, HELICOPTERS, UnitType
from games.boardwarfare.rules.memo import remember_last
from games.boardwarfare.rules.movement import can_fly
from games.boardwarfare.rules.state import View
from retro.rules.lazy import Lazy

_SIDES = len(hexes.SIDES)
# Beyond the map's edge stands the hex itself, which its own unit blocks.
_BESIDE = np.array([[hex_ if other is None else other for other in sides] for hex_, sides in enumerate(hexes.BY_SIDE)])
_NEVER = 2**30


@remember_last
def _cost_table(types: tuple[UnitType, ...]) -> NDArray[np.int64]:
    """Return a table of entry costs, by type of unit and cost class."""
    return np.array([[cost or _NEVER for cost in ground.class_costs(each.entry, each.move)] for each in types])


def single(view: View) -> tuple[Sequence[Move], Sequence[Fly]]:
    """Return every legal move and every legal flight to a neighbouring hex.

    They are found for the whole army at once, and each action is made only if asked for.
    """
    team = view.to_move
    army = [unit for unit in view.units if unit.team == team and not unit.stopped and unit.kind not in AIRCRAFT]
    walkers = [unit for unit in army if unit.mp]
    fliers = [u for u in army if (u.jump_ready or u.kind in HELICOPTERS) and can_fly(view, u)]
    units = walkers + fliers
    if not units:
        return [], []
    starts = [unit.hex for unit in units]
    kinds = np.frombuffer(bytes([unit.kind for unit in units]), np.uint8)
    budgets = np.array([unit.mp for unit in walkers] + [_NEVER - 1] * len(fliers))
    taken = np.zeros(HEXES, bool)
    taken.put([unit.hex for unit in view.units], True)
    beside = _BESIDE.take(starts, axis=0)
    classes = np.frombuffer(ground.cost_classes(view.terrain, view.ground.roads, view.ground.works), np.uint8)
    costs = _cost_table(view.figures.types[team - 1])[kinds[:, None], classes.take(beside)]
    open_ = ((costs <= budgets[:, None]) & ~taken.take(beside)).ravel().nonzero()[0]
    on_foot = int(open_.searchsorted(_SIDES * len(walkers)))

    def ends(n: int) -> tuple[int, int]:
        unit, side = divmod(int(open_[n]), _SIDES)
        return starts[unit], int(beside[unit, side])

    def move(n: int) -> Move:
        here, there = ends(n)
        return Move(here, (there,))

    return Lazy(on_foot, move), Lazy(len(open_) - on_foot, lambda n: Fly(*ends(on_foot + n)))
