"""A scenario as the launcher shows it: the map with both teams, and the briefing."""

import numpy as np

from formats.files import Files
from formats.stratsys.scenario import MAP_SIDE
from games.stratsys import briefing
from games.stratsys.rules.game import StratSys
from games.stratsys.rules.state import TEAMS, Art
from games.stratsys.screens.look import pictures
from retro.rules.game import ONLOOKER
from retro.sdk.preview import Preview
from vga import Adapter, Pixels


def preview(game: StratSys, files: Files) -> Preview:
    """Return the preview of a game's scenario, which lies among `files`."""
    view = game.view(ONLOOKER)
    art = view.art
    width, height = art.icon_size
    squares = pictures(art.background, art.icon_size)[np.frombuffer(art.map, np.uint8).reshape(MAP_SIDE, MAP_SIDE)]
    for unit in view.units:
        icon = pictures(art.icons[unit.team - 1], art.icon_size)[unit.type - 1]
        np.copyto(squares[unit.y - 1, unit.x - 1], icon, where=icon > 0)
    picture = squares.swapaxes(1, 2).reshape(MAP_SIDE * height, MAP_SIDE * width)
    one, other = (sum(unit.team == team for unit in view.units) for team in TEAMS)
    words = briefing.read(files, game.setup.file) if game.setup else ""
    return Preview(_palette(art)[picture], art.title, words or f"Teams of {one} and {other} units.")


def _palette(art: Art) -> Pixels:
    """Return the colours that a VGA shows once a scenario has written its DAC registers (SS-34)."""
    adapter = Adapter()
    adapter.set_mode(0x12)
    for register, red, green, blue in art.palette:
        adapter.dac[register] = red, green, blue
    return adapter.palette()
