"""What the enemy can do in his next turn: where his fire reaches, and what the table says it would cost us."""

import numpy as np
from msgspec.structs import replace

from formats.boardwarfare import FORT, HEXES
from games.boardwarfare.computer.fire import point_worth, row_for
from games.boardwarfare.computer.front import distances
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import combat, ground, losses, missions, weather
from games.boardwarfare.rules.figures import AIRCRAFT, FACTOR, HELICOPTERS, MP, SEASONS, Kind
from games.boardwarfare.rules.state import Morale, Unit, View, enemy_of

_MAX_AT_CLOSE_QUARTERS = 24
"""The attack for which there is room round one hex."""


def flying_chance(view: View, turn: int) -> int:
    """Per cent, for helicopters, from the table of the weather."""
    _overcast, *grounding = view.figures.weather[SEASONS.index(weather.season(replace(view, round=turn)))]
    return 100 - sum(grounding)


class Reply:
    def __init__(self, view: View, weights: Weights) -> None:
        self._view, self._weights = view, weights
        # Red moves in the weather that Blue had.
        now = weather.air_range(view, Unit(2, Kind.AIR_CAVALRY, 0, 1)) > 0
        flying = 100 * now if view.seat == 1 else flying_chance(view, view.round + 1)
        close, guns, walkers, fliers = np.zeros((4, HEXES), np.int32)
        enemies = view.army(enemy_of(view.seat))
        for enemy in enemies:
            if enemy.kind in AIRCRAFT or enemy.morale == Morale.ROUTED:
                continue
            figures, apart = view.type_of(enemy), distances(enemy.hex)
            attack = 100 * enemy.strength * figures.attack // figures.defence
            march = figures.move >> bool(enemy.morale)
            if enemy.kind == Kind.FIELD_ARTILLERY:
                guns += (apart <= figures.range + march // 2) * attack
                continue
            near = apart <= march + 1
            close += near * attack
            walkers += apart <= march
            if enemy.kind in HELICOPTERS and not enemy.morale:
                far = ~near & (apart <= min(100, figures.air * MP // view.figures.air_cost))
                # Most of them have other things to do.
                close += far * (attack * flying // 400)
                fliers += far
        hidden = len(enemies) < view.tallies[enemy_of(view.seat) - 1].units
        self._close: list[int] = (close // 100).clip(None, _MAX_AT_CLOSE_QUARTERS).tolist()
        self._guns: list[int] = (guns // 100).tolist()
        self.reaches: list[int] = np.where(walkers > 0, 100, np.where((fliers > 0) | hidden, flying, 0)).tolist()
        """The chance, per cent, that an enemy can get to each hex."""
        self._harms: dict[tuple[int, ...], int] = {}

    def harm(self, unit: Unit, hex_: int) -> int:
        """What a unit can expect to lose by standing there."""
        view = self._view
        factor = view.figures.defence[ground.footing(view, hex_)] * (2 if view.ground.works[hex_] & FORT else 1)
        key = unit.kind, unit.strength, factor, self._close[hex_], self._guns[hex_]
        if key not in self._harms:
            self._harms[key] = self._expected(unit, *key[2:]) * self._weights.attention // 100
        return self._harms[key]

    def _expected(self, unit: Unit, factor: int, close: int, guns: int) -> int:
        """His guns bombard it, and then all attack what is left."""
        shelled = min(unit.strength, (guns * missions.MEAN_DAMAGE * FACTOR // factor + 50) // 100)
        left, worth, total = unit.strength - shelled, point_worth(self._view, unit, self._weights), 0
        row = row_for((close + guns) * FACTOR, max(1, left * factor))
        for _, per_cent, _, advance in self._view.figures.odds[row]:
            fought = bool(guns) or row > combat.EVEN
            loss = shelled + fought * losses.share(left, per_cent)
            total += loss * worth + 100 * self._weights.kill * (loss >= unit.strength)
            total += 100 * self._weights.push * (fought and advance < 0)
        return total // combat.DIE
