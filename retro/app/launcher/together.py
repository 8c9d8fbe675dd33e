"""The launcher's "Play together": starting the server, its link, and stopping it."""

from typing import Protocol

from retro.app.launcher.screen import Row, Screen

TITLE = "Play together"
_THIS_COMPUTER, _NETWORK = Row("This computer only"), Row("Everybody on this network")
_ABOUT = (
    "Each player gets a link, and plays in a browser. You make a table on the page that opens next. Who is to reach it?"
)
_BACK, _OPEN, _STOP = Row("Go on serving"), Row("Open the page again"), Row("Stop serving")
_KEPT = "Quitting the launcher stops it too. The tables are kept."


class NotStarted(Exception):
    """The error for a server that did not start. Its message is the cause, for the user."""


class Server(Protocol):
    """Whatever runs `retro serve` for the launcher."""

    is_on_network: bool

    @property
    def link(self) -> str:
        """The host's link while it serves, or else ""."""

    def start(self, on_network: bool) -> None:
        """Start serving, or raise `NotStarted`."""

    def open_page(self) -> bool:
        """Open the host's page in a browser, and return whether there is one."""

    def stop(self) -> None:
        """Stop serving."""


async def run(server: Server, screen: Screen) -> None:
    """Start the server unless it runs, and then show its link until the user goes back or stops it."""
    has_browser = True
    if not server.link:
        if not await _start(server, screen):
            return
        has_browser = server.open_page()
    while link := server.link:
        reach = "this network" if server.is_on_network else "this computer only"
        page = "Make a table on your own page:" if has_browser else "No browser opened. Type this link into one:"
        lines = [f"Serving {reach}. {page}", "", link, "", _KEPT]
        index = await screen.pick_under(TITLE, lines, [_BACK, _OPEN, _STOP])
        if index is None or index == 0:
            return
        if index == 2:
            server.stop()
            return
        has_browser = server.open_page()
    await screen.tell(TITLE, "The server has stopped. The tables are kept, and Play together starts it again.")


async def _start(server: Server, screen: Screen) -> bool:
    """Ask who is to reach the server, start it, and return whether it runs."""
    index = await screen.pick(TITLE, [_THIS_COMPUTER, _NETWORK], note=_ABOUT)
    if index is None:
        return False
    try:
        with screen.busy("Starting the server"):
            await screen.pc.sleep(2)
            server.start(on_network=index == 1)
    except NotStarted as error:
        await screen.tell(
            TITLE, f"The server could not start.\n\n{error}\n\nIf one is running already, use that or stop it."
        )
        return False
    return True
