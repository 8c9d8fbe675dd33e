"""`retro replay`."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from formats.errors import BadFile, CutShort
from retro import home
from retro.cli.common import FAILED, FINE, warn
from retro.cli.verifying import verify_all
from retro.recording.action_replay import ActionReplay
from retro.recording.file import Recording
from retro.recording.replay import Differs, ExactReplay, Pace, port_of
from retro.rules.options import BadUsage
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
    from retro.host.window import Closed

    status = FINE
    advice = "use --export to write a film, or retro verify to check the recording"
    with open_window(port_of(recording), advice) as window, suppress(Closed, KeyboardInterrupt):
        status = _show(recording, rules, window.pace)
        window.linger("The replay has ended." if status == FINE else "The replay stopped early; the console says why.")
    return status


def _show(recording: Recording, rules: bool, pace: Pace) -> int:
    try:
        (ActionReplay if rules else ExactReplay)(recording, pace).play()
    except Differs as difference:
        advice = "" if rules else ". With --rules its actions are shown through today's screens"
        warn(f"{recording.name}: {difference}{advice}")
        return FAILED
    except CutShort as error:
        warn(str(error))
        return FAILED
    return FINE


def _export(recording: Recording, rules: bool, path: Path) -> int:
    from retro.recording.images import Film

    if path.suffix.lower() != ".gif":
        raise BadUsage(f"{path}: --export writes a GIF, so the name must end in .gif")
    film = Film()
    status = _show(recording, rules, film.pace)
    if film.empty and status:
        return status
    if film.empty:
        raise BadFile(recording.name, "", "there is nothing in it to show")
    film.save(path)
    print(path)
    return status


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
