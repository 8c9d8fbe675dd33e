"""Blobbos for tests, and short ways to drive the program."""

import retro
from formats import blobbos
from formats.blobbos import Blobbo, World

# Red with green spots; it says babeeboodado, gukakeela and loomamee at pitch 50.
RED = Blobbo(200, 300, bytes([252, 0, 0, 1, 0, 252, 0, *range(12), 50, 0, 7]))
BLUE = Blobbo(420, 300, bytes([0, 0, 252, 2, 252, 252, 0, *range(28, 40), 10, 0, 9]))


def written(folder, *records):
    path = folder / "game.dat"
    path.write_bytes(blobbos.build(World(records or (RED, BLUE))))
    return path


def read(path):
    return blobbos.parse(path.read_bytes(), path.name).blobbos


def boot(path=None, **more):
    return retro.boot("blobbos", path, seed=1, **more)


def drag(pc, start, end):
    """Drag the blobbo whose feet are at `start` so that it lands at `end`."""
    pc.point(start[0], start[1] - 20)
    pc.hold("click")
    pc.point(end[0], end[1] - 32)
    pc.release("click")


def shows(pc, colour, x=None, y=None):
    """Tell whether a colour, to 6 bits, is on the screen, or on the blobbo that stands at x, y."""
    rgb = pc.rgb() if x is None else pc.rgb()[y - 42 : y, x - 24 : x + 24]
    return (rgb >> 2 == [level >> 2 for level in colour]).all(axis=2).sum() > 20


def sounds(pc):
    return [command.key.decode() for command in pc._live.pc.speaker.commands]
