"""What the vectors leave out of `vga.bgi`: modes, pages, palettes, fonts, text for scripts, and bad arguments."""

import inspect
import random
import re

import numpy as np
import pytest

import retro
from formats.errors import BadFile
from formats.pictures import bgi as image_files
from tests.formats.test_chr import FILE
from tests.retro import programs
from tests.support import ROOT
from vga import Adapter, Canvas, Rect, bgi
from vga.bgi import Graphics, constants, curves, lines, modes
from vga.bgi.page import Page, Pen


def start(mode="VGAHI"):
    adapter = Adapter()
    return Graphics(adapter, mode), adapter


def ink_box(adapter):
    ys, xs = adapter.picture().nonzero()
    return xs.min(), ys.min(), xs.max(), ys.max()


def texts(adapter):
    return [label.text for label in Canvas(adapter).labels()]


def test_the_docs_list_every_call_with_its_arguments_and_every_constant():
    page = (ROOT / "docs/bgi.md").read_text("utf-8")
    for name, method in inspect.getmembers(Graphics, inspect.isfunction):
        if not name.startswith("_"):
            assert f"`{name}({', '.join(list(inspect.signature(method).parameters)[1:])})`" in page
    listed = set(re.findall(r"`([A-Z][A-Z_0-9]+|gr[A-Z]\w+)`", page))
    names = {name for name in vars(constants) if not name.startswith("_")}
    assert listed <= names <= set(vars(bgi))
    assert {name for name in names - listed if not name.startswith(("EGA_", "CGA_"))} == set()


# Modes, pages and colours.


@pytest.mark.parametrize(
    ("driver", "name", "facts"),
    [
        (bgi.CGA, "CGAC2", (319, 199, 3)),
        (bgi.CGA, "CGAHI", (639, 199, 1)),
        (bgi.MCGA, "MCGAHI", (639, 479, 1)),
        (bgi.EGA, "EGAHI", (639, 349, 15)),
        (bgi.VGA, "VGALO", (639, 199, 15)),
        (bgi.DETECT, "VGAHI", (639, 479, 15)),
    ],
)
def test_initgraph_takes_the_constants(driver, name, facts):
    graphics = bgi.initgraph(Adapter(), driver, getattr(bgi, name))
    assert (graphics.getmaxx(), graphics.getmaxy(), graphics.getmaxcolor()) == facts
    assert graphics.getmodename(graphics.getgraphmode()) == name


@pytest.mark.parametrize("mode", modes.MODES)
def test_an_image_comes_back_in_every_mode_and_on_its_last_page(mode):
    graphics, adapter = start(mode)
    last = modes.MODES[mode].pages - 1
    graphics.setactivepage(last)
    graphics.setvisualpage(last)
    pixels = np.random.default_rng(1).integers(graphics.getmaxcolor() + 1, size=(5, 11))
    for (y, x), colour in np.ndenumerate(pixels):
        graphics.putpixel(x + 3, y, colour)
    buffer = bytearray(graphics.imagesize(3, 0, 13, 4))
    graphics.getimage(3, 0, 13, 4, buffer)
    graphics.putimage(graphics.getmaxx() - 10, graphics.getmaxy() - 4, buffer, bgi.NOT_PUT)
    assert np.array_equal(adapter.picture()[-5:, -11:], graphics.getmaxcolor() - pixels)
    if graphics.getmaxcolor() == 15:
        assert np.array_equal(image_files.parse(bytes(buffer), "").pixels, pixels)


def test_leaving_graphics_and_coming_back_resets_everything():
    graphics, adapter = start("VGAMED")
    graphics.setviewport(5, 5, 50, 50, True)
    graphics.setcolor(bgi.RED)
    graphics.outtext("Hi")
    graphics.restorecrtmode()
    assert adapter.mode.number == 3
    with pytest.raises(RuntimeError, match="left VGAMED for mode 03h; call setgraphmode"):
        graphics.line(0, 0, 5, 5)
    graphics.setgraphmode(graphics.getgraphmode())
    assert (graphics.getviewsettings(), graphics.getcolor(), graphics.getx()) == ((0, 0, 639, 349, 1), 15, 0)
    assert not adapter.picture().any()


