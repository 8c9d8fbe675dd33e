"""The plan for a recruitment phase: guard the capital and the borders, then buy for next turn's attacks."""

from games.wargame.computer.assessment import Assessment
from games.wargame.computer.odds import strength
from games.wargame.rules import legality
from games.wargame.rules.actions import Buy
from games.wargame.rules.state import STATS, ZONE_SLOTS, Kind, Unit


class PurchasePlan:
    """A recruitment phase's plan as it grows, with the credits and free slots that are left."""

    def __init__(self, assessment: Assessment) -> None:
        self.assessment = assessment
        self.weights = assessment.weights
        view = assessment.view
        self.buys: list[Buy] = []
        self.credits = view.credits
        self.only_ground = assessment.by_forces and assessment.turns_left < self.weights.only_ground_turns
        self.present = {n: list(view.zones[n].units) for n in assessment.own}
        self.room = {n: legality.free_slots(view, n) for n in assessment.own}
        self.spare = {
            n: [unit for unit in self.present[n] if unit.kind != "D"]
            for n in assessment.own
            if not view.zones[n].under_attack
        }
        """The units in each zone that could attack next turn, and are not yet meant for a target."""

    def _buy(self, kind: Kind, zone: int) -> bool:
        """Add a purchase to the plan if it is possible, and return whether it was."""
        if STATS[kind].cost > self.credits or self.room[zone] <= 0 or (self.only_ground and kind != "G"):
            return False
        unit = Unit.fresh(self.assessment.view.seat, kind)
        self.credits -= STATS[kind].cost
        self.room[zone] -= 1
        self.present[zone].append(unit)
        if kind != "D" and zone in self.spare:
            self.spare[zone].append(unit)
        self.buys.append(Buy(kind, zone))
        return True


class PurchasePlanner(PurchasePlan):
    """Plans one recruitment phase by rule of thumb."""

    def plan(self) -> list[Buy]:
        """Return the phase's purchases, the most urgent first."""
        assessment = self.assessment
        if assessment.by_forces and not assessment.turns_left:
            # Credits count as much as units, and cannot be shot.
            return []
        self.guard_capital()
        attacked = [zone for zone in assessment.own if assessment.view.zones[zone].under_attack]
        self.buy_guards(assessment.borders, self.weights.picket_strength)
        for zone in attacked:
            self.buy_guards([zone], self.weights.relief * strength(assessment.intruders(zone)) // 100)
        if assessment.turns_left:
            self.buy_for_attacks()
        self.buy_guards(assessment.borders, self.weights.border_strength)
        self.fortify(assessment.borders)
        self.buy_guards(assessment.borders, ZONE_SLOTS * STATS["G"].strength)
        return self.buys

    def buy_for_attacks(self) -> None:
        """Buy for next turn's attacks, the best target first."""
        for target in self.assessment.targets[: self.weights.max_targets]:
            self.buy_for_attack(target)

    def guard_capital(self) -> None:
        """Buy stations and ground troops for the capital, if an enemy is near it."""
        assessment, weights, capital = self.assessment, self.weights, self.assessment.capital
        if capital is None or capital not in self.present:
            return
        besieged = assessment.view.zones[capital].under_attack
        if not besieged and assessment.to_enemy[capital] > weights.capital_alarm:
            return
        pressed = besieged or (assessment.to_enemy[capital] == 1 and self.credits >= weights.credits_for_stations)
        wanted = weights.besieged_capital_strength if pressed else weights.capital_strength
        while (short := wanted - strength(self.present[capital])) > 0:
            troops_will_do = short <= self.room[capital] * STATS["G"].strength and not pressed
            if not troops_will_do and self._buy("D", capital):
                continue
            if not self._buy("G", capital):
                break
        if capital in self.spare:
            self.spare[capital] = [unit for unit in self.spare[capital] if unit.kind != "G"]

    def buy_guards(self, zones: list[int], wanted: int) -> None:
        """Buy ground troops for the weakest of these zones, until each has the wanted strength."""
        while weak := [n for n in zones if self.room[n] > 0 and strength(self.present[n]) < wanted]:
            if not self._buy("G", min(weak, key=lambda n: strength(self.present[n]))):
                return

    def fortify(self, zones: list[int]) -> None:
        """Buy a station for each of these zones that has none, if credits abound or it is the last turn.

        At other times it does not pay, since a station takes an attacker's slot for good.
        """
        for zone in sorted(zones, key=lambda n: strength(self.present[n])):
            rich = self.credits >= self.weights.credits_for_stations or not self.assessment.turns_left
            if rich and all(unit.kind != "D" for unit in self.present[zone]):
                self._buy("D", zone)

    def buy_for_attack(self, target: int) -> None:
        """Set aside the units that stand next to a target, and buy what they lack to take it."""
        assessment = self.assessment
        bases = [n for n in assessment.bases(target) if n in self.spare]
        force = list(assessment.view.zones[target].units)
        while len(force) < ZONE_SLOTS and not assessment.can_take(force, target):
            available = [(n, unit) for n in bases for unit in self.spare[n]]
            best = max(available, key=lambda found: STATS[found[1].kind].attack, default=None)
            # Where even a full zone of ground troops would fail, they only take the place of better units.
            if best is None or not assessment.can_take(force + [best[1]] * (ZONE_SLOTS - len(force)), target):
                best = self._buy_attacker(bases, best) or best
            if best is None:
                return
            base, unit = best
            self.spare[base].remove(unit)
            force.append(unit)

    def _buy_attacker(self, bases: list[int], to_beat: tuple[int, Unit] | None) -> tuple[int, Unit] | None:
        """Buy a unit that hits harder than `to_beat` in the best of the bases. Return its zone and it, or None."""
        if not bases:
            return None
        base = max(bases, key=lambda n: (self.room[n] > 0, -self.assessment.to_enemy[n], self.room[n]))
        slots = sum(self.room[n] for n in self.assessment.borders or bases)
        rich = self.credits >= slots * self.weights.credits_a_slot_for_air
        kinds: tuple[Kind, ...] = ("A", "T", "G") if rich or to_beat else ("T", "G")
        for kind in kinds:
            is_better = to_beat is None or STATS[kind].attack > STATS[to_beat[1].kind].attack
            if is_better and self._buy(kind, base):
                return base, self.present[base][-1]
        return None
