"""The launcher's main screen: the games on the left, and the chosen one's page on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from formats import container
from formats.errors import BadFile
from formats.files import is_file
from retro.app import opening
from retro.app.launcher import option_choices, together
from retro.app.launcher.commands import Command, Convert, Next
from retro.app.launcher.file_browser import FileBrowser
from retro.app.launcher.game_page import GamePage
from retro.app.launcher.memory import Memory
from retro.app.launcher.scenario_card import CardPainter
from retro.app.launcher.screen import (
    BAR,
    BAR_KEY,
    HINT,
    PAGE_PICTURE,
    PANE,
    WHOLE,
    ListBox,
    Row,
    Screen,
    cell,
    is_choice,
)
from retro.machine.pc import PC
from retro.recording.file import Recording
from retro.rules.options import BadUsage, Value
from retro.rules.players import HUMAN
from retro.runtime import catalogue, home
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from retro.sdk.session import Session
from retro.ui.controls import Click, Control, Hover, Quit, is_back, is_key, way
from retro.ui.widgets import fit
from retro.window.settings import Settings
from vga import Rect

TITLE = "retro-wargames"
_SUBTITLE = "Strategy games of the 1990s"
_LEFT, _RIGHT = Rect(0, 1, 28, 27), Rect(29, 1, 79, 27)
_ABOUT_ROWS, _MIN_CARD_ROWS = 5, 3
_DETAILS_FRAMES = 4
_MAX_SHOWN_GAMES = 6
_KEYS = (("F1", "Help"), ("Enter", "Choose"), ("Esc", "Back"), ("↑↓←→", "Move"))
_KEY_COLUMNS = 16
_SERVING = "serving"
_SWITCHES = {
    "full_screen": "Full screen",
    "whole_numbers": "Whole-number scaling",
    "picture_tube": "Picture tube",
    "muted": "Mute",
}
_HELP = (
    "F1 also helps in every game, and quitting a game leads back here. Alt+H lists the window's own keys. "
    "A scenario, save or archive that is dropped on the window opens in its game."
)
_BROWSER_HELP = (
    "F1 also helps in every game, and quitting a game leads back here. The page's ? button lists its own keys. "
    "Its Files button brings in a scenario, save or archive of yours."
)


class Switches(Protocol):
    """Whatever holds the window's settings: the window, or in a headless run their file."""

    settings: Settings

    def toggle(self, name: str) -> None:
        """Switch a setting on or off."""


