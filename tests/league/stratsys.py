"""Simple strategies for StratSys, each of which sees only its view."""

import random
from functools import lru_cache
from types import SimpleNamespace

import numpy as np

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.computer.areas import around, held_by, only, squares
from games.stratsys.computer.pathfinding import Pathfinder, steps_to
from games.stratsys.rules import play
from games.stratsys.rules.actions import Attack, Skip
from games.stratsys.rules.state import (
    ATTACK_MP,
    ATTACKS_A_TURN,
    BASE_MP,
    COMMANDER,
    COMMANDER_MP,
    LEADER,
    LEADER_RANGE,
    SLOWEST_STEP,
    enemy_of,
)
from tests.league.stratsys_risk import SHAPE, Wary


@lru_cache
def pathfinder_of(ground):
    return Pathfinder(SimpleNamespace(ground_at=lambda x, y: ground[(y - 1) * MAP_SIDE + x - 1]))


class Strategy:
    """Walks up and shoots while it can, and then advances. Each strategy changes who goes, how far, and after whom."""

    leader_worth, commander_worth = 20, 2
    """What these count for as targets. A soldier counts 1."""
    stride = 4
    """The most steps that a unit advances before another has its go."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.plan = []

    def act(self, view, actions):
        if not self.plan:
            self.view, self.paths = view, pathfinder_of(view.ground)
            self.ours, self.theirs = view.team(view.to_move), view.team(enemy_of(view.to_move))
            self.random.shuffle(self.ours)
            self.taken = held_by(view.units)
            self.plan = self.strike() or self.advance() or [Skip()]
        return self.plan.pop(0)

    def longest_walk(self, target):
        """Return the most MP that it spends on walking up to a target."""
        return self.view.mp if self.rank(target) == LEADER else 0

    def marchers(self):
        """Return the units that advance."""
        return [unit for unit in self.ours if self.rank(unit) != LEADER]

    def goals(self):
        """Return the enemies that it advances on."""
        return self.theirs

    def priority(self, unit, steps):
        """Return a sort key for a marcher that is so many steps from its goal. The lowest goes first."""
        return steps

    def rank(self, unit):
        return self.view.figures_of(unit).rank

    def worth(self, target):
        return {LEADER: self.leader_worth, COMMANDER: self.commander_worth}.get(self.rank(target), 1)

    def step_mp(self, unit):
        return SLOWEST_STEP - self.view.figures_of(unit).speed

    def reach(self, unit, mp):
        return self.paths.outward(unit.square, self.taken, mp // self.step_mp(unit))

    def firing_area(self, unit, target):
        far = self.view.figures_of(unit).range
        return around(*target.square, min(far, LEADER_RANGE) if self.rank(target) == LEADER else far)

    def strike(self):
        """Return the walk and the shot that promise the most for their MP, or None."""
        view = self.view
        walks = [(target, min(self.longest_walk(target), view.mp - ATTACK_MP)) for target in self.theirs]
        best, choice = 0, None
        for unit in self.ours:
            if unit.attacks == ATTACKS_A_TURN or view.mp < ATTACK_MP:
                continue
            rings, step_mp, far = None, self.step_mp(unit), view.figures_of(unit).range
            for target, walk in walks:
                if max(0, play.distance(unit, target) - far) * step_mp > walk:
                    continue
                rings = rings or self.reach(unit, view.mp - ATTACK_MP)
                area = self.firing_area(unit, target)
                steps = steps_to(rings, area)
                if steps is None or steps * step_mp > walk:
                    continue
                value = play.chance(view, unit, target) * self.worth(target)
                value /= steps * step_mp + 2 * ATTACK_MP
                if value > best:
                    best, choice = value, (rings, rings[steps] & area, target)
        if choice is None:
            return None
        rings, area, target = choice
        square = self.random.choice(list(squares(area)))
        return [*self.paths.moves(rings, square), Attack(*square, *target.square)]

    def advance(self):
        """Return some steps of the first marcher that can get nearer to its goal, or None."""
        courses, by_type = [], {}
        goals = self.goals()
        for unit in self.marchers():
            if unit.type not in by_type:
                goal = 0
                for target in goals:
                    if play.chance(self.view, unit, target):
                        goal |= self.firing_area(unit, target)
                by_type[unit.type] = self.paths.inward(goal, held_by(self.theirs))
            if steps := steps_to(by_type[unit.type], only(unit.square)):
                courses.append((unit, steps))
        for unit, steps in sorted(courses, key=lambda course: self.priority(*course)):
            rings = self.reach(unit, min(self.view.mp, self.stride * self.step_mp(unit)))
            for nearer in by_type[unit.type][max(0, steps - self.stride) : steps]:
                if walk := steps_to(rings, nearer):
                    return self.paths.moves(rings, self.random.choice(list(squares(rings[walk] & nearer))))
        return None


class Beginner(Strategy):
    """Shoots what is in range, and walks forward with any unit but a leader."""

    leader_worth = commander_worth = 1
    stride = 2

    def longest_walk(self, target):
        return 0

    def priority(self, unit, steps):
        return 0


class Ambush(Strategy):
    """Never advances. It walks up and shoots when the walk costs at most half its MP, or at any cost for a leader."""

    def longest_walk(self, target):
        return self.view.mp if self.rank(target) == LEADER else self.view.mp // 2

    def marchers(self):
        return []


class Turtle(Strategy):
    """Never advances, and leaves its place only for an enemy that has come near a leader."""

    def longest_walk(self, target):
        leaders = self.view.ranked(self.view.to_move, LEADER)
        is_near = any(play.distance(leader, target) <= 8 for leader in leaders)
        return self.view.mp if is_near else super().longest_walk(target)

    def marchers(self):
        return []


class Rush(Strategy):
    """Sends whichever unit can get there soonest at a leader."""

    def goals(self):
        return [unit for unit in self.theirs if self.rank(unit) == LEADER]

    def priority(self, unit, steps):
        return steps * self.step_mp(unit)


class Swarm(Strategy):
    """Advances with the whole army, the hindmost first, and takes any fight within half its MP."""

    longest_walk = Ambush.longest_walk

    def priority(self, unit, steps):
        return -steps


class Gunners(Strategy):
    """Advances with one type of unit at a time: the living one with the longest range."""

    longest_walk = Ambush.longest_walk

    def marchers(self):
        units = super().marchers()
        longest = max(((self.view.figures_of(unit).range, unit.type) for unit in units), default=None)
        return [unit for unit in units if unit.type == longest[1]]


class Raid(Rush):
    """Hunts the commanders, who give the MP, and then the leaders. Its own commanders do not advance."""

    commander_worth = 6

    def longest_walk(self, target):
        return self.view.mp if self.rank(target) in (LEADER, COMMANDER) else self.view.mp // 4

    def marchers(self):
        return [unit for unit in self.ours if self.rank(unit) not in (LEADER, COMMANDER)]

    def goals(self):
        return [unit for unit in self.theirs if self.rank(unit) == COMMANDER] or super().goals()


class Skirmish(Wary):
    """Takes the trades that pay, pulls back whoever is at risk, and creeps up to the edge of the enemy's reach."""

    def choose(self):
        return (
            self.move(self.leaders, self.risk, min_gain=6)
            or self.strike(self.ours, fear=0.5)
            or self.move(self.ours, self.risk, min_gain=0.3, mp_price=0.03)
            or self.move(self.troops, lambda unit: self.risk(unit) + 0.03 * self.distance(self.theirs))
        )


