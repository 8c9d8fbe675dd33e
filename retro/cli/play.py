"""`retro play`, `retro resume` and bare `retro`."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retro.app import opening
from retro.app.app import App
from retro.cli.common import FAILED, FINE, named_values, warn
from retro.rules.options import BadUsage
from retro.runtime import catalogue, home
from retro.runtime.driver import NotOnScreen
from retro.runtime.live import LiveRun
from retro.runtime.script import Script

if TYPE_CHECKING:
    from retro.host.window import Window

_DEMONSTRATED = "stratsys"


def open_window(title: str, advice: str = "") -> "Window":
    """`advice` says what can be done without a display."""
    from retro.host.display import NoDisplay
    from retro.host.window import Window

    try:
        return Window(title, warn)
    except NoDisplay as error:
        raise NoDisplay(f"{error}; {advice}" if advice else error) from None


def start(script: Path | None, headless: bool, screenshot: Path | None) -> int:
    from retro.app.launcher.shell import TITLE, Launcher
    from retro.host.settings import SettingsFile

    steps, window = Script(script) if script else None, None
    if not headless:
        from retro.host.display import NoDisplay

        try:
            window = open_window(TITLE, "use --headless to run the script" if script else "")
        except NoDisplay as error:
            if script:
                raise
            from retro.cli import replaying

            print(f"Nothing can be played here: {error}. Here is a recorded game in its place.")
            return replaying.demonstrate(catalogue.port(_DEMONSTRATED))
    return _run(window, App(window, Launcher(window or SettingsFile(warn))), None, None, steps, screenshot)


def play(
    game: str, file: str | None, seed: int | None, players: str | None, options: Sequence[str], **running: Any
) -> int:
    return run(LiveRun.launch(game, file, seed, players, named_values(options)), **running)


def run(live: LiveRun, record: Path | None, script: Path | None, headless: bool, screenshot: Path | None) -> int:
    steps = Script(script) if script else None
    advice = "use --headless to play by a script, or to let the computer play"
    window = None if headless else open_window(live.run.port.title, advice)
    return _run(window, App(window), live, record, steps, screenshot)


def resume(rec: Path | None, turn: int | None) -> int:
    live = opening.going_on(rec, turn) if rec else opening.last_game(turn)
    if live is None:
        raise BadUsage(f"there is no game to go on with in {home.recordings()}")
    advice = f'to go on by a script, use: retro play {live.run.port.name} "{rec or "REC"}" --headless'
    return in_window(live, open_window(live.run.port.title, advice))


def in_window(live: LiveRun, window: "Window") -> int:
    return _run(window, App(window), live, None, None, None)


def _run(
    window: "Window | None",
    app: App,
    first: LiveRun | None,
    record: Path | None,
    steps: Script | None,
    screenshot: Path | None,
) -> int:
    status = FINE
    try:
        with window or nullcontext(), app:
            app.begin(first, record).play(steps)
    except NotOnScreen as failure:
        warn(str(failure))
        status = FAILED
    if screenshot:
        from retro.runtime.images import save_png

        save_png(screenshot, app.live.pc.adapter.picture(), app.live.pc.adapter.palette())
    return status
