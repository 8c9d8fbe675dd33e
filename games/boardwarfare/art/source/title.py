"""The intro's picture (BW-163): two armies of blocks on a board that runs to mountains at sunset.

It is painted at twice its size. On the board, u is to the right and z away from us.
"""

import numpy as np

from formats.picture import Picture
from games.boardwarfare.art.source import lettering
from games.boardwarfare.art.source.brushes import (
    FULL,
    Numbers,
    Point,
    box,
    fill,
    halved,
    in_256_colours,
    mix,
    noise,
    ramp,
)
from retro.rules.dice import Dice

_WIDTH, _HEIGHT = 1280, 960
_HORIZON, _FAR_EDGE, _EYE, _LENS = 440, 530, 760, 1100
_SUN = 700, 428
_STEP, _HEX = 260, 300
_SKY = {0: (10, 14, 48), 150: (42, 36, 92), 270: (128, 58, 104), 360: (226, 104, 76), 450: (255, 190, 98)}
_HAZE, _GLOW, _SHADOW, _WHITE = (214, 128, 100), (255, 226, 150), (14, 14, 30), (244, 238, 222)
_BLUE, _RED = (44, 88, 208), (204, 42, 36)
_RANGES = ((480, 210, (150, 82, 108)), (510, 170, (92, 56, 96)), (530, 70, (58, 50, 74)))
"""Each range's foot, height and colour."""
_FIELDS = np.array([(92, 122, 52), (112, 134, 56), (74, 108, 50), (150, 138, 66), (100, 126, 50)])
_BLOCKS = (
    *((-3, 6, "armor"), (-2, 7, "infantry"), (-4, 9, "artillery"), (-2, 11, "armor"), (-6, 12, "infantry")),
    *((3, 6, "infantry"), (2, 8, "armor"), (5, 9, "artillery"), (4, 12, "infantry"), (3, 15, "armor")),
    (-4, 16, "infantry"),
)
"""Each block's column, row and type. Blue has the left."""
_TOWNS = ((-8, 17), (-7, 17), (7, 17), (8, 18), (7, 18))
_OVAL = ((-7, -3), (-5, -5), (-3, -6), (3, -6), (5, -5), (7, -3), (8, 0))
_PLANE = ((0, 0), (6, -3), (14, -3), (17, -6), (23, -6), (27, -3), (46, -2), (52, -11), (56, -11), (56, 0), (30, 4))
_PLANE_BELOW = ((32, 13), (27, 13), (17, 4), (5, 3))


