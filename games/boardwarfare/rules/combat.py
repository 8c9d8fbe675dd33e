"""Ground combat: odds, the table, retreat and rout (BW-70 to BW-82). Strengths are exact fractions."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil

from formats.boardwarfare import FORT, Terrain
from games.boardwarfare.rules import ground, losses, movement, sight
from games.boardwarfare.rules.events import Battle, Event, Fired, moved, witnesses
from games.boardwarfare.rules.hexes import NEIGHBOURS, distance
from games.boardwarfare.rules.state import Morale, Position, State, Unit
from games.boardwarfare.rules.stats import AIRCRAFT, FACTOR, MP, VEHICLES, Kind

EVEN, WORST, BEST = 5, 0, 11
"""Rows of the table: 1:1, 1:6 and 7:1."""
DIE = 6
_ROUT_PER_CENT = 10


def full_attack(position: Position, unit: Unit) -> Fraction:
    """Return a unit's attack at its present strength, before distance counts (BW-77)."""
    unit_type = position.type_of(unit)
    return Fraction(unit.strength * unit_type.attack, unit_type.defence)


def attack_at(position: Position, unit: Unit, apart: int) -> Fraction:
    """Return a unit's attack on something `apart` hexes away (BW-71)."""
    reach = position.type_of(unit).range
    share = 1 if unit.kind == Kind.FIELD_ARTILLERY else Fraction(reach - max(1, apart) + 1, reach)
    return full_attack(position, unit) * share


def attack(position: Position, unit: Unit, target: Unit) -> Fraction:
    """Return a unit's attack on a target, with the distance and Anti Tank's bonus (BW-73)."""
    double = unit.kind == Kind.ANTI_TANK and target.kind in VEHICLES
    return attack_at(position, unit, distance(unit.hex, target.hex)) * (2 if double else 1)


def defence(position: Position, unit: Unit) -> Fraction:
    """Return a unit's defence, with terrain and fortification (BW-72)."""
    factor = position.figures.defence[ground.effective_terrain(position, unit.hex)]
    return Fraction(unit.strength * factor * (2 if position.ground.works[unit.hex] & FORT else 1), FACTOR)


def defence_against_ground(position: Position, unit: Unit) -> Fraction:
    """Return a unit's defence against ground units, which is 1 for a parked aircraft."""
    return Fraction(1) if unit.kind in AIRCRAFT else defence(position, unit)


def odds(position: Position, attackers: Iterable[Unit], target: Unit) -> int:
    """Return the row of the table of results for a battle, rounded for the defender (BW-74)."""
    total = sum((attack(position, unit, target) for unit in attackers), Fraction(0))
    against = defence_against_ground(position, target)
    if total >= against:
        return min(BEST, EVEN - 1 + total // against)
    return max(WORST, EVEN + 1 - ceil(against / total)) if total else WORST


def odds_text(row: int) -> str:
    """Return a row of the table as odds, such as "3:1"."""
    return f"{row - EVEN + 1}:1" if row >= EVEN else f"1:{EVEN + 1 - row}"


def why_no_attack(unit: Unit) -> str:
    """Return why a unit may not attack anybody in phase 3, or "" if it may."""
    if unit.kind in AIRCRAFT:
        return "Aircraft act only in phase 2."
    return "A routed unit cannot attack." if unit.morale == Morale.ROUTED else ""


def targets(position: Position, unit: Unit) -> list[Unit]:
    """Return the enemies within a unit's range."""
    reach = position.type_of(unit).range
    return [other for other in position.units if other.team != unit.team and distance(unit.hex, other.hex) <= reach]


def resolve(state: State) -> list[Event]:
    """Fight every battle of the team to move, in random order, and return the events."""
    groups: dict[int, list[int]] = {}
    for unit in state.army(state.to_move):
        if unit.target is not None:
            groups.setdefault(unit.target, []).append(unit.hex)
            state.change(unit, target=None)
    events: list[Event] = []
    order = sorted(groups)
    state.dice.shuffle(order)
    for hex_ in order:
        # Whoever is in a battle still stands where he stood, since nobody is in two.
        units = state.by_hex()
        _battle(state, [units[at] for at in sorted(groups[hex_])], units[hex_], events)
    return events


def _battle(state: State, attackers: list[Unit], target: Unit, events: list[Event]) -> None:
    """Roll the die for one battle, and apply its losses, advances and retreats."""
    row = odds(state, attackers, target)
    die = state.dice.roll(DIE)
    attackers_loss, defenders_loss, advance, defenders_advance = state.figures.odds[row][die - 1]
    events += [Event(Fired(unit.outside, target.hex), witnesses(state, unit.hex, unit.team)) for unit in attackers]
    events.append(Event(Battle(target.outside, row, die), witnesses(state, target.hex, state.to_move)))
    reach = state.type_of(target).range
    survivors = []  # Those within the target's range, who alone can be driven back.
    for unit in attackers:
        unit = state.change(unit, advance=max(0, advance) * MP)
        if distance(unit.hex, target.hex) <= reach:
            survivor = losses.hurt(state, unit, losses.share(unit.strength, attackers_loss), "combat", events)
            if survivor:
                survivors.append(survivor)
    defender = losses.hurt(state, target, losses.share(target.strength, defenders_loss), "combat", events)
    if defender and defenders_advance < 0:
        _retreat(state, defender, attackers, _ROUT_PER_CENT * max(1, row - EVEN + 1), events)
    if advance < 0:
        for survivor in survivors:
            _retreat(state, survivor, [target], _ROUT_PER_CENT, events)


def retreat_hexes(position: Position, unit: Unit) -> list[int]:
    """Return the hexes into which a unit could retreat (BW-79)."""
    costs = ground.entry_costs(position, position.type_of(unit))
    units = position.by_hex()
    stops = movement.enemy_zones(position, unit)
    return [
        hex_
        for hex_ in NEIGHBOURS[unit.hex]
        if unit.kind not in AIRCRAFT and costs[hex_] and hex_ not in units and hex_ not in stops
        if ground.effective_terrain(position, hex_) != Terrain.WATER
    ]


def _retreat(state: State, unit: Unit, opponents: Sequence[Unit], rout_chance: int, events: list[Event]) -> None:
    """Move a unit to its safest neighbouring hex, or destroy it if it has none."""
    units = state.by_hex()

    def safety(hex_: int) -> int:
        """Score a hex by its cover, its distance and its neighbours (BW-81), in quarters."""
        teams = [units[other].team for other in NEIGHBOURS[hex_] if other in units and other != unit.hex]
        company = sum(FACTOR // 2 if team == unit.team else -FACTOR for team in teams)
        away = min(distance(hex_, opponent.hex) for opponent in opponents)
        return state.figures.defence[ground.effective_terrain(state, hex_)] + FACTOR * away + company

    scores = {hex_: safety(hex_) for hex_ in retreat_hexes(state, unit)}
    if not scores:
        losses.hurt(state, unit, unit.strength, "no retreat", events)
        return
    to = state.dice.choice([hex_ for hex_, score in scores.items() if score == max(scores.values())])
    morale = Morale.ROUTED if state.dice.below(100) < rout_chance else Morale.RETREATED
    # A unit that was routed in its own attack stays routed when it is driven back again.
    morale = max(morale, unit.morale)
    fled = state.change(unit, hex=to, morale=morale, rallying=False, stopped=True, mp=0, advance=0)
    sight.uncover(state, unit.team, [to])
    events += moved(state, fled, unit.hex, to, "retreat")
    losses.enter_mines(state, fled, to, events)
