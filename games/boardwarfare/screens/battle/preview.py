"""What a move would cost and which attacks it would allow, for the hex under the pointer (BW-128, BW-175)."""

from msgspec.structs import replace

from games.boardwarfare.rules import combat, hexes, movement, weather
from games.boardwarfare.rules.state import Unit, View
from games.boardwarfare.rules.stats import AIRCRAFT, MP
from games.boardwarfare.screens.battle import forecast, routes
from games.boardwarfare.screens.battle.overlays import Overlays
from games.boardwarfare.screens.battle.words import number


def show(overlays: Overlays, view: View, unit: Unit, hex_: int, flies: bool, far_orders: bool) -> str:
    """Add the path and the odds to overlays whose dots are the unit's reach. Return a line on them, or ""."""
    other = view.unit_at(hex_)
    if unit.kind in AIRCRAFT or (other and other.team == unit.team):
        return ""
    if other and view.seen[hex_]:
        return _show_attack(overlays, view, unit, other)
    in_reach = hex_ in overlays.dots
    if flies:
        overlays.path = [unit.hex, hex_]
        line = f"Flight: {hexes.distance(unit.hex, hex_)} of {weather.air_range(view, unit)} hexes."
    else:
        path = movement.cheapest_path(view, unit, unit.hex, hex_) if in_reach else routes.far_path(view, unit, hex_)
        if not path:
            return "This unit has no way there."
        overlays.path = [unit.hex, *path]
        line = f"Path: {number(routes.path_cost(view, unit, path), MP)} of {number(unit.mp, MP)} MP."
    if not in_reach:
        return f"{line} A click gives a standing order." if far_orders else line
    there = replace(unit, hex=hex_)
    in_range = [enemy for enemy in forecast.visible_enemies(view) if forecast.can_attack(view, there, enemy)]
    rows = {enemy: combat.odds(view, [*_helpers(view, unit, enemy), there], enemy) for enemy in in_range}
    if rows:
        overlays.tags = {enemy.hex: combat.odds_text(row) for enemy, row in rows.items()}
        overlays.target = max(rows, key=rows.__getitem__)
        overlays.odds = overlays.tags[overlays.target.hex]
        attackers = [*_helpers(view, unit, overlays.target), there]
        overlays.losses = forecast.battle_lines(view, attackers, overlays.target)
        line += f" Odds from there, with all in range: {overlays.odds}."
    return line


def _helpers(view: View, unit: Unit, enemy: Unit) -> list[Unit]:
    """Return the player's other units that could attack an enemy from where they stand."""
    return [other for other in view.army(view.seat) if other != unit and forecast.can_attack(view, other, enemy)]


def _show_attack(overlays: Overlays, view: View, unit: Unit, enemy: Unit) -> str:
    """Show the odds against an enemy if the unit stood next to it, and all others in range joined in."""
    overlays.target = enemy
    if combat.why_no_attack(unit):
        return ""
    attackers = [*_helpers(view, unit, enemy), replace(unit, hex=hexes.NEIGHBOURS[enemy.hex][0])]
    overlays.odds = overlays.tags[enemy.hex] = combat.odds_text(combat.odds(view, attackers, enemy))
    overlays.losses = forecast.battle_lines(view, attackers, enemy)
    return f"Beside it: {forecast.battle_text(view, attackers, enemy)}"
