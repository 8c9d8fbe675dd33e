"""Board Warfare's entry point."""

from games.boardwarfare.computer import Computer
from games.boardwarfare.editor.options import RANDOM
from games.boardwarfare.options import RULE_OPTIONS, SCREEN_OPTIONS
from games.boardwarfare.rules.figures import DATA
from games.boardwarfare.rules.game import BoardWarfare
from retro.rules.players import COMPUTER
from retro.toolkit.port import Editor, Port, late

PORT = Port(
    title="Board Warfare",
    author="Mike Cozart",
    game=BoardWarfare,
    program=late("games.boardwarfare.screens.program", "run"),
    data=DATA,
    default_file="COAST.BWM",
    computers={COMPUTER: Computer},
    own_options=(*RULE_OPTIONS, *SCREEN_OPTIONS),
    editor=Editor(
        program=late("games.boardwarfare.editor.program", "run"),
        convert=late("games.boardwarfare.editor.convert", "convert"),
        options=(RANDOM,),
    ),
)
