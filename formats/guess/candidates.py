"""Lists the layouts of a binary file that are worth measuring, from the distances at which its bytes repeat."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from formats.guess.layout import Encoding, Layout
from formats.guess.sample import MAX_ROW_BYTES, MIN_ROWS, Sample, count_bits
from formats.pictures import cpc

MAX_PLANES = 6
MAX_EXTRA_BYTES = 1024
"""Of header and trailer together, around whole planes."""
_MIN_WIDTH, _MIN_PIXELS = 5, 8
_TILE_HEIGHTS = (8, 10, 12, 14, 16, 20, 24, 32, 48, 64)
_SCREEN_ROWS = (cpc.ROW_BYTES, 64)


def cell_layouts(sample: Sample) -> Iterator[Layout]:
    """Yield grids of one or two bytes a cell."""
    for row in row_lengths(sample, sample.equal_bytes, 1, _MIN_WIDTH, 5):
        yield Layout(Encoding.PACKED, 8, row)
        # A grid with slanting stripes is most like itself a row and a cell on, so the round number is tried too.
        if row % 2 and row > _MIN_WIDTH:
            yield Layout(Encoding.PACKED, 8, (row + 1) // 4 * 4)
    for row in row_lengths(sample, sample.equal_bytes, 2, 2 * _MIN_WIDTH, 3):
        for offset in (0, 1):
            yield Layout(Encoding.LITTLE_ENDIAN, 16, row // 2, offset)


def binary_layouts(sample: Sample) -> list[Layout]:
    """Return every layout to measure. An offset is only right within a block as yet."""
    return list(dict.fromkeys([*cell_layouts(sample), *_packed_layouts(sample), *_plane_layouts(sample)]))


def row_lengths(sample: Sample, curve: NDArray[np.int64], step: int, least: int, count: int) -> list[int]:
    """Return likely lengths of a row among the multiples of `step`: a curve's sharpest, highest and first peaks."""
    most = min(MAX_ROW_BYTES, len(sample.bytes) // MIN_ROWS, len(curve) - 1 - step)
    lengths = np.arange(max(least, step), most + 1, step)
    before, here, after = curve[lengths - step], curve[lengths], curve[lengths + step]
    # Nothing but the cell itself comes before the shortest length.
    before = np.where(lengths == step, after, before)
    sharpness = 2 * here - before - after
    # In a narrow tile the row above may be no more alike than the cells to the left, and shows only as a shoulder.
    is_peak = (sharpness > 0) & (here >= after) & ((here >= before) | (lengths <= 4 * step))
    lengths, here, sharpness = lengths[is_peak], here[is_peak], sharpness[is_peak]
    if not len(lengths):
        return []
    sharpest = lengths[np.argsort(-sharpness, kind="stable")].tolist()
    highest = lengths[np.argsort(-here, kind="stable")].tolist()
    clear = lengths[(4 * sharpness >= sharpness.max()) & (lengths > step)].tolist()
    # A dithered picture is more like itself two or four rows on than one.
    parts = [sharpest[0] // rows for rows in (2, 4) if sharpest[0] % (rows * step) == 0]
    parts = [length for length in parts if length >= least]
    return list(dict.fromkeys([*sharpest[:count], *highest[:count], *clear[:1], *parts]))


def _picture_rows(sample: Sample, step: int) -> list[int]:
    by_bits = row_lengths(sample, sample.equal_bits, step, step, 2)
    return list(dict.fromkeys([*by_bits, *row_lengths(sample, sample.equal_bytes, step, step, 1)]))


def _packed_layouts(sample: Sample) -> Iterator[Layout]:
    for row in _picture_rows(sample, 1):
        for encoding, sizes in ((Encoding.PACKED, (1, 2, 4)), (Encoding.AMSTRAD, (2, 4))):
            yield from (Layout(encoding, bits, row * 8 // bits) for bits in sizes if row * 8 // bits >= _MIN_PIXELS)
    if cpc.SCREEN_BYTES - 128 <= len(sample.file) <= cpc.SCREEN_BYTES + 256:
        for row in _SCREEN_ROWS:
            yield from (Layout(Encoding.AMSTRAD_SCREEN, bits, row * 8 // bits) for bits in (2, 4))


def _plane_layouts(sample: Sample) -> Iterator[Layout]:
    for planes in range(2, MAX_PLANES + 1):
        for encoding, step in ((Encoding.PLANES_BY_WORD, 2 * planes), (Encoding.PLANES_BY_BYTE, planes)):
            for row in _picture_rows(sample, step):
                yield _aligned(sample, Layout(encoding, planes, row * 8 // planes), row)
        for row in _picture_rows(sample, planes):
            if row > 2 * planes:
                yield _aligned(sample, Layout(Encoding.PLANES_BY_ROW, planes, row * 8 // planes), row)
        # Eight pixels is the commonest width of a tile, and too narrow to show as a peak.
        yield _aligned(sample, Layout(Encoding.PLANES_BY_BYTE, planes, 8), planes)
    for row in dict.fromkeys([*_picture_rows(sample, 1)[:3], 1, 2]):
        yield from _whole_planes(sample, row)


def _aligned(sample: Sample, layout: Layout, row: int) -> Layout:
    """Return the layout with the offset at which its blocks begin.

    The planes of a pixel change together from row to row, so the last plane is the one least like what follows it.
    """
    size, block = layout.plane_bytes, layout.block_bytes
    changes = sample.bytes ^ np.roll(sample.bytes, row)
    together = np.bitwise_count(changes & np.roll(changes, -size))
    positions = sample.positions() % block
    sums = np.cumsum(np.tile(np.bincount(positions, together, block).astype(np.int64), 2))
    last_plane = sums[block - 1 : 2 * block - 1] - sums[block - 1 - size : 2 * block - 1 - size]
    best = int(last_plane.argmin())
    # Headers are of no particular size, so it takes a clear difference to prefer one to none.
    for usual in (len(sample.file) % block, 0):
        if 10 * (last_plane[usual] - last_plane.min()) <= last_plane.max() - last_plane.min():
            best = usual
    return layout._replace(offset=best)


def _whole_planes(sample: Sample, row: int) -> Iterator[Layout]:
    """Yield layouts in which each plane is whole before the next: in every tile, or once in the file."""
    changes = sample.file ^ np.roll(sample.file, row)
    busy = sample.windows[0][0]

    @cache
    def together(height: int) -> int:
        size = height * row
        first = changes[busy % size :][: min(len(changes) - size - busy % size, 16 * 1024)]
        return count_bits(first & changes[busy % size + size :][: len(first)])

    def stands_out(height: int) -> int:
        return 2 * together(height) - together(height - 2) - together(height + 2)

    heights = [height for height in _TILE_HEIGHTS if row <= 8 and 4 * height * row <= len(changes)]
    tiles = [height for height in sorted(heights, key=stands_out)[-2:] if stands_out(height) > 0]
    for planes in range(2, MAX_PLANES):
        for tile in tiles:
            if planes * tile * row <= len(changes) // 2:
                yield _aligned(sample, Layout(Encoding.PLANES_WHOLE, planes, row * 8, height=tile), row)
        most = len(changes) // (planes * row)
        least = max(2 * MIN_ROWS, most - 64, (len(changes) - MAX_EXTRA_BYTES) // (planes * row))
        height = max(range(most, least - 1, -1), key=together, default=0)
        if height and 20 * stands_out(height) > together(height):
            yield Layout(Encoding.PLANES_WHOLE, planes, row * 8, len(changes) - planes * height * row, height)
