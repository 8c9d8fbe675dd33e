import random
from hashlib import sha256

import numpy as np
import pytest
from PIL import Image

from formats import amsdos, wav
from formats.pictures import bgi, bmp, cpc, degas, neo, pcx
from tests.formats.pictures.support import originals

READERS = {"neo": neo, "pi1": degas, "pc1": degas, "pcx": pcx, "bmp": bmp, "bgi": bgi}


def recognisers(data):
    return [module for module in (neo, degas, pcx, bmp, wav, amsdos) if module.recognise(data)]


@pytest.mark.rule("FM-1", "FM-3", "FM-4", "FM-5", "FM-10", "FM-11", "FM-12", "FM-14", "FM-16")
@pytest.mark.parametrize("kind", READERS)
def test_real_pictures_give_their_pixels(shared, kind):
    for data, entry in originals(shared, kind):
        picture = READERS[kind].parse(data, entry["file"])
        assert (picture.width, picture.height) == (entry["width"], entry["height"])
        assert sha256(picture.pixels).hexdigest() == entry["pixels_sha256"]
        assert recognisers(data) == ([] if kind == "bgi" else [READERS[kind]])
        assert degas.is_packed(data) == (kind == "pc1")


@pytest.mark.rule("FM-12", "FM-13", "FM-14")
@pytest.mark.parametrize("kind", ["pcx", "bmp"])
def test_real_pictures_have_the_colours_that_pillow_finds(shared, kind):
    for data, entry in originals(shared, kind):
        picture = READERS[kind].parse(data, "X")
        with Image.open(shared / "originals" / entry["file"]) as image:
            assert np.array_equal(picture.palette[picture.pixels], image.convert("RGB"))


@pytest.mark.parametrize("kind", ["neo", "pi1", "pc1", "pcx", "bmp"])
@pytest.mark.parametrize("filler", [b"\0", b"\x1a"])
@pytest.mark.parametrize("block", [128, 1024])
def test_real_pictures_padded_to_a_block_stay_what_they_are(shared, kind, filler, block):
    for data, entry in originals(shared, kind):
        longer = data + filler * (-len(data) % block)
        assert recognisers(longer) == [READERS[kind]], entry["file"]
        assert all(map(np.array_equal, READERS[kind].parse(longer, "X"), READERS[kind].parse(data, "X")))


@pytest.mark.rule("FM-16")
def test_the_real_icons_are_22_images(shared):
    images = bgi.parse_all((shared / "originals/bgi/ICONS.AVD").read_bytes(), "X")
    assert [image.pixels.shape for image in images] == [(21, 38)] * 22


@pytest.mark.rule("SG-110", "SG-111", "SG-114")
def test_a_real_amstrad_screen(shared):
    data = (shared / "originals/dsk/SCREEN.SCR").read_bytes()
    file = amsdos.parse(data, "X")
    assert recognisers(data) == [amsdos]
    assert file.name == "SCREEN.SCR"
    assert cpc.is_screen(file)
    digest = sha256(cpc.screen(file.data, 0, "X").pixels).hexdigest()
    assert digest in (shared / "originals/SOURCES.md").read_text("utf-8")


@pytest.mark.parametrize("size", [0, 1, 127, 128, 16512, 32034, 32066, 32128, 32768])
def test_zeros_text_and_noise_are_no_format(size):
    texts = [(text * size)[:size] for text in (b"\0", b"\xe5", b"\nA map\r\n", b"BMW RIFF ")]
    for data in [*texts, random.Random(size).randbytes(size)]:
        assert recognisers(data) == []
