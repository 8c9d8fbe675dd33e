"""Finds grids that are written as text: a character a cell, or a number a cell."""

from collections import Counter

import numpy as np

from formats.guess.candidates import row_lengths
from formats.guess.layout import Encoding, Layout, numbers
from formats.guess.sample import MAX_ROW_BYTES, Sample

_MIN_LINES = 3
_CONTROLS = bytes([*range(9), 11, *range(14, 26), *range(27, 32)])
_IN_NUMBERS = b"0123456789 \t\r\n,;-\x1a"
_HEXADECIMAL = b"abcdefABCDEFxXhH$&"


def is_text(data: bytes) -> bool:
    """Tell whether there are line ends, and next to no other control codes."""
    controls = len(data) - len(data.translate(None, _CONTROLS))
    return 100 * controls <= len(data) and len(data[: 64 * 1024].splitlines()) >= _MIN_LINES


def is_numbers(data: bytes) -> bool:
    """Tell whether the file is mostly short numbers with something between them."""
    others = len(data.translate(None, _IN_NUMBERS))
    if 8 * (data.count(b"0x") + data.count(b"$") + data.count(b"&")) > len(data):
        others = len(data.translate(None, _IN_NUMBERS + _HEXADECIMAL))
    digits = len(data) - len(data.translate(None, b"0123456789"))
    if 5 * others > len(data) or 8 * digits < len(data):
        return False
    count = len(numbers(data)[0])
    return count >= 16 and digits <= 5 * count


def character_layouts(data: bytes) -> list[Layout]:
    """Return the layout of a file with a line for each row, if it is one."""
    lines = data.rstrip(b"\x1a").splitlines(keepends=True)
    lengths = [len(line.rstrip(b"\r\n")) for line in lines]
    counts = Counter(length for length in lengths if 2 <= length <= MAX_ROW_BYTES)
    if counts.total() < _MIN_LINES:
        return []
    width = max(counts, key=lambda length: (length * counts[length], length))
    regular = counts[width] >= _MIN_LINES and 2 * width * counts[width] >= sum(lengths)
    # In a binary grid, a wall of tens or thirteens looks like line ends. A wall of both in turn is unlikely.
    if regular and (is_text(data) or data.count(b"\r\n") >= counts[width] - 1):
        first = lengths.index(width)
        last = len(lengths) - lengths[::-1].index(width)
        return [Layout(Encoding.TEXT, 8, width, sum(map(len, lines[:first])), last - first)]
    return [Layout(Encoding.TEXT, 8, max(counts))] if is_text(data) else []


def number_layouts(data: bytes) -> tuple[list[Layout], Sample]:
    """Return the layouts that a file of numbers may have, and a sample with a byte for each number.

    The layout with a row on each line, if there is one, is the only one with a height.
    """
    starts, values = numbers(data)
    bits = 8 if values.max() < 256 else 16
    if bits == 16:
        values = np.unique(values, return_inverse=True)[1].astype(np.uint16)
    sample = Sample(values.astype(np.uint8).tobytes())
    line_ends = np.flatnonzero(np.isin(np.frombuffer(data, np.uint8), (10, 13)))
    _, firsts, lengths = np.unique(np.searchsorted(line_ends, starts), return_index=True, return_counts=True)
    usual = int(np.bincount(lengths, lengths).argmax())
    layouts = {}
    rows = firsts[lengths == usual]
    if 2 < usual <= MAX_ROW_BYTES and len(rows) >= _MIN_LINES:
        layouts[usual] = Layout(Encoding.NUMBERS, bits, usual, int(starts[rows[0]]), len(rows))
    for width in row_lengths(sample, sample.equal_bytes, 1, 4, 4):
        layouts.setdefault(width, Layout(Encoding.NUMBERS, bits, width))
    return list(layouts.values()), sample
