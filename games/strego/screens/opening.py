"""The overview that opens a turn, with the report of what the others did, and the log (SG-94, SG-104)."""

from formats.strego import WIDTH
from games.strego import palette
from games.strego.screens import overview
from games.strego.screens.cursor import Cursor
from games.strego.screens.display import MAIN_AREA, PANEL, Display, goes_on
from games.strego.tiles import OVERVIEW_TILE
from retro.rules.report_line import LineKind, Place
from retro.ui.controls import is_key, way
from retro.ui.report import ReportBox, show_log
from retro.ui.stick import FIRE
from vga import Rect

_COLOURS = {LineKind.LOST: palette.SKIN, LineKind.WON: palette.YELLOW, LineKind.SEEN: palette.WHITE}
_BOX = PANEL._replace(top=PANEL.top + 16, bottom=PANEL.top + 31)
_LOG = Rect.sized(272, PANEL.top + 32, 48, 8)


class Opening:
    """The first screen of a person's turn. The fire that leaves the overview leaves the report too."""

    def __init__(self, display: Display, seat: int) -> None:
        self._display, self._seat = display, seat
        self._box = report_box(display, seat)
        self._visit: Cursor | None = None
        """The cursor on the place that is being visited, or None while the whole map shows."""

    async def run(self) -> None:
        """Show the overview and the report, and visit places, until the player goes on."""
        display, box = self._display, self._box
        display.controls.guard()
        while True:
            self._draw()
            while (control := await display.next(display.until_flash)) is None:
                self._draw_map()
            if box.takes(control):
                self._go_to(box.handle(control))
            elif way(control)[1] > 0:
                self._go_to(box.next_place())
            elif way(control)[1] < 0:
                self._go_to(())
            elif is_key(control, "L") or way(control)[0] > 0:
                self._go_to(await ask_log(display, self._seat))
            elif goes_on(control):
                display.controls.guard()
                return

    def _go_to(self, place: Place) -> None:
        self._visit = Cursor(self._display, tile_of(place)) if place else None

    def _draw(self) -> None:
        display, seat = self._display, self._seat
        self._draw_map()
        gold, holdings = overview.holdings(display.view, seat)
        if self._box.lines:
            hint = "Fire goes on  ↓ visit" + ("  ↑ map" if self._visit else "")
            buttons = {"Go on": FIRE} | ({"Whole map": "Up"} if self._visit else {})
            display.panel("Your turn", holdings, hint=hint, seat=seat, buttons=buttons)
            self._box.draw()
        else:
            display.panel("Your turn", gold, holdings, hint="Fire or SPACE goes on", seat=seat, buttons={"Go on": FIRE})
        if display.session.log(seat).lines:
            display.right(_LOG.right + 1, _LOG.top, "→ Log", palette.MOUNTAIN)
            display.button(_LOG, "Log", "L")

    def _draw_map(self) -> None:
        """Draw the place that is being visited, or else the whole map with a frame round each place of the report."""
        if self._visit:
            self._visit.draw()
            return
        screen = self._display.screen
        overview.draw(self._display)
        with screen.viewport(MAIN_AREA._replace(right=WIDTH * OVERVIEW_TILE - 1)):
            for x, y in [line.place for line in self._box.lines if line.place]:
                spot = Rect.sized(x * OVERVIEW_TILE, y * OVERVIEW_TILE, OVERVIEW_TILE, OVERVIEW_TILE)
                screen.rectangle(spot.inset(-3), palette.WHITE if self._display.lit else palette.BLACK)


def report_box(display: Display, seat: int) -> ReportBox:
    """Return a box on the panel that holds a seat's report."""
    box = ReportBox(display.screen, _BOX, palette.PANEL_STYLE, _COLOURS, leading=0)
    box.show(display.session.log(seat).report)
    return box


async def ask_log(display: Display, seat: int) -> Place:
    """Show a seat's log. Return the place of the line that is chosen, or () if none is."""
    return await show_log(display.popups, display.session.log(seat).lines, _COLOURS)


def tile_of(place: Place) -> int:
    """Return the tile of a line's place."""
    x, y = place
    return y * WIDTH + x
