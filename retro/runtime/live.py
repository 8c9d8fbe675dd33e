"""A program being played now, by a person or a script, and recorded if that was asked for."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import msgspec

import retro
from formats import container
from formats.errors import BadFile, within
from formats.files import Folder, MemoryDrive, is_file, os_errors, write_file
from formats.libraries import has_cryptography
from formats.outputs import other_kind, would_replace
from formats.text import printable
from retro.machine.inputs import Input
from retro.recording.disk import DiskBackend, RecordedDisk, real_drives
from retro.recording.file import Recording, Writer
from retro.recording.limits import limited
from retro.recording.sampling import Sampling
from retro.recording.schema import MAX_FRAME, FrameRecord, Header, Snapshot
from retro.rules import saves
from retro.rules.match import Feed, Match
from retro.rules.options import BadUsage, Value, parse_options
from retro.rules.players import HUMAN, AnyPlayer, Breathe, do_nothing, is_bot
from retro.rules.saves import Save
from retro.runtime import auto_recordings, catalogue, home, locks, resume
from retro.runtime.autosaves import Autosaves
from retro.runtime.bot_source import read_bots, with_bots
from retro.runtime.catalogue import FileLocation, PathLike, port_of
from retro.runtime.drives import FrameLock, HomeFolder, UsersFolder
from retro.runtime.runner import Runner
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from retro.sdk.unsaved import Origin, Unsaved, write_back

Warn = Callable[[str], None]
Pace = Callable[[Runner, int], None]
"""Called before the machine leaves one frame for a later one. A window keeps time with it."""


def print_warning(message: str) -> None:
    """Tell the user something on standard error, as plain text."""
    print(f"retro: {printable(message)}", file=sys.stderr)


class LiveRun:
    """A program that is being played now, with the user's real drives, and recorded if that is asked for.

    It boots as far as the first frame, so a bad scenario raises `BadFile` before anything is shown or written. `source`
    is the scenario, map, save or recording that the launch was made from. A `backend` may answer for the disk in its
    place, and a `replay_player` for the computer. With a `feed`, it is one screen of a match that is held elsewhere.
    """

    def __init__(
        self,
        port: Port,
        launch: Launch,
        source: FileLocation | None,
        backend: DiskBackend | None = None,
        replay_player: AnyPlayer | None = None,
        feed: Feed | None = None,
    ) -> None:
        if backend is None and not has_cryptography():
            launch = msgspec.structs.replace(launch, without_mail=True)
        given = source.drive if source else MemoryDrive({})
        self._lock = FrameLock()
        self._given = UsersFolder(given.root, self._lock) if isinstance(given, Folder) else given
        self._home = HomeFolder(home.of_game(port.name), self._lock)
        self._autosaves = Autosaves(self._home.root)
        self.runner = Runner(port, launch, backend or real_drives(self._given, self._home), replay_player, feed=feed)
        self.pc = self.runner.pc
        self.writer: Writer | None = None
        self.crash: Exception | None = None
        """What the game raised. One of the first frame is held back until it has been recorded."""
        self.tell: Warn = print_warning
        """Gives the user a message from outside the machine."""
        self._source = source
        self._sampling = None if port.game else Sampling()
        self._last_whole_frame = 0
        self._is_broken_off = False
        self._on_private: Callable[[], None] = do_nothing
        try:
            with self._lock.frame():
                self._first = self.runner.step(0)
            self._tell_messages()
        except BadFile as error:
            with within(self._folder_of(error.file)):
                raise
        except BadUsage:
            raise
        except Exception as error:
            self._first = self._crashed(error)

    def _folder_of(self, file: str) -> Path:
        """Find where a file lies that the game knows only by its DOS name: on the drive that it last asked for it."""
        asked = [result.drive for result in self.runner.record.disk if result.name == file]
        if asked[-1:] == ["home"]:
            return self._home.root
        return self._source.place if self._source else Path()

    @classmethod
    def launch(
        cls,
        game: str,
        file: PathLike | None = None,
        seed: int | None = None,
        players: str | Sequence[str] | None = None,
        options: Mapping[str, object] | None = None,
        turn: int | None = None,
        skip_title: bool = False,
    ) -> "LiveRun":
        """Start a game with the arguments of `retro play`. For a recording, `turn` is the round to go on from.

        A bot among `players` is loaded, so they must be the user's own words, and never a file's.
        """
        port = catalogue.port(game)
        values = parse_options(port.options, options or {})
        seated = None if players is None else port.parse_players(players, bots=True)
        port = with_bots(port, read_bots(seated or ()))
        found = start = catalogue.find(port, file)
        save: Save | None = None
        if found.kind and not port.game:
            raise BadFile(str(found.path), "", f"{port.name} has no turns, and goes on from no save or recording")
        if found.kind == container.SAVE:
            save = catalogue.read_save(found.path)
        elif found.kind == container.RECORDING:
            recording = Recording(found.path)
            if not (recorded := catalogue.port_of_file(recording.header.launch.game, recording.name)).game:
                cause = f"it is of {recorded.name}, which has no turns, and holds no game to go on with"
                raise BadFile(recording.name, "", cause)
            with limited(recording.name):
                save = resume.game_in(recording, print_warning, turn)
            values = _lasting_options(recording) | values
        if save:
            seats = port.rules.restore(save, str(found.path)).seats
            if seated and len(seated) != seats:
                raise BadFile(str(found.path), "", f"this game has {seats} seats, not {len(seated)}")
            seated = seated or _players_to_go_on(port, save, seats, str(found.path))
            save = msgspec.structs.replace(save, max_rounds=values.get("max_rounds", save.max_rounds))
            start = catalogue.find(port, None)
        seated = seated or port.default_players(port.seat_counts[0])
        # Only a person can be asked which of several files he means.
        choices = start.names if len(start.names) > 1 and HUMAN in seated else ()
        name = "" if choices else start.name
        seed = catalogue.choose_seed(seed)
        launch = Launch(port.name, name, start.bundled, seed, seated, values, save, choices, skip_title=skip_title)
        live = cls(port, launch, found)
        if HUMAN not in seated and not live.crash and (notice := catalogue.prepare(port, start).notice):
            print_warning(notice)
        return live

    @classmethod
    def going_on(cls, recording: Recording, save: Save) -> "LiveRun":
        """Start a game from some point of a recording, with that run's players and options."""
        port = port_of(recording)
        seats = port.rules.restore(save, recording.name).seats
        players = _players_to_go_on(port, save, seats, recording.name)
        seed, options = catalogue.choose_seed(None), _lasting_options(recording)
        launch = Launch(port.name, port.default_file, True, seed, players, options, save)
        return cls(port, launch, catalogue.find(port, None))

    @classmethod
    def joining(cls, match: Match, seats: Sequence[int], options: Mapping[str, Value] | None = None) -> "LiveRun":
        """Start a PC as the screen of some seats of a match, or with none as an onlooker's.

        Whoever holds the match lets its computer players move. The PC is not told the game's seed, and has none of
        the user's files.
        """
        port = catalogue.port(match.game.name)
        launch = Launch(port.name, port.default_file, True, 0, match.names, dict(options or {}))
        return cls(port, launch, None, RecordedDisk(in_order=False), feed=match.open_feed(seats, only_news=True))

    def record_to(self, path: Path, warn: Warn = print_warning, on_private: Callable[[], None] = do_nothing) -> None:
        """Record the run, before the machine goes on. An older recording there is replaced, but no other file.

        `warn` is told if the recording fails, and `on_private` is called if the program ends it.
        """
        self._on_private = on_private
        # The run before this one may have written its own since this one was booted.
        self._autosaves = Autosaves(self._home.root)
        if self.runner.private:
            return
        with os_errors(str(path), "written"):
            if not auto_recordings.is_automatic(path) and would_replace(path):
                source = self._source
                if source and source.kind and is_file(source.path) and path.samefile(source.path):
                    raise BadFile(str(path), "", "the game is being read from this file; record to another")
                if catalogue.kind_of(path) != container.RECORDING:
                    raise other_kind(path, "a recording")
        rules = self.runner.port.game
        header = Header(retro.__version__, rules.state_version if rules else 0, self.runner.launch)
        self.writer = Writer(path, header, lambda error: warn(self._why_not_recorded(error)))
        self._add(self._first)

    def _why_not_recorded(self, error: str) -> str:
        assert self.writer
        words = ["Recording failed, and play goes on without it."]
        at_home = self.writer.path.parent == home.recordings()
        if not (at_home and home.folder() == home.NOWHERE):
            words.append(f"{error}.")
        if at_home and not self.writer.begun:
            words.append(home.advice())
        return " ".join(words)

    def advance(
        self, frames: int, inputs: Sequence[Input] = (), pace: Pace | None = None, breathe: Breathe = do_nothing
    ) -> None:
        """Let frames pass, with the inputs in the last of them."""
        if self.crash:
            raise self.crash
        end = self.pc.frame + frames
        if end > MAX_FRAME:
            raise BadUsage(f"a run cannot last more than {MAX_FRAME:,} frames")
        while (due := self.pc.due) is not None and due < end:
            self._step(due, (), pace, breathe)
        if self.pc.running and frames:
            self._step(end, inputs, pace, breathe)

    def settle(self, pace: Pace | None = None) -> None:
        """Run until the program waits for input, polls in vain, has only slept for long, or has ended."""
        pc, runner = self.pc, self.runner
        while not (pc.waiting or pc.polling) and pc.frame < runner.sleep_limit and (due := pc.due) is not None:
            self._step(min(due, runner.sleep_limit), (), pace, do_nothing)

    def shot(self) -> None:
        """Record the state and the picture as they are now."""
        game, save = self.runner.game, self.runner.save()
        record = FrameRecord(self.pc.frame, picture=self.runner.picture(), state=self.runner.offered_state())
        if game and save:
            record.log.append(Snapshot("shot", game.round, save))
        self._add(record)

    def seal(self) -> None:
        """Make the recording complete as far as it goes. Play may still go on."""
        if not self.writer or self.runner.private:
            return
        if self._sampling and not (self._is_broken_off or self.crash):
            self.writer.end(self._last_whole_frame, self.runner.picture(), self.runner.offered_state())
        else:
            self.writer.end(self._last_whole_frame)

    def keep(self, warn: Warn = print_warning) -> list[str]:
        """Write what breaking off the program would lose, an editor's work or a game, and say what was written."""
        game, save = self.runner.game, self.runner.save()
        writers = [partial(self._rescue, work) for work in self.runner.session.unsaved()]
        if game and save and game.result is None and self.pc.running:
            writers.append(partial(self._autosave))
        messages = []
        with locks.folder_lock(home.folder()):
            for write in writers:
                try:
                    messages.append(write())
                except BadFile as error:
                    warn(f"What was under way has not been saved. {error}")
        return messages

    def _rescue(self, work: Unsaved) -> str:
        if work.origin:
            return self._write_back(work, work.origin)
        path = home.free_path(self._home.root, work.name)
        write_file(path, work.data)
        return f"Your unsaved work is kept in {path}"

    def _autosave(self) -> str:
        name = self._autosaves.write(saves.pack(self.runner.session.snapshot()))
        if self.runner.private or (self.writer and self.writer.failed):
            return f"To go on with this game, load {name}"
        if any(map(is_bot, players := self.runner.session.players)):
            command = f'retro play {self.runner.port.name} {name} --players "{",".join(players)}"'
            return f"To go on with this game and its bot, run: {command}"
        return f"To go on with this game, load {name}, or run: retro resume"

    def _write_back(self, work: Unsaved, origin: Origin) -> str:
        # Not through the machine's disk: the program has stopped, so a replay would never make these accesses.
        with within(self._home.root):
            copy = write_back(work, self._given, self._home)
        if copy:
            return f"{copy.why}. Your work is kept in {self._home.root / copy.name}"
        folder = self._source.place if origin.drive == "given" and self._source else self._home.root
        return f"Saved in {folder / origin.name}"

    def _step(self, frame: int, inputs: Sequence[Input], pace: Pace | None, breathe: Breathe) -> None:
        was_recorded, last = not self.runner.private, self.pc.frame
        if pace:
            pace(self.runner, frame)
        try:
            with self._lock.frame():
                record = self.runner.step(frame, inputs, breathe)
            self._add(record)
            self._tell_messages()
        except Exception as error:
            self._add(self._crashed(error))
            raise
        except KeyboardInterrupt:
            # A replay would run this frame to its end, so neither it nor any later one can be recorded.
            self._is_broken_off = True
            raise
        finally:
            if not self._is_broken_off:
                self._last_whole_frame = frame
            if was_recorded and self.runner.private:
                if self.writer:
                    self.writer.end(last)
                self._on_private()

    def _tell_messages(self) -> None:
        while self.runner.messages:
            self.tell(self.runner.messages.pop(0))

    def _crashed(self, error: Exception) -> FrameRecord:
        """Mark the frame in which the program crashed. With its input, the recording reproduces the crash."""
        self.crash = error
        self.runner.record.crash = type(error).__name__
        return self.runner.record

    def _add(self, record: FrameRecord | None) -> None:
        if not (record and self.writer) or self.runner.private or self._is_broken_off:
            return
        if self._sampling and record.output and not record.crash and self._sampling.is_due(record.frame):
            record.picture, record.state = self.runner.picture(), self.runner.offered_state()
            self._sampling.add(self.writer.add_alone(record))
        else:
            self.writer.add(record)


def _players_to_go_on(port: Port, save: Save, seats: int, file: str) -> tuple[str, ...]:
    """Return who goes on with a game when the user has named nobody. Raise `BadFile` if a bot played in it."""
    for seat, name in enumerate(save.players, 1):
        if is_bot(name):
            advice = f'to go on, name the players: retro play {port.name} "{file}" --players ...'
            raise BadFile(file, f"seat {seat}", f"it was played by {name}, and a file cannot load a bot; {advice}")
    return port.saved_players(save, seats) or port.default_players(seats)


def _lasting_options(recording: Recording) -> dict[str, Value]:
    """Return the options of a recorded run that hold when its game goes on. The round limit is the save's own."""
    return {name: value for name, value in recording.header.launch.options.items() if name != "max_rounds"}
