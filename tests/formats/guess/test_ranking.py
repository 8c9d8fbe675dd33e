import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats import amsdos
from formats.guess.layout import Encoding, Layout, read
from formats.guess.ranking import guess
from tests.formats.guess.make import Case, landscape, made_up_map, noise, rank, real_picture
from tests.support import cli


def test_other_games_files_are_read_as_their_source_code_says(shared):
    folder = shared / "originals" / "unknown"
    for truth in json.loads((folder / "expected.json").read_text("utf-8")):
        best = json.loads(cli("inspect", folder / truth["file"], "--guess", "--json").out)["guesses"][0]
        fields = "offset", "bits", "width", "height", "count"
        assert [best[field] for field in fields] == [truth[field] for field in fields], truth["file"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("file", "bits", "width"),
    [("neo/FONT.NEO", 4, 320), ("degas/CHATEAU.PI1", 4, 320), ("bgi/ICONS.AVD", 4, 40), ("dsk/SCREEN.SCR", 4, 160)],
)
def test_pictures_of_known_formats_are_found_without_their_headers_help(shared, file, bits, width):
    assert rank(Case("", (shared / "originals" / file).read_bytes(), bits, width, 0)) == 0


@pytest.mark.parametrize("seed", range(7))
def test_a_map_of_each_storage_is_among_the_first_three(seed):
    assert rank(made_up_map(seed)) < 3


@pytest.mark.long
def test_nine_in_ten_maps_and_pictures_are_among_the_first_three(shared):
    assert sum(rank(made_up_map(seed)) < 3 for seed in range(2000, 2100)) >= 90
    assert sum(rank(real_picture(shared, seed)) < 3 for seed in range(2000, 2100)) >= 90


@pytest.mark.rule("SG-123")
def test_a_map_is_found_behind_other_data_and_an_amsdos_header():
    rng = np.random.default_rng(1)
    grid = landscape(rng, 50, 70).astype("u1")
    data = amsdos.build(amsdos.File(0, "FELD.BIN", amsdos.BINARY, 5470, 0, noise(rng, 1234) + grid.tobytes()))
    layout = guess(data + bytes(30), "FELD.BIN")[0].layout
    assert (layout.bits, layout.width, layout.offset) == (8, 70, 128 + 1234)


@pytest.mark.parametrize(
    ("layout", "data", "cells"),
    [
        (Layout(Encoding.BIG_ENDIAN, 16, 2, 1), b"x\1\2\0\3\7", [[[258, 3]]]),
        (Layout(Encoding.PACKED, 8, 2, 0, 1, 1), b"\1\2-\3\4", [[[1, 2]], [[3, 4]]]),
        (Layout(Encoding.PLANES_BY_BYTE, 2, 8), b"\xc0\x81", [[[3, 1, 0, 0, 0, 0, 0, 2]]]),
        (Layout(Encoding.PLANES_WHOLE, 2, 8), b"\x80\0\0\1", [[[1, *[0] * 7], [*[0] * 7, 2]]]),
        (Layout(Encoding.TEXT, 8, 2), b"AB\r\nC\r\n\x1a", [[[65, 66], [67, 32]]]),
        (Layout(Encoding.NUMBERS, 16, 2, 2), b"9 1,0x10\n-1 300 5", [[[1, 16], [65535, 300]]]),
    ],
)
def test_cells_are_read_as_worked_out_by_hand(layout, data, cells):
    assert read(data, layout).tolist() == cells


@pytest.mark.long
@given(st.lists(st.tuples(st.binary(min_size=1, max_size=12), st.integers(1, 40)), max_size=6))
def test_every_guess_at_any_bytes_can_be_read(pieces):
    data = b"".join(piece * times for piece, times in pieces)
    for layout, _ in guess(data, "X"):
        assert read(data, layout).size
