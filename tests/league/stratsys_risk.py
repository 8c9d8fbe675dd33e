"""The base of the StratSys strategies that weigh what the enemy could shoot. A map here is an array indexed by x, y."""

import numpy as np

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules import play
from games.stratsys.rules.actions import DIRECTIONS, Attack, Move, Skip
from games.stratsys.rules.state import (
    ATTACK_MP,
    ATTACKS_A_TURN,
    BASE_MP,
    COMMANDER,
    COMMANDER_MP,
    DIE,
    IMPASSABLE,
    LEADER,
    LEADER_RANGE,
    ROUGH,
    SLOWEST_STEP,
    enemy_of,
)

SHAPE = (MAP_SIDE + 2, MAP_SIDE + 2)
"""With an impassable border."""
FAR = 999


def least_within(costs, reach):
    """Return for each square the least of the costs within `reach` squares of it."""
    for _ in range(2 * min(reach, MAP_SIDE)):
        wider = costs.copy()
        np.minimum(wider[1:], costs[:-1], out=wider[1:])
        np.minimum(wider[:-1], costs[1:], out=wider[:-1])
        costs = wider.T
    return costs


def best_square(scores):
    return tuple(map(int, np.unravel_index(scores.argmax(), scores.shape)))


class Wary:
    """Knows each unit's risk on each square. A strategy's `choose` returns its next actions, or None to skip."""

    def __init__(self, seed):
        self.plan = []
        self.threats_key = self.goal_squares = None

    def act(self, view, actions):
        if not self.plan:
            self.look(view)
            self.plan = self.choose() or [Skip()]
        return self.plan.pop(0)

    def look(self, view):
        self.view, self.walks = view, {}
        self.ours, self.theirs = view.team(view.to_move), view.team(enemy_of(view.to_move))
        self.leaders = view.ranked(view.to_move, LEADER)
        self.troops = [unit for unit in self.ours if unit not in self.leaders] or self.ours
        ground = np.frombuffer(view.ground, np.uint8).reshape(MAP_SIDE, MAP_SIDE).T
        ground = np.pad(ground, 1, constant_values=IMPASSABLE)
        self.roughness, self.walls = 1 + (ground == ROUGH), (ground == IMPASSABLE) * FAR
        self.taken = self.walls.copy()
        for unit in view.units:
            self.taken[unit.square] = FAR
        if self.threats_key != (view.round, len(self.theirs)):
            self.threats_key = view.round, len(self.theirs)
            self.find_threats()

    def find_threats(self):
        """Work out what each type of enemy pays to get next to each square, and to get it in range."""
        self.their_mp = BASE_MP + COMMANDER_MP * len(self.view.ranked(enemy_of(self.view.to_move), COMMANDER))
        self.threats, self.chances = [], {}
        for kind in sorted({enemy.type for enemy in self.theirs}):
            units = [enemy for enemy in self.theirs if enemy.type == kind]
            figures = self.view.figures_of(units[0])
            costs = self.costs([unit.square for unit in units], figures.speed, self.their_mp, self.walls)
            self.threats.append((figures, least_within(costs, LEADER_RANGE), least_within(costs, figures.range)))

    def costs(self, starts, speed, mp, closed):
        """Return the MP from the nearest start to each square. Those above `mp` may be too high."""
        costs, step = np.full(SHAPE, FAR), self.roughness * (SLOWEST_STEP - speed)
        for square in starts:
            costs[square] = 0
        for _ in range(mp // (SLOWEST_STEP - speed)):
            on = costs + step
            best = np.minimum(np.minimum(on[:-2, 1:-1], on[2:, 1:-1]), np.minimum(on[1:-1, :-2], on[1:-1, 2:]))
            np.minimum(costs[1:-1, 1:-1], best + closed[1:-1, 1:-1], out=costs[1:-1, 1:-1])
        return costs

    def distance(self, goals):
        """Return how far each square is from the nearest of some units, in a fast unit's MP."""
        starts = [goal.square for goal in goals]
        if starts != self.goal_squares:
            self.goal_squares, self.distances = starts, self.costs(starts, 3, 90, self.walls)
        return self.distances

    def walk(self, unit):
        """Return the MP that a unit needs to get to each square."""
        if unit not in self.walks:
            self.walks[unit] = self.costs([unit.square], self.view.figures_of(unit).speed, self.view.mp, self.taken)
        return self.walks[unit]

    def moves(self, unit, square):
        costs, moves = self.walk(unit), []
        step = self.roughness * (SLOWEST_STEP - self.view.figures_of(unit).speed)
        while square != unit.square:
            steps = [Move(square[0] - dx, square[1] - dy, name) for name, (dx, dy) in DIRECTIONS.items()]
            moves.insert(0, next(s for s in steps if costs[s.x, s.y] + step[s.x, s.y] == costs[square]))
            square = moves[0].x, moves[0].y
        return moves

    def worth(self, unit):
        figures = self.view.figures_of(unit)
        if figures.rank == LEADER:
            return 60 if len(self.view.ranked(unit.team, LEADER)) == 1 else 14
        strength = (figures.attack + figures.defence + 2 * figures.range + 2 * figures.speed) / 10
        return strength + 5 * (figures.rank == COMMANDER)

    def risk(self, unit):
        """Return the worth that a unit may expect to lose on each square, to the most dangerous enemy."""
        if unit.type not in self.chances:
            own, safety = self.view.figures_of(unit), np.ones(SHAPE)
            for enemy, to_get_beside, to_get_in_range in self.threats:
                left = self.their_mp - (to_get_beside if own.rank == LEADER else to_get_in_range)
                miss = 1 - min(max(enemy.attack - own.defence, 0), DIE) / DIE
                # An enemy is less likely to come the more of its turn the walk takes, unless it comes for a leader.
                likely = 1 if own.rank == LEADER else np.clip(0.4 + 0.6 * left / self.their_mp, 0, 1)
                safety = np.minimum(safety, 1 - likely * (1 - miss ** np.clip(left // ATTACK_MP, 0, ATTACKS_A_TURN)))
            self.chances[unit.type] = 1 - safety
        return self.chances[unit.type] * self.worth(unit)

    def strike(self, units, fear):
        """Return the walk and shot that gain the most for their MP, after `fear` times the added risk, or None."""
        best, choice, mp = 0, None, self.view.mp
        for unit in units:
            if unit.attacks == ATTACKS_A_TURN:
                continue
            own, risk = self.view.figures_of(unit), self.risk(unit)
            for enemy in self.theirs:
                far = min(own.range, LEADER_RANGE) if self.view.figures_of(enemy).rank == LEADER else own.range
                hit = play.chance(self.view, unit, enemy) / DIE
                steps = max(abs(unit.x - enemy.x) - far, 0) + max(abs(unit.y - enemy.y) - far, 0)
                if not hit or steps * (SLOWEST_STEP - own.speed) + ATTACK_MP > mp:
                    continue
                left, top = max(enemy.x - far, 0), max(enemy.y - far, 0)
                area = slice(left, enemy.x + far + 1), slice(top, enemy.y + far + 1)
                costs = self.walk(unit)[area]
                shots = np.clip((mp - costs) // ATTACK_MP, 0, ATTACKS_A_TURN - unit.attacks)
                gain = (1 - (1 - hit) ** shots) * self.worth(enemy)
                gain -= fear * np.maximum(risk[area] - risk[unit.square], 0)
                scores = gain / (costs + ATTACK_MP * shots + 4) * (shots > 0)
                if scores.max() > best:
                    x, y = best_square(scores)
                    best, choice = scores.max(), (unit, (left + x, top + y), enemy)
        if choice is None:
            return None
        unit, square, enemy = choice
        return [*self.moves(unit, square), Attack(*square, *enemy.square)]

    def move(self, units, penalty, min_gain=0, mp_price=0.01):
        """Return the walk that lowers a unit's map `penalty(unit)` the most, by over `min_gain`, or None."""
        best, choice = min_gain, None
        for unit in units:
            penalties = penalty(unit)
            gains = penalties[unit.square] - penalties
            if gains.max() <= best:
                continue
            costs = self.walk(unit)
            scores = (gains - mp_price * costs) * (costs <= self.view.mp)
            if scores.max() > best:
                best, choice = scores.max(), (unit, best_square(scores))
        return choice and self.moves(*choice)
