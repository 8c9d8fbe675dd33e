"""What stands on the land: trees, mountains, houses and works. The light comes from the upper left."""

from functools import cache

import numpy as np

from formats.boardwarfare import Terrain
from games.boardwarfare.art import palette, theme
from games.boardwarfare.art.blit import lay
from games.boardwarfare.art.geometry import LARGE
from games.boardwarfare.art.large.fields import grid, noise, rolls, root, scatter, to_path
from games.boardwarfare.art.palette import EARTH, FIR, LEAF, SAND, SHADOW, SNOW, STONE, shade
from retro.ui.sprites import CLEAR
from vga import Pixels

SIZE = 72
"""The side of a terrain's sprite. Its middle goes on the hex's, and it may reach into the neighbours."""
VARIANTS = 11
_MIDDLE = SIZE // 2
_FOREST = (
    *((-7, -11), (4, -12), (-12, -4), (-1, -4), (10, -4), (-16, 3), (-6, 3), (5, 3), (15, 3)),
    *((-11, 10), (0, 9), (11, 10), (-5, 16), (6, 16)),
)
_GROVE = ((-4, -9), (8, -6), (-11, 1), (1, 4), (12, 7), (-4, 14))
_STREETS = ((11, 7), (21, 8), (4, 15), (14, 16), (26, 16), (8, 23), (23, 24), (15, 27))


def stamp(picture: Pixels, sprite: Pixels, left: int = 0, top: int = 0) -> None:
    """Copy a sprite onto a picture, on which its shadow darkens the colours."""
    sprite = sprite[max(0, -top) :, max(0, -left) :]
    area = picture[max(0, top) :, max(0, left) :][: sprite.shape[0], : sprite.shape[1]]
    sprite = sprite[: area.shape[0], : area.shape[1]]
    np.copyto(area, palette.lighter(-3).take(area), where=sprite == SHADOW)
    np.copyto(area, sprite, where=sprite < SHADOW)


def _blank(height: int = LARGE.hex_height, width: int = LARGE.hex_width) -> Pixels:
    return np.full((height, width), CLEAR, np.uint8)


def _add(group: Pixels, sprite: Pixels, left: int, top: int) -> None:
    """Put a sprite in front of a group of others. Its shadow falls on them, and stays a shadow beside them."""
    layer = _blank(*group.shape)
    lay(layer, sprite, left, top)
    shaded = np.where(group == CLEAR, np.uint8(SHADOW), palette.lighter(-2)[group])
    group[:] = np.where(layer == SHADOW, shaded, np.where(layer == CLEAR, group, layer))


