"""What maps of any kind are asked: how far places are, and which squares lie side by side."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


def steps_from(
    neighbours: Sequence[Sequence[int]], starts: Iterable[int], is_open: Callable[[int], object] = lambda place: True
) -> dict[int, int]:
    """The fewest steps to each place that can be reached, the nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for place in queue:
        for other in neighbours[place]:
            if other not in steps and is_open(other):
                steps[other] = steps[place] + 1
                queue.append(other)
    return steps


def beside(mask: Mask) -> Mask:
    """The squares that share a side with one of these."""
    found = np.zeros(mask.shape, bool)
    found[1:] = mask[:-1]
    found[:-1] |= mask[1:]
    found[:, 1:] |= mask[:, :-1]
    found[:, :-1] |= mask[:, 1:]
    return found
