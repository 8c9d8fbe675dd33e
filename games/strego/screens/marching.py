"""Go-to orders, which turn into ordinary steps in each movement phase (SG-132)."""

from collections.abc import Collection

from games.strego.computer.pathfinding import CLOSED, Costs, marching_costs, search
from games.strego.rules import board, troops
from games.strego.rules.actions import Step
from games.strego.rules.board import CITY_PARTS, Thing
from games.strego.rules.state import Unit, View
from games.strego.screens.words import CASTLE


def route(view: View, costs: Costs, start: int, goal: int, avoided: Collection[int] = ()) -> list[int]:
    """Return the cheapest path to a goal, which may itself be closed, or [] if there is none.

    Any part of the castle stands for all of it. The goal's cost is changed in `costs`.
    """
    is_castle = view.thing_at(goal)[0] in CASTLE
    goals = set(view.tiles_of(Thing.CASTLE)) if is_castle else {goal}
    for tile in goals:
        costs[tile] = 1
    found = search(costs, [start], goals, avoided=set(avoided) - goals)
    return [] if found.goal is None else found.path_to(found.goal)


def danger(view: View) -> set[int]:
    """Return the tiles next to a rival's unit, where a step starts a fight."""
    return {tile for unit in view.units if unit.owner != view.to_move for _, tile in board.beside(unit.tile)}


def is_attack(view: View, tile: int) -> bool:
    """Return whether steering into a tile is a push."""
    unit = view.unit_at(tile)
    return unit.owner != view.to_move if unit else troops.is_foreign(view, view.to_move, tile)


def path_for(view: View, unit: Unit, goal: int, *, past_friends: bool = False) -> list[int]:
    """Return a unit's path to a goal, or []. It harms no city and starts no fight on the way."""
    costs = marching_costs(view, view.figures.of(unit.kind))
    for seat in range(1, len(view.players) + 1):
        if seat != unit.owner:
            for tile in (tile for part in CITY_PARTS for tile in view.tiles_of(part, seat)):
                costs[tile] = CLOSED
    avoided = danger(view) | {other.tile for other in view.units if not (past_friends and other.owner == unit.owner)}
    if view.unit_at(goal) and is_attack(view, goal):
        avoided -= {tile for _, tile in board.beside(goal) if not view.unit_at(tile)}
    return route(view, costs, unit.tile, goal, avoided)


class Marches:
    """One seat's go-to orders."""

    def __init__(self) -> None:
        self.goals: dict[int, int] = {}
        """Each order's goal, by the tile of its unit."""
        self._waiting: list[int] = []
        """The tiles of the units that have yet to march in this turn, the next one last."""
        self._path: list[int] = []

    def begin_turn(self, view: View) -> None:
        """Forget the orders of dead units, and let the others march again."""
        self.drop_strays(view)
        self._line_up()

    def drop_strays(self, view: View) -> None:
        """Forget the orders whose units are no longer on their tiles."""
        own = {unit.tile for unit in view.units if unit.owner == view.to_move}
        self.goals = {tile: goal for tile, goal in self.goals.items() if tile in own}

    def send(self, tiles: Collection[int], goal: int) -> None:
        """Order the units on some tiles to a goal."""
        self.goals |= dict.fromkeys(tiles, goal)
        self._line_up()

    def next_step(self, view: View) -> Step | None:
        """Return the next step that an order gives in this turn, or None if there is no more."""
        while self._waiting:
            if step := self._step(view, self._waiting[-1]):
                return step
            self._waiting.pop()
            self._path = []
        return None

    def _line_up(self) -> None:
        # The nearest goes first, so that it is not in the others' way.
        self._waiting = sorted(self.goals, key=lambda tile: -board.distance(tile, self.goals[tile]))
        self._path = []

    def _step(self, view: View, tile: int) -> Step | None:
        """Return the next step of the unit on a tile. Its order ends if it is dead, has arrived or cannot arrive."""
        unit, goal = view.unit_at(tile), self.goals.pop(tile, None)
        if unit is None or unit.owner != view.to_move or goal is None:
            return None
        if view.thing_at(goal)[0] == Thing.RUIN and board.distance(tile, goal) <= 2:
            return None
        self._path = self._path or path_for(view, unit, goal)
        if not self._path:
            if is_attack(view, goal) and path_for(view, unit, goal, past_friends=True):
                self.goals[tile] = goal
            return None
        ahead = self._path[0]
        cost = troops.cost(view, unit.owner, ahead, view.unit_at(ahead))
        if cost is None or cost > view.figures.of(unit.kind).mp:
            return None
        if cost > unit.mp:
            self.goals[tile] = goal
            return None
        if is_attack(view, ahead):
            self.goals[tile] = goal
        else:
            self.goals[ahead], self._waiting[-1] = goal, self._path.pop(0)
        return Step(*board.xy(tile), next(side for side, other in board.beside(tile) if other == ahead))
