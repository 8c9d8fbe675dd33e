"""Strego's entry point."""

from games.strego.computer import Computer
from games.strego.rules.game import Strego
from games.strego.rules.setup import DATA, MAP_FILE
from retro.rules.players import COMPUTER
from retro.toolkit.port import Editor, Port, late

PORT = Port(
    title="Strego",
    author="CPC Amstrad International, with a story by Matthias Fink",
    game=Strego,
    program=late("games.strego.screens.program", "run"),
    data=DATA,
    default_file=MAP_FILE,
    computers={COMPUTER: Computer},
    editor=Editor(
        program=late("games.strego.editor.program", "run"),
        convert=late("games.strego.editor.convert", "convert"),
    ),
)
