"""WAR GAME's entry point."""

from pathlib import Path

from formats import wargame
from games.wargame.editor.options import LANES, SEA, TITLE
from games.wargame.options import DEAL, TURNS, VICTORY
from games.wargame.rules.game import WarGame
from retro.sdk.port import Editor, Port, lazy_import, three_levels

PORT = Port(
    title="WAR GAME",
    author="Patrick Betremieux",
    game=WarGame,
    program=lazy_import("games.wargame.screens.program", "run"),
    data=Path(__file__).parent / "data",
    default_file="MAINLAND.WGM",
    computers=three_levels("games.wargame.computer"),
    own_options=(TURNS, VICTORY, DEAL),
    editor=Editor(
        program=lazy_import("games.wargame.editor.program", "run"),
        convert=lazy_import("games.wargame.editor.convert", "convert"),
        options=(SEA, LANES, TITLE),
        blank=False,
        parts=4,
    ),
    about="Conquest for two to four on a map of zones. Raise troops, move them unseen, and hold the most land when the "
    "last turn ends. Atari ST.",
    controls=(
        ("Click a zone", "Select it. A click on the sea scrolls there."),
        ("A unit, a zone", "Move that unit of the selected zone"),
        ("Right click", "Send the next unit to that zone"),
        ("A price button", "Recruit in the selected zone"),
        ("Done", "End the phase"),
        ("Zoom, Player Info", "The whole map, by owner or by your strength"),
        ("A star", "Go to that player's capital"),
        ("The message box", "Load, or begin a new game"),
    ),
    title_of=lambda data, name: wargame.parse(data, name).title,
    formats=lazy_import("games.wargame.file_formats", "formats"),
)
