"""Finds where a grid of known width begins and ends, and whether it is a series of levels or tiles."""

import numpy as np
from numpy.typing import NDArray

from formats.guess.layout import PLANES, WORDS, Cells, Encoding, Layout, read, unpack
from formats.guess.sample import MIN_ROWS
from formats.picture import Bytes

MAX_HEADER_CELLS = 512
MIN_OTHER_BYTES = 256
MAX_TILE_HEIGHT = 64
MAX_PARTS_TRIED = 512
_EXAMINED_BYTES = 192 * 1024


def completed(data: bytes, layout: Layout) -> Layout:
    """Return the layout with its offset, height, gap and byte order worked out."""
    if layout.encoding in (Encoding.AMSTRAD_SCREEN, Encoding.PLANES_WHOLE):
        return layout
    file = np.frombuffer(data, np.uint8)
    if series := _with_gaps(file, layout):
        layout = series
    else:
        start, end = _bounds(file, layout)
        layout = layout._replace(offset=_first_cell(file, layout, start, end))
        if end < len(file):
            rows = (end - layout.offset + layout.row_bytes // 2) // layout.row_bytes
            layout = layout._replace(height=rows, gap=len(file) - layout.offset - rows * layout.row_bytes)
        else:
            layout = layout._replace(height=_tile_height(data, layout))
    if layout.encoding in WORDS:
        cells = read(data[: layout.offset + _EXAMINED_BYTES], layout)
        if len(np.unique(cells & 255)) < len(np.unique(cells >> 8)):
            layout = layout._replace(encoding=Encoding.BIG_ENDIAN)
    return layout


def _with_gaps(file: Bytes, layout: Layout) -> Layout | None:
    """Return a layout of equal parts with other records between them, if such parts fill the file."""
    row, head = layout.row_bytes, file[:_EXAMINED_BYTES]
    unit = layout.block_bytes

    def sharpness(distance: int) -> int:
        here, before, after = (
            np.count_nonzero(head[: len(head) - distance - unit] == head[by:][: len(head) - distance - unit])
            for by in (distance, distance - unit, distance + unit)
        )
        return int(2 * here - before - after) * len(head) // (len(head) - distance)

    strides = [len(file) // count for count in range(MAX_PARTS_TRIED, 1, -1) if len(file) % count == 0]
    found = {stride: sharpness(stride) for stride in strides if MIN_ROWS * row < stride <= len(head) // 2}
    best = max(found.values(), default=0)
    stride = next((stride for stride in found if 4 * found[stride] >= 3 * best), 0)
    if stride % row == 0 or stride % unit or layout.offset or 6 * best < sharpness(row):
        return None
    # The grid is as many rows as still resemble the row above, and lies at one end of its record.
    records = file[: len(head) - len(head) % stride].reshape(-1, stride)
    like_above = (records[:, row:] == records[:, :-row]).sum(axis=0)
    spare = stride % row
    offset = spare if like_above[:spare].sum() < like_above[-spare:].sum() else 0
    if _changes(records[:, :spare]) < _changes(records[:, -spare:]):
        offset = 0
    by_row = like_above[offset : offset + stride - spare - row].reshape(-1, row).sum(axis=1)
    height = stride // row
    while height > MIN_ROWS and not offset and 4 * by_row[height - 2] < np.sort(by_row)[len(by_row) // 2]:
        # A bottom wall is unlike the row above too, but like the top one.
        unlike_top = np.count_nonzero(records[:, (height - 1) * row : height * row] != records[:, :row])
        if 10 * unlike_top < row * len(records):
            break
        height -= 1
    return layout._replace(offset=offset, height=height, gap=stride - height * row)


def _changes(records: Bytes) -> int:
    return int(np.count_nonzero(records[:, 1:] != records[:, :-1]))


def _bounds(file: Bytes, layout: Layout) -> tuple[int, int]:
    """Return roughly where a grid of bytes or words lies among other data, such as pictures or a list of objects."""
    row, unit = layout.row_bytes, layout.block_bytes
    if layout.bits < 8 or layout.width < 16:
        return 0, len(file)
    rows = file[layout.offset :][: (len(file) - layout.offset) // row * row].reshape(-1, row)
    above = np.roll(rows, 1, axis=0)
    wrong = (rows != above).sum(axis=1)
    shifts = [(rows != np.roll(above, by * unit, axis=1)).sum(axis=1) for by in (-7, -3, 3, 7)]
    # A row belongs if the one straight above foretells it better than that row would if it were shifted.
    evidence = 7 * sum(shifts, np.zeros_like(wrong)) - 32 * wrong
    evidence[0] = 0
    sums = np.concatenate([[0], np.cumsum(evidence)])
    gains = sums - np.minimum.accumulate(sums)
    last = len(gains) - 1 - int(gains[::-1].argmax())
    first = max(0, int(sums[: last + 1].argmin()) - 1)

    if last - first < 2 * MIN_ROWS:
        return 0, len(file)
    # Rows that differ from the one above no more than the grid's own do belong too, as blank margins do.
    usual = int(np.sort(wrong[first:last])[(last - first) * 9 // 10])
    odd = np.flatnonzero(wrong > usual)
    first, last = int(odd[odd <= first + 1].max(initial=0)), int(odd[odd >= last].min(initial=len(rows)))
    # So do further rows that hold hardly any value that the grid lacks.
    known = np.bincount(rows[first:last].ravel(), minlength=256) > 0
    strange = np.flatnonzero(32 * (~known[rows]).sum(axis=1) > row)
    first, last = int(strange[strange < first].max(initial=0)), int(strange[strange >= last].min(initial=len(rows)))

    def is_other_data(part: slice) -> bool:
        count, shifted = len(wrong[part]), sum(int(shift[part].sum()) for shift in shifts)
        busy = 2 * int(wrong[part].sum()) > usual * count
        return count >= MIN_ROWS and count * row >= MIN_OTHER_BYTES and busy and 9 * wrong[part].sum() >= 2 * shifted

    start = layout.offset + first * row if is_other_data(slice(0, first)) else 0
    return start, layout.offset + last * row if is_other_data(slice(last, None)) else len(file)


def _first_cell(file: Bytes, layout: Layout, start: int, end: int) -> int:
    """Return the offset of the first row, at or soon after `start`."""
    row, block = layout.row_bytes, layout.block_bytes
    start = max(start, layout.offset)
    spare = (len(file) - start) % row
    if row <= block or (start == 0 and spare == 0):
        return start
    body = file[start:end][:_EXAMINED_BYTES]
    rows = body[: len(body) - len(body) % row]
    cells = unpack(rows, layout)
    # Where one row ends and the next begins, cells that follow each other have nothing to do with each other.
    breaks = (cells != np.roll(cells, 1)).reshape(-1, layout.width).sum(axis=0)[:: layout.width * block // row]
    second, highest = np.sort(breaks)[-2:]
    if 2 * highest > 3 * second + 4:
        return start + int(breaks.argmax()) * block
    if start > layout.offset and end == len(file) and spare % block == 0:
        return start + spare
    if layout.bits >= 8 and (header_size := _header_cells(cells) * block):
        # Where a header ends is not exact, so one that makes the rows fit the file is preferred.
        fits = spare % block == 0 and (0 < spare <= 4 or 0 <= spare - header_size <= max(4, header_size))
        return start + (spare if fits else header_size)
    if end < len(file) or spare % block or not spare:
        return start
    header, trailer = file[start : start + spare], file[-spare:]
    odd_header = np.count_nonzero(header != file[start + row : start + row + spare])
    odd_trailer = np.count_nonzero(trailer != file[-spare - row : -row])
    return start + spare if odd_header > odd_trailer or layout.encoding in PLANES else start


def _header_cells(cells: Cells) -> int:
    """Return how many of the first cells are a header, by their having values that the grid itself lacks."""
    head = cells[: min(MAX_HEADER_CELLS, len(cells) // 4)]
    evidence = np.cumsum(np.where(np.isin(head, cells[len(head) : len(cells) * 3 // 4]), -1, 2))
    return int(evidence.argmax()) + 1 if evidence.max(initial=0) > 0 else 0


def _tile_height(data: bytes, layout: Layout) -> int:
    """Return the height of a sheet's tiles, by the rows that are unlike the one above, or 0 if it shows none."""
    rows = read(data[: layout.offset + _EXAMINED_BYTES], layout)[0]
    breaks: NDArray[np.int64] = (rows[1:] != rows[:-1]).sum(axis=1)
    total = (len(data) - layout.offset) // layout.row_bytes
    ratios = {}
    for height in range(2 * MIN_ROWS, min(MAX_TILE_HEIGHT, len(rows) // 4) + 1):
        if total % height == 0 and height <= 4 * layout.width <= 16 * height:
            at_joins = breaks[height - 1 :: height]
            ratio = 100 * (int(at_joins.sum()) + 1) * len(breaks) // ((int(breaks.sum()) + 1) * len(at_joins))
            # Tiles with blank margins are more alike at their joins than within.
            ratios[height] = max(ratio, 10_000 // max(1, ratio))
    best = max(ratios.values(), default=0)
    return next((height for height, ratio in ratios.items() if ratio >= 140 and 5 * ratio >= 4 * best), 0)