class Stalk(Wary):
    """Steers the four soldiers most fit to kill a leader towards one, round the enemy's fire, and trades boldly."""

    def choose(self):
        targets = self.view.ranked(enemy_of(self.view.to_move), LEADER)

        def fitness(unit):
            return play.chance(self.view, unit, targets[0]) / (SLOWEST_STEP - self.view.figures_of(unit).speed)

        soldiers = [unit for unit in self.troops if fitness(unit) and self.view.figures_of(unit).rank != COMMANDER]
        stalkers = sorted(soldiers or self.troops, key=fitness, reverse=True)[:4]
        return (
            self.move(self.leaders, self.risk, min_gain=6)
            or self.strike(self.ours, fear=0.3)
            or self.move(self.ours, self.risk, min_gain=2, mp_price=0.03)
            or self.move(stalkers, lambda unit: self.risk(unit) + 0.1 * self.distance(targets))
        )


class Fortress(Wary):
    """Fills the eight squares round a leader, gathers the rest nearby, and sallies for the trades that pay."""

    def choose(self):
        leader = self.leaders[0]
        outside = np.ones(SHAPE)
        outside[leader.x - 1 : leader.x + 2, leader.y - 1 : leader.y + 2] = 0
        free = [unit for unit in self.ours if outside[unit.square]]
        keep = [unit for unit in self.ours if not outside[unit.square]]
        return (
            self.strike(free, fear=0.7)
            or self.strike(keep, fear=3)
            or (len(keep) < 5 and self.move([leader], self.risk, min_gain=6))
            or self.move(free, self.risk, min_gain=1, mp_price=0.03)
            or self.move(free, lambda unit: self.risk(unit) + 0.05 * self.distance([leader]) + outside)
        )


