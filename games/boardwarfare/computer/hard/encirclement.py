"""The hard level's planning of battles, which surrounds defenders: one with no retreat dies if it is driven back."""

from collections.abc import Iterator, Mapping, Sequence

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.battles import BattleEvaluator, Shot, enemy_loss, point_worth, row_for
from games.boardwarfare.computer.hard.garrisons import GarrisonPlanner
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import combat, ground, losses
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT
from retro.rules.players import Breathe

Option = Sequence[tuple[int, Shot]]
"""One unit's shots at one enemy, each with what it costs to stand there, the cheapest first."""
_MAX_ATTACKERS = 10


class Encirclement:
    """Chooses attackers and their posts so that defenders are left no retreat."""

    def __init__(
        self, view: View, evaluator: BattleEvaluator, garrison_planner: GarrisonPlanner, weights: Weights
    ) -> None:
        self._view = view
        self._evaluator = evaluator
        self._garrison_planner = garrison_planner
        self._weights = weights
        self._taken = set(view.by_hex())
        self._enemies = {unit.hex for unit in view.units if unit.team != view.seat}
        self._enemy_losses: dict[tuple[int, int, bool], int] = {}
        self._risks: dict[tuple[int, int], int] = {}
        self._posts: dict[int, Shot] = {}

    def plan(self, options: Mapping[Unit, list[Option]], breathe: Breathe) -> dict[int, int]:
        """Return the post of each attacker, by its hex. The battle that gains the most for each unit comes first."""
        battles = {}
        for enemy, group in options.items():
            breathe()
            group.sort(key=lambda option: (option[0][1].exposed, option[0][0] // 100, option[0][1].minus_attack))
            battles[enemy] = self._best(enemy, group)
        while battles:
            breathe()
            enemy = max(battles, key=lambda each: battles[each][0])
            gain, shots = battles.pop(enemy)
            if gain <= 0:
                break
            if all(self._is_free(shot) for shot in shots):
                self._posts |= {shot.unit.hex: shot for shot in shots}
                self._taken.update(shot.post for shot in shots)
            else:
                battles[enemy] = self._best(enemy, options[enemy])
        return {hex_: shot.post for hex_, shot in self._posts.items()}

    def _is_free(self, shot: Shot) -> bool:
        return shot.unit.hex not in self._posts and (shot.post == shot.unit.hex or shot.post not in self._taken)

    def _best(self, enemy: Unit, options: Sequence[Option]) -> tuple[int, list[Shot]]:
        """Return the best battle against an enemy, trying both the safe shots first and the close ones first."""
        free = [option for option in options if option[0][1].unit.hex not in self._posts]
        close = [option for option in free if any(shot.post in NEIGHBOURS[enemy.hex] for _, shot in option)][:2]
        orders = [free, close + [option for option in free if option not in close]]
        return max(
            (each for order in orders for each in self._battles(enemy, order)), key=lambda b: b[0], default=(0, [])
        )

    def _battles(self, enemy: Unit, order: Sequence[Option]) -> Iterator[tuple[int, list[Shot]]]:
        """Add one attacker after another, and yield the gain and the shots after each."""
        weights = self._weights
        retreats = self._retreat_hexes(enemy)
        shots: list[Shot] = []
        attack = spent = 0
        for option in order:
            used = {shot.post for shot in shots}
            open_ = [(cost, shot) for cost, shot in option if shot.post not in used and self._is_free(shot)]
            if not open_:
                continue
            cost, shot = min(
                open_,
                key=lambda each: (each[1].minus_attack, len(retreats - self._blocked_by(each[1], enemy)), each[0]),
            )
            shots.append(shot)
            retreats -= self._blocked_by(shot, enemy)
            attack -= shot.minus_attack
            spent += cost + weights.unit_fee
            row = row_for(attack, self._evaluator.defence(enemy))
            risk = sum(self._risk(each.unit, row) for each in shots if each.exposed) * weights.own_losses // 100
            gain = (self._enemy_loss(enemy, row, not retreats) - risk) // combat.DIE - spent
            yield gain * 8 // (len(shots) + 4), shots.copy()
            if row == combat.BEST or len(shots) == _MAX_ATTACKERS:
                return

    def _retreat_hexes(self, enemy: Unit) -> set[int]:
        """Return the hexes into which an enemy could still retreat, given the posts chosen so far."""
        if enemy.kind in AIRCRAFT:
            return set()
        view = self._view
        costs = ground.entry_costs(view, view.type_of(enemy))
        ways = {
            hex_
            for hex_ in NEIGHBOURS[enemy.hex]
            if costs[hex_] and hex_ not in self._enemies and ground.effective_terrain(view, hex_) != Terrain.WATER
        }
        return ways.difference(*(self._blocked_by(shot, enemy) for shot in self._posts.values()))

    def _blocked_by(self, shot: Shot, enemy: Unit) -> set[int]:
        """Return the hexes into which an attacker keeps the enemy from retreating."""
        view, zoc = self._view, self._view.settings.zoc
        slips = zoc == "off" or (zoc == "loose" and view.type_of(enemy).loose and not view.type_of(shot.unit).loose)
        return {shot.post} if slips else {shot.post, *NEIGHBOURS[shot.post]}

    def _enemy_loss(self, enemy: Unit, row: int, trapped: bool) -> int:
        key = enemy.hex, row, trapped
        if key not in self._enemy_losses:
            weights = self._weights
            worth = point_worth(self._view, enemy, weights)
            push = 100 * weights.push + self._garrison_planner.eviction_worth(enemy)
            self._enemy_losses[key] = enemy_loss(self._view, enemy, row, trapped, worth, 100 * weights.kill, push)
        return self._enemy_losses[key]

    def _risk(self, unit: Unit, row: int) -> int:
        """Return the worth of what an attacker stands to lose, summed over the die."""
        key = unit.hex, row
        if key not in self._risks:
            lost = 0
            for per_cent, _, advance, _ in self._view.figures.odds[row]:
                lost += losses.share(unit.strength, per_cent)
                if advance < 0:
                    # One that is thrown back cannot get away in phase 5, which is as bad as a point lost.
                    lost += 1
            self._risks[key] = lost * point_worth(self._view, unit, self._weights)
        return self._risks[key]
