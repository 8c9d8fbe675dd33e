"""What the aids stand for: several ordinary actions at once, and which zone to go to (WG-60 to WG-62)."""

from collections.abc import Iterable, Sequence
from math import hypot

from games.wargame.rules import legality
from games.wargame.rules.actions import Action, Buy, Move
from games.wargame.rules.state import CLAIMING_PHASES, NEUTRAL, STATS, Kind
from games.wargame.rules.view import View
from games.wargame.screens.map_image import map_images


def movable_slots(view: View, zone: int) -> tuple[int, ...]:
    """Return the slots of the units in a zone that can go somewhere."""
    units = enumerate(view.zones[zone].units, 1)
    return tuple(slot for slot, unit in units if legality.destinations(view, zone, unit))


def destinations(view: View, zone: int, slots: Iterable[int]) -> list[int]:
    """Return the zones that at least one of some units can go to."""
    units = view.zones[zone].units
    return list(dict.fromkeys(to for slot in slots for to in legality.destinations(view, zone, units[slot - 1])))


def moves(view: View, zone: int, slots: Sequence[int], to: int) -> list[Action]:
    """Return the moves that send those of some units that can go to a zone, as far as it has room.

    If none can go, return one illegal move, whose refusal says why.
    """
    units, room = view.zones[zone].units, legality.free_slots(view, to)
    found: list[Action] = []
    for slot in slots:
        unit = units[slot - 1]
        needs_room = not legality.keeps_slot(view, zone, unit)
        if to in legality.routes(view, zone, unit) and (room > 0 or not needs_room):
            # Each unit that has left moves the later ones up a slot.
            found.append(Move(zone, slot - len(found), to))
            room -= needs_room
    return found or [Move(zone, max(slots, key=lambda slot: units[slot - 1].kind != "D"), to)]


def purchases(view: View, zone: int, kind: Kind) -> list[Action]:
    """Return as many purchases of a type as credits and room allow, or else one, whose refusal says why."""
    most = min(view.credits // STATS[kind].cost, legality.free_slots(view, zone))
    return [Buy(kind, zone)] * (max(1, most) if view.zones[zone].owner == view.seat else 1)


def next_zone(view: View, after: int | None) -> int | None:
    """Return the next zone in which there is something to do, going round, or None if there is none."""
    return next_of([n for n in range(len(view.zones)) if _needs_orders(view, n)], after)


def _needs_orders(view: View, n: int) -> bool:
    zone = view.zones[n]
    if view.phase in CLAIMING_PHASES:
        return zone.owner == NEUTRAL
    if view.phase == "recruitment":
        return zone.owner == view.seat and legality.free_slots(view, n) > 0
    return zone.under_attack or any(zone.units[slot - 1].origin is None for slot in movable_slots(view, n))


def next_of(zones: Sequence[int], after: int | None) -> int | None:
    """Return the one of some zones whose number follows another's, going round."""
    return min(zones, key=lambda n: (after is not None and n <= after, n), default=None)


def zone_towards(view: View, start: int, way: tuple[int, int], among: Iterable[int]) -> int | None:
    """Return the nearest of some zones that lies in a direction from another, preferring those straight ahead."""
    anchors = map_images(view.art).full.anchors
    distances = {}
    for n in among:
        right, down = anchors[n][0] - anchors[start][0], anchors[n][1] - anchors[start][1]
        ahead, aside = right * way[0] + down * way[1], right * way[1] - down * way[0]
        if ahead > 0:
            distances[n] = hypot(ahead, 2 * aside)
    return min(distances, key=distances.__getitem__, default=None)
