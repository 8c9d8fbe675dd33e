"""What all screens share: the main area, the panel of five lines below it (SG-91), and waiting for input."""

from collections.abc import Mapping

from games.strego import palette
from games.strego.rules.state import View
from games.strego.screens import sounds, words
from games.strego.screens.undo import UndoWanted
from games.strego.tiles import Tiles
from mouse import LEFT
from retro.rules.options import has_aids
from retro.sdk.game_menu import GameMenu, listed_controls
from retro.sdk.session import Session
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Scroll, is_key
from retro.ui.popups import Popups
from retro.ui.stick import FIRE, Push
from vga import FONT_8X8, Canvas, Rect

MAIN_AREA, PANEL = Rect.sized(0, 0, 320, 160), Rect.sized(0, 160, 320, 40)
COLUMNS = 40

Buttons = Mapping[str, str | Scroll]
"""The labels of the panel's buttons, each with the key or the turn of the wheel that it stands for."""
BACK_BUTTON: Buttons = {"Back": "Esc"}

_Rows = tuple[tuple[str, int], ...]
_AID_KEYS = ("B, W, R", "T, A", "Z", "U, L")
_JOINED_CONTROLS = {"G": ("G", "Leave the game")}
_LINE_PENS = (palette.WHITE, palette.WHITE, palette.DESERT, palette.WHITE)
"""The lines touch, so their colours must tell them apart."""


def is_fire(control: Control | None) -> bool:
    """Return whether an input is fire, or Space, which stands in for it."""
    return is_key(control, FIRE, "Space")


def is_click(control: Control | None) -> bool:
    """Return whether an input is a left click on the main area."""
    return isinstance(control, Click) and control.button == LEFT and MAIN_AREA.holds(control.x, control.y)


def goes_on(control: Control | None) -> bool:
    """Return whether an input leaves a screen that is only there to be read: fire, Space, Esc or any click."""
    return is_key(control, FIRE, "Space", "Esc") or isinstance(control, Click)


def pointed_row(control: Control | None, room: Rect, rows: int) -> int | None:
    """Return the row of a list that the mouse has moved to or clicked, or None."""
    if (isinstance(control, Hover) or (isinstance(control, Click) and control.button == LEFT)) and room.holds(
        control.x, control.y
    ):
        return (control.y - room.top) * rows // room.height
    return None


def is_repeat(control: Control | None) -> bool:
    """Return whether an input comes from a direction that is being held."""
    return isinstance(control, Push) and control.repeat


