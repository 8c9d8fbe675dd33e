"""The BGI primitives, against pixels worked out by hand or by a naive model."""

from fractions import Fraction
from itertools import pairwise, product
from math import floor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vga.cards import canvas, grid, lit
from vga import FONT_8X8, FONT_8X16, Fill, LineStyle, Put, Rect

pytestmark = pytest.mark.rule("HW-11", "HW-19")

FAR = 10**9
WINDOW = Rect(0, 0, 23, 19)
SPOTS = set(product(range(24), range(20)))
points = st.tuples(st.integers(-15, 40), st.integers(-15, 35))


def drawn(method, *arguments, **options):
    """Return the pixels that a call lights, clipped to WINDOW."""
    screen = canvas()
    with screen.viewport(WINDOW):
        getattr(screen, method)(*arguments, **options)
    return lit(screen.pixels)


def naive_line(start, end):
    """Return a line's pixels from `start` on. Each is the nearest to the true line, and a half rounds up."""
    length = max(abs(a - b) for a, b in zip(start, end, strict=True))
    return [
        tuple(floor(a + Fraction((b - a) * n, length or 1) + Fraction(1, 2)) for a, b in zip(start, end, strict=True))
        for n in range(length + 1)
    ]


def test_lines_by_hand():
    assert drawn("line", (0, 0), (6, 2), 1) == grid("##..... ..###.. .....##")
    assert drawn("line", (0, 1), (2, 1), 1, thick=True) == grid("### ### ###")
    assert drawn("line", (1, 0), (2, 3), 1, thick=True) == grid("###. ###. .### .###")
    assert drawn("line", (1, 0), (1, 0), 1) == {(1, 0)}


@pytest.mark.parametrize(
    ("style", "row"),
    [
        (LineStyle.SOLID, "####################"),
        (LineStyle.DOTTED, "##..##..##..##..##.."),
        (LineStyle.CENTRE, "######...####...####"),
        (LineStyle.DASHED, "#####...#####...####"),
        (0x8001, "#..............##..."),
    ],
)
def test_line_styles_run_from_the_start(style, row):
    assert drawn("line", (0, 0), (19, 0), 1, style) == grid(row)
    assert drawn("line", (19, 0), (0, 0), 1, style) == grid(row[::-1])


@given(st.lists(st.tuples(points, points, st.integers(0, 0xFFFF), st.booleans()), min_size=5, max_size=5))
def test_lines_against_a_model(lines):
    for start, end, style, thick in lines:
        core = [spot for n, spot in enumerate(naive_line(start, end)) if style << n % 16 & 0x8000]
        steep = abs(start[1] - end[1]) > abs(start[0] - end[0])
        wide = {(x + n, y) if steep else (x, y + n) for x, y in core for n in ((-1, 0, 1) if thick else (0,))}
        assert drawn("line", start, end, 1, style, thick) == wide & SPOTS


def test_an_xor_line_drawn_back_leaves_no_trace():
    screen = canvas()
    screen.clear(5)
    screen.line((3, 90), (200, 7), 6, thick=True, xor=True)
    assert (screen.pixels == 3).sum() == 198 * 3
    screen.line((200, 7), (3, 90), 6, thick=True, xor=True)
    assert (screen.pixels == 5).all()


def test_bars_and_rectangles_include_both_corners():
    assert drawn("bar", Rect(1, 1, 3, 2), 1) == grid(".... .### .###")
    assert drawn("bar", Rect(3, 1, 2, 2), 1) == set()
    assert drawn("rectangle", Rect(0, 0, 3, 2), 1) == grid("#### #..# ####")
    assert drawn("rectangle", Rect(0, 0, 5, 5), 1, LineStyle.DOTTED) == grid(
        "##..## #....# ...... ...... #....# ##..##"
    )
    assert drawn("rectangle", Rect(1, 1, 5, 5), 1, thick=True) == grid(
        ".#####. ####### ####### ###.### ####### ####### .#####."
    )


