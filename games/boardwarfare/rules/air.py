"""Running phase 2: flights, escorts, interception, flak and bombardment (BW-94 to BW-98)."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from msgspec.structs import replace

from formats.boardwarfare import AIRFIELD
from games.boardwarfare.rules import combat, ground, losses, missions, purchase, sight
from games.boardwarfare.rules.events import EVERYBODY, Bombarded, Event, Fired, Flew, Intercepted, Landed, witnesses
from games.boardwarfare.rules.figures import AIRCRAFT, Kind
from games.boardwarfare.rules.hexes import distance, line
from games.boardwarfare.rules.state import Position, State, Unit, enemy_of
from retro.rules.dice import Dice

LEAST_DAMAGE, MAX_DAMAGE = 5, 15
_ESCORT_DISTANCE = 1


def damage(strength: int, attack: Fraction, defence: Fraction, dice: Dice) -> int:
    """A fraction of a point is the chance of losing one more."""
    exact = strength * (LEAST_DAMAGE + dice.below(MAX_DAMAGE - LEAST_DAMAGE + 1)) * attack / defence / 100
    whole, rest = divmod(exact.numerator, exact.denominator)
    return whole + (dice.below(exact.denominator) < rest)


def ratio(position: Position, attackers: Iterable[Unit], target: Unit) -> Fraction:
    """The odds of a bombardment. A parked aircraft defends with 1 against the guns among the attackers."""
    against = {True: combat.defence(position, target), False: combat.defence_against_ground(position, target)}
    return sum((combat.full_attack(position, unit) / against[unit.kind in AIRCRAFT] for unit in attackers), Fraction(0))


@dataclass
class _Flight:
    unit: Unit
    home: int
    out: list[int]
    back: list[int]
    alive: bool = True
    escorted: bool = False
    flak: dict[int, int] = field(default_factory=dict)
    """For each Anti Aircraft that has yet to fire at it: how near the route comes."""


def resolve(state: State) -> list[Event]:
    return _Raid(state).run()


class _Raid:
    def __init__(self, state: State) -> None:
        self.state = state
        self.team = state.to_move
        self.events: list[Event] = []
        self.scrambled: set[int] = set()

    def run(self) -> list[Event]:
        state = self.state
        self._drop_blocked_orders()
        ordered = [u for u in state.army(self.team) if u.target is not None or u.destination is not None]
        ordered.sort(key=lambda unit: unit.hex)
        # All take off at once, so that two can change places.
        flights = [self._take_off(unit) for unit in ordered if unit.kind in AIRCRAFT]
        guns = [unit for unit in ordered if unit.kind not in AIRCRAFT]
        for target in sorted({unit.target for unit in ordered if unit.target is not None}):
            group = [flight for flight in flights if flight.unit.target == target]
            self._fly(group, outward=True)
            self._bombard(target, [gun for gun in guns if gun.target == target], group)
            self._fly(group, outward=False)
        self._fly([flight for flight in flights if flight.unit.target is None], outward=False)
        # Those that must divert come last, so that they take nobody else's base.
        taken = state.by_hex()
        for flight in sorted(flights, key=lambda flight: flight.unit.hex in taken):
            self._land(flight)
        for gun in guns:
            state.change(gun, target=None)
        return self.events

    def _drop_blocked_orders(self) -> None:
        while True:
            staying = {unit.hex for unit in self.state.army(self.team) if unit.destination is None}
            blocked = [unit for unit in self.state.army(self.team) if unit.destination in staying]
            if not blocked:
                return
            for unit in blocked:
                self.state.change(unit, destination=None, target=None)

    def _take_off(self, unit: Unit) -> _Flight:
        self.state.remove(unit)
        via, end = (unit.hex if hex_ is None else hex_ for hex_ in (unit.target, unit.destination))
        flight = _Flight(unit, unit.hex, line(unit.hex, via), line(via, end))
        for gun in self.state.army(enemy_of(self.team)):
            if gun.kind == Kind.ANTI_AIRCRAFT:
                nearest = min(distance(gun.hex, hex_) for hex_ in flight.out + flight.back)
                if nearest <= self.state.type_of(gun).range:
                    flight.flak[gun.hex] = nearest
        return flight

    def _fly(self, group: list[_Flight], outward: bool) -> None:
        """Outward they leave so as to arrive together, and back they all leave at once."""
        routes = [flight.out if outward else flight.back for flight in group]
        ticks = max(map(len, routes), default=0)
        for tick in range(ticks):
            aloft = []
            for flight, route in zip(group, routes, strict=True):
                step = tick - (ticks - len(route) if outward else 0)
                if flight.alive and 0 <= step < len(route):
                    flight.unit = replace(flight.unit, hex=route[step])
                    aloft.append(flight)
            if aloft:
                sight.uncover(self.state, self.team, [flight.unit.hex for flight in aloft])
                self.events.append(Event(Flew(tuple(flight.unit.outside for flight in aloft))))
            fighters = [flight.unit.hex for flight in aloft if flight.unit.kind == Kind.FIGHTER]
            bombers = any(flight.unit.kind != Kind.FIGHTER for flight in group)
            for flight in aloft:
                met = any(distance(flight.unit.hex, hex_) <= _ESCORT_DISTANCE for hex_ in fighters)
                flight.escorted |= outward and bombers and met and flight.unit.kind != Kind.FIGHTER
                self._run_the_gauntlet(flight)

    def _run_the_gauntlet(self, flight: _Flight) -> None:
        state = self.state
        for enemy in sorted(state.army(enemy_of(self.team)), key=lambda unit: unit.hex):
            if not flight.alive or enemy.kind not in (Kind.FIGHTER, Kind.ANTI_AIRCRAFT):
                continue
            apart = distance(enemy.hex, flight.unit.hex)
            if enemy.kind == Kind.FIGHTER and enemy.hex not in self.scrambled and apart <= state.type_of(enemy).range:
                self.scrambled.add(enemy.hex)
                attack = combat.full_attack(state, enemy) / (2 if flight.escorted else 1)
                self._fire(enemy, flight, attack, Fraction(flight.unit.strength))
            elif flight.flak.get(enemy.hex) == apart:
                del flight.flak[enemy.hex]
                self._fire(enemy, flight, combat.attack_at(state, enemy, apart), Fraction(1))

    def _fire(self, enemy: Unit, flight: _Flight, attack: Fraction, defence: Fraction) -> None:
        unit, seen_by = flight.unit, witnesses(self.state, enemy.hex, enemy.team)
        left = max(0, unit.strength - damage(unit.strength, attack, defence, self.state.dice))
        self.events.append(Event(Intercepted(enemy.outside, unit.outside, left), seen_by))
        if others := tuple(seat for seat in EVERYBODY if seat not in seen_by):
            self.events.append(Event(Intercepted(None, unit.outside, left), others))
        flight.alive, flight.unit = bool(left), replace(unit, strength=left or unit.strength)

    def _bombard(self, hex_: int, guns: list[Unit], group: list[_Flight]) -> None:
        state = self.state
        attackers = guns + [flight.unit for flight in group if flight.alive]
        if not attackers:
            return
        see_it_fall = witnesses(state, hex_, self.team)
        for gun in guns:
            see_both = tuple(seat for seat in witnesses(state, gun.hex, gun.team) if seat in see_it_fall)
            self.events.append(Event(Fired(gun.outside, hex_), see_both))
        self.events.append(Event(Bombarded(hex_), see_it_fall))
        if (target := state.unit_at(hex_)) and target.team != self.team:
            loss = damage(target.strength, ratio(state, attackers, target), Fraction(1), state.dice)
            losses.hurt(state, target, loss, "bombardment", self.events)

    def _land(self, flight: _Flight) -> None:
        if not flight.alive:
            return
        state, unit, taken = self.state, flight.unit, self.state.by_hex()
        hex_: int | None = unit.hex
        if unit.hex in taken:
            free = [base for base in missions.bases(state) if base not in taken]
            hex_ = min(free, key=lambda base: distance(unit.hex, base), default=None)
            hex_ = purchase.room_near(state, unit, [unit.hex]) if hex_ is None else hex_
        if hex_ is not None:
            if not ground.is_base(state, hex_):
                ground.set_works(state, hex_, add=AIRFIELD)
            state.units += (landed := replace(unit, hex=hex_, target=None, destination=None),)
            sight.uncover(state, self.team, [hex_])
            self.events.append(Event(Landed(landed.outside), witnesses(state, hex_, self.team)))
            if hex_ != flight.home:
                losses.enter_mines(state, landed, hex_, self.events)
