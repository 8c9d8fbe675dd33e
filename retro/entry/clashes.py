"""Detects that one of our top-level names leads to somebody else's file, without importing that file."""

import sys
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

FOR_RULES = ("retro", "formats")
FOR_MACHINE = (*FOR_RULES, "mouse", "vga")
PACKAGES = (*FOR_MACHINE, "games")
"""Only the bundled games need `games`. A program is not stopped by a clash with a package that it does not use."""

_MARK = b"# Part of retro-wargames."
"""Each package's `__init__.py` has it. The path would not tell, since pip lets one package overwrite another's file."""
_REINSTALL = "install retro-wargames anew, in an environment of its own"


def check(names: Iterable[str] = PACKAGES) -> None:
    """Raise an `ImportError` of one line, which names the file, if a name does not lead to our package."""
    for name in names:
        file = _file_of(name)
        if file is None:
            problem = f"{name}/__init__.py is missing, as after removing another package of that name; {_REINSTALL}"
        elif _is_ours(file):
            continue
        elif file.parent.name == name and file.parent.parent.name in ("site-packages", "dist-packages"):
            problem = f"{file} is another package's, and has replaced or hides our {name!r}; {_REINSTALL}"
        else:
            problem = f"{file} hides the package {name!r} of retro-wargames; rename it, or work in another folder"
        raise ImportError(problem, name=name, path=str(file) if file else None)


def _file_of(name: str) -> Path | None:
    if name in sys.modules:
        origin = getattr(sys.modules[name], "__file__", None)
    else:
        spec = find_spec(name)
        origin = spec.origin if spec else None
    return Path(origin) if origin else None


def _is_ours(file: Path) -> bool:
    try:
        # A compiled file, as in the site, has lost its comments.
        return file.suffix == ".pyc" or _MARK in file.read_bytes()
    except OSError:
        # A program that is packed into one file has no source to look at.
        return True
