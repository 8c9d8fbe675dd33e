"""Where a user's files go: under RETRO_HOME if that is set, else where the system keeps such things."""

import os
import secrets
from datetime import datetime
from pathlib import Path

import platformdirs


def folder() -> Path:
    chosen = os.environ.get("RETRO_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("retro-wargames", False)


def of_game(name: str) -> Path:
    """Its saves and settings."""
    return folder() / name


def recordings() -> Path:
    return folder() / "recordings"


def screenshots() -> Path:
    return folder() / "screenshots"


def fresh_path(place: Path, game: str, suffix: str) -> Path:
    """A name by game and time. Its random end keeps two copies that run at once apart."""
    return place / f"{game}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}{suffix}"
