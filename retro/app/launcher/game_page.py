"""One game's page of the launcher: what is chosen for its next run, and what each of its rows does."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from formats.files import os_errors, retry
from formats.names import name_key
from retro.app import opening
from retro.app.launcher import library
from retro.app.launcher.file_browser import FileBrowser
from retro.app.launcher.screen import Row, Screen
from retro.recording.file import Recording
from retro.rules.options import Option, Value
from retro.rules.players import COMPUTER, HUMAN, RANDOM
from retro.runtime import auto_recordings, home
from retro.runtime.live import LiveRun
from retro.sdk.port import Editor, Port
from retro.sdk.seating import Seating

Next = LiveRun | Recording | None
"""What is to run after the launcher: a program, the viewer, or nothing yet."""

_RECORDINGS_AT_ONCE = 100
_OFFERED_NUMBERS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500)
_PLAYER_REMARKS = {
    HUMAN: "a person at this screen",
    f"{COMPUTER}:easy": "for your first games",
    COMPUTER: "punishes mistakes",
    f"{COMPUTER}:hard": "plans ahead",
    RANDOM: "plays any legal move",
}


class Command(NamedTuple):
    """A row of a menu, what choosing it does, and the hint that is shown while it is selected."""

    row: Row
    run: Callable[[Screen], Awaitable[Next]]
    hint: str = ""


class GamePage:
    """The file, players and options that are chosen for a game, and the commands that change or start them.

    A command raises `BadFile` or `BadUsage` for what cannot be started.
    """

    def __init__(self, port: Port, browser: FileBrowser) -> None:
        self.port = port
        self._browser = browser
        self._file: Path | None = None
        self._seating = Seating(port, port.default_players(port.seat_counts[0]))
        self._options: dict[str, Value] = {}
        self._resumable: bool | None = None

    def refresh(self) -> None:
        """Look again whether there is a game to go on with, since a run may have left one."""
        self._resumable = None

    def commands(self) -> list[Command]:
        """Return the page's rows, from the top."""
        if self.port.game is None:
            start = Command(Row("Start"), self._start, "Run it with what is chosen below.")
            return [start, *self._file_commands("File"), *self._option_commands(), *self._tool_commands()]
        return [
            Command(Row("New game"), self._start, "Go to its title screen, with what is chosen below filled in."),
            self._continue_command(),
            *self._file_commands("Scenario"),
            *self._seat_commands(),
            *self._option_commands(),
            Command(Row("Saved games"), self._load, "Go on with a game that you saved."),
            *self._tool_commands(),
        ]

    def _continue_command(self) -> Command:
        if self._resumable is None:
            self._resumable = opening.may_go_on(self.port.name)
        hint = "Go on where you last stopped." if self._resumable else "You have not played this game yet."
        return Command(Row("Continue", enabled=self._resumable), self._continue, hint)

    def _file_commands(self, label: str) -> list[Command]:
        if not self.port.default_file:
            return []
        row = Row(label, name_key((self._file or Path(self.port.default_file)).stem))
        return [Command(row, partial(self._choose_file, label), "One of ours, one of yours, or any file.")]

    def _seat_commands(self) -> list[Command]:
        players = self._seating.players
        commands = []
        if len(self.port.seat_counts) > 1:
            commands.append(Command(Row("Seats", str(len(players))), self._choose_seats, "How many play."))
        for seat, player in enumerate(players, 1):
            row = Row(f"Player {seat}", player)
            commands.append(Command(row, partial(self._choose_player, seat), "A person, or the computer."))
        return commands

    def _option_commands(self) -> list[Command]:
        if not self._offered_options:
            return []
        row = Row("Options", f"{len(self._options)} changed" if self._options else "default")
        return [Command(row, self._choose_options, "Rules and settings of this game.")]

    def _tool_commands(self) -> list[Command]:
        commands = [Command(Row("Recordings"), self._recordings, "Every run is recorded. Watch one, or play on.")]
        if editor := self.port.editor:
            commands.append(Command(Row("Editor"), partial(self._edit, editor), "Change a scenario, or make your own."))
        return commands

    @property
    def _offered_options(self) -> list[Option]:
        """The options whose values can be listed, which are all but free text."""
        return [option for option in self.port.options if not option.text]

    @property
    def _named_file(self) -> str | None:
        """The chosen file as a user would name it. A bundled one has no folder, so recordings need not hold it."""
        if self._file is None:
            return None
        return self._file.name if self._file.parent == self.port.data else str(self._file)

    async def _start(self, screen: Screen) -> Next:
        players = self._seating.players
        return LiveRun.launch(self.port.name, self._named_file, None, players, self._options, skip_title=True)

    async def _continue(self, screen: Screen) -> Next:
        live = opening.last_game(game=self.port.name)
        if live is None:
            self._resumable = False
            await screen.tell("Continue", "None of the recordings holds a game to go on with.")
        return live

    async def _choose_file(self, label: str, screen: Screen) -> None:
        items = library.scenarios(self.port)
        current = self._file or self.port.data / self.port.default_file
        selected = next((n for n, item in enumerate(items) if item.path == current), 0)
        rows = [*(Row(item.name, item.remark.strip()) for item in items), Row("Another file, archive or folder...")]
        index = await screen.pick("Which one?", rows, selected)
        if index is not None:
            file = items[index].path if index < len(items) else await self._browser.choose(screen, label)
            self._file = file or self._file

    async def _choose_seats(self, screen: Screen) -> None:
        counts = self.port.seat_counts
        rows = [Row(f"{count} players") for count in counts]
        index = await screen.pick("How many?", rows, counts.index(len(self._seating.players)))
        if index is not None:
            self._seating.resize(counts[index])

    async def _choose_player(self, seat: int, screen: Screen) -> None:
        names = self.port.player_names
        rows = [Row(name, _PLAYER_REMARKS.get(name, "")) for name in names]
        index = await screen.pick(f"Player {seat}", rows, names.index(self._seating.players[seat - 1]))
        if index is not None:
            self._seating.choose(seat, names[index])

    async def _choose_options(self, screen: Screen) -> None:
        options, selected = self._offered_options, 0
        while True:
            rows = [Row(_title(option), self._shown_value(option)) for option in options]
            index = await screen.pick("Options", rows, selected)
            if index is None:
                return
            selected = index
            await self._choose_value(options[index], screen)

    def _shown_value(self, option: Option) -> str:
        return _word(self._options.get(option.name, option.default_value)) or "default"

    async def _choose_value(self, option: Option, screen: Screen) -> None:
        """Let the user set an option, or leave it to the game. A default may depend on who plays, so it has a row."""
        values = _offered_values(option)
        rows = [Row("Default", _word(option.default_value)), *(Row(_word(value)) for value in values)]
        selected = values.index(self._options[option.name]) + 1 if option.name in self._options else 0
        index = await screen.pick(_title(option), rows, selected, option.help)
        if index == 0:
            self._options.pop(option.name, None)
        elif index is not None:
            self._options[option.name] = values[index - 1]

    async def _load(self, screen: Screen) -> Next:
        path = await _pick_item(screen, "Saved games", library.saves(self.port))
        return LiveRun.launch(self.port.name, path) if path else None

    async def _recordings(self, screen: Screen) -> Next:
        # Each one that is listed must be opened, so thousands come a part at a time.
        remaining = library.recordings(self.port)
        items = list(islice(remaining, _RECORDINGS_AT_ONCE + 1))
        if not items:
            await screen.tell("Recordings", "There are none yet.")
            return None
        shown, selected = _RECORDINGS_AT_ONCE, 0
        while True:
            rows = [Row(item.name, item.remark) for item in items[:shown]]
            older = [Row("Older ones...")] if len(items) > shown else []
            index = await screen.pick("Recordings", rows + older, selected)
            if index is None:
                return None
            if index < len(rows):
                return await use_recording(screen, items[index].path)
            items += islice(remaining, shown)
            shown, selected = 2 * shown, index

    async def _edit(self, editor: Editor, screen: Screen) -> Next:
        name = self._named_file or self.port.default_file
        new = Row("Begin a new one", "" if editor.blank else "from a picture file", editor.blank)
        commands = [
            Command(Row(f"Change {name_key(Path(name).stem)}"), partial(self._open_editor, [name], 0)),
            Command(new, partial(self._open_editor, [], 0)),
            Command(Row("Open a file..."), partial(self._open_editor, [], 1)),
        ]
        if editor.parts > 1:
            commands.append(Command(Row(f"Join {editor.parts} files..."), partial(self._open_editor, [], editor.parts)))
        return await _run_menu(screen, "Editor", commands)

    async def _open_editor(self, named: Sequence[str], to_ask_for: int, screen: Screen) -> Next:
        """Open the editor on the named files, and on so many more that the user chooses."""
        files = list(named)
        for number in range(1, to_ask_for + 1):
            path = await self._browser.choose(screen, f"File {number}", folders=False)
            if path is None:
                return None
            files.append(str(path))
        return opening.open_editor(self.port.name, files)


