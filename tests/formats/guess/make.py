"""Files of known layout to try the guesser on: made-up maps, and other people's pictures stored in many ways.

`python -m tests.formats.guess.make [COUNT [FIRST_SEED]]` prints how often the truth is among the first guesses.
"""

import sys
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from formats.guess.ranking import guess
from formats.identify import identify
from formats.pictures import cpc


class Case(NamedTuple):
    kind: str
    data: bytes
    bits: int
    width: int
    offset: int


def rank(case):
    """Return the index of the true width and cell size among the guesses, from 0, or 99."""
    found = [(layout.bits, layout.width) for layout, _ in guess(case.data, "X")]
    return found.index((case.bits, case.width)) if (case.bits, case.width) in found else 99


def landscape(rng, height, width, kinds=6):
    field = rng.random((height + 16, width + 16))
    for _ in range(rng.integers(2, 9)):
        field = sum(np.roll(field, by, axis) for by in (-1, 0, 1) for axis in (0, 1)) / 6
    field = field[8:-8, 8:-8]
    return np.searchsorted(np.quantile(field, np.sort(rng.uniform(0.1, 0.95, kinds - 1))), field)


def rooms(rng, height, width):
    grid = np.ones((height, width), int)
    for _ in range(height * width // 60 + 2):
        y, x = rng.integers(1, height - 2), rng.integers(1, width - 2)
        grid[y : min(height - 1, y + rng.integers(1, 7)), x : min(width - 1, x + rng.integers(1, 10))] = 0
    return np.where(rng.random(grid.shape) < 0.03, rng.integers(2, 12, grid.shape), grid)


def platforms(rng, height, width):
    """Make a level that is mostly sky, with ledges, ladders and blocks of 2 x 2 different tiles."""
    grid = np.zeros((height, width), int)
    grid[-1] = 1
    for _ in range(height * width // 80 + 3):
        y, x = rng.integers(0, height - 2), rng.integers(0, width - 2)
        match rng.integers(3):
            case 0:
                grid[y, x : x + rng.integers(2, 12)] = 2
            case 1:
                grid[y : y + rng.integers(2, 8), x] = 3
            case _:
                grid[y : y + 2, x : x + 2] = np.array([[4, 5], [6, 7]]) + 4 * rng.integers(5)
    return grid


def varied(rng, height, width):
    """Make a map in which each terrain has three looks, taken at random."""
    return 3 * landscape(rng, height, width) + rng.integers(0, 3, (height, width))


def noise(rng, size):
    return rng.integers(0, 256, size, np.uint8).tobytes()


def wrapped(rng, body):
    """The body, perhaps with a header and a trailer, and its offset."""
    header = noise(rng, rng.choice([0, 0, 0, 2, 4, 7, 32, 128]))
    return header + body + noise(rng, rng.choice([0, 0, 0, 5, 48, 300])), len(header)


def made_up_map(seed):
    rng = np.random.default_rng(seed)
    draw = [landscape, rooms, platforms, varied][seed % 4]
    height, width = int(rng.integers(12, 90)), int(rng.integers(12, 160))
    storage = ["bytes", "words", "levels", "bytes", "words", "characters", "numbers"][seed % 7]
    kind, grid, codes = f"map, {storage}", draw(rng, height, width), np.arange(32)
    if rng.random() < 0.5:
        codes = rng.permutation(256)[:32]
    if storage == "characters":
        lines = [bytes((row + 35).tolist()) for row in grid]
        return Case(kind, (b"\r\n" if seed % 2 else b"\n").join([b"Level 1", *lines, b""]), 8, width, 8 + seed % 2)
    if storage == "numbers":
        between = str(rng.choice([" ", ",", ", ", "\r\n"]))
        head = f"{width}\r\n{height}\r\n"
        text = head + "".join(between.join(map(str, row)) + "\r\n" for row in codes[grid])
        return Case(kind, text.encode(), 8, width, len(head))
    if storage == "levels":
        record = rng.integers(3, 100)
        levels = (codes[draw(rng, height, width)].astype("u1").tobytes() for _ in range(rng.integers(2, 20)))
        return Case(kind, b"".join(level + noise(rng, record) for level in levels), 8, width, 0)
    if storage == "words":
        codes = [codes, codes * 8, codes * 32 + 0x4000, rng.integers(0, 2000, 32)][rng.integers(4)]
    data, offset = wrapped(
        rng, codes[grid].astype(rng.choice(["<u2", ">u2"]) if storage == "words" else "u1").tobytes()
    )
    return Case(kind, data, 16 if storage == "words" else 8, width, offset)


STORAGES = ("bytes", "nibbles", "amstrad", "by word", "by byte", "by row", "whole")


def stored(parts, storage, planes=4):
    """The bytes of pixels shaped parts x rows x width, and the cell size to expect."""
    _, height, width = parts.shape
    if storage == "bytes":
        return parts.tobytes(), 8
    if storage == "nibbles":
        return (parts[..., ::2] << 4 | parts[..., 1::2] & 15).tobytes(), 4
    if storage == "amstrad":
        return cpc.pack(parts.reshape(-1, width) & 15, 0), 4
    run = {"by byte": 1, "by word": 2, "by row": width // 8, "whole": width // 8 * height}[storage]
    split = [np.packbits(parts >> plane & 1).reshape(-1, run) for plane in range(planes)]
    return np.stack(split, axis=1).tobytes(), planes


@cache
def real_pictures(shared, colours):
    """The games' and demos' pictures among the originals. A lesser colour becomes the nearest of the commonest."""
    paths = sorted(path for folder in ("neo", "degas", "pcx") for path in (shared / "originals" / folder).iterdir())
    pictures = []
    for path in paths:
        pixels, palette = identify(path.read_bytes(), path.name).content
        counts = np.bincount(pixels.ravel())
        if min(pixels.shape) >= 64 and np.count_nonzero(counts) >= 6:
            kept = np.sort(np.argsort(-counts, kind="stable")[:colours])
            nearest = abs(palette[:, None].astype(int) - palette[kept]).sum(axis=2).argmin(axis=1)
            pictures.append(nearest.astype(np.uint8)[pixels])
    return pictures


def real_picture(shared, seed):
    """One of other people's pictures, whole or cut into tiles, in one of the ways that games stored them."""
    rng = np.random.default_rng(seed)
    storage, planes = STORAGES[seed % len(STORAGES)], int(rng.choice([4, 4, 4, 3, 2]))
    pictures = real_pictures(shared, {"bytes": 256, "nibbles": 16, "amstrad": 16}.get(storage, 1 << planes))
    pixels = pictures[rng.integers(len(pictures))]
    tiles = seed % 3 > 0
    widths = {"bytes": [8, 12, 15, 16, 20, 24, 32], "by word": [16, 32]}.get(storage, [8, 16, 16, 24, 32])
    width = int(rng.choice(widths)) if tiles else 16 * int(rng.integers(4, pixels.shape[1] // 16 + 1))
    height = int(rng.choice([width, 16])) if tiles else len(pixels)
    down, across = len(pixels) // height, pixels.shape[1] // width if tiles else 1
    parts = pixels[: down * height, : across * width].reshape(down, height, across, width).swapaxes(1, 2)
    body, bits = stored(parts.reshape(-1, height, width), storage, planes)
    data, offset = wrapped(rng, body)
    return Case(f"{'tiles' if tiles else 'picture'}, {storage}", data, bits, width, offset)


if __name__ == "__main__":
    count, first = [*map(int, sys.argv[1:]), *(210, 1000)[len(sys.argv) - 1 :]]
    tried, firsts, leaders, placed = Counter(), Counter(), Counter(), Counter()
    for seed in range(first, first + count):
        for case in (made_up_map(seed), real_picture(Path(__file__).parents[4] / "shared", seed)):
            found = [layout for layout, _ in guess(case.data, "X")[:3]]
            right = [layout for layout in found if (layout.bits, layout.width) == (case.bits, case.width)]
            for kind in (case.kind, case.kind.split(",")[0]):
                tried[kind] += 1
                if not right:
                    continue
                leaders[kind] += 1
                if right[0] is found[0]:
                    firsts[kind] += 1
                if right[0].offset == case.offset:
                    placed[kind] += 1
    print(f"{'':20}files  first  in three  with its offset")
    for kind in sorted(tried):
        print(f"{kind:20}{tried[kind]:5}{firsts[kind]:7}{leaders[kind]:10}{placed[kind]:17}")
