"""Where a user's files go: under RETRO_HOME if that is set, else where the system keeps such things."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

NOWHERE = Path(os.devnull, "no-home")
"""Stands in where the system knows of no home folder: it holds nothing, and nothing can be written there."""


def folder() -> Path:
    """Return the folder for all of the user's files."""
    try:
        if chosen := os.environ.get("RETRO_HOME"):
            return Path(chosen).expanduser().absolute()
        usual = platformdirs.user_data_path("retro-wargames", False)
    except (RuntimeError, OSError, ValueError):
        return NOWHERE
    # A "~" that could not be expanded would become a folder of that name, wherever the command was typed.
    return usual if usual.is_absolute() else NOWHERE


@contextmanager
def temporary() -> Iterator[None]:
    """Have this process use an empty home folder meanwhile, which is deleted afterwards."""
    usual = os.environ.get("RETRO_HOME", "")
    with tempfile.TemporaryDirectory(prefix="retro-home-") as empty:
        os.environ["RETRO_HOME"] = empty
        try:
            yield
        finally:
            os.environ["RETRO_HOME"] = usual


def is_within_reach(place: Path) -> bool:
    """Tell whether a folder can be read. One that cannot counts as empty, and is reported only on writing."""
    return os.access(place, os.R_OK | os.X_OK) and place.is_dir()


def advice() -> str:
    """Return what to tell the user when the first file of a run cannot be written."""
    where = "There is no home folder" if folder() == NOWHERE else f"Saves go to {folder()} too"
    return f"{where}; set RETRO_HOME to a folder that can be written."


def of_game(name: str) -> Path:
    """Return the folder for a game's saves and settings."""
    return folder() / name


def recordings() -> Path:
    """Return the folder for the automatic recordings."""
    return folder() / "recordings"


def tables() -> Path:
    """Return the folder for the tables of `retro serve`."""
    return folder() / "tables"


def screenshots() -> Path:
    """Return the folder for screenshots and films."""
    return folder() / "screenshots"


def free_path(place: Path, name: str) -> Path:
    """Return the path of a name in a folder. Any `{}` in the name becomes the first number that no file has."""
    paths = (place / name.format(n) for n in count(1))
    return next(path for path in paths if "{}" not in name or not os.path.lexists(path))


def fresh_path(place: Path, game: str, suffix: str) -> Path:
    """Make a file name from the game and the time. Its random end keeps two copies that run at once apart."""
    return place / f"{game}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}{suffix}"
