import pytest
from hypothesis import given, strategies

from formats.pictures import raw
from tests.formats.pictures.support import refused

pytestmark = pytest.mark.rule("SG-123")


@pytest.mark.parametrize(
    ("view", "data", "rows"),
    [
        ("mode0", "4c 53", [[2, 3], [8, 13]]),
        ("mode1", "53", [[0, 1, 2, 3]]),
        ("st", "8000 4000 2000 1000", [[1, 2, 4, 8]]),
        ("planar", "80 40 00 00 00 00 80 40", [[1, 2], [4, 8]]),
        ("planes", "80 40 00 00 00 00 80 40 ff", [[9, 0], [0, 9]]),
        ("chunky", "01 02 ff", [[1, 2], [255, 0]]),
        ("nibbles", "12 34 56", [[1, 2, 3], [5, 6, 0]]),
        ("mono", "a0", [[1, 0, 1]]),
    ],
)
def test_layouts(view, data, rows):
    assert raw.view(b"skip" + bytes.fromhex(data), "X", view, 4, len(rows[0])).pixels.tolist() == rows


@pytest.mark.rule("SG-110")
def test_screens_follow_one_another():
    data = bytes(16384 + 2048) + b"\x4c"
    pixels = raw.view(data, "X", "screen0").pixels
    assert pixels.shape == (400, 160)
    assert pixels[201, :2].tolist() == [2, 3]
    assert raw.view(data, "X", "screen1", width=256).pixels.shape == (512, 256)


@pytest.mark.parametrize("view", raw.VIEWS)
@given(data=strategies.binary(min_size=1), width=strategies.none() | strategies.integers(1, 700))
def test_any_bytes_can_be_drawn_at_any_width(view, data, width):
    picture = raw.view(data, "X", view, width=width)
    assert picture.width == (width or raw.VIEWS[view].width)
    assert picture.pixels.max() < len(picture.palette)


@pytest.mark.parametrize(
    ("view", "offset", "width", "cause"),
    [
        ("mono", 4, 8, "nothing to draw"),
        ("mono", -1, 8, "nothing to draw"),
        ("st", 0, 0, "0 pixels wide"),
        ("planes", 0, 10**12, "limit"),
        ("screen0", 0, 5000, "5000 pixels wide"),
    ],
)
def test_refusals(view, offset, width, cause):
    with refused(offset, cause):
        raw.view(b"data", "X", view, offset, width)
