"""The port of StratSys: what the launcher and the commands need to know of it."""

from pathlib import Path

from formats import text
from games.stratsys.options import ALL_COLOURS, SILENT, UNREGISTERED
from games.stratsys.report import report
from games.stratsys.rules.game import StratSys
from retro.rules.options import COLOURS_OPTION, CONTROLS_OPTION
from retro.sdk.port import Editor, Port, lazy_import, three_levels


def _title_of(script: bytes, name: str) -> str:
    """Return a scenario's title, which is the first line of its script."""
    return next((line.text for line in text.lines(script, name)), "")


PORT = Port(
    title="StratSys",
    author="Ed T. Toton III",
    game=StratSys,
    program=lazy_import("games.stratsys.screens.program", "run"),
    data=Path(__file__).parent / "data",
    default_file="OCEAN1.SCN",
    computers=three_levels("games.stratsys.computer"),
    own_options=(UNREGISTERED, ALL_COLOURS, SILENT, CONTROLS_OPTION, COLOURS_OPTION),
    reporter=report,
    editor=Editor(
        lazy_import("games.stratsys.editor.program", "run"),
        lazy_import("games.stratsys.editor.storing", "convert"),
        whole_drive=True,
        output_suffix=".ZIP",
    ),
    about="Two teams share out their move points on a map of 40 x 40 squares. Destroy the enemy's leader, and guard "
    "your own. Each scenario is another war, and the editor makes more.",
    controls=(
        ("Click or Tab", "Select a unit; Shift+Tab goes back"),
        ("Click a dot", "Walk there; the cursor keys move by steps"),
        ("A", "Aim; click an enemy, or Tab and Enter, to fire"),
        ("U", "Undo a step or a walk"),
        ("Esc, right button", "Cancel"),
        ("S", "Skip the rest of the turn"),
        ("Space", "Hurry the computer's turn"),
        ("R, G", "Visit a line of the report (or click it); the log"),
        ("Z", "Zoom the map in or out"),
        ("C", "The chart of unit types"),
        ("V, L, O", "Save, load, sound on or off"),
        ("H or F1", "The rules and keys on one page"),
        ("E, Q", "Resign, quit"),
        ("Pad", "Moves the pointer; hold fire 2 for a keyboard"),
    ),
    touch_keys=("Esc", "Enter", "Tab"),
    side_names={1: "Team 1", 2: "Team 2"},
    prepare=lazy_import("games.stratsys.foreign", "prepare"),
    reread=lazy_import("games.stratsys.foreign", "reread"),
    title_of=_title_of,
    preview=lazy_import("games.stratsys.preview", "preview"),
    formats=lazy_import("games.stratsys.file_formats", "formats"),
)
