import pytest

from retro.dos import Basic, char, val
from tests.retro.dos.support import rows, start


def test_numbers_zones_and_tabs():
    basic, pc, _ = start(Basic)
    basic.print("a", 5, -3, 0.5, -0.25, 2.0, 1 / 3, 1e10, "z")
    for word in "abcdef":
        basic.print(word, end=",")
    basic.tab(20)
    basic.print("g\th", end=";")
    basic.tab(3)
    basic.print("i", char(28), "j")
    assert rows(pc)[:4] == [
        "a 5 -3  .5 -.25  2  .3333333  1E+10 z",
        "".join(word.ljust(14) for word in "abcde").rstrip(),
        "f                  g    h",
        "  i j",
    ]


def test_the_last_cell_scrolls_nothing_and_a_full_line_leaves_no_blank_one():
    basic, pc, _ = start(Basic)
    basic.print("x" * 80)
    basic.print("y" * 80, "z")
    basic.locate(25, 80)
    basic.print("!", end=";")
    assert rows(pc)[:3] == ["x" * 80, "y" * 80, "z"]
    assert basic.screen_at(25, 80) == ord("!")


def test_an_item_that_does_not_fit_starts_a_new_line():
    basic, pc, _ = start(Basic)
    basic.locate(1, 78)
    basic.print("long")
    assert rows(pc)[:2] == ["", "long"]


def test_the_last_row_scrolls_only_after_view_print():
    basic, pc, _ = start(Basic)
    basic.locate(25, 1)
    basic.print("status", end=";")
    basic.locate(24, 1)
    basic.print("one")
    assert rows(pc)[22:] == ["one", "", "status"]
    basic.view_print()
    basic.locate(25, 7)
    basic.print()
    assert rows(pc)[21:] == ["one", "", "status", ""]
    basic.view_print(23, 24)
    basic.cls()
    assert rows(pc)[21:] == ["one", "", "", ""]
    assert (basic.csrlin(), basic.pos()) == (23, 1)


def test_colour_blinks_and_places_are_rounded_to_even():
    basic, _, _ = start(Basic)
    basic.color(30, 9)
    basic.locate(2.5, 3.5)
    basic.print("a", end=";")
    basic.color(background=4)
    basic.print("b")
    assert [basic.screen_at(2, column, True) for column in (4, 5)] == [0x9E, 0xCE]


@pytest.mark.parametrize(
    ("mode", "columns", "lines", "colour"),
    [(1, 40, 25, 3), (2, 80, 25, 1), (7, 40, 25, 15), (9, 80, 25, 15), (12, 80, 30, 15), (13, 40, 25, 15)],
)
def test_graphics_modes(mode, columns, lines, colour):
    basic, _, machine = start(Basic)
    basic.screen(mode)
    basic.locate(lines, columns - 1)
    basic.print("Hi", end=";")
    basic.screen(mode)
    assert machine.text() == ["Hi"]
    assert machine.frame().max() == colour
    assert (basic.screen_at(lines, columns), basic.screen_at(1, 1)) == (ord("i"), 32)


@pytest.mark.parametrize(("mode", "colours"), [(1, (1, 0)), (7, (14, 1)), (9, (14, 1))])
def test_the_background_of_a_graphics_mode_is_the_whole_screens(mode, colours):
    basic, _, machine = start(Basic)
    basic.screen(mode)
    basic.color(*colours)
    assert machine.rgb()[0, 0].tolist() == [0, 0, 170]


@pytest.mark.parametrize(
    ("mode", "sizes"),
    [(0, [(40, 25), (40, 50), (80, 43), (80, 25)]), (9, [(80, 43), (80, 25)]), (12, [(80, 60), (80, 30)])],
)
def test_width(mode, sizes):
    basic, pc, machine = start(Basic)
    basic.screen(mode)
    for columns, lines in sizes:
        basic.width(columns, lines)
        assert (pc.adapter.mode.columns, pc.adapter.mode.rows) == (columns, lines)
        basic.locate(lines, 1)
        basic.print(lines, end=";")
        assert machine.text() == [str(lines)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda basic: basic.locate(26, 1), "LOCATE's row must be from 1 to 25, not 26"),
        (lambda basic: basic.locate(1, 0.4), "LOCATE's column must be from 1 to 80, not 0.4"),
        (lambda basic: basic.color(32), "COLOR's foreground must be from 0 to 31, not 32"),
        (lambda basic: basic.view_print(5, 4), "VIEW PRINT's bottom must be from 5 to 25, not 4"),
        (lambda basic: basic.screen(3), "there is no SCREEN 3"),
        (lambda basic: basic.width(80, 60), "there is no WIDTH 80, 60; this mode has 40 or 80 by 25 or 43 or 50"),
        (lambda basic: basic.print(end="!"), "not with '!'"),
    ],
)
def test_an_illegal_argument_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(start(Basic)[0])


def test_input_and_keys():
    got = []

    async def program(basic):
        got.append(await basic.input_number("Speed? "))
        got.append(await basic.input("Name: "))
        got.append(await basic.wait_key())
        got.append(basic.inkey())

    basic, pc, machine = start(Basic, program)
    assert basic.int10(0x0300).cx == 0x0607
    machine.type("fast\n 1.5e1\nZoë, Jr\n")
    machine.key("Left")
    assert got == [15, "Zoë, Jr", "\0K", ""]
    assert rows(pc)[:5] == ["Speed? fast", "", "Redo from start", "Speed?  1.5e1", "Name: Zoë, Jr"]
    assert basic.int10(0x0300).cx == 0x2000


def test_val():
    assert [val(text) for text in ("", "x", " -1 2.5kg", "1D2", ".5e")] == [0, 0, -12.5, 100, 0.5]
