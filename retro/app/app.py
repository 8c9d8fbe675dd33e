"""The runs of one command, one after another: each is recorded, and leaves nothing unsaved."""

import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from formats.errors import BadFile
from retro.app import opening
from retro.cli.common import Crashed
from retro.recording.file import Recording
from retro.runtime import auto_recordings, locks
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun, Warn, print_warning
from retro.runtime.script import Script

if TYPE_CHECKING:
    from retro.app.launcher.shell import Launcher
    from retro.host.window import Window


class App(ExitStack):
    """With a `launcher`, that is what comes between the runs. Without a `window`, only a script gives input."""

    def __init__(self, window: "Window | None", launcher: "Launcher | None" = None) -> None:
        super().__init__()
        self._window, self._launcher = window, launcher
        self._in_launcher = False
        self._warn = window.warn if window else print_warning
        self.live: LiveRun

    def begin(self, live: LiveRun | None = None, record: Path | None = None) -> Self:
        """End the run that is under way, and start that one, or the launcher."""
        self.close()
        self._in_launcher = live is None
        if live is None:
            assert self._launcher is not None
            live = self._launcher.boot()
        self.live = live
        if not self._in_launcher:
            self.enter_context(recorded(live, record, self._warn))
            if self._window:
                self.enter_context(_kept(live, self._warn))
        return self

    def play(self, script: Script | None) -> None:
        """The script first, and then whoever is at the window."""
        if self._window is None:
            driver = Driver(self.live, settle=not script, next_run=self._next_run)
            if script:
                script.run(driver)
            return
        from retro.host.window import Closed

        with suppress(Closed, KeyboardInterrupt):
            if script:
                script.run(Driver(self.live, settle=False, pace=self._window.pace, next_run=self._next_run))
            while True:
                if dropped := self._window.play(self.live):
                    self._open(dropped, self._window)
                elif not self.follow():
                    return

    def _next_run(self) -> LiveRun | None:
        return self.live if self.follow() else None

    def follow(self) -> bool:
        """After a run has ended by itself. False if nothing comes after it."""
        launcher = self._launcher
        if launcher is None or (self._in_launcher and launcher.next is None):
            return False
        chosen = launcher.next if self._in_launcher else None
        self.begin(self._watch(chosen, launcher) if isinstance(chosen, Recording) else chosen)
        return True

    def _watch(self, recording: Recording, launcher: "Launcher") -> LiveRun | None:
        from retro.cli import replaying

        try:
            if self._window is None:
                raise BadFile(recording.name, "", "it takes a window to watch it")
            return replaying.watch(self._window, recording)[0]
        except BadFile as error:
            launcher.news = f"{error}."
            return None

    def _open(self, path: Path, window: "Window") -> None:
        """If no game can open it, the user is told why, and the run goes on."""
        try:
            live = opening.in_its_game(path, self.live.run.port.name)
        except BadFile as error:
            window.warn(str(error), f"{Path(error.file).name}: {error.cause}")
        else:
            if live.run.port is self.live.run.port and not live.run.port.game:
                # It may be the very file that the toy is about to write back.
                self.close()
                live = LiveRun.launch(live.run.port.name, path)
            self.begin(live)


@contextmanager
def recorded(live: LiveRun, path: Path | None, warn: Warn = print_warning) -> Iterator[None]:
    name = live.run.port.name
    target = path or auto_recordings.fresh_path(name)
    live.record_to(target, warn, on_private=lambda: auto_recordings.note_elsewhere(name, None))
    if live.run.private or (path and live.run.launch.editing is None):
        auto_recordings.note_elsewhere(name, None if live.run.private else path)
    try:
        if live.crash:
            raise live.crash
        with nullcontext() if path else locks.in_use(target):
            yield
    except Exception as error:
        if error is not live.crash or isinstance(error, BadFile):
            raise
        traceback.print_exception(error)
        written = live.writer and not live.writer.failed and not live.run.private and live.writer.path
        advice = f' This recording reproduces it: retro verify "{written}"' if written else ""
        raise Crashed(f"{live.run.port.title} has crashed.{advice}") from None
    finally:
        live.seal()
        game = live.run.game
        if game and game.result:
            print(f"Round {game.round}: {game.result}.")
        if live.writer and not live.writer.failed:
            print(f"Recorded in {live.writer.path}" + ", as far as the game by mail" * live.run.private)


@contextmanager
def _kept(live: LiveRun, warn: Warn) -> Iterator[None]:
    try:
        yield
    finally:
        for words in live.keep(warn):
            print(words)