FILLS = {
    Fill.EMPTY: lambda x, y: False,
    Fill.SOLID: lambda x, y: True,
    Fill.LINE: lambda x, y: y % 4 < 2,
    Fill.LIGHT_SLASH: lambda x, y: (x + y) % 8 == 7,
    Fill.SLASH: lambda x, y: (x + y) % 8 in (6, 7, 0),
    Fill.BACKSLASH: lambda x, y: (x - y) % 8 in (7, 0, 1),
    Fill.LIGHT_BACKSLASH: lambda x, y: (x - y) % 8 == 0,
    Fill.HATCH: lambda x, y: x % 4 == 0 or y % 4 == 0,
    Fill.CROSS_HATCH: lambda x, y: (x + y) % 8 == 7 or (x - y) % 8 == 0,
    Fill.INTERLEAVE: lambda x, y: (x + y) % 2 == 0,
    Fill.WIDE_DOT: lambda x, y: (x % 8, y % 8) in ((0, 0), (4, 4)),
    Fill.CLOSE_DOT: lambda x, y: (x % 4, y % 4) in ((0, 0), (2, 2)),
    bytes([0, 0x20, 0, 0, 0, 0, 0, 0]): lambda x, y: (x % 8, y % 8) == (2, 1),
}


@pytest.mark.parametrize("pattern", FILLS, ids=repr)
@pytest.mark.parametrize(("background", "gap"), [(2, 2), (None, 7)])
def test_fills_are_aligned_to_the_screen(pattern, background, gap):
    screen = canvas()
    screen.clear(7)
    with screen.viewport(Rect(3, 2, 99, 99)):
        screen.bar(Rect(2, 1, 20, 18), 9, pattern, background)
    expected = np.full((200, 320), 7)
    for x, y in product(range(5, 24), range(3, 21)):
        expected[y, x] = 9 if FILLS[pattern](x, y) else gap
    assert (screen.pixels == expected).all()


def test_circles_by_hand():
    assert drawn("circle", 3, 3, 3, 1) == grid("..###.. .#...#. #.....# #.....# #.....# .#...#. ..###..")
    assert drawn("fill_ellipse", 3, 1, 3, 1, 1) == grid(".#####. ####### .#####.")
    assert drawn("circle", 1, 0, 0, 1) == {(1, 0)}


def naive_ellipse(centre, across, down):
    return {
        (centre[0] + x, centre[1] + y)
        for x, y in product(range(-across, across + 1), range(-down, down + 1))
        if Fraction(2 * x, 2 * across + 1) ** 2 + Fraction(2 * y, 2 * down + 1) ** 2 <= 1
    }


def beside(x, y):
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


@given(points, st.integers(0, 14), st.integers(0, 14))
def test_ellipses_against_a_model(centre, across, down):
    solid = naive_ellipse(centre, across, down)
    ring = naive_ellipse(centre, across + 1, down + 1) - naive_ellipse(centre, across - 2, down - 2)
    assert drawn("fill_ellipse", *centre, across, down, 1) == solid & SPOTS
    assert drawn("ellipse", *centre, across, down, 1) == {spot for spot in solid if beside(*spot) - solid} & SPOTS
    assert drawn("ellipse", *centre, across, down, 1, thick=True) == ring & SPOTS


def test_polygons_by_hand():
    triangle = [(0, 0), (4, 0), (0, 4)]
    assert drawn("polygon", triangle, 1) == grid("##### #..#. #.#.. ##... #....")
    assert drawn("fill_polygon", triangle, 1, outline=0) == grid("..... .##.. .#...")
    assert drawn("fill_polygon", [], 1) == drawn("polygon", [], 1) == set()


