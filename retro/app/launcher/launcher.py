"""The launcher's main screen: the games on the left, and the chosen one's page on the right."""

from typing import Protocol

from formats import container
from formats.errors import BadFile
from retro.app import opening
from retro.app.launcher.file_browser import Browser
from retro.app.launcher.page import Command, Next, Page, use_recording
from retro.app.launcher.screen import BAR, BAR_KEY, HINT, PANE, WHOLE, List, Row, Screen, cell, is_choice
from retro.host.settings import Settings
from retro.rules.options import BadUsage
from retro.rules.players import HUMAN
from retro.runtime import catalogue, home
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from retro.sdk.session import Session
from retro.ui.controls import Click, Control, Quit, is_back, is_key, way
from retro.ui.widgets import fit, wrap
from vga import Rect

TITLE = "retro-wargames"
_LEFT, _RIGHT = Rect(0, 1, 29, 22), Rect(30, 1, 79, 22)
_MAX_GAMES = 5
_KEYS = (("F1", "Help"), ("Enter", "Choose"), ("Esc", "Back"), ("↑↓←→", "Move"), ("F10", "Quit"))
_SWITCHES = {"full_screen": "Full screen", "whole_numbers": "Whole-number scaling", "muted": "Mute"}
_HELP = "F1 also helps in every game, and quitting a game leads back here. Alt+H lists the window's own keys. \
A scenario, save or archive that is dropped on the window opens in its game."


class Switches(Protocol):
    settings: Settings

    def toggle(self, name: str) -> None: ...


