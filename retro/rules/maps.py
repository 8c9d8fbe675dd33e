"""What maps of any kind are asked: how far places are, and which squares lie side by side."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


def steps_from(
    neighbours: Sequence[Sequence[int]], starts: Iterable[int], is_open: Callable[[int], object] = lambda place: True
) -> dict[int, int]:
    """Return the fewest steps to each place that can be reached from the starts, the nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for place in queue:
        for other in neighbours[place]:
            if other not in steps and is_open(other):
                steps[other] = steps[place] + 1
                queue.append(other)
    return steps


def beside(mask: Mask) -> Mask:
    """Return the squares that share a side with one of those in a mask."""
    found = np.zeros(mask.shape, bool)
    found[1:] = mask[:-1]
    found[:-1] |= mask[1:]
    found[:, 1:] |= mask[:, :-1]
    found[:, :-1] |= mask[:, 1:]
    return found
