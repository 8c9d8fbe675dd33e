"""The look of the screens: colours, frames in BGI's manner, and a scenario's art as pictures."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from formats.stratsys.scenario import MAP_SIDE
from games.stratsys.rules.state import COMMANDER, LEADER, OPEN, Art, Square, Unit
from games.stratsys.screens import sides
from retro.machine.pc import PC
from retro.rules.players import level_of
from retro.ui import widgets
from retro.ui.sprites import resized
from retro.ui.widgets import Style, bevel
from vga import Canvas, Pixels, Rect

BLACK, GREY, DARK_GREY, CYAN, RED, YELLOW, WHITE = 0, 7, 8, 11, 12, 14, 15
GROUND_NAMES = ("Open", "Rough", "Impassable")
MAX_SQUARE = 10
"""The pixels to a square at which the map fills the board."""
BOARD = Rect.sized(0, 0, MAP_SIDE * MAX_SQUARE, MAP_SIDE * MAX_SQUARE)
_MAX_NAME_LENGTH = 17


def player_name(label: str) -> str:
    """Return a player's label as the screen shows it, such as "Computer, hard". A long one is cut short."""
    if level := level_of(label):
        label = f"Computer, {level}"
    return widgets.fit(label[:1].upper() + label[1:], _MAX_NAME_LENGTH)


def rank_name(rank: int) -> str:
    """Return the word for a rank."""
    return {LEADER: "Leader", COMMANDER: "Commander"}.get(rank, "Soldier")


def set_palette(pc: PC, art: Art, all_colours: bool) -> None:
    """Load the standard colours, and then the scenario's changes to them.

    Code 11 writes the DAC register of the colour's number, and only colours 0 to 5 and 7 use that register (SS-34).
    With `all_colours`, the register that the colour does use is written instead.
    """
    pc.adapter.reset_colours()
    for colour, red, green, blue in art.palette:
        if all_colours:
            pc.adapter.set_colour(colour, (red, green, blue))
        else:
            pc.adapter.dac[colour] = red, green, blue


def backdrop(screen: Canvas) -> None:
    """Clear the screen to a raised grey panel."""
    screen.clear(GREY)
    bevel(screen, screen.rect, WHITE, DARK_GREY)


def well(screen: Canvas, inside: Rect) -> None:
    """Draw a black box, sunk into the backdrop."""
    widgets.well(screen, inside, BLACK, DARK_GREY, WHITE)


def pictures(icons: Sequence[bytes], size: tuple[int, int]) -> Pixels:
    """Return icons of one width and height as a stack of pictures."""
    return np.frombuffer(b"".join(icons), np.uint8).reshape(-1, size[1], size[0])


def at_scale(icon: Pixels, times: int) -> Pixels:
    """Return an icon of any size resized to `times` full-sized squares of the board."""
    return resized(icon, times * MAX_SQUARE, times * MAX_SQUARE)


class Grid(NamedTuple):
    """The squares that the board shows: as many as fit at `side` pixels each, from `first` at the top left."""

    side: int
    first: Square = (1, 1)

    @property
    def count(self) -> int:
        """How many squares are shown across, and down."""
        return min(MAP_SIDE, BOARD.width // self.side)

    @property
    def area(self) -> Rect:
        """The shown squares' rectangle within the board."""
        return BOARD.centred(self.count * self.side, self.count * self.side)

    @property
    def margin(self) -> int:
        """The pixels between the edge of the board and the shown squares."""
        return (BOARD.width - self.count * self.side) // 2

    def rect_of(self, square: Square) -> Rect:
        """Return a square's rectangle, counted from the board's corner. It lies outside if the square is not shown."""
        left, top = (self.margin + (n - first) * self.side for n, first in zip(square, self.first, strict=True))
        return Rect.sized(left, top, self.side, self.side)

    def square_at(self, x: int, y: int) -> Square | None:
        """Return the square at a pixel of the board."""
        square = (x - self.margin) // self.side + self.first[0], (y - self.margin) // self.side + self.first[1]
        return square if self.shows(square) else None

    def shows(self, square: Square, border: int = 0) -> bool:
        """Tell whether a square is shown, and at least `border` squares from the edge."""
        (x, y), (west, north) = square, self.first
        return border <= x - west < self.count - border and border <= y - north < self.count - border

    def centred_on(self, square: Square) -> "Grid":
        """Return the grid with a square as near to its middle as the map's edges allow."""
        x, y = (max(1, min(MAP_SIDE - self.count + 1, n - self.count // 2)) for n in square)
        return Grid(self.side, (x, y))


class Look:
    """One scenario's art, ready to draw.

    The board shows the whole map, so icons that are larger than its squares are reduced there, and only there.
    Given the screen's `palette`, the teams get their icons' real colours, or the safe ones if `is_safe`.
    """

    def __init__(self, art: Art, palette: Pixels | None = None, is_safe: bool = False) -> None:
        self.art = art
        text, background, border = art.window_colours
        self.style = Style(text=text, background=background, border=border)
        self.grid = Grid(min(MAX_SQUARE, max(art.icon_size)))
        self.tiles = pictures(art.background, art.icon_size)
        icons = np.array([pictures(team, art.icon_size) for team in art.icons])
        if palette is None:
            self.sides = sides.Sides(sides.USUAL_COLOURS, icons)
        else:
            self.sides = sides.safe(icons, palette) if is_safe else sides.as_drawn(icons, palette)
        self.team_colours = self.sides.colours
        self.map = self.picture(self.grid.side)
        commonest = max(range(len(self.tiles)), key=lambda icon: (art.grounds[icon] == OPEN, art.map.count(icon)))
        self.usual_ground = self.tiles[commonest]

    def icon(self, team: int, kind: int) -> Pixels:
        """Return a unit's icon at its own size."""
        picture: Pixels = self.sides.icons[team - 1, kind - 1]
        return picture

    def on_board(self, unit: Unit) -> Pixels:
        """Return a unit's icon at the size of a square."""
        return resized(self.icon(unit.team, unit.type), self.grid.side, self.grid.side)

    def portrait(self, team: int, kind: int, times: int) -> Pixels:
        """Return a unit on the map's usual ground, which its art was drawn to stand out from."""
        icon = self.icon(team, kind)
        return at_scale(np.where(icon, icon, self.usual_ground), times)

    def picture(self, side: int, units: Iterable[Unit] = ()) -> Pixels:
        """Return the whole map with those units on it, so many pixels to a square."""
        squares = resized(self.tiles, side, side)[np.frombuffer(self.art.map, np.uint8).reshape(MAP_SIDE, MAP_SIDE)]
        for unit in units:
            icon = resized(self.icon(unit.team, unit.type), side, side)
            np.copyto(squares[unit.y - 1, unit.x - 1], icon, where=icon > 0)
        whole: Pixels = squares.transpose(0, 2, 1, 3).reshape(MAP_SIDE * side, -1)
        return whole