@given(st.lists(points, min_size=3, max_size=7))
def test_polygons_against_a_model(corners):
    edges = list(pairwise([*corners, corners[0]]))
    outline = {spot for edge in edges for spot in naive_line(*edge)}

    def crossed(x, y):
        level = [(a, b) for a, b in edges if (a[1] > y) != (b[1] > y)]
        return sum(a[0] + Fraction((b[0] - a[0]) * (y - a[1]), b[1] - a[1]) < x for a, b in level)

    assert drawn("polygon", corners, 1) == outline & SPOTS
    assert drawn("fill_polygon", corners, 1) == {spot for spot in SPOTS if spot in outline or crossed(*spot) % 2}


@given(st.integers(0, 10**6), st.sampled_from(sorted(SPOTS)))
def test_flood_fill_against_a_model(seed, start):
    screen = canvas()
    maze = np.random.default_rng(seed).integers(0, 3, (20, 24), np.uint8)
    screen.put_image(5, 3, maze)
    expected, waiting, seen = screen.pixels.copy(), [start], set()
    while waiting:
        x, y = spot = waiting.pop()
        if spot in SPOTS and spot not in seen and maze[y, x] != 2:
            seen.add(spot)
            expected[y + 3, x + 5] = 9 if FILLS[Fill.INTERLEAVE](x + 5, y + 3) else 8
            waiting += beside(x, y)
    with screen.viewport(WINDOW.moved(5, 3)):
        screen.flood_fill(*start, 2, 9, Fill.INTERLEAVE, 8)
    assert (screen.pixels == expected).all()


def test_a_circle_holds_a_flood():
    screen = canvas()
    screen.circle(12, 9, 8, 1)
    screen.flood_fill(12, 9, 1, 2)
    assert lit(screen.pixels) == naive_ellipse((12, 9), 8, 8)


def test_viewports_nest_count_from_their_corner_and_end():
    screen = canvas()
    with screen.viewport(Rect(2, 1, 5, 3)):
        with screen.viewport(Rect(2, 1, 50, 50)):
            screen.clear(1)
        screen.put_pixel(0, 0, 0x13)
        screen.put_pixel(-1, 0, 3)
        assert (screen.get_pixel(0, 0), screen.get_pixel(2, 1), screen.get_pixel(-9, 0)) == (3, 1, 0)
    screen.put_pixel(0, 0, 1)
    assert lit(screen.pixels) == grid("#..... ..#... ....## ....##")


@pytest.mark.parametrize(
    ("mode", "how", "result"),
    [
        (0x0D, 0, 0b1010),
        (0x0D, 1, 0b0110),
        (0x0D, 2, 0b1110),
        (0x0D, 3, 0b1000),
        (0x0D, 4, 0b0101),
        (0x13, 4, 0b11110101),
    ],
)
def test_the_five_ways_to_put_an_image(mode, how, result):
    screen = canvas(mode)
    screen.bar(Rect(10, 10, 12, 11), 0b1010)
    image = screen.get_image(Rect(10, 10, 12, 11))
    screen.clear(0b1100)
    screen.put_image(318, -1, image, Put(how))
    assert lit(screen.pixels != 0b1100) == {(318, 0), (319, 0)}
    assert screen.get_pixel(319, 0) == result


def test_images_are_cut_at_the_edge_and_to_the_modes_colours():
    screen = canvas()
    screen.put_image(0, 0, np.array([[0x21, 0x32]]), Put.XOR)
    assert screen.get_image(Rect(-1, -1, 1, 0)).tolist() == [[0, 0, 0], [0, 1, 2]]
    screen.sprite(-1, 0, np.array([[7, 255, 0x10]], np.uint8), see_through=255)
    screen.stencil(2, 0, np.array([[False, True]]), 6)
    assert screen.pixels[0, :4].tolist() == [1, 0, 0, 6]
    assert screen.get_image(Rect(5, 5, 0, 0)).size == 0