class Launcher:
    """It outlives its runs, so that it comes back as it was left."""

    def __init__(self, switches: Switches) -> None:
        self.next: Next = None
        """What the last run ended for; None for good."""
        self.news = ""
        """To be told when it next starts."""
        self._switches, self._browser = switches, Browser()
        self._pages: list[Page] = []
        for name in catalogue.names():
            try:
                self._pages.append(Page(catalogue.port(name), self._browser))
            except Exception as error:
                # Somebody else's package may be broken in any way, and must not take the others with it.
                self.news += f"The game {name} is installed, but cannot be loaded: {error!r}\n"
        self._pages.sort(key=lambda page: (page.port.game is None, page.port.title.upper()))
        self._own = [
            Command(Row("Open a file..."), "A scenario, save, recording, archive, or floppy or CD image.", self._open),
            Command(Row("Settings"), "The window and the sound.", self._settings),
            Command(Row("Help"), "The controls of the chosen game.", self._help),
            Command(Row("Quit"), "Leave.", _quit),
        ]
        self._at = self._game = self._row = 0
        self._on_page = False

    def boot(self) -> LiveRun:
        self.next = None
        for page in self._pages:
            page.refresh()
        port = Port(TITLE, "", None, self._program, program_name="launcher")
        return LiveRun(port, Launch(port.name, "", True, 0, (HUMAN,)), None)

    async def _program(self, session: Session) -> None:
        screen = Screen(session)
        with session.controls.stick():
            while self.next is None:
                commands, listed = self._draw(screen)
                if self.news:
                    news, self.news = self.news, ""
                    await screen.tell(TITLE, news.strip())
                elif do := self._take(await screen.press(), commands, listed):
                    self._draw(screen)
                    try:
                        self.next = await do.do(screen)
                    except (BadFile, BadUsage) as error:
                        await screen.tell(do.row.label.rstrip("."), f"{error}.")

    def _take(self, control: Control, commands: list[Command], listed: List) -> Command | None:
        """The command that it chooses, if any."""
        games = len(self._pages)
        if isinstance(control, Click) and cell(control)[1] == WHOLE.bottom and not is_back(control):
            key = next((key for key, left, right in _key_places() if left <= cell(control)[0] <= right), "")
            return {"F1": self._own[2], "F10": self._own[3]}.get(key)
        if is_key(control, "F1", "F10"):
            return self._own[2 if is_key(control, "F1") else 3]
        if is_back(control) or way(control)[0] < 0 or (is_key(control, "Tab") and self._on_page):
            self._on_page = False
        elif isinstance(control, Click) and _LEFT.holds(*cell(control)):
            at = next((n for n, place in self._places().items() if place.holds(*cell(control))), None)
            if at is not None:
                self._go_to(at)
                self._on_page = at < games
                return None if at < games else self._own[at - games]
        elif self._on_page or isinstance(control, Click):
            chosen = listed.take(control)
            self._on_page |= chosen
            self._at, self._row = self._game if self._on_page else self._at, listed.at
            if commands and (chosen or is_choice(control)) and commands[listed.at].row.enabled:
                return commands[listed.at]
        elif self._at >= games and is_choice(control):
            return self._own[self._at - games]
        elif self._at < games and (is_choice(control) or way(control)[0] > 0 or is_key(control, "Tab")):
            self._on_page = True
        else:
            rows = [Row(page.port.title) for page in self._pages] + [command.row for command in self._own]
            left = List(_LEFT, rows, self._at)
            left.take(control)
            self._go_to(left.at)
        return None

    def _go_to(self, at: int) -> None:
        self._at = at
        if at < len(self._pages) and at != self._game:
            self._game, self._row = at, 0

    def _places(self) -> dict[int, Rect]:
        """Of the games that are shown, and of the launcher's own commands."""
        games, width = len(self._pages), _LEFT.width - 4
        first = max(0, min(games - _MAX_GAMES, self._game - _MAX_GAMES // 2))
        shown = range(first, min(games, first + _MAX_GAMES))
        places = {n: Rect.sized(2, _LEFT.top + 1 + 3 * (n - first), width, 2) for n in shown}
        return places | {games + n: Rect.sized(2, _LEFT.bottom - 4 + n, width, 1) for n in range(len(self._own))}

    def _draw(self, screen: Screen) -> tuple[list[Command], List]:
        games = len(self._pages)
        screen.fill(WHOLE, HINT)
        for row in (0, WHOLE.bottom):
            screen.fill(Rect(0, row, WHOLE.right, row), BAR)
        screen.write(1, 0, TITLE, BAR_KEY)
        screen.write(79 - len(words := "Strategy games of the 1990s"), 0, words, BAR)
        for (key, meaning), (_, left, _) in zip(_KEYS, _key_places(), strict=True):
            screen.write(left, WHOLE.bottom, key, BAR_KEY)
            screen.write(left + len(key) + 1, WHOLE.bottom, meaning, BAR)
        more = f" {self._game + 1} of {games}" * (games > _MAX_GAMES)
        screen.box(_LEFT, f"Games{more}", PANE, double=not self._on_page)
        screen.write(1, _LEFT.bottom - 5, "─" * (_LEFT.width - 2), PANE.faint)
        for n, place in self._places().items():
            marked = PANE.mark if n == self._at and not self._on_page else PANE.resting * (n == self._game)
            screen.fill(place, marked or PANE.plain)
            label = self._pages[n].port.title if n < games else self._own[n - games].row.label
            screen.write(place.left + 1, place.top, fit(label, place.width - 2), marked or PANE.bright)
            if n < games:
                author = self._pages[n].port.author.partition(",")[0]
                screen.write(place.left + 1, place.bottom, fit(author, place.width - 1), marked or PANE.plain)
        commands, listed = self._draw_page(screen)
        if self._at >= games:
            hint = self._own[self._at - games].hint
        else:
            hint = commands[listed.at].hint if self._on_page else "Choose a game. F1 lists its controls."
        screen.write(1, WHOLE.bottom - 1, hint, HINT)
        return commands, listed

    def _draw_page(self, screen: Screen) -> tuple[list[Command], List]:
        if not self._pages:
            screen.box(_RIGHT, "No game is installed", PANE, double=False)
            return [], List(_RIGHT, [Row("")])
        port, room = self._pages[self._game].port, _RIGHT.inset(2).moved(0, -1)._replace(bottom=_RIGHT.bottom - 1)
        screen.box(_RIGHT, port.title, PANE, double=self._on_page)
        credit, about = wrap(f"By {port.author}", room.width)[:2], wrap(port.about, room.width)[:5]
        for n, line in enumerate(credit + about):
            screen.write(room.left, room.top + n, line, PANE.value if n < len(credit) else PANE.plain)
        top = room.top + max(6, len(credit + about))
        screen.write(_RIGHT.left + 1, top, "─" * (_RIGHT.width - 2), PANE.faint)
        commands = self._pages[self._game].commands()
        listed = List(room._replace(top=top + 1), [command.row for command in commands], self._row)
        screen.rows(listed, PANE, self._on_page)
        return commands, listed

    async def _open(self, screen: Screen) -> Next:
        path = await self._browser.choose(screen, "Open")
        if path and path.is_file() and catalogue.kind_of(path) == container.RECORDING:
            return await use_recording(screen, path)
        if path is None:
            return None
        ports = opening.games_on_cd(path)
        if len(ports) > 1:
            place = await screen.pick("This CD has several games", [Row(port.title) for port in ports])
            return None if place is None else LiveRun.launch(ports[place].name, path)
        return LiveRun.launch(ports[0].name, path) if ports else opening.in_its_game(path)

    async def _settings(self, screen: Screen) -> Next:
        at: int | None = 0
        while at is not None:
            settings = self._switches.settings
            rows = [Row(label, "on" if getattr(settings, name) else "off") for name, label in _SWITCHES.items()]
            if (at := await screen.pick("Settings", rows, at, f"Your files are in {home.folder()}")) is not None:
                self._switches.toggle(list(_SWITCHES)[at])
        return None

    async def _help(self, screen: Screen) -> Next:
        port = self._pages[self._game].port if self._pages else None
        await screen.tell(f"{port.title}: controls" if port else "Help", _HELP, port.controls if port else ())
        return None


async def _quit(screen: Screen) -> Next:
    raise Quit


def _key_places() -> list[tuple[str, int, int]]:
    return [(key, 1 + 16 * n, 1 + 16 * n + len(key) + len(meaning)) for n, (key, meaning) in enumerate(_KEYS)]
