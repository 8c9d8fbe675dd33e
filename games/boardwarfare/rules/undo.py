"""Which actions a person may take back: those that draw no dice and can reveal nothing (BW-170).

All is judged on his view, since being refused an undo must not tell him anything either.
"""

from collections.abc import Sequence

import numpy as np

from formats.boardwarfare import HEXES
from games.boardwarfare.rules import ground, hexes, movement, sight, weather
from games.boardwarfare.rules.actions import Action, Cancel, Fly, Land, Move, Target, Work
from games.boardwarfare.rules.state import TEAMS, Unit, View
from retro.rules.game import IllegalAction


def is_undoable(view: View, action: Action) -> bool:
    """Return whether an action may be taken back. `view` is the mover's, before the action."""
    match action:
        case Target() | Land() | Cancel() | Work():
            return True
        case Move(hex_, route) if (unit := view.unit_at(hex_)) and all(0 <= goal < HEXES for goal in route):
            return _reveals_nothing(view, _entered(view, unit, route))
        case Fly(hex_, to) if (unit := view.unit_at(hex_)) and 0 <= to < HEXES:
            end = movement.landing(view, unit, to)
            line = hexes.line(hex_, to)[: weather.air_range(view, unit)]
            return end is not None and all(view.seen[each] for each in line) and _reveals_nothing(view, [end])
    return False


def _entered(view: View, unit: Unit, route: Sequence[int]) -> list[int]:
    """Return the hexes of a walk as far as the unit's MP could last, or none if the walk will be refused."""
    try:
        steps = movement.planned_steps(view, unit, route)
    except IllegalAction:
        return []
    costs = ground.entry_costs(view, view.type_of(unit))
    spent = np.cumsum([costs[step] for step in steps])
    return steps[: int(np.count_nonzero(spent <= unit.mp))]


def _reveals_nothing(view: View, entered: Sequence[int]) -> bool:
    """Return whether entering some hexes brings no other into sight, and cannot set off or find a mine."""
    if any(_may_be_mined(view, hex_) for hex_ in entered):
        return False
    unseen = ~np.frombuffer(view.seen, bool)
    return not any((sight.seen_from(view, hex_) & unseen).any() for hex_ in entered)


def _may_be_mined(view: View, hex_: int) -> bool:
    """Return whether a hex has mines, or the enemy could have laid some there unseen."""
    if view.ground.mines[hex_]:
        return True
    enemy_has_moved = view.round > 1 or view.seat != TEAMS[0]
    return enemy_has_moved and view.settings.sight != "off"
