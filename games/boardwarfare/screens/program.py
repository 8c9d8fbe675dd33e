"""BW.EXE, top to bottom."""

from collections.abc import Sequence
from typing import Any

from retro.toolkit.session import Session


class _Bare:
    def __init__(self, session: Session) -> None:
        self._session = session

    async def begin(self, view: Any) -> None:
        self._session.pc.screen.text(8, 8, "BOARD WARFARE", 15)

    async def ask(self, view: Any) -> Any:
        await self._session.controls.next()
        return next(group for group in self._session.port.rules.legal_by_verb(view).values() if group)[0]

    async def refuse(self, reason: str) -> None: ...

    async def watch(self, view: Any) -> None: ...

    async def show(self, events: Sequence[Any], view: Any) -> None: ...


async def run(session: Session) -> None:
    session.pc.adapter.set_mode(0x12)
    await session.play(session.first_game() or session.new_game(), _Bare(session))
    await session.controls.next()
