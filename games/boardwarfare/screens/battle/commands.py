"""Turns the controls of a game in play into commands, and handles those that work in every phase (BW-127, BW-129)."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.screens.menu import joined_menu
from games.boardwarfare.screens.menu.main_menu import MainMenu
from games.boardwarfare.ui import help, screenshot
from games.boardwarfare.ui.context import Context
from mouse import RIGHT
from retro.machine.keyboard import Key
from retro.rules.game import AnyGame
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Scroll, is_key, way
from retro.ui.widgets import Button

_TICK_FRAMES, _BLINK_TICKS = 6, 4


class Pick(NamedTuple):
    """A left click on a hex, or Enter."""

    hex: int


class Look(NamedTuple):
    """A right click on a hex, or an arrow key."""

    hex: int


Command = Pick | Look | str
"""Input whose meaning depends on the phase. A string is the name of a key, which a button may stand for."""


class Abandoned(Exception):
    """Raised when the player gives up the game in play for a new one."""

    def __init__(self, new_game: AnyGame) -> None:
        self.new_game = new_game


def key_name(buttons: Iterable[Button], control: Control) -> str:
    """Return the name of the key that was pressed or whose button was clicked, or "" for any other control."""
    if button := widgets.chosen(buttons, control):
        return button.key
    return control.name if isinstance(control, Key) else ""


class CommandReader:
    """Reads the player's input. It sees to scrolling, the cursor and the global keys, and returns what is left."""

    def __init__(self, context: Context, display: Display) -> None:
        self._context = context
        self._display = display

    async def next(self, on_point: Callable[[int | None], None] | None = None) -> Command:
        """Draw the screen, and wait for a command. `on_point` is told of each hex that the pointer comes to."""
        display, pc = self._display, self._context.session.pc
        display.draw()
        ticks = 0
        pointed_at = display.hex_at(*pc.mouse.pixel)
        while True:
            began = pc.frame
            # Away from the edge, nothing happens until the next blink.
            wait = 1 if display.at_edge(*pc.mouse.pixel) else _BLINK_TICKS - ticks % _BLINK_TICKS
            control = await self._context.controls.within(wait * _TICK_FRAMES)
            ticks += (pc.frame - began) // _TICK_FRAMES
            if control is None:
                # Only a pointer that rests at the edge scrolls, not one on its way to the panel.
                if not self._scroll_at_edge() and ticks % _BLINK_TICKS == 0 and display.cursor is not None:
                    display.blink(ticks // _BLINK_TICKS % 2 == 0)
            elif isinstance(control, Key | Click | Scroll):
                if (command := await self._handle_and_draw(control)) is not None:
                    return command
                ticks = 0
            elif on_point and isinstance(control, Hover) and (hex_ := display.hex_at(*control)) != pointed_at:
                pointed_at = hex_
                on_point(hex_)
                display.draw()

    async def next_until(self, is_over: Callable[[], bool]) -> Command | None:
        """Draw the screen, and wait for a command. Return None once `is_over()`."""
        self._display.draw()
        while not is_over():
            control = await self._context.controls.within(_TICK_FRAMES)
            if control is None:
                self._scroll_at_edge()
            elif isinstance(control, Key | Click | Scroll):
                command = await self._handle_and_draw(control)
                if command is not None:
                    return command
        return None

    async def yes_or_no(self, yes: str, no: str, on_point: Callable[[int | None], None] | None = None) -> bool:
        """Offer two buttons with these labels, and return whether the first was chosen."""
        self._display.set_buttons((yes, "Y"), (no, "N"))
        self._context.controls.guard()
        while (command := await self.next(on_point)) not in ("Y", "N"):
            pass
        return command == "Y"

    async def handle(self, control: Control) -> Command | None:
        """Handle a control that works in every phase and return None, or else return it as a command."""
        display = self._display
        if isinstance(control, Scroll):
            display.scroll_by_wheel(control.right, control.down)
            return None
        if any(way(control)):
            hex_ = display.move_cursor(*way(control))
            return None if hex_ is None else Look(hex_)
        if is_key(control, "Enter") and display.cursor is not None:
            return Pick(display.cursor)
        if key := key_name(display.buttons, control):
            return None if await self.handle_global_key(key) else key
        return self._handle_click(control) if isinstance(control, Click) else None

    async def handle_global_key(self, key: str) -> bool:
        """Handle a key that works on every screen of a game, and return whether it was one. The caller then draws."""
        context, display = self._context, self._display
        match key:
            case "M":
                if context.session.is_joined:
                    await joined_menu.run(context)
                elif new_game := await MainMenu(context, in_play=True).run():
                    raise Abandoned(new_game)
                context.controls.guard()
            case "H" | "F1":
                await help.show_game_help(context, display.view.figures)
            case "V":
                await display.show_overview(context.painter.whole_map(display.view), display.view.art.title)
            case "P" if not context.session.is_joined:
                display.message = screenshot.save(self._context.session.pc)
            case _:
                return False
        return True

    async def _handle_and_draw(self, control: Control) -> Command | None:
        command = await self.handle(control)
        if command is not None:
            return command
        if isinstance(control, Scroll):
            self._display.draw_window()
        else:
            self._display.draw()
        return None

    def _scroll_at_edge(self) -> bool:
        """Scroll by a hex if the pointer is at the window's edge. Return whether the window moved."""
        moved = self._display.scroll_at_edge(*self._context.session.pc.mouse.pixel, 1)
        if moved:
            self._display.draw_window()
        return moved

    def _handle_click(self, click: Click) -> Command | None:
        hex_ = self._display.click(click.x, click.y)
        if hex_ is None:
            return None
        if self._display.cursor is not None:
            self._display.cursor = hex_
        return Look(hex_) if click.button == RIGHT else Pick(hex_)
