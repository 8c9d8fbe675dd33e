"""The editor's main loop (`retro edit stratsys`): it opens a scenario, and runs the pages and their shared commands."""

from contextlib import suppress
from enum import Enum, auto
from functools import partial

from formats.stratsys import amend
from games.stratsys import foreign
from games.stratsys.draft import Draft
from games.stratsys.editor import checks, starter, storing
from games.stratsys.editor.drawing import IconsPage, MapPage, UnitsPage
from games.stratsys.editor.page import FILL_KEY, GRID_BOX, PANEL, Cell, EditorPage
from games.stratsys.editor.tables import ColoursPage, StatsPage
from games.stratsys.editor.work import Work
from games.stratsys.screens import layouts
from games.stratsys.screens import program as game
from games.stratsys.screens.look import BLACK, WHITE, YELLOW, backdrop, set_palette, well
from mouse import LEFT
from retro.machine.keyboard import Key
from retro.sdk import saving
from retro.sdk.editing import EditorCommand, EditorShell, shortcut
from retro.sdk.session import Session
from retro.sdk.unsaved import Unsaved
from retro.ui import widgets
from retro.ui.controls import Click, Control, Hover, Quit, Scroll, is_key, way
from retro.ui.devices import start_devices
from retro.ui.popups import Popups
from retro.ui.widgets import Button, Style
from vga import FONT_8X8, Rect


class _OwnCommand(Enum):
    """A command on every page that other games' editors do not have."""

    NAME = auto()
    LAYOUT = auto()
    TEST = auto()
    SHARE = auto()
    HELP = auto()


_STYLE = Style()
_COMMANDS: dict[str, tuple[str, EditorCommand | _OwnCommand]] = {
    "Z": ("Undo Z", EditorCommand.UNDO),
    "Y": ("Redo Y", EditorCommand.REDO),
    "N": ("Name", _OwnCommand.NAME),
    "L": ("Layout", _OwnCommand.LAYOUT),
    "T": ("Test", _OwnCommand.TEST),
    "S": ("Save", EditorCommand.SAVE),
    "E": ("Share", _OwnCommand.SHARE),
    "H": ("Help", _OwnCommand.HELP),
    "Q": ("Quit", EditorCommand.QUIT),
}
"""The label and the command of each button along the bottom, by its key."""
_ALIASES = {"F1": "H", "Esc": "Q", "=": "+"}
_MAX_TITLE_LENGTH = 54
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
W                give each team its own icons and figures
Z, Y             undo, redo
N                name the scenario
L                try other layouts, if original files look wrong
T                play it as it stands; Quit there comes back here
S                save it in your folder, for retro play
E                share it: one ZIP that plays on any machine"""
_SHARED = """\
{name}.ZIP holds the whole scenario. It lies with your StratSys saves: \
the bar under the picture and the console give the full path.

