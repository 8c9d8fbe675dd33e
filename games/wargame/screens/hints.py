"""The two lines under the map that tell a person what he can do (WG-41)."""

from games.wargame.rules import legality
from games.wargame.rules.actions import Move
from games.wargame.rules.state import STATS
from games.wargame.screens import art, layout
from games.wargame.screens.display import Display
from vga import Rect


def what_to_do(display: Display) -> str:
    """Return the hint for the person who is to move, by what he has selected."""
    view = display.view
    if not display.private:
        return "Click a free zone " + ("to make it your capital." if view.phase == "capital" else "to claim it.")
    moving = view.phase == "movement"
    if display.zone is None:
        return "Click a zone."
    zone = view.zones[display.zone]
    if display.aim is not None:
        return "Space sends to the framed marker. Esc cancels."
    if display.all_is_on:
        return "All: click a marked zone to go there." if moving else "G, T, A or D now buys as many as it can."
    if display.slots:
        if not moving:
            return "Click another troop button to swap the two."
        if display.destinations:
            return f"{STATS[zone.units[display.slots[0] - 1].kind].name}: click a marked zone to go there."
        return legality.why_illegal(view, Move(display.zone, display.slots[0], display.zone))
    if zone.owner != view.seat:
        return f"{art.name_of(zone.owner)} zone.\n" + ("You are attacking it." if zone.units else "Troops unknown.")
    if not moving:
        if display.last_bought and display.has_aids:
            return f"RECRUIT: right click a zone for another {display.last_bought}. Or Done."
        return "RECRUIT: pick a zone, then G, T, A or D. Or Done."
    if zone.under_attack:
        return "Under attack! Send help, or Defend to strike back."
    if display.has_aids:
        return "MOVE: pick a troop and a zone, or drag. Or Done."
    return "MOVE: pick a troop button, then a zone. Or Done."


def about_button(display: Display, button: Rect | None) -> str:
    """Return what to say while the pointer is on a button, or "" if its label says enough."""
    for kind, rect in layout.TYPES.items():
        if button == rect:
            unit = STATS[kind]
            return f"{unit.name}, ${unit.cost}\nAtt {unit.attack}  Def {unit.defence}  Strength {unit.strength}"
    if not (display.has_aids and display.private) or display.all_is_on:
        return ""
    moving = display.view.phase == "movement"
    if button == layout.NEXT:
        return "N: go to the next zone with " + ("units to move." if moving else "room.")
    if button == layout.ALL:
        return "X: select all units that can move." if moving else "X: fill the zone with the type that you click next."
    if button == layout.MAP:
        return "M: give orders on the whole map, or close up."
    return ""
