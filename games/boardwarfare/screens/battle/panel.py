"""The side panel: tallies, the selected unit and its target, the odds, and the graph (BW-123, BW-124).

Each `draw_` function hands plain values to a `_paint_` function through `Canvas.stamp`, which caches the pixels.
"""

from games.boardwarfare.art import theme
from games.boardwarfare.rules import combat, weather
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, Morale, Unit, View
from games.boardwarfare.rules.stats import MP, Kind
from games.boardwarfare.screens.battle.words import number
from games.boardwarfare.ui import layout
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.parts import well
from retro.ui.widgets import centre_text, right_text, wrap
from vga import FONT_8X8, Canvas, Rect

_MIN_GRAPH_TURNS, _MAX_GRAPH_TURNS = 10, 150


def draw_tallies(screen: Canvas, view: View, area: Rect = layout.TALLIES) -> None:
    """Draw each team's number of units, strength and score."""
    screen.stamp(area.inset(-1), _paint_tallies, area, tuple((t.units, t.strength, t.score) for t in view.tallies))


def _paint_tallies(screen: Canvas, area: Rect, tallies: tuple[tuple[int, int, int], ...]) -> None:
    well(screen, area)
    rights = [area.left + x for x in (78, 126, 176)]
    for right, heading in zip(rights, ("Units", "Str.", "Score"), strict=True):
        right_text(screen, right, area.top + 2, heading, theme.LIGHT_GREY, FONT_8X8)
    for team, tally in zip(TEAMS, tallies, strict=True):
        row = Rect.sized(area.left, area.top + 16 * team - 4, area.width, 16)
        screen.bar(row, theme.DARK_TEAM_COLOURS[team])
        screen.text(row.left + 3, row.top, TEAM_NAMES[team], theme.WHITE)
        for right, value in zip(rights, tally, strict=True):
            right_text(screen, right, row.top, str(value), theme.WHITE)


def draw_card(context: Context, area: Rect, view: View, unit: Unit | None, placeholder: str) -> None:
    """Draw a unit's marker, name and stats, or the placeholder if there is no unit."""
    screen = context.screen
    if unit is None:
        screen.stamp(area.inset(-1), _paint_placeholder, area, placeholder)
        return
    stats = view.type_of(unit)
    own = unit.team == view.seat
    move = number(unit.mp, MP) if own else str(stats.move)
    if air := weather.air_range(view, unit):
        move += f" air {air}"
    morale = "" if unit.morale == Morale.STEADY else f"{unit.morale.name.title()} "
    rows = (
        ("MP" if own else "Move", move),
        ("Strength", f"{morale}{unit.strength}/{stats.defence}"),
        ("Attack", f"{number(combat.full_attack(view, unit))} range {stats.range}"),
        ("Defence", str(unit.strength)),
        ("With terrain", number(combat.defence(view, unit))),
    )
    screen.stamp(area.inset(-1), _paint_card, area, unit.team, unit.kind, rows)
    context.draw_marker(area.left + 15, area.top + 14, unit, view)


def _paint_placeholder(screen: Canvas, area: Rect, text: str) -> None:
    well(screen, area)
    centre_text(screen, area, text, theme.GREY, FONT_8X8)


def _paint_card(screen: Canvas, area: Rect, team: int, kind: Kind, rows: tuple[tuple[str, str], ...]) -> None:
    well(screen, area)
    screen.bar(area._replace(bottom=area.top + 27), theme.DARK_TEAM_COLOURS[team])
    lines = wrap(kind.title, 18)
    for n, line in enumerate(lines):
        screen.text(area.left + 32, area.top + 15 - 5 * len(lines) + 10 * n, line, theme.WHITE, FONT_8X8)
    for n, (label, value) in enumerate(rows):
        screen.text(area.left + 3, area.top + 32 + 10 * n, label, theme.LIGHT_GREY, FONT_8X8)
        right_text(screen, area.right - 3, area.top + 32 + 10 * n, value, theme.YELLOW, FONT_8X8)


def draw_odds(screen: Canvas, odds: str, distance: int | None) -> None:
    """Draw the odds of an attack and the distance to its target. Either may be missing."""
    screen.stamp(layout.ODDS.inset(-1), _paint_odds, odds, distance)


def _paint_odds(screen: Canvas, odds: str, distance: int | None) -> None:
    area = layout.ODDS
    well(screen, area)
    if odds:
        screen.text(area.left + 3, area.top + 3, f"Odds {odds}", theme.YELLOW)
    if distance:
        right_text(screen, area.right - 3, area.top + 7, f"Dist. {distance}", theme.LIGHT_GREY, FONT_8X8)


def draw_graph(screen: Canvas, view: View, area: Rect = layout.GRAPH) -> None:
    """Draw each team's score as a thick line and its strength as a thin one, turn by turn."""
    screen.stamp(area.inset(-1), _paint_graph, area, tuple(view.history[-_MAX_GRAPH_TURNS:]), view.winners is not None)


def _paint_graph(screen: Canvas, area: Rect, history: tuple[tuple[int, ...], ...], game_over: bool) -> None:
    well(screen, area)
    highest = max((max(turn) for turn in history), default=0)
    for left, label, thickness in ((2, "Score", 3), (58, "Strength", 1)):
        screen.bar(Rect.sized(area.left + left, area.top + 5 - thickness // 2, 8, thickness), theme.WHITE)
        screen.text(area.left + left + 10, area.top + 2, label, theme.LIGHT_GREY, FONT_8X8)
    right_text(screen, area.right - 2, area.top + 2, str(highest), theme.LIGHT_GREY, FONT_8X8)
    plot = area.inset(3)._replace(top=area.top + 13)
    # Dark lines need a light background.
    screen.bar(plot.inset(-2), theme.LIGHT_GREY)
    span = max(1 if game_over else _MIN_GRAPH_TURNS, len(history) - 1)
    colours = [theme.TEAM_COLOURS[team] for team in TEAMS] + [theme.DARK_TEAM_COLOURS[team] for team in TEAMS]
    for series, colour in reversed(list(enumerate(colours))):
        points = [
            (plot.left + n * (plot.width - 1) // span, plot.bottom - turn[series] * (plot.height - 1) // (highest or 1))
            for n, turn in enumerate(history)
        ]
        screen.polyline(points[:1] + points, colour, thick=series < len(TEAMS))