Send it to a friend, who drops it on the window or types

  retro play stratsys {name}.ZIP"""


async def run(session: Session) -> None:
    """Open the scenario that the editor was launched with, or the starter one, and edit it until the user quits."""
    session.pc.adapter.set_mode(0x12)
    start_devices(session)
    popups = Popups(session, _STYLE)
    names = session.launch.editing or ()
    index = await popups.pick("Edit which one?", [name[-32:] for name in names]) if len(names) > 1 else 0
    if index is None:
        return
    file = names[index] if names else ""
    disk = session.pc.disk
    draft: Draft | None = foreign.open_draft(disk.given, disk.home, file) if file else starter.draft()
    if draft and (guess := foreign.guess(draft)):
        draft = await layouts.confirm(session, draft, guess, file)
    if draft:
        await _Editor(session, popups, Work(draft), file).run()


class _Editor:
    """The editor's screen: the tabs, the open page, and the commands that all pages share."""

    def __init__(self, session: Session, popups: Popups, work: Work, file: str) -> None:
        self.session, self.popups, self.work = session, popups, work
        self._shell = EditorShell(session, popups, work.document, self._save, _rescue)
        self._source = file
        """The scenario that was opened, until the draft is saved and so becomes one of the user's own."""
        self._save_name = work.draft.stem if file else ""
        self._pages: list[EditorPage] = [
            kind(work, popups) for kind in (MapPage, UnitsPage, IconsPage, StatsPage, ColoursPage)
        ]
        self._page = self._pages[0]
        self._is_dragging = False
        self._is_pen_down = False
        self._fills_next_click = False
        tabs = [(page.label, page.key) for page in self._pages]
        self._tabs = widgets.button_row(Rect.sized(GRID_BOX.left, 5, GRID_BOX.width, 26), tabs, _STYLE, width=73)
        commands = [(label, key) for key, (label, _) in _COMMANDS.items()]
        self._command_buttons = widgets.button_row(Rect.sized(8, 451, 624, 26), commands, _STYLE, width=62)

    async def run(self) -> None:
        """Draw and take input until `Quit` is raised."""
        with self._shell.running():
            while True:
                self._draw()
                await self._handle(await self.session.controls.next())

    def _draw(self) -> None:
        screen, page, work = self.session.pc.screen, self._page, self.work
        set_palette(self.session.pc, work.state.art, all_colours=False)
        backdrop(screen)
        well(screen, GRID_BOX)
        well(screen, PANEL)
        page.adjust()
        page.draw(screen)
        if page.brushes:
            screen.rectangle(page.brushes[page.brush], YELLOW)
        screen.rectangle(page.rect_of(page.cursor).inset(-1), YELLOW if self._is_pen_down else WHITE)
        widgets.draw_buttons(screen, self._buttons(), _STYLE)
        screen.rectangle(self._tabs[self._pages.index(page)].rect.inset(-2), BLACK, thick=True)
        title = widgets.fit(work.state.art.title, 25)
        screen.text(PANEL.left, 10, title if work.document.is_saved else f"{title} *", BLACK)
        message = work.message
        if not message and self._is_pen_down:
            message = "The pen is down: D lifts it."
        if message or not work.warnings:
            screen.text(GRID_BOX.left, 440, widgets.fit(message, 78), BLACK, FONT_8X8)
        else:
            screen.bar(Rect(GRID_BOX.left, 439, PANEL.right, 448), BLACK)
            screen.text(GRID_BOX.left + 2, 440, work.warnings[0], YELLOW, FONT_8X8)

    def _buttons(self) -> list[Button]:
        """Return the tabs, the shared commands and the open page's own."""
        commands = self._page.commands
        top = PANEL.bottom - 2 - (len(commands) + 1) // 2 * 28
        own = [
            Button(command.label, command.key, Rect.sized(PANEL.left + 5 + n % 2 * 105, top + n // 2 * 28, 101, 25))
            for n, command in enumerate(commands)
        ]
        return [*self._tabs, *self._command_buttons, *own]

    async def _handle(self, control: Control) -> None:
        page = self._page
        if isinstance(control, Hover):
            await self._handle_hover(page.cell_at(*control))
            return
        fills = self._fills_next_click
        self._fills_next_click = self._is_dragging = False
        self.work.message = ""
        self.work.document.end_stroke()
        button = widgets.chosen(self._buttons(), control)
        if button and button.key == FILL_KEY and isinstance(control, Click):
            # On its way to the button the mouse has moved the cursor.
            self._fills_next_click = True
            self.work.message = "Click where to fill."
        elif button:
            await self._run_key(button.key)
        elif isinstance(control, Click):
            await self._handle_click(control, fills)
        elif isinstance(control, Scroll):
            page.step_brush(control.down)
        elif isinstance(control, Key):
            await self._handle_key(control)

    async def _handle_key(self, key: Key) -> None:
        """Handle a key that is no button's own."""
        page = self._page
        if command := shortcut(key):
            await self._run(command)
        elif is_key(key, "Space", "Enter"):
            await page.apply_brush([page.cursor])
        elif is_key(key, "Delete", "Backspace"):
            page.pick_or_remove()
        elif is_key(key, "Tab", "Shift+Tab"):
            page.step_brush(1 if is_key(key, "Tab") else -1)
        elif is_key(key, "D") and page.drags:
            self._is_pen_down = not self._is_pen_down
            await self._draw_with_pen()
        elif any(way(key)):
            page.move_cursor(*way(key))
            await self._draw_with_pen()
        else:
            await self._run_key(_ALIASES.get(key.name) or _ALIASES.get(key.character) or key.character)

    async def _draw_with_pen(self) -> None:
        if self._is_pen_down:
            await self._page.apply_brush([self._page.cursor])

    async def _handle_click(self, click: Click, fills: bool) -> None:
        page = self._page
        cell = page.cell_at(click.x, click.y)
        if cell is None:
            page.click(click.x, click.y)
            return
        page.cursor = cell
        if click.button != LEFT:
            page.pick_or_remove()
        elif fills:
            page.fill()
        else:
            self._is_dragging = page.drags
            await page.apply_brush([cell])

    async def _handle_hover(self, cell: Cell | None) -> None:
        page = self._page
        if cell is None or cell == page.cursor or not page.drags:
            return
        start = page.cursor
        page.cursor = cell
        if self._is_dragging and self.session.pc.mouse.buttons & (1 << LEFT):
            await page.apply_brush(_line(start, cell))

    async def _run_key(self, key: str) -> None:
        """Run the command, or open the page, that has a key. Any key that is no command lifts the pen."""
        page_commands = {command.key: command for command in self._page.commands}
        if key in _COMMANDS:
            _, command = _COMMANDS[key]
            await self._run(command)
        elif key in page_commands:
            page_commands[key].run()
        else:
            self._page = next((page for page in self._pages if page.key == key), self._page)
            self._is_pen_down = False

    async def _run(self, command: EditorCommand | _OwnCommand) -> None:
        match command:
            case EditorCommand():
                self.work.message = await self._shell.run(command)
                self.work.refresh()
            case _OwnCommand.NAME:
                await self._rename()
            case _OwnCommand.LAYOUT:
                await self._review_layout()
            case _OwnCommand.TEST:
                await self._test()
            case _OwnCommand.SHARE:
                await self._share()
            case _OwnCommand.HELP:
                await self.popups.tell("The editor", _HELP, columns=68)

    async def _rename(self) -> None:
        draft = self.work.draft
        offer = self.work.state.art.title[:_MAX_TITLE_LENGTH]
        typed = await self.popups.ask_text("Name", "The scenario's name:", offer, _MAX_TITLE_LENGTH, "", capitals=False)
        if typed and typed.strip() and typed != offer:
            self.work.change(draft.amended(draft.script, amend.title, typed.strip()))

    async def _review_layout(self) -> None:
        """Let the user correct how the files are read. For somebody else's scenario, that is kept at once."""
        work = self.work
        draft = await layouts.review(self.session, work.draft)
        if draft is None:
            return
        work.change(draft)
        if not self._source or foreign.is_bundled(self.session.pc.disk, self._source):
            return
        if message := await layouts.keep(self.session, self._source, draft):
            work.message = message
            if saved := work.document.saved_value:
                work.document.mark_saved(saved.with_file(draft.toml_name, draft.toml))

    async def _is_ready(self, verb: str) -> bool:
        """Tell whether to test or share the scenario. It needs leaders, and the user is asked about any warnings."""
        if faults := checks.leaderless(self.work.state):
            await self.popups.tell("Not ready", "\n".join([*faults, "Place one on the Units page."]), columns=48)
            return False
        if not self.work.warnings:
            return True
        words = "\n\n".join([*self.work.warnings, f"{verb} it all the same?"])
        return await self.popups.choose("Warning", words, [("Yes", "Y"), ("No", "N")], columns=48) == 0

    async def _test(self) -> None:
        """Play the scenario as it stands, and come back when the player quits."""
        if not await self._is_ready("Test"):
            return
        with suppress(Quit):
            await game.run_test(self.session, self.work.draft)
        self.work.message = "Back from the test game."

    async def _share(self) -> None:
        """Write the scenario as it stands into one ZIP, and say where that is."""
        if not await self._is_ready("Share"):
            return
        disk = self.session.pc.disk

        def write(name: str) -> None:
            drive, script = (
                (disk.given, self._source) if self._source else (disk.home, f"{self._save_name or name}.SCN")
            )
            draft = storing.with_briefing(self.work.draft.renamed(name), drive, script)
            disk.home.write(f"{name}.ZIP", storing.zipped(draft))

        if name := await saving.save_by_name(self.session, self.popups, "ZIP", ".ZIP", self._name_to_offer(), write):
            self.session.tell_path(f"{name}.ZIP")
            await self.popups.tell("Ready to share", _SHARED.format(name=name), columns=56)

    def _name_to_offer(self) -> str:
        return self._save_name or self.work.state.art.title.partition(" ")[0]

    async def _save(self, draft: Draft) -> str:
        """Ask for a name and save under it. Return a line for the user, or "" if nothing was saved."""
        write = partial(storing.save, self.session.pc.disk.home, draft)
        name = await saving.save_by_name(self.session, self.popups, "scenario", ".SCN", self._name_to_offer(), write)
        if not name:
            return ""
        self._save_name = name
        self._source = ""
        return f"Saved. To play it: retro play stratsys {name}"


def _rescue(draft: Draft) -> Unsaved:
    return Unsaved("RESCUE{}.ZIP", storing.zipped(draft))


def _line(start: Cell, end: Cell) -> list[Cell]:
    """List the cells on a straight line after `start`, so that a quick drag leaves no gaps."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    return [
        (start[0] + (2 * across * n + steps) // (2 * steps), start[1] + (2 * down * n + steps) // (2 * steps))
        for n in range(1, steps + 1)
    ]
