"""The hard level's estimate of the enemy's next turn: where its fire reaches, and what that would cost us."""

import numpy as np
from msgspec.structs import replace

from formats.boardwarfare import FORT, HEXES
from games.boardwarfare.computer.battles import point_worth, row_for
from games.boardwarfare.computer.influence import distances
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import combat, ground, losses, missions, weather
from games.boardwarfare.rules.state import Morale, Unit, View, enemy_of
from games.boardwarfare.rules.stats import AIRCRAFT, FACTOR, HELICOPTERS, MP, SEASONS, Kind

SHORT_RANGE = 10
"""The air range, in hexes, up to which a helicopter can join only the battles near it."""
_ENCIRCLERS = 3
"""How many attackers it takes to leave a unit no retreat, and to drive it back."""
_MEAN_MINE_LOSS = 55
"""In per cent of a unit's strength (BW-104)."""
_MAX_AT_CLOSE_QUARTERS = 24
"""The most attack for which there is room round one hex."""


def flying_chance(view: View, turn: int) -> int:
    """Return the per cent chance that the weather of a turn lets helicopters fly."""
    _overcast, *grounding = view.figures.weather[SEASONS.index(weather.season(replace(view, round=turn)))]
    return 100 - sum(grounding)


class ThreatMap:
    """How much attack the enemy can bring against every hex in its next turn."""

    def __init__(self, view: View, weights: Weights) -> None:
        self._view, self._weights = view, weights
        if view.seat == 1:
            # Red moves in the weather that Blue had.
            flying = 100 if weather.air_range(view, Unit(2, Kind.AIR_CAVALRY, 0, 1)) > 0 else 0
        else:
            flying = flying_chance(view, view.round + 1)
        close, guns, walkers, fliers, attackers = np.zeros((5, HEXES), np.int32)
        enemies = view.army(enemy_of(view.seat))
        for enemy in enemies:
            if enemy.kind in AIRCRAFT or enemy.morale == Morale.ROUTED:
                continue
            unit_type = view.type_of(enemy)
            apart = distances(enemy.hex)
            attack = 100 * enemy.strength * unit_type.attack // unit_type.defence
            move = unit_type.move // 2 if enemy.morale else unit_type.move
            if enemy.kind == Kind.FIELD_ARTILLERY:
                guns += (apart <= unit_type.range + move // 2) * attack
                continue
            near = apart <= move + 1
            close += near * attack
            walkers += apart <= move
            attackers += near
            if enemy.kind in HELICOPTERS and not enemy.morale:
                flight = unit_type.air * MP // view.figures.air_cost
                far = ~near & (apart <= min(100, move + flight + 1))
                share = weights.near_fliers if flight <= SHORT_RANGE else weights.far_fliers
                close += far * (attack * flying * share // 100**2)
                fliers += far
                attackers += far & (flying > 0)
        hidden = len(enemies) < view.tallies[enemy_of(view.seat) - 1].units
        self._close: list[int] = (close // 100).clip(None, _MAX_AT_CLOSE_QUARTERS).tolist()
        self._encircled: list[bool] = (attackers >= _ENCIRCLERS).tolist()
        self._guns: list[int] = (guns // 100).tolist()
        self.reaches: list[int] = np.where(walkers > 0, 100, np.where((fliers > 0) | hidden, flying, 0)).tolist()
        """The chance, per cent, that an enemy can get to each hex."""
        self._expected_losses: dict[tuple[int, ...], int] = {}

    def expected_loss(self, unit: Unit, hex_: int) -> int:
        """Return the worth of what a unit can expect to lose by standing in a hex."""
        view = self._view
        factor = view.figures.defence[ground.effective_terrain(view, hex_)] * (
            2 if view.ground.works[hex_] & FORT else 1
        )
        key = unit.kind, unit.strength, factor, self._close[hex_], self._guns[hex_], self._encircled[hex_]
        if key not in self._expected_losses:
            self._expected_losses[key] = self._mean_loss(unit, *key[2:]) * self._weights.attention // 100
        return self._expected_losses[key] + self.mine_loss(unit, hex_)

    def mine_loss(self, unit: Unit, hex_: int) -> int:
        """Return the worth of what a unit can expect to lose to known mines by entering a hex."""
        if hex_ == unit.hex or not self._view.ground.mines[hex_]:
            return 0
        return unit.strength * point_worth(self._view, unit, self._weights) * _MEAN_MINE_LOSS // 100

    def _mean_loss(self, unit: Unit, factor: int, close: int, guns: int, encircled: bool) -> int:
        """Return the mean loss when the enemy's guns bombard a unit, and then all attack what is left of it.

        One that can be `encircled` is likely to die if it is driven back.
        """
        shelled = min(unit.strength, (guns * missions.MEAN_DAMAGE * FACTOR // factor + 50) // 100)
        left = unit.strength - shelled
        worth = point_worth(self._view, unit, self._weights)
        row = row_for((close + guns) * FACTOR, max(1, left * factor))
        fought = guns > 0 or row > combat.EVEN
        total = 0
        for _, per_cent, _, advance in self._view.figures.odds[row]:
            loss = shelled + losses.share(left, per_cent) if fought else shelled
            total += loss * worth
            if loss >= unit.strength:
                total += 100 * self._weights.kill
            if fought and advance < 0:
                total += 100 * self._weights.push
                if encircled and loss < unit.strength:
                    death = (unit.strength - loss) * worth + 100 * self._weights.kill
                    total += death * self._weights.encirclement // 100
        return total // combat.DIE
