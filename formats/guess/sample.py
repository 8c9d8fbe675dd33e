"""The stretches of a file on which layouts are compared, so that a large file takes no longer than a small one."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from formats.guess import cost
from formats.guess.layout import Cells, Encoding, Layout, read, unpack
from formats.picture import Bytes
from formats.pictures.pixels import units

MAX_WHOLE_BYTES = 40 * 1024
MAX_ROW_BYTES = 2048
MIN_ROWS = 4
_WINDOWS, _WINDOW_BYTES, _INSETS_TRIED = 4, 8 * 1024, 8


class Sample:
    """The bytes that are measured: all of a small file, or a window in each quarter of a large one."""

    def __init__(self, data: bytes) -> None:
        self.file = np.frombuffer(data, np.uint8)
        self.windows = [(0, len(data))] if len(data) <= MAX_WHOLE_BYTES else _busiest_windows(self.file)
        self.bytes = self._within(self.windows)

    @cached_property
    def equal_bytes(self) -> NDArray[np.int64]:
        """The number of bytes that equal the one so far before them, for each distance."""
        return np.array([np.count_nonzero(self.bytes == earlier) for earlier in _shifted(self.bytes)], np.int64)

    @cached_property
    def equal_bits(self) -> NDArray[np.int64]:
        """The number of bits that equal the one so far before them, for each distance in bytes."""
        return np.array([count_bits(~(self.bytes ^ earlier)) for earlier in _shifted(self.bytes)], np.int64)

    def cost(self, layout: Layout) -> int:
        """Return the cost of the sample when it is read by a layout, scaled to a kilobyte."""
        return self._per_kilobyte(self._runs(layout), layout)

    def cost_without_rows(self, layout: Layout) -> int:
        """Return the cost of the same cells with a wrong row above each. A true layout costs clearly less."""
        shift = max(layout.width_step, layout.width * 3 // 8 // layout.width_step * layout.width_step)
        wrong = layout._replace(width=layout.width + shift)
        if layout.width <= 4 * layout.width_step:
            wrong = layout._replace(width=wrong.width + 6 * layout.width)
        runs = [np.pad(run, (2 * (wrong.width - layout.width), 0), "wrap") for run in self._runs(layout)]
        return self._per_kilobyte(runs, wrong)

    def _per_kilobyte(self, runs: list[Cells], layout: Layout) -> int:
        cells = sum(len(run) - 2 * layout.width for run in runs)
        total, size = cost.cost(runs, layout.bits, layout.width), cells * layout.bits // 8
        if len(self.windows) == 1 and size < len(self.file):
            # Else a layout would gain by leaving out a header or a trailer that is hard to foretell.
            left_out = np.concatenate([self.file[: layout.offset], self.file[layout.offset + size :]])
            total += 8 * cost.BIT * int(np.count_nonzero(np.diff(left_out, prepend=0)))
            size = len(self.file)
        return total * 1024 // size

    def _runs(self, layout: Layout) -> list[Cells]:
        """Return the cells of each window, after the two rows that come before it."""
        lead = 2 * layout.width
        if layout.encoding is Encoding.AMSTRAD_SCREEN:
            return [np.pad(read(self.file.tobytes(), layout).ravel(), (lead, 0), "wrap")]
        block, runs = layout.block_bytes, []
        block_cells = block * 8 // layout.bits
        body = self.file[layout.offset :]
        body = body[: len(body) - len(body) % block]
        decoded: dict[tuple[int, int], Cells] = {}
        for start, size in self.windows:
            start, count = max(0, start - layout.offset), size * 8 // layout.bits
            first = start * 8 // layout.bits
            if layout.plane_bytes > size:
                # The windows fall on different planes of the same pixels, so each takes its share of those.
                plane, place = divmod(start % block, layout.plane_bytes)
                first = start // block * block_cells + place * 8 + plane * count
            blocks = max(0, first - lead) // block_cells, units(first + count, block_cells)
            if blocks not in decoded:
                decoded[blocks] = unpack(body[blocks[0] * block : blocks[1] * block], layout)
            first -= blocks[0] * block_cells
            run = decoded[blocks][max(0, first - lead) : first + count]
            if len(run) > min(lead, first):
                runs.append(np.pad(run, (max(0, lead - first), 0), "wrap"))
        return runs

    def _within(self, windows: list[tuple[int, int]]) -> Bytes:
        return np.concatenate([self.file[start : start + size] for start, size in windows])

    def positions(self) -> NDArray[np.int64]:
        """Return the offset of each of the sample's bytes."""
        return np.concatenate([np.arange(start, start + size, dtype=np.int64) for start, size in self.windows])


def count_bits(bytes_: Bytes) -> int:
    """Return how many bits are set."""
    whole = len(bytes_) - len(bytes_) % 8
    return int(np.bitwise_count(bytes_[:whole].view(np.uint64)).sum()) + int(np.bitwise_count(bytes_[whole:]).sum())


def _shifted(bytes_: Bytes) -> list[Bytes]:
    """Return the bytes rolled by 0, 1, 2 and so on, up to a little more than the longest row."""
    size, twice = len(bytes_), np.tile(bytes_, 2)
    return [twice[size - by : 2 * size - by] for by in range(min(size, min(MAX_ROW_BYTES, size // MIN_ROWS) + 17))]


def _busiest_windows(file: Bytes) -> list[tuple[int, int]]:
    """Return windows at the same place in each quarter, where the bytes change most: blank ones would say nothing."""
    quarter = len(file) // _WINDOWS
    changes = file[2:] != file[:-2]
    insets = [(quarter - _WINDOW_BYTES) * n // (_INSETS_TRIED - 1) for n in range(_INSETS_TRIED)]
    choices = [[(inset + n * quarter, _WINDOW_BYTES) for n in range(_WINDOWS)] for inset in insets]
    return max(choices, key=lambda windows: sum(np.count_nonzero(changes[at : at + size]) for at, size in windows))
