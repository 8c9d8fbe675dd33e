"""`retro edit stratsys`: opens a scenario, and runs the pages and the commands that they share."""

from contextlib import suppress

from formats.stratsys import amend
from games.stratsys import foreign
from games.stratsys.draft import Draft
from games.stratsys.editor import starter, storing
from games.stratsys.editor.drawing import IconsPage, MapPage, UnitsPage
from games.stratsys.editor.page import GRID_BOX, PANEL, Cell, EditorPage
from games.stratsys.editor.tables import ColoursPage, StatsPage
from games.stratsys.editor.work import Work
from games.stratsys.screens import layouts
from games.stratsys.screens import program as game
from games.stratsys.screens.look import BLACK, WHITE, YELLOW, backdrop, set_palette, well
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.rules.players import COMPUTER, HUMAN
from retro.sdk import saving
from retro.sdk.program import play_games
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Quit, Scroll, is_key, way
from retro.ui.popups import Popups
from retro.ui.widgets import Button, Style
from vga import FONT_8X8, Rect

_STYLE = Style()
_COMMANDS = (
    *(("Undo Z", "Z"), ("Redo Y", "Y"), ("Name", "N"), ("Layout", "L")),
    *(("Test", "T"), ("Save", "S"), ("Help", "H"), ("Quit", "Q")),
)
_ALIASES = {"F1": "H", "Esc": "Q", "Ctrl+Z": "Z", "Ctrl+Y": "Y", "Ctrl+S": "S"}
_HELP = """\
Map stamps ground, Units places the teams, Icons paints both,
and Figures and Colours hold the numbers. Each team needs a
leader: a unit of rank 1. A button's key is marked on it.

Cursor keys      move the cursor
Space or click   stamp, place, paint, or type a number
D                pen down or up: the cursor keys then draw
Delete or right  pick up an icon or a colour; remove a unit
Tab or wheel     the next brush; Shift+Tab the one before
K                make the map's brush open, rough or impassable
Z, Y             undo, redo
N                name the scenario
L                try other layouts, if original files look wrong
T                play it as it stands; Quit there comes back here
S                save it in your folder, for retro play"""


async def run(session: Session) -> None:
    session.pc.adapter.set_mode(0x12)
    session.controls.start_mouse()
    # A test game must not take the place of the player's AUTOSAVE.
    session.secret = True
    popups, names = Popups(session, _STYLE), session.launch.editing or ()
    place = await popups.pick("Edit which one?", [name[-32:] for name in names]) if len(names) > 1 else 0
    if place is None:
        return
    file = names[place] if names else ""
    disk = session.pc.disk
    draft: Draft | None = foreign.open_draft(disk.given, disk.home, file) if file else starter.draft()
    if draft and (guess := foreign.guess(draft)):
        draft = await layouts.confirm(session, draft, guess, file)
    if draft is None:
        return
    editor = _Editor(session, popups, Work(draft), file)
    with session.rescuing(editor.unsaved):
        while True:
            editor.draw()
            await editor.handle(await session.controls.next())


