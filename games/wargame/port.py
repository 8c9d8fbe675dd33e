"""WAR GAME's entry point."""

from pathlib import Path

from games.wargame.computer import Computer
from games.wargame.editor.options import LANES, SEA, TITLE
from games.wargame.options import DEAL, TURNS, VICTORY
from games.wargame.rules.game import WarGame
from retro.rules.players import COMPUTER
from retro.toolkit.port import Editor, Port, late

PORT = Port(
    title="WAR GAME",
    author="Patrick Betremieux",
    game=WarGame,
    program=late("games.wargame.screens.program", "run"),
    data=Path(__file__).parent / "data",
    default_file="MAINLAND.WGM",
    computers={COMPUTER: Computer},
    own_options=(TURNS, VICTORY, DEAL),
    editor=Editor(
        program=late("games.wargame.editor.program", "run"),
        convert=late("games.wargame.editor.convert", "convert"),
        options=(SEA, LANES, TITLE),
    ),
)
