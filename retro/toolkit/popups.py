"""Pop-up windows, each of which puts back what was under it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from retro.machine.keyboard import Key
from retro.toolkit import widgets
from retro.toolkit.controls import Click, Scroll, is_back, is_key
from retro.toolkit.session import Session
from retro.toolkit.widgets import Button, Style
from vga import Fill, Rect

_LIST_ROWS = 8
_LIST_STEPS = {"Up": -1, "Down": 1, "PageUp": -_LIST_ROWS, "PageDown": _LIST_ROWS}


class Popups:
    """They open in the middle of `area`, or of the screen if they are too large for that."""

    def __init__(self, session: Session, style: Style, area: Rect | None = None) -> None:
        self.screen = session.pc.screen
        self.controls = session.controls
        self.style = style
        self.area = area or self.screen.rect

    @contextmanager
    def window(
        self, title: str, width: int, height: int, choices: Sequence[tuple[str, str]]
    ) -> Iterator[tuple[Rect, list[Button]]]:
        """A window with room of that size between its title and a row of buttons."""
        screen, style = self.screen, self.style
        gap, head, foot = style.gap, style.line + style.gap, style.button_height + style.gap
        row = widgets.button_row(screen.rect, choices, style)
        width = max(width, row[-1].rect.right - row[0].rect.left + 1, len(title) * style.font.width)
        size = width + 4 * gap, head + height + foot + 3 * gap
        frame = (self.area if size[0] <= self.area.width else screen.rect).centred(*size)
        drop = gap * 3 // 4
        with screen.kept(Rect(frame.left, frame.top, frame.right + drop, frame.bottom + drop)):
            screen.bar(frame.moved(drop, drop), style.ink, Fill.INTERLEAVE, None)
            screen.bar(frame, style.border)
            screen.rectangle(frame, style.ink)
            body = frame.inset(gap // 2)._replace(top=frame.top + head)
            screen.bar(body, style.background)
            title_colour = style.background if style.border == style.text else style.text
            widgets.centre_text(
                screen, frame._replace(top=frame.top + 1, bottom=body.top - 1), title, title_colour, style.font
            )
            buttons = widgets.button_row(body._replace(top=body.bottom - foot - gap + 1), choices, style)
            widgets.draw_buttons(screen, buttons, style)
            yield Rect.sized(frame.left + 2 * gap, body.top + gap + gap // 2, width, height), buttons

    async def button(self, buttons: Sequence[Button]) -> int:
        """Wait for one of them. Enter is the first, and Esc the last."""
        while True:
            control = await self.controls.next()
            if button := widgets.chosen(buttons, control):
                return buttons.index(button)
            if is_key(control, "Enter", "Space"):
                return 0
            if is_back(control):
                return len(buttons) - 1

    async def choose(self, title: str, text: str, choices: Sequence[tuple[str, str]], columns: int = 36) -> int:
        """The place of the (label, key) choice that was taken."""
        style = self.style
        columns = min(columns, (self.screen.rect.width - 6 * style.gap) // style.font.width)
        lines = widgets.wrap(text, columns)[: self.screen.rect.height // style.line - 7]
        width = max(map(len, lines)) * style.font.width
        with self.window(title, width, len(lines) * style.line, choices) as (room, buttons):
            left = room.centred(width, 1).left
            for n, line in enumerate(lines):
                self.screen.text(left, room.top + n * style.line, line, style.text, style.font)
            return await self.button(buttons)

    async def tell(self, title: str, text: str, columns: int = 36) -> None:
        await self.choose(title, text, [("OK", "O")], columns)

    async def confirm(self, title: str, text: str) -> bool:
        return await self.choose(title, text, [("Yes", "Y"), ("No", "N")]) == 0

    async def ask_text(self, title: str, prompt: str, offer: str, most: int, allowed: str) -> str | None:
        """A line in capitals, or None if cancelled. The first character typed replaces what is offered."""
        style, text, untouched = self.style, offer, True
        width = max(len(prompt), most + 2) * style.font.width
        choices = [("OK", "Enter"), ("Cancel", "Esc")]
        with self.window(title, width, 2 * style.line + style.gap, choices) as (room, buttons):
            self.screen.text(room.left, room.top, prompt, style.text, style.font)
            field = room._replace(top=room.bottom - style.line - 1)
            while True:
                self.screen.bar(field, style.ink)
                written = self.screen.text(field.left + style.gap // 2, field.top + 1, text, style.light, style.font)
                self.screen.bar(Rect.sized(written.right + 1, field.bottom - 2, style.font.width - 1, 2), style.face)
                control = await self.controls.next()
                button = widgets.chosen(buttons, control)
                if button is buttons[1] or is_back(control):
                    return None
                if button and text:
                    return text
                if is_key(control, "Backspace"):
                    text, untouched = text[:-1], False
                elif isinstance(control, Key) and control.character and control.character.upper() in allowed:
                    text, untouched = (("" if untouched else text) + control.character.upper())[:most], False

    async def pick(self, title: str, items: Sequence[str]) -> int | None:
        """The place of the item that was clicked or entered, or None if cancelled."""
        style, at, first = self.style, 0, 0
        rows, columns = min(len(items), _LIST_ROWS), min(max(16, *map(len, items)), 32)
        choices = [("OK", "Enter"), ("Cancel", "Esc")]
        with self.window(title, (columns + 3) * style.font.width, rows * style.line, choices) as (room, buttons):
            arrows = room._replace(left=room.right - 2 * style.font.width + 1)
            while True:
                first = max(at - rows + 1, min(first, at))
                self._draw_list(room, [widgets.fit(item, columns) for item in items], first, rows, at)
                control = await self.controls.next()
                if (button := widgets.chosen(buttons, control)) or is_back(control):
                    return at if button is buttons[0] else None
                if isinstance(control, Click) and len(items) > rows and arrows.holds(control.x, control.y):
                    at += rows if control.y >= arrows.centre[1] else -rows
                elif isinstance(control, Click) and room.holds(control.x, control.y):
                    return first + (control.y - room.top) // style.line
                elif isinstance(control, Key):
                    at += _LIST_STEPS.get(control.name, 0)
                elif isinstance(control, Scroll):
                    at += control.down
                at = max(0, min(len(items) - 1, at))

    def _draw_list(self, room: Rect, items: Sequence[str], first: int, rows: int, at: int) -> None:
        screen, style = self.screen, self.style
        screen.bar(room, style.background)
        for n in range(first, first + rows):
            row = Rect.sized(room.left, room.top + (n - first) * style.line, room.width, style.line)
            ink, paper = (style.background, style.text) if n == at else (style.text, style.background)
            screen.bar(row, paper)
            screen.text(row.left + style.gap // 2, row.top, items[n], ink, style.font)
            if (n == first and first > 0) or (n == first + rows - 1 and n + 1 < len(items)):
                widgets.right_text(screen, row.right - 2, row.top, "▲" if n == first else "▼", ink, style.font)
