"""The planner for phases 1 and 5: which units close in for an attack, and where all the others go (BW-111)."""

from collections.abc import Callable, Iterable, Iterator

from formats.boardwarfare import Terrain
from games.boardwarfare.computer import engineering
from games.boardwarfare.computer.battles import BattleEvaluator, Shot
from games.boardwarfare.computer.influence import Influence, around
from games.boardwarfare.computer.objectives import City, army_goals, assign_cities
from games.boardwarfare.computer.routes import Routes
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import combat, ground, hexes, movement, weather
from games.boardwarfare.rules.actions import Fly, Move, Work
from games.boardwarfare.rules.state import Unit, View, enemy_of
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from retro.rules.game import IllegalAction
from retro.rules.players import Breathe

Paths = dict[int, tuple[int, ...]]
"""The steps to each hex."""
_VANGUARD = 8
"""How many of the foremost units one that flies to the front may land beside."""


def orders(
    latest_view: Callable[[], View], plan_type: type["Plan"], routes: Routes, weights: Weights, breathe: Breathe
) -> Iterator[Move | Fly | Work]:
    """Yield the actions of a moving phase, planning anew when more enemies come into sight.

    `latest_view` returns the view after the last action that was yielded.
    """
    view = latest_view()
    # A unit that has yet to move is known by its hex.
    waiting = [
        unit.hex
        for unit in view.army(view.seat)
        if unit.kind not in AIRCRAFT and not unit.stopped and (unit.mp or movement.can_fly(view, unit))
    ]
    plans = 0
    while waiting:
        routes.drop_stale(view)
        plan = plan_type(view, waiting, routes, weights, breathe)
        plans += 1
        waiting.sort(key=plan.priority, reverse=True)
        while waiting:
            breathe()
            unit = view.unit_at(waiting.pop())
            if unit and unit.kind == Kind.ENGINEER:
                yield from plan.engineer(latest_view, unit)
            elif unit:
                yield from plan.travel(latest_view, unit)
            view = latest_view()
            if plans <= weights.max_replans and len(view.army(enemy_of(view.seat))) > len(plan.influence.enemies):
                break


def reachable_paths(view: View, unit: Unit) -> Paths:
    """Return the steps to each hex that a unit can reach without crossing known mines."""
    tree = movement.reach(view, unit)
    mines = view.ground.mines
    steps: Paths = {unit.hex: ()}
    for hex_ in sorted(tree, key=tree.__getitem__)[1:]:
        before = tree[hex_][1]
        if before in steps and (not mines[before] or before == unit.hex or unit.kind == Kind.ENGINEER):
            steps[hex_] = (*steps[before], hex_)
    return steps


def landings(view: View, unit: Unit, candidates: Iterable[int]) -> list[int]:
    """Return those of some hexes that a unit could fly to and stand on, if they were free."""
    costs = ground.entry_costs(view, view.type_of(unit))
    reach = weather.air_range(view, unit)
    return [hex_ for hex_ in candidates if costs[hex_] and hexes.distance(unit.hex, hex_) <= reach]


