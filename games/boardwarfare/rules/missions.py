"""Phase 2, the missions of aircraft and artillery (BW-90 to BW-98).

First come the orders that may be given, judged from a view. Then `resolve` carries them out: flights, escorts,
interception, flak and bombardment.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from msgspec.structs import replace

from formats.boardwarfare import AIRFIELD, HEXES, Terrain
from games.boardwarfare.rules import combat, ground, losses, purchase, sight, weather
from games.boardwarfare.rules.actions import Land, Target
from games.boardwarfare.rules.events import EVERYBODY, Bombarded, Event, Fired, Flew, Intercepted, Landed, witnesses
from games.boardwarfare.rules.hexes import distance, distances, line
from games.boardwarfare.rules.state import Morale, Position, State, Unit, View, enemy_of
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from retro.rules.dice import Dice
from retro.rules.lazy import Lazy

NO_ATTACK_YET = "Nobody attacks in the first turn."
MIN_DAMAGE, MAX_DAMAGE = 5, 15
"""The per cent of its strength that a target loses at even odds."""
MEAN_DAMAGE = (MIN_DAMAGE + MAX_DAMAGE) // 2
_ESCORT_DISTANCE = 1
_STRIKERS = AIRCRAFT - {Kind.AIR_TRANSPORT} | {Kind.FIELD_ARTILLERY}


def can_have_mission(position: Position, unit: Unit) -> bool:
    """Return whether a unit can be given a mission in this turn."""
    if unit.kind in AIRCRAFT:
        return weather.air_range(position, unit) > 0
    return unit.kind == Kind.FIELD_ARTILLERY and position.round > 1 and unit.morale != Morale.ROUTED


def bases(position: Position) -> list[int]:
    """Return the hexes where aircraft can land: cities and airfields."""
    terrain, works = (np.frombuffer(layer, np.uint8) for layer in (position.terrain, position.ground.works))
    return list(np.flatnonzero((terrain == Terrain.CITY) | (works & AIRFIELD > 0)).tolist())


def _waypoints(unit: Unit, target: int | None, destination: int | None) -> tuple[int, int]:
    """Return the hex where an aircraft turns and the one where it lands. Its own hex stands for one not given."""
    via = unit.hex if target is None else target
    end = unit.hex if destination is None else destination
    return via, end


def _too_far(view: View, unit: Unit, target: int | None, destination: int | None) -> str:
    via, end = _waypoints(unit, target, destination)
    length = distance(unit.hex, via) + distance(via, end)
    most = weather.air_range(view, unit)
    return f"That is {length} hexes in all, and its range is {most}." if length > most else ""


def why_no_target(view: View, unit: Unit, at: int) -> str:
    """Return why a unit may not bombard a hex, or "" if it may."""
    if view.round == 1:
        return NO_ATTACK_YET
    if not can_have_mission(view, unit):
        return "This unit cannot fly now." if unit.kind in AIRCRAFT else "This unit cannot bombard."
    if unit.kind == Kind.AIR_TRANSPORT:
        return "An Air Transport only changes base."
    there = view.unit_at(at)
    if there and there.team == unit.team:
        return "That is one of your own."
    if unit.kind == Kind.FIELD_ARTILLERY:
        return "That is out of range." if distance(unit.hex, at) > view.type_of(unit).range else ""
    if not there and view.seen[at]:
        return "There is no enemy there."
    return _too_far(view, unit, at, unit.destination)


def why_no_landing(view: View, unit: Unit, at: int) -> str:
    """Return why a unit may not be sent to land on a hex, or "" if it may."""
    if unit.kind not in AIRCRAFT or not can_have_mission(view, unit):
        return "This unit cannot fly now."
    there = view.unit_at(at)
    if not ground.is_base(view, at) or at == unit.hex:
        return "Aircraft land on another city or airfield."
    if there and (there.team != unit.team or there.kind not in AIRCRAFT):
        return "That base is taken."
    if any(other.destination == at and other.hex != unit.hex for other in view.army(unit.team)):
        return "Another aircraft is going there."
    return _too_far(view, unit, unit.target, at)


def targets(view: View) -> list[Target]:
    """Return every legal order to bombard a known enemy. Blind fire is legal too, but is not listed."""
    enemies = [unit.hex for unit in view.units if unit.team != view.to_move]
    if view.round == 1 or not enemies:
        return []
    found: list[Target] = []
    for unit in view.army(view.to_move):
        if unit.kind in _STRIKERS and can_have_mission(view, unit):
            lengths = distances(unit.hex).take(enemies)
            if unit.kind in AIRCRAFT:
                lengths += distances(unit.hex if unit.destination is None else unit.destination).take(enemies)
            reach = weather.air_range(view, unit) if unit.kind in AIRCRAFT else view.type_of(unit).range
            found += [
                Target(unit.hex, at) for at, length in zip(enemies, lengths.tolist(), strict=True) if length <= reach
            ]
    return found


def landings(view: View) -> Sequence[Land]:
    """Return every legal order to land, by base and then by aircraft.

    Engineers can make thousands of these, so each is made only if asked for.
    """
    army = view.army(view.to_move)
    fliers = [unit for unit in army if unit.kind in AIRCRAFT and can_have_mission(view, unit)]
    if not fliers:
        return []
    taken = {unit.hex for unit in view.units if unit.team != view.to_move or unit.kind not in AIRCRAFT}
    free = np.array([base for base in bases(view) if base not in taken], np.intp)
    booked = np.zeros(HEXES, np.int8)
    for unit in army:
        if unit.destination is not None:
            booked[unit.destination] += 1
    bookings = booked.take(free)
    columns = []
    for unit in fliers:
        via = unit.hex if unit.target is None else unit.target
        near = distances(via).take(free) <= weather.air_range(view, unit) - distance(unit.hex, via)
        own_booking = free == (-1 if unit.destination is None else unit.destination)
        columns.append(near & (free != unit.hex) & (bookings == own_booking))
    base, flier = np.array(columns).T.nonzero()
    return Lazy(len(base), lambda n: Land(fliers[flier[n]].hex, int(free[base[n]])))


def damage(strength: int, attack: Fraction, defence: Fraction, dice: Dice) -> int:
    """Roll the strength lost to a bombardment or an interception. A fraction is the chance of losing one point more."""
    exact = strength * (MIN_DAMAGE + dice.below(MAX_DAMAGE - MIN_DAMAGE + 1)) * attack / defence / 100
    whole, rest = divmod(exact.numerator, exact.denominator)
    return whole + 1 if dice.below(exact.denominator) < rest else whole


def bombardment_odds(position: Position, attackers: Iterable[Unit], target: Unit) -> Fraction:
    """Return the summed attack over the defence. A parked aircraft defends with 1 against the guns."""
    against_aircraft = combat.defence(position, target)
    against_guns = combat.defence_against_ground(position, target)
    odds = Fraction(0)
    for unit in attackers:
        odds += combat.full_attack(position, unit) / (against_aircraft if unit.kind in AIRCRAFT else against_guns)
    return odds


@dataclass
class _Flight:
    """One aircraft in the air, with its routes to the target and from there to its destination."""

    unit: Unit
    home: int
    out: list[int]
    back: list[int]
    alive: bool = True
    escorted: bool = False
    flak: dict[int, int] = field(default_factory=dict)
    """For each Anti Aircraft that has yet to fire at it: how near the route comes."""


def resolve(state: State) -> list[Event]:
    """Fly every mission and fire every gun of the team to move, and return the events."""
    return _Raid(state).run()


class _Raid:
    """Runs one team's phase 2."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.team = state.to_move
        self.events: list[Event] = []
        self.scrambled: set[int] = set()

    def run(self) -> list[Event]:
        """Carry out all orders, a target at a time, and return the events."""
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
        """Cancel the orders of every aircraft whose destination is held by one that stays there (BW-91)."""
        while True:
            staying = {unit.hex for unit in self.state.army(self.team) if unit.destination is None}
            blocked = [unit for unit in self.state.army(self.team) if unit.destination in staying]
            if not blocked:
                return
            for unit in blocked:
                self.state.change(unit, destination=None, target=None)

    def _take_off(self, unit: Unit) -> _Flight:
        """Take an aircraft off the map, and work out its routes and where flak will fire at it."""
        self.state.remove(unit)
        via, end = _waypoints(unit, unit.target, unit.destination)
        flight = _Flight(unit, unit.hex, line(unit.hex, via), line(via, end))
        for gun in self.state.army(enemy_of(self.team)):
            if gun.kind == Kind.ANTI_AIRCRAFT:
                nearest = min(distance(gun.hex, hex_) for hex_ in flight.out + flight.back)
                if nearest <= self.state.type_of(gun).range:
                    flight.flak[gun.hex] = nearest
        return flight

    def _fly(self, group: list[_Flight], outward: bool) -> None:
        """Fly a group hex by hex. Outward they leave so as to arrive together, and back they all leave at once."""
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
            for flight in aloft:
                met = any(distance(flight.unit.hex, hex_) <= _ESCORT_DISTANCE for hex_ in fighters)
                if outward and met and flight.unit.kind != Kind.FIGHTER:
                    flight.escorted = True
                self._intercept(flight)

    def _intercept(self, flight: _Flight) -> None:
        """Let enemy Fighters and Anti Aircraft fire at an aircraft in the hex that it has reached."""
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
        unit = flight.unit
        seen_by = witnesses(self.state, enemy.hex, enemy.team)
        left = max(0, unit.strength - damage(unit.strength, attack, defence, self.state.dice))
        self.events.append(Event(Intercepted(enemy.outside, unit.outside, left), seen_by))
        if others := tuple(seat for seat in EVERYBODY if seat not in seen_by):
            self.events.append(Event(Intercepted(None, unit.outside, left), others))
        if left:
            flight.unit = replace(unit, strength=left)
        else:
            flight.alive = False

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
            loss = damage(target.strength, bombardment_odds(state, attackers, target), Fraction(1), state.dice)
            losses.hurt(state, target, loss, "bombardment", self.events)

    def _land(self, flight: _Flight) -> None:
        """Put an aircraft back on the map, at the nearest free base if its own is taken."""
        if not flight.alive:
            return
        state = self.state
        unit = flight.unit
        taken = self.state.by_hex()
        hex_: int | None = unit.hex
        if unit.hex in taken:
            free = [base for base in bases(state) if base not in taken]
            hex_ = min(free, key=lambda base: distance(unit.hex, base), default=None)
            if hex_ is None:
                hex_ = purchase.room_near(state, unit, [unit.hex])
        if hex_ is not None:
            if not ground.is_base(state, hex_):
                ground.set_works(state, hex_, add=AIRFIELD)
            landed = replace(unit, hex=hex_, target=None, destination=None)
            state.units += (landed,)
            sight.uncover(state, self.team, [hex_])
            self.events.append(Event(Landed(landed.outside), witnesses(state, hex_, self.team)))
            if hex_ != flight.home:
                losses.enter_mines(state, landed, hex_, self.events)