def picture() -> Picture:
    """Paint the title picture."""
    y, x = np.indices((_HEIGHT, _WIDTH))
    canvas = np.vstack([_sky(x[:_FAR_EDGE], y[:_FAR_EDGE]), _board(x[_FAR_EDGE:], y[_FAR_EDGE:])])
    for left, top, size in ((1010, 318, 6), (1120, 292, 5), (1140, 346, 4)):
        fill(canvas, [[(left + a * size // 4, top + b * size // 4) for a, b in (*_PLANE, *_PLANE_BELOW)]], (40, 24, 52))
    _paint_objects(canvas)
    canvas = mix(canvas, _SHADOW, ((y - 820) * 3).clip(0, 226) + (x - _WIDTH // 2) ** 2 // 7000)
    lettering.gold_word(canvas, "BOARD", 44, 3)
    lettering.gold_word(canvas, "WARFARE", 148, 4)
    canvas = halved(canvas)
    lettering.caption(canvas, "After the original game by Mike Cozart, 1994-2007", 440, _GLOW)
    lettering.caption(canvas, "Press any key to skip", 459, (150, 150, 170))
    return in_256_colours(canvas)


def _sky(x: Numbers, y: Numbers) -> Numbers:
    to_sun = (x - _SUN[0]) ** 2 + (y - _SUN[1]) ** 2
    glow = FULL * 16000 // (16000 + (x - _SUN[0]) ** 2 // 5 + (y - _SUN[1]) ** 2)
    sky = mix(ramp(y, _SKY), _GLOW, glow * 3 // 4)
    cloud, below = (noise("clouds", x + y, (y + down) * 7, 260, 120, 50, 22) for down in (0, 5))
    lit = mix(ramp(y - 130, _SKY), ramp(y + 130, _SKY), 90 + (cloud - below) * 9)
    sky = mix(sky, lit, ((cloud - 132) * 6).clip(0, 220) * y.clip(0, 260) // 260)
    sky = mix(sky, (255, 250, 214), (46**2 - to_sun) // 2 + 128)
    for n, (foot, tall, colour) in enumerate(_RANGES):
        peaks = noise(f"range {n}", x[:1], y[:1], 130, 56, 21, 8)
        # The ranges sink towards the sun.
        crest = foot - peaks * tall * (abs(x[:1] - _SUN[0]) + 130).clip(0, 560) // (FULL * 560) - 8
        crags = noise(f"crags {n}", x + (y - crest) * np.sign(_SUN[0] - x) * -1, y // 3, 34, 13, 6)
        rock = mix(colour, _HAZE, (crags - 120).clip(0) * (70 - (y - crest)).clip(0) // 70 + glow // 3)
        sky = mix(sky, mix(rock, _HAZE, (y - foot + 50) * 2), (y >= crest) * FULL)
    return sky


def _centre(column: Numbers | int, row: Numbers | int) -> tuple[Numbers, Numbers]:
    return np.asarray(column * _STEP), np.asarray(row * _HEX + column % 2 * _HEX // 2)


def _off_river(u: Numbers, z: Numbers) -> Numbers:
    swing = (z + 700) % 3400 - 1700
    bend = swing * (1700 - abs(swing)) // 2600
    return np.asarray(abs(u - z * (_SUN[0] - _WIDTH // 2) // _LENS + 90 - bend * z.clip(0, 7000) // 4600))


def _board(x: Numbers, y: Numbers) -> Numbers:
    z = _EYE * _LENS // (y - _HORIZON)
    u = (x - _WIDTH // 2) * z // _LENS
    columns = np.stack([u // _STEP, u // _STEP + 1])
    rows = (z + _HEX // 2 - columns % 2 * _HEX // 2) // _HEX
    across, along = (abs(at - centre) for at, centre in zip((u, z), _centre(columns, rows), strict=True))
    out = np.maximum(along, (along + across * 26 // 15) // 2)
    column, row = (np.where(out[0] < out[1], *pair) for pair in (columns, rows))
    land = _FIELDS[noise("fields", column, row, 1) % len(_FIELDS)]
    land = mix(land, (30, 52, 40), noise("grass", u, z, 90, 30, 11) - 70)
    land = mix(land, _GLOW, (out.min(axis=0) - _HEX // 2 + 7) * 22)
    glitter = FULL * 9000 // (9000 + (x - _SUN[0]) ** 2)
    land = mix(land, (238, 170, 84), glitter // 5)
    ripples = noise("ripples", u // 5, z, 40, 14)
    water = mix(ramp(700 - y // 2 + ripples // 4 - 50, _SKY), (70, 120, 176), (y - 560) * 2 // 3)
    water = mix(water, _GLOW, glitter * (ripples - 80) // 110)
    bank = _off_river(u, z) + noise("banks", u, z, 90, 30) // 6
    land = mix(mix(land, (52, 44, 36), (130 - bank) * 14), water, (112 - bank) * 50)
    return mix(land, _HAZE, (z - 2400) // 44)


def _project(u: int, z: int, up: int = 0) -> Point:
    """Project a point on or above the board onto the canvas."""
    return _WIDTH // 2 + u * _LENS // z, _HORIZON + (_EYE - up) * _LENS // z


def _paint_objects(canvas: Numbers) -> None:
    """Paint the woods, the towns and the armies, from back to front."""
    dice = Dice.seeded(0, "title")
    things = []
    blocks = {(column, row): kind for column, row, kind in _BLOCKS}
    columns, rows = np.mgrid[-22:23, 6:30].reshape(2, -1)
    wooded = (noise("woods", columns, rows, 3) > 150) & (_off_river(*_centre(columns, rows)) > 330)
    for column, row, wood in zip(columns.tolist(), rows.tolist(), wooded.tolist(), strict=True):
        u, z = map(int, _centre(column, row))
        if kind := blocks.get((column, row)):
            things.append((z, u, kind))
        elif (column, row) in _TOWNS or (wood and row > 8):
            kind = "house" if (column, row) in _TOWNS else "tree"
            things += [(z + dice.below(230) - 115, u + dice.below(230) - 115, kind) for _ in range(7)]
    for z, u, kind in sorted(things, reverse=True):
        if kind == "tree":
            _tree(canvas, u, z, 90 + dice.below(60))
        elif kind == "house":
            _house(canvas, u, z, 50 + dice.below(70))
        else:
            _block(canvas, u, z, kind)


def _paint(canvas: Numbers, z: int, colour: Numbers | tuple[int, int, int], *outlines: list[Point]) -> None:
    fill(canvas, outlines, mix(colour, _HAZE, (z - 2400) // 50))


def _tree(canvas: Numbers, u: int, z: int, tall: int) -> None:
    fill(canvas, [[_project(u - 30, z), _project(u + 30, z), _project(u + u // 60, z - 2 * tall)]], _SHADOW, 50)
    for foot, half in ((8, 36), (tall // 3, 28), (tall * 3 // 5, 19)):
        tip = _project(u, z, min(tall, foot + tall * 3 // 5))
        sunward = half if u < 0 else -half
        _paint(canvas, z, (18, 46, 38), [_project(u - half, z, foot), _project(u + half, z, foot), tip])
        _paint(canvas, z, (78, 98, 44), [_project(u + sunward // 2, z, foot), _project(u + sunward, z, foot), tip])


def _house(canvas: Numbers, u: int, z: int, tall: int) -> None:
    _paint(canvas, z, (92, 80, 100), box(*_project(u - 40, z, tall), *_project(u + 40, z)))
    _paint(canvas, z, (132, 48, 40), [_project(u - 48, z, tall), _project(u + 48, z, tall), _project(u, z, tall + 50)])
    for left in (u - 26, u + 8):
        fill(canvas, [box(*_project(left, z, tall - 12), *_project(left + 16, z, tall - 34))], _GLOW)


def _block(canvas: Numbers, u: int, z: int, kind: str) -> None:
    colour = _BLUE if u < 0 else _RED
    half, tall = 105, 190
    back = z + 60
    inner = u + half if u < 0 else u - half
    shadow = [
        _project(u - half, z),
        _project(u + half, z),
        _project(u + half - 20, z - 330),
        _project(u - half - 20, z - 330),
    ]
    fill(canvas, [shadow], _SHADOW, 120)
    side = [_project(inner, z), _project(inner, back), _project(inner, back, tall), _project(inner, z, tall)]
    top = [
        _project(u - half, z, tall),
        _project(u + half, z, tall),
        _project(u + half, back, tall),
        _project(u - half, back, tall),
    ]
    _paint(canvas, z, mix(colour, _GLOW, 70), side)
    _paint(canvas, z, mix(colour, _GLOW, 140), top)
    for up in range(0, tall, 10):
        face = box(*_project(u - half, z, up + 10), *_project(u + half, z, up))
        _paint(canvas, z, mix(colour, _SHADOW, (tall - up) * 3 // 5), face)

    def symbol(*outlines: list[Point]) -> None:
        _paint(canvas, z, _WHITE, *([_project(u + a, z, tall // 2 + b) for a, b in outline] for outline in outlines))

    def oval(wide: int, high: int) -> list[Point]:
        return [(way * a * wide // 8, way * b * high // 6) for way in (1, -1) for a, b in _OVAL]

    symbol(box(-78, -56, 78, 56), box(-70, -48, 70, 48))
    if kind == "infantry":
        for way in (1, -1):
            symbol([(-76, 46 * way), (-70, 54 * way), (76, -46 * way), (70, -54 * way)])
    elif kind == "armor":
        symbol(oval(56, 31), oval(48, 23))
    else:
        symbol(oval(22, 21))
