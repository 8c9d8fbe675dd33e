"""The large marker of a unit (BW-1, BW-125): Blue's is square with a black edge, and Red's round with a white one."""

from functools import cache

import numpy as np

from games.boardwarfare.art import palette, theme
from games.boardwarfare.art.blit import inner, lay
from games.boardwarfare.art.geometry import LARGE
from games.boardwarfare.art.large.fields import Field, Point, grid, to_path
from games.boardwarfare.art.markers import AIR_BADGE, FULL_BAR
from games.boardwarfare.rules.state import Morale
from games.boardwarfare.rules.stats import Kind
from retro.ui.sprites import CLEAR
from vga import FONT_8X8, FONT_8X14, Font, Pixels
from vga.font import render

_SIZE = LARGE.marker_size
_Y, _X = grid(_SIZE, _SIZE)
_Stroke = tuple[int, list[Point]]
"""A pen's radius in quarters of a pixel, and its path from the middle of the symbol, whose frame is 92 by 52."""


def _loop(half: list[Point]) -> list[Point]:
    """Return a closed path from its first half, of which the second is the opposite."""
    return [*half, *((-x, -y) for x, y in half), half[0]]


_FRAME = (2, [(-46, -26), (46, -26), (46, 26), (-46, 26), (-46, -26)])
_SLASH, _BACKSLASH = (3, [(-44, 24), (44, -24)]), (3, [(-44, -24), (44, 24)])
_TRACK = (3, _loop([(-18, -14), (18, -14), (27, -10), (31, 0), (27, 10)]))
_RIM = [(0, -24), (12, -21), (21, -12), (24, 0), (21, 12), (12, 21)]
_WINGS = (3, [(-20, 20), (-10, 12), (0, 20), (10, 12), (20, 20)])
_ROTOR = (3, [(-28, -12), (28, 12), (28, -12), (-28, 12), (-28, -12)])
_BODY = (5, [(0, -24), (0, 24)])
_TAIL = (3, [(-13, 26), (0, 22), (13, 26)])


def _engines(*places: int) -> list[_Stroke]:
    return [(3, [(side * x, -20), (side * x, -4)]) for x in places for side in (-1, 1)]


