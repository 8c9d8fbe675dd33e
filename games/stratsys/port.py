"""StratSys's entry point."""

from pathlib import Path
from typing import TYPE_CHECKING

from games.stratsys.computer import Computer
from games.stratsys.options import ALL_COLOURS, SILENT, UNREGISTERED
from games.stratsys.rules.game import StratSys
from retro.rules.players import COMPUTER
from retro.toolkit.port import Port

if TYPE_CHECKING:
    from retro.toolkit.session import Session


async def _program(session: "Session") -> None:
    # Imported late: playing by the rules alone needs no screens.
    from games.stratsys.screens.program import run

    await run(session)


PORT = Port(
    title="StratSys",
    author="Ed T. Toton III",
    rules=StratSys,
    program=_program,
    data=Path(__file__).parent / "data",
    default_file="OCEAN1.SCN",
    computers={COMPUTER: Computer},
    own_options=(UNREGISTERED, ALL_COLOURS, SILENT),
)
