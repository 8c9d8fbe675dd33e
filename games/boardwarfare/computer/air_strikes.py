"""The orders of phase 2: bombardment, air strikes with escorts, and changes of base (BW-111)."""

from collections.abc import Callable, Iterator
from itertools import islice

from games.boardwarfare.computer.battles import point_worth
from games.boardwarfare.computer.influence import nearest
from games.boardwarfare.computer.weights import Weights
from games.boardwarfare.rules import combat, hexes, missions, weather
from games.boardwarfare.rules.actions import Land, Target
from games.boardwarfare.rules.state import Unit, View, enemy_of
from games.boardwarfare.rules.stats import AIRCRAFT, Kind

_TARGETS_STUDIED = 6


def orders(latest_view: Callable[[], View], weights: Weights) -> Iterator[Target | Land]:
    """Yield the orders of phase 2. `latest_view` returns the view after the last one that was yielded."""
    view = latest_view()
    able = [unit for unit in view.army(view.seat) if missions.can_have_mission(view, unit)]
    if not able:
        return
    planner = _StrikePlanner(view, weights)
    # Fighters come last, so that they know where the bombers go.
    for unit in sorted(able, key=lambda unit: unit.kind == Kind.FIGHTER):
        view = latest_view()
        overrun = unit.kind in AIRCRAFT and planner.gap[unit.hex] <= weights.near
        if overrun and (base := planner.better_base(view, unit)) is not None:
            yield Land(unit.hex, base)
            view = latest_view()
        if (target := planner.target(view, view.unit_at(unit.hex) or unit)) is not None:
            yield Target(unit.hex, target)
        elif unit.kind in AIRCRAFT and not overrun and (base := planner.better_base(view, unit)) is not None:
            yield Land(unit.hex, base)


class _StrikePlanner:
    """Chooses targets and bases, keeping count of the damage that the orders so far will do."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.weights = weights
        enemies = view.army(enemy_of(view.seat))
        self.gap = nearest(enemy.hex for enemy in enemies)
        self.guards = [enemy for enemy in enemies if enemy.kind in (Kind.ANTI_AIRCRAFT, Kind.FIGHTER)]
        self.damage = {e.hex: int(100 * missions.MEAN_DAMAGE * e.strength / combat.defence(view, e)) for e in enemies}
        """What a point of attack takes from each enemy, in ten-thousandths of a point."""
        self.left = {enemy.hex: 100**2 * enemy.strength for enemy in enemies}
        self.worth = {enemy.hex: self.damage[enemy.hex] * point_worth(view, enemy, weights) for enemy in enemies}
        self.bombed: list[int] = []

    def target(self, view: View, unit: Unit) -> int | None:
        """Choose a unit's target and count its damage, or return None if it has none."""
        reach = weather.air_range(view, unit) if unit.kind in AIRCRAFT else view.type_of(unit).range
        near = [at for at in self.worth if hexes.distance(unit.hex, at) <= reach]
        near.sort(
            key=lambda at: (unit.kind == Kind.FIGHTER and at not in self.bombed, self.left[at] <= 0, -self.worth[at])
        )
        legal = (at for at in near if not missions.why_no_target(view, unit, at))
        studied = list(islice(legal, _TARGETS_STUDIED))
        if not studied:
            return None
        at = studied[0]
        if unit.kind in AIRCRAFT and not (unit.kind == Kind.FIGHTER and at in self.bombed):
            at = max(studied, key=lambda at: self._worth_by_air(view, unit, at))
            self.bombed.append(at)
        self.left[at] -= int(self.damage[at] * combat.full_attack(view, unit))
        return at

    def _worth_by_air(self, view: View, unit: Unit, at: int) -> int:
        """Return a target's worth, less a share for each enemy that can fire at the route to it."""
        if self.left[at] <= 0:
            return 0
        worth = self.worth[at]
        apart = nearest(hexes.line(unit.hex, at))
        for guard in self.guards:
            if apart[guard.hex] <= view.type_of(guard).range:
                worth = worth * self.weights.flak // 100
        return worth

    def better_base(self, view: View, unit: Unit) -> int | None:
        """Return a free base that is as near to the enemy as is safe, or None if none beats the unit's own."""

        def penalty(base: int) -> tuple[bool, int]:
            return self.gap[base] < self.weights.safe_base, abs(self.gap[base] - self.weights.safe_base)

        taken = view.by_hex()
        better = sorted(
            (b for b in missions.bases(view) if b not in taken and penalty(b) < penalty(unit.hex)), key=penalty
        )
        return next((base for base in better if not missions.why_no_landing(view, unit, base)), None)
