"""Which actions are legal, and why the others are not (WG-2, WG-3, WG-10 to WG-16, WG-32), from a view alone."""

from games.wargame.rules.actions import Action, Buy, Claim, Defend, Done, Move, Resign, Swap
from games.wargame.rules.state import CLAIMING_PHASES, FOR_SALE, NEUTRAL, STATS, ZONE_SLOTS, Unit
from games.wargame.rules.view import View

_NOT_NOW = {
    "capital": "Choose your capital first.",
    "claim": "Choose your zones first.",
    "movement": "That cannot be done while moving.",
    "recruitment": "That cannot be done while recruiting.",
    "over": "The game is over.",
}
_NO_UNIT = "You have no such unit there."
_PHASES = {Claim: CLAIMING_PHASES, Buy: ("recruitment",), Move: ("movement",), Defend: ("movement",)}


def troop_mark(view: View, zone: int, unit: Unit) -> str:
    """Return the mark on a unit's troop button, which tells whether it has moved, fights or flees (WG-10)."""
    seen = view.zones[zone]
    if unit.fleeing:
        return "<<"
    if seen.owner != unit.owner or seen.under_attack:
        return "*"
    return "." if unit.origin is None else "-"


def free_slots(view: View, zone: int) -> int:
    """Return how many more of the seat's units fit in a zone. An air unit that is attacking keeps its slot at home."""
    zones = view.zones
    free = ZONE_SLOTS - len(zones[zone].units)
    for n in zones[zone].neighbours:
        if zones[n].owner != view.seat:
            for unit in zones[n].units:
                if unit.kind == "A" and unit.origin == zone:
                    free -= 1
    return free


def only_destination(view: View, zone: int, unit: Unit) -> int | None:
    """Return the one zone that a unit may go to, or None if any neighbour will do.

    For a unit that cannot move, it is the zone that it stands in.
    """
    if unit.origin is not None:
        return unit.origin
    if unit.base is not None:
        return unit.base if view.zones[unit.base].owner == unit.owner else zone
    return zone if unit.kind == "D" or view.zones[zone].under_attack else None


def routes(view: View, zone: int, unit: Unit) -> tuple[int, ...]:
    """Return the zones that a unit may go to if they have room."""
    only = only_destination(view, zone, unit)
    if only is None:
        return view.zones[zone].neighbours
    return () if only == zone else (only,)


def keeps_slot(view: View, zone: int, unit: Unit) -> bool:
    """Return whether a unit is an attacking air unit, whose slot at home is kept for it (WG-3)."""
    return unit.kind == "A" and view.zones[zone].owner != unit.owner


def destinations(view: View, zone: int, unit: Unit) -> list[int]:
    """Return the zones that a unit can go to now."""
    return [to for to in routes(view, zone, unit) if keeps_slot(view, zone, unit) or free_slots(view, to) > 0]


def why_illegal(view: View, action: Action) -> str:
    """Return the reason that the seat to move may not take an action, or an empty string if it may."""
    if isinstance(action, Resign):
        return _NOT_NOW["over"] if view.phase == "over" else ""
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
        if not 1 <= action.slot <= len(seen.units):
            return _NO_UNIT
        return _why_no_move(view, action, seen.units[action.slot - 1])
    if isinstance(action, Swap):
        return "" if 1 <= action.slot <= len(seen.units) and 1 <= action.other <= len(seen.units) else _NO_UNIT
    if seen.owner != view.seat:
        return "That zone is not yours."
    return _why_no_purchase(view, action) if isinstance(action, Buy) else ""


def _why_no_move(view: View, move: Move, unit: Unit) -> str:
    if move.to in routes(view, move.zone, unit) and (
        keeps_slot(view, move.zone, unit) or free_slots(view, move.to) > 0
    ):
        return ""
    only = only_destination(view, move.zone, unit)
    if only == move.zone:
        if unit.kind == "D":
            return "A defence station never moves."
        return "Units under attack cannot leave." if unit.base is None else "The zone that it came from is lost."
    if only is not None and move.to != only:
        return "This unit can only go back."
    if move.to not in view.zones[move.zone].neighbours:
        return "That zone is not next to this one."
    return "That zone is full."


def _why_no_purchase(view: View, buy: Buy) -> str:
    if buy.kind not in FOR_SALE:
        return "That is not for sale."
    if STATS[buy.kind].cost > view.credits:
        return f"That costs {STATS[buy.kind].cost}, and you have {view.credits}."
    return "" if free_slots(view, buy.zone) > 0 else "That zone is full."
