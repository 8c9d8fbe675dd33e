import pytest

from retro.dos import Crt, asc, char
from tests.retro.dos.support import rows, start


def test_text_wraps_and_scrolls_within_the_window():
    crt, pc, _ = start(Crt)
    crt.write("outside")
    crt.window(3, 2, 6, 3)
    crt.write("abcd", "efg")
    assert rows(pc)[:3] == ["outside", "  abcd", "  efg"]
    crt.textbackground(Crt.BLUE)
    crt.write(8)
    assert rows(pc)[:3] == ["outside", "  efg8", ""]
    assert (crt.wherex(), crt.wherey()) == (1, 2)
    assert crt.gettext(2, 3, 3, 3) == b" \x07 \x17"


def test_places_outside_are_ignored():
    crt, _, _ = start(Crt)
    crt.gotoxy(80, 25)
    for x, y in (0, 1), (81, 1), (1, 26):
        crt.gotoxy(x, y)
    crt.window(5, 5, 4, 9)
    crt.window(1, 1, 81, 25)
    assert (crt.wherex(), crt.wherey()) == (80, 25)


def test_control_characters_and_code_page_437():
    crt, pc, _ = start(Crt)
    crt.write("ab\bc\nd\re\a", char(219), "é☺", char(2))
    assert rows(pc)[:2] == ["ac", "e█é\x01\x02"]
    assert pc.speaker.divisor
    assert [asc(char(code)) for code in range(256)] == list(range(256))


def test_colours():
    crt, _, _ = start(Crt)
    crt.textcolor(Crt.YELLOW + Crt.BLINK)
    crt.textbackground(Crt.LIGHTBLUE)
    assert crt.textattr == 0x9E
    crt.textcolor(Crt.RED)
    crt.highvideo()
    assert crt.textattr == 0x1C
    crt.lowvideo()
    assert crt.textattr == 0x14


def test_clearing_inserting_and_deleting():
    crt, pc, _ = start(Crt)
    for word in "aaaa", "bbbb", "cccc", "dddd":
        crt.writeln(word)
    crt.window(1, 1, 3, 3)
    crt.gotoxy(2, 2)
    crt.clreol()
    crt.insline()
    assert rows(pc)[:4] == ["aaaa", "   b", "b  c", "dddd"]
    crt.gotoxy(1, 1)
    crt.delline()
    assert rows(pc)[:4] == ["   a", "b  b", "   c", "dddd"]
    kept = crt.gettext(1, 1, 4, 2)
    crt.clrscr()
    crt.puttext(5, 1, 8, 2, kept)
    assert rows(pc)[:2] == ["   a   a", "   bb  b"]


@pytest.mark.parametrize(("mode", "columns", "lines"), [(Crt.CO40, 40, 25), (Crt.CO80 + Crt.FONT8X8, 80, 50)])
def test_other_text_modes(mode, columns, lines):
    crt, _, machine = start(Crt)
    crt.window(2, 2, 9, 9)
    crt.textmode(mode)
    crt.gotoxy(columns - 2, lines)
    crt.write("wrapped")
    assert (crt.wherex(), crt.wherey()) == (5, lines)
    assert machine.text() == ["wra", "pped"]


def test_what_it_lacks_is_named():
    crt, _, _ = start(Crt)
    with pytest.raises(ValueError, match="no text mode 7"):
        crt.textmode(7)
    with pytest.raises(ValueError, match="1,1 to 81,1 is not a rectangle on the screen of 80 x 25"):
        crt.gettext(1, 1, 81, 1)
    with pytest.raises(ValueError, match="needs 4 bytes"):
        crt.puttext(1, 1, 2, 1, b"a")
    with pytest.raises(ValueError, match="no key 'Lfet'"):
        crt.held("Lfet")


@pytest.mark.parametrize("mode", [0x04, 0x06, 0x0D, 0x10, 0x11, 0x12, 0x13, 0x101])
def test_scripts_read_and_click_text_in_graphics(mode):
    crt, pc, machine = start(Crt)
    pc.adapter.set_mode(mode)
    crt.window(3, 2, 20, 4)
    crt.write("gone\r\nScore ")
    crt.textcolor(Crt.WHITE + Crt.BLINK)
    crt.write(10, "\b", 5, "\r\nQuit\r\n")
    assert machine.text() == ["Score 15", "Quit"]
    machine.click("Quit")
    x, y = pc.mouse.pixel
    assert (x // 8, y // pc.adapter.mode.cell_height) == (4, 2)
    pc.adapter.bios.consoles[0].contents[2 * pc.adapter.mode.cell_height] = 1
    assert machine.text() == ["Score 15"]
    crt.clrscr()
    assert machine.text() == []


def test_a_polling_program_gets_keys_in_two_halves():
    got = []

    async def program(crt):
        while True:
            while not crt.keypressed():
                await crt.delay(5)
            got.append(await crt.readkey())

    _, _, machine = start(Crt, program)
    for name in "Up", "a", "F1", "Esc", "Alt+X", "Ctrl+PageUp":
        machine.key(name)
    machine.type("é")
    assert [asc(key) for key in got] == [0, 72, 97, 0, 59, 27, 0, 45, 0, 132, 130]


def test_held_keys_the_stick_and_the_mouse():
    crt, _, machine = start(Crt)
    for what in "Left", "a", "joy up", "joy fire", "rclick":
        machine.hold(what)
    machine.point(90, 32)
    assert [crt.held(name) for name in ("left", "A", "Right", "b")] == [True, True, False, False]
    assert (crt.joystick(), crt.joystick(1)) == ((0, -100, 1), (0, 0, 0))
    mouse = crt.int33(3)
    assert (mouse.bx, mouse.cx, mouse.dx) == (2, 80, 16)
    crt.clear_keys()
    assert not crt.keypressed()


@pytest.mark.parametrize("mode", [0x03, 0x12])
def test_a_line_is_edited_while_it_wraps_and_scrolls(mode):
    got = []

    async def program(crt):
        crt.int10(mode)
        crt.window(1, 1, 6, 2)
        crt.write("\n>")
        got.append(await crt.readln(8))

    _, _, machine = start(Crt, program)
    machine.type("junk")
    machine.key("Esc")
    machine.type("abcdefghij")
    assert machine.text() == [">abcde", "fgh"]
    for name in "Home", "Backspace", "Delete", "Right", "x", "End", "Left", "Backspace", "F1", "End":
        machine.key(name)
    assert machine.text() == [">bxcde", "fh"]
    machine.key("Enter")
    assert got == ["bxcdefh"]
    assert machine.text() == ["fh"]
