"""What the run-time libraries of Turbo Pascal, Turbo C and QBasic gave a program. docs/dos.md lists what is public."""

from importlib import import_module
from typing import TYPE_CHECKING

from retro.dos.randoms import BasicRandom, CRandom, PascalRandom
from retro.entry import clashes as _clashes

__all__ = ["Basic", "BasicRandom", "CRandom", "Crt", "PascalRandom", "asc", "char", "val"]

if TYPE_CHECKING:
    from retro.dos.basic import Basic
    from retro.dos.crt import Crt
    from retro.dos.strings import asc, char, val
else:
    # These are imported on first use, so that rules which need only random numbers do not wait for the machine.
    _MODULES = {"Basic": "basic", "Crt": "crt", "asc": "strings", "char": "strings", "val": "strings"}

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module 'retro.dos' has no attribute {name!r}")
        _clashes.check(_clashes.FOR_MACHINE)
        globals()[name] = getattr(import_module(f"retro.dos.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__():
        return __all__
