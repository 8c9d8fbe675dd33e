"""A map as the launcher shows it: the master map without units, and a few words."""

from msgspec.structs import replace

from formats.files import Files
from games.boardwarfare.art import master_map, theme
from games.boardwarfare.rules import score
from games.boardwarfare.rules.game import BoardWarfare
from retro.rules.game import ONLOOKER
from retro.sdk.preview import Preview, bundled_text
from retro.ui.words import counted

_DESCRIPTIONS = {
    "ARDENNES.BWM": "December 1944: wooded hills and deep rivers, from the Eifel by Bastogne to the Meuse.",
    "COAST.BWM": "A narrow isthmus of jungle and swamp between two seas.",
    "DESERT.BWM": "Wide sands and mountain ridges, with mined and fortified passes and an oasis in the middle.",
    "LAKES.BWM": "Snow and forest in the north, where the roads meet on necks of land between lakes.",
    "SICILY.BWM": "July 1943: from the southern beaches, over the hills and round Etna to Messina.",
    "VALLEY.BWM": "Open country and woods, parted by a river with few bridges.",
}


def preview(game: BoardWarfare, files: Files) -> Preview:
    """Return the preview of a game's map."""
    view = replace(game.view(ONLOOKER), units=())
    cities = len(score.cities(view.terrain))
    words = f"{bundled_text(game, _DESCRIPTIONS)} It has {counted(cities, 'city')}."
    return Preview(theme.PALETTE[master_map.draw(view)], view.art.title, words)
