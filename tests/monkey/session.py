"""One seeded session: run after run of a game and its editor, the launcher or the viewer, in a home of its own."""

import io
import os
import random
import secrets
import shutil
from collections import Counter
from contextlib import chdir, contextmanager, nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

from formats import mail
from formats.errors import BadFile
from formats.files import Folder
from retro.app.launcher.file_browser import FileBrowser
from retro.app.launcher.launcher import Launcher
from retro.recording import limits
from retro.runtime import catalogue, home
from retro.runtime.live import LiveRun
from retro.verify.compare import verify
from retro.window.settings import SettingsFile
from tests.monkey import starts, tables, viewing, watches, way_out
from tests.monkey.hands import Hands
from tests.monkey.leads import LEADS
from tests.support import ROOT

LAUNCHER, VIEWER = "launcher", "viewer"
TARGETS = [*catalogue.names(), LAUNCHER, VIEWER]
MAX_FRAMES = 10_000
"""For which a program may neither wait nor play an action: over two minutes."""
MAX_SECONDS = 90
"""Of processor time for one run, which takes a few. This is what catches a loop that lets no frame pass."""


class Fault(AssertionError):
    pass


class Session:
    """`play` raises a `Fault`, or whatever the program crashed with. `folder` then holds the run as `last.rec`."""

    def __init__(self, target, seed, folder):
        self.counts = Counter()
        self._target, self._folder = target, folder.resolve()
        self._dice = random.Random(f"{target} {seed}")
        self._port = None if target in (LAUNCHER, VIEWER) else catalogue.port(target)
        self._hands = Hands(self._dice, self._port.controls if self._port else [("Stick, Enter, Esc, F1", "")])
        self._earlier = None

    def play(self, inputs, longest=1000):
        """At least so many random inputs. Those of the way out are not counted."""
        viewer = self._target == VIEWER
        with confined(self._folder, self._dice.random()), viewing.window() if viewer else nullcontext() as window:
            launcher = self._launcher() if self._target == LAUNCHER else None
            while (left := inputs - self.counts["inputs"]) > 0:
                length = min(left, self._dice.randint(1, longest))
                if launcher:
                    self._launch(launcher, length)
                elif viewer:
                    self._watch(window, length)
                elif self._port.game and 6 * self.counts["at a table"] < self.counts["inputs"]:
                    self._table(length)
                else:
                    self._game(length)
        return self.counts

    def _game(self, length):
        port, dice = self._port, self._dice
        editor = bool(port.editor) and 4 * self.counts["in the editor"] < self.counts["inputs"]
        leads = [lead for lead in LEADS if lead.game == port.name]
        lead = dice.choice(leads) if dice.random() < 0.04 * len(leads) else None
        try:
            if lead:
                live = lead.start(self._folder, dice.randrange(10**6))
                editor = live.runner.launch.editing is not None
            else:
                live = starts.start(port, dice, self._folder, editor, self._earlier)
        except BadFile as error:
            # Only what the monkey itself has made may be refused.
            if not Path(error.file).is_relative_to(home.folder()):
                raise
            self.counts["refused"] += 1
            return
        before = self.counts["inputs"]
        live.record_to(path := self._folder / "last.rec")
        if lead:
            lead.follow(live, len(lead.steps) - dice.choice((0, 0, 1, dice.randrange(len(lead.steps)))))
        self._run(live, length, editor)
        self.counts["in the editor"] += (self.counts["inputs"] - before) * editor
        self.counts["by mail"] += live.runner.private
        self.counts["games ended"] += bool(live.runner.game and live.runner.game.result)
        self._earlier = live.runner.save() or self._earlier
        if live.writer:
            if not (verdict := verify(path)).ok:
                raise Fault("\n".join(["the recording does not verify", verdict.message, *verdict.details]))
            self.counts["verified"] += 1

    def _table(self, length):
        with _bounded():
            given = tables.play(self._port, self._dice, self._hands, length)
        self.counts.update({"inputs": given, "at a table": given, "runs": 1})

    def _watch(self, window, length):
        with _bounded():
            given, left = viewing.watch(window, self._dice, self._folder / "last.rec", length)
        if not left:
            raise Fault("no way out of the viewer")
        self.counts.update(inputs=given, runs=1)

    def _launcher(self):
        shutil.copytree(ROOT / "tests" / "samples", self._folder / "work" / "samples")
        (self._folder / "work" / "empty").mkdir()
        (self._folder / "work" / "Zoë's 中 notes.SCN").write_text("not a scenario")
        return Launcher(SettingsFile(print))

    def _launch(self, launcher, length):
        """The launcher is never recorded. What it starts is broken off at once, and leaves a recording and a save."""
        self._run(launcher.boot(), length, False)
        if isinstance(live := launcher.next, LiveRun):
            self.counts["started"] += 1
            name = f"{live.runner.port.name}-20000101-00000{self.counts['started'] % 2}-0000.rec"
            live.record_to(home.recordings() / name)
            live.advance(2)
            live.seal()
            live.keep()
            live.pc.stop()

    def _run(self, live, length, editor):
        end = self.counts["inputs"] + length
        self.counts["runs"] += 1
        disk = _full_disk() if self._dice.random() < 0.15 else nullcontext()
        try:
            with _bounded(), watches.instructions_that_fit(), disk:
                if self._dice.random() < 0.2:
                    settle(live)
                while live.pc.running and self.counts["inputs"] < end:
                    self._gesture(live)
                    watches.look_at(live)
                if self._dice.random() < 0.3:
                    live.keep()
                self._leave(live, editor)
        finally:
            live.seal()
            live.pc.stop()

    def _gesture(self, live):
        dice = self._dice
        if not live.pc.waiting and dice.random() < 0.15:
            settle(live)
        elif dice.random() < 0.02:
            live.advance(dice.choice((10, 30, 50, 100)))
        inputs = self._hands.gesture(live.pc) if live.pc.running else []
        while inputs and live.pc.running:
            count = dice.choice((1, 2, 3, 3, 8))
            now, inputs = inputs[:count], inputs[count:]
            live.advance(1, now)
            self.counts["inputs"] += len(now)

    def _leave(self, live, editor):
        live.advance(1, self._hands.let_go())
        if not live.pc.running:
            return
        for step in way_out.steps(self._target, editor):
            settle(live)
            if not live.pc.running:
                self.counts["ways out"] += 1
                return
            if inputs := way_out.inputs(step, live.pc):
                live.advance(1, inputs)
        raise Fault(f"no way out of: {_shown(live)}")