async def use_recording(screen: Screen, path: Path) -> Next:
    """Ask what to do with a recording, and do it."""
    recording = Recording(path)

    async def watch(screen: Screen) -> Next:
        return recording

    async def play_on(screen: Screen) -> Next:
        return opening.resume_recording(path)

    async def report(work: Callable[[Recording], str], screen: Screen) -> None:
        with screen.busy("The recording is being replayed."):
            await screen.pc.sleep(2)
            message = work(recording)
        await screen.tell(path.name, message)

    async def keep(screen: Screen) -> None:
        with os_errors(str(path), "written"):
            kept = retry(lambda: path.rename(path.with_stem(f"{path.stem}-kept")))
        await screen.tell("Kept", str(kept))

    commands = [
        Command(Row("Watch"), watch),
        Command(Row("Play on from its end"), play_on),
        Command(Row("Verify", "does it still go the same way?"), partial(report, _verify)),
        Command(Row("Write it as a GIF"), partial(report, _write_gif)),
        Command(Row("Keep for good", "or it is deleted in time", auto_recordings.is_automatic(path)), keep),
    ]
    return await _run_menu(screen, path.name, commands)


def _verify(recording: Recording) -> str:
    """Verify a recording, and return the verdict in words."""
    # Imported late, since the launcher's first picture would wait for it.
    from retro.verify.compare import verify

    verdict = verify(recording.path)
    return "\n".join([verdict.message, *verdict.details])


