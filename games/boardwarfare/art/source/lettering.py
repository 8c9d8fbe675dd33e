"""The title picture's gold capitals, and its captions."""

import numpy as np

from games.boardwarfare.art.source.brushes import FULL, Numbers, blur, fill, mix, ramp
from vga import FONT_8X16
from vga.font import render

_TALL, _GAP = 28, 3
_LETTERS = {
    "A": "0,28 8,0 17,0 25,28 18,28 17,23 8,23 7,28/9,18 16,18 13,7 12,7",
    "B": "0,0 18,0 22,4 22,11 19,14 23,17 23,24 19,28 0,28 0,24 2,24 2,4 0,4/9,5 15,5 15,11 9,11/9,16 16,16 16,23 9,23",
    "D": "0,0 18,0 23,5 23,23 18,28 0,28 0,24 2,24 2,4 0,4/9,5 14,5 16,7 16,21 14,23 9,23",
    "E": "0,0 22,0 22,8 17,8 17,5 9,5 9,11 16,11 16,16 9,16 9,23 17,23 17,20 22,20 22,28 0,28 0,24 2,24 2,4 0,4",
    "F": "0,0 22,0 22,8 17,8 17,5 9,5 9,12 16,12 16,17 9,17 9,24 12,24 12,28 0,28 0,24 2,24 2,4 0,4",
    "O": "5,0 17,0 22,5 22,23 17,28 5,28 0,23 0,5/9,5 13,5 15,7 15,21 13,23 9,23 7,21 7,7",
    "R": "0,0 18,0 22,4 22,13 19,16 22,24 24,24 24,28 16,28 12,17 9,17 9,28 0,28 0,24 2,24 2,4 0,4/9,5 15,5 15,12 9,12",
    "W": "0,0 7,0 10,17 14,2 19,2 23,17 26,0 33,0 27,28 20,28 17,14 16,14 13,28 6,28",
}
"""Each letter's outline, and then its holes."""
_GOLD = {0: (255, 248, 206), 46: (250, 204, 88), 54: (186, 116, 36), 100: (252, 208, 104)}
_INK = (12, 8, 24)


def gold_word(canvas: Numbers, word: str, top: int, scale: int) -> None:
    """Paint a word in gold capitals: centred, bevelled, and with a shadow."""
    margin = 20
    band = canvas[top - margin : top + _TALL * scale + margin]
    ink = np.zeros_like(band)
    left = 0
    for letter in word:
        outlines = [np.array([pair.split(",") for pair in part.split()], int) for part in _LETTERS[letter].split("/")]
        fill(ink, [(outline * scale + (left, margin)).tolist() for outline in outlines], FULL)
        left += (int(outlines[0][:, 0].max()) + _GAP) * scale
    shape = np.roll(ink[..., 0], (band.shape[1] - left + _GAP * scale) // 2, axis=1)
    swell = blur(shape, 3)
    slope = np.roll(swell, (-1, -1), (0, 1)) - np.roll(swell, (1, 1), (0, 1))
    gold = ramp((np.indices(shape.shape)[0] - margin) * 100 // (_TALL * scale), _GOLD)
    gold = mix(mix(gold, (255, 255, 240), slope * 2), (84, 40, 16), -slope * 2)
    band[:] = mix(mix(mix(band, _INK, np.roll(blur(shape, 5), (8, 6), (0, 1)) * 3 // 4), _INK, swell * 6), gold, shape)


def caption(canvas: Numbers, text: str, top: int, colour: tuple[int, int, int]) -> None:
    """Paint a centred line in the PC's font."""
    ink = render(FONT_8X16, text, 1, 1)
    left = (canvas.shape[1] - ink.shape[1]) // 2
    canvas[top : top + ink.shape[0], left : left + ink.shape[1]][ink] = colour