def test_the_palette_changes_what_pixels_show():
    graphics, adapter = start()
    graphics.setbkcolor(bgi.YELLOW)
    graphics.setpalette(1, bgi.EGA_BROWN)
    graphics.setallpalette([-1, -1, bgi.EGA_LIGHTRED])
    graphics.setrgbpalette(graphics.getpalette().colors[15], 63, 0, 21)
    assert adapter.palette()[[0, 1, 2, 15]].tolist() == [[255, 255, 85], [170, 85, 0], [255, 85, 85], [255, 0, 85]]
    assert (graphics.getbkcolor(), graphics.getpalette().colors[:4]) == (14, [62, 20, 60, 3])
    graphics.graphdefaults()
    assert graphics.getpalette() == graphics.getdefaultpalette() == (16, [0, 1, 2, 3, 4, 5, 20, 7, *range(56, 64)])


@pytest.mark.parametrize(
    ("mode", "colours"),
    [
        ("CGAC0", [[0, 0, 170], [85, 255, 85], [255, 85, 85], [255, 255, 85]]),
        ("CGAC1", [[0, 0, 170], [85, 255, 255], [255, 85, 255], [255, 255, 255]]),
        ("CGAC2", [[0, 0, 170], [0, 170, 0], [170, 0, 0], [170, 85, 0]]),
        ("CGAC3", [[0, 0, 170], [0, 170, 170], [170, 0, 170], [170, 170, 170]]),
        ("CGAHI", [[0, 0, 0], [0, 0, 170]]),
        ("MCGAHI", [[0, 0, 0], [0, 0, 170]]),
    ],
)
def test_the_cgas_palettes_on_blue(mode, colours):
    graphics, adapter = start(mode)
    graphics.setbkcolor(bgi.BLUE)
    assert adapter.palette()[: len(colours)].tolist() == colours


# Shapes.


@pytest.mark.parametrize("cga_driver", [False, True])
def test_a_figure_is_its_lines_drawn_one_by_one_clipped_or_not(cga_driver):
    dice = np.random.default_rng(2)
    for spread in [0, 15] * 20:
        ends = dice.integers(-spread, 30 + spread, size=(6, 4))
        together, singly = (Page(np.zeros((40, 40), np.uint8), cga_driver) for _ in range(2))
        together.clip = singly.clip = Rect(3, 3, 35, 35)
        together.figure(lines.Figure(ends), 4, 4, 1)
        for line in (ends + 4).tolist():
            singly.line(*line, Pen(1))
        assert np.array_equal(together.pixels, singly.pixels)


@pytest.mark.parametrize("radii", [(114, 119), (640, 999), (30000, 30100)])
def test_an_ellipse_that_is_wider_than_its_radius_stays_within_its_reach(radii):
    assert radii[0] < curves.ellipse(*radii)[0].max() <= curves.reach(radii[0])


def test_a_whole_slice_is_the_filled_ellipse_and_one_radius():
    (one, sliced), (other, filled) = start(), start()
    for graphics in one, other:
        graphics.setfillstyle(bgi.SOLID_FILL, bgi.RED)
    one.sector(100, 100, 0, 360, 40, 25)
    other.fillellipse(100, 100, 40, 25)
    other.line(100, 100, 140, 100)
    assert np.array_equal(sliced.picture(), filled.picture())


@pytest.mark.parametrize(
    "points",
    [
        (3, [5, 5, 30, 9, 12, 28, 99, 99]),
        ([5, 5, 30, 9, 12, 28],),
        ([(5, 5), (30.9, 9), (12, 28)],),
        (3, np.array([[5, 5], [30, 9], [12, 28]], np.uint8)),
        ([5 + 65536, 5, 30, 9, 12, 28],),
    ],
)
def test_every_form_of_a_polygon_gives_the_same_pixels(points):
    (graphics, adapter), (plain, expected) = start(), start()
    graphics.fillpoly(*points)
    plain.fillpoly(3, [5, 5, 30, 9, 12, 28])
    assert ink_box(adapter) == (5, 5, 30, 28)
    assert np.array_equal(adapter.picture(), expected.picture())


