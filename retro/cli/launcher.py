"""`retro` with no command: starts the launcher, or with no display shows a recorded game."""

import tempfile
from pathlib import Path

from formats.errors import BadFile
from retro.app import opening
from retro.app.app import App
from retro.app.launcher.launcher import TITLE, Launcher
from retro.app.server_process import ServerProcess
from retro.cli.common import warn
from retro.cli.play import open_window, run_app
from retro.recording.file import Recording
from retro.runtime import home
from retro.runtime.script import Script
from retro.window.settings import SettingsFile


def launcher(script: Path | None, headless: bool, screenshot: Path | None) -> int:
    """Run the launcher and whatever it starts. Return the exit status."""
    steps = Script(script) if script else None
    window = None
    if not headless:
        # Imported late, since a headless run needs no pygame.
        from retro.host.display import NoDisplay

        try:
            window = open_window(TITLE, "use --headless to run the script" if script else "")
        except NoDisplay as error:
            if script or (port := opening.port_with_demo()) is None:
                raise
            print(f"Nothing can be played here: {error}. Here is a recorded game in its place.")
            return _demonstrate(port.data / opening.DEMO)
    server = ServerProcess()
    try:
        app = App(window, Launcher(window or SettingsFile(warn), server))
        return run_app(app, None, script=steps, screenshot=screenshot)
    finally:
        server.stop()


def _demonstrate(demo: Path) -> int:
    """Verify a bundled recording, and write it as a GIF. Return the exit status."""
    # Imported late, since the launcher's first picture would wait for them.
    from retro.cli.replay import export_to
    from retro.cli.verify import verify_all

    if status := verify_all([demo], rules=False):
        return status
    try:
        return export_to(Recording(demo), False, home.folder() / "demo.gif")
    except BadFile as error:
        warn(str(error))
        return export_to(Recording(demo), False, Path(tempfile.mkdtemp(prefix="retro-")) / "demo.gif")
