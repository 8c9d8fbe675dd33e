"""Makes any one device enough for a game that is played by mouse and keys."""

import numpy as np

from retro.machine.keyboard import Key
from retro.ui.controls import Click, Terminal, is_back
from retro.ui.key_grid import CLOSE, KeyGrid
from retro.ui.widgets import Style
from vga import FONT_8X8, FONT_8X16, Rect

_REPEATED_KEYS = ("←", "↑", "↓", "→", "Tab", "Back", "PgUp", "PgDn")
"""The keyboard stays open after these, since they are seldom pressed only once."""
_GREYS = 0, 85, 180, 255
_LEAST_HEIGHT_FOR_LARGE_FONT = 400


def start_devices(session: Terminal) -> None:
    """Start the mouse as `Controls.start_mouse` does, and switch on what other devices need.

    A pad then works the mouse, and a long press of fire 2 opens the on-screen keyboard. Text prompts offer keys to
    click, and pop-ups call `Controls.guard`.
    """
    controls = session.controls
    controls.start_mouse()
    if controls.ask_key is None:
        controls.guards_popups = True
        controls.ask_key = _ScreenKeyboard(session).ask
        session.pc.use_stick_as_mouse().on_long_press = controls.call_keyboard


class _ScreenKeyboard:
    """A whole keyboard that opens over any screen, on the half that the pointer is not in."""

    def __init__(self, session: Terminal) -> None:
        self._pc, self._controls = session.pc, session.controls
        self._last_label = "Enter"
        self._is_open = False

    async def ask(self) -> Key | None:
        """Show the keyboard, with the pointer on the last key pressed. Return a key, or None if it is closed."""
        if self._is_open:
            return None
        screen, style = self._pc.screen, self._style()
        grid = KeyGrid.for_any_key(style)
        frame = self._frame(*grid.size)
        grid.place(frame)
        self._is_open = True
        with screen.kept(frame), self._controls.offering(lambda: grid.rects, grid.rect(self._last_label).centre):
            screen.bar(frame, style.shade)
            screen.rectangle(frame, style.light)
            key = await self._read(grid, frame)
        self._is_open = False
        if key and self._last_label in _REPEATED_KEYS:
            self._controls.call_keyboard()
        else:
            self._controls.guard()
        return key

    async def _read(self, grid: KeyGrid, frame: Rect) -> Key | None:
        while True:
            grid.draw(self._pc.screen)
            control = await self._controls.next()
            if isinstance(control, Key):
                self._last_label = "Enter"
                return control
            label = grid.label_at(control)
            is_outside = isinstance(control, Click) and not frame.holds(control.x, control.y)
            if label == CLOSE or is_outside or is_back(control):
                return None
            if label and (key := grid.take(control)):
                self._last_label = label
                return key

    def _frame(self, width: int, height: int) -> Rect:
        screen = self._pc.screen.rect
        frame = screen.centred(width, height).inset(-3)
        is_pointer_low = self._pc.mouse.pixel[1] > screen.centre[1]
        return frame.moved(0, -frame.top if is_pointer_low else screen.bottom - frame.bottom)

    def _style(self) -> Style:
        """Return a style of the palette's nearest colours to four greys, since a scenario may change any colour."""
        adapter = self._pc.adapter
        palette = adapter.palette()[: adapter.mode.colours].astype(int)
        ink, shade, face, light = (int(np.argmin(abs(palette - grey).sum(axis=1))) for grey in _GREYS)
        font = FONT_8X16 if adapter.mode.height >= _LEAST_HEIGHT_FOR_LARGE_FONT else FONT_8X8
        return Style(font, face=face, light=light, shade=shade, ink=ink)
