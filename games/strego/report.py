"""Words the events for a seat's report and log (SG-104)."""

from collections.abc import Iterator, Sequence

from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.events import CityRazed, Event, Fought, Out, Placed, Promoted, Struck, Taken
from games.strego.rules.figures import TITLES, Good
from games.strego.rules.state import View
from games.strego.screens import words
from retro.rules.report_line import LineKind, ReportLine


def report(events: Sequence[Event], view: View, seat: int) -> Iterator[ReportLine]:
    """Yield a seat's lines for one action. Fights and captures between others are left out, but for cities."""
    for event in events:
        match event:
            case Fought(winner, loser) if loser.owner == seat:
                text = f"{words.name(view, winner.owner)} kills your {loser.kind.title}."
                yield _lost(text, loser.tile, loser.kind.title)
            case Fought(winner, loser) if winner.owner == seat:
                yield ReportLine(LineKind.WON, f"You kill {words.unit(view, loser)}.", board.xy(loser.tile))
            case Taken():
                yield from _taken(event, view, seat)
            case Struck():
                yield from _struck(event, view, seat)
            case CityRazed(tile, loser) if loser == seat:
                yield _lost("Your city is razed.", tile, "city")
            case CityRazed(tile, loser):
                yield ReportLine(LineKind.SEEN, f"{words.name(view, loser)}'s city is razed.", board.xy(tile))
            case Placed(Good.MAIN, tile) if founder := view.thing_at(tile)[1]:
                yield ReportLine(_kind(founder, seat), f"{words.name(view, founder)} founds a city.", board.xy(tile))
            case Promoted(who, title):
                yield ReportLine(_kind(who, seat), f"{words.name(view, who)} becomes {TITLES[title]}.")
            case Out(who, resigned):
                text = f"{words.name(view, who)} {'resigns' if resigned else 'is ruined by debt'}."
                yield ReportLine(LineKind.LOST if who == seat else LineKind.SEEN, text)


def _taken(event: Taken, view: View, seat: int) -> Iterator[ReportLine]:
    is_city = event.thing == Thing.MAIN
    verb, what = ("conquer", "city") if is_city else ("capture", words.thing(event.thing))
    winner, loser = words.name(view, event.winner), words.name(view, event.loser)
    if event.loser == seat:
        yield _lost(f"{winner} {verb}s your {what}.", event.tile, what)
    elif event.winner == seat:
        yield ReportLine(LineKind.WON, f"You {verb} {loser}'s {what}.", board.xy(event.tile))
    elif is_city:
        yield ReportLine(LineKind.SEEN, f"{winner} conquers {loser}'s city.", board.xy(event.tile))


def _struck(event: Struck, view: View, seat: int) -> Iterator[ReportLine]:
    """Yield the lines of a blow. Of the many blows at a wall or the castle, only the first and the last have one."""
    unit, place, what = event.unit, board.xy(event.tile), words.thing(event.thing)
    striker, figures = words.name(view, unit.owner), view.figures
    if event.thing in words.CASTLE:
        if not event.left:
            yield ReportLine(_kind(unit.owner, seat), f"{striker} kills the Black Knight.", place)
        elif event.left + unit.strength == figures.fighting.castle:
            yield ReportLine(LineKind.SEEN, f"{striker} attacks the castle.", place)
    elif event.owner == seat:
        if not event.left:
            yield _lost(f"{striker} razes your {what}.", event.tile, what)
        elif event.left + unit.strength == figures.of(Good.WALL).strength:
            yield ReportLine(LineKind.SEEN, f"{striker} attacks your wall.", place)
    elif unit.owner == seat and not event.left:
        yield ReportLine(LineKind.WON, f"You raze {words.name(view, event.owner)}'s {what}.", place)
    if event.died and unit.owner == seat:
        yield _lost(f"Your {unit.kind.title} dies in the attack.", unit.tile, unit.kind.title)


def _lost(text: str, tile: int, what: str) -> ReportLine:
    return ReportLine(LineKind.LOST, text, board.xy(tile), losses=(what.capitalize(),))


def _kind(who: int, seat: int) -> LineKind:
    return LineKind.WON if who == seat else LineKind.SEEN