class Plan:
    """The plan for one moving phase: who goes to which city, who attacks from where, and where the army is bound."""

    def __init__(self, view: View, waiting: list[int], routes: Routes, weights: Weights, breathe: Breathe) -> None:
        self.routes, self.weights = routes, weights
        self.influence = influence = Influence(view, weights)
        self.assignments = self._assign_cities(view, waiting, breathe)
        """The city for each unit that is sent to one, by the unit's hex."""
        self.goals = army_goals(view, influence, weights)
        self.to_goals = routes.distance_map(view, Kind.INFANTRY, self.goals)
        """How far Infantry is from the goals in each hex, by which the army keeps in step."""
        body = [unit.hex for unit in influence.troops if unit.hex not in self.assignments] or [influence.troops[0].hex]
        self.body = sorted(body, key=self.to_goals.__getitem__)
        self.foremost = self.to_goals[self.body[len(body) // 3]] - weights.lead
        self.posts: dict[int, int] = {}
        """The hex that each attacker goes to, by the hex that it is in."""
        if view.phase == "movement" and view.round > 1 and not influence.evades:
            self._plan_attacks(view, waiting, breathe)

    def _assign_cities(self, view: View, waiting: list[int], breathe: Breathe) -> dict[int, City]:
        return assign_cities(view, self.influence, self.weights)

    def priority(self, hex_: int) -> tuple[bool, int, int]:
        """Return a unit's key in the order of moving: attackers first, then the head of a column, to make room."""
        return hex_ not in self.posts, self.to_goals[hex_], hex_

    def _plan_attacks(self, view: View, waiting: list[int], breathe: Breathe) -> None:
        """Give attackers their posts, taking the battles that gain most first."""
        evaluator = BattleEvaluator(view, self.weights)
        influence = self.influence
        taken = set(view.by_hex())
        options: dict[Unit, list[tuple[Unit, list[Shot]]]] = {enemy: [] for enemy in influence.enemies}
        for unit in influence.troops:
            if not combat.why_no_attack(unit) and unit.kind != Kind.ENGINEER:
                breathe()
                for enemy, posts in self._firing_posts(view, unit, unit.hex in waiting, taken):
                    shots = [evaluator.shot(unit, post, enemy) for post in posts]
                    shots.sort(key=lambda s: (s.exposed, s.minus_attack, -self._safety(view, s.unit, s.post)))
                    options[enemy].append((unit, shots))

        def battle(enemy: Unit) -> tuple[int, list[Shot]]:
            chosen: dict[int, Shot] = {}
            for unit, shots in options[enemy]:
                free = (s for s in shots if s.post not in chosen and (s.post == unit.hex or s.post not in taken))
                if unit.hex not in self.posts and (shot := next(free, None)):
                    chosen[shot.post] = shot
            gain, best = evaluator.best_battle(enemy, sorted(chosen.values()))
            return gain, list(best)

        for group in options.values():
            group.sort(key=lambda option: option[1][0][:2])
        for enemy in sorted(options, key=lambda enemy: -battle(enemy)[0]):
            breathe()
            for shot in battle(enemy)[1]:
                self.posts[shot.unit.hex] = shot.post
                taken.add(shot.post)

    def _firing_posts(self, view: View, unit: Unit, moves: bool, taken: set[int]) -> Iterator[tuple[Unit, list[int]]]:
        """Yield the enemies that a unit can attack in this turn, each with the hexes to do so from."""
        influence = self.influence
        unit_type = view.type_of(unit)
        city = self.assignments.get(unit.hex)
        flies = moves and not city and movement.can_fly(view, unit)
        if not flies and influence.gap[unit.hex] > unit_type.range + 2 * unit_type.move:
            return
        candidates = list(reachable_paths(view, unit)) if moves else [unit.hex]
        if flies:
            beside = (hex_ for enemy in influence.enemies for hex_ in hexes.NEIGHBOURS[enemy.hex])
            candidates += self._landings(view, unit, beside)
        if city and (inside := [h for h in candidates if h in city and (h == unit.hex or h not in taken)]):
            candidates = inside
        min_gap = min(self.weights.charge, influence.gap[unit.hex]) if unit.kind == Kind.FIELD_ARTILLERY else 1
        usable = {
            hex_
            for hex_ in candidates
            if min_gap <= influence.gap[hex_] <= unit_type.range
            if hex_ == unit.hex or not (hex_ in taken or view.ground.mines[hex_])
        }
        if not usable:
            return
        for enemy in influence.enemies:
            if posts := usable.intersection(around(enemy.hex, unit_type.range)):
                yield enemy, sorted(posts)

    def _safety(self, view: View, unit: Unit, hex_: int) -> int:
        """Return what standing in a hex is worth to a unit, wherever it is bound."""
        safety = self.influence.safety[hex_]
        if unit.kind == Kind.FIELD_ARTILLERY:
            stand_off = min(self.weights.stand_off, view.type_of(unit).range)
            safety -= self.weights.gun_exposure * max(0, stand_off - self.influence.gap[hex_])
        return safety

    def _destination(self, view: View, unit: Unit, candidates: list[int]) -> int:
        """Return the best of some hexes for a unit that has no post."""
        weights, gap, mines = self.weights, self.influence.gap, view.ground.mines
        reach = view.type_of(unit).range
        city = self.assignments.get(unit.hex, ())
        remaining = self.routes.distance_map(view, unit.kind, tuple((0, hex_) for hex_ in city) or self.goals)
        detour = 0 if unit.kind == Kind.ENGINEER else weights.mine_detour
        foremost = min(self.foremost, self.to_goals[unit.hex])

        def worth(hex_: int) -> int:
            total = self._safety(view, unit, hex_) - remaining[hex_]
            if mines[hex_] and hex_ != unit.hex:
                total -= detour
            if city:
                return total + weights.in_city if hex_ in city else total
            if gap[hex_] == 1:
                total -= weights.contact
            elif gap[hex_] <= reach:
                total += weights.in_range
            return total - 2 * max(0, foremost - self.to_goals[hex_])

        return max(candidates, key=worth)

    def _landings(self, view: View, unit: Unit, candidates: Iterable[int]) -> list[int]:
        """Return those of some hexes that this level would fly a unit to, if they were free."""
        return landings(view, unit, candidates)

    def _landing_sites(self, view: View, unit: Unit) -> list[int]:
        """Return the hexes to which a flight is worth considering."""
        anchors = self.assignments.get(unit.hex) or self.body[:_VANGUARD]
        candidates = [hex_ for anchor in anchors for hex_ in around(anchor, 1)]
        if anchors[0] != unit.hex and (farthest := movement.landing(view, unit, anchors[0])) is not None:
            candidates.append(farthest)
        return [hex_ for hex_ in self._landings(view, unit, candidates) if view.terrain[hex_] != Terrain.WATER]

    def travel(self, latest_view: Callable[[], View], unit: Unit) -> Iterator[Move | Fly]:
        """Yield what takes a unit to where it is to stand."""
        if action := self.move(latest_view(), unit):
            yield action

    def move(self, view: View, unit: Unit) -> Move | Fly | None:
        """Return a unit's move or flight, or None if it stays."""
        if self.posts.get(unit.hex) == unit.hex:
            return None
        walks = reachable_paths(view, unit)
        return self._action(view, unit, self._choose_hex(view, unit, walks), walks)

    def _choose_hex(self, view: View, unit: Unit, walks: Paths) -> int:
        """Return a unit's post, or the best hex in its reach if it has none or cannot get there."""
        to = self.posts.get(unit.hex)
        taken = view.by_hex()
        flies = movement.can_fly(view, unit)
        if to is None or to in taken or not (to in walks or flies):
            candidates = [*walks, *(self._landing_sites(view, unit) if flies else ())]
            to = self._destination(view, unit, [unit.hex, *(hex_ for hex_ in candidates if hex_ not in taken)])
        return to

    def _action(self, view: View, unit: Unit, to: int, walks: Paths) -> Move | Fly | None:
        """Return the walk or else the flight to a hex, if there is one."""
        if to not in walks:
            return Fly(unit.hex, to) if movement.landing(view, unit, to) == to else None
        steps = walks[to]
        if unit.kind == Kind.ENGINEER:
            for n, hex_ in enumerate(steps, 1):
                if not view.unit_at(hex_) and engineering.should_stop_at(view, hex_, self.influence, self.weights):
                    steps = steps[:n]
                    break
        try:
            return Move(unit.hex, steps) if steps and movement.planned_steps(view, unit, steps) else None
        except IllegalAction:
            return None

    def engineer(self, latest_view: Callable[[], View], unit: Unit) -> Iterator[Move | Fly | Work]:
        """Yield an Engineer's actions: a job that clears the way, its move, and a job where it arrives."""
        if work := engineering.job(latest_view(), unit, self.influence, self.weights, arrived=False):
            yield work
        here = unit.hex
        ready = latest_view().unit_at(here)
        if ready and (action := self.move(latest_view(), ready)):
            yield action
            here = action.route[-1] if isinstance(action, Move) else action.to
        there = latest_view().unit_at(here)
        if there is None or there.team != unit.team:
            return
        if work := engineering.job(latest_view(), there, self.influence, self.weights, arrived=True):
            yield work
