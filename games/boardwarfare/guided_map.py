"""The map of the guided first battle (BW-173): a small island, with a town near Blue and Red at its far end."""

from formats import boardwarfare
from formats.boardwarfare import BLUE_START, COLUMNS, HEXES, RED_START, Map, Terrain
from games.boardwarfare.rules.hexes import NEIGHBOURS, xy

FILE = "GUIDED.BWM"


def _hex(x: int, y: int) -> int:
    return y * COLUMNS + x


def _around(x: int, y: int) -> list[int]:
    return [_hex(x, y), *NEIGHBOURS[_hex(x, y)]]


def _island(hex_: int) -> Terrain:
    x, y = xy(hex_)
    from_middle = ((x - 30) / 11) ** 2 + ((y - 20) / 6) ** 2
    if from_middle > 1:
        return Terrain.WATER
    return Terrain.BEACH if from_middle > 0.78 else Terrain.CLEAR


def build() -> bytes:
    """Return the map's file."""
    terrain, marks = bytearray(map(_island, range(HEXES))), bytearray(HEXES)
    town = [_hex(27, 19), _hex(27, 20), _hex(28, 20)]
    features = {Terrain.CITY: town, Terrain.LIGHT_WOODS: _around(32, 17), Terrain.HILLS: _around(33, 23)}
    for kind, hexes in features.items():
        for hex_ in hexes:
            terrain[hex_] = kind
    for mark, hexes in {BLUE_START: _around(24, 20), RED_START: _around(38, 20)}.items():
        for hex_ in hexes:
            marks[hex_] = mark
    labels = ((_hex(27, 22), "Newport"),)
    return boardwarfare.build(Map(bytes(terrain), marks=bytes(marks), title="First Battle", labels=labels))
