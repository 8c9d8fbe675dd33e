"""One game's page of the launcher: what is chosen for its next run, and what each of its rows does."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from formats.names import name_key
from formats.text import tidy
from retro.app import opening
from retro.app.launcher import library
from retro.app.launcher.commands import Command, Convert, Next, run_menu
from retro.app.launcher.file_browser import FileBrowser
from retro.app.launcher.memory import GameChoices, Memory
from retro.app.launcher.option_choices import OptionChoices
from retro.app.launcher.recordings_menu import RecordingsMenu, scenario_of
from retro.app.launcher.scenario_card import Card, CardPainter, card_of
from retro.app.launcher.screen import DIALOGUE, DIALOGUE_PICTURE, Row, Screen, SidePanel
from retro.app.sittings import SEARCHED, History, Sitting
from retro.rules.options import CONTROLS_OPTION, BadUsage
from retro.rules.players import COMPUTER, HUMAN, RANDOM
from retro.runtime import auto_recordings
from retro.runtime.live import LiveRun
from retro.sdk.port import Editor, Port
from retro.sdk.seating import Seating
from vga import Rect

_EASY = f"{COMPUTER}:easy"
_PLAYER_REMARKS = {
    HUMAN: "a person at this screen",
    _EASY: "for your first games",
    COMPUTER: "punishes mistakes",
    f"{COMPUTER}:hard": "plans ahead",
    RANDOM: "plays any legal move",
}
_MAX_LISTED_UNASKED = 500
_MAX_OPENED_UNASKED = 10
_CARD_COLUMNS, _CARD_ROWS, _CARD_TEXT_ROWS = 36, 22, 8


class GamePage:
    """The file, players and options that are chosen for a game, and the commands that change or start them.

    A command raises `BadFile` or `BadUsage` for what cannot be started.
    """

    def __init__(self, port: Port, browser: FileBrowser, memory: Memory, convert: Convert | None = None) -> None:
        self.port = port
        self._convert = convert
        self._browser = browser
        self._memory = memory
        remembered = memory.choices.games.get(port.name, GameChoices())
        is_there = remembered.file and os.path.exists(port.data / remembered.file)  # noqa: PTH110 - it never raises
        self._file = port.data / (remembered.file if is_there else port.default_file)
        self._seating = Seating(port, _first_players(port, remembered.players))
        self.options = OptionChoices(port, memory, remembered.options)
        self._history = History(port)
        self.card: Card | None = None
        """That of the chosen scenario, once `read_details` has run."""
        self._has_files: tuple[bool, bool] | None = None
        self._continue_row: Row | None = None

    def refresh(self) -> None:
        """Look again at what is on the disk, since a run or a command may have changed it."""
        self.card = self._has_files = self._continue_row = None
        self.options.refresh()

    @property
    def lacks_details(self) -> bool:
        """Whether `read_details` has anything to do."""
        return self.card is None or self._continue_row is None

    def read_details(self) -> None:
        """Read what takes too long for the page's first picture: the scenario, and the game to go on with."""
        self.card = self.card or card_of(self.port, self._named(self._file))
        self._continue_row = self._continue_row or self._find_continue_row()

    def commands(self) -> list[Command]:
        """Return the page's rows, from the top."""
        if self.port.game is None:
            start = Command(Row("Start"), self._start, "Run it with what is chosen below.")
            return [start, *self._file_commands("File"), *self._option_commands(), *self._tool_commands()]
        has_saves, _ = self._files_on_disk()
        saves_hint = "Go on with a game that you saved." if has_saves else "You have saved no game yet."
        return [
            Command(Row("New game"), self._start, "Begin at once, with what is chosen below."),
            self._continue_command(),
            *self._guide_commands(),
            *self._file_commands("Scenario"),
            *self._seat_commands(),
            *self._option_commands(),
            Command(Row("Saved games", enabled=has_saves), self._load, saves_hint),
            *self._tool_commands(),
        ]

    def recordings_menu(self) -> RecordingsMenu:
        """Return the dialogues for this game's recordings."""
        return RecordingsMenu(self._history, self.options.for_old_game())

    def _files_on_disk(self) -> tuple[bool, bool]:
        """Tell whether there are saves, and whether there are recordings. Among many, one is taken to be ours."""
        if self._has_files is None:
            has_recordings = auto_recordings.has_more_than(_MAX_LISTED_UNASKED)
            if not has_recordings:
                self._history.refresh()
                has_recordings = any(run.recording for run in self._history.runs)
            self._has_files = library.has_saves(self.port), has_recordings
        return self._has_files

    def _continue_command(self) -> Command:
        row = self._continue_row or Row(
            "Continue", enabled=self._files_on_disk()[1] or bool(self._history.private_time)
        )
        hint = "Go on where you last stopped." if row.enabled else "You have no unfinished game."
        return Command(row, self._continue, hint)

    def _guide_commands(self) -> list[Command]:
        if (option := self.port.guide_option) is None:
            return []

        async def start(screen: Screen) -> Next:
            return LiveRun.launch(self.port.name, options=self.options.for_old_game() | {option.name: True})

        return [Command(Row("First battle"), start, "A short game that teaches you step by step.")]

    def _find_continue_row(self) -> Row:
        """Say at little cost which game would go on. Among many recordings, one is taken to hold it."""
        if self.port.game is None or auto_recordings.has_more_than(_MAX_LISTED_UNASKED):
            return Row("Continue")
        self._history.refresh()
        sitting = self._history.unfinished(_MAX_OPENED_UNASKED)
        if self._went_on_in_private(sitting):
            return Row("Continue", self.port.private_play.manner)
        if sitting is None:
            return Row("Continue", enabled=len(self._history.runs) > _MAX_OPENED_UNASKED)
        words = scenario_of(self._history, sitting), f"round {sitting.outcome.round}" if sitting.outcome.round else ""
        return Row("Continue", ", ".join(filter(None, words)))

    def _went_on_in_private(self, last_recorded: Sitting | None) -> bool:
        private = self._history.private_time
        return bool(private) and (last_recorded is None or private >= last_recorded.run.time)

    def _file_commands(self, label: str) -> list[Command]:
        if not self.port.default_file:
            return []
        row = Row(label, tidy(name_key(self._file.stem)))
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
        commands = []
        if CONTROLS_OPTION in self.options.offered:
            row = Row("Controls", self.options.word(CONTROLS_OPTION))
            commands.append(Command(row, self._choose_controls, "With aids that spare clicks, or as the manual says."))
        if any(option is not CONTROLS_OPTION for option in self.options.offered):
            row = Row("Options", self.options.summary())
            commands.append(Command(row, self._choose_options, "Rules and settings of this game."))
        return commands

    def _tool_commands(self) -> list[Command]:
        _, has_recordings = self._files_on_disk()
        hint = "Watch one, play on, rename or delete it." if has_recordings else "There are none yet."
        commands = [Command(Row("Recordings", "", has_recordings), self._recordings, f"Every run is recorded. {hint}")]
        if editor := self.port.editor:
            commands.append(Command(Row("Editor"), partial(self._edit, editor), "Change a scenario, or make your own."))
        return commands

    def _named(self, file: Path) -> str:
        """Return a file as a user would name it. A bundled one has no folder, so recordings need not hold it."""
        if not self.port.default_file:
            return ""
        return file.name if file.parent == self.port.data else str(file)

    def _remember(self) -> None:
        page = GameChoices(self._named(self._file), self._seating.players, dict(self.options.chosen))
        self._memory.set_page(self.port.name, page)

    async def _start(self, screen: Screen) -> Next:
        is_default = self._file == self.port.data / self.port.default_file
        file, players = None if is_default else self._named(self._file), self._seating.players
        options, has_turns = self.options.for_new_game(), self.port.game is not None
        return LiveRun.launch(self.port.name, file, None, players, options, skip_title=has_turns)

    async def _continue(self, screen: Screen) -> Next:
        self._history.refresh()
        sitting = self._history.unfinished()
        if self._went_on_in_private(sitting):
            return opening.after_private_play(self.port)
        if sitting:
            return opening.resume_recording(sitting.run.path, options=self.options.for_old_game())
        self._continue_row = Row("Continue", enabled=False)
        which = f"latest {SEARCHED} recordings" if len(self._history.runs) > SEARCHED else "recordings"
        await screen.tell("Continue", f"None of the {which} holds an unfinished game.")
        return None

    async def _choose_file(self, label: str, screen: Screen) -> None:
        items = library.scenarios(self.port)
        selected = next((n for n, item in enumerate(items) if item.path == self._file), 0)
        rows = [*(Row(item.name, item.remark.strip()) for item in items), Row("Another file, archive or folder...")]
        painter = CardPainter(DIALOGUE_PICTURE)

        @cache
        def card(index: int) -> Card:
            if index == len(items):
                return Card("", "Look for a scenario of your own, in any folder, archive or disk image.")
            return card_of(self.port, self._named(items[index].path))

        def draw_card(index: int, area: Rect) -> None:
            painter.above(screen, card(index), area, DIALOGUE, _CARD_TEXT_ROWS)

        side = SidePanel(_CARD_COLUMNS, _CARD_ROWS, draw_card) if self.port.preview else None
        index = await screen.pick("Which one?", rows, selected, side=side)
        if index is not None:
            file = items[index].path if index < len(items) else await self._browser.choose(screen, label)
            self._file, self.card = file or self._file, None
            self._remember()

    async def _choose_seats(self, screen: Screen) -> None:
        counts = self.port.seat_counts
        rows = [Row(f"{count} players") for count in counts]
        index = await screen.pick("How many?", rows, counts.index(len(self._seating.players)))
        if index is not None:
            self._seating.resize(counts[index])
            self._remember()

    async def _choose_player(self, seat: int, screen: Screen) -> None:
        names = self.port.player_names
        rows = [Row(name, _PLAYER_REMARKS.get(name, "")) for name in names]
        index = await screen.pick(f"Player {seat}", rows, names.index(self._seating.players[seat - 1]))
        if index is not None:
            self._seating.choose(seat, names[index])
            self._remember()

    async def _choose_controls(self, screen: Screen) -> None:
        await self.options.choose(CONTROLS_OPTION, screen)
        self._remember()

    async def _choose_options(self, screen: Screen) -> None:
        await self.options.choose_any(screen, HUMAN in self._seating.players)
        self._remember()

    async def _load(self, screen: Screen) -> Next:
        items = library.saves(self.port)
        if not items:
            await screen.tell("Saved games", "There are none.")
            return None
        index = await screen.pick("Saved games", [Row(item.name, item.remark) for item in items])
        if index is None:
            return None
        return LiveRun.launch(self.port.name, items[index].path, options=self.options.for_old_game())

    async def _recordings(self, screen: Screen) -> Next:
        # One may be deleted there.
        self._has_files = self._continue_row = None
        return await self.recordings_menu().choose(screen)

    async def _edit(self, editor: Editor, screen: Screen) -> Next:
        name = self._named(self._file)
        new = Row("Begin a new one", "" if editor.blank else "open a picture for that", editor.blank)
        commands = [
            Command(Row(f"Change {name_key(Path(name).stem)}"), partial(self._open_editor, [name], 0)),
            Command(new, partial(self._open_editor, [], 0)),
            Command(Row("Open a file..."), partial(self._open_editor, [], 1)),
        ]
        if editor.parts > 1:
            commands.append(Command(Row(f"Join {editor.parts} files..."), partial(self._open_editor, [], editor.parts)))
        return await run_menu(screen, "Editor", commands)

    async def _open_editor(self, named: Sequence[str], to_ask_for: int, screen: Screen) -> Next:
        """Open the editor on the named files, and on so many more that the user chooses."""
        files = list(named)
        for number in range(1, to_ask_for + 1):
            path = await self._browser.choose(screen, f"File {number}", folders=False)
            if path is None:
                return None
            files.append(str(await self._convert(path, screen) if self._convert else path))
        taken = {option.name for option in opening.editor_of(self.port).options}
        options = {name: value for name, value in self.options.for_old_game().items() if name in taken}
        return opening.open_editor(self.port.name, files, options)


def _first_players(port: Port, remembered: Sequence[str]) -> tuple[str, ...]:
    """Return the remembered players if they can still play, and else a person against the easy computer."""
    with suppress(BadUsage):
        return port.parse_players(remembered)
    opponent = _EASY if _EASY in port.computers else port.default_opponent
    return (HUMAN, *[opponent] * (port.seat_counts[0] - 1))
