"""Asks which scenario or map is meant, when an archive or a folder holds several."""

from collections.abc import Sequence

from formats.errors import BadFile
from retro.toolkit.popups import Popups
from retro.toolkit.session import Quit, Session
from retro.toolkit.widgets import Style
from vga import Fill

_COLUMNS = 32


async def choose_file(session: Session, names: Sequence[str]) -> str:
    """One that opens. Raises `Quit` if the user cancels."""
    pc = session.pc
    pc.adapter.set_mode(0x12)
    session.controls.start_mouse()
    pc.screen.bar(pc.screen.rect, 8, Fill.INTERLEAVE)
    popups = Popups(session, Style())
    # A long path is told from its neighbours by its end.
    labels = [name if len(name) <= _COLUMNS else ".." + name[2 - _COLUMNS :] for name in names]
    while (place := await popups.pick(f"{session.port.title}: which one?", labels)) is not None:
        try:
            if session.port.game:
                session.check_file(names[place])
        except BadFile as error:
            await popups.tell("It cannot be played", f"{error}.", columns=60)
        else:
            return names[place]
    raise Quit
