"""The overview of the whole continent (SG-94), and choosing a tile on it (SG-103)."""

from formats.strego import HEIGHT, WIDTH
from games.strego import palette
from games.strego.rules import board
from games.strego.rules.figures import FACILITIES, TITLES, Good
from games.strego.rules.placement import Mask
from games.strego.rules.state import MAX_NAME_LENGTH, View
from games.strego.screens import words
from games.strego.screens.display import BACK_BUTTON, MAIN_AREA, Display, goes_on, is_click, is_fire
from games.strego.tiles import OVERVIEW_TILE, pips
from retro.ui.controls import Click, Hover, is_back, is_key, way
from retro.ui.words import counted
from vga import Rect

_STRIDE = 4
_SIDE = MAIN_AREA._replace(left=WIDTH * OVERVIEW_TILE)


def draw(display: Display) -> None:
    """Draw the map, with every player's standing beside it."""
    view, screen = display.view, display.screen
    _draw_map(display)
    screen.bar(_SIDE, palette.BLACK)
    for seat, player in enumerate(view.players, 1):
        top = 39 * seat - 37
        indent = 4 if len(player.name) < MAX_NAME_LENGTH else 0
        display.text(_SIDE.left + indent, top, player.name, palette.SEAT_PENS[seat])
        if display.tiles.has_pips:
            screen.put_image(_SIDE.left, top + 9, pips(seat).T)
        cities, gold = counted(len(view.cities(seat)), "city"), f"{player.funds:,}"
        title = TITLES[player.title] if player.title else "No title"
        lines = ("is out",) if player.out else (title, cities, gold)
        for n, line in enumerate(lines, 1):
            display.text(_SIDE.left + 4, top + 9 * n, line, palette.MOUNTAIN)


def _draw_map(display: Display) -> None:
    display.screen.put_image(0, 0, display.tiles.overview(display.view, display.lit))
    if display.tiles.has_pips:
        for seat in range(1, len(display.view.players) + 1):
            for x, y in map(board.xy, display.view.cities(seat)):
                display.screen.put_image(x * OVERVIEW_TILE - 2 * seat, y * OVERVIEW_TILE - 1, pips(seat))


def holdings(view: View, seat: int) -> tuple[str, str]:
    """Return two lines about what a seat has: gold and cities, and facilities and troops."""
    facilities = sum(view.placed(seat, good) for good in FACILITIES)
    soldiers, knights = (counted(view.placed(seat, good), good.title) for good in (Good.SOLDIER, Good.KNIGHT))
    return (
        f"Gold {view.players[seat - 1].funds:,}   {counted(len(view.cities(seat)), 'city')}",
        f"{counted(facilities, 'facility')}, {soldiers}, {knights}",
    )


async def show(display: Display, phase: str, seat: int, round_: int) -> None:
    """Show the overview with a seat's holdings in the panel, until fire is pressed."""
    lines = holdings(display.view, seat)
    display.controls.guard()
    while True:
        draw(display)
        display.panel(phase, *lines, hint="Fire or SPACE goes on", seat=seat, round_=round_)
        while (control := await display.next(display.until_flash)) is None:
            _draw_map(display)
        if goes_on(control):
            return


async def choose_tile(display: Display, tile: int, seat: int, sites: Mask | None) -> int | None:
    """Let the player steer a frame over the overview. Return the tile that he chooses, or None if he goes back."""
    screen = display.screen
    x, y = board.xy(tile)
    while True:
        draw(display)
        tile = y * WIDTH + x
        with screen.viewport(MAIN_AREA._replace(right=_SIDE.left - 1)):
            if sites is not None and display.lit:
                dots = sites.repeat(OVERVIEW_TILE, 0).repeat(OVERVIEW_TILE, 1)
                dots[1::OVERVIEW_TILE] = dots[:, 1::OVERVIEW_TILE] = False
                screen.stencil(0, 0, dots, palette.WHITE)
            spot = Rect.sized(x * OVERVIEW_TILE, y * OVERVIEW_TILE, OVERVIEW_TILE, OVERVIEW_TILE)
            for by, pen in ((-3, palette.BLACK), (-4, palette.WHITE), (-5, palette.BLACK)):
                screen.rectangle(spot.inset(by), pen)
        under = f"{words.coordinates(tile)} {words.under_cursor(display.view, tile)}"
        legend = "Sites for the good in hand flash." if sites is not None else ""
        display.panel(
            "Whole map", legend, under, hint="Steer the frame; fire goes there", seat=seat, buttons=BACK_BUTTON
        )
        control = await display.next(display.until_flash)
        if isinstance(control, Click | Hover) and control.x < _SIDE.left and control.y <= _SIDE.bottom:
            x, y = control.x // OVERVIEW_TILE, control.y // OVERVIEW_TILE
            if is_click(control):
                return y * WIDTH + x
        if is_fire(control):
            return tile
        if is_back(control) or is_key(control, "M"):
            return None
        right, down = way(control)
        x, y = max(0, min(WIDTH - 1, x + right * _STRIDE)), max(0, min(HEIGHT - 1, y + down * _STRIDE))
