"""The map as the computer reads it: where the front is, what may stand behind it, and what is worth taking."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from games.wargame.computer.odds import attack_odds, strength
from games.wargame.computer.weights import Weights
from games.wargame.options import BY_FORCES
from games.wargame.rules.state import NEUTRAL, STATS, ZONE_INCOME, ZONE_SLOTS, Kind, Unit
from games.wargame.rules.view import View
from retro.rules import maps

_LIKELY_PURCHASES: tuple[Kind, ...] = ("G", "T")


def steps_from(view: View, starts: Iterable[int]) -> list[int]:
    """Return each zone's steps to the nearest of `starts`. With no start, it is more than any path has."""
    steps = maps.steps_from([zone.neighbours for zone in view.zones], starts)
    return [steps.get(zone, len(view.zones)) for zone in range(len(view.zones))]


def enemy_capitals(view: View) -> list[int]:
    """Return the other players' capitals that they still hold."""
    capitals = enumerate(view.capitals, 1)
    return [zone for seat, zone in capitals if zone is not None and seat != view.seat and view.holds_capital(seat)]


class Assessment:
    """What the computer works out from a view before it plans a phase."""

    def __init__(self, view: View, weights: Weights) -> None:
        self.view = view
        self.weights = weights
        self.owners = owners = [zone.owner for zone in view.zones]
        self.own = [n for n, owner in enumerate(owners) if owner == view.seat]
        self.capital = view.capitals[view.seat - 1]
        self.turns_left = view.turns - view.round
        self.by_forces = view.victory == BY_FORCES
        self.to_enemy = steps_from(view, (n for n, owner in enumerate(owners) if owner not in (NEUTRAL, view.seat)))
        """For each zone, the steps to the nearest zone of another player."""
        self.borders = [n for n in self.own if self.to_enemy[n] == 1]
        """Own zones that another player can attack."""
        self._zone_counts = [owners.count(seat) for seat in range(view.seats + 1)]
        self._front_lengths = [0] * (view.seats + 1)
        for zone in view.zones:
            if any(owners[n] != zone.owner for n in zone.neighbours):
                self._front_lengths[zone.owner] += 1
        lost = [] if self.capital is None or view.holds_capital(view.seat) else [self.capital]
        self.to_goal = steps_from(view, lost or enemy_capitals(view))
        in_reach = [n for n, zone in enumerate(view.zones) if zone.owner != view.seat and (zone.units or self.bases(n))]
        self.garrisons = {n: self.garrison(n, weights.spent_on_front) for n in in_reach}
        self.targets = sorted(in_reach, key=lambda n: -100 * self.worth(n) // (strength(self.garrisons[n]) + 1))
        """The zones that it can attack, the most worth for the least resistance first."""

    def bases(self, target: int) -> list[int]:
        """Return the own zones next to a target."""
        return [n for n in self.view.zones[target].neighbours if self.owners[n] == self.view.seat]

    def can_take(self, attackers: Sequence[Unit], target: int) -> bool:
        """Return whether attackers have good enough odds against a target's guessed garrison."""
        weights = self.weights
        wanted = weights.odds_on_neutrals if self.owners[target] == NEUTRAL else weights.odds_on_players
        if not self.turns_left and not self.by_forces:
            wanted = weights.odds_at_the_end
        return attack_odds(attackers, self.garrisons[target]) >= wanted

    def intruders(self, zone: int) -> list[Unit]:
        """Guess the enemy units in an own zone. Their number is known, and those not yet met are taken for tanks."""
        sighting = self.view.sightings.get(zone)
        units: list[Unit] = []
        for seat, total in enumerate(self.view.zones[zone].totals or (), 1):
            if seat != self.view.seat:
                met = [unit for unit in sighting.units if unit.owner == seat and unit.kind != "A"] if sighting else []
                units += (met + [Unit.fresh(seat, "T")] * total)[:total]
        return units

    def garrison(self, zone: int, spent_on_front: int) -> list[Unit]:
        """Guess a foreign zone's units, if its owner has spent so many per cent of his income on his front."""
        view, weights, owner = self.view, self.weights, self.owners[zone]
        if owner == NEUTRAL:
            return [Unit.fresh(NEUTRAL, "N")]
        sighting = view.sightings.get(zone)
        units = [unit for unit in sighting.units if unit.owner == owner] if sighting else []
        if sighting and units:
            turns = view.round - sighting.round
        else:
            turns = view.round
            units = [Unit.fresh(owner, "G")]
            # Every zone starts with a station, which is gone where it has fought and left none standing.
            if not sighting:
                units.append(Unit.fresh(owner, "D"))
        income = ZONE_INCOME * self._zone_counts[owner] if view.holds_capital(owner) else 0
        spent = income * min(turns, weights.turns_of_savings) * spent_on_front // 100
        credits = spent // max(1, self._front_lengths[owner])
        for kind in cycle(_LIKELY_PURCHASES):
            credits -= STATS[kind].cost
            if credits < 0 or len(units) >= ZONE_SLOTS:
                break
            units.append(Unit.fresh(owner, kind))
        return units

    def worth(self, zone: int) -> int:
        """Return what taking a zone is worth, in the points of `Weights`."""
        view, weights, owner = self.view, self.weights, self.owners[zone]
        worth = weights.zone
        if owner != NEUTRAL:
            rivals = [size for seat, size in enumerate(self._zone_counts) if seat not in (NEUTRAL, view.seat)]
            worth += weights.from_player
            if self._zone_counts[owner] == max(rivals):
                worth += weights.from_leader
        if not self.turns_left and not self.by_forces:
            return worth
        if owner != NEUTRAL and view.capitals[owner - 1] == zone:
            worth += weights.enemy_capital
        if owner != NEUTRAL and self.capital in view.zones[zone].neighbours:
            worth += weights.beside_own_capital
        if zone == self.capital:
            worth += weights.own_capital
        return worth + weights.step_to_capital * max(0, weights.capital_pull - self.to_goal[zone])
