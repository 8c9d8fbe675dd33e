"""What the site's worker runs: the launcher, and whatever that or the page's link starts."""

import asyncio
from collections.abc import Callable
from urllib.parse import parse_qs

from formats.errors import BadFile
from retro.app.app import App, Crashed
from retro.app.launcher.launcher import Launcher
from retro.rules.options import BadUsage, named_values
from retro.runtime import catalogue, home
from retro.runtime.live import LiveRun, print_warning
from retro.web.site.pictures import readable_picture
from retro.web.site.rescue import RescueFiles
from retro.web.site.window import BrowserWindow

_RESCUE_SECONDS = 1


class Site:
    """The whole program behind a page. `post` gets each update, and `receive` takes each message.

    `show_files` has the page show its Files dialog, which calls `files_changed` when it has added or deleted any.
    """

    def __init__(self, post: Callable[[bytes], None], show_files: Callable[[], None] | None = None) -> None:
        self._rescue_files = RescueFiles()
        self.window = BrowserWindow(post, print_warning)
        self.receive = self.window.receive
        self._launcher = Launcher(self.window, in_browser=True, convert=readable_picture, add_files=show_files)
        self.files_changed = self._launcher.refresh

    async def run(self, query: str) -> None:
        """Start what a link's query names, or else the launcher. It goes on for as long as the page is open."""
        launcher = self._launcher
        try:
            first = linked_game(query)
        except (BadFile, BadUsage) as error:
            first, launcher.message = None, f"This link cannot be followed: {error}."
        while True:
            try:
                with App(self.window, launcher) as app:
                    await self._play(app.begin(first))
            except (BadFile, Crashed) as error:
                launcher.message = str(error)
            first = None

    async def _play(self, app: App) -> None:
        rescuing = asyncio.create_task(self._keep_rescuing(app))
        try:
            await app.play_in_window()
        finally:
            rescuing.cancel()

    async def _keep_rescuing(self, app: App) -> None:
        while True:
            await asyncio.sleep(_RESCUE_SECONDS)
            runner = app.live.runner
            self._rescue_files.update(home.of_game(runner.port.name), runner.session.unsaved())


def linked_game(query: str) -> LiveRun | None:
    """Start the game that a link names, if it names one. Its parts are those of `retro play`."""
    parts = parse_qs(query.removeprefix("?"))
    game, scenario, players, seed = (parts.get(name, [""])[-1] for name in ("game", "scenario", "players", "seed"))
    if not game:
        return None
    if seed and not (seed.isdecimal() and len(seed) <= 20):
        raise BadUsage(f"a seed is a whole number, not {seed!r}")
    # A link is a stranger's words, so it must not name a bot.
    seated = catalogue.port(game).parse_players(players) if players else None
    options = named_values(parts.get("option", []))
    return LiveRun.launch(game, scenario or None, int(seed) if seed else None, seated, options)
