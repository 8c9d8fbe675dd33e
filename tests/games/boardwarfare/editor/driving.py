"""Booting the editor, and finding hexes on its screen."""

from formats import boardwarfare
from games.boardwarfare.art.geometry import centre
from games.boardwarfare.rules.hexes import hex_at
from games.boardwarfare.ui import layout
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch


def boot(*files, **options):
    port = catalogue.port("boardwarfare")
    found = catalogue.gather(port, [str(file) for file in files])
    return Driver(LiveRun(port, Launch(port.name, "", False, 0, (), options, editing=found.names), found))


def screen_point(x, y):
    """Return the pixel of a hex, while the window is as it starts, with hex 30,20 in its middle."""
    (across, down), (middle, level), window = centre(hex_at(x, y)), centre(hex_at(30, 20)), layout.VGA.map
    return window.left + window.width // 2 + across - middle, window.top + window.height // 2 + down - level


def keys(pc, names):
    for name in names.split():
        pc.key(name)


def mark_rectangle(pc, one, other):
    pc.rclick(*screen_point(*one))
    pc.rclick(*screen_point(*other))


def drag(pc, first, *others):
    pc.point(*screen_point(*first))
    pc.hold("click")
    for place in others:
        pc.point(*screen_point(*place))
    pc.release("click")


def edited_map(pc):
    """Return the map as it is now, which must differ from the one that was saved or opened."""
    [work] = pc._live.runner.session.unsaved()
    return boardwarfare.parse(work.data, work.name)


def hexes_with(layer, bits=0xFF):
    """Return the column and row of each hex that has any of these bits in a layer."""
    return {(n % 60, n // 60) for n, value in enumerate(layer) if value & bits}
