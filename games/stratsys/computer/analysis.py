"""The computer's analysis of a position: what each unit type is worth, who stands where, and where units can go."""

from itertools import islice

from msgspec import Struct

from formats.stratsys.scenario import UNIT_TYPES
from games.stratsys.computer.areas import Area, around, held_by, squares
from games.stratsys.computer.pathfinding import Pathfinder, Rings
from games.stratsys.computer.weights import PER_CENT, Weights
from games.stratsys.rules import play
from games.stratsys.rules.actions import Action
from games.stratsys.rules.state import COMMANDER, LEADER, LEADER_RANGE, TEAMS, Position, Square, Unit, enemy_of
from retro.rules.dice import Dice

TYPES = range(1, UNIT_TYPES + 1)


class Rating(Struct, frozen=True):
    """What one unit type can do to each enemy type, and what it is worth in points."""

    step_mp: int
    """The MP for a step off open ground."""
    chance: dict[int, int]
    """The chance to hit in twentieths, by the target's type. It is 0 for a unit with no range."""
    range: dict[int, int]
    """The range, by the target's type."""
    worth: int


Ratings = dict[int, dict[int, Rating]]
"""The ratings by team, and then by type."""


def rate(position: Position, pathfinder: Pathfinder, weights: Weights) -> Ratings:
    """Rate every unit type of both teams. This is done once for a scenario."""
    return {
        team: {kind: _rate(position, pathfinder, weights, Unit(team, kind, 1, 1)) for kind in TYPES} for team in TEAMS
    }


def _rate(position: Position, pathfinder: Pathfinder, weights: Weights, unit: Unit) -> Rating:
    stats = position.figures_of(unit)
    chance, reach = {}, {}
    chance_on_leader = 0
    for kind in TYPES:
        target = Unit(enemy_of(unit.team), kind, unit.x + 1, unit.y)
        chance[kind] = play.chance(position, unit, target) if play.in_range(position, unit, target) else 0
        reach[kind] = max(0, stats.range)
        if position.figures_of(target).rank == LEADER:
            reach[kind] = min(reach[kind], LEADER_RANGE)
            chance_on_leader = max(chance_on_leader, chance[kind])
    per_twentieth = weights.firepower + min(stats.range, weights.max_useful_range) + stats.speed
    worth = (
        weights.base_worth + per_twentieth * sum(chance.values()) // len(TYPES) + weights.deadliness * chance_on_leader
    )
    if stats.rank == COMMANDER:
        worth += weights.commander
    return Rating(
        step_mp=play.step_cost(position, unit, unit.square) // pathfinder.steps_off(unit.square),
        chance=chance,
        range=reach,
        worth=worth,
    )


class Order(Struct, frozen=True):
    """Actions that belong together, with their cost in MP and their expected gain in points.

    Only the last may be an attack, since the dice decide what follows.
    """

    actions: tuple[Action, ...]
    mp: int
    gain: int


class TurnMemory(Struct):
    """What the computer remembers from one order to the next within a turn."""

    patience: int
    """How much of its caution the computer still has, in per cent."""
    work: int = 0
    """The number of squares weighed so far."""
    accepted_risk: int = 0
    """A risk to our leaders that no order to guard them was found to lessen."""
    visited: dict[Square, Area] = {}
    """The squares that the unit now on a square has left. It does not go back to them."""
    halted: Area = 0
    """Units that found no march worth making."""
    idle: Area = 0
    """Units that found nothing to attack."""
    courses: dict[tuple[Area, Area], Rings] = {}
    """The searches towards a goal, by goal and walls."""


class Analysis:
    """One position as the team to move sees it. It is made anew before each order."""

    def __init__(
        self,
        position: Position,
        pathfinder: Pathfinder,
        ratings: Ratings,
        weights: Weights,
        turn: TurnMemory,
        dice: Dice,
    ) -> None:
        self.position = position
        self.pathfinder = pathfinder
        self.weights = weights
        self.turn = turn
        self.dice = dice
        self.mp = position.mp
        us, them = position.to_move, enemy_of(position.to_move)
        self.our_types, self.their_types = ratings[us], ratings[them]
        self.ours, self.theirs = position.team(us), position.team(them)
        self.our_leaders, self.their_leaders = position.ranked(us, LEADER), position.ranked(them, LEADER)
        self.guarded = self.our_leaders if len(self.our_leaders) <= weights.max_guarded else []
        self.our_next_mp = play.allowance(position, us)
        self.their_mp = play.allowance(position, them) * weights.vigilance // PER_CENT
        self.our_area, self.their_area = held_by(self.ours), held_by(self.theirs)
        self.taken = self.our_area | self.their_area
        self.units = {(unit.x, unit.y): unit for unit in position.units}
        self._reaches: dict[Square, Rings] = {}

    @property
    def hurried(self) -> bool:
        """True once the turn's budget of work is spent, so that fewer orders are compared."""
        return self.turn.work > self.weights.work

    def rank(self, unit: Unit) -> int:
        """Return a unit's rank, such as `LEADER`."""
        return self.position.figures_of(unit).rank

    def leader_worth(self, leaders: list[Unit]) -> int:
        """Return the worth of one of a team's leaders, beyond its worth as a unit."""
        return self.weights.victory // len(leaders) ** 2

    def rings(self, unit: Unit, mp: int, taken: Area) -> Rings:
        """Return the rings of squares that one of our units could reach with `mp`."""
        visited = self.turn.visited.get(unit.square, 0)
        stamina = self.weights.stamina - visited.bit_count()
        steps = min(mp // self.our_types[unit.type].step_mp, self.weights.horizon, stamina)
        return self.pathfinder.outward(unit.square, taken | visited, steps)

    def reach(self, unit: Unit) -> Rings:
        """Return the rings of squares that one of our units can reach now."""
        if unit.square not in self._reaches:
            self._reaches[unit.square] = self.rings(unit, self.mp, self.taken)
        return self._reaches[unit.square]

    def move(self, unit: Unit, square: Square, gain: int) -> Order:
        """Return the order that takes a unit to a square within its reach."""
        moves = self.pathfinder.moves(self.reach(unit), square)
        return Order(tuple(moves), sum(play.step_cost(self.position, unit, (m.x, m.y)) for m in moves), gain)

    def firing_area(self, kind: int, target: Unit) -> Area:
        """Return the squares from which a unit of our type `kind` has a target in range."""
        return around(target.x, target.y, self.our_types[kind].range[target.type])

    def units_in(self, area: Area) -> list[Unit]:
        """Return the units of both teams in an area."""
        return [self.units[square] for square in squares(area & self.taken)]

    def nearest(self, square: Square, among: Area, count: int) -> list[Unit]:
        """Return up to `count` of the units in an area, nearest first, ignoring the ground."""
        found: list[Unit] = []
        distance = 0
        while among and len(found) < count:
            distance += 1 + distance // 4
            near = among & around(*square, distance)
            among ^= near
            found += [self.units[at] for at in islice(squares(near), count - len(found))]
        return found

    def sample(self, area: Area) -> list[Square]:
        """Return a few squares of an area. The dice pick them, so that no compass point is favoured."""
        found = list(squares(area))
        count = min(len(found), self.weights.squares)
        return [found.pop(self.dice.below(len(found))) for _ in range(count)]
