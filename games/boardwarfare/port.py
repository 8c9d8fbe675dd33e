"""Board Warfare's entry point."""

from formats import boardwarfare
from games.boardwarfare.options import EDITOR_OPTIONS, GUIDED, RULE_OPTIONS, SCREEN, SCREEN_OPTIONS
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.state import TEAM_NAMES
from games.boardwarfare.rules.stats import DATA
from retro.rules.options import COLOURS_OPTION, CONTROLS_OPTION
from retro.sdk.port import Editor, Port, PrivatePlay, lazy_import, three_levels

PORT = Port(
    title="Board Warfare",
    author="Mike Cozart",
    game=BoardWarfare,
    program=lazy_import("games.boardwarfare.screens.program", "run"),
    data=DATA,
    default_file="COAST.BWM",
    computers=three_levels("games.boardwarfare.computer.levels"),
    own_options=(*RULE_OPTIONS, *SCREEN_OPTIONS, SCREEN, GUIDED, CONTROLS_OPTION, COLOURS_OPTION),
    editor=Editor(
        program=lazy_import("games.boardwarfare.editor.program", "run"),
        convert=lazy_import("games.boardwarfare.editor.loading", "convert"),
        options=EDITOR_OPTIONS,
    ),
    about="A hex war game with 20 unit types, line of sight and weather. Buy an army, take cities, and destroy the "
    "enemy's. Also by mail. DOS and Linux.",
    controls=(
        ("Left click, Enter", "Pick a unit, a destination or a target"),
        ("Right click, arrow", "Facts on a hex; the odds while targeting"),
        ("Edge, wheel", "Scroll; a click on the small map goes there"),
        ("x", "End the phase; while targeting, pass the unit"),
        ("n, Space", "The next unit with a yellow spot"),
        ("g", "Walk, with a unit that would fly"),
        ("e", "An Engineer's works; while targeting, pass all"),
        ("c, Esc", "Cancel a unit's order; let go of the unit"),
        ("v", "The whole map"),
        ("r, t, l", "Replay the enemy's turn; visit the report; the log"),
        ("u, i", "Undo; resign"),
        ("m, p", "The menu, to save or restore; a BMP of the screen"),
        ("Space, z", "Hurry the computer's turn; draw it or not"),
        ("h, F1", "Help"),
    ),
    touch_keys=("Esc", "N", "U", "L", "R"),
    side_names=TEAM_NAMES,
    keeps_turns=True,
    reporter=lazy_import("games.boardwarfare.report", "report"),
    guide_option=GUIDED,
    private_play=PrivatePlay("by mail", "It goes on from the menu's Autosaves."),
    title_of=lambda data, name: boardwarfare.parse(data, name).title,
    preview=lazy_import("games.boardwarfare.preview", "preview"),
    formats=lazy_import("games.boardwarfare.file_formats", "formats"),
)
