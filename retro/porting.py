"""All that a port in a package of its own imports. docs/porting.md lists what is promised of each name."""

from retro.rules.dice import Dice
from retro.rules.simple import SimpleGame
from retro.toolkit.controls import Click, is_key
from retro.toolkit.popups import Popups
from retro.toolkit.port import Port
from retro.toolkit.program import play_games
from retro.toolkit.saving import load_game, save_game
from retro.toolkit.session import Quit
from retro.toolkit.widgets import Style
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
