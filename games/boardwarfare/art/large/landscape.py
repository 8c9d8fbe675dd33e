"""The land as one picture, in which coasts, rivers, slopes and forests run on from hex to hex (BW-126, BW-165).

Each hex has a ground, a height and a wetness. A pixel blends those of the three nearest hexes, after noise has moved
it a little. The picture is painted in blocks, each when it is first needed.
"""

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from formats.boardwarfare import COLUMNS, ROWS, Terrain
from games.boardwarfare.art import palette
from games.boardwarfare.art.geometry import LARGE
from games.boardwarfare.art.large import sprites
from games.boardwarfare.art.large.fields import Field, blurred, grid, noise, rolls, scatter
from games.boardwarfare.art.palette import EARTH, FIR, MARSH, SAND, SNOW, STONE, WATER, shade
from games.boardwarfare.art.tiles import soil
from games.boardwarfare.rules.ground import is_lake
from games.boardwarfare.rules.hexes import NEIGHBOURS
from vga import Pixels

_COLUMNS, _ROWS = 12, 5
"""The hexes of a block. The noise repeats from block to block."""
_WIDTH, _HEIGHT = _COLUMNS * LARGE.step, _ROWS * LARGE.hex_height
_AROUND = 2
"""How many hexes beyond a block have a part in it."""
_SPAN = _COLUMNS + 2 * _AROUND
_MARGIN = 5
_INSIDE = np.s_[_MARGIN : _MARGIN + _HEIGHT, _MARGIN : _MARGIN + _WIDTH]
_SHORE, _RIVER, _LAKE, _DEEP = 2048, 2700, 3800, 5600
"""Wetness: above the first there is water."""
_GRASSES = {"spring": palette.MEADOW, "summer": palette.GRASS, "fall": palette.STRAW, "winter": palette.FROST}
_UPLANDS = _GRASSES | {"spring": palette.STRAW, "summer": palette.STRAW, "fall": palette.DUST}
_GROUNDS = {
    Terrain.DESERT: SAND + 8,
    Terrain.SWAMP: MARSH + 7,
    Terrain.WOODS: palette.LEAF + 7,
    Terrain.JUNGLE: FIR + 5,
    Terrain.MOUNTAIN: EARTH + 6,
    Terrain.ROCK: EARTH + 8,
    Terrain.SNOW: SNOW + 11,
    Terrain.BEACH: SAND + 11,
    Terrain.CITY: STONE + 9,
}
_NO_BANK = (Terrain.WATER, Terrain.CITY)
_HEIGHTS = {Terrain.HILLS: 256, Terrain.MOUNTAIN: 200, Terrain.ROCK: 90, Terrain.SNOW: 60}


class _Textures(NamedTuple):
    """What is the same for every block."""

    hexes: list[Field]
    """For each pixel of a block and its margin, the three nearest hexes."""
    weights: list[Field]
    """Their shares, in 1024ths."""
    picks: Field
    """The hex whose ground a pixel takes."""
    mounds: Field
    dunes: Field
    mottle: Field
    """Light and shade on level ground, in sixteenths of a shade."""
    waves: Field


