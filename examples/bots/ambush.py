"""A bot for StratSys that waits for the enemy, and walks up to shoot when the shot is worth its move points."""

import heapq
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

# docs/views.md lists their fields. The names of their classes are not promised.
View: TypeAlias = Any
Unit: TypeAlias = Any

SIDE, ROUGH, IMPASSABLE = 40, 1, 2
LEADER, ATTACK_MP, ATTACKS_A_TURN = 1, 2, 2
NEAR = 10
"""An enemy within so many steps of our leader is a threat."""
DIRECTIONS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}


class Bot:
    """Takes the shot with the best chance for each move point, or the first step towards it."""

    def __init__(self, seed: int) -> None:
        """Ignore the seed, since it leaves nothing to chance."""

    def act(self, view: View, actions: Sequence[object]) -> str:
        """Return the line of the next action."""
        best, line = 0.0, "skip"
        mine = [unit for unit in view.units if unit.team == view.to_move]
        leader = next(unit for unit in mine if figures_of(unit, view).rank == LEADER)
        enemies = [(unit, figures_of(unit, view)) for unit in view.units if unit.team != view.to_move]
        for unit in (unit for unit in mine if unit.attacks < ATTACKS_A_TURN):
            own = figures_of(unit, view)
            for cost, x, y, first_step in walks(unit, view):
                for enemy, theirs in enemies:
                    is_leader = theirs.rank == LEADER
                    if max(abs(enemy.x - x), abs(enemy.y - y)) > (min(own.range, 1) if is_leader else own.range):
                        continue
                    is_threat = abs(enemy.x - leader.x) + abs(enemy.y - leader.y) <= NEAR
                    if cost > view.mp // 2 and not (is_leader or is_threat):
                        continue
                    worth = 200 if is_leader else theirs.attack * (5 if is_threat else 1)
                    value = (own.attack - theirs.defence) * worth / (cost + ATTACK_MP)
                    if value > best:
                        best, line = value, first_step or f"attack {x},{y} {enemy.x},{enemy.y}"
        return line


def figures_of(unit: Unit, view: View) -> Any:
    """Return the figures of a unit's type."""
    return view.figures[unit.team - 1][unit.type - 1]


def walks(unit: Unit, view: View) -> Iterator[tuple[int, int, int, str]]:
    """Yield the cost, x, y and first step of each walk that leaves enough for a shot. A leader stays where he is."""
    figures = figures_of(unit, view)
    closed = {(other.x, other.y) for other in view.units}
    queue = [(0, unit.x, unit.y, "")]
    while queue and queue[0][0] + ATTACK_MP <= view.mp:
        cost, x, y, first_step = heapq.heappop(queue)
        yield cost, x, y, first_step
        if figures.rank == LEADER:
            return
        cost += (4 - figures.speed) * (2 if ground_at(x, y, view) == ROUGH else 1)
        for name, (dx, dy) in DIRECTIONS.items():
            if (to := (x + dx, y + dy)) not in closed and ground_at(*to, view) != IMPASSABLE:
                closed.add(to)
                heapq.heappush(queue, (cost, *to, first_step or f"move {x},{y} {name}"))


def ground_at(x: int, y: int, view: View) -> int:
    """Return a square's kind of ground. What lies off the map is impassable."""
    return int(view.ground[(y - 1) * SIDE + x - 1]) if 1 <= x <= SIDE and 1 <= y <= SIDE else IMPASSABLE
