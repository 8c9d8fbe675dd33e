"""Which orders aircraft and artillery may get in phase 2 (BW-90 to BW-93), told from a view."""

from collections.abc import Sequence

import numpy as np

from formats.boardwarfare import AIRFIELD, HEXES, Terrain
from games.boardwarfare.rules import ground, weather
from games.boardwarfare.rules.actions import Land, Target
from games.boardwarfare.rules.figures import AIRCRAFT, Kind
from games.boardwarfare.rules.hexes import distance, distances
from games.boardwarfare.rules.state import Morale, Position, Unit, View
from retro.rules.lazy import Lazy

NO_ATTACK_YET = "Nobody attacks in the first turn."
_STRIKERS = AIRCRAFT - {Kind.AIR_TRANSPORT} | {Kind.FIELD_ARTILLERY}


def takes_part(position: Position, unit: Unit) -> bool:
    if unit.kind in AIRCRAFT:
        return weather.air_range(position, unit) > 0
    return unit.kind == Kind.FIELD_ARTILLERY and position.round > 1 and unit.morale != Morale.ROUTED


def bases(position: Position) -> list[int]:
    terrain, works = (np.frombuffer(layer, np.uint8) for layer in (position.terrain, position.ground.works))
    return list(np.flatnonzero((terrain == Terrain.CITY) | (works & AIRFIELD > 0)).tolist())


def _too_far(view: View, unit: Unit, target: int | None, destination: int | None) -> str:
    via, end = (unit.hex if hex_ is None else hex_ for hex_ in (target, destination))
    length, most = distance(unit.hex, via) + distance(via, end), weather.air_range(view, unit)
    return f"That is {length} hexes in all, and its range is {most}." if length > most else ""


def why_no_target(view: View, unit: Unit, at: int) -> str:
    if view.round == 1:
        return NO_ATTACK_YET
    if not takes_part(view, unit):
        return "This unit cannot fly now." if unit.kind in AIRCRAFT else "This unit cannot bombard."
    if unit.kind == Kind.AIR_TRANSPORT:
        return "An Air Transport only changes base."
    there = view.unit_at(at)
    if there and there.team == unit.team:
        return "That is one of your own."
    if unit.kind == Kind.FIELD_ARTILLERY:
        return "That is out of range." if distance(unit.hex, at) > view.type_of(unit).range else ""
    return "There is no enemy there." if not there and view.seen[at] else _too_far(view, unit, at, unit.destination)


def why_no_landing(view: View, unit: Unit, at: int) -> str:
    if unit.kind not in AIRCRAFT or not takes_part(view, unit):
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
    """The known enemies. A hex out of sight may be given too."""
    enemies = [unit.hex for unit in view.units if unit.team != view.to_move]
    found: list[Target] = []
    for unit in view.army(view.to_move) if view.round > 1 and enemies else ():
        if unit.kind in _STRIKERS and takes_part(view, unit):
            lengths = distances(unit.hex).take(enemies)
            if unit.kind in AIRCRAFT:
                lengths += distances(unit.hex if unit.destination is None else unit.destination).take(enemies)
            reach = weather.air_range(view, unit) if unit.kind in AIRCRAFT else view.type_of(unit).range
            found += [
                Target(unit.hex, at) for at, length in zip(enemies, lengths.tolist(), strict=True) if length <= reach
            ]
    return found


def landings(view: View) -> Sequence[Land]:
    """By base, and then by aircraft. Engineers can make thousands of these, so each is made only if asked for."""
    army = view.army(view.to_move)
    fliers = [unit for unit in army if unit.kind in AIRCRAFT and takes_part(view, unit)]
    if not fliers:
        return []
    taken = {unit.hex for unit in view.units if unit.team != view.to_move or unit.kind not in AIRCRAFT}
    free = np.array([base for base in bases(view) if base not in taken], np.intp)
    booked = np.zeros(HEXES, np.int8)
    for unit in army:
        if unit.destination is not None:
            booked[unit.destination] += 1
    bookings, columns = booked.take(free), []
    for unit in fliers:
        via = unit.hex if unit.target is None else unit.target
        near = distances(via).take(free) <= weather.air_range(view, unit) - distance(unit.hex, via)
        own_booking = free == (-1 if unit.destination is None else unit.destination)
        columns.append(near & (free != unit.hex) & (bookings == own_booking))
    places, flier = np.array(columns).T.nonzero()
    return Lazy(len(places), lambda n: Land(fliers[flier[n]].hex, int(free[places[n]])))