class Launcher:
    """The menu of games, as a program for the machine. It outlives its runs, so it comes back as it was left.

    Without a `server`, it does not offer to play together. `in_browser`, it has no Quit and no switch for full
    screen, which are the browser's, and `add_files` lets the user bring files in from his device.
    """

    def __init__(
        self,
        switches: Switches,
        server: together.Server | None = None,
        in_browser: bool = False,
        convert: Convert | None = None,
        add_files: Callable[[], None] | None = None,
    ) -> None:
        self.next: Next = None
        """What is to run once the launcher has ended, or None if the user quit."""
        self.message = ""
        """What to tell the user when the launcher next starts."""
        self._switches = switches
        self._server = server
        self._in_browser = in_browser
        self._browser = FileBrowser(add_files)
        self._memory = Memory()
        self._card_painter = CardPainter(PAGE_PICTURE)
        self._pages: list[GamePage] = []
        for name in catalogue.names():
            try:
                self._pages.append(GamePage(catalogue.port(name), self._browser, self._memory, convert))
            except BadUsage as error:
                self.message += f"{error}\n"
            except Exception as error:
                # Somebody else's package may be broken in any way, and must not take the others with it.
                self.message += f"The game {name} is installed, but cannot be loaded: {error!r}\n"
        self._pages.sort(key=lambda page: (page.port.game is None, page.port.title.upper()))
        help_ = Command(Row("Help"), self._help, "The controls of the chosen game.")
        quit_ = Command(Row("Quit"), _quit, "Leave.")
        self._own_commands = [
            Command(Row("Open a file..."), self._open, "A scenario, save, recording, archive, or floppy or CD image."),
            Command(Row("Settings"), self._settings, "The window, the sound, and colours for the colour-blind."),
            help_,
        ]
        self._shortcuts = {"F1": help_}
        self._keys = list(_KEYS)
        if not in_browser:
            self._own_commands.append(quit_)
            self._shortcuts["F10"] = quit_
            self._keys.append(("F10", "Quit"))
        if server:
            hint = "Send each friend a link, to play in a browser."
            self._own_commands.insert(0, Command(Row(together.TITLE), partial(together.run, server), hint))
        last_game = self._memory.choices.game
        self._entry = next((n for n, page in enumerate(self._pages) if page.port.name == last_game), 0)
        """The selected entry on the left, where the games come first and then the launcher's own commands."""
        self._game = self._entry
        """The game whose page is shown."""
        self._page_row = 0
        self._page_has_focus = False
        self._pc: PC | None = None
        self._is_outdated = False
        """Whether files have changed since the screen was drawn."""

    def boot(self) -> LiveRun:
        """Start the launcher on a fresh machine."""
        self.next = None
        self.refresh()
        port = Port(TITLE, "", None, self._program, program_name="launcher")
        return LiveRun(port, Launch(port.name, "", True, 0, (HUMAN,)), None)

    def refresh(self) -> None:
        """Look at the disk again, since saves or recordings may have come or gone."""
        for page in self._pages:
            page.refresh()
        self._is_outdated = True
        if self._pc:
            self._pc.wake()

    def options_for(self, port: Port) -> dict[str, Value]:
        """Return the options with which one of a game's files is opened."""
        return next((page.options.for_old_game() for page in self._pages if page.port.name == port.name), {})

    async def _program(self, session: Session) -> None:
        screen, self._pc = Screen(session), session.pc
        with session.controls.stick():
            while self.next is None:
                self._is_outdated = False
                commands, list_box = self._draw(screen)
                if self.message:
                    message, self.message = self.message, ""
                    await screen.tell(TITLE, message.strip())
                elif await self._is_time_for_details(screen):
                    self._pages[self._game].read_details()
                elif command := await self._next_command(screen, commands, list_box):
                    self._draw(screen)
                    if self._pages:
                        self._memory.set_game(self._pages[self._game].port.name)
                    try:
                        self.next = await command.run(screen)
                    except (BadFile, BadUsage) as error:
                        await screen.tell(command.row.label.rstrip("."), f"{error}.")

    async def _is_time_for_details(self, screen: Screen) -> bool:
        """Tell whether the page lacks its details, and has been on show for a moment with no input."""
        if not (self._pages and self._pages[self._game].lacks_details):
            return False
        return not await screen.controls.pause(_DETAILS_FRAMES, lambda control: not isinstance(control, Hover))

    # Input. Each of these returns the command that a control chooses, if any.

    async def _next_command(self, screen: Screen, commands: list[Command], list_box: ListBox) -> Command | None:
        while control := await screen.controls.until(lambda: self._is_outdated):
            if not isinstance(control, Hover):
                return self._handle(control, commands, list_box)
        return None

    def _handle(self, control: Control, commands: list[Command], list_box: ListBox) -> Command | None:
        if isinstance(control, Click) and cell(control)[1] == WHOLE.bottom and not is_back(control):
            return self._shortcuts.get(_key_at(self._keys, cell(control)[0]))
        for key, command in self._shortcuts.items():
            if is_key(control, key):
                return command
        if is_back(control) or way(control)[0] < 0 or (is_key(control, "Tab") and self._page_has_focus):
            self._page_has_focus = False
            return None
        if isinstance(control, Click) and _LEFT.holds(*cell(control)):
            return self._click_on_left(control)
        if self._page_has_focus or isinstance(control, Click):
            return self._handle_on_page(control, commands, list_box)
        return self._handle_on_left(control)

    def _click_on_left(self, click: Click) -> Command | None:
        entry = next((n for n, area in self._entry_areas().items() if area.holds(*cell(click))), None)
        if entry is None:
            return None
        self._select(entry)
        command = self._selected_own_command
        self._page_has_focus = command is None
        return command

    def _handle_on_page(self, control: Control, commands: list[Command], list_box: ListBox) -> Command | None:
        was_clicked = list_box.handle(control)
        if was_clicked:
            self._page_has_focus = True
        if self._page_has_focus:
            self._entry = self._game
        self._page_row = list_box.selected
        if commands and (was_clicked or is_choice(control)) and commands[list_box.selected].row.enabled:
            return commands[list_box.selected]
        return None

    def _handle_on_left(self, control: Control) -> Command | None:
        command = self._selected_own_command
        if command and is_choice(control):
            return command
        if not command and (is_choice(control) or way(control)[0] > 0 or is_key(control, "Tab")):
            self._page_has_focus = True
        else:
            rows = [Row(page.port.title) for page in self._pages] + [own.row for own in self._own_commands]
            entries = ListBox(_LEFT, rows, self._entry)
            entries.handle(control)
            self._select(entries.selected)
        return None

    @property
    def _selected_own_command(self) -> Command | None:
        """The launcher's own command that is selected on the left, or None if a game is."""
        index = self._entry - len(self._pages)
        return self._own_commands[index] if index >= 0 else None

    def _select(self, entry: int) -> None:
        self._entry = entry
        if entry < len(self._pages) and entry != self._game:
            self._game = entry
            self._page_row = 0

    # Drawing.

    def _entry_areas(self) -> dict[int, Rect]:
        """Return where each entry on the left is: the games that are shown, and the launcher's own commands."""
        games, width = len(self._pages), _LEFT.width - 2
        first = max(0, min(games - _MAX_SHOWN_GAMES, self._game - _MAX_SHOWN_GAMES // 2))
        shown = range(first, min(games, first + _MAX_SHOWN_GAMES))
        areas = {n: Rect.sized(1, _LEFT.top + 2 + 3 * (n - first), width, 2) for n in shown}
        own = range(len(self._own_commands))
        return areas | {games + n: Rect.sized(1, _LEFT.bottom - len(own) + n, width, 1) for n in own}

    def _draw(self, screen: Screen) -> tuple[list[Command], ListBox]:
        """Draw the whole screen, and return the page's commands with the list that shows them."""
        screen.fill(WHOLE, HINT)
        _draw_bars(screen, self._keys)
        commands, list_box = self._draw_page(screen)
        # A script that clicks a game's name finds the one drawn last, which must not be the page's title.
        self._draw_left(screen)
        if own := self._selected_own_command:
            hint = own.hint
        elif self._page_has_focus:
            hint = commands[list_box.selected].hint
        else:
            hint = "Choose a game. F1 lists its controls."
        screen.write(1, WHOLE.bottom - 1, hint, HINT)
        return commands, list_box

    def _draw_left(self, screen: Screen) -> None:
        games = len(self._pages)
        title = f"Games {self._game + 1} of {games}" if games > _MAX_SHOWN_GAMES else "Games"
        screen.box(_LEFT, title, PANE, double=not self._page_has_focus)
        screen.rule(2, _LEFT.right - 2, _LEFT.bottom - len(self._own_commands) - 1, PANE.faint)
        for n, area in self._entry_areas().items():
            highlight = None
            if n == self._entry and not self._page_has_focus:
                highlight = PANE.selected
            elif n == self._game:
                highlight = PANE.selected_unfocused
            screen.fill(area, highlight or PANE.plain)
            label = self._pages[n].port.title if n < games else self._own_commands[n - games].row.label
            screen.write(area.left + 1, area.top, fit(label, area.width - 2), highlight or PANE.bright)
            if label == together.TITLE and self._server and self._server.link:
                screen.write(area.right - len(_SERVING), area.top, _SERVING, highlight or PANE.value)
            if n < games:
                author = self._pages[n].port.author.partition(",")[0]
                screen.write(area.left + 1, area.bottom, fit(author, area.width - 1), highlight or PANE.plain)

    def _draw_page(self, screen: Screen) -> tuple[list[Command], ListBox]:
        if not self._pages:
            screen.box(_RIGHT, "No game is installed", PANE, double=False)
            return [], ListBox(_RIGHT, [Row("")])
        page = self._pages[self._game]
        room = _RIGHT.inset(2).moved(0, -1)._replace(bottom=_RIGHT.bottom - 1)
        screen.box(_RIGHT, page.port.title, PANE, double=self._page_has_focus)
        about = room._replace(bottom=room.top + _ABOUT_ROWS - 1)
        credit_lines = screen.paragraph(about, f"By {page.port.author}", PANE.value)
        screen.paragraph(about, page.port.about, PANE.plain, credit_lines)
        commands = page.commands()
        rows = room._replace(top=about.bottom + 1, bottom=min(room.bottom, about.bottom + len(commands)))
        list_box = ListBox(rows, [command.row for command in commands], self._page_row)
        screen.draw_list(list_box, PANE, self._page_has_focus)
        card_area = room._replace(top=rows.bottom + 2)
        if page.card and page.card.title and card_area.height >= _MIN_CARD_ROWS:
            screen.rule(room.left, room.right, rows.bottom + 1, PANE.faint)
            self._card_painter.beside(screen, page.card, card_area, PANE)
        return commands, list_box

    # The launcher's own commands.

    async def _open(self, screen: Screen) -> Next:
        path = await self._browser.choose(screen, "Open")
        if path is None:
            return None
        if is_file(path) and catalogue.kind_of(path) == container.RECORDING:
            return await self._use_recording(screen, path)
        ports = opening.games_on_cd(path)
        if len(ports) > 1:
            index = await screen.pick("This CD has several games", [Row(port.title) for port in ports])
            if index is None:
                return None
            ports = [ports[index]]
        if ports:
            return LiveRun.launch(ports[0].name, path, options=self.options_for(ports[0]))
        return opening.open_file(path, options_for=self.options_for)

    async def _use_recording(self, screen: Screen, path: Path) -> Next:
        game = Recording(path).header.launch.game
        page = next((page for page in self._pages if page.port.name == game), None)
        if page is None:
            raise BadFile(str(path), "", f"it is a recording of {game}, which is not installed")
        page.refresh()
        return await page.recordings_menu().use_file(screen, path)

    async def _settings(self, screen: Screen) -> None:
        names = [name for name in _SWITCHES if not (self._in_browser and name == "full_screen")]
        where = "Your files are kept in this browser." if self._in_browser else f"Your files are in {home.folder()}"
        selected = 0
        while True:
            settings = self._switches.settings
            rows = [Row(_SWITCHES[name], "on" if getattr(settings, name) else "off") for name in names]
            rows.append(option_choices.colours_row(self._memory))
            index = await screen.pick("Settings", rows, selected, where)
            if index is None:
                return
            selected = index
            if index < len(names):
                self._switches.toggle(names[index])
            else:
                await option_choices.choose_colours(self._memory, screen)

    async def _help(self, screen: Screen) -> None:
        text = _BROWSER_HELP if self._in_browser else _HELP
        if self._pages:
            port = self._pages[self._game].port
            await screen.tell(f"{port.title}: controls", text, port.controls)
        else:
            await screen.tell("Help", text)


async def _quit(screen: Screen) -> None:
    raise Quit


def _draw_bars(screen: Screen, keys: list[tuple[str, str]]) -> None:
    """Draw the title at the top of the screen, and the keys at its bottom."""
    for row in (0, WHOLE.bottom):
        screen.fill(Rect(0, row, WHOLE.right, row), BAR)
    screen.write(1, 0, TITLE, BAR_KEY)
    screen.write(WHOLE.right - len(_SUBTITLE), 0, _SUBTITLE, BAR)
    for n, (key, meaning) in enumerate(keys):
        left = 1 + _KEY_COLUMNS * n
        screen.write(left, WHOLE.bottom, key, BAR_KEY)
        screen.write(left + len(key) + 1, WHOLE.bottom, meaning, BAR)


def _key_at(keys: list[tuple[str, str]], column: int) -> str:
    """Return the key that the bottom bar names at a column, or nothing."""
    for n, (key, meaning) in enumerate(keys):
        if 0 <= column - 1 - _KEY_COLUMNS * n <= len(key) + len(meaning):
            return key
    return ""
