"""Pop-up windows, each of which puts back what was under it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import pairwise

from retro.machine.keyboard import Key
from retro.ui import widgets
from retro.ui.controls import Click, Control, Scroll, Terminal, is_back, is_key, way
from retro.ui.key_grid import KeyGrid
from retro.ui.stick import FIRE, Push
from retro.ui.text_input import TextInput
from retro.ui.widgets import Button, Style
from vga import Fill, Rect

_LIST_ROWS = 8
_LIST_STEPS = {"Up": -1, "Down": 1, "PageUp": -_LIST_ROWS, "PageDown": _LIST_ROWS}
_CLEAR_CONTRAST = 64
_FAINTEST_CONTRAST = 8


class Popups:
    """Shows pop-up windows in a game's style, and reads the answers.

    They open in the middle of `area`, or of the screen if they are too large for that.
    """

    def __init__(self, session: Terminal, style: Style, area: Rect | None = None) -> None:
        self.screen = session.pc.screen
        self.controls = session.controls
        self._area = area
        self._adapter = session.pc.adapter
        self._keyboard = session.pc.keyboard
        self._style = style

    @property
    def area(self) -> Rect:
        """The part of the screen that they open in."""
        return self._area or self.screen.rect

    @property
    def max_lines(self) -> int:
        """How many lines of text fit. The title, the buttons and the margins take the rest of the screen."""
        return self.screen.rect.height // self._style.line - 7

    @property
    def max_columns(self) -> int:
        """How many characters fit in a line."""
        return (self.screen.rect.width - 6 * self._style.gap) // self._style.font.width

    @property
    def style(self) -> Style:
        """The game's style, with another colour of text if its own would not show."""
        style = self._style
        return replace(style, text=self._legible(style.background, _FAINTEST_CONTRAST, style.text))

    def readable(self, colour: int) -> int:
        """Return a colour if it shows clearly on the pop-ups' background, and else that of their text."""
        return self._legible(self._style.background, _CLEAR_CONTRAST, colour, self.style.text)

    @contextmanager
    def window(
        self, title: str, width: int, height: int, choices: Sequence[tuple[str, str]]
    ) -> Iterator[tuple[Rect, list[Button]]]:
        """Open a window with room of that size between its title and a row of buttons, and yield both."""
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
            title_colour = self._legible(style.border, _CLEAR_CONTRAST, style.text, style.background)
            widgets.centre_text(
                screen, frame._replace(top=frame.top + 1, bottom=body.top - 1), title, title_colour, style.font
            )
            buttons = widgets.button_row(body._replace(top=body.bottom - foot - gap + 1), choices, style)
            widgets.draw_buttons(screen, buttons, style)
            # The one that Enter takes.
            screen.rectangle(buttons[0].rect.inset(-1), style.text)
            room = Rect.sized(frame.left + 2 * gap, body.top + gap + gap // 2, width, height)

            def places() -> list[Rect]:
                return [label.rect for label in screen.labels() if body.holds(*label.rect.centre)]

            with self.controls.offering(places, buttons[0].rect.centre):
                self._guard()
                yield room, buttons
                self._guard()

    async def button(self, buttons: Sequence[Button]) -> int:
        """Wait for a button, and return its index. Enter is the first, Esc the last, and the stick goes between."""
        marked = 0
        while True:
            self._mark(buttons, marked)
            control = await self.controls.next()
            marked = _after_push(control, buttons, marked)
            if _is_fire(control):
                return marked
            if button := widgets.chosen(buttons, control):
                return buttons.index(button)
            if is_key(control, "Enter", "Space"):
                return marked
            if is_back(control):
                return len(buttons) - 1

    async def choose(self, title: str, text: str, choices: Sequence[tuple[str, str]], columns: int = 36) -> int:
        """Show a text with (label, key) choices, and return the index of the one that was taken."""
        style = self.style
        columns = min(columns, self.max_columns)
        lines = widgets.wrap(text, columns)[: self.max_lines]
        width = max(map(len, lines)) * style.font.width
        with self.window(title, width, len(lines) * style.line, choices) as (room, buttons):
            left = room.centred(width, 1).left
            for n, line in enumerate(lines):
                self.screen.text(left, room.top + n * style.line, line, style.text, style.font)
            with self.controls.offering(lambda: [button.rect for button in buttons]):
                return await self.button(buttons)

    async def tell(self, title: str, text: str, columns: int = 36) -> None:
        """Show a text until the user dismisses it."""
        await self.choose(title, text, [("OK", "O")], columns)

    async def confirm(self, title: str, text: str) -> bool:
        """Ask a question, and return True for yes."""
        return await self.choose(title, text, [("Yes", "Y"), ("No", "N")]) == 0

    async def ask_text(
        self, title: str, prompt: str, offer: str, most: int, allowed: str, capitals: bool = True, hidden: bool = False
    ) -> str | None:
        """Ask for a line of at most `most` characters. Return None if the user cancels.

        The first character typed replaces the `offer`. `allowed` has the letters as capitals; if it is empty, any
        character is allowed. A `hidden` line shows as stars.
        """
        style, choices = self.style, [("OK", "Enter"), ("Cancel", "Esc")]
        text_input = TextInput(
            offer, most, allowed, buttons=len(choices), grid=self.controls.has_stick, capitals=capitals
        )
        keys = KeyGrid.for_text(allowed, capitals, style)
        has_keys = self.controls.ask_key is not None
        shows_keys = self.controls.uses_pad
        head = 2 * style.line + style.gap
        with self._keyboard.password() if hidden else nullcontext():
            while True:
                across, down = keys.size if shows_keys else text_input.size(style)
                width = max(across, max(len(prompt), most + 2) * style.font.width)
                height = head + down + style.gap if down else head
                row = [*choices, ("Keys", "")] if has_keys and not shows_keys else choices
                with self.window(title, width, height, row) as (room, buttons):
                    self.screen.text(room.left, room.top, prompt, style.text, style.font)
                    field = Rect.sized(room.left, room.top + head - style.line - 2, width, style.line + 2)
                    grid = room._replace(top=room.bottom + 1 - down)
                    taken = await self._edit(text_input, field, hidden, grid, keys if shows_keys else None, buttons)
                if taken < len(choices):
                    return None if taken else text_input.text
                shows_keys = True

    async def _edit(
        self,
        text_input: TextInput,
        field: Rect,
        hidden: bool,
        grid: Rect,
        keys: KeyGrid | None,
        buttons: Sequence[Button],
    ) -> int:
        """Take input for a line of text until a button ends that, and return the button's index."""
        style = self.style
        if keys:
            keys.place(grid)
        with self.controls.offering(lambda: [*(keys.rects if keys else ()), *(button.rect for button in buttons)]):
            while True:
                text_input.draw_field(self.screen, field, style, hidden)
                text_input.draw_grid(self.screen, grid.left, grid.top, style)
                if keys:
                    keys.draw(self.screen)
                self._mark(buttons, text_input.button)
                control = await self.controls.next()
                if keys and (key := keys.take(control)):
                    control = key
                taken = text_input.take(control)
                if not isinstance(control, Push) and (button := widgets.chosen(buttons, control)):
                    taken = buttons.index(button)
                if is_back(control):
                    return 1
                if taken or (taken == 0 and text_input.text):
                    return taken

    async def pick(self, title: str, items: Sequence[str]) -> int | None:
        """Show a list, and return the index of the item that was chosen, or None if the user cancels."""
        style, at, first, marked = self.style, 0, 0, 0
        rows, columns = min(len(items), _LIST_ROWS, self.max_lines), min(max(16, *map(len, items)), 32)
        choices = [("OK", "Enter"), ("Cancel", "Esc")]
        with self.window(title, (columns + 3) * style.font.width, rows * style.line, choices) as (room, buttons):
            bar = room._replace(left=room.right + 1 - (3 * style.font.width // 2 if len(items) > rows else 0))
            listed, labels = room._replace(right=bar.left - 1), [widgets.fit(item, columns) for item in items]
            places = [*strips(listed, rows), *(button.rect for button in buttons)]
            if not bar.empty:
                places += strips(bar, min(bar.height, len(items) // rows + 1))
            self.controls.lead_pointer(*places[0].centre)
            while True:
                first = max(at - rows + 1, min(first, at))
                self._draw_list(listed, labels[first : first + rows], at - first)
                self.draw_scroll_bar(bar, first, rows, len(items))
                self._mark(buttons, marked)
                with self.controls.offering(lambda: places):
                    control = await self.controls.next()
                marked = _after_push(control, buttons, marked)
                if _is_fire(control):
                    return None if marked else at
                if (button := widgets.chosen(buttons, control)) or is_back(control):
                    return at if button is buttons[0] else None
                if isinstance(control, Click) and bar.holds(control.x, control.y):
                    at = (control.y - bar.top) * len(items) // bar.height
                    first = max(0, min(len(items) - rows, at - rows // 2))
                elif isinstance(control, Click) and listed.holds(control.x, control.y):
                    return first + (control.y - room.top) // style.line
                elif isinstance(control, Key):
                    at = _after_key(control, items, at)
                elif isinstance(control, Scroll):
                    at += control.down
                elif isinstance(control, Push) and (down := way(control)[1]):
                    # A stick has no Home or End, so a fresh push goes round.
                    at, marked = at + down if control.repeat else (at + down) % len(items), 0
                at = max(0, min(len(items) - 1, at))

    def _guard(self) -> None:
        if self.controls.guards_popups:
            self.controls.guard()

    def _mark(self, buttons: Sequence[Button], at: int | None) -> None:
        if self.controls.has_stick:
            widgets.mark_button(self.screen, buttons, at, self.style)

    def _draw_list(self, room: Rect, items: Sequence[str], at: int) -> None:
        screen, style = self.screen, self.style
        for n, item in enumerate(items):
            row = Rect.sized(room.left, room.top + n * style.line, room.width, style.line)
            ink, paper = (style.background, style.text) if n == at else (style.text, style.background)
            screen.bar(row, paper)
            screen.text(row.left + style.gap // 2, row.top, item, ink, style.font)

    def draw_scroll_bar(self, bar: Rect, first: int, rows: int, count: int) -> None:
        """Draw the scroll bar of a list of `count` rows, of which `rows` show from `first` on."""
        if bar.empty:
            return
        screen, style = self.screen, self.style
        height = max(style.gap, bar.height * rows // count)
        thumb = Rect.sized(bar.left, bar.top + (bar.height - height) * first // (count - rows), bar.width, height)
        screen.bar(bar, style.face, Fill.INTERLEAVE, style.ink)
        screen.bar(thumb, style.face)
        widgets.bevel(screen, thumb, style.light, style.shade)

    def _legible(self, paper: int, contrast: int, *wanted: int) -> int:
        """Return the first wanted colour that differs from `paper` by so much of 255, or else ink or light."""
        palette = self._adapter.palette().astype(int)
        apart = abs(palette - palette[paper]) @ (30, 59, 11) // 100
        fallback = max(self._style.ink, self._style.light, key=lambda colour: apart[colour])
        return next((colour for colour in wanted if apart[colour] >= contrast), fallback)


def strips(area: Rect, count: int) -> list[Rect]:
    """Cut an area into so many strips, one under another."""
    tops = [area.top + area.height * n // count for n in range(count + 1)]
    return [area._replace(top=top, bottom=below - 1) for top, below in pairwise(tops)]


def _is_fire(control: Control) -> bool:
    return isinstance(control, Push) and control.name == FIRE


def _after_push(control: Control, buttons: Sequence[Button], marked: int) -> int:
    """Return which button is marked after a control."""
    fresh = isinstance(control, Push) and not control.repeat
    return (marked + way(control)[0]) % len(buttons) if fresh else marked


def _after_key(key: Key, items: Sequence[str], at: int) -> int:
    """Return where a key moves a list's mark. A letter goes to the next item that starts with it."""
    if key.character:
        later = (n % len(items) for n in range(at + 1, at + len(items)))
        return next((n for n in later if items[n].upper().startswith(key.character.upper())), at)
    return {"Home": 0, "End": len(items) - 1}.get(key.name, at + _LIST_STEPS.get(key.name, 0))
