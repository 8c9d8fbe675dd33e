"""What a game shows of a scenario in the launcher, through `Port.preview`."""

from collections.abc import Mapping
from typing import NamedTuple

from retro.rules.game import AnyGame
from vga import Pixels


class Preview(NamedTuple):
    """A scenario's picture and description. The launcher scales the picture, which may have any size."""

    picture: Pixels
    """Rows of pixels, each with red, green and blue from 0 to 255."""
    title: str
    description: str


def bundled_text(game: AnyGame, texts: Mapping[str, str]) -> str:
    """Return the text for a new game's file, or "" if there is none. A user's file of the same name has none."""
    return texts.get(game.setup.file, "") if game.setup and game.setup.bundled else ""
