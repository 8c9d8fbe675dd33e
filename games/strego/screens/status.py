"""The status phase: its menu, the accounts and the tax rate (SG-95, SG-96, SG-98)."""

from collections.abc import Sequence

from formats.strego import HEIGHT, WIDTH
from games.strego import palette
from games.strego.rules import board, economy
from games.strego.rules.actions import Action, Done, Tax
from games.strego.rules.figures import FACILITIES, PRINCE, TITLES, Good
from games.strego.rules.state import MAX_TAX_RATE, View
from games.strego.screens import commands, shop, words
from games.strego.screens.display import Display, is_fire, is_repeat
from games.strego.tiles import TILE
from retro.ui.controls import is_back, way
from retro.ui.words import counted
from vga import Pixels, Rect

_INFO, _WAGES, _FARM, _TAXES, _FORTIFY, _CONTINUE = _ITEMS = (
    "Get info",
    "Workers' wages",
    "Build and farm",
    "Raise taxes",
    "Train and fortify",
    "Continue",
)
_MENU, _WINDOW = Rect.sized(4, 24, 156, 126), Rect.sized(168, 32, 9 * TILE, 7 * TILE)


class Status:
    """For one turn. The menu has a window on the map, round the tile `home`."""

    def __init__(self, display: Display, home: int) -> None:
        self._display = display
        self._home = home
        self._at = 0
        self._open: shop.Shop | _Taxes | None = None
        self._scene: Pixels | None = None
        """Nothing on the map changes in this phase."""

    async def ask(self) -> Action:
        display = self._display
        while True:
            if self._open and (wish := await self._open.ask()) is not None:
                return wish
            self._open = None
            self._draw()
            control = await display.next()
            right, down = way(control)
            self._at = (self._at + down) % len(_ITEMS)
            action: Action | None = None
            if is_back(control) or (right and not is_repeat(control)):
                action = await commands.game_menu(display)
            elif is_fire(control):
                action = await self._choose(_ITEMS[self._at])
            if action is not None:
                return action

    async def _choose(self, item: str) -> Done | None:
        display = self._display
        if item == _CONTINUE:
            ruin = economy.faces_ruin(display.view)
            return None if ruin and not await commands.ask_first(display, "Debt", f"{shop.RUIN} Go on?") else Done()
        if item == _TAXES:
            self._open = _Taxes(display)
        elif item in (_FARM, _FORTIFY):
            self._open = shop.Shop(display, item, shop.FARM if item == _FARM else shop.FORTIFY)
        else:
            display.page(item)
            (_draw_info if item == _INFO else _draw_wages)(display)
            display.panel("Status", shop.purse(display.view), hint="Fire: back")
            await display.wait_for_fire()
        return None

    def _draw(self) -> None:
        display, view = self._display, self._display.view
        pen, (x, y) = palette.SEAT_PENS[view.to_move], board.xy(self._home)
        columns, rows = _WINDOW.width // TILE, _WINDOW.height // TILE
        left, top = max(0, min(WIDTH - columns, x - columns // 2)), max(0, min(HEIGHT - rows, y - rows // 2))
        display.page(words.styled(view, view.to_move))
        display.menu(_MENU, _ITEMS, self._at, pen)
        display.screen.bar(_WINDOW.inset(-2), palette.DESERT)
        if self._scene is None:
            self._scene = display.tiles.scene(view, left, top, columns, rows)
        display.screen.put_image(_WINDOW.left, _WINDOW.top, self._scene)
        display.panel("Status", shop.purse(view), *_goal(view), hint="↑↓ and fire   ←→ save, load, quit")


class _Taxes:
    def __init__(self, display: Display) -> None:
        self._display = display

    async def ask(self) -> Tax | None:
        display, view = self._display, self._display.view
        rate = view.mover.tax_rate
        while True:
            display.page(_TAXES)
            for y, text, pen, scale in (
                (34, "▲", palette.DESERT, 2),
                (58, f"{rate}%", palette.WHITE, 4),
                (96, "▼", palette.DESERT, 2),
            ):
                display.centre(y, text, pen, scale)
            display.centre(128, "Only cities pay taxes, and they", palette.SKIN)
            display.centre(140, "pay little if you ask too much.", palette.SKIN)
            cities = counted(len(view.cities(view.to_move)), "city")
            display.panel("Status", shop.purse(view), f"You have {cities}.", hint="↑↓ change the rate   Fire: back")
            control = await display.next()
            if is_fire(control) or is_back(control):
                return None
            if (wanted := max(0, min(MAX_TAX_RATE, rate - way(control)[1]))) != rate:
                return Tax(wanted)


def _goal(view: View) -> tuple[str, str]:
    rank = view.mover.title + 1
    wanted = view.figures.title(rank)
    terms = f"{TITLES[rank]}: {counted(wanted.cities, 'city')}, {wanted.funds:,} gold"
    if rank == 1 and not any(view.placed(view.to_move, good) or view.mover.unplaced[good] for good in FACILITIES):
        return f"For {terms}", f"To earn gold: {_FARM}"
    return f"For {terms}", "and the Black Knight's death" * (rank == PRINCE and view.castle > 0)


def _draw_info(display: Display) -> None:
    view, accounts = display.view, display.view.mover.accounts
    for n, good in enumerate((*FACILITIES, Good.MAIN)):
        top, number = 17 + n * TILE, accounts.numbers[good]
        label, gold = counted(number, good.title), number * view.figures.of(good).income
        if good == Good.MAIN:
            label, gold = "City taxes", accounts.city_taxes
        display.screen.put_image(32, top, display.tiles.picture(good, view.to_move))
        _entries(display, top + 4, [(label, gold)], palette.WHITE if gold else palette.MOUNTAIN)
    _total(display, 150, "Gross revenue", accounts.gross)


def _draw_wages(display: Display) -> None:
    view, accounts = display.view, display.view.mover.accounts
    costs = [("Workers' wages", -accounts.wages), ("Royal tax", -accounts.royal_tax), ("Interest", -accounts.interest)]
    _entries(display, 32, [("Gross revenue", accounts.gross), *costs], palette.WHITE)
    _total(display, 98, "Net income", accounts.net)
    _entries(display, 130, [("Debt limit", economy.debt_limit(view, view.to_move))], palette.SKIN)


def _entries(display: Display, top: int, entries: Sequence[tuple[str, int]], pen: int) -> None:
    for n, (label, gold) in enumerate(entries):
        display.text(56, top + n * TILE, label, pen)
        display.right(280, top + n * TILE, f"{gold:,}", pen)


def _total(display: Display, top: int, label: str, gold: int) -> None:
    display.screen.bar(Rect(56, top - 4, 279, top - 4), palette.DESERT)
    _entries(display, top, [(label, gold)], palette.YELLOW)
