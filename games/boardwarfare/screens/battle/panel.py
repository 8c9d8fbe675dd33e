"""The side panel: tallies, the selected unit and its target, and the graph (BW-123, BW-124)."""

from games.boardwarfare.art import look
from games.boardwarfare.rules import combat, weather
from games.boardwarfare.rules.figures import MP, Kind
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, Morale, Unit, View
from games.boardwarfare.screens.battle.words import number
from games.boardwarfare.ui import layout
from games.boardwarfare.ui.context import Context, well
from retro.ui.widgets import centre_text, right_text, wrap
from vga import FONT_8X8, Canvas, Rect

GRAPH_TURNS = 150
_LEAST_TURNS = 10


def tallies(screen: Canvas, view: View, area: Rect = layout.TALLIES) -> None:
    screen.stamp(area.inset(-1), _tallies, area, tuple((t.units, t.strength, t.score) for t in view.tallies))


def _tallies(screen: Canvas, area: Rect, teams: tuple[tuple[int, int, int], ...]) -> None:
    well(screen, area)
    rights = [area.left + x for x in (78, 126, 176)]
    for right, heading in zip(rights, ("Units", "Str.", "Score"), strict=True):
        right_text(screen, right, area.top + 2, heading, look.LIGHT_GREY, FONT_8X8)
    for team, tally in zip(TEAMS, teams, strict=True):
        row = Rect.sized(area.left, area.top + 16 * team - 4, area.width, 16)
        screen.bar(row, look.DARK_TEAM_COLOURS[team])
        screen.text(row.left + 3, row.top, TEAM_NAMES[team], look.WHITE)
        for right, figure in zip(rights, tally, strict=True):
            right_text(screen, right, row.top, str(figure), look.WHITE)


def card(context: Context, area: Rect, view: View, unit: Unit | None, empty: str) -> None:
    screen = context.screen
    if unit is None:
        screen.stamp(area.inset(-1), _no_card, area, empty)
        return
    figures, own = view.type_of(unit), unit.team == view.seat
    state = "" if unit.morale == Morale.STEADY else unit.morale.name.title()
    air = weather.air_range(view, unit)
    rows = (
        ("MP" if own else "Move", (number(unit.mp, MP) if own else str(figures.move)) + f" air {air}" * bool(air)),
        ("Strength", f"{state} {unit.strength}/{figures.defence}".strip()),
        ("Attack", f"{number(combat.full_attack(view, unit))} range {figures.range}"),
        ("Defence", str(unit.strength)),
        ("With terrain", number(combat.defence(view, unit))),
    )
    screen.stamp(area.inset(-1), _card, area, unit.team, unit.kind, rows)
    context.marker(area.left + 15, area.top + 14, unit, view)


def _no_card(screen: Canvas, area: Rect, text: str) -> None:
    well(screen, area)
    centre_text(screen, area, text, look.GREY, FONT_8X8)


def _card(screen: Canvas, area: Rect, team: int, kind: Kind, rows: tuple[tuple[str, str], ...]) -> None:
    well(screen, area)
    screen.bar(area._replace(bottom=area.top + 27), look.DARK_TEAM_COLOURS[team])
    lines = wrap(kind.title, 18)
    for n, line in enumerate(lines):
        screen.text(area.left + 32, area.top + 15 - 5 * len(lines) + 10 * n, line, look.WHITE, FONT_8X8)
    for n, (label, figure) in enumerate(rows):
        screen.text(area.left + 3, area.top + 32 + 10 * n, label, look.LIGHT_GREY, FONT_8X8)
        right_text(screen, area.right - 3, area.top + 32 + 10 * n, figure, look.YELLOW, FONT_8X8)


def odds(screen: Canvas, text: str, apart: int | None) -> None:
    screen.stamp(layout.ODDS.inset(-1), _odds, text, apart)


def _odds(screen: Canvas, text: str, apart: int | None) -> None:
    area = layout.ODDS
    well(screen, area)
    if text:
        screen.text(area.left + 3, area.top + 3, f"Odds {text}", look.YELLOW)
    if apart:
        right_text(screen, area.right - 3, area.top + 7, f"Dist. {apart}", look.LIGHT_GREY, FONT_8X8)


def graph(screen: Canvas, view: View, area: Rect = layout.GRAPH) -> None:
    screen.stamp(area.inset(-1), _graph, area, tuple(view.history[-GRAPH_TURNS:]), view.winners is not None)


def _graph(screen: Canvas, area: Rect, history: tuple[tuple[int, ...], ...], over: bool) -> None:
    well(screen, area)
    highest = max((max(turn) for turn in history), default=0)
    for left, label, thickness in ((2, "Score", 3), (58, "Strength", 1)):
        screen.bar(Rect.sized(area.left + left, area.top + 5 - thickness // 2, 8, thickness), look.WHITE)
        screen.text(area.left + left + 10, area.top + 2, label, look.LIGHT_GREY, FONT_8X8)
    right_text(screen, area.right - 2, area.top + 2, str(highest), look.LIGHT_GREY, FONT_8X8)
    plot = area.inset(3)._replace(top=area.top + 13)
    # Dark lines need a light ground.
    screen.bar(plot.inset(-2), look.LIGHT_GREY)
    span = max(1 if over else _LEAST_TURNS, len(history) - 1)
    inks = [look.TEAM_COLOURS[team] for team in TEAMS] + [look.DARK_TEAM_COLOURS[team] for team in TEAMS]
    for series, ink in reversed(list(enumerate(inks))):
        points = [
            (plot.left + n * (plot.width - 1) // span, plot.bottom - turn[series] * (plot.height - 1) // (highest or 1))
            for n, turn in enumerate(history)
        ]
        screen.polyline(points[:1] + points, ink, thick=series < len(TEAMS))
