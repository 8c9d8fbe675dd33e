"""The combat phase, shot by shot, and recovery (WG-15, WG-16, WG-20 to WG-25)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.wargame.rules.events import Battle, ChangedHands, Event, Shot
from games.wargame.rules.state import NEUTRAL, RECOVERY, STATS, Sighting, State, Unit
from retro.rules.dice import Dice

_Side = tuple[Unit, ...]


def exchange_fire(attackers: _Side, defenders: _Side, dice: Dice) -> tuple[list[Shot], _Side, _Side]:
    """Fight one battle, and return its shots, the surviving attackers and the surviving defenders."""
    units = (*attackers, *defenders)
    first_defender = len(attackers)
    strengths = [unit.strength for unit in units]
    shots_left = [STATS[unit.kind].attack for unit in attackers] + [STATS[unit.kind].defence for unit in defenders]
    # The indexes of the units that still stand.
    attacking = list(range(first_defender))
    defending = list(range(first_defender, len(units)))
    shots = []
    while attacking and defending:
        armed = [n for n in attacking + defending if shots_left[n]]
        if not armed:
            break
        shooter = dice.choice(armed)
        enemies = defending if shooter < first_defender else attacking
        target = dice.choice(enemies)
        shots_left[shooter] -= 1
        strengths[target] -= 1
        if not strengths[target]:
            enemies.remove(target)
        if shooter < first_defender:
            shots.append(Shot(True, shooter, target - first_defender))
        else:
            shots.append(Shot(False, shooter - first_defender, target))

    def survivors(side: list[int]) -> _Side:
        return tuple([replace(units[n], strength=strengths[n], fought=True) for n in side])

    return shots, survivors(attacking), survivors(defending)


def resolve(state: State, seat: int) -> list[Event]:
    """Fight every battle of a player's combat phase, zone by zone, and return the events."""
    events: list[Event] = []
    for n in range(len(state.zones)):
        zone = state.zones[n]
        if zone.owner != seat and zone.units_of(seat):
            events += _battle(state, n, seat)
        elif zone.owner == seat and zone.defend:
            for attacker in state.order_of_play:
                zone = state.zones[n]
                if attacker != seat and zone.owner == seat and zone.units_of(seat) and zone.units_of(attacker):
                    events += _battle(state, n, attacker)
    return events


def _battle(state: State, n: int, attacker: int) -> Iterator[Event]:
    """Fight the battle of one attacker against the owner of zone `n`, and apply its outcome."""
    zone = state.zones[n]
    if not zone.units_of(zone.owner):
        # Only now, and not as he walks in: a move that can be taken back must not tell him what is there.
        yield ChangedHands(n, zone.owner, NEUTRAL)
        zone = replace(zone, owner=NEUTRAL, units=(*zone.units, Unit.fresh(NEUTRAL, "N")), defend=False)
    defender = zone.owner
    line_ups = zone.units_of(attacker), zone.units_of(defender)
    shots, attackers, defenders = exchange_fire(*line_ups, state.dice)
    yield Battle(n, attacker, defender, _as_seen(line_ups[0]), _as_seen(line_ups[1]), tuple(shots))
    for seat, enemies in ((attacker, defenders), (defender, attackers)):
        if seat != NEUTRAL:
            elsewhere = [seen for seen in state.player(seat).sightings if seen.zone != n]
            state.player(seat).sightings = (*elsewhere, Sighting(n, state.round, _as_seen(enemies)))
    for plane in attackers:
        if plane.kind == "A" and plane.origin is not None:
            home = state.zones[plane.origin]
            state.zones[plane.origin] = replace(home, units=(*home.units, replace(plane, origin=None)))
    staying = [unit for unit in attackers if unit.kind != "A"]
    if defenders:
        staying = [replace(unit, origin=None, base=unit.origin if unit.base is None else unit.base) for unit in staying]
    else:
        staying = [replace(unit, origin=None, base=None) for unit in staying]
        zone = replace(zone, owner=attacker, defend=False)
        yield ChangedHands(n, defender, attacker)
    others = [unit for unit in zone.units if unit.owner not in (attacker, defender)]
    state.zones[n] = replace(zone, units=(*defenders, *staying, *others))


def _as_seen(units: Sequence[Unit]) -> _Side:
    """Return the units as an enemy sees them: type and strength, but not where they came from."""
    return tuple([Unit(unit.owner, unit.kind, unit.strength) for unit in units])


def recover(state: State, seat: int) -> None:
    """Let a seat's units recover. This also clears its moves and defend modes, and restores the neutral stations."""
    for n, zone in enumerate(state.zones):
        if not zone.units and not zone.defend:
            continue
        defending = zone.defend and zone.owner == seat
        units = tuple([_rested(unit, seat, defending) for unit in zone.units])
        if defending or units != zone.units:
            state.zones[n] = replace(zone, units=units, defend=False)


def _rested(unit: Unit, seat: int, defending: bool) -> Unit:
    """Return a unit as it is after the recovery phase of `seat`."""
    if unit.owner == NEUTRAL:
        return Unit.fresh(NEUTRAL, "N")
    if unit.owner != seat:
        return unit
    if unit.origin is not None:
        return replace(unit, origin=None, base=None)
    if defending or unit.fought or unit.strength == STATS[unit.kind].strength:
        return unit
    return replace(unit, strength=min(STATS[unit.kind].strength, unit.strength + RECOVERY))
