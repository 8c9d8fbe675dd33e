"""What BGI's `get` calls filled in, with the fields of the structures in `graphics.h`."""

from typing import NamedTuple


class ArcCoords(NamedTuple):
    """The centre and the ends of the last arc."""

    x: int
    y: int
    xstart: int
    ystart: int
    xend: int
    yend: int


class FillSettings(NamedTuple):
    """The fill's pattern, by its number, and its colour."""

    pattern: int
    color: int


class LineSettings(NamedTuple):
    """The arguments of `setlinestyle`."""

    linestyle: int
    upattern: int
    thickness: int


class PaletteSettings(NamedTuple):
    """The number of pixel values, and the colour of each."""

    size: int
    colors: list[int]


class TextSettings(NamedTuple):
    """The arguments of `settextstyle` and of `settextjustify`."""

    font: int
    direction: int
    charsize: int
    horiz: int
    vert: int


class ViewSettings(NamedTuple):
    """The arguments of `setviewport`."""

    left: int
    top: int
    right: int
    bottom: int
    clip: int
