"""How `retro inspect` describes Board Warfare's maps, and the letters of a game by mail."""

import numpy as np

from formats import boardwarfare
from formats.identify import BY_NAME
from formats.mail import Letter
from formats.picture import PC_COLOURS, Picture
from retro.sdk.inspection import Description, FileFormat, of_picture

_TERRAIN_COLOURS = [10, 14, 3, 1, 2, 2, 2, 6, 8, 7, 15, 14, 4]


def formats() -> list[FileFormat]:
    """Return the formats of the game's own files."""
    return [FileFormat(BY_NAME["bwm"], _map), FileFormat(BY_NAME["mail"], _letter)]


def _map(map_: boardwarfare.Map) -> Description:
    hexes = np.frombuffer(map_.terrain, np.uint8).reshape(boardwarfare.ROWS, boardwarfare.COLUMNS)
    facts = {"title": map_.title, "labels": map_.labels}
    line = f'"{map_.title}", with {len(map_.labels)} labels'
    return Description(facts, [line]) | of_picture(Picture(hexes, PC_COLOURS[_TERRAIN_COLOURS]))


def _letter(letter: Letter) -> Description:
    envelope = letter.envelope
    facts = {name: getattr(envelope, name) for name in ("game", "match", "step", "writer", "reader")}
    line = f"{envelope.game}, game {envelope.match}: saved by seat {envelope.writer} for seat {envelope.reader}"
    return Description(facts, [line])
