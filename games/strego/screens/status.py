"""The status phase: its menu, the accounts and the tax rate (SG-95, SG-96, SG-98)."""

from collections.abc import Callable, Sequence
from enum import Enum

from formats.strego import HEIGHT, WIDTH
from games.strego import palette
from games.strego.rules import board, economy
from games.strego.rules.actions import Action, Done, Tax
from games.strego.rules.figures import FACILITIES, PRINCE, TITLES, Good
from games.strego.rules.state import MAX_TAX_RATE, View
from games.strego.screens import building, commands, passing, shop, words
from games.strego.screens.display import BACK_BUTTON, Display, is_click, is_fire, is_repeat, pointed_row
from games.strego.screens.orders import StandingOrders
from games.strego.tiles import TILE
from retro.ui.controls import is_back, is_key, way
from retro.ui.words import counted
from vga import Pixels, Rect


class _Item(Enum):
    """An item of the status menu, with its label."""

    INFO = "Get info"
    WAGES = "Workers' wages"
    FARM = "Build and farm"
    TAXES = "Raise taxes"
    FORTIFY = "Train and fortify"
    CONTINUE = "Continue"


_ITEMS = tuple(_Item)
_LABELS = tuple(item.value for item in _Item)
_ORDERS = building.COMMANDS | {"Z": "Pass until"}
_TAX_STRIDE = 5
_MENU, _WINDOW = Rect.sized(4, 24, 156, 126), Rect.sized(168, 32, 9 * TILE, 7 * TILE)