class Display:
    """The screen, the input and the view that is being shown, with the drawing that all screens use."""

    def __init__(self, session: Session, view: View) -> None:
        self.session = session
        self.pc = session.pc
        self.screen = session.pc.screen
        self.controls = session.controls
        self.tiles = Tiles(session)
        self.popups = Popups(session, palette.STYLE, MAIN_AREA)
        self.game_menu = GameMenu(session, self.popups, self._help)
        self.view = view
        self.message = ""
        """A message that takes the panel's last two lines until the next input."""
        self.has_aids = has_aids(session.launch.options)
        self.uses_mouse = False
        """Whether the latest input came from the mouse. Buttons then take the place of the hints."""
        self._buttons: list[tuple[Rect, str | Scroll]] = []
        """The buttons that were drawn since the last input."""
        self._repeating = False
        self.inputs = 0
        """How many inputs have been read."""
        self.is_asking = False
        """Whether a person is being asked for his action."""

    @property
    def can_undo(self) -> bool:
        """Whether `UndoWanted` may be raised now."""
        return self.is_asking and self.session.can_undo and has_aids(self.session.launch.options)

    @property
    def lit(self) -> bool:
        """Whether flashing things are lit in this frame. They flash twice a second."""
        return self.pc.frame * 4 // self.pc.rate % 2 == 0

    @property
    def until_flash(self) -> int:
        """The number of frames until `lit` changes."""
        frame, rate = self.pc.frame, self.pc.rate
        return -(-(frame * 4 // rate + 1) * rate // 4) - frame

    async def next(self, frames: int | None = None) -> Control | None:
        """Wait for an input and return it, or None if `frames` pass first. F1 shows the help, and U undoes.

        A click on a button comes as the input that the button stands for.
        """
        while True:
            control = await (self.controls.next() if frames is None else self.controls.within(frames))
            if control is not None:
                self.uses_mouse = isinstance(control, Click | Hover | Scroll)
                control = self._meaning(control)
            if not is_key(control, "F1"):
                break
            await self._help()
        if control is not None:
            self._repeating = is_repeat(control)
            self._buttons = []
            if not isinstance(control, Hover):
                self.message = ""
            self.inputs += 1
        if is_key(control, "U") and self.is_asking and has_aids(self.session.launch.options):
            if self.can_undo:
                raise UndoWanted
            self.refuse("This phase has nothing to take back.")
        return control

    def _meaning(self, control: Control) -> Control:
        if isinstance(control, Click) and control.button == LEFT:
            for rect, meaning in reversed(self._buttons):
                if rect.holds(control.x, control.y):
                    return Push(meaning) if isinstance(meaning, str) else meaning
        return control

    def button(self, rect: Rect, label: str, meaning: str | Scroll) -> None:
        """Offer a button until the next input. It is drawn only while the mouse is in use."""
        if self.uses_mouse:
            self._buttons.append((rect, meaning))
            self.draw_button(rect, label)

    def draw_button(self, rect: Rect, label: str) -> None:
        """Draw a flat button for the mouse."""
        self.screen.bar(rect, palette.SKIN)
        widgets.centre_text(self.screen, rect, label, palette.BLACK, FONT_8X8)

    def _button_row(self, buttons: Buttons) -> None:
        left = 0
        for label, meaning in buttons.items():
            rect = Rect.sized(left, PANEL.bottom - 7, 8 * len(label) + 6, 8)
            self.button(rect, label, meaning)
            left = rect.right + 4

    async def _help(self) -> None:
        with self.screen.kept(self.screen.rect):
            self.page("Controls")
            controls = listed_controls(self.session, _JOINED_CONTROLS)
            listed = [row for row in controls if self.has_aids or row[0] not in _AID_KEYS]
            for n, (keys, meaning) in enumerate(listed):
                top = 18 + 142 // len(listed) * n
                self.text(4, top, keys, palette.YELLOW)
                self.text(116, top, meaning)
            self.plain_panel(
                "The first to become Prince wins.", "The panel always says what to do next.", hint="Fire: back"
            )
            while not (goes_on(control := await self.controls.next()) or is_key(control, "F1")):
                pass

    async def wait_for_fire(self) -> None:
        """Wait until fire, Space or Esc is pressed, or a click comes."""
        self.controls.guard()
        while not goes_on(await self.next()):
            pass

    def refuse(self, reason: str) -> None:
        """Beep and show why something cannot be done. A held stick beeps only once."""
        if not self._repeating:
            self.pc.speaker.play(sounds.REFUSAL)
        self.message = reason

    def text(self, x: int, y: int, text: str, pen: int = palette.WHITE) -> None:
        """Draw text with its top left corner at x,y."""
        self.screen.text(x, y, text, pen, FONT_8X8)

    def right(self, x: int, y: int, text: str, pen: int = palette.WHITE) -> None:
        """Draw text that ends just left of x."""
        widgets.right_text(self.screen, x - 1, y, text, pen, FONT_8X8)

    def centre(self, y: int, text: str, pen: int = palette.WHITE, scale: int = 1) -> None:
        """Draw text in the middle of a row of the screen."""
        self.screen.text(160 - 4 * scale * len(text), y, text, pen, FONT_8X8, scale)

    def page(self, heading: str) -> None:
        """Clear the main area, and head it in the Amstrad's wide letters."""
        self.screen.stamp(MAIN_AREA, _draw_page, heading)

    def menu(self, room: Rect, items: tuple[str, ...], at: int, pen: int) -> None:
        """Draw menu items down a rectangle, with a bar of that pen on the item `at`."""
        height = room.height // len(items)
        for n, item in enumerate(items):
            row = Rect.sized(room.left, room.top + n * height, room.width, height)
            paper, ink = (pen, palette.BLACK) if n == at else (palette.SEA, palette.WHITE)
            self.screen.stamp(row, _draw_item, row, item, paper, ink)

    def panel(
        self, phase: str, *lines: str, hint: str = "", seat: int = 0, round_: int = 0, buttons: Buttons | None = None
    ) -> None:
        """Draw the panel: a bar in the player's colour, up to three lines, and a hint at the controls.

        The seat and the round are the view's unless they are given.
        """
        seat = seat or self.view.to_move
        left, right = words.titled_name(self.view, seat), f"Round {round_ or self.view.round}"
        if len(left + phase + right) + 3 > COLUMNS:
            left = words.name(self.view, seat)
        heading = f"{left}: {phase}" if phase else left
        self.screen.stamp(
            PANEL, _draw_panel, self._rows(("", *lines), hint, buttons), palette.SEAT_PENS[seat], heading, right
        )
        self._button_row(buttons or {})

    def plain_panel(self, *lines: str, hint: str = "", buttons: Buttons | None = None) -> None:
        """Draw the panel without a player's bar: up to four lines and a hint."""
        self.screen.stamp(PANEL, _draw_rows, self._rows(lines, hint, buttons))
        self._button_row(buttons or {})

    def _rows(self, lines: tuple[str, ...], hint: str, buttons: Buttons | None) -> _Rows:
        first = 3
        if self.uses_mouse and buttons:
            # A long message moves up, since the buttons need the last line.
            hint, first = "", 4 - min(2, len(widgets.wrap(self.message, COLUMNS)))
        elif self.uses_mouse:
            hint = hint.replace("Fire or SPACE", "Fire").replace("Fire", "Click")
        rows = [*zip((*lines, "", "", "", ""), _LINE_PENS, strict=False), (hint, palette.MOUNTAIN)]
        if self.message:
            said = widgets.wrap(self.message, COLUMNS)[:2]
            rows[first : first + len(said)] = [(line, palette.YELLOW) for line in said]
        return tuple(rows)


def _draw_page(screen: Canvas, heading: str) -> None:
    screen.bar(MAIN_AREA, palette.SEA)
    screen.bar(MAIN_AREA._replace(bottom=13), palette.LEVELLED)
    screen.bar(MAIN_AREA._replace(top=14, bottom=14), palette.DESERT)
    screen.text(160 - 8 * len(heading), 3, heading, palette.WHITE, FONT_8X8, (2, 1))


def _draw_item(screen: Canvas, row: Rect, item: str, paper: int, ink: int) -> None:
    screen.bar(row, paper)
    screen.text(row.left + 8, row.centre[1] - 4, item, ink, FONT_8X8)


def _draw_panel(screen: Canvas, rows: _Rows, pen: int, left: str, right: str) -> None:
    _draw_rows(screen, rows)
    screen.bar(PANEL._replace(bottom=PANEL.top + 7), pen)
    screen.text(0, PANEL.top, left, palette.BLACK, FONT_8X8)
    widgets.right_text(screen, PANEL.right, PANEL.top, right, palette.BLACK, FONT_8X8)


def _draw_rows(screen: Canvas, rows: _Rows) -> None:
    screen.bar(PANEL, palette.BLACK)
    for n, (line, pen) in enumerate(rows):
        screen.text(0, PANEL.top + 8 * n, widgets.fit(line, COLUMNS), pen, FONT_8X8)
