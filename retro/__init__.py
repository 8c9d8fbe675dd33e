"""Strategy games of the 1990s on one simulated PC. docs/python.md lists what is public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from formats.errors import BadFile
    from retro.rules.game import IllegalAction
    from retro.runtime.catalogue import load_game, new_game
    from retro.runtime.driver import NotOnScreen, boot

__all__ = ["BadFile", "IllegalAction", "NotOnScreen", "boot", "load_game", "new_game"]

# Imported on first use, so that `retro --help` and the rules alone need not wait for numpy.
_MODULES = {
    "BadFile": "formats.errors",
    "IllegalAction": "retro.rules.game",
    "NotOnScreen": "retro.runtime.driver",
    "boot": "retro.runtime.driver",
    "load_game": "retro.runtime.catalogue",
    "new_game": "retro.runtime.catalogue",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'retro' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
