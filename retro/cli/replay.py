"""`retro replay`."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from formats.errors import BadFile, CutShort
from retro.cli.common import BAD_INPUT, FAILED, FINE, warn
from retro.cli.verifying import verify_all
from retro.recording.file import Recording
from retro.replay.playback import Playback
from retro.replay.viewer import Viewer
from retro.runtime import home
from retro.runtime.catalogue import port_of
from retro.runtime.live import LiveRun
from retro.sdk.port import Port

if TYPE_CHECKING:
    from retro.host.window import Window

DEMO = "DEMO.REC"


def replay(path: Path, rules: bool, export: Path | None) -> int:
    recording = Recording(path)
    if export:
        return _export(recording, rules, export)
    from retro.cli.playing import in_window, open_window

    advice = "use --export to write a film, or retro verify to check the recording"
    with open_window(port_of(recording).title, advice) as window:
        live, status = watch(window, recording, rules)
        return in_window(live, window) if live else status


def watch(window: "Window", recording: Recording, rules: bool = False) -> tuple[LiveRun | None, int]:
    """The game to play on with, if that is wanted, and the exit status. A window that was closed stays closing."""
    from retro.host.replay_window import ReplayWindow
    from retro.host.window import Closed

    playback, live = Playback(recording, rules, window.warn), None
    with suppress(Closed, KeyboardInterrupt):
        live = ReplayWindow(window, Viewer(playback)).show()
    return live, _status(playback)


def _status(playback: Playback) -> int:
    if playback.trouble is None:
        return FINE
    damaged = isinstance(playback.trouble, BadFile) and not isinstance(playback.trouble, CutShort)
    return BAD_INPUT if damaged else FAILED


def _export(recording: Recording, rules: bool, path: Path) -> int:
    from retro.replay.export import export, target_for

    target = target_for(path)
    playback = Playback(recording, rules, lambda words, brief: warn(words))
    if written := export(playback, target):
        print(written)
    elif playback.trouble is None:
        raise BadFile(recording.name, "", "there is nothing in it to show")
    return _status(playback)


def demonstrate(port: Port) -> int:
    """Verify a game's bundled recording, and write it as a film."""
    demo = port.data / DEMO
    if status := verify_all([demo], rules=False):
        return status
    try:
        return _export(Recording(demo), False, home.folder() / "demo.gif")
    except BadFile as error:
        warn(str(error))
        return _export(Recording(demo), False, Path(tempfile.mkdtemp(prefix="retro-")) / "demo.gif")
