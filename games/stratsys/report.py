"""Words a game's events for each team's report and log (SS-54)."""

from collections.abc import Iterator, Sequence

from games.stratsys.rules.actions import Event, Fired, Moved, Resigned
from games.stratsys.rules.state import View
from retro.rules.report_line import LineKind, ReportLine


def report(events: Sequence[Event], view: View, team: int) -> Iterator[ReportLine]:
    """Yield a team's lines for one action: every shot, and the enemy's moves, with one line for a whole walk."""
    for event in events:
        match event:
            case Fired():
                yield _shot(event, view, team)
            case Moved(unit=unit, to=(x, y)) if unit.team != team:
                text = f"Their {view.name_of(unit)} moved to {x},{y}"
                yield ReportLine(LineKind.SEEN, text, (x, y), moved_from=unit.square)
            case Resigned():
                yield ReportLine(LineKind.SEEN, f"Team {event.team} resigned")


def _shot(shot: Fired, view: View, team: int) -> ReportLine:
    unit, target, place = view.name_of(shot.unit), view.name_of(shot.target), shot.target.square
    if shot.unit.team == team:
        if shot.hit:
            return ReportLine(LineKind.WON, f"Your {unit} destroyed their {target}", place)
        return ReportLine(LineKind.SEEN, f"Your {unit} missed their {target}", place)
    if shot.hit:
        return ReportLine(LineKind.LOST, f"Lost your {target} to their {unit}", place, losses=(target,))
    return ReportLine(LineKind.SEEN, f"Their {unit} missed your {target}", place)
