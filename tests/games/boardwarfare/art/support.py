"""Helpers that make sessions and views to paint with."""

from functools import cache
from types import SimpleNamespace

import numpy as np
from msgspec.structs import replace

import retro
from formats.boardwarfare import HEXES
from formats.files import Folder
from games.boardwarfare.art.geometry import HEX_HEIGHT, HEX_WIDTH, SHAPE, corner
from games.boardwarfare.art.painter import Painter
from games.boardwarfare.rules.state import Art, Ground
from games.boardwarfare.rules.stats import DATA
from retro.machine.disk import Disk
from retro.machine.pc import PC
from tests.support import ROOT

HERE = 10 * 60 + 10
NOWHERE = Folder(ROOT / "nowhere")


def session(home=NOWHERE, given=NOWHERE, bundled=True, **options):
    """Return as much of a session as the painter and the sounds use."""
    return SimpleNamespace(
        pc=PC(Disk(Folder(DATA), given, home)), launch=SimpleNamespace(bundled=bundled, options=options)
    )


@cache
def our_painter():
    return Painter(session())


@cache
def valley_view():
    return retro.new_game("boardwarfare", seed=1).view(1)


def layer(values=None, rest=0):
    return bytes((values or {}).get(hex_, rest) for hex_ in range(HEXES))


def plain_view(terrain=None, roads=None, works=None, mines=None, **changes):
    """Return a view of clear country in full sight, but for some hexes."""
    ground = Ground(layer(roads), layer(works), layer(mines))
    bare = {"terrain": layer(terrain), "cities": layer(), "seen": layer(rest=1), "units": (), "art": Art("", ())}
    return replace(valley_view(), ground=ground, **bare | changes)


def hex_pixels(view, painter=None, hex_=HERE, **options):
    """Return the pixels of one hex, in a row."""
    return (painter or our_painter()).scene(view, *corner(hex_), HEX_WIDTH, HEX_HEIGHT, **options)[SHAPE]


def share(pixels, *colours):
    """Return the fraction of some pixels that have one of some colours."""
    return np.isin(pixels, colours).mean()
