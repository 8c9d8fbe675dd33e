"""The port of StratSys: what the launcher and the commands need to know of it."""

from pathlib import Path

from formats import text
from games.stratsys.options import ALL_COLOURS, SILENT, UNREGISTERED
from games.stratsys.rules.game import StratSys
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
    own_options=(UNREGISTERED, ALL_COLOURS, SILENT),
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
        ("Cursor keys", "Move it; Enter when done"),
        ("A", "Aim; click an enemy, or Tab and Enter, to fire"),
        ("Esc, right button", "Cancel"),
        ("S", "Skip the rest of the turn"),
        ("Space", "Hurry the computer's turn"),
        ("C", "The chart of unit types"),
        ("V, L", "Save, load"),
        ("O", "Sound on or off"),
        ("H or F1", "The rules and keys on one page"),
        ("Q", "Quit"),
    ),
    prepare=lazy_import("games.stratsys.foreign", "prepare"),
    reread=lazy_import("games.stratsys.foreign", "reread"),
    title_of=_title_of,
    preview=lazy_import("games.stratsys.preview", "preview"),
    formats=lazy_import("games.stratsys.file_formats", "formats"),
)
