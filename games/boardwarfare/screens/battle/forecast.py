"""What attacks and bombardments are likely to do, and a plan for all of them, from a seat's view (BW-175)."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from games.boardwarfare.rules import combat, losses, missions
from games.boardwarfare.rules.actions import Target
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import Unit, View


class Forecast(NamedTuple):
    """A battle's mean outcome over the six rolls. It leaves out the loss of a unit that cannot retreat."""

    enemy_loss: Fraction
    own_loss: Fraction
    retreats: int
    """On how many rolls the defender is driven back or destroyed."""


def visible_enemies(view: View) -> list[Unit]:
    """Return the enemies in sight. With partial sight a view holds hidden ones too (BW-60)."""
    return [unit for unit in view.units if unit.team != view.seat and view.seen[unit.hex]]


def can_attack(view: View, unit: Unit, enemy: Unit) -> bool:
    """Return whether a unit has an enemy in range, and is fit to attack in phase 3."""
    return distance(unit.hex, enemy.hex) <= view.type_of(unit).range and not combat.why_no_attack(unit)


def battle(view: View, attackers: Sequence[Unit], enemy: Unit) -> Forecast:
    """Return the mean outcome of a battle (BW-75, BW-77, BW-78)."""
    rolls = view.figures.odds[combat.odds(view, attackers, enemy)]
    exposed = [unit for unit in attackers if distance(unit.hex, enemy.hex) <= view.type_of(enemy).range]
    enemy_loss = own_loss = retreats = 0
    for own_per_cent, enemy_per_cent, _, enemy_advance in rolls:
        loss = losses.share(enemy.strength, enemy_per_cent)
        enemy_loss += loss
        own_loss += sum(losses.share(unit.strength, own_per_cent) for unit in exposed)
        retreats += enemy_advance < 0 or loss >= enemy.strength
    return Forecast(Fraction(enemy_loss, len(rolls)), Fraction(own_loss, len(rolls)), retreats)


def bombardment(view: View, attackers: Sequence[Unit], enemy: Unit) -> Fraction:
    """Return the mean strength that a bombardment takes, if every aircraft gets through (BW-95)."""
    odds = missions.bombardment_odds(view, attackers, enemy)
    rolls = range(missions.MIN_DAMAGE, missions.MAX_DAMAGE + 1)
    return enemy.strength * sum((min(Fraction(1), odds * roll / 100) for roll in rolls), Fraction(0)) / len(rolls)


def attackers_of(view: View, enemy: Unit, joining: Unit | None = None) -> list[Unit]:
    """Return the units that are ordered to attack an enemy, with one more joining in."""
    return [unit for unit in view.army(view.seat) if unit.target == enemy.hex or unit == joining]


def plan_attacks(view: View) -> list[Target]:
    """Return targets for the units that have none: the battle with the best odds first, and then the best of the rest.

    A battle gets no more units than its odds need, and none is begun that would cost more than it takes.
    """
    free = [unit for unit in view.army(view.seat) if unit.target is None]
    enemies = [enemy for enemy in visible_enemies(view) if any(can_attack(view, unit, enemy) for unit in free)]
    plan: list[Target] = []

    def in_range(enemy: Unit) -> list[Unit]:
        return [unit for unit in free if can_attack(view, unit, enemy)]

    def odds(enemy: Unit, joining: list[Unit]) -> int:
        return combat.odds(view, attackers_of(view, enemy) + joining, enemy)

    while enemies:
        enemy = max(enemies, key=lambda enemy: (odds(enemy, in_range(enemy)), enemy.strength))
        enemies.remove(enemy)
        joining = in_range(enemy)
        best = odds(enemy, joining)
        # Those with most other enemies to attack are spared first.
        for unit in sorted(joining, key=lambda unit: -sum(can_attack(view, unit, other) for other in enemies)):
            rest = [other for other in joining if other != unit]
            if odds(enemy, rest) == best:
                joining = rest
        outcome = battle(view, attackers_of(view, enemy) + joining, enemy)
        if outcome.enemy_loss > outcome.own_loss:
            plan += [Target(unit.hex, enemy.hex) for unit in joining]
            free = [unit for unit in free if unit not in joining]
    return plan


def plan_strikes(view: View) -> list[Target]:
    """Return a target for each gun and aircraft without orders: the enemy in sight from whom it would take most."""
    enemies = visible_enemies(view)
    groups = {enemy.hex: attackers_of(view, enemy) for enemy in enemies}
    plan: list[Target] = []

    def gain(unit: Unit, enemy: Unit) -> Fraction:
        return bombardment(view, [*groups[enemy.hex], unit], enemy) - bombardment(view, groups[enemy.hex], enemy)

    for unit in view.army(view.seat):
        if unit.target is None and unit.destination is None and missions.can_have_mission(view, unit):
            gains = {e.hex: gain(unit, e) for e in enemies if not missions.why_no_target(view, unit, e.hex)}
            if gains:
                best = max(gains, key=gains.__getitem__)
                groups[best].append(unit)
                plan.append(Target(unit.hex, best))
    return plan


def battle_text(view: View, attackers: Sequence[Unit], enemy: Unit) -> str:
    """Return a line on a battle's odds and mean outcome."""
    odds, outcome = combat.odds_text(combat.odds(view, attackers, enemy)), battle(view, attackers, enemy)
    mean = f"it loses {tenths(outcome.enemy_loss)} of {enemy.strength}, you {tenths(outcome.own_loss)}"
    return f"{odds}. On average {mean}; it yields {outcome.retreats} in {combat.DIE}."


def battle_lines(view: View, attackers: Sequence[Unit], enemy: Unit) -> tuple[str, ...]:
    """Return a battle's mean losses, for the panel."""
    outcome = battle(view, attackers, enemy)
    return f"It loses about {tenths(outcome.enemy_loss)}", f"You lose about {tenths(outcome.own_loss)}"


def all_battles_text(view: View) -> str:
    """Return a line on the mean outcome of all attacks that are ordered, or "" if there are none."""
    outcomes = [battle(view, group, enemy) for enemy in view.units if (group := attackers_of(view, enemy))]
    if not outcomes:
        return ""
    theirs, ours = sum(each.enemy_loss for each in outcomes), sum(each.own_loss for each in outcomes)
    count = "1 battle" if len(outcomes) == 1 else f"{len(outcomes)} battles"
    return f"{count}: on average they lose {tenths(theirs)}, you {tenths(ours)}. Point at one for its own."


def bombardment_text(view: View, attackers: Sequence[Unit], enemy: Unit) -> str:
    """Return a line on a bombardment's mean outcome."""
    loss = tenths(bombardment(view, attackers, enemy))
    return f"On average it loses {loss} of {enemy.strength}. A bombardment drives nobody back."


def bombardment_lines(view: View, attackers: Sequence[Unit], enemy: Unit) -> tuple[str, ...]:
    """Return a bombardment's mean loss, for the panel."""
    return (f"It loses about {tenths(bombardment(view, attackers, enemy))}",)


def all_bombardments_text(view: View) -> str:
    """Return a line on the mean outcome of the bombardments of known enemies, or "" if none is ordered."""
    taken = [bombardment(view, group, enemy) for enemy in view.units if (group := attackers_of(view, enemy))]
    return f"On average these orders take {tenths(sum(taken))} of the enemy's strength." if taken else ""


def tenths(value: Fraction | int) -> str:
    """Return a number to the nearest tenth."""
    return f"{float(value):.1f}"
