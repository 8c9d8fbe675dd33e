"""A test player that does nothing but rush the leader. It shares no code with the computer."""

from heapq import heappop, heappush

from games.stratsys.rules import play
from games.stratsys.rules.actions import DIRECTIONS, Action, Attack, Move, Skip
from games.stratsys.rules.state import (
    IMPASSABLE,
    LEADER,
    ROUGH,
    ROUGH_FACTOR,
    Square,
    Unit,
    View,
    enemy_of,
    on_map,
)
from retro.rules.dice import Dice
from retro.rules.players import Breathe

Steps = dict[Square, int]
BLOCKER_STEPS = 3
"""An enemy in the way counts as a detour this long, for the shots that it takes."""


class Rusher:
    """Sends the unit that can hit a leader and gets there for the fewest MP, and shoots what blocks it."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.searched_for: object = None
        self.steps: Steps = {}

    def choose(self, view: View, breathe: Breathe) -> Action:
        leaders = view.ranked(enemy_of(view.to_move), LEADER)
        hunters = [u for u in view.team(view.to_move) if any(play.chance(view, u, foe) for foe in leaders)]
        for leader in leaders:
            if shot := best_shot(view, hunters, leader):
                return shot
        # Its own leader goes only when nobody else can.
        hunters = [unit for unit in hunters if view.figures_of(unit).rank != LEADER] or hunters
        enemies = view.team(enemy_of(view.to_move))
        if self.searched_for != (view.ground, enemies):
            self.searched_for, self.steps = (view.ground, enemies), steps_to_leaders(view, leaders, enemies)
        for unit in self.in_order(view, [unit for unit in hunters if self.steps.get(unit.square)]):
            if action := self.advance(view, unit):
                return action
        return Skip()

    def in_order(self, view: View, hunters: list[Unit]) -> list[Unit]:
        def cost(unit: Unit) -> int:
            rough = view.ground_at(*unit.square) == ROUGH
            step_mp = play.step_cost(view, unit, unit.square) // (ROUGH_FACTOR if rough else 1)
            return self.steps[unit.square] * step_mp

        return sorted(hunters, key=cost)

    def advance(self, view: View, unit: Unit) -> Action | None:
        moves = [Move(*unit.square, direction) for direction in DIRECTIONS]
        moves = [move for move in moves if self.steps.get(move.to, 10**6) < self.steps[unit.square]]
        self.dice.shuffle(moves)
        for move in sorted(moves, key=lambda move: self.steps[move.to]):
            blocker = view.unit_at(*move.to)
            if blocker is None and play.step_cost(view, unit, unit.square) <= view.mp:
                return move
            if blocker and blocker.team != unit.team and (shot := best_shot(view, view.team(unit.team), blocker)):
                return shot
        return None


def best_shot(view: View, units: list[Unit], target: Unit) -> Attack | None:
    ready = [u for u in units if play.in_range(view, u, target) and not play.why_no_attack(view, u)]
    unit = max(ready, key=lambda unit: play.chance(view, unit, target), default=None)
    return Attack(*unit.square, *target.square) if unit and play.chance(view, unit, target) else None


def steps_to_leaders(view: View, leaders: list[Unit], enemies: list[Unit]) -> Steps:
    """Return the number of steps from each square to one next to a leader."""
    blockers = {enemy.square for enemy in enemies}
    walls = {leader.square for leader in leaders}
    waiting = sorted((0, (x + dx, y + dy)) for x, y in walls for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    steps: Steps = {}
    while waiting:
        far, (x, y) = heappop(waiting)
        if (x, y) in steps or (x, y) in walls or not on_map(x, y) or view.ground_at(x, y) == IMPASSABLE:
            continue
        steps[x, y] = far
        far += BLOCKER_STEPS if (x, y) in blockers else 0
        for dx, dy in DIRECTIONS.values():
            before = x + dx, y + dy
            if before not in steps and on_map(*before):
                heappush(waiting, (far + (ROUGH_FACTOR if view.ground_at(*before) == ROUGH else 1), before))
    return steps
