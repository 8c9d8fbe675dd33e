"""Starts the mouse, whose pointer stays out of a stick player's sight."""

from collections.abc import Iterator
from contextlib import contextmanager

from retro.rules.options import has_aids
from retro.sdk.session import Session


@contextmanager
def reading_mouse(session: Session) -> Iterator[None]:
    """Read the mouse meanwhile, unless `controls=original` is set. Its pointer shows once it has moved."""
    if not has_aids(session.launch.options):
        yield
        return
    pc = session.pc
    session.controls.start_mouse()
    pc.mouse.hide()

    async def show_when_moved() -> None:
        start = pc.mouse.pixel
        while pc.mouse.pixel == start:
            await pc.halt()
        pc.mouse.show()

    with pc.background(show_when_moved()):
        yield
