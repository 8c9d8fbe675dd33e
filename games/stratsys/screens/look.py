"""The colours, the frames in BGI's manner, and a scenario's art as pictures."""

import numpy as np

from formats.stratsys.grid import ICON_SIDE
from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules.state import COMMANDER, LEADER, OPEN, Art
from retro.machine.pc import PC
from retro.toolkit import widgets
from retro.toolkit.sprites import enlarged
from retro.toolkit.widgets import Style, bevel
from vga import Canvas, Pixels, Rect

BLACK, GREY, DARK_GREY, CYAN, RED, YELLOW, WHITE = 0, 7, 8, 11, 12, 14, 15
TEAM_COLOURS = {1: 10, 2: 12}
GROUND_NAMES = ("Open", "Rough", "Impassable")


def player_name(player: str) -> str:
    return player.replace(":", ", ").capitalize()


def rank_name(rank: int) -> str:
    return {LEADER: "Leader", COMMANDER: "Commander"}.get(rank, "Soldier")


def set_palette(pc: PC, art: Art, all_colours: bool) -> None:
    """Code 11 writes the DAC register of the colour's number, which only 0 to 5 and 7 point at (SS-34)."""
    pc.adapter.reset_colours()
    for colour, red, green, blue in art.palette:
        if all_colours:
            pc.adapter.set_colour(colour, (red, green, blue))
        else:
            pc.adapter.dac[colour] = red, green, blue


def backdrop(screen: Canvas) -> None:
    screen.clear(GREY)
    bevel(screen, screen.rect, WHITE, DARK_GREY)


def well(screen: Canvas, inside: Rect) -> None:
    """A black field, sunk into the backdrop."""
    widgets.well(screen, inside, BLACK, DARK_GREY, WHITE)


def _pictures(icons: tuple[bytes, ...]) -> Pixels:
    return np.frombuffer(b"".join(icons), np.uint8).reshape(-1, ICON_SIDE, ICON_SIDE)


class Look:
    """One scenario's art, ready to draw."""

    def __init__(self, art: Art) -> None:
        self.art = art
        text, background, border = art.window_colours
        self.style = Style(text=text, background=background, border=border)
        self.tiles = _pictures(art.background)
        self._icons = [_pictures(team) for team in art.icons]
        squares = np.frombuffer(art.map, np.uint8).reshape(MAP_SIDE, MAP_SIDE)
        self.map: Pixels = self.tiles[squares].transpose(0, 2, 1, 3).reshape(MAP_SIDE * ICON_SIDE, -1)
        commonest = max(range(len(self.tiles)), key=lambda icon: (art.grounds[icon] == OPEN, art.map.count(icon)))
        self.usual_ground = self.tiles[commonest]

    def icon(self, team: int, kind: int) -> Pixels:
        picture: Pixels = self._icons[team - 1][kind - 1]
        return picture

    def portrait(self, team: int, kind: int, times: int) -> Pixels:
        """A unit on the map's usual ground, which its art was drawn to stand out from."""
        icon = self.icon(team, kind)
        return enlarged(np.where(icon, icon, self.usual_ground), times)