def _write_gif(recording: Recording) -> str:
    """Export a recording among the screenshots, and return what came of it in words."""
    # Imported late, since the launcher's first picture would wait for them.
    from retro.replay.export import export, target_for
    from retro.replay.playback import Playback

    messages: list[str] = []
    target = target_for(home.screenshots() / f"{recording.path.stem}.gif")
    written = export(Playback(recording, False, lambda words, brief: messages.append(words)), target)
    return "\n".join([*messages, f"It is in {written}" if written else "There is nothing in it to show."])


async def _run_menu(screen: Screen, title: str, commands: Sequence[Command]) -> Next:
    index = await screen.pick(title, [command.row for command in commands])
    return None if index is None else await commands[index].run(screen)


async def _pick_item(screen: Screen, title: str, items: list[library.Item]) -> Path | None:
    if not items:
        await screen.tell(title, "There are none yet.")
        return None
    index = await screen.pick(title, [Row(item.name, item.remark) for item in items])
    return None if index is None else items[index].path


def _title(option: Option) -> str:
    return option.name.replace("_", " ").capitalize()


def _offered_values(option: Option) -> list[Value]:
    if isinstance(option.values, range):
        numbers: list[Value] = [number for number in _OFFERED_NUMBERS if number in option.values]
        return numbers or [option.values[0], option.values[-1]]
    return list(option.values or (True, False))


def _word(value: Value | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
