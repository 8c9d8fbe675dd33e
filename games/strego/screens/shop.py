"""The two shops: Build and farm, and Train and fortify (SG-30, SG-97)."""

from typing import NamedTuple

from games.strego import palette
from games.strego.rules import economy, placement
from games.strego.rules.actions import Action, Buy, Return
from games.strego.rules.figures import FACILITIES, TROOPS, Good
from games.strego.rules.state import PAR, View
from games.strego.screens.display import BACK_BUTTON, MAIN_AREA, Display, is_fire, pointed_row
from games.strego.tiles import TILE
from retro.ui.controls import Click, Control, is_back, way
from retro.ui.widgets import right_text
from vga import FONT_8X8, Canvas, Rect

RUIN_WARNING = "Beware: the next accounts will ruin you!"
_TOP = 30
_USES = {
    Good.MILL: "On grass.",
    Good.FISHERY: "On grass or wood, beside water.",
    Good.SAWMILL: "In a wood.",
    Good.PLANTATION: "On grass or wood.",
    Good.MINE: "On a mountain.",
    Good.CROP: "On grass.",
    Good.FIELD: "On grass.",
    Good.DISTRICT: "One levels, one builds. A city takes 48.",
    Good.CHURCH: "A city needs one in its rings.",
    Good.MAIN: "It comes last, and founds the city.",
    Good.WALL: "On levelled ground. It stops all troops.",
    Good.ROAD: "It speeds all troops, and spans rivers.",
}


_COLUMNS = {200: "Price", 256: "Owned", 316: "Bought"}
_LESS, _MORE = Rect.sized(262, 2, 14, 12), Rect.sized(280, 2, 14, 12)
"""Where the mouse's two buttons are in a row."""


class Row(NamedTuple):
    """A row of a shop: a good, and how many of it one push buys."""

    good: Good
    lot: int = 1


FARM = tuple(map(Row, FACILITIES))
FORTIFY = (Row(Good.DISTRICT), Row(Good.DISTRICT, 12), *(Row(good) for good in Good if good > Good.DISTRICT))


class Shop:
    """A shop's screen, which lists goods with their prices."""

    def __init__(self, display: Display, heading: str, rows: tuple[Row, ...]) -> None:
        self._display = display
        self._heading = heading
        self._rows = rows
        self._at = 0
        self._pending: list[Action] = []
        """The actions still to be given for a row that buys several at once."""

    async def ask(self) -> Action | None:
        """Return the next purchase or return, or None when the player leaves the shop."""
        display = self._display
        if display.message:
            self._pending = []
        while not self._pending:
            self._draw()
            control = await display.next()
            if is_fire(control) or is_back(control):
                return None
            right, down = way(control)
            room = Rect.sized(0, _TOP, MAIN_AREA.width, TILE * len(self._rows))
            if (row := pointed_row(control, room, len(self._rows))) is not None:
                self._at = row
                right = _clicked_sign(control)
            good, lot = self._rows[self._at]
            self._at = (self._at + down) % len(self._rows)
            if right:
                bought = sum(purchase == good for purchase, _ in display.view.purchases)
                self._pending += [Buy(good)] * lot if right > 0 else [Return(good)] * max(1, min(lot, bought))
        return self._pending.pop()

    def _draw(self) -> None:
        display, view = self._display, self._display.view
        display.page(self._heading)
        for right, column in _COLUMNS.items():
            display.right(right, 19, column, palette.DESERT)
        for n, (good, lot) in enumerate(self._rows):
            row = Rect.sized(0, _TOP + n * TILE, MAIN_AREA.width, TILE)
            if n == self._at:
                paper, pen = palette.SEAT_PENS[view.to_move], palette.BLACK
            elif economy.why_not_buy(view, good):
                paper, pen = palette.SEA, palette.MOUNTAIN
            else:
                paper, pen = palette.SEA, palette.WHITE
            name = good.title.capitalize() if lot == 1 else f"{lot} {good.title}s"
            counts = (str(view.placed(view.to_move, good) or "-"), str(view.mover.unplaced[good])) if lot == 1 else ()
            display.screen.stamp(
                row, _draw_row, row, paper, pen, name, (f"{economy.price(view, good) * lot:,}", *counts)
            )
            display.screen.put_image(4, row.top, display.tiles.picture(good, view.to_move, 1 if lot > 1 else 0))
            if display.uses_mouse:
                for sign, rect in (("-", _LESS), ("+", _MORE)):
                    display.draw_button(rect.moved(0, row.top), sign)
        if not display.message and economy.faces_ruin(view):
            display.message = RUIN_WARNING
        about = _about(view, self._rows[self._at].good)
        display.panel("Status", funds_line(view), *about, hint="→ buy   ← take back   Fire: back", buttons=BACK_BUTTON)


def _clicked_sign(control: Control | None) -> int:
    """Return 1 for a click on a row's plus, -1 for one on its minus, and else 0."""
    if not isinstance(control, Click):
        return 0
    return _MORE.holds(control.x, _MORE.top) - _LESS.holds(control.x, _LESS.top)


def _draw_row(screen: Canvas, row: Rect, paper: int, pen: int, name: str, numbers: tuple[str, ...]) -> None:
    screen.bar(row, paper)
    screen.text(26, row.top + 4, name, pen, FONT_8X8)
    for right, number in zip(_COLUMNS, numbers, strict=False):
        right_text(screen, right - 1, row.top + 4, number, pen, FONT_8X8)


def funds_line(view: View) -> str:
    """Return the panel's line about the player's gold and debt limit."""
    return f"Gold {view.mover.funds:,}   Debt limit {economy.debt_limit(view, view.to_move):,}"


def _about(view: View, good: Good) -> tuple[str, ...]:
    stats = view.figures.of(good)
    if good in TROOPS:
        return f"Strength {stats.strength}, MP {stats.mp}, wages {stats.wages}.", _about_mustering(view)
    if good == Good.MAIN and stats.surcharge:
        first = max(1, stats.price * view.market[good] // PAR)
        return _USES[good], f"Surcharge {economy.price(view, good) - first:,}: {stats.surcharge}% for each owned."
    if good in FACILITIES:
        return f"Yields {stats.income:,} a round, less {stats.wages:,} wages.", _USES[good]
    return (_USES[good],)


def _about_mustering(view: View) -> str:
    """Return where troops go, or a warning if they outnumber the levelled tiles and the districts in hand."""
    if view.cities(view.to_move):
        room = int(placement.sites(view, Good.KNIGHT).sum()) + view.mover.unplaced[Good.DISTRICT]
        if room < max(1, sum(view.mover.unplaced[good] for good in TROOPS)):
            return "Nowhere to stand! Buy a district each."
    return "On levelled ground near your city."
