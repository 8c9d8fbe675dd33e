"""All that a port in a package of its own imports. docs/porting.md lists what is promised of each name."""

# ruff: noqa: E402 - a clash must be found before the imports that it would break
from retro.entry import clashes as _clashes

_clashes.check(_clashes.FOR_MACHINE)

from formats.files import Files
from retro.machine.keyboard import Key
from retro.machine.pc import PC
from retro.rules.dice import Dice
from retro.rules.game import Setup
from retro.rules.players import Breathe, Player
from retro.rules.simple import SimpleGame
from retro.sdk.port import Port
from retro.sdk.program import play_games
from retro.sdk.saving import load_game, save_game
from retro.sdk.session import Screens, Session
from retro.ui.controls import Click, Control, Controls, Quit, is_key
from retro.ui.popups import Popups
from retro.ui.widgets import Style
from vga import Canvas, Rect

__all__ = [
    "PC",
    "Breathe",
    "Canvas",
    "Click",
    "Control",
    "Controls",
    "Dice",
    "Files",
    "Key",
    "Player",
    "Popups",
    "Port",
    "Quit",
    "Rect",
    "Screens",
    "Session",
    "Setup",
    "SimpleGame",
    "Style",
    "is_key",
    "load_game",
    "play_games",
    "save_game",
]
