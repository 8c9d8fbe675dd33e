"""STREGO.BIN, top to bottom."""

from games.strego.look import set_mode
from retro.toolkit.session import Session


async def run(session: Session) -> None:
    set_mode(session)
    if session.launch.save is None:
        session.check_file(session.file)
    while True:
        await session.controls.next()
