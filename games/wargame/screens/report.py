"""The words of a player's report and log (WG-64). A line's first row is short enough for the box under the map."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.wargame import look
from games.wargame.rules.events import Battle, ChangedHands, Eliminated, Event, Resigned
from games.wargame.rules.state import CLAIMING_PHASES, NEUTRAL, STATS, Unit
from games.wargame.rules.view import View
from games.wargame.screens.art import name_of
from retro.rules.report_line import LineKind, ReportLine

COLOURS = {LineKind.LOST: look.YELLOW, LineKind.WON: look.GREEN, LineKind.SEEN: look.LIGHT_GREY}


def report(events: Sequence[Event], view: View, seat: int) -> Iterator[ReportLine]:
    """Word what a seat saw of one action."""
    if _is_claim(events, view):
        return
    for event in events:
        match event:
            case Battle():
                yield _battle_line(event, view, seat)
            case ChangedHands(zone, loser, winner) if winner == NEUTRAL:
                if loser == seat:
                    yield ReportLine(LineKind.LOST, f"Your empty {_noun(view, zone, loser)} fell", (zone,))
                else:
                    yield ReportLine(LineKind.SEEN, f"{name_of(loser)} lost a {_noun(view, zone, loser)}", (zone,))
            # The two sides have the battle's own line.
            case ChangedHands(zone, loser, winner) if seat not in (loser, winner):
                yield ReportLine(LineKind.SEEN, f"{name_of(winner)} took {_zone_of(view, zone, loser)}", (zone,))
            case Eliminated(out):
                yield _out_line(out, seat, "You are wiped out", "is wiped out")
            case Resigned(out):
                yield _out_line(out, seat, "You resigned", "resigned")


def _is_claim(events: Sequence[Event], view: View) -> bool:
    """Tell whether the action was a claim in the Zone Distributor. Combat leads to recruitment, unless one is out."""
    is_out = any(isinstance(event, Eliminated | Resigned) for event in events)
    return view.phase in (*CLAIMING_PHASES, "movement") and not is_out


def _out_line(out: int, seat: int, own_text: str, others_text: str) -> ReportLine:
    if out == seat:
        return ReportLine(LineKind.LOST, own_text)
    return ReportLine(LineKind.SEEN, f"{name_of(out)} {others_text}")


def _noun(view: View, zone: int, owner: int) -> str:
    return "capital" if owner != NEUTRAL and view.capitals[owner - 1] == zone else "zone"


def _zone_of(view: View, zone: int, owner: int) -> str:
    return "neutral land" if owner == NEUTRAL else f"{name_of(owner)}'s {_noun(view, zone, owner)}"


def _battle_line(battle: Battle, view: View, seat: int) -> ReportLine:
    dead_attackers, dead_defenders = _dead(battle, battle.attackers, False), _dead(battle, battle.defenders, True)
    conquered = len(dead_defenders) == len(battle.defenders)
    repelled = len(dead_attackers) == len(battle.attackers)
    if seat == battle.attacker:
        lost, killed = dead_attackers, dead_defenders
        if conquered:
            kind, text = LineKind.WON, f"You took {_zone_of(view, battle.zone, battle.defender)}"
        elif repelled:
            kind, text = LineKind.LOST, "Your attack failed"
        else:
            kind, text = LineKind.LOST if lost else LineKind.SEEN, f"You attacked {name_of(battle.defender)}"
    else:
        lost, killed, enemy = dead_defenders, dead_attackers, name_of(battle.attacker)
        if conquered:
            kind, text = LineKind.LOST, f"{enemy} took your {_noun(view, battle.zone, seat)}"
        elif repelled:
            kind, text = LineKind.WON, f"You beat off {enemy}"
        else:
            kind, text = LineKind.LOST if lost else LineKind.SEEN, f"{enemy} attacked you"
    tolls = [f"{verb} {_by_type(units)}" for verb, units in (("lost", lost), ("killed", killed)) if units]
    if tolls:
        text += "\n" + ", ".join(tolls)
    return ReportLine(kind, text, (battle.zone,), tuple(STATS[unit.kind].name for unit in lost))


def _dead(battle: Battle, side: Sequence[Unit], by_attacker: bool) -> list[Unit]:
    """Return the units of one side that the other's shots destroyed."""
    hits = Counter(shot.target for shot in battle.shots if shot.by_attacker == by_attacker)
    return [unit for n, unit in enumerate(side) if hits[n] >= unit.strength]


def _by_type(units: Sequence[Unit]) -> str:
    counts = Counter(unit.kind for unit in units)
    return " ".join(f"{counts[kind]}{kind}" for kind in STATS if counts[kind])
