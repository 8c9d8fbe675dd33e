"""A map as the launcher shows it: the whole continent, and a few words."""

from collections import Counter

import numpy as np

from formats.files import Files
from formats.pictures import cpc
from formats.strego import HEIGHT, WIDTH, Terrain
from games.strego import palette
from games.strego.rules import board
from games.strego.rules.board import Thing
from games.strego.rules.game import Strego
from games.strego.rules.setup import MAP_FILE
from retro.rules.game import ONLOOKER
from retro.sdk.preview import Preview, bundled_text

_DESCRIPTIONS = {MAP_FILE: "Room for four to farm and mine, between the King's palace and the Black Knight's castle."}
_TERRAIN_PENS = np.array([getattr(palette, terrain.name) for terrain in Terrain])
_THING_PENS = {
    Thing.PALACE: palette.WHITE,
    Thing.CAPITAL: palette.ROOF,
    Thing.KEEP: palette.ROOF,
    Thing.CASTLE: palette.BLACK,
}


def preview(game: Strego, files: Files) -> Preview:
    """Return the preview of a game's map."""
    view = game.view(ONLOOKER)
    pens = _TERRAIN_PENS[np.frombuffer(view.terrain, np.uint8)]
    for tile, code in enumerate(view.built):
        pens[tile] = _THING_PENS.get(board.decode(code)[0], pens[tile])
    picture = np.array(cpc.COLOURS, np.uint8)[list(palette.PENS)][pens.reshape(HEIGHT, WIDTH)]
    if words := bundled_text(game, _DESCRIPTIONS):
        return Preview(picture, "The fourth continent", words)
    commonest = Counter(view.terrain).most_common(3)
    shares = (f"{100 * tiles // len(view.terrain)}% {Terrain(kind).name.lower()}" for kind, tiles in commonest)
    return Preview(picture, "", f"A map of {', '.join(shares)}.")
