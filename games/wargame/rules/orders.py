"""Which orders are legal, and why not (WG-2, WG-3, WG-10 to WG-16, WG-32). All of it is told from a view."""

from collections.abc import Iterator, Mapping, Sequence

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
    seen = view.zones[zone]
    abroad = (view.zones[other] for other in seen.neighbours if view.zones[other].owner != view.seat)
    flown = sum(unit.kind == "A" and unit.origin == zone for other in abroad for unit in other.units)
    return ZONE_SLOTS - len(seen.units) - flown


def only_way(view: View, zone: int, unit: Unit) -> int | None:
    """The one zone that a unit may go to, which is its own if it cannot move; None if any neighbour will do."""
    if unit.origin is not None:
        return unit.origin
    if unit.base is not None:
        return unit.base if view.zones[unit.base].owner == unit.owner else zone
    return zone if unit.kind == "D" or view.zones[zone].under_attack else None


def destinations(view: View, zone: int, unit: Unit) -> list[int]:
    way = only_way(view, zone, unit)
    ways = view.zones[zone].neighbours if way is None else () if way == zone else (way,)
    keeps_slot = unit.kind == "A" and view.zones[zone].owner != unit.owner
    return [to for to in ways if keeps_slot or free_slots(view, to) > 0]


def why_not(view: View, action: Action) -> str:
    """The reason that the seat to move may not do this, or nothing."""
    phases = {Claim: ("capital", "claim"), Buy: ("recruitment",), Move: ("movement",), Defend: ("movement",)}
    if view.phase not in phases.get(type(action), ("movement", "recruitment")):
        return _NOT_NOW[view.phase]
    if isinstance(action, Done):
        return ""
    if not 0 <= action.zone < len(view.zones):
        return f"There is no zone {action.zone}."
    seen = view.zones[action.zone]
    if isinstance(action, Claim):
        return "" if seen.owner == NEUTRAL else "That zone is taken."
    if isinstance(action, Move | Swap):
        slots = (action.slot, action.other) if isinstance(action, Swap) else (action.slot,)
        if not all(1 <= slot <= len(seen.units) for slot in slots):
            return "You have no such unit there."
        return _why_no_move(view, action, seen.units[action.slot - 1]) if isinstance(action, Move) else ""
    if seen.owner != view.seat:
        return "That zone is not yours."
    return _why_no_purchase(view, action) if isinstance(action, Buy) else ""


def _why_no_move(view: View, move: Move, unit: Unit) -> str:
    if move.to in destinations(view, move.zone, unit):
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


def legal_by_verb(view: View) -> Mapping[str, Sequence[Action]]:
    """Of swaps it lists those of neighbouring buttons, which are enough to reach any order."""
    zones = list(enumerate(view.zones))
    if view.phase in ("capital", "claim"):
        return {"claim": [Claim(n) for n, zone in zones if zone.owner == NEUTRAL]}
    own = [n for n, zone in zones if zone.owner == view.seat]
    swaps = [Swap(n, slot, slot + 1) for n, zone in zones for slot in range(1, len(zone.units))]
    if view.phase == "movement":
        return {"move": list(_moves(view)), "defend": [Defend(n) for n in own], "swap": swaps, "done": [Done()]}
    kinds = [kind for kind in FOR_SALE if FIGURES[kind].cost <= view.credits]
    buys = [Buy(kind, n) for n in own if free_slots(view, n) > 0 for kind in kinds]
    return {"buy": buys, "swap": swaps, "done": [Done()]}


def _moves(view: View) -> Iterator[Move]:
    for n, zone in enumerate(view.zones):
        for slot, unit in enumerate(zone.units, 1):
            for to in destinations(view, n, unit):
                yield Move(n, slot, to)