class Status:
    """The status menu of one turn. It has a window on the map, round the tile `home`."""

    def __init__(self, display: Display, home: int, orders: StandingOrders) -> None:
        self._orders = orders
        self._display = display
        self._home = home
        self._at = 0
        self._open: shop.Shop | _Taxes | None = None
        self._scene: Pixels | None = None
        """The window's picture, which is drawn once: nothing on the map changes in this phase."""

    async def ask(self) -> Action:
        """Run the menu, or the page that is open, until the player gives an action."""
        display = self._display
        while True:
            action: Action | None = await self._open.ask() if self._open else self._orders.building.next_purchase()
            if action is not None:
                return action
            if self._orders.passing:
                return Done()
            self._open = None
            self._draw()
            control = await display.next()
            right, down = way(control)
            row = pointed_row(control, _MENU, len(_ITEMS))
            self._at = (self._at + down) % len(_ITEMS) if row is None else row
            if display.has_aids and is_fire(control) and await commands.asks_for_menu(display, control):
                await self._give_order(await commands.pick_key(display, "Orders", _ORDERS))
            elif display.has_aids and is_key(control, *_ORDERS):
                await self._give_order(commands.key_of(control))
            elif is_back(control) or is_key(control, "G") or (right and not is_repeat(control)):
                action = await commands.game_menu(display)
            elif is_fire(control) or (row is not None and is_click(control)):
                action = await self._choose(_ITEMS[self._at])
            if action is not None:
                return action

    async def _give_order(self, key: str) -> None:
        if key == "Z":
            self._orders.passing = await passing.ask(self._display)
        elif key:
            await self._orders.building.order(key)

    async def _choose(self, item: _Item) -> Done | None:
        display = self._display
        match item:
            case _Item.INFO:
                await self._show_accounts(item, _draw_info)
            case _Item.WAGES:
                await self._show_accounts(item, _draw_wages)
            case _Item.FARM:
                self._open = shop.Shop(display, item.value, shop.FARM)
            case _Item.TAXES:
                self._open = _Taxes(display)
            case _Item.FORTIFY:
                self._open = shop.Shop(display, item.value, shop.FORTIFY)
            case _Item.CONTINUE:
                question = f"{shop.RUIN_WARNING} Go on?"
                if not economy.faces_ruin(display.view) or await commands.ask_first(display, "Debt", question):
                    return Done()
        return None

    async def _show_accounts(self, item: _Item, draw: Callable[[Display], None]) -> None:
        display = self._display
        display.page(item.value)
        draw(display)
        display.panel("Status", shop.funds_line(display.view), hint="Fire: back")
        await display.wait_for_fire()

    def _draw(self) -> None:
        display, view = self._display, self._display.view
        pen = palette.SEAT_PENS[view.to_move]
        x, y = board.xy(self._home)
        columns, rows = _WINDOW.width // TILE, _WINDOW.height // TILE
        left, top = max(0, min(WIDTH - columns, x - columns // 2)), max(0, min(HEIGHT - rows, y - rows // 2))
        display.page(words.titled_name(view, view.to_move))
        display.menu(_MENU, _LABELS, self._at, pen)
        display.screen.bar(_WINDOW.inset(-2), palette.DESERT)
        if self._scene is None:
            self._scene = display.tiles.scene(view, left, top, columns, rows)
        display.screen.put_image(_WINDOW.left, _WINDOW.top, self._scene)
        hint = f"↑↓ and fire   ←→ {commands.game_menu_label(display).lower()}"
        if display.has_aids:
            hint = hint.replace("↑↓ and fire", "Hold fire: orders")
            display.text(_WINDOW.left, _WINDOW.bottom + 7, "B: city   Z: pass", palette.SKIN)
        buttons = {"City": "B", "Wall": "W", "Road": "R", "Pass": "Z", "Game": "G", "Help": "F1"}
        display.panel("Status", shop.funds_line(view), *_goal(view), hint=hint, buttons=buttons)


class _Taxes:
    """The page on which the player sets his tax rate."""

    def __init__(self, display: Display) -> None:
        self._display = display

    async def ask(self) -> Tax | None:
        """Return the next change of the rate, or None when the player leaves the page."""
        display, view = self._display, self._display.view
        rate = view.mover.tax_rate
        while True:
            display.page(_Item.TAXES.value)
            for y, text, pen, scale in (
                (34, "▲", palette.DESERT, 2),
                (58, f"{rate}%", palette.WHITE, 4),
                (96, "▼", palette.DESERT, 2),
            ):
                if scale > 2 or not display.uses_mouse:
                    display.centre(y, text, pen, scale)
            display.centre(128, "Only cities pay taxes, and they", palette.SKIN)
            display.centre(140, "pay little if you ask too much.", palette.SKIN)
            for left, label, key in ((24, "-5", "Left"), (64, "-1", "Down"), (224, "+1", "Up"), (264, "+5", "Right")):
                display.button(Rect.sized(left, 64, 32, 20), label, key)
            hint = "↑↓ by 1   ←→ by 5   Fire: back" if display.has_aids else "↑↓ change the rate   Fire: back"
            display.panel("Status", shop.funds_line(view), *_forecast(view), hint=hint, buttons=BACK_BUTTON)
            control = await display.next()
            if is_fire(control) or is_back(control):
                return None
            right, down = way(control)
            wanted = max(0, min(MAX_TAX_RATE, rate - down + (right * _TAX_STRIDE if display.has_aids else 0)))
            if wanted != rate:
                return Tax(wanted)


def _forecast(view: View) -> tuple[str, str]:
    """Return the panel's two lines about the next accounts at the present tax rate."""
    accounts = economy.accounts(view, view.to_move, with_unplaced=True)
    cities = counted(len(view.cities(view.to_move)), "city")
    return f"Taxes from {cities}: {accounts.city_taxes:,}", f"Net income next round: {accounts.net:,}"


def _goal(view: View) -> tuple[str, str]:
    """Return the panel's two lines about what the next title takes."""
    rank = view.mover.title + 1
    wanted = view.figures.title(rank)
    terms = f"{TITLES[rank]}: {counted(wanted.cities, 'city')}, {wanted.funds:,} gold"
    if rank == 1 and not any(view.placed(view.to_move, good) or view.mover.unplaced[good] for good in FACILITIES):
        return f"For {terms}", f"To earn gold: {_Item.FARM.value}"
    if rank == PRINCE and view.castle > 0:
        return f"For {terms}", "and the Black Knight's death"
    return f"For {terms}", ""


def _draw_info(display: Display) -> None:
    view, accounts = display.view, display.view.mover.accounts
    for n, good in enumerate((*FACILITIES, Good.MAIN)):
        top = 17 + n * TILE
        number = accounts.numbers[good]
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
