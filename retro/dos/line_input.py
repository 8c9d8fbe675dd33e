"""Reads a line from the keyboard, showing it on a console as it is edited."""

from retro.dos.console import Console
from retro.dos.strings import codes
from retro.machine.keyboard import Key
from retro.machine.pc import PC
from vga import Rect


async def next_key(pc: PC) -> Key:
    """Wait for a key, and take it from the buffer."""
    while (key := pc.keyboard.read_key()) is None:
        await pc.halt()
    return key


async def read_line(pc: PC, console: Console, area: Rect, most: int) -> str:
    """Return what is typed until Enter, which leaves the cursor after it. It wraps and scrolls in an area of cells."""
    page = console.page
    # The line's start must not scroll out of the area.
    most = min(most, area.width * area.height - (page.column - area.left) - 1)
    text, cursor = "", 0
    while True:
        with console.cursor_shown():
            key = await next_key(pc)
        if key.character == "\r":
            _move(console, area, len(text) - cursor)
            return text
        edited, moved = _edit(text, cursor, key)
        if len(edited) > max(0, most):
            continue
        if edited != text:
            _move(console, area, -cursor)
            shown = codes(edited.ljust(len(text)))
            for code in shown:
                console.write(code, area)
            cursor = len(shown)
        _move(console, area, moved - cursor)
        text, cursor = edited, moved


def _edit(text: str, cursor: int, key: Key) -> tuple[str, int]:
    """Return the text and the cursor's index after a key."""
    if key.character and key.character.isprintable():
        return text[:cursor] + key.character + text[cursor:], cursor + 1
    match key.name:
        case "Backspace" if cursor:
            return text[: cursor - 1] + text[cursor:], cursor - 1
        case "Delete":
            return text[:cursor] + text[cursor + 1 :], cursor
        case "Esc":
            return "", 0
        case "Left":
            return text, max(0, cursor - 1)
        case "Right":
            return text, min(len(text), cursor + 1)
        case "Home":
            return text, 0
        case "End":
            return text, len(text)
    return text, cursor


def _move(console: Console, area: Rect, cells: int) -> None:
    """Move the cursor forwards or backwards through the area's lines."""
    page = console.page
    down, across = divmod(page.column - area.left + cells, area.width)
    page.move(area.left + across, page.row + down)
