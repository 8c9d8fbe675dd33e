"""Animation that a click or a key hurries."""

from collections.abc import Awaitable, Callable, Generator
from contextlib import closing

from retro.ui.controls import Control, Terminal, is_hurry

Pictures = Generator[int, None, None]
"""Draws one picture after another, and yields for how many frames each is to stand."""


class Pace:
    """Lets the frames of animations pass, and cuts them short for a player who is in a hurry."""

    def __init__(self, session: Terminal) -> None:
        self._session = session
        self.hurried = False
        """While set, every pause is cut short. Screens clear it when a person is to move."""

    async def pause(self, frames: int) -> bool:
        """Let frames pass, and return True if that was hurried. A hurried picture is still shown, for a moment."""
        hurried = self.hurried or await self._session.controls.pause(frames)
        if hurried:
            await self._session.pc.sleep(1)
        return hurried

    async def animate(self, pictures: Pictures, skip: bool = False) -> None:
        """Show each picture for its frames. With `skip`, a hurry leaves out the remaining ones."""
        with closing(pictures):
            for frames in pictures:
                if await self.pause(frames) and skip:
                    return

    async def poll_input(self, handle: Callable[[Control], Awaitable[bool]], lasting: bool = True) -> None:
        """Read the input that came during an animation or another player's turn.

        `handle` gets each control, and returns True if it was a command. Any other click, Enter, Space or Esc is a
        hurry, and sets `hurried` if it is to be `lasting`.
        """
        while (control := self._session.controls.take()) is not None:
            if not await handle(control) and is_hurry(control):
                self.hurried = lasting