class Sniper(Wary):
    """Spends at most two thirds of its MP on walking up and shooting, and keeps the rest for running out of reach."""

    def choose(self):
        full = BASE_MP + COMMANDER_MP * len(self.view.ranked(self.view.to_move, COMMANDER))
        shot = self.strike(self.ours, fear=0.1)
        if shot and not self.is_at_leader(shot[-1]):
            shooter = next(unit for unit in self.ours if unit.square == (shot[0].x, shot[0].y))
            if self.view.mp - self.walk(shooter)[shot[-1].x, shot[-1].y] - ATTACK_MP < full // 3:
                shot = None
        return (
            self.move(self.leaders, self.risk, min_gain=6)
            or shot
            or self.move(self.ours, self.risk, min_gain=0.1)
            or self.strike(self.ours, fear=5)
            or self.move(self.troops, lambda unit: 3 * self.risk(unit) + 0.03 * self.distance(self.theirs))
        )

    def is_at_leader(self, attack):
        leaders = self.view.ranked(enemy_of(self.view.to_move), LEADER)
        return any(attack == Attack(attack.x, attack.y, *leader.square) for leader in leaders)


class Bait(Wary):
    """Offers its cheapest soldier just within the enemy's reach, and has the rest wait behind it to shoot who comes."""

    def choose(self):
        bait = min(self.troops, key=lambda unit: (self.worth(unit), self.distance(self.theirs)[unit.square]))
        rest = [unit for unit in self.troops if unit != bait]
        is_offered = self.risk(bait)[bait.square] > 0
        has_cover = not rest or any(play.distance(unit, bait) <= 3 for unit in rest)
        return (
            self.move(self.leaders, self.risk, min_gain=6)
            or self.strike(self.ours, fear=0.5)
            or self.move(rest, self.risk, min_gain=1, mp_price=0.03)
            or (has_cover and not is_offered and self.move([bait], self.lure, mp_price=0.001))
            or self.move(rest, lambda unit: self.risk(unit) + 0.05 * self.distance([bait]))
        )

    def lure(self, unit):
        """Return a map that is lowest on the threatened squares farthest from the enemy."""
        distance = self.distance(self.theirs)
        return np.where(self.risk(unit) > 0, -1 - 0.01 * distance.clip(max=90), 0.05 * distance)


class Disarm(Wary):
    """Hunts the enemies that are most fit to kill its leader, and goes for the enemy's leader when none is left."""

    def danger(self, enemy):
        return play.chance(self.view, enemy, self.leaders[0]) * self.view.figures_of(enemy).speed

    def worth(self, unit):
        return super().worth(unit) + (0 if unit.team == self.view.to_move else self.danger(unit) / 4)

    def choose(self):
        leaders = self.view.ranked(enemy_of(self.view.to_move), LEADER)
        others = [enemy for enemy in self.theirs if enemy not in leaders and self.danger(enemy)]
        prey = sorted(others, key=self.danger, reverse=True)[:3] or leaders
        return (
            self.move(self.leaders, self.risk, min_gain=3)
            or self.strike(self.ours, fear=0.6)
            or self.move(self.ours, self.risk, min_gain=1, mp_price=0.03)
            or self.move(self.troops, lambda unit: self.risk(unit) + 0.06 * self.distance(prey))
        )


STRATEGIES = {
    "beginner": Beginner,
    "ambush": Ambush,
    "turtle": Turtle,
    "rush": Rush,
    "swarm": Swarm,
    "gunners": Gunners,
    "raid": Raid,
    "skirmish": Skirmish,
    "stalk": Stalk,
    "fortress": Fortress,
    "sniper": Sniper,
    "bait": Bait,
    "disarm": Disarm,
}
