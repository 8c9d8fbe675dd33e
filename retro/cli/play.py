"""`retro play`: runs a game in a window or under a script. The other commands that run a program do it through here."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

from formats.outputs import PNG, check_output
from retro.app.app import App, Crashed
from retro.cli.common import FAILED, FINE, warn
from retro.rules.options import named_values
from retro.runtime.driver import NotOnScreen
from retro.runtime.live import LiveRun
from retro.runtime.script import Script
from retro.runtime.signals import on_ctrl_c, on_terminal_closed

if TYPE_CHECKING:
    from retro.host.window import Window


def play(
    game: str,
    file: str | None,
    seed: int | None,
    players: str | None,
    options: Sequence[str],
    skip_title: bool,
    **running: Any,
) -> int:
    """Start a game and run it to its end. Return the exit status."""
    live = LiveRun.launch(game, file, seed, players, named_values(options), skip_title=skip_title)
    return run_program(live, **running)


def run_program(
    live: LiveRun, record: Path | None, script: Path | None, headless: bool, screenshot: Path | None
) -> int:
    """Run a game or an editor as the flags say, and return the exit status."""
    steps = Script(script) if script else None
    advice = "use --headless to play by a script, or to let the computer play"
    window = None if headless else open_window(live.runner.port.title, advice)
    return run_app(App(window), live, record, steps, screenshot)


def open_window(title: str, advice: str = "") -> "Window":
    """Open the window, or raise `NoDisplay` with `advice` on what can be done without one."""
    # Imported late, since a headless run needs no pygame.
    from retro.host.display import NoDisplay
    from retro.host.window import Window

    try:
        return Window(title, warn)
    except NoDisplay as error:
        raise NoDisplay(f"{error}; {advice}" if advice else error) from None


def run_app(
    app: App,
    first: LiveRun | None,
    record: Path | None = None,
    script: Script | None = None,
    screenshot: Path | None = None,
) -> int:
    """Run the app from its `first` program, or from its launcher, and close its window. Return the exit status."""
    status = FINE
    try:
        with on_ctrl_c(app.request_stop), on_terminal_closed(app.request_stop), app.window or nullcontext(), app:
            if screenshot:
                check_output(screenshot, PNG)
            app.begin(first, record).play(script)
    except Crashed as crash:
        warn(str(crash))
        return FAILED
    except NotOnScreen as failure:
        warn(str(failure))
        status = FAILED
    if screenshot:
        # Imported late, since Pillow is slow to load.
        from retro.runtime.images import save_png

        save_png(screenshot, app.live.pc.adapter.picture(), app.live.pc.adapter.palette())
    return status
