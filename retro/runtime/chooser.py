"""Asks which scenario or map is meant, when an archive or a folder holds several."""

from collections.abc import Sequence

from formats.errors import BadFile
from retro.sdk.session import Session
from retro.ui.popups import Popups
from retro.ui.widgets import Style
from vga import Fill

_COLUMNS = 32


async def play_one_of(session: Session, names: Sequence[str]) -> None:
    """Only the game knows whether a file opens. If it fails at once, the user is told, and asked again."""
    # A long path is told from its neighbours by its end.
    labels = [name if len(name) <= _COLUMNS else ".." + name[2 - _COLUMNS :] for name in names]
    popups = _backdrop(session)
    while (place := await popups.pick(f"{session.port.title}: which one?", labels)) is not None:
        session.file, session.own, frame = names[place], {}, session.pc.frame
        try:
            return await session.port.program(session)
        except BadFile as error:
            if session.pc.frame != frame:
                raise
            await _backdrop(session).tell("It cannot be played", f"{error}.", columns=60)
    return None


def _backdrop(session: Session) -> Popups:
    pc = session.pc
    pc.adapter.set_mode(0x12)
    session.controls.start_mouse()
    pc.screen.bar(pc.screen.rect, 8, Fill.INTERLEAVE)
    return Popups(session, Style())
