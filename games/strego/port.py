"""Strego's entry point."""

from games.strego.report import report
from games.strego.rules.game import Strego
from games.strego.rules.setup import DATA, MAP_FILE, default_name
from retro.rules.options import COLOURS_OPTION, CONTROLS_OPTION
from retro.sdk.port import Editor, Port, lazy_import, three_levels

PORT = Port(
    title="Strego",
    author="CPC Amstrad International, with a story by Matthias Fink",
    game=Strego,
    program=lazy_import("games.strego.screens.program", "run"),
    data=DATA,
    default_file=MAP_FILE,
    computers=three_levels("games.strego.computer"),
    own_options=(CONTROLS_OPTION, COLOURS_OPTION),
    reporter=report,
    editor=Editor(
        program=lazy_import("games.strego.editor.program", "run"),
        convert=lazy_import("games.strego.editor.convert", "convert"),
        original_file="FELD.BIN",
    ),
    about="Settle a new continent by joystick. Farm, mine, found cities, bring down the Black Knight, and be the first "
    "to become Prince. Amstrad CPC.",
    controls=(
        ("Stick, arrows", "Move; in a shop, buy"),
        ("Fire, Enter", "Choose, place or pick up"),
        ("Fire and move", "Place on every tile"),
        ("Hold fire", "The map's menu, as Esc"),
        ("1 to 8", "Choose a version or shape"),
        ("N", "Nearest site, next unit"),
        ("S", "Skip all of this kind"),
        ("E", "End the turn"),
        ("M, C, P", "Whole map, city, palace"),
        ("B, W, R", "Build city, wall, road"),
        ("T, A", "Go to; place or send all"),
        ("Z", "Pass until"),
        ("G", "Save, load or quit"),
        ("U, L", "Undo, the log"),
    ),
    touch_keys=("Esc", "Enter", "N", "E", "F1"),
    side_names={seat: default_name(seat) for seat in range(1, Strego.seat_counts[-1] + 1)},
    preview=lazy_import("games.strego.preview", "preview"),
    formats=lazy_import("games.strego.file_formats", "formats"),
)
