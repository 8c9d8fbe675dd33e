"""How the two teams are told apart: by their icons' own colours, or by safe colours and shapes (SS-53)."""

from typing import NamedTuple

import numpy as np

from games.stratsys.rules.state import TEAMS, enemy_of
from retro.ui import safe_colours
from vga import Pixels

USUAL_COLOURS = {1: 10, 2: 12}
SAFE_COLOURS = {1: 9, 2: 14}
SAFE_LEVELS = {0: (0, 0, 0), 9: safe_colours.BLUE, 14: safe_colours.YELLOW, 15: (63, 63, 63)}
"""The colours that safe icons are made of, whatever the scenario has done to the palette."""
_SOLID_BLACK = 16
"""Black that is not see-through. The screen keeps only a colour's low four bits."""
_SAFE_INKS = {1: 15, 2: _SOLID_BLACK}
_LUMA = 0.30, 0.59, 0.11
_DIMMEST_TEXT = 100
_BRIGHTEST_OUTLINE = 40
_LARGEST_FIGURE = 0.7


class Sides(NamedTuple):
    """Each team's colour, and the unit icons by team and type."""

    colours: dict[int, int]
    icons: Pixels
    is_safe: bool = False


def as_drawn(icons: Pixels, palette: Pixels) -> Sides:
    """Return the icons as they are, each team with the colour that it has most of beyond the other's."""
    counts = {team: np.bincount(icons[team - 1].ravel(), minlength=16) for team in TEAMS}
    colours = {}
    for team in TEAMS:
        excess = counts[team] - counts[enemy_of(team)]
        excess[0] = 0
        if excess.max() <= 0:
            return Sides(USUAL_COLOURS, icons)
        colours[team] = _legible(int(excess.argmax()), palette)
    return Sides(colours if colours[1] != colours[2] else USUAL_COLOURS, icons)


def _legible(colour: int, palette: Pixels) -> int:
    """Return a colour if it can be read on black, and else the readable one that is nearest in hue."""
    readable = [index for index in range(1, 16) if palette[index] @ _LUMA >= _DIMMEST_TEXT]
    if colour in readable or not readable:
        return colour
    hues = palette / np.maximum(palette.max(axis=1, keepdims=True), 1)
    return min(readable, key=lambda index: float(np.abs(hues[index] - hues[colour]).sum()))


def safe(icons: Pixels, palette: Pixels) -> Sides:
    """Return any icons as counters: team 1's white on a blue disc, and team 2's black on a yellow square."""
    height, width = icons.shape[-2:]
    ys, xs = np.ogrid[:height, :width]
    disc = ((2 * xs + 1) / width - 1) ** 2 + ((2 * ys + 1) / height - 1) ** 2 <= 1
    plates = {1: disc, 2: np.ones_like(disc)}
    counters = np.zeros_like(icons)
    for team in TEAMS:
        for icon, counter in zip(icons[team - 1], counters[team - 1], strict=True):
            counter[plates[team]] = SAFE_COLOURS[team]
            counter[_figure(icon, palette)] = _SAFE_INKS[team]
    return Sides(SAFE_COLOURS, counters, is_safe=True)


def _figure(icon: Pixels, palette: Pixels) -> Pixels:
    """Return which of an icon's pixels show the unit, leaving out a dark outline and a filled background."""
    figure: Pixels = icon > 0
    bright = figure & (palette[icon] @ _LUMA > _BRIGHTEST_OUTLINE)
    if bright.sum() * 3 >= figure.sum():
        figure = bright
    if figure.mean() > _LARGEST_FIGURE:
        figure = figure & (icon != np.bincount(icon[figure]).argmax())
    return figure
