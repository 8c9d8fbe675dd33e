"""All that a port in a package of its own imports. docs/porting.md lists what is promised of each name."""

from retro.rules.dice import Dice
from retro.rules.simple import SimpleGame
from retro.sdk.port import Port
from retro.sdk.program import play_games
from retro.sdk.saving import load_game, save_game
from retro.ui.controls import Click, Quit, is_key
from retro.ui.popups import Popups
from retro.ui.widgets import Style
from vga import Rect

__all__ = [
    "Click",
    "Dice",
    "Popups",
    "Port",
    "Quit",
    "Rect",
    "SimpleGame",
    "Style",
    "is_key",
    "load_game",
    "play_games",
    "save_game",
]