@pytest.mark.parametrize("mode", ["VGAHI", "CGAC1"])
def test_any_numbers_draw_inside_the_viewport_only(mode):
    dice = random.Random(3)
    graphics, adapter = start(mode)
    graphics.setviewport(40, 30, 200, 150, True)

    def number():
        return dice.choice([dice.randint(-300, 300)] * 6 + [dice.uniform(-1e12, 1e12), 32767, -32768, 10**30])

    for _ in range(25):
        graphics.setlinestyle(dice.randrange(5), number(), dice.choice([1, 3]))
        graphics.setfillstyle(dice.randrange(13), 3)
        graphics.settextstyle(dice.randrange(3), dice.randrange(2), dice.randrange(11))
        graphics.setusercharsize(dice.choice([0, 2, 32767]), 1, dice.choice([1, 32767]), 1)
        a, b, c, d, e, f = (number() for _ in range(6))
        across, down = (dice.choice([0, 7, 90, 90, 90, 400, 5000]) for _ in range(2))
        for call in graphics.line, graphics.rectangle, graphics.bar:
            call(a, b, c, d)
        graphics.bar3d(a, b, c, d, e, 1)
        graphics.fillpoly([a, b, c, d, e, f])
        graphics.ellipse(a, b, c, d, across, down)
        graphics.sector(a, b, c, d, across, down)
        graphics.fillellipse(a, b, across, down)
        graphics.floodfill(a, b, 1)
        graphics.putpixel(a, b, c)
        graphics.outtextxy(a, b, "Far out")
    assert ink_box(adapter) == (40, 30, 200, 150)


# Text.


def test_a_font_from_a_file_is_scaled_justified_and_turned():
    graphics, adapter = start()
    font = graphics.installuserfont(FILE)
    graphics.settextstyle(font, bgi.HORIZ_DIR, 4)
    # B is a box of 10 x 21 that takes 14, in a font that is 31 high.
    assert (font, graphics.textwidth("BB"), graphics.textheight("BB")) == (11, 28, 31)
    graphics.outtextxy(100, 100, "BB")
    assert ink_box(adapter) == (100, 110, 124, 131)
    graphics.cleardevice()
    graphics.settextstyle(font, bgi.VERT_DIR, 4)
    graphics.setusercharsize(2, 1, 1, 3)
    graphics.settextjustify(bgi.RIGHT_TEXT, bgi.BOTTOM_TEXT)
    graphics.outtextxy(100, 100, "BB")
    assert ink_box(adapter) == (93, 52, 100, 100)


def test_one_of_borlands_fonts_replaces_ours_when_it_is_registered():
    graphics, _ = start()
    assert graphics.registerbgifont(FILE.replace(b"TEST", b"GOTH")) == bgi.GOTHIC_FONT
    graphics.settextstyle(bgi.GOTHIC_FONT, bgi.HORIZ_DIR, 7)
    assert graphics.textwidth(b"AB") == 66
    with pytest.raises(BadFile, match=r"GOTH\.CHR, offset"):
        graphics.registerbgifont(FILE[:140], "GOTH.CHR")


@pytest.mark.parametrize("direction", [bgi.HORIZ_DIR, bgi.VERT_DIR])
@pytest.mark.parametrize("font", [bgi.DEFAULT_FONT, bgi.TRIPLEX_FONT, bgi.SMALL_FONT])
def test_text_is_read_while_its_page_shows_and_until_it_is_erased(font, direction):
    graphics, adapter = start("VGAMED")
    graphics.settextstyle(font, direction, 2)
    graphics.setactivepage(1)
    graphics.outtextxy(100, 100, "Grüße")
    assert texts(adapter) == []
    graphics.setvisualpage(1)
    assert texts(adapter) == ["Grüße"]
    graphics.setcolor(bgi.BLACK)
    graphics.outtextxy(100, 100, "Grüße")
    assert texts(adapter) == []


@pytest.mark.parametrize("font", [bgi.DEFAULT_FONT, bgi.SANS_SERIF_FONT])
def test_a_line_written_in_parts_is_read_as_one(font):
    graphics, adapter = start()
    graphics.settextstyle(font, bgi.HORIZ_DIR, 1)
    for score in "10", "7":
        graphics.cleardevice()
        for part in "Score:", " ", score:
            graphics.outtext(part)
        assert texts(adapter) == [f"Score: {score}"]


