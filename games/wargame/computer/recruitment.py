"""The plan for a recruitment phase: guard the capital and the borders, then arm next turn's attacks."""

from games.wargame.computer.odds import strength
from games.wargame.computer.survey import Survey
from games.wargame.rules import orders
from games.wargame.rules.actions import Buy
from games.wargame.rules.state import FIGURES, ZONE_SLOTS, Kind, Unit


class Office:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.weights = survey, survey.weights
        view = survey.view
        self.buys: list[Buy] = []
        self.credits = view.credits
        self.thrifty = survey.by_forces and survey.turns_left < self.weights.thrifty_turns
        self.present = {n: list(view.zones[n].units) for n in survey.own}
        self.room = {n: orders.free_slots(view, n) for n in survey.own}
        self.spare = {
            n: [unit for unit in self.present[n] if unit.kind != "D"]
            for n in survey.own
            if not view.zones[n].under_attack
        }
        """Those that could attack next turn, and are not yet meant for a target."""

    def plan(self) -> list[Buy]:
        survey = self.survey
        if survey.by_forces and not survey.turns_left:
            # Credits count as much as units, and cannot be shot.
            return []
        self.guard_capital()
        attacked = [zone for zone in survey.own if survey.view.zones[zone].under_attack]
        self.man(survey.borders, self.weights.picket_strength)
        for zone in attacked:
            self.man([zone], self.weights.relief * strength(survey.intruders(zone)) // 100)
        if survey.turns_left:
            self.armament()
        self.man(survey.borders, self.weights.border_strength)
        self.fortify(survey.borders)
        self.man(survey.borders, ZONE_SLOTS * FIGURES["G"].strength)
        return self.buys

    def armament(self) -> None:
        for target in self.survey.targets[: self.weights.fronts]:
            self.arm(target)

    def _buy(self, kind: Kind, zone: int) -> bool:
        if FIGURES[kind].cost > self.credits or self.room[zone] <= 0 or (self.thrifty and kind != "G"):
            return False
        unit = Unit.fresh(self.survey.view.seat, kind)
        self.credits -= FIGURES[kind].cost
        self.room[zone] -= 1
        self.present[zone].append(unit)
        if kind != "D" and zone in self.spare:
            self.spare[zone].append(unit)
        self.buys.append(Buy(kind, zone))
        return True

    def guard_capital(self) -> None:
        survey, weights, capital = self.survey, self.weights, self.survey.capital
        if capital is None or capital not in self.present:
            return
        besieged = survey.view.zones[capital].under_attack
        if not besieged and survey.to_enemy[capital] > weights.capital_alarm:
            return
        pressed = besieged or (survey.to_enemy[capital] == 1 and self.credits >= weights.credits_for_stations)
        wanted = weights.besieged_capital_strength if pressed else weights.capital_strength
        while (short := wanted - strength(self.present[capital])) > 0:
            troops_will_do = short <= self.room[capital] * FIGURES["G"].strength and not pressed
            if not ((not troops_will_do and self._buy("D", capital)) or self._buy("G", capital)):
                break
        if capital in self.spare:
            self.spare[capital] = [unit for unit in self.spare[capital] if unit.kind != "G"]

    def man(self, zones: list[int], wanted: int) -> None:
        """Ground troops for the weakest of these zones, until each has that strength."""
        while weak := [n for n in zones if self.room[n] > 0 and strength(self.present[n]) < wanted]:
            if not self._buy("G", min(weak, key=lambda n: strength(self.present[n]))):
                return

    def fortify(self, zones: list[int]) -> None:
        """A station takes an attacker's slot for good, so only a full purse or the last turn calls for one."""
        for zone in sorted(zones, key=lambda n: strength(self.present[n])):
            rich = self.credits >= self.weights.credits_for_stations or not self.survey.turns_left
            if rich and all(unit.kind != "D" for unit in self.present[zone]):
                self._buy("D", zone)

    def arm(self, target: int) -> None:
        """Sets aside what stands next to a target, and buys what is lacking."""
        survey = self.survey
        bases = [n for n in survey.bases(target) if n in self.spare]
        force = list(survey.view.zones[target].units)
        while len(force) < ZONE_SLOTS and not survey.enough(force, target):
            at_hand = [(n, unit) for n in bases for unit in self.spare[n]]
            best = max(at_hand, key=lambda found: FIGURES[found[1].kind].attack, default=None)
            # Where even a full zone of ground troops would fail, they only take the place of better units.
            if best is None or not survey.enough(force + [best[1]] * (ZONE_SLOTS - len(force)), target):
                best = self._buy_striker(bases, best) or best
            if best is None:
                return
            self.spare[best[0]].remove(best[1])
            force.append(best[1])

    def _buy_striker(self, bases: list[int], to_beat: tuple[int, Unit] | None) -> tuple[int, Unit] | None:
        if not bases:
            return None
        base = max(bases, key=lambda n: (self.room[n] > 0, -self.survey.to_enemy[n], self.room[n]))
        slots = sum(self.room[n] for n in self.survey.borders or bases)
        rich = self.credits >= slots * self.weights.credits_a_slot_for_air
        kinds: tuple[Kind, ...] = ("A", "T", "G") if rich or to_beat else ("T", "G")
        for kind in kinds:
            if (to_beat is None or FIGURES[kind].attack > FIGURES[to_beat[1].kind].attack) and self._buy(kind, base):
                return base, self.present[base][-1]
        return None
