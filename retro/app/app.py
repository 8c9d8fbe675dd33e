"""The runs of one command, one after another: each is recorded, and leaves nothing unsaved."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from formats.errors import BadFile
from formats.text import printable, printable_lines
from retro.app import opening, sittings
from retro.recording.file import Recording
from retro.runtime import auto_recordings, locks
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun, Warn, print_warning
from retro.runtime.runner import Runner
from retro.runtime.script import Script
from retro.window.base import BaseWindow, Closed, finish

if TYPE_CHECKING:
    from retro.app.launcher.launcher import Launcher


class Crashed(Exception):
    """The error for a game that raised what it should not have. Its traceback has been printed."""


class App(ExitStack):
    """Runs one program after another, and records each. Closing it ends the one that is under way.

    With a `launcher`, that comes between the runs. Without a `window`, only a script gives input.
    """

    def __init__(self, window: BaseWindow | None, launcher: "Launcher | None" = None) -> None:
        super().__init__()
        self.window = window
        self._launcher = launcher
        self._in_launcher = False
        self._is_stopping = False
        self._warn = window.warn if window else print_warning
        self.live: LiveRun

    def begin(self, live: LiveRun | None = None, record: Path | None = None) -> Self:
        """End the run that is under way, and start `live`, or else the launcher."""
        self.close()
        self._in_launcher = live is None
        if live is None:
            assert self._launcher is not None
            live = self._launcher.boot()
        self.live = live
        live.tell = self._warn
        if not self._in_launcher:
            self.enter_context(recorded(live, record, self._warn))
            if self.window:
                self.enter_context(_keeping_unsaved(live, self._warn))
        return self

    def play(self, script: Script | None) -> None:
        """Run any script, and then take the input of whoever is at the window until the last program ends."""
        if self.window is None:
            driver = Driver(self.live, settle=not script, pace=self._stop_if_requested, next_run=self._next_run)
            if script:
                script.run(driver)
            return
        with suppress(Closed, KeyboardInterrupt):
            if script:
                script.run(Driver(self.live, settle=False, pace=self._pace_in_window, next_run=self._next_run))
            finish(self.play_in_window())

    async def play_in_window(self) -> None:
        """Take the input of whoever is at the window until the last program ends. Raises `Closed`."""
        assert self.window is not None
        while True:
            if dropped := await self.window.play(self.live):
                self._open_dropped(dropped, self.window)
            elif not await self._begin_next():
                return

    def request_stop(self) -> None:
        """Have `play` end after the frame that is running, so that the recording ends on a whole one."""
        self._is_stopping = True
        if self.window:
            self.window.request_close()

    def _stop_if_requested(self, runner: Runner, frame: int) -> None:
        if self._is_stopping:
            raise KeyboardInterrupt

    def _pace_in_window(self, runner: Runner, frame: int) -> None:
        assert self.window is not None
        finish(self.window.pace(runner, frame))

    def _next_run(self) -> LiveRun | None:
        return self.live if finish(self._begin_next()) else None

    async def _begin_next(self) -> bool:
        """Start what comes after a run that has ended by itself, and return whether anything does."""
        launcher = self._launcher
        if launcher is None or (self._in_launcher and launcher.next is None):
            return False
        chosen = launcher.next if self._in_launcher else None
        self.begin(await self._watch(chosen, launcher) if isinstance(chosen, Recording | list) else chosen)
        return True

    async def _watch(self, shown: Recording | list[sittings.Sitting], launcher: "Launcher") -> LiveRun | None:
        """Show a recording or a game's sittings, and return the game that the user plays on from it, if he does."""
        try:
            if self.window is None:
                name = str(shown[-1].run.path) if isinstance(shown, list) else shown.name
                raise BadFile(name, "", "it takes a window to watch it")
            # Imported late, since the launcher's first picture would wait for them.
            from retro.replay.playback import Playback
            from retro.window.replay_window import watch

            if isinstance(shown, Recording):
                return await watch(self.window, Playback(shown, False, self.window.warn))
            with sittings.joined(shown) as whole:
                return await watch(self.window, Playback(whole, True, self.window.warn))
        except BadFile as error:
            launcher.message = f"{error}."
            return None

    def _open_dropped(self, path: Path, window: BaseWindow) -> None:
        """Open a file that was dropped on the window. If no game can, the user is told why, and the run goes on."""
        try:
            options_for = self._launcher.options_for if self._launcher else None
            live = opening.open_file(path, self.live.runner.port.name, options_for)
        except BadFile as error:
            window.warn(str(error), f"{Path(error.file).name}: {error.cause}")
        else:
            current = self.live.runner
            if live.runner.port.name == current.port.name and any(work.origin for work in current.session.unsaved()):
                # It may be the very file that the program is about to write back.
                self.close()
                live = LiveRun.launch(live.runner.port.name, path)
            self.begin(live)


@contextmanager
def recorded(live: LiveRun, path: Path | None, warn: Warn = print_warning) -> Iterator[None]:
    """Record a run while the block lasts, at `path` or among the automatic recordings.

    A crash of the program becomes `Crashed`, which names the recording that reproduces it.
    """
    name = live.runner.port.name
    target = path or auto_recordings.fresh_path(name)
    live.record_to(target, warn, on_private=lambda: auto_recordings.note_elsewhere(name, None))
    if live.runner.private or (path and live.runner.launch.editing is None):
        auto_recordings.note_elsewhere(name, None if live.runner.private else path)
    try:
        if live.crash:
            raise live.crash
        with nullcontext() if path else locks.in_use(target):
            yield
    except Exception as error:
        if error is not live.crash or isinstance(error, BadFile):
            raise
        # The error's message may quote a save or a recording.
        sys.stderr.write(printable_lines("".join(traceback.format_exception(error))))
        advice = ""
        if live.writer and not live.writer.failed and not live.runner.private:
            advice = f' This recording reproduces it: retro verify "{live.writer.path}"'
        raise Crashed(f"{live.runner.port.title} has crashed.{advice}") from None
    finally:
        live.seal()
        game = live.runner.game
        if game and game.result:
            print(printable(f"Round {game.round}: {game.result}."))
        if live.writer and not live.writer.failed:
            extent = f", as far as the game {live.runner.port.private_play.manner}" if live.runner.private else ""
            print(printable(f"Recorded in {live.writer.path}{extent}"))


@contextmanager
def _keeping_unsaved(live: LiveRun, warn: Warn) -> Iterator[None]:
    """Write a run's unsaved game or work once the block ends, however it does."""
    try:
        yield
    finally:
        for message in live.keep(warn):
            print(printable(message))
