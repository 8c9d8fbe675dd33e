"""The rows of the launcher's menus, each with what choosing it does."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from retro.app.launcher.screen import Row, Screen
from retro.app.sittings import Sitting
from retro.recording.file import Recording
from retro.runtime.live import LiveRun

Next = LiveRun | Recording | list[Sitting] | None
"""What is to run after the launcher: a program, the viewer with a recording or a game's sittings, or nothing yet."""
Convert = Callable[[Path, Screen], Awaitable[Path]]
"""Is given a file that was chosen for an editor, and returns the one to open in its place."""


class Command(NamedTuple):
    """A row of a menu, what choosing it does, and the hint that is shown while it is selected."""

    row: Row
    run: Callable[[Screen], Awaitable[Next]]
    hint: str = ""


async def run_menu(screen: Screen, title: str, commands: Sequence[Command], note: str = "") -> Next:
    """Let the user choose a command in a dialogue, and run it."""
    index = await screen.pick(title, [command.row for command in commands], note=note)
    return None if index is None else await commands[index].run(screen)
