"""Words what a team saw of one action as lines for its report and its log (BW-171). A place is one hex."""

from collections.abc import Iterator, Sequence

from games.boardwarfare.rules import events, score
from games.boardwarfare.rules.events import Event
from games.boardwarfare.rules.hexes import distance
from games.boardwarfare.rules.state import TEAM_NAMES, Morale, Unit, View
from retro.rules.report_line import LineKind, ReportLine

_MAX_LABEL_DISTANCE = 2
"""How near a label must lie to be taken for a city's name."""
_CAUSES = {"combat": "", "bombardment": " by fire", "mines": " by mines", "no retreat": ", cut off"}
_WORKS = {
    "road": "built a road",
    "bridge": "built a bridge",
    "demolish": "destroyed a road",
    "airfield": "built an airfield",
    "fortify": "fortified a hex",
    "mine": "laid mines",
    "defuse": "defused mines",
}


def report(seen: Sequence[Event], view: View, seat: int) -> Iterator[ReportLine]:
    """Yield the lines for the events that a seat saw. `view` is its own, after them."""
    for event in seen:
        match event.what:
            case events.Hurt(unit, left, cause) if left < unit.strength:
                yield _loss(unit, left, _CAUSES[cause], seat)
            case events.Intercepted(_, aircraft, left) if left < aircraft.strength:
                yield _loss(aircraft, left, " in the air", seat)
            case events.Moved(unit, _, _, "retreat"):
                verb = "was routed" if unit.morale == Morale.ROUTED else "retreated"
                yield ReportLine(_kind_of_harm(unit, seat), f"{_name(unit, seat)} {verb}", (unit.hex,))
            case events.Worked(hex_, job) if view.to_move != seat:
                yield ReportLine(LineKind.SEEN, f"{TEAM_NAMES[view.to_move]} {_WORKS[job]}", (hex_,))
            case events.CityChanged(hex_, before, owner):
                yield _city(view, hex_, before, owner, seat)
            case events.Blockaded(hex_):
                yield ReportLine(LineKind.LOST, "Your reinforcements are blocked", (hex_,))
            case events.Resigned(team):
                yield ReportLine(LineKind.SEEN, f"{TEAM_NAMES[team]} resigned")
    moves = [event.what for event in seen if isinstance(event.what, events.Moved) and event.what.gait != "retreat"]
    if moves and moves[0].unit.team != seat:
        yield _move(moves[0], moves[-1], seat)


def _name(unit: Unit, seat: int) -> str:
    return unit.kind.title if unit.team == seat else f"{TEAM_NAMES[unit.team]} {unit.kind.title}"


def _kind_of_harm(unit: Unit, seat: int) -> LineKind:
    return LineKind.LOST if unit.team == seat else LineKind.WON


def _loss(unit: Unit, left: int, cause: str, seat: int) -> ReportLine:
    harm = f"lost {unit.strength - left}" if left else "destroyed"
    losses = (unit.kind.title,) if unit.team == seat and not left else ()
    return ReportLine(_kind_of_harm(unit, seat), f"{_name(unit, seat)} {harm}{cause}", (unit.hex,), losses)


def _move(first: events.Moved, last: events.Moved, seat: int) -> ReportLine:
    """Return one line for all the steps of an enemy's move, at the place where it was last seen."""
    verb = "left sight" if last.end is None else "appeared" if first.start is None else "moved"
    # A line that went on from its own place would replace itself.
    start = () if first.start is None or first.start == last.unit.hex else (first.start,)
    return ReportLine(LineKind.SEEN, f"{_name(last.unit, seat)} {verb}", (last.unit.hex,), moved_from=start)


def _city(view: View, hex_: int, before: int, owner: int, seat: int) -> ReportLine:
    city = next(city for city in score.cities(view.terrain) if hex_ in city)
    labels = [(min(distance(place, each) for each in city), text) for place, text in view.art.labels]
    name = min((label for label in labels if label[0] <= _MAX_LABEL_DISTANCE), default=(0, "a city"))[1]
    if owner == seat:
        return ReportLine(LineKind.WON, f"You took {name}", (hex_,))
    text = f"{TEAM_NAMES[owner]} took {name}" if owner else f"Nobody holds {name}"
    return ReportLine(LineKind.LOST if before == seat else LineKind.SEEN, text, (hex_,))
