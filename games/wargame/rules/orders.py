"""Which orders are legal, and why not (WG-2, WG-3, WG-10 to WG-16, WG-32). All of it is told from a view."""

from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Move, Swap
from games.wargame.rules.state import FIGURES, FOR_SALE, NEUTRAL, ZONE_SLOTS, Unit
from games.wargame.rules.view import View

_NOT_NOW = {
    "capital": "Choose your capital first.",
    "claim": "Choose your zones first.",
    "movement": "That cannot be done while moving.",
    "recruitment": "That cannot be done while recruiting.",
    "over": "The game is over.",
}
_NO_UNIT = "You have no such unit there."
_PHASES = {Claim: ("capital", "claim"), Buy: ("recruitment",), Move: ("movement",), Defend: ("movement",)}


def mark(view: View, zone: int, unit: Unit) -> str:
    """The sign on its troop button."""
    seen = view.zones[zone]
    if unit.fleeing:
        return "<<"
    if seen.owner != unit.owner or seen.under_attack:
        return "*"
    return "." if unit.origin is None else "-"


def free_slots(view: View, zone: int) -> int:
    """An air unit that is out on an attack keeps its slot at home."""
    zones = view.zones
    free = ZONE_SLOTS - len(zones[zone].units)
    for n in zones[zone].neighbours:
        if zones[n].owner != view.seat:
            for unit in zones[n].units:
                free -= unit.kind == "A" and unit.origin == zone
    return free


def only_way(view: View, zone: int, unit: Unit) -> int | None:
    """The one zone that a unit may go to, which is its own if it cannot move; None if any neighbour will do."""
    if unit.origin is not None:
        return unit.origin
    if unit.base is not None:
        return unit.base if view.zones[unit.base].owner == unit.owner else zone
    return zone if unit.kind == "D" or view.zones[zone].under_attack else None


def ways(view: View, zone: int, unit: Unit) -> tuple[int, ...]:
    """Where a unit may go if there is room."""
    way = only_way(view, zone, unit)
    return view.zones[zone].neighbours if way is None else () if way == zone else (way,)


def keeps_slot(view: View, zone: int, unit: Unit) -> bool:
    return unit.kind == "A" and view.zones[zone].owner != unit.owner


def destinations(view: View, zone: int, unit: Unit) -> list[int]:
    return [to for to in ways(view, zone, unit) if keeps_slot(view, zone, unit) or free_slots(view, to) > 0]


def why_not(view: View, action: Action) -> str:
    """The reason that the seat to move may not do this, or nothing."""
    if view.phase not in _PHASES.get(type(action), ("movement", "recruitment")):
        return _NOT_NOW[view.phase]
    if isinstance(action, Done):
        return ""
    if not 0 <= action.zone < len(view.zones):
        return f"There is no zone {action.zone}."
    seen = view.zones[action.zone]
    if isinstance(action, Claim):
        return "" if seen.owner == NEUTRAL else "That zone is taken."
    if isinstance(action, Move):
        there = 1 <= action.slot <= len(seen.units)
        return _why_no_move(view, action, seen.units[action.slot - 1]) if there else _NO_UNIT
    if isinstance(action, Swap):
        return "" if 1 <= action.slot <= len(seen.units) and 1 <= action.other <= len(seen.units) else _NO_UNIT
    if seen.owner != view.seat:
        return "That zone is not yours."
    return _why_no_purchase(view, action) if isinstance(action, Buy) else ""


def _why_no_move(view: View, move: Move, unit: Unit) -> str:
    if move.to in ways(view, move.zone, unit) and (keeps_slot(view, move.zone, unit) or free_slots(view, move.to) > 0):
        return ""
    way = only_way(view, move.zone, unit)
    if way == move.zone:
        if unit.kind == "D":
            return "A defence station never moves."
        return "Units under attack cannot leave." if unit.base is None else "The zone that it came from is lost."
    if way is not None and move.to != way:
        return "This unit can only go back."
    if move.to not in view.zones[move.zone].neighbours:
        return "That zone is not next to this one."
    return "That zone is full."


def _why_no_purchase(view: View, buy: Buy) -> str:
    if buy.kind not in FOR_SALE:
        return "That is not for sale."
    if FIGURES[buy.kind].cost > view.credits:
        return f"That costs {FIGURES[buy.kind].cost}, and you have {view.credits}."
    return "" if free_slots(view, buy.zone) > 0 else "That zone is full."
