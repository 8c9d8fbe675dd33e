"""Tells lettering from borders in a picture's lines, so that the loop of an o is no zone."""

from typing import NamedTuple

import numpy as np

from formats.picture import Bytes
from games.wargame.editor import areas
from games.wargame.editor.areas import Labels, Mask

_MAX_HEIGHT, _MAX_WIDTH = 64, 240
"""Of a letter, or of letters that touch."""
_MAX_DOT = 12
"""A stroke no longer than this is not a part of a border."""
_MAX_SMALL_LOOP = 400
"""A loop of more pixels than this is a zone, unless it is in a word."""
_MAX_TINGED_LOOP = 120
_LETTER_SPACING = 12
_SAME_COLOUR = 60


class Lettering(NamedTuple):
    """The masks of what is written on a picture, with the insides of its loops."""

    words: Mask
    """Those of three letters or more, which can hardly be anything else."""
    marks: Mask
    """The words, and also shorter ones, single letters, dots and letters that have run together."""


def find_lettering(lines: Mask, rgb: Bytes) -> Lettering:
    """Find the small figures that touch no border, and enclose little but the colour that they stand on."""
    # Areas join through their sides only, and the pixels of a stroke through their corners too.
    joined = lines.copy()
    joined[:, 1:] |= lines[:, :-1]
    figures: Labels = areas.label(joined) * lines
    letters = np.zeros_like(figures)
    open_letters, small = np.zeros_like(lines), np.zeros_like(lines)
    for number, (left, top, right, bottom) in enumerate(areas.boxes(figures), 1):
        is_inside = left > 0 and top > 0 and right < lines.shape[1] - 1 and bottom < lines.shape[0] - 1
        if not is_inside or bottom - top >= _MAX_HEIGHT or right - left >= _MAX_WIDTH:
            continue
        box = np.s_[top - 1 : bottom + 2, left - 1 : right + 2]
        stroke = figures[box] == number
        parts = areas.label(~stroke)
        loops = parts > 1
        largest = areas.sizes(parts)[2:].max(initial=0)
        if not loops.any():
            open_letters[box] |= stroke
            small[box] |= stroke & (max(right - left, bottom - top) < _MAX_DOT)
        elif _encloses_land(stroke, loops, lines[box], rgb[box]):
            continue
        elif largest <= _MAX_SMALL_LOOP:
            small[box] |= stroke | loops
        letters[box][stroke | loops] = number
    lengths = _word_lengths(letters, open_letters)
    return Lettering(lengths >= 3, (lengths >= 2) | small)


def _encloses_land(stroke: Mask, loops: Mask, lines: Mask, rgb: Bytes) -> bool:
    """Tell whether a figure's loops are too wide for a letter's, or hold other lines or a colour of their own."""
    if loops.sum() > 2 * stroke.sum() or (loops & lines).any():
        return True
    if loops.sum() <= _MAX_TINGED_LOOP:
        # So few pixels are all tinged by the stroke.
        return False
    inside, outside = (rgb[mask].sum(axis=0, dtype=int) // max(1, mask.sum()) for mask in (loops, ~loops & ~lines))
    return bool(abs(inside - outside).max() > _SAME_COLOUR)


def _word_lengths(letters: Labels, open_letters: Mask) -> Labels:
    """Return for each pixel of a letter how many letters its word has. Two loops alone are more likely islands."""
    near = letters != 0
    for _ in range(_LETTER_SPACING // 2):
        near = areas.dilate(near)
    groups = areas.label(near)
    group_of_letter = np.zeros(letters.max() + 1, np.int32)
    group_of_letter[letters] = groups * (letters != 0)
    counts = np.bincount(group_of_letter, minlength=groups.max() + 1)
    counts *= (counts > 2) | (areas.sizes(groups, open_letters) > 0)
    return np.asarray(counts[groups] * (letters != 0), np.int32)
