"""The controls that work all through a game: scrolling, the cursor, and the keys of BW-127 and BW-129."""

from typing import NamedTuple

from formats.errors import BadFile
from formats.picture import Picture
from formats.pictures import bmp
from games.boardwarfare.screens.battle.display import Display
from games.boardwarfare.screens.menu.main_menu import Menu
from games.boardwarfare.ui import help, layout
from games.boardwarfare.ui.context import Context
from games.boardwarfare.ui.map_window import at_edge
from mouse import RIGHT
from retro.machine.keyboard import Key
from retro.ui import widgets
from retro.ui.controls import Click, Control, Scroll, is_key, way

_TICK_FRAMES, _BLINK_TICKS = 6, 4


class Pick(NamedTuple):
    """A left click on a hex, or Enter."""

    hex: int


class Look(NamedTuple):
    """A right click on a hex, or an arrow key."""

    hex: int


Command = Pick | Look | str
"""A string is the name of a key."""


class Commands:
    def __init__(self, context: Context, display: Display) -> None:
        self._context, self._display = context, display

    async def next(self) -> Command:
        """Draw, and wait for something that only the phase can answer."""
        display, pc, ticks = self._display, self._context.session.pc, 0
        display.draw()
        while True:
            # Away from the edge, nothing happens until the next blink.
            began, wait = pc.frame, 1 if at_edge(*pc.mouse.pixel) else _BLINK_TICKS - ticks % _BLINK_TICKS
            control = await self._context.controls.within(wait * _TICK_FRAMES)
            ticks += (pc.frame - began) // _TICK_FRAMES
            if control is None:
                # Only a pointer that rests there scrolls, not one on its way to the panel.
                if display.push_edge(*pc.mouse.pixel, 1):
                    display.draw_window()
                elif ticks % _BLINK_TICKS == 0 and display.cursor is not None:
                    display.blink(ticks // _BLINK_TICKS % 2 == 0)
            elif isinstance(control, Key | Click | Scroll):
                if (command := await self.obey(control)) is not None:
                    return command
                ticks = 0
                (display.draw_window if isinstance(control, Scroll) else display.draw)()

    async def obey(self, control: Control) -> Command | None:
        """None if it has been dealt with."""
        display, button = self._display, widgets.chosen(self._display.buttons, control)
        if isinstance(control, Scroll):
            display.roll(control.right, control.down)
        elif any(way(control)):
            return None if (hex_ := display.move_cursor(*way(control))) is None else Look(hex_)
        elif is_key(control, "Enter") and display.cursor is not None:
            return Pick(display.cursor)
        elif name := button.key if button else control.name if isinstance(control, Key) else "":
            return None if await self.common(name) else name
        elif isinstance(control, Click):
            return self._click(control)
        return None

    async def common(self, key: str) -> bool:
        """True if it is one of the keys that work everywhere. The caller then draws anew."""
        if key == "M":
            await Menu(self._context, playing=True).run()
        elif key in ("H", "F1"):
            await help.show(self._context)
        elif key == "V":
            view = self._display.view
            await self._display.show_whole(self._context.painter.whole_map(view), view.art.title)
        elif key == "P":
            self._display.news = self._photograph()
        return key in ("M", "H", "F1", "V", "P")

    def _click(self, click: Click) -> Command | None:
        display, (x, y, button) = self._display, click
        if layout.MASTER.holds(x, y):
            display.centre_by(layout.MASTER, x, y)
        elif layout.MAP.holds(x, y) and not display.push_edge(x, y, 4) and (hex_ := display.hex_at(x, y)) is not None:
            if display.cursor is not None:
                display.cursor = hex_
            return Look(hex_) if button == RIGHT else Pick(hex_)
        return None

    def _photograph(self) -> str:
        pc = self._context.session.pc
        try:
            taken = {name.upper() for name in pc.disk.home.listing()}
            name = min({f"BW{n:04}.BMP" for n in range(1, len(taken) + 2)} - taken)
            pc.disk.home.write(name, bmp.build(Picture(pc.adapter.picture(), pc.adapter.palette()[:16])))
        except BadFile as error:
            return f"Not saved: {error}."
        return f"The screen is saved as {name}, beside your saved games."
