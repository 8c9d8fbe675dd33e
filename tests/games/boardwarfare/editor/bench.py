"""Booting the editor, and finding hexes on its screen."""

from formats import boardwarfare
from games.boardwarfare.art.geometry import centre
from games.boardwarfare.rules.hexes import hex_at
from games.boardwarfare.screens import layout
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch


def boot(*files, **options):
    port = catalogue.port("boardwarfare")
    found = catalogue.gather(port, [str(file) for file in files])
    return Driver(LiveRun(port, Launch(port.name, "", False, 0, (), options, editing=found.names), found))


def spot(x, y):
    """While the window is as it starts, with hex 30,20 in its middle."""
    (across, down), (middle, level), window = centre(hex_at(x, y)), centre(hex_at(30, 20)), layout.MAP
    return window.left + window.width // 2 + across - middle, window.top + window.height // 2 + down - level


def keys(pc, names):
    for name in names.split():
        pc.key(name)


def mark(pc, one, other):
    pc.rclick(*spot(*one))
    pc.rclick(*spot(*other))


def drag(pc, first, *others):
    pc.point(*spot(*first))
    pc.hold("click")
    for place in others:
        pc.point(*spot(*place))
    pc.release("click")


def drawn(pc):
    """The map as it is now, which must differ from the one that was opened."""
    [work] = pc._live.run.session.unsaved()
    return boardwarfare.parse(work.data, work.name)


def where(layer, bits=0xFF):
    return {(n % 60, n // 60) for n, value in enumerate(layer) if value & bits}
