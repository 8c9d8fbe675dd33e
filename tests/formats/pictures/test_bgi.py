import pytest

from formats.errors import BadFile
from formats.pictures import bgi
from tests.formats.pictures.support import assert_survives, refused

pytestmark = pytest.mark.rule("FM-16")
IMAGE = bytes.fromhex("0300 0000 80 40 20 1f abcd")


@pytest.mark.parametrize(("tail", "count"), [(b"", 2), (bytes(99), 2), (IMAGE[:-2], 3), (b"some text", 2)])
def test_images_follow_one_another_with_the_high_plane_first(tail, count):
    assert [image.pixels.tolist() for image in bgi.parse_all(IMAGE * 2 + tail, "X")] == [[[8, 4, 2, 1]]] * count


def test_refusals(monkeypatch):
    with refused(0, "limit"):
        bgi.parse(b"\xff" * 9, "X")
    with refused(7, "4 x 1"):
        bgi.parse_all(IMAGE[:7], "X")
    monkeypatch.setattr(bgi, "MAX_IMAGES", 3)
    with pytest.raises(BadFile, match=r"offset 30: .*limit of 3 images"):
        bgi.parse_all(IMAGE * 4, "X")


def test_mutations():
    assert_survives(lambda data, name: bgi.parse_all(data, name)[-1], IMAGE * 9)
