"""Turbo Pascal's unit Crt and Turbo C's conio.h, by Borland's names."""

from typing import TYPE_CHECKING

import numpy as np

from retro.dos.console import NORMAL
from retro.dos.library import Library, characters_of
from retro.dos.line_input import next_key, read_line
from retro.dos.strings import codes
from vga import Pixels, Rect

if TYPE_CHECKING:
    from retro.sdk.session import Session

_BELL, _BACKSPACE, _LINE_FEED, _RETURN = 7, 8, 10, 13
_BRIGHT, _BACKGROUND = 0x08, 0x70


class Crt(Library):
    """Borland's console, keyboard and speaker. Places count from 1, with x first."""

    BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, LIGHTGRAY = range(8)
    DARKGRAY, LIGHTBLUE, LIGHTGREEN, LIGHTCYAN, LIGHTRED, LIGHTMAGENTA, YELLOW, WHITE = range(8, 16)
    BLINK = 0x80
    BW40, CO40, BW80, CO80 = range(4)
    FONT8X8 = 0x100

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._unread = ""
        """The second character of a key that has two."""

    # Mode and colours.

    def textmode(self, mode: int) -> None:
        """Set a text mode and the normal colours. With `FONT8X8` added it has 50 rows."""
        number = int(mode) & ~self.FONT8X8
        if number not in range(4):
            raise ValueError(f"there is no text mode {mode}; there are 0 to 3, and each with 256 added for 50 rows")
        self._pc.adapter.set_mode(number)
        if mode & self.FONT8X8:
            self.int10(0x1112)
        self.normvideo()

    @property
    def textattr(self) -> int:
        """The colours in which text is written."""
        return self._console.attribute

    @textattr.setter
    def textattr(self, attribute: int) -> None:
        self._console.attribute = int(attribute) & 0xFF

    def textcolor(self, colour: int) -> None:
        """Set the characters' colour. One above 15 blinks."""
        self.textattr = self.textattr & _BACKGROUND | colour & 0x0F | (self.BLINK if colour & 0xF0 else 0)

    def textbackground(self, colour: int) -> None:
        """Set the background's colour, from 0 to 7."""
        self.textattr = self.textattr & ~_BACKGROUND | (colour & 7) << 4

    def highvideo(self) -> None:
        """Make the characters' colour bright."""
        self.textattr |= _BRIGHT

    def lowvideo(self) -> None:
        """Make the characters' colour dark."""
        self.textattr &= ~_BRIGHT

    def normvideo(self) -> None:
        """Go back to light grey on black."""
        self.textattr = NORMAL

    # The window and the cursor.

    def window(self, left: int, top: int, right: int, bottom: int) -> None:
        """Set the window and go to its corner. One that is not on the screen is ignored."""
        if cells := self._on_screen(left, top, right, bottom):
            self._console.window = cells

    def gotoxy(self, x: int, y: int) -> None:
        """Move the cursor within the window. A place outside it is ignored."""
        window = self._console.window
        if 1 <= x <= window.width and 1 <= y <= window.height:
            self._console.page.move(window.left + x - 1, window.top + y - 1)

    def wherex(self) -> int:
        """Return the cursor's column in the window."""
        return self._console.page.column - self._console.window.left + 1

    def wherey(self) -> int:
        """Return the cursor's row in the window."""
        return self._console.page.row - self._console.window.top + 1

    def show_cursor(self, visible: bool) -> None:
        """Show or hide the cursor."""
        self._console.show_cursor(visible)

    # Writing.

    def write(self, *items: object) -> None:
        """Write items one after another, obeying bell, backspace, line feed and return."""
        console, page, window = self._console, self._console.page, self._console.window
        for code in codes("".join(map(str, items))):
            if code == _BELL:
                self._pc.speaker.beep()
            elif code == _BACKSPACE:
                page.move(max(window.left, page.column - 1), page.row)
            elif code == _LINE_FEED:
                console.line_feed(window)
            elif code == _RETURN:
                page.move(window.left, page.row)
            else:
                console.write(code, window)

    def writeln(self, *items: object) -> None:
        """Write items, and go to the start of the next line."""
        self.write(*items, "\r\n")

    def clrscr(self) -> None:
        """Clear the window, and go to its corner."""
        self._console.scroll(self._console.window, 0)
        self._console.home()

    def clreol(self) -> None:
        """Clear from the cursor to the window's right edge."""
        page = self._console.page
        self._console.scroll(Rect(page.column, page.row, self._console.window.right, page.row), 0)

    def insline(self) -> None:
        """Insert an empty line at the cursor."""
        self._console.scroll(self._from_cursor_down(), -1)

    def delline(self) -> None:
        """Delete the cursor's line."""
        self._console.scroll(self._from_cursor_down(), 1)

    def gettext(self, left: int, top: int, right: int, bottom: int) -> bytes:
        """Return a code and an attribute for each cell of a rectangle of the screen."""
        return self._cells("gettext", left, top, right, bottom).tobytes()

    def puttext(self, left: int, top: int, right: int, bottom: int, data: bytes) -> None:
        """Fill a rectangle of the screen with what `gettext` gave."""
        cells = self._cells("puttext", left, top, right, bottom)
        if len(data) < cells.size:
            raise ValueError(f"puttext needs {cells.size} bytes for {left},{top} to {right},{bottom}, not {len(data)}")
        cells[:] = np.frombuffer(bytes(data), np.uint8, cells.size).reshape(cells.shape)

    # The keyboard.

    def keypressed(self) -> bool:
        """Tell whether `readkey` has a character to return at once."""
        return bool(self._unread or self._pc.keyboard.peek_key())

    async def readkey(self) -> str:
        """Wait for a key, and return its character. A key without one gives character 0, and then its scan code."""
        characters = self._unread or characters_of(await next_key(self._pc))
        self._unread = characters[1:]
        return characters[0]

    def clear_keys(self) -> None:
        """Drop the keys that have been typed ahead, and the rest of one that is half read."""
        super().clear_keys()
        self._unread = ""

    async def readln(self, most: int = 126) -> str:
        """Return a line of at most so many characters, which is shown as it is typed."""
        self._unread = ""
        line = await read_line(self._pc, self._console, self._console.window, most)
        self.writeln()
        return line

    # Sound and time.

    def sound(self, hertz: int) -> None:
        """Start a tone, which lasts until `nosound`."""
        self._music.start_tone(hertz)

    def gettime(self) -> tuple[int, int, int, int]:
        """Return the hour, minute, second and hundredth."""
        seconds, hundredth = divmod(int(self.timer() * 100), 100)
        minutes, second = divmod(seconds, 60)
        hours, minute = divmod(minutes, 60)
        return hours % 24, minute, second, hundredth

    def _on_screen(self, left: int, top: int, right: int, bottom: int) -> Rect | None:
        cells = Rect(int(left) - 1, int(top) - 1, int(right) - 1, int(bottom) - 1)
        return cells if not cells.empty and cells.within(self._console.screen) == cells else None

    def _from_cursor_down(self) -> Rect:
        window = self._console.window
        return Rect(window.left, self._console.page.row, window.right, window.bottom)

    def _cells(self, call: str, left: int, top: int, right: int, bottom: int) -> Pixels:
        if not self._console.is_text:
            raise ValueError(f"{call} needs a text mode, and this is mode {self._pc.adapter.mode.number:02X}h")
        cells = self._on_screen(left, top, right, bottom)
        if cells is None:
            screen = self._console.screen
            size = f"{screen.width} x {screen.height}"
            raise ValueError(f"{call}: {left},{top} to {right},{bottom} is not a rectangle on the screen of {size}")
        return self._console.page.contents[cells.slices]
