"""The side panel: tallies, the selected unit and its target, the odds, and the graph (BW-123, BW-124).

Each `draw_` function hands plain values to a `_paint_` function through `Canvas.stamp`, which caches the pixels.
"""

from collections.abc import Sequence

from games.boardwarfare.art import theme
from games.boardwarfare.rules import combat, score, weather
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, Morale, Unit, View, enemy_of
from games.boardwarfare.rules.stats import MP, Kind
from games.boardwarfare.screens.battle.words import number
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.layout import Layout
from games.boardwarfare.ui.parts import team_bar, well
from retro.ui.widgets import centre_text, right_text, wrap
from vga import Canvas, LineStyle, Rect

_MIN_GRAPH_TURNS, _MAX_GRAPH_TURNS = 10, 150
_PLOTS = ("Score", theme.TEAM_COLOURS), ("Strength", theme.DARK_TEAM_COLOURS)


def draw_tallies(screen: Canvas, layout: Layout, view: View, area: Rect | None = None) -> None:
    """Draw each team's number of units, strength and score."""
    area = area or layout.tallies
    tallies = tuple((tally.units, tally.strength, tally.score) for tally in view.tallies)
    screen.stamp(area.inset(-1), _paint_tallies, layout, area, tallies)


def _paint_tallies(screen: Canvas, layout: Layout, area: Rect, tallies: tuple[tuple[int, int, int], ...]) -> None:
    well(screen, area)
    rights = [area.left + x * area.width // 180 for x in (78, 126, 176)]
    for right, heading in zip(rights, ("Units", "Str.", "Score"), strict=True):
        right_text(screen, right, area.top + 2, heading, theme.LIGHT_GREY, layout.font)
    height = (area.height - layout.font.height - 4) // 2
    for team, tally in zip(TEAMS, tallies, strict=True):
        row = Rect.sized(area.left, area.bottom + 1 - height * (3 - team), area.width, height)
        top = row.top + (height - 16) // 2
        team_bar(screen, layout, row, team)
        screen.text(row.left + 3, top, TEAM_NAMES[team], theme.WHITE)
        for right, value in zip(rights, tally, strict=True):
            right_text(screen, right, top, str(value), theme.WHITE)


def draw_income(screen: Canvas, layout: Layout, view: View) -> None:
    """Draw how many cities the viewer owns, and the points a turn that those and his strength earn."""
    team = view.seat if view.seat in TEAMS else view.to_move
    cities = score.cities(view.terrain)
    owned = sum(view.cities[city[0]] == team for city in cities)
    lead = view.tallies[team - 1].strength - view.tallies[enemy_of(team) - 1].strength
    points = score.turn_points(view.cities.count(team), lead)
    screen.stamp(layout.income, _paint_income, layout, f"Cities {owned}/{len(cities)}", f"+{points}/turn")


def _paint_income(screen: Canvas, layout: Layout, cities: str, points: str) -> None:
    area = layout.income
    top = area.top + (area.height - layout.font.height) // 2
    screen.bar(area, theme.BLACK)
    screen.text(area.left + 3, top, cities, theme.LIGHT_GREY, layout.font)
    right_text(screen, area.right - 3, top, points, theme.YELLOW, layout.font)


def draw_card(context: Context, area: Rect, view: View, unit: Unit | None, placeholder: str) -> None:
    """Draw a unit's marker, name and stats, or the placeholder if there is no unit."""
    screen, layout = context.screen, context.layout
    if unit is None:
        screen.stamp(area.inset(-1), _paint_placeholder, layout, area, placeholder)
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
        ("Defence", f"{unit.strength}, here {number(combat.defence(view, unit))}"),
    )
    screen.stamp(area.inset(-1), _paint_card, layout, area, unit.team, unit.kind, rows)
    middle = _head_height(layout) // 2
    context.draw_marker(area.left + middle + 1, area.top + middle, unit, view)


def _head_height(layout: Layout) -> int:
    """Return the height of the strip of a card that holds the marker and the name."""
    return layout.selected.height - 4 * layout.line - layout.font.height // 2


