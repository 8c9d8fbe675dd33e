"""Choosing the tile for an order, on the map from close by."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from games.strego.rules.board import Thing
from games.strego.rules.placement import Mask
from games.strego.screens import commands, words
from games.strego.screens.city_advice import nearest
from games.strego.screens.cursor import SCROLL_BUTTONS, Cursor
from games.strego.screens.display import Display, is_click, is_fire
from retro.ui.controls import is_back, way


class Preview(NamedTuple):
    """What an order would do at a tile: two lines for the panel, why it is refused or "", and marks for the map."""

    line: str
    advice: str = ""
    refusal: str = ""
    dots: Mask | None = None
    outline: int | None = None


async def choose_tile(
    display: Display,
    cursor: Cursor,
    title: str,
    verb: str,
    preview: Callable[[int], Preview],
    sites: Mask | None = None,
) -> int | None:
    """Let the seat to move choose a tile that the preview does not refuse. Return None if he goes back."""
    view, preview = display.view, lru_cache(maxsize=1)(preview)
    places = {"N": "Nearest site"} if sites is not None else {}
    places |= {"M": "Whole map", "C": "Next city", "P": "Palace", "K": "Black Knight's castle", "X": "Drop the order"}

    def draw() -> None:
        shown = preview(cursor.tile)
        cursor.draw(shown.dots, outline=shown.outline)
        under = f"{words.coordinates(cursor.tile)} {words.under_cursor(view, cursor.tile)}"
        buttons = {"Back": "Esc", "Map": "M", "Castle": "K"} | SCROLL_BUTTONS
        hint = f"Fire: {verb}  Hold: menu  Esc: back"
        display.panel(title, shown.line, under, shown.advice, hint=hint, buttons=buttons)

    while True:
        control = await cursor.wait(draw)
        key = commands.key_of(control)
        if is_back(control):
            return None
        if await commands.asks_for_menu(display, control):
            key = await commands.pick_key(display, "Menu", places)
        elif is_fire(control) or is_click(control):
            if not preview(cursor.tile).refusal:
                return cursor.tile
            display.refuse(preview(cursor.tile).refusal)
        if key == "X":
            return None
        if key == "N" and sites is not None and (site := nearest(sites, cursor.tile)) is not None:
            cursor.jump(site)
        elif key == "K" and view.castle:
            cursor.jump(view.tiles_of(Thing.KEEP)[0])
        elif key in ("M", "C", "P"):
            await commands.handle_key(display, cursor, view.to_move, key, sites)
        cursor.move(*way(control))
