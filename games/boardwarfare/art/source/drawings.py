"""The source of the BMP files: how each picture is put together from the parts in grids.txt."""

from functools import cache
from importlib import resources

import numpy as np

from games.boardwarfare.art import theme
from games.boardwarfare.art.blit import inner, lay
from games.boardwarfare.art.geometry import HEX_HEIGHT, HEX_WIDTH, SHAPE, SYMBOL_SIZE
from retro.ui.sprites import CLEAR, outlined, painted, read_grids
from vga import Pixels

_COLOURS = {letter: colour for colour, letter in enumerate("k123BbRrGglwnsy#")} | {".": CLEAR}
_Y, _X = np.indices(SHAPE.shape)

# A ground, as rows that repeat, and then each part with the left and top of its copies, from back to front.
_HEXES = {
    "clear": ("l", "tuft 9,7 20,18"),
    "desert": ("s", "dune 8,7 7,20; cactus 20,11"),
    "swamp": ("gl lg", "puddle 8,7 18,13 3,16 12,23; reeds 9,2 19,8 4,11 13,17"),
    "water": ("w", "ripple 8,8 18,18"),
    "light_woods": ("l", "tree 12,2 21,8 4,9 13,16; tuft 21,21 8,22"),
    "woods": ("g", "fir 7,0 16,1 2,8 11,8 21,8 6,16 16,16"),
    "jungle": ("G", "fern 19,3 3,15 20,23 9,24; palm 6,2 18,8 8,14"),
    "hills": (".", "hill 8,3 14,11 2,12 8,19"),
    "mountain": ("n", "crag 18,7; peak 3,2; crag 14,16"),
    "rock": ("2", "boulder 9,3 19,10 6,16; stone 4,10 20,4 18,21 13,12"),
    "snow": ("#", "drift 7,7 16,18"),
    "beach": ("ys sy", "shell 10,8 20,12 12,20"),
    "city": ("3", "tower 12,1; house 2,8 20,8 6,17 16,17"),
    "mines": (".", "mine 9,3 19,3 1,12 26,12 14,12 8,21 19,21"),
    "rubble": (".", "debris 4,12 16,5 19,16 9,21"),
    "flag": (".", "flag 20,3"),
    "monument": (".", "monument 8,4"),
    "wreck": (".", "wreck 9,8"),
    "fair": (".", "slash 8,8"),
    "fog": ("#. ..", ""),
    "rain": (".", "drop 10,3 20,5 6,13 15,12 23,15 12,21"),
    "snowfall": (".", "flake 12,3 21,13 7,16"),
    "dust_storm": ("yy.. .... ..yy ....", ""),
}
# A frame's top and height, the parts with their left and top, and the lettering with its top.
_FRAME, _LOW_FRAME = (4, 13), (4, 9)
_SYMBOLS = {
    "infantry": (_FRAME, "cross 2,5", "", 0),
    "mechanized_infantry": (_FRAME, "cross 2,5; oval 3,7", "", 0),
    "armor": (_FRAME, "oval 3,7", "", 0),
    "field_artillery": (_FRAME, "dot 6,7", "", 0),
    "engineer": (_FRAME, "bridge 4,8", "", 0),
    "air_assault": (_FRAME, "low_oval 4,6; w 6,12", "", 0),
    "airborne": (_LOW_FRAME, "low_cross 2,5; w 6,15", "", 0),
    "marine": (_FRAME, "", "MAR", 8),
    "ranger": (_LOW_FRAME, "low_cross 2,5", "RNGR", 14),
    "cavalry": (_FRAME, "diagonal 2,5", "", 0),
    "armored_cavalry": (_FRAME, "diagonal 2,5; oval 3,7", "", 0),
    "air_cavalry": (_FRAME, "diagonal 2,5; rotor 3,8", "", 0),
    "anti_tank": (_FRAME, "wedge 2,5", "", 0),
    "fighter": (None, "propeller 1,4", "FTR", 14),
    "tactical_bomber": (None, "propeller 1,4", "TAC", 14),
    "medium_bomber": (None, "propeller 1,4", "MDM", 14),
    "strategic_bomber": (None, "propeller 1,4", "SAC", 14),
    "air_transport": (None, "propeller 1,4", "TRN", 14),
    "supply": (None, "wheel 4,5", "", 0),
    "anti_aircraft": (_FRAME, "arc 3,6", "AA", 10),
}


