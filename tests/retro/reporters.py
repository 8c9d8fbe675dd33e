"""Small reporters for two games, so that tests of the shared parts do not depend on the games' own words."""

from games.stratsys.rules.actions import Fired
from games.wargame.rules.events import Battle, ChangedHands
from retro.rules.report_line import LineKind, ReportLine


def shots(events, view, seat):
    """StratSys: a line for each attack."""
    for event in events:
        if isinstance(event, Fired):
            name, is_own = view.name_of(event.target), event.target.team == seat
            kind = LineKind.SEEN if not event.hit else LineKind.LOST if is_own else LineKind.WON
            text = f"{view.name_of(event.unit)} {'destroys' if event.hit else 'misses'} {name}."
            yield ReportLine(kind, text, event.target.square, (name,) if event.hit and is_own else ())


def everything(events, view, seat):
    """WAR GAME: a line for every event that it is given, so that any leak shows."""
    assert view.seat == seat
    for event in events:
        is_loss = isinstance(event, ChangedHands) and event.loser == seat
        place = (event.zone,) if isinstance(event, Battle | ChangedHands) else ()
        yield ReportLine(LineKind.LOST if is_loss else LineKind.SEEN, repr(event), place, ("Zone",) * is_loss)
