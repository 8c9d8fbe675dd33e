"""Draws any bytes as pixels, for looking into files whose layout is not known (SG-123)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from formats.binary import bad
from formats.picture import PC_COLOURS, Bytes, Picture, check_size
from formats.pictures import cpc, st
from formats.pictures import pixels as px


class View(NamedTuple):
    """A way to draw bytes, as it is offered to the user."""

    description: str
    width: int
    """The default, in pixels."""


class _Layout(NamedTuple):
    view: View
    bits: int
    group: int
    """A row is stored in whole groups of this many pixels."""
    palette: Bytes
    unpack: Callable[[Bytes], Bytes]


def _amstrad(mode: int, description: str) -> _Layout:
    def unpack(rows: Bytes) -> Bytes:
        return cpc.unpack(rows.tobytes(), mode, rows.shape[1])

    view = View(f"Amstrad mode {mode}, {description}", 160 << mode)
    return _Layout(view, 4 >> mode, 2 << mode, cpc.palette(mode), unpack)


def _packed(bits: int, palette: Bytes, view: View) -> _Layout:
    return _Layout(view, bits, 8 // bits, palette, lambda rows: px.unpack(rows, bits))


def _planar(rows: Bytes) -> Bytes:
    return px.join_planes(rows.reshape(len(rows), 4, -1))


def _planes(rows: Bytes) -> Bytes:
    return px.join_planes(rows.reshape(4, len(rows), -1).transpose(1, 0, 2))


_LAYOUTS = {
    "mode0": _amstrad(0, "row after row"),
    "mode1": _amstrad(1, "row after row"),
    "screen0": _amstrad(0, "in the screen's line order"),
    "screen1": _amstrad(1, "in the screen's line order"),
    "st": _Layout(View("Atari ST, 16 colours in interleaved words", 320), 4, 16, PC_COLOURS, st.unpack),
    "planar": _Layout(View("PC, 16 colours, four planes in each row", 640), 4, 8, PC_COLOURS, _planar),
    "planes": _Layout(View("PC, 16 colours, four whole planes in turn", 640), 4, 8, PC_COLOURS, _planes),
    "chunky": _packed(8, px.GREYS, View("a byte a pixel, in greys", 320)),
    "nibbles": _packed(4, PC_COLOURS, View("16 colours, two pixels a byte", 320)),
    "mono": _packed(1, px.BLACK_AND_WHITE, View("black and white, eight pixels a byte", 640)),
}
VIEWS = {name: layout.view for name, layout in _LAYOUTS.items()}


def view(data: bytes, name: str, view: str, offset: int = 0, width: int | None = None) -> Picture:
    """Draw all bytes from `offset` on as rows of `width` pixels, in one of `VIEWS`."""
    if view not in _LAYOUTS:
        raise ValueError(f"there is no view {view!r}; the views are {', '.join(VIEWS)}")
    layout = _LAYOUTS[view]
    width = layout.view.width if width is None else width
    if not 0 <= offset < len(data):
        raise bad(name, offset, f"there is nothing to draw here: the file has {len(data):,} bytes")
    if width < 1:
        raise bad(name, offset, f"a picture cannot be {width} pixels wide")
    row_bytes = px.units(width, layout.group) * layout.group * layout.bits // 8
    data = data[offset:]
    if view.startswith("screen"):
        if row_bytes > cpc.BANK_BYTES:
            raise bad(name, offset, f"an Amstrad screen cannot be {width} pixels wide")
        data = cpc.in_line_order(data, row_bytes)
    # Rounding up would move the start of every plane but the first.
    height = max(1, len(data) // row_bytes) if view == "planes" else px.units(len(data), row_bytes)
    check_size(width, height, name, f"offset {offset}")
    pixels = layout.unpack(px.padded(data, height * row_bytes).reshape(height, row_bytes))
    return Picture(np.ascontiguousarray(pixels[:, :width]), layout.palette.copy())
