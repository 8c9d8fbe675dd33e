"""`retro replay`."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from formats.errors import BadFile, CutShort
from retro import home
from retro.cli.common import BAD_INPUT, FAILED, FINE, warn
from retro.cli.verifying import verify_all
from retro.recording.file import Recording
from retro.recording.playback import Playback
from retro.recording.replay import port_of
from retro.recording.viewer import Viewer
from retro.toolkit.port import Port

if TYPE_CHECKING:
    from retro.host.window import Window

DEMO = "DEMO.REC"


def open_window(port: Port, advice: str = "") -> "Window":
    """`advice` says what can be done without a display."""
    from retro.host.monitor import NoDisplay
    from retro.host.window import Window

    try:
        return Window(port.title, warn)
    except NoDisplay as error:
        raise NoDisplay(f"{error}; {advice}" if advice else error) from None


def replay(path: Path, rules: bool, export: Path | None) -> int:
    recording = Recording(path)
    if export:
        return _export(recording, rules, export)
    from retro.cli.playing import in_window
    from retro.host.theatre import Theatre
    from retro.host.window import Closed

    advice = "use --export to write a film, or retro verify to check the recording"
    with open_window(port_of(recording), advice) as window:
        playback, live = Playback(recording, rules, window.warn), None
        with suppress(Closed, KeyboardInterrupt):
            live = Theatre(window, Viewer(playback)).show()
        return in_window(live, window) if live else _status(playback)


def _status(playback: Playback) -> int:
    if playback.trouble is None:
        return FINE
    damaged = isinstance(playback.trouble, BadFile) and not isinstance(playback.trouble, CutShort)
    return BAD_INPUT if damaged else FAILED


def _export(recording: Recording, rules: bool, path: Path) -> int:
    from retro.recording.export import export, target_for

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
