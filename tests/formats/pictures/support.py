"""Pictures to test with, and ways to damage a file."""

import json
import random
import re
import tracemalloc
from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import strategies

from formats.errors import BadFile
from formats.picture import Picture


def noise(width, height, colours, seed=0):
    """Random pixels, with a long run at the start."""
    dice = np.random.default_rng(seed)
    pixels = dice.integers(0, colours, (height, width), np.uint8)
    pixels.reshape(-1)[: dice.integers(pixels.size)] = pixels[0, 0]
    return Picture(pixels, dice.integers(0, 256, (colours, 3), np.uint8))


pictures = strategies.builds(
    noise,
    strategies.integers(1, 150),
    strategies.integers(1, 9),
    strategies.sampled_from([1, 2, 3, 16, 17, 256]),
    strategies.integers(0, 999),
)


def assert_same(found, wanted):
    assert np.array_equal(found.pixels, wanted.pixels)
    assert np.array_equal(found.palette[: len(wanted.palette)], wanted.palette)


def originals(shared, kind):
    """The bytes of each real file of a format, with what is expected of it."""
    folder = shared / "originals"
    entries = [entry for entry in json.loads((folder / "expected.json").read_text()) if entry["format"] == kind]
    assert entries
    return [((folder / entry["file"]).read_bytes(), entry) for entry in entries]


def patched(data, offset, new):
    return data[:offset] + new + data[offset + len(new) :]


@contextmanager
def refused(offset, cause):
    """Expect one message with file, offset and cause, and next to no memory taken on the way."""
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match=f"^X, offset {offset}: .*{cause}"):
            yield
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


def parse_mutations(parse, data, recognise=None, count=150):
    """Return what is read from seeded mutations of a file. The others must be refused with an offset."""
    dice, read, places = random.Random(len(data)), [], []
    for _ in range(count):
        damaged = bytearray(data)
        for _ in range(dice.randint(1, 4)):
            at = dice.randrange(min(len(data), dice.choice([16, 70, len(data)])))
            damaged[at : at + dice.choice([1, 1, 1, 1, 0, 3])] = [dice.choice([0, 1, 128, 255, dice.randrange(256)])]
        damaged = bytes(damaged[: dice.choice([None, None, None, dice.randrange(len(data))])])
        assert recognise is None or isinstance(recognise(damaged), bool)
        try:
            read.append(parse(damaged, "X"))
        except BadFile as error:
            places.append(error.place)
    assert read
    assert places
    assert all(re.fullmatch(r"offset \d+", place) for place in places)
    return read


def assert_survives(parse, data, recognise=None):
    for picture in parse_mutations(parse, data, recognise):
        assert picture.pixels.dtype == picture.palette.dtype == np.uint8
        assert picture.pixels.max() < len(picture.palette)
