"""WAR GAME's entry point."""

from pathlib import Path

from formats import wargame
from games.wargame.editor.options import LANES, SEA, TITLE
from games.wargame.options import DEAL, TURNS, VICTORY
from games.wargame.rules.game import WarGame
from games.wargame.rules.state import SEAT_NAMES
from retro.rules.options import COLOURS_OPTION, CONTROLS_OPTION
from retro.sdk.port import Editor, Port, lazy_import, three_levels

PORT = Port(
    title="WAR GAME",
    author="Patrick Betremieux",
    game=WarGame,
    program=lazy_import("games.wargame.screens.program", "run"),
    data=Path(__file__).parent / "data",
    default_file="MAINLAND.WGM",
    computers=three_levels("games.wargame.computer"),
    own_options=(TURNS, VICTORY, DEAL, CONTROLS_OPTION, COLOURS_OPTION),
    reporter=lazy_import("games.wargame.screens.report", "report"),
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
        ("Drag a zone", "Send all its units"),
        ("Right click", "Send one; buy again"),
        ("Two units", "Swap their buttons"),
        ("Price button", "Recruit in the zone"),
        ("All, price", "Buy as many as fit"),
        ("Zoom", "Whole map, by owner"),
        ("Player Info", "Map of your strength"),
        ("Star button", "Go to that capital"),
        ("Message box", "Load, or a new game"),
        ("Quit", "Leave, or resign"),
        ("Arrows, Tab", "Choose a zone"),
        ("1 to 8, X", "Select a unit, or all"),
        ("Space", "Send them; buy again"),
        ("Esc", "Deselect"),
        ("G, T, A, D", "Recruit"),
        ("F", "Defend on or off"),
        ("Enter", "Done"),
        ("N, M", "Next, Map"),
        ("Z, I", "Zoom, Player Info"),
        ("R, L", "Report, Log"),
        ("F5 to F8", "Go to a capital"),
        ("S, F2, Q", "Save, Load, Quit"),
        ("F1", "Help"),
    ),
    touch_keys=("Esc",),
    side_names=SEAT_NAMES,
    title_of=lambda data, name: wargame.parse(data, name).title,
    preview=lazy_import("games.wargame.preview", "preview"),
    formats=lazy_import("games.wargame.file_formats", "formats"),
)