def _mounds(y: Field, x: Field) -> Field:
    """Return the heights of rounded hills, about one to a hex."""
    heights = np.zeros(np.broadcast_shapes(y.shape, x.shape), np.int32)
    for index, (a, b, c) in enumerate(rolls(1, _ROWS * _COLUMNS, 3)):
        row, column = divmod(index, _COLUMNS)
        middle_x, middle_y = LARGE.centre(row * COLUMNS + column)
        across = (x - middle_x - a % 19 + 9 + _WIDTH // 2) % _WIDTH - _WIDTH // 2
        down = (y - middle_y - b % 19 + 9 + _HEIGHT // 2) % _HEIGHT - _HEIGHT // 2
        near = np.ix_(abs(down[:, 0]) < 32, abs(across[0]) < 36)
        dome = np.maximum(620 + c - across[:, near[1][0]] ** 2 - down[near[0][:, 0]] ** 2 * 3 // 2, 0)
        heights[near] += dome * dome // 330
    return heights + 500


@cache
def _textures() -> _Textures:
    y, x = grid(_HEIGHT + 2 * _MARGIN - 1, _WIDTH + 2 * _MARGIN - 1)
    y, x = y - _MARGIN, x - _MARGIN

    def rough(seed: int, size: int) -> Field:
        return noise(seed, y, x, size, (_HEIGHT, _WIDTH))

    # Axial coordinates in 1024ths of a hex, counted from the first hex around the block.
    across = (x - LARGE.hex_width // 2) * 1024 // LARGE.step + rough(1, 18) // 13 + rough(2, 6) // 50
    down = (y - LARGE.hex_height // 2) * 1024 // LARGE.hex_height + rough(3, 18) // 15 + rough(4, 6) // 60
    across, down = across + _AROUND * 1024, down + _AROUND * 1024
    down -= across >> 1
    q, r, u, v = across >> 10, down >> 10, across & 1023, down & 1023
    far = (u + v > 1024).astype(np.int32)
    corners = ((q + far, r + far), (q + 1, r), (q, r + 1))
    hexes = [(row + (column >> 1)) * _SPAN + column for column, row in corners]
    weights = [abs(1024 - u - v), np.where(far, 1024 - v, u), np.where(far, 1024 - u, v)]
    votes = [weight + scatter(n, y, x) + rough(20 + n, 6) // 14 for n, weight in enumerate(weights)]
    picks = np.where(votes[1] > votes[2], hexes[1], hexes[2])
    picks = np.where(votes[0] > np.maximum(votes[1], votes[2]), hexes[0], picks)
    grain = scatter(5, y, x)
    mounds = _mounds(y, x) + rough(7, 18) // 7 + rough(8, 6) // 30
    mottle = 8 + rough(9, 36) // 200 + rough(10, 12) // 300 + rough(11, 3) // 400 + grain // 22
    dunes = (y * 64 + x * 24 + rough(13, 36) // 3 + rough(14, 12) // 12) % 960 * (rough(15, 36) + 1200).clip(
        0
    ) // 70000 - 8
    ripples = noise(12, 4 * y, x, 9, (4 * _HEIGHT, _WIDTH))
    waves = ripples // 260 + (ripples > 1650).astype(np.int32) * 14 + grain // 32
    return _Textures(hexes, weights, picks[_INSIDE].copy(), mounds, dunes[_INSIDE], mottle[_INSIDE], waves[_INSIDE])


def variant(hex_: int) -> int:
    """Return which of a terrain's sprites a hex shows."""
    return hex_ * hex_ * 31 % 1009 % sprites.VARIANTS


@lru_cache(maxsize=2)
def _layers(terrain: bytes, season: str) -> Field:
    """Return each hex's number, terrain, ground, height and wetness. The outermost hexes repeat beyond the map."""
    grass = _GRASSES[season] + 8

    def ground(hex_: int) -> int:
        kind = terrain[hex_]
        if kind == Terrain.WATER:
            banks = [other for other in NEIGHBOURS[hex_] if terrain[other] not in _NO_BANK]
            return ground(banks[0]) if banks else SAND + 10
        if kind == Terrain.HILLS:
            return SAND + 6 if soil(terrain, hex_) == Terrain.DESERT else _UPLANDS[season] + 8
        return _GROUNDS.get(Terrain(kind), grass)

    def wetness(hex_: int) -> int:
        if terrain[hex_] != Terrain.WATER:
            return 0
        if all(terrain[other] == Terrain.WATER for other in NEIGHBOURS[hex_]):
            return _DEEP
        alone = all(terrain[other] != Terrain.WATER for other in NEIGHBOURS[hex_])
        return _LAKE if alone or is_lake(terrain, hex_) else _RIVER

    heights = [_HEIGHTS.get(kind, 0) for kind in Terrain]
    table = [(hex_, kind, ground(hex_), heights[kind], wetness(hex_)) for hex_, kind in enumerate(terrain)]
    layers = np.array(table, np.int32).T.reshape(-1, ROWS, COLUMNS)
    return np.pad(layers, ((0, 0), (_AROUND, _ROWS + _AROUND), (_AROUND, _COLUMNS + _AROUND)), "edge")


def _blend(values: Field) -> Field:
    """Return hexes' values as a smooth field over a block and a pixel around it, multiplied by 1024."""
    textures = _textures()
    first, second, third = (values.take(h) * w for h, w in zip(textures.hexes, textures.weights, strict=True))
    return blurred(first + second + third)


@lru_cache(maxsize=128)
def _block(around: bytes, season: str) -> Pixels:
    """Paint a block from its part of the `_layers`."""
    textures = _textures()
    numbers, kinds, grounds, heights, wetness = np.frombuffer(around, np.int32).reshape(5, -1)
    ramps, lights = np.divmod(grounds - palette.GRASS, palette.SHADES)
    ramp = (palette.GRASS + ramps * palette.SHADES).take(textures.picks)
    light = (16 * lights).take(textures.picks) + textures.mottle
    light += np.where(ramp == SAND, textures.dunes, 0)
    if heights.any():
        height = (_blend(heights) >> 6) * textures.mounds[4:-3, 4:-3] >> 12
        light += (height[2:, 2:] - height[:-2, :-2]) // 7
    picture = shade(ramp, light >> 4)
    if wetness.any():
        _flood(picture, _blend(wetness) >> 10)
    # Odd columns lie lower, and so in front.
    for row, column in product(range(_ROWS + 2 * _AROUND), (*range(0, _SPAN, 2), *range(1, _SPAN, 2))):
        index = row * _SPAN + column
        sprite = sprites.cover(int(kinds[index]), variant(int(numbers[index])), season)
        left = (column - _AROUND) * LARGE.step + (LARGE.hex_width - sprites.SIZE) // 2
        top = (row - _AROUND) * LARGE.hex_height + ((1 + column % 2) * LARGE.hex_height - sprites.SIZE) // 2
        if sprite is not None and -sprites.SIZE < left < _WIDTH and -sprites.SIZE < top < _HEIGHT:
            sprites.stamp(picture, sprite, left, top)
    return picture


def _flood(picture: Pixels, field: Field) -> None:
    """Paint the water: a bank, a bright edge, shallows, and then the deep."""
    textures = _textures()
    depth = field[1:-1, 1:-1] - _SHORE
    bank = (depth > -170 - 4 * textures.mottle) & (depth <= 0)
    np.copyto(picture, shade(SAND, 7 + (textures.mottle >> 3)), where=bank)
    light = np.maximum(190 - depth // 9, 140 - depth // 42) + textures.waves
    # The bank towards the light casts a shadow.
    light[field[:-2, :-2] <= _SHORE] = 100
    np.copyto(picture, shade(WATER, light >> 4), where=depth > 0)


class Landscape:
    """The land of one map in one season."""

    def __init__(self, terrain: bytes, season: str) -> None:
        self._layers, self._season = _layers(terrain, season), season
        self._picture = np.zeros((LARGE.map_height + _HEIGHT, LARGE.map_width + _WIDTH), np.uint8)
        self._painted: set[tuple[int, int]] = set()

    def box(self, hex_: int) -> Pixels:
        """Return a copy of the box around a hex."""
        left, top = LARGE.corner(hex_)
        right, bottom = left + LARGE.hex_width, top + LARGE.hex_height
        for down in (top // _HEIGHT, (bottom - 1) // _HEIGHT):
            for across in (left // _WIDTH, (right - 1) // _WIDTH):
                if (down, across) not in self._painted:
                    self._paint(down, across)
        return self._picture[top:bottom, left:right].copy()

    def paint_all(self) -> None:
        """Paint every block that has not been shown yet."""
        for block in product(range(LARGE.map_height // _HEIGHT + 1), range(LARGE.map_width // _WIDTH + 1)):
            if block not in self._painted:
                self._paint(*block)

    def _paint(self, down: int, across: int) -> None:
        around = self._layers[:, down * _ROWS :, across * _COLUMNS :]
        around = around[:, : _ROWS + 2 * _AROUND, :_SPAN]
        block = _block(around.tobytes(), self._season)
        self._picture[down * _HEIGHT :, across * _WIDTH :][:_HEIGHT, :_WIDTH] = block
        self._painted.add((down, across))
