"""Phases 1 and 5: who closes in for an attack, and where all the others go (BW-111)."""

from collections.abc import Callable, Iterable, Iterator

from formats.boardwarfare import Terrain
from games.boardwarfare.computer import errands, works
from games.boardwarfare.computer.fire import Judge, Shot
from games.boardwarfare.computer.front import Front, around
from games.boardwarfare.computer.routes import Routes
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import combat, ground, hexes, movement, paths, weather
from games.boardwarfare.rules.actions import Fly, Move, Work
from games.boardwarfare.rules.figures import AIRCRAFT, Kind
from games.boardwarfare.rules.state import Unit, View, enemy_of
from retro.rules.game import IllegalAction
from retro.rules.players import Breathe

_VANGUARD = 8
"""The units beside which one that flies to the front may land."""


def orders(
    look: Callable[[], View], planner: type["Plan"], routes: Routes, weights: Weights, breathe: Breathe
) -> Iterator[Move | Fly | Work]:
    view = look()
    # A unit that has yet to move is known by its hex.
    waiting = [
        unit.hex
        for unit in view.army(view.seat)
        if unit.kind not in AIRCRAFT and not unit.stopped and (unit.mp or movement.can_fly(view, unit))
    ]
    plans = 0
    while waiting:
        routes.survey(view)
        plan, plans = planner(view, waiting, routes, weights, breathe), plans + 1
        waiting.sort(key=plan.turn, reverse=True)
        while waiting:
            breathe()
            unit = view.unit_at(waiting.pop())
            if unit and unit.kind == Kind.ENGINEER:
                yield from plan.engineer(look, unit)
            elif unit and (action := plan.move(view, unit)):
                yield action
            view = look()
            if plans <= weights.second_thoughts and len(view.army(enemy_of(view.seat))) > len(plan.front.enemies):
                break


def walks_of(view: View, unit: Unit) -> dict[int, tuple[int, ...]]:
    """The steps to each hex in reach that is not behind known mines."""
    tree, mines = paths.reach(view, unit), view.ground.mines
    steps: dict[int, tuple[int, ...]] = {unit.hex: ()}
    for hex_ in sorted(tree, key=tree.__getitem__)[1:]:
        before = tree[hex_][1]
        if before in steps and (not mines[before] or before == unit.hex or unit.kind == Kind.ENGINEER):
            steps[hex_] = (*steps[before], hex_)
    return steps


def landings(view: View, unit: Unit, places: Iterable[int]) -> list[int]:
    costs, reach = ground.entry_costs(view, view.type_of(unit)), weather.air_range(view, unit)
    return [hex_ for hex_ in places if costs[hex_] and hexes.distance(unit.hex, hex_) <= reach]


