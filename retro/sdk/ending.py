"""The end of a game: each side's losses, a rematch, and watching the game again.

    result = await session.play(game, screens)
    ending = Ending(session, popups, lambda: Screens(session, session.view(ONLOOKER)), redraw, {1: "Red", 2: "Blue"})
    choice = await ending.ask("Red wins!", "Blue has no zone left.", [("New game", "N"), ("Quit", "Q")])

A game with an end screen of its own draws `losses_table` there, and calls `rematch` and `watch` from its buttons.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from formats.errors import BadFile
from retro.sdk.session import Loaded, Screens, Session
from retro.ui import widgets
from retro.ui.controls import Quit
from retro.ui.popups import Popups
from retro.ui.widgets import Button
from vga import Rect

REMATCH, WATCH = ("Rematch", "R"), ("Watch this game", "W")
"""The label and the key of each."""

_COLUMNS = 44
_MAX_LOSS_ROWS = 8
_LAST_PICTURE_FRAMES = 60


class Ending:
    """What every game offers once it is over.

    `new_screens` makes fresh screens for watching, and `redraw` draws the finished game again afterwards. `names` has
    a short name for each seat.
    """

    def __init__(
        self,
        session: Session,
        popups: Popups,
        new_screens: Callable[[], Screens[Any, Any, Any]],
        redraw: Callable[[], None],
        names: Mapping[int, str],
    ) -> None:
        self._session, self._popups = session, popups
        self._new_screens, self._redraw, self._names = new_screens, redraw, names

    @property
    def can_watch(self) -> bool:
        """Whether there is anything to watch."""
        match = self._session.match
        return match is not None and match.first_position is not None and bool(match.log)

    async def ask(self, title: str, text: str, choices: Sequence[tuple[str, str]]) -> int:
        """Show the result and the losses, and return the index of one of the game's own (label, key) `choices`.

        Enter takes the first of those, and Esc the last. Above them stand Rematch, which raises `Loaded`, and Watch.
        """
        shared = [REMATCH] * self._session.can_rematch + [WATCH] * self.can_watch
        while (at := await self._choose(title, text, shared, choices)) >= len(choices):
            await (self.rematch() if shared[at - len(choices)] == REMATCH else self.watch())
        return at

    async def rematch(self) -> None:
        """Raise `Loaded` with a new game like this one, or say why there can be none. It needs `can_rematch`."""
        try:
            game = self._session.rematch()
        except BadFile as error:
            await self._popups.tell("No rematch", f"{error}.")
        else:
            raise Loaded(game)

    async def watch(self) -> None:
        """Show the game again as this PC saw it, from where it was begun or loaded. It needs `can_watch`.

        The screens find `session.is_watching` set and no `people`. Esc, the right button or their Quit stops it.
        """
        controls = self._session.controls
        controls.guard()
        controls.back_quits = True
        try:
            with suppress(Quit):
                await self._session.watch_again(self._new_screens)
                await controls.pause(_LAST_PICTURE_FRAMES)
        finally:
            controls.back_quits = False
        controls.guard()
        self._redraw()

    def losses_table(self, columns: int, rows: int) -> list[str]:
        """Return the losses as lines of text that fit so many columns and rows, or none if they are not known."""
        match = self._session.match
        first_round = match.reports.log(1).first_round if match and match.reports else 1
        note = [f"(counted from round {first_round})"] if first_round > 1 else []
        return losses_table(self._session.losses(), self._names, columns, rows - len(note)) + note

    async def _choose(
        self, title: str, text: str, shared: Sequence[tuple[str, str]], own: Sequence[tuple[str, str]]
    ) -> int:
        """Show the window once. Return the index of the button that was taken, counting `own` and then `shared`."""
        popups, style = self._popups, self._popups.style
        columns, room_for = min(_COLUMNS, popups.max_columns), popups.max_lines - 2
        lines = widgets.wrap(text, columns)[: room_for // 3] if text else []
        table = self.losses_table(columns, min(_MAX_LOSS_ROWS + 2, room_for - len(lines) - 1))
        lines += [""] * bool(lines and table) + table
        button_widths = [(len(label) + 2) * style.font.width for label, _ in shared]
        row_width = sum(button_widths) + style.gap * (len(shared) - 1)
        width = max(row_width, max(map(len, lines), default=0) * style.font.width)
        height = len(lines) * style.line + (style.gap + style.button_height if shared else 0)
        with popups.window(title, width, height, own) as (room, buttons):
            middle = (buttons[0].rect.left + buttons[-1].rect.right + 1) // 2
            for n, line in enumerate(lines):
                left = middle - len(line) * style.font.width // 2
                popups.screen.text(left, room.top + n * style.line, line, style.text, style.font)
            left, upper = middle - row_width // 2, []
            for (label, key), button_width in zip(shared, button_widths, strict=True):
                rect = Rect.sized(left, room.bottom + 1 - style.button_height, button_width, style.button_height)
                upper.append(Button(label, key, rect))
                left += button_width + style.gap
            widgets.draw_buttons(popups.screen, upper, style)
            # Enter means the first of these and Esc the last, so the game's own stand at both ends.
            order = [buttons[0], *upper, *buttons[1:]] if len(buttons) > 1 else [buttons[0], *upper, buttons[0]]
            popups.controls.guard()
            with popups.controls.offering(lambda: [button.rect for button in (*buttons, *upper)]):
                return [*buttons, *upper].index(order[await popups.button(order)])


def losses_table(losses: Mapping[int, Counter[str]], names: Mapping[int, str], columns: int, rows: int) -> list[str]:
    """Lay out losses as lines of equal length: a column for each seat, a row for each thing, and the totals.

    The things that were lost most often come first, and those for which there is no row are counted as "Others".
    """
    if not losses:
        return []
    things = [thing for thing, _ in sum(losses.values(), Counter[str]()).most_common()]
    if not things:
        return ["Nobody lost anything."]
    groups = [(thing, [thing]) for thing in things]
    if len(groups) > (room := max(1, rows - 2)):
        groups[room - 1 :] = [("Others", things[room - 1 :])]
    if len(groups) > 1:
        groups.append(("In all", things))
    table = [["Losses", *(names[seat] for seat in losses)]]
    table += [[label, *(str(sum(lost[each] for each in group)) for lost in losses.values())] for label, group in groups]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    # Columns stand two spaces apart if there is room for that.
    extra = int(sum(widths) + 2 * len(losses) <= columns)
    widths[1:] = [min(width + extra, (columns - len("Losses")) // len(losses) - 1) for width in widths[1:]]
    widths[0] = min(widths[0], columns - sum(widths[1:]) - len(losses))
    lines = []
    for label, *cells in table:
        numbers = [widgets.fit(cell, width).rjust(width) for cell, width in zip(cells, widths[1:], strict=True)]
        lines.append(" ".join([widgets.fit(label, widths[0]).ljust(widths[0]), *numbers]))
    return lines
