"""Guesses the colour of a drawing's sea, and finds the sea by its colour."""

import numpy as np
from numpy.typing import NDArray

from games.wargame.editor import areas
from games.wargame.editor.areas import Labels, Mask
from games.wargame.editor.drawing import BLACK_BELOW, Colour, Drawing

MIN_ZONE_PIXELS = 50
"""Anything smaller is a speck."""
_SAME_COLOUR = 18
"""Channels this close count as equal, since the ST's and the STE's palettes give one level up to 17 apart."""
_MIN_ISLAND_PIXELS = 400
"""Anything smaller that lies in the sea with no border is an ornament."""
_WHITE_FROM = 224

_Pixels = tuple[NDArray[np.intp], NDArray[np.intp]]


def guess_sea(drawing: Drawing) -> Colour | None:
    """Return the commonest blue at the edge, or None if there is no blue.

    In a traced drawing, an area that surrounds the others comes first whatever its colour, and white paper last.
    """
    rim = _rim(~drawing.black)
    colours = drawing.rgb[rim]
    red, green, blue = colours.astype(int).T
    candidates = (blue >= red + BLACK_BELOW) & (blue >= green)
    if drawing.is_traced:
        surrounding = _in_surrounding_area(_patches(drawing), rim)
        if surrounding.any():
            candidates = surrounding
        elif not candidates.any() and is_paper_around_paint(drawing):
            candidates = colours.min(axis=1) >= _WHITE_FROM
    if not candidates.any():
        return None
    found, counts = np.unique(colours[candidates], axis=0, return_counts=True)
    red, green, blue = found[counts.argmax()].tolist()
    return red, green, blue


def is_paper_around_paint(drawing: Drawing) -> bool:
    """Tell whether most of the edge is white, while two or more areas, and most of them, are painted in colour."""
    lit = ~drawing.black
    white = _has_colour(drawing, (255, 255, 255), 255 - _WHITE_FROM)
    enclosed = areas.label(lit)
    size = areas.sizes(enclosed)[1:]
    is_white = (2 * areas.sizes(enclosed, white)[1:] > size)[size >= MIN_ZONE_PIXELS]
    at_edge = white[_rim(lit)]
    return bool(2 * at_edge.sum() > len(at_edge) and (~is_white).sum() >= max(2, 2 * is_white.sum()))


def find_sea(drawing: Drawing, colour: Colour | None) -> tuple[Mask, Mask]:
    """Return the masks of the sea with whatever is drawn on it, and of the parts large enough to be meant as land."""
    black = drawing.black
    if colour is None:
        return np.zeros_like(black), np.zeros_like(black)
    blue = ~black & _has_colour(drawing, colour, _SAME_COLOUR)
    enclosed = areas.label(~black)
    if drawing.is_traced:
        blue &= ~_unpainted_land(enclosed, blue)
    pools = areas.label(blue)
    # A dithered sea is a third of its area at least; a few dots of its colour on land are not.
    mostly = 3 * areas.sizes(enclosed, blue) >= areas.sizes(enclosed)
    water = blue & (mostly[enclosed] | (areas.sizes(pools) >= MIN_ZONE_PIXELS)[pools])
    rest = areas.label(~black & ~water)
    size, shore = areas.sizes(rest), areas.sizes(rest, areas.dilate(water))
    border = areas.sizes(rest, areas.dilate(black))
    afloat = (shore > 0) & ((size < MIN_ZONE_PIXELS) | (border < shore))
    if drawing.is_traced:
        # A coast that is no darker than the sea is not traced, so the change of colour has to do.
        afloat &= size < _MIN_ISLAND_PIXELS
    afloat[0] = False
    return water | afloat[rest], (afloat & (size >= _MIN_ISLAND_PIXELS))[rest]


def _has_colour(drawing: Drawing, colour: Colour, tolerance: int) -> Mask:
    near = [abs(drawing.rgb[..., n].astype(np.int16) - level) <= tolerance for n, level in enumerate(colour)]
    return np.asarray(near[0] & near[1] & near[2])


def _rim(lit: Mask) -> _Pixels:
    """Return the rows and columns of the outermost pixels that are not black: at the edge, or inside a black frame."""
    places = np.arange(lit.size).reshape(lit.shape)
    rim = []
    for turns in range(4):
        inward = np.rot90(lit, turns).argmax(axis=1)
        rim.append(np.rot90(places, turns)[np.arange(len(inward)), inward])
    found = np.concatenate(rim)
    rows, columns = np.divmod(found[lit.ravel()[found]], lit.shape[1])
    return rows, columns


def _patches(drawing: Drawing) -> Labels:
    """Label the areas of one colour, which are parted by lines, or by a change of colour where a line was too faint."""
    even = ~drawing.black
    lit = even.copy()
    for here, there in (areas.ACROSS, areas.DOWN):
        even[here] &= (drawing.rgb[here] == drawing.rgb[there]).all(axis=2) | ~lit[there]
    return areas.label(even)


def _in_surrounding_area(enclosed: Labels, rim: _Pixels) -> Mask:
    """Tell for each pixel of the rim whether it is in an area that has two thirds of it, and two others within."""
    owners = enclosed[rim]
    shares = np.bincount(owners, minlength=1)
    shares[0] = 0
    has_land = (areas.sizes(enclosed)[1:] >= MIN_ZONE_PIXELS).sum() > 2
    return np.asarray((3 * shares >= 2 * len(owners))[owners] & has_land)


def _unpainted_land(enclosed: Labels, blue: Mask) -> Mask:
    """Return the mask of the areas away from the edge, if too much of them has the sea's colour for it to be lakes."""
    is_inland = np.ones(enclosed.max() + 1, bool)
    is_inland[0] = False
    is_inland[enclosed[_rim(enclosed != 0)]] = False
    inland = is_inland[enclosed]
    painted = (enclosed != 0) & ~blue
    return np.asarray(inland & (2 * (inland & blue).sum() > painted.sum()))
