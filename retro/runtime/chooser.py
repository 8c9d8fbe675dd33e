"""Asks which scenario or map is meant, when an archive or a folder holds several."""

from collections.abc import Awaitable, Callable

from formats.errors import BadFile
from retro.sdk.session import Session
from retro.ui.popups import Popups
from retro.ui.widgets import Style
from vga import Fill

_COLUMNS = 32


async def play_one_of(session: Session, play: Callable[[str], Awaitable[None]]) -> None:
    """Let the user pick one of `launch.choices`, and `play` it. If it fails at once he is told, and asked again."""
    names = session.launch.choices
    # A long path is told from its neighbours by its end.
    labels = [name if len(name) <= _COLUMNS else ".." + name[2 - _COLUMNS :] for name in names]
    popups = _backdrop(session)
    while (index := await popups.pick(f"{session.port.title}: which one?", labels)) is not None:
        frame = session.pc.frame
        try:
            await play(names[index])
        except BadFile as error:
            if session.pc.frame != frame:
                raise
            await _backdrop(session).tell("It cannot be played", f"{error}.", columns=60)
        else:
            return


def _backdrop(session: Session) -> Popups:
    pc = session.pc
    pc.adapter.set_mode(0x12)
    session.controls.start_mouse()
    pc.screen.bar(pc.screen.rect, 8, Fill.INTERLEAVE)
    return Popups(session, Style())
