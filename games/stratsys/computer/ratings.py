"""What each type of unit can do to each other, and what it is worth, worked out once for a scenario."""

from msgspec import Struct

from formats.stratsys.scenario import UNIT_TYPES
from games.stratsys.computer.chart import Chart
from games.stratsys.computer.weights import Weights
from games.stratsys.rules import play
from games.stratsys.rules.state import COMMANDER, LEADER, LEADER_RANGE, TEAMS, Position, Unit, enemy_of

TYPES = range(1, UNIT_TYPES + 1)


class Rating(Struct, frozen=True):
    pace: int
    """The MP for a step off open ground."""
    chance: dict[int, int]
    """In twentieths, by the target's type. It is 0 for a unit with no range."""
    range: dict[int, int]
    """By the target's type."""
    worth: int


Ratings = dict[int, dict[int, Rating]]
"""By team, then type."""


def rate(position: Position, chart: Chart, weights: Weights) -> Ratings:
    return {team: {kind: _rate(position, chart, weights, Unit(team, kind, 1, 1)) for kind in TYPES} for team in TEAMS}


def _rate(position: Position, chart: Chart, weights: Weights, unit: Unit) -> Rating:
    figures = position.figures_of(unit)
    chance, reach = {}, {}
    on_leader = 0
    for kind in TYPES:
        target = Unit(enemy_of(unit.team), kind, unit.x + 1, unit.y)
        chance[kind] = play.chance(position, unit, target) if play.in_range(position, unit, target) else 0
        leads = position.figures_of(target).rank == LEADER
        reach[kind] = max(0, min(figures.range, LEADER_RANGE) if leads else figures.range)
        on_leader = max(on_leader, chance[kind] if leads else 0)
    each = weights.firepower + min(figures.range, weights.longest_range) + figures.speed
    worth = weights.hull + each * sum(chance.values()) // len(TYPES) + weights.deadliness * on_leader
    return Rating(
        pace=play.step_cost(position, unit, unit.square) // chart.steps_off(unit.square),
        chance=chance,
        range=reach,
        worth=worth + (weights.commander if figures.rank == COMMANDER else 0),
    )
