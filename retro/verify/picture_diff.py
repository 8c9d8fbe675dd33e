"""Shows how a stored picture differs from what the screen shows now."""

from typing import NamedTuple

import numpy as np

from formats.pictures import plain_png
from retro.recording.schema import Picture
from vga import Pixels

_MAGENTA = (255, 0, 255)
_YELLOW = (255, 255, 0)
_BOX_MARGIN = 4


class PictureDiff(NamedTuple):
    """A few words on how two pictures differ, and PNG files: expected, actual and, at equal sizes, difference."""

    summary: str
    pictures: dict[str, bytes]


def to_png(picture: Picture) -> bytes:
    """Return a stored picture as the content of a PNG file."""
    return plain_png.build(_to_rgb(picture))


def diff_pictures(expected: Picture, actual: Picture) -> PictureDiff | None:
    """Return how two pictures differ, or None if they look the same."""
    was, now = _to_rgb(expected), _to_rgb(actual)
    if np.array_equal(was, now):
        return None
    pictures = {"expected": plain_png.build(was), "actual": plain_png.build(now)}
    if was.shape != now.shape:
        summary = f"the screen is {actual.width} x {actual.height}, not {expected.width} x {expected.height}"
        return PictureDiff(summary, pictures)
    differs = (was != now).any(axis=2)
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    left, top, right, bottom = int(columns[0]), int(rows[0]), int(columns[-1]), int(rows[-1])
    highlighted = np.repeat(now.mean(axis=2, keepdims=True) // 3, 3, axis=2).astype(np.uint8)
    # A box round them all, since one pixel is easily missed.
    box = highlighted[
        max(0, top - _BOX_MARGIN) : bottom + _BOX_MARGIN + 1, max(0, left - _BOX_MARGIN) : right + _BOX_MARGIN + 1
    ]
    box[[0, -1]] = box[:, [0, -1]] = _YELLOW
    highlighted[differs] = _MAGENTA
    pictures["difference"] = plain_png.build(highlighted)
    count = int(differs.sum())
    how_many = "1 pixel differs" if count == 1 else f"{count:,} pixels differ"
    return PictureDiff(f"{how_many}, within {left},{top} to {right},{bottom}", pictures)


def _to_rgb(picture: Picture) -> Pixels:
    palette = np.frombuffer(picture.palette.ljust(768, b"\0"), np.uint8).reshape(-1, 3)
    return palette[np.frombuffer(picture.pixels, np.uint8).reshape(picture.height, picture.width)]
