"""The pictures before the game (BW-163)."""

from retro.toolkit.session import Session


async def show(session: Session) -> None:
    session.pc.adapter.set_mode(0x101)