def _paint_placeholder(screen: Canvas, layout: Layout, area: Rect, text: str) -> None:
    well(screen, area)
    centre_text(screen, area, text, theme.GREY, layout.font)


def _paint_card(
    screen: Canvas, layout: Layout, area: Rect, team: int, kind: Kind, rows: tuple[tuple[str, str], ...]
) -> None:
    font, head = layout.font, _head_height(layout)
    well(screen, area)
    team_bar(screen, layout, area._replace(bottom=area.top + head - 1), team)
    lines = wrap(kind.title, (area.width - head - 4) // 8)
    for n, line in enumerate(lines):
        top = area.top + (head + layout.line * (2 * n - len(lines))) // 2 + 1
        screen.text(area.left + head + 4, top, line, theme.WHITE, font)
    for n, (label, value) in enumerate(rows):
        top = area.top + head + 4 + layout.line * n
        screen.text(area.left + 3, top, label, theme.LIGHT_GREY, font)
        right_text(screen, area.right - 3, top, value, theme.YELLOW, font)


def draw_odds(screen: Canvas, layout: Layout, odds: str, distance: int | None, losses: Sequence[str]) -> None:
    """Draw the odds of an attack, the distance to its target and its mean losses. Any may be missing."""
    screen.stamp(layout.odds.inset(-1), _paint_odds, layout, odds, distance, tuple(losses))


def _paint_odds(screen: Canvas, layout: Layout, odds: str, distance: int | None, losses: tuple[str, ...]) -> None:
    area, font = layout.odds, layout.font
    well(screen, area)
    for n, line in enumerate(losses):
        screen.text(area.left + 3, area.bottom - (2 - n) * layout.line, line, theme.WHITE, font)
    if odds:
        screen.text(area.left + 3, area.top + 3, f"Odds {odds}", theme.YELLOW)
    if distance:
        right_text(
            screen, area.right - 3, area.top + 11 - font.height // 2, f"Dist. {distance}", theme.LIGHT_GREY, font
        )


def draw_graph(screen: Canvas, layout: Layout, view: View, area: Rect | None = None) -> None:
    """Draw the teams' scores and their strengths turn by turn, side by side and each to its own scale."""
    area = area or layout.graph
    history = tuple(view.history[-_MAX_GRAPH_TURNS:])
    screen.stamp(area.inset(-1), _paint_graph, layout, area, history, view.winners is not None)


def _paint_graph(
    screen: Canvas, layout: Layout, area: Rect, history: tuple[tuple[int, ...], ...], game_over: bool
) -> None:
    well(screen, area)
    span = max(1 if game_over else _MIN_GRAPH_TURNS, len(history) - 1)
    for n, (label, colours) in enumerate(_PLOTS):
        half = Rect.sized(area.left + n * area.width // 2, area.top, area.width // 2, area.height)
        series = {team: [turn[n * len(TEAMS) + team - 1] for turn in history] for team in TEAMS}
        highest = max(max(values, default=0) for values in series.values())
        caption = label if 8 * len(f"{label} {highest}") < half.width else f"{label[:3]}."
        screen.text(half.left + 2, half.top + 2, caption, theme.LIGHT_GREY, layout.font)
        right_text(
            screen, half.right - (5 if layout.is_large else 2), half.top + 2, str(highest), theme.WHITE, layout.font
        )
        plot = half.inset(4)._replace(top=half.top + layout.font.height + 6)
        # Dark lines need a light background.
        screen.bar(plot.inset(-2), theme.LIGHT_GREY)
        for y in (plot.top, plot.centre[1], plot.bottom):
            screen.line((plot.left, y), (plot.right, y), theme.GREY, LineStyle.DOTTED)
        for team in reversed(TEAMS):
            points = [
                (plot.left + turn * (plot.width - 1) // span, plot.bottom - value * (plot.height - 1) // (highest or 1))
                for turn, value in enumerate(series[team])
            ]
            screen.polyline(points[:1] + points, colours[team], thick=True)
