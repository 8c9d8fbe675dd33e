"""The port of Blobbos: what the launcher and the commands need to know of it."""

from pathlib import Path

from retro.sdk.port import Port, lazy_import

WORLD_FILE = "GAME.DAT"
_CONTROLS = (
    ("Click, Space", "Hear a blobbo say its three words"),
    ("Drag", "Carry it somewhere else"),
    ("Drop on another", "The two have a baby"),
    ("Right click, I", "Inspect and edit its genome"),
    ("Tab", "Choose the next blobbo"),
    ("Cursor keys", "Carry the chosen one; Space puts it down"),
    ("N", "A new blobbo drops in"),
    ("M", "Sound off or on"),
    ("F1", "Help"),
    ("Q", "Write the world back and quit"),
)

PORT = Port(
    title="Blobbos",
    author="Aggressive Game Designs",
    game=None,
    program=lazy_import("games.blobbos.screens.program", "run"),
    data=Path(__file__).with_name("data"),
    default_file=WORLD_FILE,
    about="A meadow of hopping, chattering blobs. A genome gives each its colours, pattern, words and voice. "
    "Carry them about, breed them and edit their genes. Nobody wins.",
    controls=_CONTROLS,
    touch_keys=("Esc", "N", "F1"),
    program_name="blobbos",
    file_pattern=WORLD_FILE,
    formats=lazy_import("games.blobbos.file_formats", "formats"),
)
