"""Strategy games of the 1990s on one simulated PC. docs/python.md lists what is public."""

# Part of retro-wargames. By these words retro/entry/clashes.py tells this file from another package's.

from importlib import import_module
from typing import TYPE_CHECKING

from retro.entry import clashes as _clashes

__version__ = "0.2.0"

__all__ = [
    "BadFile",
    "Game",
    "IllegalAction",
    "Machine",
    "MatchResult",
    "NotOnScreen",
    "Notice",
    "Player",
    "Result",
    "__version__",
    "boot",
    "game_from_view",
    "load_game",
    "match",
    "new_game",
    "player",
]

if TYPE_CHECKING:
    from formats.errors import BadFile, Notice
    from retro.rules.game import AnyGame as Game
    from retro.rules.game import IllegalAction, Result
    from retro.rules.players import StandalonePlayer as Player
    from retro.runtime.catalogue import game_from_view, load_game, new_game, player
    from retro.runtime.driver import Driver as Machine
    from retro.runtime.driver import NotOnScreen, boot
    from retro.runtime.series import MatchResult, match
else:
    # Each is imported on first use, so that `retro --help` and the rules alone need not wait for numpy. A type checker
    # does not see this branch, and so it reports a name that is not there.
    _SOURCES = {
        "BadFile": ("formats.errors", "BadFile"),
        "Game": ("retro.rules.game", "Game"),
        "IllegalAction": ("retro.rules.game", "IllegalAction"),
        "Machine": ("retro.runtime.driver", "Driver"),
        "MatchResult": ("retro.runtime.series", "MatchResult"),
        "NotOnScreen": ("retro.runtime.driver", "NotOnScreen"),
        "Notice": ("formats.errors", "Notice"),
        "Player": ("retro.rules.players", "StandalonePlayer"),
        "Result": ("retro.rules.game", "Result"),
        "boot": ("retro.runtime.driver", "boot"),
        "game_from_view": ("retro.runtime.catalogue", "game_from_view"),
        "load_game": ("retro.runtime.catalogue", "load_game"),
        "match": ("retro.runtime.series", "match"),
        "new_game": ("retro.runtime.catalogue", "new_game"),
        "player": ("retro.runtime.catalogue", "player"),
    }

    def __getattr__(name):
        if name not in _SOURCES:
            raise AttributeError(f"module 'retro' has no attribute {name!r}")
        module, attribute = _SOURCES[name]
        _clashes.check(_clashes.FOR_MACHINE if module == "retro.runtime.driver" else _clashes.FOR_RULES)
        globals()[name] = getattr(import_module(module), attribute)
        return globals()[name]

    def __dir__():
        return __all__