@cache
def part(name: str) -> Pixels:
    """Return one of the drawings in grids.txt."""
    return painted(_grids()[name], _COLOURS)


@cache
def _grids() -> dict[str, list[str]]:
    return read_grids((resources.files(__package__) / "grids.txt").read_text("ascii"))


def pictures() -> dict[str, Pixels]:
    """Return every picture, keyed by its name in NAMES.TOML."""
    hexes = {name: _with_parts(_ground(rows), parts) for name, (rows, parts) in _HEXES.items()}
    overcast = np.where(_Y < HEX_HEIGHT // 2, _ground("#. .#"), CLEAR).astype(np.uint8)
    hexes |= {"overcast": overcast, "airfield": _airfield(), "fortification": _fortification()}
    return hexes | {name: _symbol(*design) for name, design in _SYMBOLS.items()}


def _ground(rows: str) -> Pixels:
    pattern = painted(rows.split(), _COLOURS)
    return np.asarray(pattern[_Y % pattern.shape[0], _X % pattern.shape[1]])


def _with_parts(picture: Pixels, parts: str) -> Pixels:
    for name, *corners in map(str.split, filter(None, parts.split(";"))):
        for corner in corners:
            lay(picture, part(name), *map(int, corner.split(",")))
    return picture


def _airfield() -> Pixels:
    """Draw two runways, whose ends show beside a marker."""
    across, down = 2 * _X + 1 - HEX_WIDTH, 2 * _Y + 1 - HEX_HEIGHT
    runways = (abs(down) < 6) & (abs(across) < 30) | (abs(2 * across + down) < 12) & (abs(down) < 24)
    picture = np.where(runways, theme.DARK_GREY, CLEAR).astype(np.uint8)
    picture[runways & ((down == -1) & (_X % 4 % 3 > 0) | (abs(2 * across + down) < 2) & (_Y % 4 < 2))] = theme.WHITE
    return outlined(picture, theme.LIGHT_GREY)[1:-1, 1:-1]


def _fortification() -> Pixels:
    """Draw brown earthworks between square towers, of which some show beside a marker."""
    picture = _ground(".")
    inside = inner(SHAPE)
    for colour in (theme.BLACK, theme.BROWN, theme.BROWN, theme.DARK_GREY):
        picture[inside] = colour
        inside = inner(inside)
    picture[inside] = CLEAR
    tower = painted(["kkkkkk", "ksssnk", "ksnnnk", "ksnnnk", "knnnnk", "kkkkkk"], _COLOURS)
    for left, top in ((7, 0), (19, 0), (0, 11), (26, 11), (7, 22), (19, 22)):
        lay(picture, tower, left, top)
    return picture


def _symbol(frame: tuple[int, int] | None, parts: str, letters: str, letters_top: int) -> Pixels:
    picture = np.full((SYMBOL_SIZE, SYMBOL_SIZE), CLEAR, np.uint8)
    if frame:
        top, height = frame
        picture[top : top + height, 1:-1] = theme.WHITE
        picture[top + 1 : top + height - 1, 2:-2] = CLEAR
    if letters:
        word = np.hstack([np.pad(part(one), ((0, 0), (1, 0)), constant_values=CLEAR) for one in letters])[:, 1:]
        # The longest makes room for the badge of air movement.
        left = SYMBOL_SIZE - word.shape[1] if letters == "RNGR" else (SYMBOL_SIZE - word.shape[1] + 1) // 2
        lay(picture, word, left, letters_top)
    return _with_parts(picture, parts)