@cache
def _ball(ramp: int, radius: int, light: int, trunk: bool) -> Pixels:
    """Draw a round tree, or without a trunk a boulder."""
    y, x = grid(20, 20)
    grain = scatter(radius + light, y, x)
    y, x = y - 8, x - 8
    picture = _blank(20, 20)
    picture[(x - 2) ** 2 + 3 * (y - radius + (0 if trunk else 2)) ** 2 <= radius * radius + 2] = SHADOW
    if trunk:
        picture[8 : 10 + radius, 8] = EARTH + 2
    crown = x * x + y * y <= radius * radius + grain * radius // 128
    lit = light + (-(x + y) * 40 // radius - (x * x + y * y) * 24 // radius**2 + grain // 7) // 16
    return np.where(crown, shade(ramp, lit), picture)


@cache
def _fir(height: int, snowy: bool) -> Pixels:
    y, x = grid(20, 20)
    down, x = y - (13 - height), x - 8
    picture = _blank(20, 20)
    picture[(x - 3) ** 2 + 5 * (y - 13) ** 2 <= 24] = SHADOW
    picture[13:15, 8] = EARTH + 2
    needles = shade(FIR, 7 - 3 * np.sign(x) - x // 2 + 1 - down % 3)
    if snowy:
        needles = np.where((down % 3 == 0) & (x < 2), shade(SNOW, 9 - x), needles)
    return np.where((down >= 0) & (down < height) & (abs(x) <= (down + 2 * (down % 3) + 1) // 3), needles, picture)


@cache
def _palm() -> Pixels:
    y, x = grid(20, 20)
    picture = _blank(20, 20)
    picture[(x - 10) ** 2 + 3 * (y - 12) ** 2 <= 24] = SHADOW
    picture[7:14, 8] = EARTH + 8
    for dx, dy in ((-6, 3), (6, 3), (-3, 5), (3, 5), (-5, -2), (5, -2), (0, -4)):
        frond = to_path(4 * y, 4 * x, [(32, 24), (32 + 2 * dx, 20 + 2 * dy), (32 + 4 * dx, 24 + 4 * dy)]) <= 9
        picture[frond] = LEAF + 11 - (dx + dy) // 3
    return picture


def _mountain(variant: int, snow_line: int) -> Pixels:
    """Draw a peak and its shoulders from the south, as a field of heights in sixteenths of a pixel."""
    y, x = grid(SIZE, SIZE)
    height = np.full((SIZE, SIZE), -999, np.int32)
    summits = ((0, 5, 19), (-12, 6, 13), (12, 5, 13))
    for (dx, dy, tall), (a, b, c) in zip(summits, rolls(variant, 3, 3), strict=True):
        across, down = x - _MIDDLE - dx - a % 11 + 5, y - _MIDDLE - dy - b % 5 + 2
        height = np.maximum(height, 16 * (tall + c % 10) - root(260 * across * across + 800 * down * down))
    height += 36 - abs(noise(variant, y, x, 9)) // 19 - abs(noise(variant + 9, y, x, 4)) // 70
    height = np.minimum(height, 40 * (_MIDDLE - 3 - abs(x - _MIDDLE)))
    slope = np.roll(height, -1, 1) - np.roll(height, 1, 1)
    grain = scatter(variant, y, x)
    light = 7 + (slope * 3 + grain // 12) // 28
    colours = np.where(height + grain // 3 > 130, shade(STONE, light), shade(EARTH, light))
    colours = np.where(height + grain // 4 > 16 * snow_line, shade(SNOW, light + 3), colours)
    picture = _blank(SIZE, SIZE)
    # A ragged foot lets the slopes run into the ground and into each other.
    solid = height > 40 + grain // 4 + noise(variant, y, x, 3) // 60
    picture[np.roll(solid, 4, 1)] = SHADOW
    for row in range(SIZE):
        np.copyto(picture, colours[row], where=solid[row] & (y <= row) & (y >= row - height[row] // 16))
    return picture


def _tufts(variant: int) -> Pixels:
    picture = _blank(SIZE, SIZE)
    for a, b in rolls(variant, 1 + variant % 3, 2):
        x, y = _MIDDLE - 12 + a % 24, _MIDDLE - 12 + b % 24
        picture[(y, y + 1, y), (x - 1, x, x + 1)] = SHADOW
    return picture


@cache
def cover(terrain: int, variant: int, season: str) -> Pixels | None:
    """Return what stands on a terrain, if anything does."""
    winter = season == "winter"
    if terrain == Terrain.MOUNTAIN:
        return _mountain(variant, {"winter": 10, "summer": 99}.get(season, 20))
    if terrain == Terrain.CLEAR:
        return _tufts(variant)
    if terrain not in (Terrain.WOODS, Terrain.JUNGLE, Terrain.LIGHT_WOODS, Terrain.ROCK, Terrain.SWAMP):
        return None
    group = _blank(SIZE, SIZE)
    places = _FOREST if terrain in (Terrain.WOODS, Terrain.JUNGLE) else _GROVE
    for (x, y), (a, b, c) in zip(places, rolls(variant + 10 * terrain, len(places), 3), strict=True):
        leaves = palette.FROST if winter else palette.AUTUMN if season == "fall" and c % 4 else LEAF
        if terrain == Terrain.ROCK:
            sprite = _ball(STONE, 3 + c % 4, 8, False)
        elif terrain == Terrain.SWAMP:
            sprite = _reeds(c % 3)
        elif terrain == Terrain.JUNGLE:
            sprite = _palm() if c % 3 == 0 else _ball(FIR, 6, 7 + c % 2, False)
        elif terrain == Terrain.WOODS and c % 5:
            sprite = _fir(10 + c % 4, winter)
        else:
            sprite = _ball(leaves, 4 + c % 2, 8 + c % 3 - 3 * winter, True)
        _add(group, sprite, _MIDDLE + x + a % 5 - 10, _MIDDLE + y + b % 5 - 12)
    return group


@cache
def _reeds(pool: int) -> Pixels:
    y, x = grid(20, 20)
    picture = _blank(20, 20)
    water = (x - 9) ** 2 + 6 * (y - 12) ** 2 <= 24 * pool
    picture[np.roll(water, -1, 0)] = SHADOW
    picture[water] = palette.WATER + 9
    for column, top in ((3, 8), (5, 6), (7, 8)):
        picture[top:12, column] = FIR + 5
        picture[top - 1 : top + 1, column] = palette.STRAW + 11
    return picture


def _house(width: int, wall: int, roof: int) -> Pixels:
    picture = _blank(wall + 7, width + 3)
    picture[2:, 2:] = SHADOW
    picture[:2, :width] = roof + 10
    picture[2:5, :width] = roof + 7
    picture[:5, width - 1] = roof + 4
    picture[5 : 5 + wall, :width] = SAND + 13
    picture[5, :width] = SAND + 8
    picture[5 : 5 + wall, width - 2 : width] = EARTH + 7
    picture[6 : 4 + wall : 2, 1 : width - 2 : 2] = STONE + 2
    return picture


@cache
def city(variant: int, owner: int) -> Pixels:
    """Return a hex's houses, whose roofs have their owner's colour."""
    group = _blank()
    roof = palette.TEAM_RAMPS.get(owner, STONE - 2)
    for (x, base), (a, b) in zip(_STREETS, rolls(variant, len(_STREETS), 2), strict=True):
        wall = 5 + 2 * (b % 3) if 12 < base < 25 and 10 < x < 25 else 3
        _add(group, _house(7 + a % 3, wall, roof), x + b % 2, base - wall - 1)
    return group


@cache
def work(name: str) -> Pixels | None:
    """Return one of the objects of NAMES.TOML, or None if the small screen's picture serves."""
    y, x = grid(LARGE.hex_height, LARGE.hex_width)
    down, across = 2 * y + 1 - LARGE.hex_height, 2 * x + 1 - LARGE.hex_width
    picture = _blank()
    if name == "airfield":
        for ends in (((-10, 26), (10, -26)), ((-31, 0), (31, 0))):
            squares = to_path(down, across, ends)
            picture[(squares <= 64) & (picture == CLEAR)] = STONE + 11
            picture[squares <= 36] = STONE + 4
            picture[(squares <= 1) & ((x + y) // 3 % 2 == 0) & (down != 1)] = theme.WHITE
    elif name == "fortification":
        # Earthworks between round bastions, of which the outer ones show beside a marker.
        corners = [(-31, 0), (-15, -28), (15, -28), (31, 0), (15, 28), (-15, 28), (-31, 0)]
        squares = to_path(down, across, corners)
        picture[np.roll(squares <= 25, (2, 1), (0, 1))] = SHADOW
        picture[squares <= 25] = EARTH + 2
        np.copyto(picture, shade(EARTH, 8 + (x + y) // 2 % 2 * 2), where=squares <= 9)
        for bastion_x, bastion_y in corners:
            dx, dy = across - bastion_x, down - bastion_y
            picture[dx * dx + dy * dy < 80] = EARTH + 1
            np.copyto(picture, shade(EARTH, 10 - (dx + dy) // 3), where=dx * dx + dy * dy < 48)
    elif name == "mines":
        for mine_x, mine_y in ((-13, -29), (13, -29), (-31, 0), (0, 0), (31, 0), (-13, 29), (13, 29)):
            dx, dy = across - mine_x, down - mine_y
            picture[dx * dx + 2 * dy * dy < 70] = theme.BLACK
            np.copyto(picture, shade(STONE, 5 - (dx + dy) // 2), where=dx * dx + 2 * dy * dy < 40)
            picture[dx * dx + dy * dy < 4] = theme.YELLOW
    elif name == "rubble":
        for a, b, c in rolls(3, 16, 3):
            _add(picture, _ball(STONE, 2 + c % 2, 3 + c % 6, False), 1 + a % 22, b % 20)
    else:
        return None
    return picture
