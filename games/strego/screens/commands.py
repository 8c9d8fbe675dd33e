"""The keys of SG-103 that work on the map, and the menus that stand in for them."""

from games.strego.rules.actions import Resign
from games.strego.rules.placement import Mask
from games.strego.screens import opening, overview
from games.strego.screens.cursor import Cursor
from games.strego.screens.display import Display, is_fire
from games.strego.screens.undo import UndoWanted
from retro.machine.keyboard import Key
from retro.sdk.game_menu import MenuCommand
from retro.ui.controls import Control, is_back
from retro.ui.stick import Push

_HOLD_FRAMES = 42
"""For how long fire is held, with the stick still, to open the map's menu."""


async def game_menu(display: Display, may_resign: bool = True) -> Resign | None:
    """Offer Save, Load, Resign, Quit and Undo. Return `Resign` if the player resigns; some others raise."""
    menu, player = display.game_menu, display.view.mover.name
    items: list[MenuCommand | Resign] = [item for item in (MenuCommand.SAVE, MenuCommand.LOAD) if menu.offers(item)]
    if may_resign:
        items.append(Resign())
    items.append(MenuCommand.QUIT)
    labels = [item.value if isinstance(item, MenuCommand) else "Resign" for item in items]
    index = await display.popups.pick("Game", labels + ["Undo"] * display.can_undo)
    if index is None:
        return None
    if index == len(items):
        raise UndoWanted
    item = items[index]
    if isinstance(item, MenuCommand):
        if message := await menu.run(item, save_name=player):
            display.message = message
    elif await ask_first(display, "Resign", f"{player} gives up, and loses all. Are you sure?"):
        return item
    return None


def game_menu_label(display: Display) -> str:
    """Return what hints and menus call the game menu. A PC that has joined a match neither saves nor loads."""
    return "Save, load, quit" if display.game_menu.offers(MenuCommand.SAVE) else "Leave the game"


async def ask_first(display: Display, title: str, question: str) -> bool:
    """Ask before something that does harm, and return the answer. No is the default, in case of one fire too many."""
    return await display.popups.choose(title, question, [("No", "N"), ("Yes", "Y")]) == 1


async def map_menu(display: Display, seat: int, own: dict[str, str], aids: dict[str, str] | None = None) -> str:
    """Show a seat the map's menu, with the phase's `own` commands first. Return the chosen command's key, or ""."""
    items = own | {"M": "Whole map", "C": "Next city", "P": "Palace"}
    if aids and display.has_aids:
        items |= aids
    if display.can_undo:
        items["U"] = "Undo"
    if display.session.log(seat).lines:
        items["L"] = "Log"
    items["G"] = game_menu_label(display)
    if not display.view.cities(seat):
        del items["C"]
    return await pick_key(display, "Menu", items)


async def pick_key(display: Display, title: str, items: dict[str, str]) -> str:
    """Show commands with their keys, and return the key of the one that is chosen, or ""."""
    index = await display.popups.pick(title, [f"{key}  {item}" for key, item in items.items()])
    return "" if index is None else list(items)[index]


async def asks_for_menu(display: Display, control: Control | None) -> bool:
    """Return whether an input opens the map's menu: Esc, or fire that then stays held with the stick still."""
    return is_back(control) or (is_fire(control) and await display.controls.fire_is_held(_HOLD_FRAMES))


def key_of(control: object) -> str:
    """Return the name of the key that an input is, or that it stands for, or ""."""
    return control.name if isinstance(control, Key | Push) else ""


async def handle_key(display: Display, cursor: Cursor, seat: int, key: str, sites: Mask | None = None) -> Resign | None:
    """Carry out a key that works on the map in every phase. Return `Resign` if the seat, being to move, resigns."""
    view = display.view
    if key == "P":
        cursor.jump(view.palace)
    elif key == "C" and view.cities(seat):
        cursor.jump(next_in_order(view.cities(seat), cursor.tile))
    elif key == "M":
        tile = await overview.choose_tile(display, cursor.tile, seat, sites)
        if tile is not None:
            cursor.jump(tile)
    elif key == "U" and display.can_undo:
        raise UndoWanted
    elif key == "L":
        if place := await opening.ask_log(display, seat):
            cursor.jump(opening.tile_of(place))
    elif key == "G":
        return await game_menu(display, may_resign=seat == view.to_move)
    return None


def next_in_order(tiles: list[int], tile: int) -> int:
    """Return the first of the tiles after this one in reading order, wrapping round at the end."""
    return min(tiles, key=lambda other: (other <= tile, other))
