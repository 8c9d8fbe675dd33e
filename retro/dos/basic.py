"""QBasic's statements for text, keys and sound, by their own names."""

from typing import TYPE_CHECKING, Literal

from retro.dos import clock
from retro.dos.arguments import checked
from retro.dos.console import NORMAL
from retro.dos.drawing import Drawing
from retro.dos.library import characters_of
from retro.dos.line_input import next_key, read_line
from retro.dos.strings import NUMBER, as_printed, codes, val
from retro.dos.tunes import Note
from vga import Rect

if TYPE_CHECKING:
    from retro.sdk.session import Session

_GRAPHICS_MODES = {1: 0x04, 2: 0x06, 7: 0x0D, 8: 0x0E, 9: 0x10, 11: 0x11, 12: 0x12, 13: 0x13}
_TEXT_MODES = {40: 0x01, 80: 0x03}
_TEXT_ROWS = 25, 43, 50
_GRAPHICS_ROWS = {0x10: (25, 43), 0x11: (30, 60), 0x12: (30, 60)}
_SMALL_TEXT_FONT, _SMALL_GRAPHICS_FONT = 0x1112, 0x1123
_BELL, _TAB, _LINE_FEED, _HOME, _FORM_FEED, _RETURN = 7, 9, 10, 11, 12, 13
_CURSOR_MOVES = {28: (1, 0), 29: (-1, 0), 30: (0, -1), 31: (0, 1)}
_ZONE_COLUMNS = 14
_LONGEST_INPUT = 255
_SILENT_HERTZ = 32767
_BEEP = Note(800, clock.SECOND // 4, clock.SECOND // 4)


class Basic(Drawing):
    """QBasic's console, drawing, keyboard and speaker. Places count from 1, with the row first."""

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._pc.adapter.on_mode_set.append(self._start_mode)
        self._start_mode()

    def _start_mode(self) -> None:
        self._is_line_full = False
        """Whether the last column has been written. The cursor stays on it until more is printed."""
        self._console.attribute = NORMAL if self._console.is_text else min(15, self._pc.adapter.mode.colours - 1)
        self._console.show_cursor(False)

    @property
    def _view(self) -> Rect:
        """The rows that scroll. Without VIEW PRINT they are all but the last."""
        window = self._console.window
        return window if self._console.has_window else Rect(0, 0, window.right, window.bottom - 1)

    # Mode and colours.

    def screen(self, mode: int) -> None:
        """Set one of BASIC's screen modes, unless it is set already. Mode 0 keeps the number of columns."""
        adapter = self._pc.adapter
        if mode == 0:
            if not adapter.mode.text:
                adapter.set_mode(_TEXT_MODES.get(adapter.mode.columns, 0x03))
        elif mode not in _GRAPHICS_MODES:
            raise ValueError(f"there is no SCREEN {mode}; there are 0, {', '.join(map(str, _GRAPHICS_MODES))}")
        elif adapter.mode.number != _GRAPHICS_MODES[mode]:
            adapter.set_mode(_GRAPHICS_MODES[mode])

    def width(self, columns: int | None = None, rows: int | None = None) -> None:
        """Set the columns and rows of the screen. Another size than the present one clears it."""
        console, mode = self._console, self._pc.adapter.mode
        columns = mode.columns if columns is None else columns
        rows = mode.rows if rows is None else rows
        if (columns, rows) == (mode.columns, mode.rows):
            return
        widths = list(_TEXT_MODES) if mode.text else [mode.columns]
        heights = _TEXT_ROWS if mode.text else _GRAPHICS_ROWS.get(mode.number, (mode.rows,))
        if columns not in widths or rows not in heights:
            offered = " by ".join(" or ".join(map(str, sizes)) for sizes in (widths, heights))
            raise ValueError(f"there is no WIDTH {columns}, {rows}; this mode has {offered}")
        attribute = console.attribute
        # 43 rows of text need a mode of 350 lines.
        self.int10(0x1201 if rows == 43 else 0x1202, 0x30)
        self._pc.adapter.set_mode(_TEXT_MODES[columns] if mode.text else mode.number)
        self.int10(0x1202, 0x30)
        if rows != heights[0]:
            self.int10(_SMALL_TEXT_FONT if mode.text else _SMALL_GRAPHICS_FONT)
        console.attribute = attribute
        console.show_cursor(False)

    def color(self, foreground: float | None = None, background: float | None = None) -> None:
        """Set the colours. In text, 16 more blinks. In graphics, the background is that of the whole screen."""
        console = self._console
        if console.is_text:
            if foreground is not None:
                colour = checked("COLOR's foreground", foreground, 0, 31)
                console.attribute = console.attribute & 0x70 | colour & 0x0F | (colour & 0x10) << 3
            if background is not None:
                colour = checked("COLOR's background", background, 0, 15)
                console.attribute = console.attribute & 0x8F | (colour & 7) << 4
        elif self._pc.adapter.mode.number == _GRAPHICS_MODES[1]:
            # Here the two arguments are the background and the palette.
            if foreground is not None:
                self._set_background(foreground)
            if background is not None:
                self.int10(0x0B00, 0x0100 | checked("COLOR's palette", background, 0, 255) & 1)
        else:
            if foreground is not None:
                console.attribute = checked("COLOR's foreground", foreground, 0, self._pc.adapter.mode.colours - 1)
            if background is not None:
                self._set_background(background)

    def _set_background(self, colour: float) -> None:
        mode = self._pc.adapter.mode
        if mode.number not in (_GRAPHICS_MODES[screen] for screen in (1, 7, 8, 9)):
            raise ValueError(f"COLOR takes no background in mode {mode.number:02X}h")
        self._set_register("COLOR's background", 0, colour)

    # The view and the cursor.

    def view_print(self, top: float | None = None, bottom: float | None = None) -> None:
        """Set the rows that are printed on, by default all, and go to the first."""
        screen = self._console.screen
        first = 1 if top is None else checked("VIEW PRINT's top", top, 1, screen.height)
        last = screen.height if bottom is None else checked("VIEW PRINT's bottom", bottom, first, screen.height)
        self._console.window = Rect(0, first - 1, screen.right, last - 1)
        self._is_line_full = False

    def locate(self, row: float | None = None, column: float | None = None, cursor: int | None = None) -> None:
        """Move the cursor, and with `cursor` 1 show it or with 0 hide it. What is not given stays."""
        window = self._console.window
        y = self.csrlin() if row is None else checked("LOCATE's row", row, window.top + 1, window.bottom + 1)
        x = self.pos() if column is None else checked("LOCATE's column", column, 1, window.width)
        if row is not None or column is not None:
            self._move(x - 1, y - 1)
        if cursor is not None:
            self._console.show_cursor(bool(cursor))

    def csrlin(self) -> int:
        """Return the cursor's row."""
        return self._console.page.row + 1

    def pos(self) -> int:
        """Return the cursor's column."""
        return self._console.page.column + 1

    def screen_at(self, row: float, column: float, colours: bool = False) -> int:
        """Return a cell's code, or its attribute, as the function SCREEN does."""
        screen = self._console.screen
        y = checked("SCREEN's row", row, 1, screen.height)
        x = checked("SCREEN's column", column, 1, screen.width)
        code, attribute = self._console.read(x - 1, y - 1)
        return attribute if colours else code

    # Printing.

    def cls(self) -> None:
        """Clear the rows of `view_print`, or the whole screen, and go to the first."""
        window = self._console.window
        self._console.scroll(window, 0)
        self._move(0, window.top)

    def print(self, *items: object, end: Literal["\n", ";", ","] = "\n") -> None:
        """Print items as if semicolons stood between them. `end` is what follows the last."""
        if end not in ("\n", ";", ",", ""):
            raise ValueError(f'print ends with ";", "," or a new line, not with {end!r}')
        for item in items:
            self._print_item(codes(as_printed(item)))
        if end == "\n":
            self._new_line()
        elif end == ",":
            zone = (self._console.page.column // _ZONE_COLUMNS + 1) * _ZONE_COLUMNS
            if zone + _ZONE_COLUMNS > self._view.width:
                self._new_line()
            else:
                self.tab(zone + 1)

    def tab(self, column: float) -> None:
        """Print spaces up to a column, on the next line if the cursor is past it."""
        goal = (max(1, round(column)) - 1) % self._view.width + 1
        if self._is_line_full or goal < self.pos():
            self._new_line()
        self._print_item(b" " * (goal - self.pos()))

    def _print_item(self, item: bytes) -> None:
        """Print an item, on a new line if the rest of this one is too short."""
        page = self._console.page
        length = len(item.replace(b"\r", b"\n").partition(b"\n")[0])
        if page.column > 0 and page.column + length > self._view.width:
            self._new_line()
        for code in item:
            self._print_code(code)

    def _print_code(self, code: int) -> None:
        page, window = self._console.page, self._console.window
        if code == _BELL:
            self._pc.speaker.beep()
        elif code == _TAB:
            for _ in range(8 if self._is_line_full else 8 - page.column % 8):
                self._print_code(ord(" "))
        elif code in (_LINE_FEED, _RETURN):
            self._new_line()
        elif code == _HOME:
            self._move(0, window.top)
        elif code == _FORM_FEED:
            self.cls()
        elif code in _CURSOR_MOVES:
            right, down = _CURSOR_MOVES[code]
            if window.holds(page.column + right, page.row + down):
                self._move(page.column + right, page.row + down)
        else:
            if self._is_line_full:
                self._new_line()
            self._console.put(code)
            self._is_line_full = page.column == window.right
            page.move(min(page.column + 1, window.right), page.row)

    def _new_line(self) -> None:
        self._console.new_line(self._view)
        self._is_line_full = False

    def _move(self, column: int, row: int) -> None:
        self._console.page.move(column, row)
        self._is_line_full = False

    # Input.

    def inkey(self) -> str:
        """Return the next key, or "" if there is none. One without a character is character 0 and its scan code."""
        key = self._pc.keyboard.read_key()
        return characters_of(key) if key else ""

    async def wait_key(self) -> str:
        """Wait for a key, and return it as `inkey` does."""
        return characters_of(await next_key(self._pc))

    async def input(self, prompt: str = "") -> str:
        """Print a prompt, and return the line that is typed, as LINE INPUT does."""
        self.print(prompt, end=";")
        if self._is_line_full:
            self._new_line()
        console, view = self._console, self._view
        row = console.page.row
        area = view if row <= view.bottom else Rect(0, row, view.right, row)
        line = await read_line(self._pc, console, area, _LONGEST_INPUT)
        self._new_line()
        return line

    async def input_number(self, prompt: str = "? ") -> float:
        """Ask until a number is typed, as INPUT does. An empty line is 0."""
        while (line := (await self.input(prompt)).strip()) and not NUMBER.fullmatch(line):
            self.print()
            self.print("Redo from start")
        return val(line)

    async def sleep(self, seconds: float = 0) -> None:
        """Wait until a key goes down, which stays in the buffer, or at most so many seconds if those are given."""
        keyboard = self._pc.keyboard
        end = self._clock.now + clock.nanoseconds(seconds)
        while seconds <= 0 or self._clock.frames_until(end) > 0:
            held = set(keyboard.held)
            await (self._pc.halt(self._clock.frames_until(end), idle=False) if seconds > 0 else self._pc.halt())
            if not held.issuperset(keyboard.held):
                return
        await self._clock.wait_until(end)

    # Sound.

    async def sound(self, hertz: float, ticks: float) -> None:
        """Play a tone for so many ticks, in the foreground or background as `play` was last told. 0 ticks stop all."""
        if not 0 <= ticks <= 0xFFFF:
            raise ValueError(f"SOUND's duration must be from 0 to 65535, not {ticks}")
        if ticks == 0:
            self.nosound()
            return
        pitch = 0 if hertz in (0, _SILENT_HERTZ) else checked("SOUND's frequency", hertz, 37, _SILENT_HERTZ)
        length = round(ticks * clock.time_of_tick(1))
        await self._music.play([Note(pitch, length, length)], self._tunes.in_background)

    async def beep(self) -> None:
        """Play 800 Hz for a quarter of a second."""
        await self._music.play([_BEEP], self._tunes.in_background)
