"""What tells rows from columns, and which icon a map's number means: things that hold in any sensible scenario."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from formats.stratsys.guess.cost import BIT, Values, bits
from formats.stratsys.scenario import Placement

_START_SPREAD = 3
"""How strongly the ground under the units is expected to follow the map's own mix."""


def of_blanks(icons: Values) -> int:
    """Price blank icons that stand before drawn ones, since people fill a set from its start."""
    drawn = icons.max((1, 2)) > 0
    return 8 * BIT * int((drawn[2:] & ~drawn[1:-1]).sum())


def of_stance(icons: Values) -> int:
    """Price icons that seem to lie on their sides.

    Upright, a figure's left and right are more alike than its top and bottom, and its strokes tend to be level.
    """
    shapes = icons != icons[:, :1, :1]
    lopsided = int((shapes != shapes[:, :, ::-1]).sum()) - int((shapes != shapes[:, ::-1]).sum())
    upright_strokes = int((icons[:, :, 1:] != icons[:, :, :-1]).sum()) - int((icons[:, 1:] != icons[:, :-1]).sum())
    area = max(1, int(shapes.sum()))
    return sum(max(-4 * BIT, min(4 * BIT, 20 * BIT * sign // area)) for sign in (lopsided, upright_strokes))


def of_seams(squares: Values, icons: Values) -> int:
    """Price the edges that do not match where two ground icons meet, as they do along a road or a coast."""
    cost = 0
    for grid, pictures in ((squares, icons), (squares.T, icons.transpose(0, 2, 1))):
        count, side = len(pictures), pictures.shape[1]
        pairs = np.bincount((grid[:, :-1].astype(np.int64) * count + grid[:, 1:]).ravel(), minlength=count**2)
        unlike = (pictures[:, None, :, -1] != pictures[None, :, :, 0]).sum(2).ravel()
        # A pair that is common says little more than one that is rare.
        for pair in np.flatnonzero(pairs):
            cost += bits(1 + int(pairs[pair])) * int(unlike[pair]) // side
    return cost // 2


def of_use(squares: Values, icons: Values) -> int:
    """Price a map's using blank icons while drawn ones lie unused."""
    used = np.bincount(squares.ravel(), minlength=len(icons)) > 0
    drawn = icons.any((1, 2))
    return 6 * BIT * min(int((used & ~drawn).sum()), int((drawn & ~used).sum()))


def of_starts(squares: Values, units: Sequence[Placement]) -> int:
    """Price the ground under the units. They start on a few kinds of it; on a wrong map they stand on any."""
    shares = np.bincount(squares.ravel())
    seen: Counter[int] = Counter()
    cost = 0
    for n, unit in enumerate(units):
        icon = int(squares[unit.y - 1, unit.x - 1])
        share = int(shares[icon]) / squares.size
        cost += bits((n + _START_SPREAD) / (seen[icon] + _START_SPREAD * share))
        seen[icon] += 1
    return cost
