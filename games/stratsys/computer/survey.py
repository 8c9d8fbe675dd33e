"""The position as the computer reads it before each order, and what it remembers within a turn."""

from itertools import islice

from msgspec import Struct

from games.stratsys.computer.areas import Area, around, held_by, squares
from games.stratsys.computer.chart import Chart, Rings
from games.stratsys.computer.ratings import Ratings
from games.stratsys.computer.weights import PER_CENT, Weights
from games.stratsys.rules import play
from games.stratsys.rules.actions import Action
from games.stratsys.rules.state import LEADER, Position, Square, Unit, enemy_of
from retro.rules.dice import Dice


class Order(Struct, frozen=True):
    """Actions that belong together. Only the last may be an attack, since the dice decide what follows."""

    actions: tuple[Action, ...]
    mp: int
    gain: int


class Turn(Struct):
    patience: int
    """How much of its caution the computer still has, in per cent."""
    work: int = 0
    trials: int = 0
    accepted_risk: int = 0
    """A risk to our leaders that no order to guard them was found to lessen."""
    wakes: dict[Square, Area] = {}
    """The squares that the unit now on a square has left. It does not go back to them."""
    halted: Area = 0
    """Units that found no march worth making."""
    idle: Area = 0
    """Units that found nothing to attack."""
    courses: dict[tuple[Area, Area], Rings] = {}
    """The searches towards a goal, by goal and walls."""


class Survey:
    def __init__(
        self, position: Position, chart: Chart, ratings: Ratings, weights: Weights, turn: Turn, dice: Dice
    ) -> None:
        self.position = position
        self.chart = chart
        self.weights = weights
        self.turn = turn
        self.dice = dice
        self.mp = position.mp
        us, them = position.to_move, enemy_of(position.to_move)
        self.our_types, self.their_types = ratings[us], ratings[them]
        self.ours, self.theirs = position.team(us), position.team(them)
        self.our_leaders, self.their_leaders = position.ranked(us, LEADER), position.ranked(them, LEADER)
        self.guarded = self.our_leaders if len(self.our_leaders) <= weights.most_guarded else []
        self.their_mp = play.allowance(position, them) * weights.vigilance // PER_CENT
        self.our_area, self.their_area = held_by(self.ours), held_by(self.theirs)
        self.taken = self.our_area | self.their_area
        self.units = {(unit.x, unit.y): unit for unit in position.units}
        self._reaches: dict[Square, Rings] = {}

    @property
    def hurried(self) -> bool:
        return self.turn.work > self.weights.work

    def stake(self, leaders: list[Unit]) -> int:
        """The worth of one of a team's leaders, beyond its worth as a unit."""
        return self.weights.victory // len(leaders) ** 2

    def rings(self, unit: Unit, mp: int, taken: Area) -> Rings:
        """Where one of our units could go with `mp`."""
        steps = min(mp // self.our_types[unit.type].pace, self.weights.horizon)
        return self.chart.outward(unit.square, taken | self.turn.wakes.get(unit.square, 0), steps)

    def reach(self, unit: Unit) -> Rings:
        """Where one of our units can go now."""
        if unit.square not in self._reaches:
            self._reaches[unit.square] = self.rings(unit, self.mp, self.taken)
        return self._reaches[unit.square]

    def move(self, unit: Unit, square: Square, gain: int) -> Order:
        """The order that takes a unit to a square within its reach."""
        moves = self.chart.moves(self.reach(unit), square)
        return Order(tuple(moves), sum(play.step_cost(self.position, unit, (m.x, m.y)) for m in moves), gain)

    def firing_area(self, kind: int, target: Unit) -> Area:
        return around(target.x, target.y, self.our_types[kind].range[target.type])

    def units_in(self, area: Area) -> list[Unit]:
        return [self.units[square] for square in squares(area & self.taken)]

    def nearest(self, square: Square, among: Area, count: int) -> list[Unit]:
        """Some of the units in an area, nearest first, as the crow flies."""
        found: list[Unit] = []
        distance = 0
        while among and len(found) < count:
            distance += 1 + distance // 4
            near = among & around(*square, distance)
            among ^= near
            found += [self.units[at] for at in islice(squares(near), count - len(found))]
        return found

    def sample(self, area: Area) -> list[Square]:
        """A few squares of an area. The dice pick them, so that no compass point is favoured."""
        found = list(squares(area))
        count = min(len(found), self.weights.squares)
        return [found.pop(self.dice.below(len(found))) for _ in range(count)]
