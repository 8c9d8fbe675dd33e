"""One game's page: what is chosen for its next run, and what each of its rows does."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple

from formats.files import os_errors, retry
from retro.app import opening
from retro.app.launcher import library
from retro.app.launcher.file_browser import Browser
from retro.app.launcher.screen import Row, Screen
from retro.recording.file import Recording
from retro.rules.options import Option, Value
from retro.rules.players import COMPUTER, HUMAN, RANDOM
from retro.runtime import auto_recordings, home
from retro.runtime.live import LiveRun
from retro.sdk.port import Port

Next = LiveRun | Recording | None
"""What is to run after the launcher: a program, the viewer, or nothing yet."""

_NUMBERS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500)
_USUAL = "as usual"
_WHO = {
    HUMAN: "a person at this screen",
    f"{COMPUTER}:easy": "for your first games",
    COMPUTER: "punishes mistakes",
    f"{COMPUTER}:hard": "plans ahead",
    RANDOM: "plays any legal move",
}


class Command(NamedTuple):
    row: Row
    hint: str
    do: Callable[[Screen], Awaitable[Next]]


class Page:
    """Its commands raise `BadFile` or `BadUsage` for what cannot be started."""

    def __init__(self, port: Port, browser: Browser) -> None:
        self.port, self._browser = port, browser
        self._file: Path | None = None
        self._players = list(port.default_players(port.seat_counts[0]))
        self._options: dict[str, Value] = {}
        self._resumable: bool | None = None

    def refresh(self) -> None:
        """After a run, which may have left a game."""
        self._resumable = None

    def commands(self) -> list[Command]:
        port, kind = self.port, "Scenario" if self.port.game else "World"
        start = "Go to its title screen, with what is chosen below filled in." if port.game else "Open the world below."
        commands = [Command(Row("New game" if port.game else "Start"), start, self._start)]
        if port.game:
            if self._resumable is None:
                self._resumable = opening.last_run(port.name) is not None
            hint = "Go on where you last stopped." if self._resumable else "You have not played this game yet."
            commands.append(Command(Row("Continue", "", self._resumable), hint, self._continue))
        if port.default_file:
            name = (self._file or Path(port.default_file)).stem.upper()
            commands.append(Command(Row(kind, name), "One of ours, one of yours, or any file.", self._choose_file))
        if len(port.seat_counts) > 1:
            commands.append(Command(Row("Seats", str(len(self._players))), "How many play.", self._choose_seats))
        for seat, player in enumerate(self._players if port.game else (), 1):
            commands.append(Command(Row(f"Player {seat}", player), "A person, or the computer.", self._chooser(seat)))
        if self._known_options:
            changed = f"{len(self._options)} changed" if self._options else _USUAL
            commands.append(Command(Row("Options", changed), "Rules and settings of this game.", self._choose_options))
        if port.game:
            commands.append(Command(Row("Saved games"), "Go on with a game that you saved.", self._load))
        commands.append(Command(Row("Recordings"), "Every run is recorded. Watch one, or play on.", self._recordings))
        if port.editor:
            commands.append(Command(Row("Editor"), "Change a scenario, or make your own.", self._edit))
        return commands

    @property
    def _known_options(self) -> list[Option]:
        return [option for option in self.port.options if not option.text]

    async def _start(self, screen: Screen) -> Next:
        return LiveRun.launch(self.port.name, self._named_file, None, self._players, self._options)

    @property
    def _named_file(self) -> str | None:
        """One of ours goes by its name, so that recordings take it from the release."""
        file = self._file
        return None if file is None else file.name if file.parent == self.port.data else str(file)

    async def _continue(self, screen: Screen) -> Next:
        return opening.last_game(game=self.port.name)

    async def _choose_file(self, screen: Screen) -> Next:
        items, now = library.scenarios(self.port), self._file or self.port.data / self.port.default_file
        at = next((n for n, item in enumerate(items) if item.path == now), 0)
        rows = [*(Row(item.name, item.remark.strip()) for item in items), Row("Another file, archive or folder...")]
        if (place := await screen.pick("Which one?", rows, at)) is not None:
            file = items[place].path if place < len(items) else await self._browser.choose(screen, "Scenario")
            self._file = file or self._file
        return None

    async def _choose_seats(self, screen: Screen) -> Next:
        counts = self.port.seat_counts
        rows = [Row(f"{count} players") for count in counts]
        if (place := await screen.pick("How many?", rows, counts.index(len(self._players)))) is not None:
            self._players = (
                self._players[: counts[place]] + list(self.port.default_players(counts[place]))[len(self._players) :]
            )
        return None

    def _chooser(self, seat: int) -> Callable[[Screen], Awaitable[Next]]:
        async def choose(screen: Screen) -> Next:
            names = self.port.player_names
            rows = [Row(name, _WHO.get(name, "")) for name in names]
            if (place := await screen.pick(f"Player {seat}", rows, names.index(self._players[seat - 1]))) is not None:
                self._players[seat - 1] = names[place]
            return None

        return choose

    async def _choose_options(self, screen: Screen) -> Next:
        options, at = self._known_options, 0
        while True:
            rows = [Row(_title(option), _word(self._options.get(option.name))) for option in options]
            if (place := await screen.pick("Options", rows, at)) is None:
                return None
            option, at = options[place], place
            values: list[Value | None] = [None, *_values(option)]
            rows = [Row(_word(value)) for value in values]
            now = values.index(self._options.get(option.name))
            if (
                place := await screen.pick(
                    _title(option), rows, now, option.help.replace("Unasked", "Usual").replace("unasked", "usual")
                )
            ) is not None:
                self._options.pop(option.name, None)
                if (value := values[place]) is not None:
                    self._options[option.name] = value

    async def _load(self, screen: Screen) -> Next:
        path = await _pick_item(screen, "Saved games", library.saves(self.port))
        return LiveRun.launch(self.port.name, path) if path else None

    async def _recordings(self, screen: Screen) -> Next:
        path = await _pick_item(screen, "Recordings", library.recordings(self.port))
        return await use_recording(screen, path) if path else None

    async def _edit(self, screen: Screen) -> Next:
        from retro.cli import editing

        assert self.port.editor is not None
        name, parts, blank = self._named_file or self.port.default_file, self.port.editor.parts, self.port.editor.blank
        new = Row("Begin a new one", "" if blank else "from a picture file", blank)
        rows = [Row(f"Change {Path(name).stem.upper()}"), new, Row("Open a file...")]
        place = await screen.pick("Editor", rows + [Row(f"Join {parts} files...")] * (parts > 1))
        files = [name] * (place == 0)
        while len(files) < {2: 1, 3: parts}.get(place or 0, 0):
            if (path := await self._browser.choose(screen, f"File {len(files) + 1}", folders=False)) is None:
                return None
            files.append(str(path))
        return None if place is None else editing.launch(self.port.name, files)


async def use_recording(screen: Screen, path: Path) -> Next:
    recording = Recording(path)
    rows = [
        Row("Watch"),
        Row("Play on from its end"),
        Row("Verify", "does it still go the same way?"),
        Row("Write it as a GIF"),
        Row("Keep for good", "or it is deleted in time", auto_recordings.is_automatic(path)),
    ]
    place = await screen.pick(path.name, rows)
    if place in (2, 3):
        with screen.busy("The recording is being replayed."):
            await screen.pc.sleep(2)
            words = _verified(path) if place == 2 else _filmed(recording)
        await screen.tell(path.name, words)
    elif place == 4:
        with os_errors(str(path), "written"):
            kept = retry(lambda: path.rename(path.with_stem(f"{path.stem}-kept")))
        await screen.tell("Kept", str(kept))
    return recording if place == 0 else opening.going_on(path) if place == 1 else None


def _verified(path: Path) -> str:
    from retro.verify.check import verify

    verdict = verify(path)
    return "\n".join([verdict.message, *verdict.details])


def _filmed(recording: Recording) -> str:
    from retro.replay.export import export, target_for
    from retro.replay.playback import Playback

    said: list[str] = []
    target = target_for(home.screenshots() / f"{recording.path.stem}.gif")
    written = export(Playback(recording, False, lambda words, brief: said.append(words)), target)
    return "\n".join([*said, f"It is in {written}" if written else "There is nothing in it to show."])


async def _pick_item(screen: Screen, title: str, items: list[library.Item]) -> Path | None:
    if not items:
        await screen.tell(title, "There are none yet.")
        return None
    place = await screen.pick(title, [Row(item.name, item.remark) for item in items])
    return None if place is None else items[place].path


def _title(option: Option) -> str:
    return option.name.replace("_", " ").capitalize()


def _values(option: Option) -> list[Value]:
    if isinstance(option.values, range):
        return [number for number in _NUMBERS if number in option.values] or [option.values[0], option.values[-1]]
    return list(option.values or (True, False))


def _word(value: Value | None) -> str:
    return _USUAL if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)