_SYMBOLS: dict[Kind, list[_Stroke]] = {
    Kind.INFANTRY: [_FRAME, _SLASH, _BACKSLASH],
    Kind.MECHANIZED_INFANTRY: [_FRAME, _SLASH, _BACKSLASH, _TRACK],
    Kind.ARMOR: [_FRAME, _TRACK],
    Kind.FIELD_ARTILLERY: [_FRAME, (13, [(0, 0), (0, 0)])],
    Kind.ENGINEER: [_FRAME, (3, [(-26, 12), (-26, -10), (26, -10), (26, 12)]), (3, [(0, -10), (0, 12)])],
    Kind.AIR_ASSAULT: [_FRAME, (3, [(x, y * 2 // 3 - 8) for x, y in _TRACK[1]]), _WINGS],
    Kind.AIRBORNE: [_FRAME, (3, [(-44, -24), (44, 8)]), (3, [(44, -24), (-44, 8)]), _WINGS],
    Kind.MARINE: [],
    Kind.RANGER: [],
    Kind.CAVALRY: [_FRAME, _SLASH],
    Kind.ARMORED_CAVALRY: [_FRAME, _SLASH, _TRACK],
    Kind.AIR_CAVALRY: [_FRAME, _SLASH, _ROTOR],
    Kind.ANTI_TANK: [_FRAME, (3, [(-44, 24), (0, -24), (44, 24)])],
    Kind.FIGHTER: [_BODY, _TAIL, (5, [(-26, 12), (0, -10), (26, 12)])],
    Kind.TACTICAL_BOMBER: [_BODY, _TAIL, (5, [(-32, -4), (0, -8), (32, -4)])],
    Kind.MEDIUM_BOMBER: [_BODY, _TAIL, (5, [(-40, -4), (0, -8), (40, -4)]), *_engines(18)],
    Kind.STRATEGIC_BOMBER: [_BODY, _TAIL, (5, [(-46, 2), (0, -10), (46, 2)]), *_engines(16, 30)],
    Kind.AIR_TRANSPORT: [(9, [(0, -18), (0, 14)]), _TAIL, (4, [(-44, -8), (44, -8)])],
    Kind.SUPPLY: [(3, _loop(_RIM)), *((2, [(x, y), (-x, -y)]) for x, y in _RIM[::2])],
    Kind.ANTI_AIRCRAFT: [_FRAME, (3, [(-44, 24), (-32, 6), (-16, -4), (0, -6), (16, -4), (32, 6), (44, 24)])],
}
_WORDS = {Kind.MARINE: "MAR", Kind.RANGER: "RGR"}


@cache
def _ink(kind: Kind) -> Field:
    """Return how much of each pixel a type's symbol covers, in sixteenths."""
    y, x = grid(4 * _SIZE, 4 * _SIZE)
    inked = np.zeros((4 * _SIZE, 4 * _SIZE), np.bool_)
    for radius, path in _SYMBOLS[kind]:
        points = [(across * 76 // 46, down * 44 // 26) for across, down in path]
        inked |= to_path(2 * y + 1 - 96, 2 * x + 1 - 4 * _SIZE, points) <= 4 * radius * radius
    return np.asarray(inked.reshape(_SIZE, 4, _SIZE, 4).sum(axis=(1, 3), dtype=np.int32))


def _write(face: Pixels, text: str, left: int, top: int, colour: int, font: Font = FONT_8X8) -> None:
    lay(face, np.where(render(font, text, 1, 1), colour, CLEAR).astype(np.uint8), left, top)


def counter(own: Pixels | None, kind: Kind, team: int, strength: int, morale: Morale, flies: bool) -> Pixels:
    """Return a read-only marker. `own` is the user's symbol for the type, if he has one."""
    ramp = palette.TEAM_RAMPS[team]
    radius = 15 if team == 2 else 3
    beyond_x, beyond_y = (np.maximum(abs(2 * at + 1 - _SIZE) - _SIZE + radius, 0) for at in (_X, _Y))
    shape = beyond_x**2 + beyond_y**2 <= radius * radius
    inside = inner(shape)
    light = 8 - (_Y + _X // 2) // 16 - 3 * (morale == Morale.ROUTED)
    light = light + np.where(inner(inside), 0, np.where(_X + _Y < _SIZE, 2, -3))
    face = palette.shade(ramp, light)
    if own is not None:
        lay(face, own, 4, 2)
    else:
        ink = _ink(kind)
        face = np.where(ink > 11, np.uint8(theme.WHITE), palette.shade(ramp, light + ink * (15 - light) // 14))
        if kind in _WORDS:
            _write(face, _WORDS[kind], 2, 8, theme.WHITE)
    face[2:5, 4:24] = ramp
    face[2:4, 4 : 4 + 20 * min(strength, FULL_BAR) // FULL_BAR] = theme.YELLOW
    figure = str(strength)
    for index, digit in enumerate(figure):
        left = 14 - 7 * len(figure) // 2 + 6 * index
        _write(face, digit, left + 1, 20, ramp + 1)
        _write(face, digit, left, 19, theme.WHITE)
    if flies:
        lay(face, AIR_BADGE, 3, 19)
    face[~inside] = theme.BLACK
    if team == 2:
        face[inside & ~inner(inside)] = theme.WHITE
    face[~shape] = CLEAR
    if morale == Morale.ROUTED:
        face[16:, 20:] = theme.BLACK
        _write(face, "R", 20, 15, theme.WHITE, FONT_8X14)
    elif morale == Morale.RETREATED:
        face[21:, 20:] = theme.BLACK
        _write(face, "r", 20, 20, theme.WHITE)
    face.flags.writeable = False
    return face
