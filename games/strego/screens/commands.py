"""The keys of SG-103 that work on the map, and the menus that stand in for them."""

from games.strego.rules.actions import Resign
from games.strego.rules.placement import Mask
from games.strego.screens import overview
from games.strego.screens.cursor import Cursor
from games.strego.screens.display import Display
from retro.machine.keyboard import Key
from retro.sdk import saving
from retro.ui.controls import Quit

HOLD_FRAMES = 42
"""For how long fire is held, with the stick still, to open the map's menu."""

_ON_THE_MAP = {"M": "Whole map", "C": "Next city", "P": "Palace", "G": "Save, load, quit"}


async def game_menu(display: Display, may_resign: bool = True) -> Resign | None:
    """Raises `Loaded` or `Quit` if that is the answer."""
    session, popups, player = display.session, display.popups, display.view.mover.name
    items = ["Save", "Load", *["Resign"] * may_resign, "Quit"]
    index = await popups.pick("Game", items)
    match None if index is None else items[index]:
        case "Save":
            if name := await saving.save_game(session, popups, player):
                display.message = f"Saved as {name}."
        case "Load":
            await saving.load_game(session, popups, saving.UNSAVED)
        case "Resign" if await ask_first(display, "Resign", f"{player} gives up, and loses all. Are you sure?"):
            return Resign()
        case "Quit" if await popups.confirm("Quit", saving.LEAVING):
            raise Quit
    return None


async def ask_first(display: Display, title: str, question: str) -> bool:
    """Ask before something that does harm, and return the answer. No is the default, in case of one fire too many."""
    return await display.popups.choose(title, question, [("No", "N"), ("Yes", "Y")]) == 1


async def map_menu(display: Display, own: dict[str, str]) -> str:
    """Show the map's menu, with the phase's `own` commands first. Return the chosen command's key, or ""."""
    items = {key: item for key, item in (own | _ON_THE_MAP).items() if key != "C" or _cities(display)}
    index = await display.popups.pick("Menu", [f"{key}  {item}" for key, item in items.items()])
    return "" if index is None else list(items)[index]


def key_of(control: object) -> str:
    """Return the name of the key that an input is, or "" if it is not a key."""
    return control.name if isinstance(control, Key) else ""


async def handle_key(display: Display, cursor: Cursor, key: str, sites: Mask | None = None) -> Resign | None:
    """Carry out a key that placement and movement share. Return `Resign` if the player resigns."""
    if key == "P":
        cursor.jump(display.view.palace)
    elif key == "C" and _cities(display):
        cursor.jump(next_in_order(_cities(display), cursor.tile))
    elif key == "M" and (tile := await overview.choose_tile(display, cursor.tile, sites)) is not None:
        cursor.jump(tile)
    return await game_menu(display) if key == "G" else None


def next_in_order(tiles: list[int], tile: int) -> int:
    """Return the first of the tiles after this one in reading order, wrapping round at the end."""
    return min(tiles, key=lambda other: (other <= tile, other))


def _cities(display: Display) -> list[int]:
    return display.view.cities(display.view.to_move)
