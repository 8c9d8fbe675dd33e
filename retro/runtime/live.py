"""A program being played now, by a person or a script, and recorded if that was asked for."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import metadata
from itertools import count
from pathlib import Path

import msgspec

from formats import container
from formats.errors import BadFile, within
from formats.files import Folder, MemoryDrive, os_errors, write_file
from formats.text import printable
from retro.machine.inputs import Input
from retro.recording.disk import DiskBackend, real_drives
from retro.recording.file import Recording, Writer
from retro.recording.limits import limited
from retro.recording.schema import FrameRecord, Header, Snapshot
from retro.rules import saves
from retro.rules.options import BadUsage, parse_options
from retro.rules.players import HUMAN, AnyPlayer
from retro.rules.saves import Save
from retro.runtime import catalogue, home, locks, resume
from retro.runtime.autosaves import Autosaves
from retro.runtime.catalogue import FileLocation, PathLike, port_of
from retro.runtime.drives import FrameLock, HomeFolder, UsersFolder
from retro.runtime.runner import Runner
from retro.sdk.port import Launch, Port
from retro.sdk.unsaved import Unsaved, write_back


def _print_warning(message: str) -> None:
    print(f"retro: {printable(message)}", file=sys.stderr)


class LiveRun:
    def __init__(
        self,
        port: Port,
        launch: Launch,
        source: FileLocation | None,
        backend: DiskBackend | None = None,
        replay_player: AnyPlayer | None = None,
    ) -> None:
        """Boots as far as the first frame, so a bad scenario raises `BadFile` before anything is shown or written.

        `source` is the scenario, map, save or recording that the launch was made from. In its place an `backend` may
        answer for the disk, and a `replay_player` for the computer.
        """
        given = source.drive if source else MemoryDrive({})
        self._turns = FrameLock()
        self._given = UsersFolder(given.root, self._turns) if isinstance(given, Folder) else given
        self._home = HomeFolder(home.of_game(port.name), self._turns)
        self._autosaves = Autosaves(self._home.root)
        self.run = Runner(port, launch, backend or real_drives(self._given, self._home), replay_player)
        self.pc = self.run.pc
        self.writer: Writer | None = None
        self.warn: Callable[[str], None] = _print_warning
        self.on_private: Callable[[], None] = lambda: None
        self.crash: Exception | None = None
        """What the game raised. One of the first frame is held back until it has been recorded."""
        self._source = source
        try:
            with self._turns.frame():
                self._first = self.run.step(0)
        except BadFile as error:
            # A game knows its files by DOS names alone, so the drive that it last asked says where this one lies.
            asked = [answer.drive for answer in self.run.moment.answers if answer.name == error.file]
            with within(home.of_game(port.name) if asked[-1:] == ["home"] else source.place if source else Path()):
                raise
        except BadUsage:
            raise
        except Exception as error:
            self._first = self._crashed(error)

    @classmethod
    def launch(
        cls,
        game: str,
        file: PathLike | None = None,
        seed: int | None = None,
        players: str | Sequence[str] | None = None,
        options: Mapping[str, object] | None = None,
        turn: int | None = None,
    ) -> "LiveRun":
        """As `retro play` takes them. For a recording as the file, `turn` is the round to go on from."""
        port = catalogue.port(game)
        values = parse_options(port.options, options or {})
        seated = None if players is None else port.parse_players(players)
        found = start = catalogue.find(port, file)
        save: Save | None = None
        if found.kind and not port.game:
            raise BadFile(str(found.path), "", f"{port.name} is a toy: it goes on from no save or recording")
        if found.kind == container.SAVE:
            save = catalogue.read_save(found.path)
        elif found.kind == container.RECORDING:
            recording = Recording(found.path)
            if not (recorded := catalogue.port_of_file(recording.header.launch.game, recording.name)).game:
                raise BadFile(recording.name, "", f"it is of {recorded.name}, a toy, and holds no game to go on with")
            with limited(recording.name):
                save = resume.game_in(recording, _print_warning, turn)
            earlier = {name: value for name, value in recording.header.launch.options.items() if name != "max_rounds"}
            values = earlier | values
        if save:
            seats = port.rules.restore(save, str(found.path)).seats
            if seated and len(seated) != seats:
                raise BadFile(str(found.path), "", f"this game has {seats} seats, not {len(seated)}")
            seated = seated or port.saved_players(save, seats) or port.default_players(seats)
            save = msgspec.structs.replace(save, max_rounds=values.get("max_rounds", save.max_rounds))
            start = catalogue.find(port, None)
        seated = seated or port.default_players(port.seat_counts[0])
        # Only a person can be asked which of several files he means.
        choices = start.names if len(start.names) > 1 and HUMAN in seated else ()
        name = "" if choices else start.name
        launch = Launch(port.name, name, start.bundled, catalogue.choose_seed(seed), seated, values, save, choices)
        live = cls(port, launch, found)
        if HUMAN not in seated and not live.crash and (notice := catalogue.prepare(port, start).notice):
            _print_warning(notice)
        return live

    @classmethod
    def going_on(cls, recording: Recording, save: Save) -> "LiveRun":
        """A game from some point of a recording, with that run's players and options."""
        port, recorded = port_of(recording), recording.header.launch
        seats = port.rules.restore(save, recording.name).seats
        players = port.saved_players(save, seats) or port.default_players(seats)
        options = {name: value for name, value in recorded.options.items() if name != "max_rounds"}
        launch = Launch(port.name, port.default_file, True, catalogue.choose_seed(None), players, options, save)
        return cls(port, launch, catalogue.find(port, None))

    def record_to(self, path: Path) -> None:
        """Call before the machine runs on. An older recording there is replaced, but no other file."""
        # The run before this one may have written its own since this one was booted.
        self._autosaves = Autosaves(self._home.root)
        if self.run.private:
            return
        with os_errors(str(path), "written"):
            if home.is_within_reach(path.parent) and path.is_file() and path.stat().st_size:
                if self._source and self._source.kind and path.samefile(self._source.path):
                    raise BadFile(str(path), "", "the game is being read from this file; record to another")
                if catalogue.kind_of(path) != container.RECORDING:
                    raise BadFile(str(path), "", "this file exists and is not a recording, so it is left alone")
        rules = self.run.port.game
        header = Header(metadata.version("retro-wargames"), rules.state_version if rules else 0, self.run.launch)
        self.writer = Writer(path, header, self._recording_failed)
        self._add(self._first)

    def _recording_failed(self, error: str) -> None:
        assert self.writer
        at_home = self.writer.path.parent == home.recordings()
        words = [] if at_home and home.folder() == home.NOWHERE else [f"{error}."]
        advice = [home.advice()] if at_home and not self.writer.begun else []
        self.warn(" ".join(["Recording failed, and play goes on without it.", *words, *advice]))

    def advance(self, frames: int, inputs: Sequence[Input] = ()) -> None:
        """Let frames pass, with the inputs in the last of them."""
        if self.crash:
            raise self.crash
        end = self.pc.frame + frames
        while (due := self.pc.due) is not None and due < end:
            self._step(due)
        if self.pc.running and frames:
            self._step(end, inputs)

    def settle(self) -> None:
        """Run until the game waits for input, or has ended."""
        while not self.pc.waiting and (due := self.pc.due) is not None:
            self._step(due)

    def shot(self) -> None:
        """Keep the state and the picture as they are now."""
        game, save = self.run.game, self.run.save()
        moment = FrameRecord(self.pc.frame, picture=self.run.picture())
        if game and save:
            moment.deeds.append(Snapshot("shot", game.round, save))
        self._add(moment)

    def seal(self) -> None:
        """Make the recording complete as far as it goes. Play may still go on."""
        if self.writer and not self.run.private:
            self.writer.end(self.pc.frame)

    def keep(self) -> list[str]:
        """Write what breaking off the program would lose, an editor's work or a game, and say what was written."""
        game, save, works = self.run.game, self.run.save(), self.run.session.unsaved()
        with locks.folder_lock(home.folder()):
            said = [self._rescue(work) for work in works]
            if game and save and game.result is None and self.pc.running:
                said.append(self._autosave())
        return [words for words in said if words]

    def _rescue(self, work: Unsaved) -> str:
        if work.origin:
            return self._write_back(work, work.origin.name, work.origin.drive == "given")
        paths = (self._home.root / work.name.format(n) for n in count(1))
        path = next(path for path in paths if "{}" not in work.name or not os.path.lexists(path))
        try:
            write_file(path, work.data)
        except BadFile as error:
            return self._not_kept(error)
        return f"Your unsaved work is kept in {path}"

    def _autosave(self) -> str:
        try:
            name = self._autosaves.write(saves.pack(self.run.session.snapshot()))
        except BadFile as error:
            return self._not_kept(error)
        recorded = not (self.run.private or (self.writer and self.writer.failed))
        return f"To go on with this game, load {name}" + ", or run: retro resume" * recorded

    def _write_back(self, work: Unsaved, name: str, given: bool) -> str:
        # Not through the machine's disk: the program has stopped, so a replay would never ask these questions.
        try:
            copy = write_back(work, self._given, self._home)
        except BadFile as error:
            return self._not_kept(f"{self._home.root / error.file}: {error.cause}")
        if copy:
            return f"{copy.why}. Your work is kept in {self._home.root / copy.name}"
        return f"Saved in {(self._source.place if given and self._source else self._home.root) / name}"

    def _not_kept(self, why: object) -> str:
        self.warn(f"What was under way has not been saved. {why}")
        return ""

    def _step(self, frame: int, inputs: Sequence[Input] = ()) -> None:
        recorded, last = not self.run.private, self.pc.frame
        try:
            with self._turns.frame():
                moment = self.run.step(frame, inputs)
            self._add(moment)
        except Exception as error:
            if self.run.moment.frame == frame:
                self._add(self._crashed(error))
            raise
        finally:
            if recorded and self.run.private:
                if self.writer:
                    self.writer.end(last)
                self.on_private()

    def _crashed(self, error: Exception) -> FrameRecord:
        """With the input that led to a crash, the recording reproduces it."""
        self.crash, self.run.moment.crash = error, type(error).__name__
        return self.run.moment

    def _add(self, moment: FrameRecord | None) -> None:
        if moment and self.writer and not self.run.private:
            self.writer.add(moment)
