"""The strings on the screen. One counts as shown while the pixels that it was drawn with are unchanged."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from vga import display
from vga.adapter import Adapter
from vga.card import Card
from vga.font import CP437
from vga.memory import Pixels
from vga.rect import Rect

_MAX_REMEMBERED = 2048
_BAND_ROWS = 16
# Words with single spaces between them; box lines and shades part strings as wider gaps do.
WORDS = re.compile(r"[^\s─-▟]+(?: [^\s─-▟]+)*")


class Label(NamedTuple):
    """A string on the screen, with its rectangle."""

    text: str
    rect: Rect


class Labels:
    """A record of the strings that were drawn, each with the pixels that it left."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[int, int, int], tuple[Label, bytes]] = {}

    def copy(self) -> "Labels":
        """Return a record of the same strings that later drawing does not change."""
        other = Labels()
        other._drawn = self._drawn.copy()
        return other

    def clear(self) -> None:
        """Forget every string."""
        self._drawn.clear()

    def add(self, entries: Iterable[tuple[Label, bytes]], page: int) -> None:
        """Remember strings, each with its pixels, in place of any that began at the same point of the page."""
        drawn = self._drawn
        for entry in entries:
            left, top, _, _ = entry[0].rect
            key = left, top, page
            drawn.pop(key, None)
            drawn[key] = entry
        while len(drawn) > _MAX_REMEMBERED:
            del drawn[next(iter(drawn))]

    def restore(self, earlier: "Labels", rect: Rect) -> None:
        """Bring back what was written in a rectangle whose pixels were put back."""
        if earlier._drawn == self._drawn:
            return
        for key, entry in earlier._drawn.items():
            if self._drawn.get(key) is not entry and not entry[0].rect.within(rect).empty:
                self._drawn[key] = entry

    def shown(self, picture: Pixels) -> list[Label]:
        """Return the strings that are still intact in a picture, in the order of drawing.

        "MP 1" is gone once "MP 10" covers it, though its pixels are still there.
        """
        found: list[Label] = []
        # The rectangles found so far, under each band of rows that they touch.
        by_band: defaultdict[int, list[Rect]] = defaultdict(list)
        for label, pixels in reversed(self._drawn.values()):
            left, top, right, bottom = label.rect
            if picture[top : bottom + 1, left : right + 1].tobytes() != pixels:
                continue
            for west, north, east, south in by_band[top // _BAND_ROWS]:
                if north <= top and bottom <= south and west <= left and right <= east:
                    break
            else:
                found.append(label)
                for band in range(top // _BAND_ROWS, bottom // _BAND_ROWS + 1):
                    by_band[band].append(label.rect)
        return found[::-1]


_RECORDS: WeakKeyDictionary[Adapter, Labels] = WeakKeyDictionary()


def drawn_on(adapter: Adapter) -> Labels:
    """Return the record that is shared by all that draws on an adapter. A mode set clears it."""
    if adapter not in _RECORDS:
        _RECORDS[adapter] = record = Labels()
        adapter.on_mode_set.append(record.clear)
    return _RECORDS[adapter]


def in_cells(card: Card) -> Iterator[Label]:
    """Yield the strings of a text-mode screen, each with as much of its rectangle as shows."""
    width, height = card.mode.cell_width, card.mode.cell_height
    rows = display.shown_cells(card)[..., 0].tolist()
    for codes, (left, top, band) in zip(rows, display.cell_rows(card), strict=True):
        for run in WORDS.finditer("".join(CP437[code] for code in codes)):
            rect = Rect.sized(left + run.start() * width, top, len(run[0]) * width, height).within(band)
            if not rect.empty:
                yield Label(run[0], rect)