def test_only_the_characters_that_were_drawn_are_read():
    graphics, adapter = start()
    graphics.outtextxy(-3, 0, "ABC")
    graphics.settextstyle(bgi.DEFAULT_FONT, bgi.VERT_DIR, 1)
    graphics.outtextxy(100, -3, "DEF")
    assert Canvas(adapter).labels() == [("BC", (5, 0, 20, 7)), ("DE", (92, 5, 99, 20))]


def test_a_script_expects_and_clicks_the_text(monkeypatch):
    async def program(session):
        graphics = Graphics(session.pc.adapter, "VGAMED")
        graphics.settextstyle(bgi.TRIPLEX_FONT, bgi.HORIZ_DIR, 4)
        session.controls.start_mouse()
        graphics.outtextxy(300, 200, "Play")
        while True:
            click = await session.controls.next()
            graphics.outtextxy(0, 0, "Hit" if 300 < click.x < 380 and 200 < click.y < 240 else "Missed")

    programs.install(monkeypatch, program)
    pc = retro.boot("toy")
    pc.expect("Play")
    pc.click("Play")
    pc.expect("Hit")


# Bad arguments.


@pytest.mark.parametrize(
    ("call", "arguments", "code"),
    [
        ("setviewport", (0, 0, 640, 479, 1), bgi.grError),
        ("setviewport", (9, 0, 8, 479, 1), bgi.grError),
        ("setlinestyle", (5, 0, 1), bgi.grError),
        ("setfillstyle", (13, 1), bgi.grError),
        ("setfillpattern", (bytes(8), 16), bgi.grError),
        ("settextjustify", (3, 0), bgi.grError),
        ("setpalette", (16, 0), bgi.grError),
        ("settextstyle", (11, 0, 1), bgi.grInvalidFontNum),
    ],
)
def test_a_setting_out_of_range_changes_nothing_and_leaves_a_code(call, arguments, code):
    graphics, _ = start()
    getters = ["getviewsettings", "getlinesettings", "getfillsettings", "getfillpattern", "gettextsettings"]
    before = [getattr(graphics, name)() for name in [*getters, "getpalette"]]
    getattr(graphics, call)(*arguments)
    assert [getattr(graphics, name)() for name in [*getters, "getpalette"]] == before
    assert (graphics.graphresult(), graphics.graphresult()) == (code, bgi.grOk)


@pytest.mark.parametrize(
    ("call", "arguments", "message"),
    [
        ("setgraphmode", ("HERCMONOHI",), "no BGI mode 'HERCMONOHI' here; there are CGAC0"),
        ("setgraphmode", (3,), r"driver 9 has no mode 3; it has VGALO \(0\)"),
        ("getmoderange", (7,), "no BGI driver 7"),
        ("setactivepage", (1,), "VGAHI has no page 1"),
        ("line", (0, 0, "5", 5), "a number here, not '5'"),
        ("circle", (0, float("nan"), 5), "a finite number here, not nan"),
        ("circle", (0, 0, -5), "cannot be -5"),
        ("fillpoly", (3, [1, 2, 3, 4]), "3 points takes 6 numbers, but has 4"),
        ("drawpoly", (3,), "a list of points, not 3"),
        ("setfillpattern", ([1, 2], 1), "8 bytes, not 2"),
        ("putimage", (0, 0, b"\7\0\1\0abc", 0), "8 x 2 in 16 colours takes 12 bytes, but its buffer has 7"),
        ("putimage", (0, 0, bytes(8), 5), "no operation 5"),
        ("getimage", (0, 0, 30000, 30000), "30001 x 30001 is larger than the screen"),
        ("outtext", (12,), "a string here, not 12"),
        ("setusercharsize", (1, 0, 1, 1), "cannot scale by 1/0"),
        ("installuserfont", ("TRIP.CHR",), "from its file's bytes, not from 'TRIP.CHR'"),
    ],
)
def test_what_cannot_be_done_is_named(call, arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        getattr(start()[0], call)(*arguments)


def test_a_control_code_in_a_text_is_drawn_as_its_picture():
    pictures = []
    for text in ("\x18", b"\x18", "\N{UPWARDS ARROW}", "?"):
        adapter = Adapter()
        Graphics(adapter).outtextxy(0, 0, text)
        pictures.append(adapter.picture().tobytes())
    assert pictures[0] == pictures[1] == pictures[2] != pictures[3]
