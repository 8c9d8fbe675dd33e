"""StratSys's entry point."""

from pathlib import Path

from games.stratsys.computer import Computer
from games.stratsys.options import ALL_COLOURS, SILENT, UNREGISTERED
from games.stratsys.rules.game import StratSys
from retro.rules.players import COMPUTER
from retro.toolkit.port import Port, late

PORT = Port(
    title="StratSys",
    author="Ed T. Toton III",
    game=StratSys,
    program=late("games.stratsys.screens.program", "run"),
    data=Path(__file__).parent / "data",
    default_file="OCEAN1.SCN",
    computers={COMPUTER: Computer},
    own_options=(UNREGISTERED, ALL_COLOURS, SILENT),
)
