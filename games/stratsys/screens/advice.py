"""What the screens work out for a person from the view: the way to a square, and danger to a leader (SS-52)."""

from games.stratsys.rules import play
from games.stratsys.rules.actions import DIRECTIONS, Move
from games.stratsys.rules.state import ATTACK_MP, LEADER, LEADER_RANGE, SLOWEST_STEP, Square, Unit, View, enemy_of


def walk(view: View, unit: Unit, goal: Square) -> list[Move]:
    """Return the steps of a cheapest way to a square, or none if the MP left do not reach it."""
    costs = play.reach(view, unit, view.mp)
    steps: list[Move] = []
    while goal in costs and goal != unit.square:
        arriving = (Move(goal[0] - dx, goal[1] - dy, name) for name, (dx, dy) in DIRECTIONS.items())
        step = next(
            move
            for move in arriving
            if (start := (move.x, move.y)) in costs and costs[start] + play.step_cost(view, unit, start) == costs[goal]
        )
        steps.insert(0, step)
        goal = step.x, step.y
    return steps


def threat(view: View, team: int) -> tuple[Unit, Unit] | None:
    """Return the enemy with the best chance against a leader that it can attack in its next turn, and that leader.

    It reckons with the units as they stand, so not with an enemy that first shoots a guard out of its way.
    """
    enemy = enemy_of(team)
    mp = play.allowance(view, enemy) - ATTACK_MP
    leaders = view.ranked(team, LEADER)
    pairs = [(unit, leader) for unit in view.team(enemy) for leader in leaders if _may_reach(view, unit, leader, mp)]
    reaches: dict[Unit, dict[Square, int]] = {}
    for unit, leader in sorted(pairs, key=lambda pair: -play.chance(view, *pair)):
        if unit not in reaches:
            reaches[unit] = play.reach(view, unit, mp)
        if any((leader.x + dx, leader.y + dy) in reaches[unit] for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            return unit, leader
    return None


def _may_reach(view: View, unit: Unit, leader: Unit, mp: int) -> bool:
    """Tell whether a unit could come next to a leader over open ground, and hit. This spares most searches."""
    stats = view.figures_of(unit)
    steps = max(0, abs(unit.x - leader.x) - LEADER_RANGE) + max(0, abs(unit.y - leader.y) - LEADER_RANGE)
    is_near = steps * (SLOWEST_STEP - stats.speed) <= mp
    return is_near and stats.range >= LEADER_RANGE and play.chance(view, unit, leader) > 0
