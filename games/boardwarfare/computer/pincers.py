"""Battles planned with their end in mind: a defender who has nowhere to retreat dies of any result that moves him."""

from collections.abc import Iterator, Mapping, Sequence

from formats.boardwarfare import Terrain
from games.boardwarfare.computer.fire import Judge, Shot, point_worth, row_for
from games.boardwarfare.computer.race import Race
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import combat, ground, losses
from games.boardwarfare.rules.figures import AIRCRAFT
from games.boardwarfare.rules.hexes import NEIGHBOURS
from games.boardwarfare.rules.state import Unit, View
from retro.rules.players import Breathe

Option = Sequence[tuple[int, Shot]]
"""One unit's shots at one enemy, each with what it costs to stand there, the cheapest first."""
_MAX_ATTACKERS = 10


class Pincers:
    def __init__(self, view: View, judge: Judge, race: Race, weights: Weights) -> None:
        self._view, self._judge, self._race, self._weights = view, judge, race, weights
        self._taken = set(view.by_hex())
        self._enemies = {unit.hex for unit in view.units if unit.team != view.seat}
        self._prizes: dict[tuple[int, int, bool], int] = {}
        self._posts: dict[int, Shot] = {}

    def plan(self, options: Mapping[Unit, list[Option]], breathe: Breathe) -> dict[int, int]:
        """Where each attacker goes. The battle that gains the most for each unit comes first."""
        battles = {}
        for enemy, group in options.items():
            breathe()
            group.sort(key=lambda option: (option[0][1].exposed, option[0][0] // 100, option[0][1].weakness))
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
        """Tries the safe shots first, and then closing the trap first."""
        free = [option for option in options if option[0][1].unit.hex not in self._posts]
        close = [option for option in free if any(shot.post in NEIGHBOURS[enemy.hex] for _, shot in option)][:2]
        orders = [free, close + [option for option in free if option not in close]]
        return max(
            (each for order in orders for each in self._battles(enemy, order)), key=lambda b: b[0], default=(0, [])
        )

    def _battles(self, enemy: Unit, order: Sequence[Option]) -> Iterator[tuple[int, list[Shot]]]:
        """With each further attacker: the gain, and the shots."""
        weights = self._weights
        ways_out = self._ways_out(enemy)
        shots: list[Shot] = []
        attack = spent = 0
        for option in order:
            used = {shot.post for shot in shots}
            open_ = [(cost, shot) for cost, shot in option if shot.post not in used and self._is_free(shot)]
            if not open_:
                continue
            cost, shot = min(
                open_, key=lambda each: (each[1].weakness, len(ways_out - self._bars(each[1], enemy)), each[0])
            )
            shots.append(shot)
            ways_out -= self._bars(shot, enemy)
            attack, spent = attack - shot.weakness, spent + cost + weights.fee
            row = row_for(attack, self._judge.defence(enemy))
            risk = sum(self._risk(each.unit, row) for each in shots if each.exposed) * weights.own_losses // 100
            gain = (self._prize(enemy, row, not ways_out) - risk) // combat.DIE - spent
            yield gain * 8 // (len(shots) + 4), shots.copy()
            if row == combat.BEST or len(shots) == _MAX_ATTACKERS:
                return

    def _ways_out(self, enemy: Unit) -> set[int]:
        view = self._view
        costs = ground.entry_costs(view, view.type_of(enemy))
        ways = {
            hex_
            for hex_ in NEIGHBOURS[enemy.hex]
            if costs[hex_] and hex_ not in self._enemies and ground.footing(view, hex_) != Terrain.WATER
        }
        return (
            set() if enemy.kind in AIRCRAFT else ways.difference(*(self._bars(s, enemy) for s in self._posts.values()))
        )

    def _bars(self, shot: Shot, enemy: Unit) -> set[int]:
        """The hexes into which the attacker keeps the enemy from retreating."""
        view, zoc = self._view, self._view.settings.zoc
        slips = zoc == "off" or (zoc == "loose" and view.type_of(enemy).loose and not view.type_of(shot.unit).loose)
        return {shot.post} if slips else {shot.post, *NEIGHBOURS[shot.post]}

    def _prize(self, enemy: Unit, row: int, trapped: bool) -> int:
        """Summed over the die."""
        if (key := (enemy.hex, row, trapped)) not in self._prizes:
            weights, total = self._weights, 0
            worth, push = point_worth(self._view, enemy, weights), 100 * weights.push + self._race.eviction(enemy)
            for _, per_cent, _, advance in self._view.figures.odds[row]:
                loss = enemy.strength if trapped and advance < 0 else losses.share(enemy.strength, per_cent)
                dead = loss >= enemy.strength
                total += loss * worth + 100 * weights.kill * dead + push * (dead or advance < 0)
            self._prizes[key] = total
        return self._prizes[key]

    def _risk(self, unit: Unit, row: int) -> int:
        """Summed over the die. One that is thrown back cannot get away in phase 5, which is as bad as a point lost."""
        if (key := (unit.hex, row, False)) not in self._prizes:
            cells = self._view.figures.odds[row]
            lost = sum(losses.share(unit.strength, per_cent) + (advance < 0) for per_cent, _, advance, _ in cells)
            self._prizes[key] = lost * point_worth(self._view, unit, self._weights)
        return self._prizes[key]
