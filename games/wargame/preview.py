"""A map as the launcher shows it: the zones before they are dealt, and a few words."""

import numpy as np

from formats import wargame
from formats.files import Files
from games.wargame.rules.game import WarGame
from retro.rules.game import ONLOOKER
from retro.rules.maps import beside
from retro.sdk.preview import Preview, bundled_text
from retro.ui.words import counted

_DESCRIPTIONS = {
    "MAINLAND.WGM": "Most wars here are fought over land, on long fronts that are hard to hold.",
    "ISLES.WGM": "The sea parts the land. Whoever holds the end of a lane guards all that lies behind it.",
}
_SEA, _BORDER = (0, 73, 146), (0, 0, 0)
_LANDS = (182, 182, 146), (164, 170, 120), (200, 190, 140), (146, 164, 128), (190, 172, 128)


def preview(game: WarGame, files: Files) -> Preview:
    """Return the preview of a game's map."""
    map_ = wargame.parse(game.view(ONLOOKER).art, "the map")
    zones = np.frombuffer(map_.pixels, np.uint8).reshape(wargame.HEIGHT, wargame.WIDTH)
    colours = np.resize(np.array(_LANDS, np.uint8), (256, 3))
    colours[wargame.SEA] = _SEA
    picture = colours[zones]
    # A border of one pixel would fade when the picture is made small.
    border = zones == wargame.BORDER
    picture[border | beside(border)] = _BORDER
    lanes = sum(len(zone.lanes) for zone in map_.zones) // 2
    facts = f"{counted(len(map_.zones), 'zone')} and {counted(lanes, 'sea lane')}."
    return Preview(picture, map_.title, f"{facts} {bundled_text(game, _DESCRIPTIONS)}")
