"""Animation that a click or a key hurries."""

from collections.abc import Generator
from contextlib import closing

from retro.ui.controls import Terminal

Pictures = Generator[int, None, None]
"""Draws one picture after another, and yields for how many frames each is to stand."""


class Pace:
    def __init__(self, session: Terminal) -> None:
        self._session = session
        self.hurried = False
        """For screens to set, so that a hurry lasts after its click was read."""

    async def pause(self, frames: int) -> bool:
        """True if it was hurried. A hurried picture is still shown, for a moment."""
        if hurried := self.hurried or await self._session.controls.pause(frames):
            await self._session.pc.sleep(1)
        return hurried

    async def animate(self, pictures: Pictures, skip: bool = False) -> None:
        """With `skip`, a hurry leaves out the remaining pictures."""
        with closing(pictures):
            for frames in pictures:
                if await self.pause(frames) and skip:
                    return