class _Editor:
    def __init__(self, session: Session, popups: Popups, work: Work, file: str) -> None:
        self.session, self.popups, self.work = session, popups, work
        self._source = file
        """The scenario that was opened, until the draft is saved and so becomes one of the user's own."""
        self._name = work.draft.stem if file else ""
        self._pages: list[EditorPage] = [
            kind(work, popups) for kind in (MapPage, UnitsPage, IconsPage, StatsPage, ColoursPage)
        ]
        self._page = self._pages[0]
        self._dragging = self._pen = self._filling = False
        tabs = [(page.label, page.key) for page in self._pages]
        self._tabs = widgets.button_row(Rect.sized(GRID_BOX.left, 5, GRID_BOX.width, 26), tabs, _STYLE, width=73)
        self._commands = widgets.button_row(Rect.sized(8, 451, 624, 26), _COMMANDS, _STYLE, width=71)

    def unsaved(self) -> Unsaved | None:
        return None if self.work.is_saved() else Unsaved("RESCUE{}.ZIP", storing.zipped(self.work.draft))

    def draw(self) -> None:
        screen, page, work = self.session.pc.screen, self._page, self.work
        set_palette(self.session.pc, work.state.art, False)
        backdrop(screen)
        well(screen, GRID_BOX)
        well(screen, PANEL)
        page.adjust()
        page.draw(screen)
        if page.brushes:
            screen.rectangle(page.brushes[page.brush], YELLOW)
        screen.rectangle(page.rect_of(page.cursor).inset(-1), YELLOW if self._pen else WHITE)
        widgets.draw_buttons(screen, self._buttons(), _STYLE)
        screen.rectangle(self._tabs[self._pages.index(page)].rect.inset(-2), BLACK, thick=True)
        screen.text(PANEL.left, 10, widgets.fit(work.state.art.title, 25) + " *" * (not work.is_saved()), BLACK)
        note = work.note or ("The pen is down: D lifts it." if self._pen else "")
        screen.text(GRID_BOX.left, 440, widgets.fit(note, 78), BLACK, FONT_8X8)

    def _buttons(self) -> list[Button]:
        commands = self._page.commands
        top = PANEL.bottom - 2 - (len(commands) + 1) // 2 * 28
        own = [
            Button(label, key, Rect.sized(PANEL.left + 5 + n % 2 * 105, top + n // 2 * 28, 101, 25))
            for n, (label, key, _) in enumerate(commands)
        ]
        return [*self._tabs, *self._commands, *own]

    async def handle(self, control: Control) -> None:
        page = self._page
        if isinstance(control, Hover):
            await self._hover(page.cell_at(*control))
            return
        filling, self._filling, self._dragging, self.work.note = self._filling, False, False, ""
        self.work.end_stroke()
        button = widgets.chosen(self._buttons(), control)
        if button and button.key == "F" and isinstance(control, Click):
            # On its way to the button the mouse has moved the cursor.
            self._filling, self.work.note = True, "Click where to fill."
        elif button:
            await self._command(button.key)
        elif isinstance(control, Click):
            await self._click(control, filling)
        elif is_key(control, "Space", "Enter"):
            await page.apply_brush([page.cursor])
        elif is_key(control, "Delete", "Backspace"):
            page.pick_or_remove()
        elif is_key(control, "D") and page.drags:
            self._pen = not self._pen
        elif isinstance(control, Scroll) or is_key(control, "Tab", "Shift+Tab"):
            step = control.down if isinstance(control, Scroll) else 1 if is_key(control, "Tab") else -1
            page.brush = (page.brush + step) % max(1, len(page.brushes))
        elif any(step_by := way(control)):
            page.cursor = (page.cursor[0] + step_by[0]) % page.size[0], (page.cursor[1] + step_by[1]) % page.size[1]
        elif isinstance(control, Key):
            await self._command(_ALIASES.get(control.name, {"=": "+"}.get(control.character, control.character)))
        if self._pen and (is_key(control, "D") or any(way(control))):
            await page.apply_brush([page.cursor])

    async def _click(self, click: Click, filling: bool) -> None:
        page = self._page
        if (cell := page.cell_at(click.x, click.y)) is None:
            page.click(click.x, click.y)
            return
        page.cursor = cell
        if click.button == LEFT and filling:
            page.fill()
        elif click.button == LEFT:
            self._dragging = page.drags
            await page.apply_brush([cell])
        else:
            page.pick_or_remove()

    async def _hover(self, cell: Cell | None) -> None:
        page = self._page
        if cell is None or cell == page.cursor or not page.drags:
            return
        start, page.cursor = page.cursor, cell
        if self._dragging and self.session.pc.mouse.buttons >> LEFT & 1:
            await page.apply_brush(_line(start, cell))

    async def _command(self, key: str) -> None:
        work = self.work
        match key:
            case "Z":
                work.undo()
            case "Y":
                work.redo()
            case "N":
                offer = work.state.art.title[:54]
                typed = await self.popups.ask_text("Name", "The scenario's name:", offer, 54, "", capitals=False)
                if typed and typed.strip() and typed != offer:
                    work.change(work.draft.amended(work.draft.script, amend.title, typed.strip()))
            case "L":
                await self._lay_out()
            case "T":
                await self._test()
            case "S":
                await self._save()
            case "H":
                await self.popups.tell("The editor", _HELP, columns=68)
            case "Q":
                await saving.quit_editor(self.popups, work.is_saved, self._save)
            case _ if own := [command for command in self._page.commands if command.key == key]:
                own[0].run()
            case _:
                self._page, self._pen = next((page for page in self._pages if page.key == key), self._page), False

    async def _lay_out(self) -> None:
        work = self.work
        if (draft := await layouts.review(self.session, work.draft)) is None:
            return
        work.change(draft)
        is_foreign = self._source and not foreign.is_bundled(self.session.pc.disk, self._source)
        if is_foreign and (note := await layouts.keep(self.session, self._source, draft)):
            work.saved, work.note = work.saved.with_file(draft.toml_name, draft.toml), note

    async def _test(self) -> None:
        session, draft = self.session, self.work.draft
        if faults := storing.leaderless(self.work.state):
            await self.popups.tell("Not ready", "\n".join([*faults, "Place one on the Units page."]), columns=48)
            return
        session.file, session.own = draft.script, draft.as_read(draft.script)
        session.players = session.players or (HUMAN, COMPUTER)
        with suppress(Quit):
            await play_games(session, game.play)
        self.work.note = "Back from the test game."

    async def _save(self) -> None:
        session, work = self.session, self.work
        offer = self._name or work.state.art.title.partition(" ")[0]
        if name := await saving.save_by_name(
            session,
            self.popups,
            "scenario",
            ".SCN",
            offer,
            lambda name: storing.save(session.pc.disk.home, work.draft, name),
        ):
            self._name, self._source, work.saved = name, "", work.draft
            work.note = f"Saved. To play it: retro play stratsys {name}"


def _line(start: Cell, end: Cell) -> list[Cell]:
    """Without its start. A quick drag leaves no gaps."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    return [
        (start[0] + (2 * across * n + steps) // (2 * steps), start[1] + (2 * down * n + steps) // (2 * steps))
        for n in range(1, steps + 1)
    ]
