"""A bot for StratSys that takes its best shot, and otherwise walks the unit that is nearest to a fight.

retro match stratsys --players bot:examples/bots/hunter.py,computer:easy --games 100
"""

import random
from collections import deque
from collections.abc import Sequence
from typing import Any, TypeAlias

SIDE, IMPASSABLE, LEADER = 40, 2, 1
DIRECTIONS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}

# docs/views.md lists their fields. The names of their classes are not promised.
View: TypeAlias = Any
Unit: TypeAlias = Any
Figures: TypeAlias = Any


class Bot:
    """Gives each line that it would play a score, and plays the best of those that are legal."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def act(self, view: View, actions: Sequence[object]) -> str:
        """Return the line of the next action."""
        enemies = [unit for unit in view.units if unit.team != view.to_move]
        steps = steps_to(enemies, view)
        scores = {"skip": -10_000}
        for unit in (unit for unit in view.units if unit.team == view.to_move):
            x, y, figures = unit.x, unit.y, figures_of(unit, view)
            for enemy in enemies:
                if value := shot_value(figures, figures_of(enemy, view)):
                    scores[f"attack {x},{y} {enemy.x},{enemy.y}"] = value
            if figures.rank != LEADER and unit.attacks == 0 and (x, y) in steps:
                for name, (dx, dy) in DIRECTIONS.items():
                    if steps.get((x + dx, y + dy)) == steps[x, y] - 1:
                        scores[f"move {x},{y} {name}"] = figures.attack - steps[x, y] - 1000
        lines = [line for line in map(str, actions) if line in scores]
        self.random.shuffle(lines)
        return max(lines, key=scores.__getitem__)


def figures_of(unit: Unit, view: View) -> Figures:
    """Return the figures of a unit's type."""
    return view.figures[unit.team - 1][unit.type - 1]


def shot_value(shooter: Figures, target: Figures) -> int:
    """Return the chance to hit in twentieths, which counts tenfold against a leader."""
    chance: int = max(0, shooter.attack - target.defence)
    return chance * 10 if target.rank == LEADER else chance


def steps_to(enemies: Sequence[Unit], view: View) -> dict[tuple[int, int], int]:
    """Return for each square how many steps lead to the nearest enemy."""
    passable = {(n % SIDE + 1, n // SIDE + 1) for n, ground in enumerate(view.ground) if ground != IMPASSABLE}
    steps = {(enemy.x, enemy.y): 0 for enemy in enemies}
    queue = deque(steps)
    while queue:
        x, y = queue.popleft()
        for dx, dy in DIRECTIONS.values():
            to = x + dx, y + dy
            if to in passable and to not in steps:
                steps[to] = steps[x, y] + 1
                queue.append(to)
    return steps