@given(points, st.integers(1, 5), st.integers(1, 5), st.sampled_from([FONT_8X8, FONT_8X16]))
def test_scaled_text_against_a_model(at, across, down, font):
    def ink(x, y):
        x, y = (x - at[0]) // across, (y - at[1]) // down
        return 0 <= x < 16 and 0 <= y < font.height and font.glyphs[b"R\x82"[x // 8], y, x % 8]

    assert drawn("text", *at, "Ré", 1, font, (across, down)) == {spot for spot in SPOTS if ink(*spot)}


def test_text_with_a_shadow_and_an_accent():
    screen = canvas()
    assert screen.text(0, 0, "██", 1, FONT_8X8, 3, shadow=2, accent=(1, 4)) == Rect(0, 0, 47, 23)
    expected = np.zeros((200, 320))
    expected[2:26, 2:50], expected[:24, :24], expected[:24, 24:48] = 2, 1, 4
    assert (screen.pixels == expected).all()


def test_shapes_that_reach_far_off_the_screen():
    diagonal = {(n, n) for n in range(20)}
    assert drawn("line", (-FAR, -FAR), (FAR, FAR), 1) == diagonal
    assert drawn("line", (2, FAR + 3), (2, -FAR), 1, 0x8000) == {(2, 3), (2, 19)}
    assert drawn("fill_polygon", [(-FAR, -FAR), (FAR, FAR), (-FAR, FAR)], 1) == {(x, y) for x, y in SPOTS if x <= y}
    assert drawn("circle", 5, FAR + 7, FAR, 1) == {(x, 7) for x in range(24)}
    assert drawn("fill_ellipse", 0, 0, FAR, FAR, 1) == drawn("bar", Rect(-FAR, -FAR, FAR, FAR), 1) == SPOTS
    assert drawn("text", -FAR, -FAR, "█", 1, scale=FAR) == SPOTS


@pytest.mark.parametrize(("x", "y"), [(-FAR, 5), (FAR, 5), (5, -FAR), (5, FAR), (-40, -40), (60, 5)])
def test_nothing_wholly_outside_shows_or_wraps_round(x, y):
    block = np.ones((9, 9), np.uint8)
    for method, *arguments in [
        ("put_pixel", x, y, 1),
        ("line", (x, y), (x + 9, y - 4), 1, 0xFFFF, True),
        ("rectangle", Rect.sized(x, y, 9, 9), 1, LineStyle.DASHED),
        ("circle", x, y, 9, 1, True),
        ("fill_polygon", [(x, y), (x + 9, y), (x, y + 9)], 1),
        ("flood_fill", x, y, 2, 1),
        ("put_image", x, y, block),
        ("sprite", x, y, block),
        ("text", x, y, "Hi", 1),
    ]:
        assert drawn(method, *arguments) == set(), method


def busy_picture(n):
    """Every primitive, with sums that do not fit a byte."""
    screen = canvas(0x12)
    corners = [(n(120), n(10)), (n(5), n(120)), (n(126), n(125))]
    with screen.viewport(Rect.sized(n(120), n(110), n(127), n(127)).inset(n(1)).moved(n(100), n(100))):
        screen.clear(n(1))
        screen.fill_polygon(np.array(corners), n(2), n(7), n(3), n(4))
        screen.line(corners[0], corners[1], n(5), n(0x7D), True, True)
        screen.fill_ellipse(n(100), n(100), n(90), n(40), n(6), n(3))
        screen.circle(n(100), n(20), n(90), n(7), np.True_)
        screen.flood_fill(n(100), n(5), n(7), n(8), n(10), None)
        screen.rectangle(Rect(n(9), n(9), n(120), n(120)).centred(n(127), n(50)), n(9))
        screen.put_image(n(100), n(100), screen.get_image(Rect(n(0), n(0), n(127), n(127))), n(1))
        screen.put_pixel(n(120), n(120), n(screen.get_pixel(n(100), n(100)) + 1))
        screen.text(n(60), n(90), "numpy", n(10), scale=n(4), shadow=n(11), accent=(n(1), n(12)))
    return screen.pixels.tobytes(), screen.labels()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.int16, np.int64, np.uint64])
def test_numpy_integers_draw_the_same(kind):
    assert busy_picture(kind) == busy_picture(int)
