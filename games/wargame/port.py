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
        ("Click a zone", "Select it"),
        ("Sea, wheel", "Scroll the map"),
        ("Unit, zone", "Move that unit there"),
        ("Right click", "Send the next unit"),
        ("Two units", "Swap their buttons"),
        ("Esc", "Deselect the unit"),
        ("Price button", "Recruit in the zone"),
        ("Done", "End the phase"),
        ("Zoom", "Whole map, by owner"),
        ("Player Info", "Map of your strength"),
        ("Star button", "Go to that capital"),
        ("Message box", "Load, or a new game"),
        ("F1", "Help"),
    ),
    title_of=lambda data, name: wargame.parse(data, name).title,
    preview=lazy_import("games.wargame.preview", "preview"),
    formats=lazy_import("games.wargame.file_formats", "formats"),
)
