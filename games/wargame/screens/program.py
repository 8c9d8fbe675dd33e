"""WAR_GAME.PRG, top to bottom."""

from games.wargame.look import set_mode
from retro.toolkit.session import Session


async def run(session: Session) -> None:
    set_mode(session)
    session.check_file(session.file)
    await session.controls.next()