@contextmanager
def confined(folder, seed):
    """To the folder, with cheap passwords, and with seeded dice for true randomness."""
    ways_out, entropy = FileBrowser._other_folders, random.Random(seed)
    (folder / "work").mkdir(parents=True)

    def ways_within(browser):
        return [(row, path) for row, path in ways_out(browser) if path.is_relative_to(folder)]

    with (
        chdir(folder / "work"),
        patch.dict(os.environ, HOME=str(folder), USERPROFILE=str(folder), RETRO_HOME=str(folder / "home")),
        patch.object(FileBrowser, "_other_folders", ways_within),
        patch.dict(mail._SCRYPT, n=2),
        patch.multiple(secrets, token_bytes=entropy.randbytes, randbelow=entropy.randrange),
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        yield


def _full_disk():
    def write(folder, name, data):
        raise BadFile(name, "", "it cannot be written: no space left on device")

    return patch.object(Folder, "write", write)


@contextmanager
def _bounded():
    try:
        with patch.object(limits, "MAX_SECONDS", MAX_SECONDS), limits.limited(__name__):
            yield
    except BadFile as error:
        if error.file != __name__:
            raise
        raise Fault(f"it hangs: {error.cause}") from error.__context__


def settle(live, actions=10):
    """Give no input until the program waits, ends, or has played so many actions."""
    pc, since = live.pc, live.pc.frame
    while pc.running and not pc.waiting and actions > 0:
        if pc.due is None or pc.due - since > MAX_FRAMES:
            raise Fault(f"it hangs at: {_shown(live)}")
        live.advance(max(1, pc.due - pc.frame))
        if log := live.runner.record.log:
            actions, since = actions - len(log), pc.frame


def _shown(live):
    return " | ".join(label.text for label in live.pc.screen.labels())