class Plan:
    def __init__(self, view: View, waiting: list[int], routes: Routes, weights: Weights, breathe: Breathe) -> None:
        self.routes, self.weights = routes, weights
        self.front = front = Front(view, weights)
        self.errands = self._errands(view, waiting, breathe)
        self.goals = errands.objectives(view, front, weights)
        self.pace = routes.field(view, Kind.INFANTRY, self.goals)
        body = [unit.hex for unit in front.troops if unit.hex not in self.errands] or [front.troops[0].hex]
        self.body = sorted(body, key=self.pace.__getitem__)
        self.foremost = self.pace[self.body[len(body) // 3]] - weights.lead
        self.posts: dict[int, int] = {}
        """Where each attacker goes."""
        if view.phase == "movement" and view.round > 1 and not front.evades:
            self._plan_attacks(view, waiting, breathe)

    def _errands(self, view: View, waiting: list[int], breathe: Breathe) -> dict[int, errands.City]:
        return errands.errands(view, self.front, self.weights)

    def turn(self, hex_: int) -> tuple[bool, int, int]:
        """Attackers go first, and then the head of a column, to make room."""
        return hex_ not in self.posts, self.pace[hex_], hex_

    def _plan_attacks(self, view: View, waiting: list[int], breathe: Breathe) -> None:
        judge, front, taken = Judge(view, self.weights), self.front, set(view.by_hex())
        options: dict[Unit, list[tuple[Unit, list[Shot]]]] = {enemy: [] for enemy in front.enemies}
        for unit in front.troops:
            if not combat.why_no_attack(unit) and unit.kind != Kind.ENGINEER:
                breathe()
                for enemy, posts in self._firing_posts(view, unit, unit.hex in waiting, taken):
                    shots = [judge.shot(unit, post, enemy) for post in posts]
                    shots.sort(key=lambda s: (s.exposed, s.weakness, -self._comfort(view, s.unit, s.post)))
                    options[enemy].append((unit, shots))

        def battle(enemy: Unit) -> tuple[int, list[Shot]]:
            chosen: dict[int, Shot] = {}
            for unit, shots in options[enemy]:
                free = (s for s in shots if s.post not in chosen and (s.post == unit.hex or s.post not in taken))
                if unit.hex not in self.posts and (shot := next(free, None)):
                    chosen[shot.post] = shot
            gain, best = judge.best_battle(enemy, sorted(chosen.values()))
            return gain, list(best)

        for group in options.values():
            group.sort(key=lambda option: option[1][0][:2])
        for enemy in sorted(options, key=lambda enemy: -battle(enemy)[0]):
            breathe()
            for shot in battle(enemy)[1]:
                self.posts[shot.unit.hex] = shot.post
                taken.add(shot.post)

    def _firing_posts(self, view: View, unit: Unit, moves: bool, taken: set[int]) -> Iterator[tuple[Unit, list[int]]]:
        """The enemies that it can attack in this turn, each with the hexes to do so from."""
        front, figures, city = self.front, view.type_of(unit), self.errands.get(unit.hex)
        flies = moves and not city and movement.can_fly(view, unit)
        if not flies and front.gap[unit.hex] > figures.range + 2 * figures.move:
            return
        places = list(walks_of(view, unit)) if moves else [unit.hex]
        if flies:
            places += landings(view, unit, (h for enemy in front.enemies for h in hexes.NEIGHBOURS[enemy.hex]))
        if city and (inside := [h for h in places if h in city and (h == unit.hex or h not in taken)]):
            places = inside
        shy = min(self.weights.charge, front.gap[unit.hex]) if unit.kind == Kind.FIELD_ARTILLERY else 1
        usable = {
            hex_
            for hex_ in places
            if shy <= front.gap[hex_] <= figures.range
            if hex_ == unit.hex or not (hex_ in taken or view.ground.mines[hex_])
        }
        for enemy in front.enemies if usable else ():
            if posts := usable.intersection(around(enemy.hex, figures.range)):
                yield enemy, sorted(posts)

    def _comfort(self, view: View, unit: Unit, hex_: int) -> int:
        comfort = self.front.safety[hex_]
        if unit.kind == Kind.FIELD_ARTILLERY:
            stand_off = min(self.weights.stand_off, view.type_of(unit).range)
            comfort -= self.weights.gun_shyness * max(0, stand_off - self.front.gap[hex_])
        return comfort

    def _destination(self, view: View, unit: Unit, places: list[int]) -> int:
        weights, gap, mines, reach = self.weights, self.front.gap, view.ground.mines, view.type_of(unit).range
        city = self.errands.get(unit.hex, ())
        field = self.routes.field(view, unit.kind, tuple((0, hex_) for hex_ in city) or self.goals)
        detour = 0 if unit.kind == Kind.ENGINEER else weights.mine_detour
        foremost = min(self.foremost, self.pace[unit.hex])

        def worth(hex_: int) -> int:
            total = self._comfort(view, unit, hex_) - field[hex_]
            if mines[hex_] and hex_ != unit.hex:
                total -= detour
            if city:
                return total + weights.in_city * (hex_ in city)
            if gap[hex_] == 1:
                total -= weights.contact
            elif gap[hex_] <= reach:
                total += weights.in_range
            return total - 2 * max(0, foremost - self.pace[hex_])

        return max(places, key=worth)

    def _airheads(self, view: View, unit: Unit) -> list[int]:
        """Where a flight is worth considering."""
        marks = self.errands.get(unit.hex) or self.body[:_VANGUARD]
        places = [hex_ for mark in marks for hex_ in around(mark, 1)]
        if marks[0] != unit.hex and (farthest := movement.landing(view, unit, marks[0])) is not None:
            places.append(farthest)
        return [hex_ for hex_ in landings(view, unit, places) if view.terrain[hex_] != Terrain.WATER]

    def move(self, view: View, unit: Unit) -> Move | Fly | None:
        to = self.posts.get(unit.hex)
        if to == unit.hex:
            return None
        walks, taken, flies = walks_of(view, unit), view.by_hex(), movement.can_fly(view, unit)
        if to is None or to in taken or not (to in walks or flies):
            places = [*walks, *(self._airheads(view, unit) if flies else ())]
            to = self._destination(view, unit, [unit.hex, *(hex_ for hex_ in places if hex_ not in taken)])
        if to not in walks:
            return Fly(unit.hex, to) if movement.landing(view, unit, to) == to else None
        steps = walks[to]
        if unit.kind == Kind.ENGINEER:
            halts = (
                n for n, hex_ in enumerate(steps, 1) if works.calls_for_a_halt(view, hex_, self.front, self.weights)
            )
            steps = steps[: next((n for n in halts if steps[n - 1] not in taken), len(steps))]
        try:
            return Move(unit.hex, steps) if steps and movement.planned_steps(view, unit, steps) else None
        except IllegalAction:
            return None

    def engineer(self, look: Callable[[], View], unit: Unit) -> Iterator[Move | Fly | Work]:
        if work := works.job(look(), unit, self.front, self.weights, arrived=False):
            yield work
        here = unit.hex
        if (ready := look().unit_at(here)) and (action := self.move(look(), ready)):
            yield action
            here = action.route[-1] if isinstance(action, Move) else action.to
        there = look().unit_at(here)
        if there and there.team == unit.team and (work := works.job(look(), there, self.front, self.weights, True)):
            yield work
