"""What the site's worker runs: the launcher, and whatever that or the page's link starts."""

from collections.abc import Callable
from urllib.parse import parse_qs

from formats.errors import BadFile
from retro.app.app import App, Crashed
from retro.app.launcher.launcher import Launcher
from retro.rules.options import BadUsage, named_values
from retro.runtime import catalogue
from retro.runtime.live import LiveRun, print_warning
from retro.web.site.pictures import readable_picture
from retro.web.site.window import BrowserWindow


class Site:
    """The whole program behind a page. `post` gets each update, and `receive` takes each message."""

    def __init__(self, post: Callable[[bytes], None]) -> None:
        self.window = BrowserWindow(post, print_warning)
        self.receive = self.window.receive

    async def run(self, query: str) -> None:
        """Start what a link's query names, or else the launcher. It goes on for as long as the page is open."""
        launcher = Launcher(self.window, in_browser=True, convert=readable_picture)
        try:
            first = linked_game(query)
        except (BadFile, BadUsage) as error:
            first, launcher.message = None, f"This link cannot be followed: {error}."
        while True:
            try:
                with App(self.window, launcher) as app:
                    await app.begin(first).play_in_window()
            except (BadFile, Crashed) as error:
                launcher.message = str(error)
            first = None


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
