import numpy as np
import pytest

from retro.machine import keys
from retro.machine.inputs import KeyDown
from retro.machine.keyboard import Keyboard, Leds
from retro.machine.keys import CODES

KEYPAD_0, KEYPAD_8 = 0x52, 0x48


@pytest.fixture
def beeps():
    return []


@pytest.fixture
def keyboard(beeps):
    return Keyboard(lambda: beeps.append(1))


def code(key):
    return key if isinstance(key, int) else keys.code_of_name(key) or keys.code_of_character(key)


def hold(keyboard, *held):
    for key in held:
        keyboard.press(KeyDown(code(key)), 0, 70)


def type_chord(keyboard, *chord):
    hold(keyboard, *chord)
    for key in reversed(chord):
        keyboard.release(code(key))


def sent(keyboard):
    codes = []
    while keyboard.inp(0x64) & 1:
        codes.append(keyboard.inp(0x60))
    return bytes(codes).hex(" ")


@pytest.mark.rule("HW-32")
def test_make_and_break_codes(keyboard):
    type_chord(keyboard, "Shift", "a")
    type_chord(keyboard, "Up")
    keyboard.release(code("b"))
    assert sent(keyboard) == "2a 1e 9e aa e0 48 e0 c8"
    assert keyboard.inp(0x60) == 0xC8


WORDS = """
    a 1E61  Shift+a 1E41  Ctrl+a 1E01  Alt+a 1E00  1 0231  Shift+1 0221  Alt+1 7800  Alt+= 8300  Ctrl+2 0300
    Ctrl+6 071E  Ctrl+- 0C1F  Ctrl+[ 1A1B  Ctrl+\\ 2B1C  Esc 011B  Ctrl+Esc 011B  Space 3920  Shift+Space 3920
    Enter 1C0D  Ctrl+Enter 1C0A  Backspace 0E08  Ctrl+Backspace 0E7F  Tab 0F09  Shift+Tab 0F00  Ctrl+Tab 9400
    Alt+Tab A500  F1 3B00  Shift+F1 5400  Ctrl+F1 5E00  Alt+F10 7100  F11 8500  Shift+F12 8800  Ctrl+F11 8900
    Alt+F12 8C00  Up 48E0  Delete 53E0  Ctrl+Left 73E0  Ctrl+PageUp 84E0  Ctrl+Up 8DE0  Alt+Home 9700  Alt+Delete A300
""".split()  # noqa: SIM905


@pytest.mark.rule("HW-32")
@pytest.mark.parametrize(("chord", "word"), list(zip(WORDS[::2], WORDS[1::2], strict=True)))
def test_the_bios_gives_scan_code_and_character(keyboard, chord, word):
    type_chord(keyboard, *chord.split("+"))
    assert [keyboard.int16(ax).ax for ax in (0x1100, 0x1000, 0x1000)] == [int(word, 16), int(word, 16), 0]


@pytest.mark.rule("HW-36")
@pytest.mark.parametrize("chord", ["F11", "Ctrl+Up", "Ctrl+Tab", "Alt+Esc", "Alt+Enter", "Alt+;", "Alt+Home", "Ctrl+1"])
def test_the_old_functions_drop_what_the_old_keyboard_lacked(keyboard, chord):
    type_chord(keyboard, *chord.split("+"))
    type_chord(keyboard, "a")
    assert keyboard.peek_key().name == chord
    assert [keyboard.int16(ax).ax for ax in (0x0100, 0x0000, 0x1000)] == [0x1E61, 0x1E61, 0]


@pytest.mark.rule("HW-36")
@pytest.mark.parametrize(("key", "ax"), [("Ctrl", 0x0104), ("RightCtrl", 0x0404), ("RightAlt", 0x0808)])
def test_function_12h_tells_left_from_right(keyboard, key, ax):
    hold(keyboard, key)
    assert keyboard.int16(0x1200).ax == ax


def test_keys_have_the_names_that_scripts_use(keyboard):
    for chord in ("s", "Shift+s", "RightCtrl+s", "Alt+x", "Shift+Tab", "return", "Shift+/"):
        type_chord(keyboard, *chord.split("+"))
    assert [key.name for key in keyboard.buffer] == ["S", "S", "Ctrl+S", "Alt+X", "Shift+Tab", "Enter", "?"]


@pytest.mark.rule("HW-32")
def test_the_users_layout_gives_the_character_and_the_place_gives_the_scan_code(keyboard):
    keyboard.press(KeyDown(0x10, "a"), 0, 70)
    keyboard.press(KeyDown(0x03, "é"), 0, 70)
    assert [key.word for key in keyboard.buffer] == [0x1061, 0x0382]


@pytest.mark.rule("HW-32")
def test_the_sixteenth_key_is_lost_with_a_beep(keyboard, beeps):
    for letter in "abcdefghijklmnop":
        type_chord(keyboard, letter)
    assert ("".join(key.character for key in iter(keyboard.read_key, None)), beeps) == ("abcdefghijklmno", [1])


@pytest.mark.rule("HW-32")
@pytest.mark.parametrize("rate", [60, 70])
def test_a_held_key_repeats_after_half_a_second_109_times_in_ten(keyboard, rate):
    keyboard.press(KeyDown(code("a")), 100, rate)
    frames = []
    while keyboard.due < 100 + rate // 2 + 10 * rate:
        frames.append(keyboard.due)
        keyboard.buffer.clear()
        keyboard.repeat(rate)
        assert keyboard.read_key().name == "A"
    assert (frames[0], len(frames)) == (100 + rate // 2, 109)


@pytest.mark.rule("HW-32")
def test_only_the_last_key_down_repeats(keyboard):
    hold(keyboard, "a", "b", "c")
    keyboard.release(code("a"))
    keyboard.repeat(70)
    keyboard.release(code("c"))
    assert ([key.name for key in keyboard.buffer], keyboard.due) == (["A", "B", "C", "C"], None)


@pytest.mark.rule("HW-33")
@pytest.mark.parametrize(
    ("key", "bit", "stays"),
    [
        *[(key, bit, False) for bit, key in enumerate(("RightShift", "Shift", "Ctrl", "Alt"))],
        *[(key, bit, True) for bit, key in enumerate(("ScrollLock", "NumLock", "CapsLock", "Insert"), 4)],
        ("RightAlt", 3, False),
        (KEYPAD_0, 7, True),
    ],
)
def test_shift_flags(keyboard, key, bit, stays):
    hold(keyboard, key)
    keyboard.repeat(70)
    assert keyboard.int16(0x0200).al == 1 << bit
    keyboard.release(code(key))
    assert keyboard.shift_flags == stays << bit
    type_chord(keyboard, key)
    assert keyboard.shift_flags == 0


@pytest.mark.rule("HW-33")
def test_the_locks_light_up_and_shift_undoes_them(keyboard):
    type_chord(keyboard, KEYPAD_8)
    type_chord(keyboard, "CapsLock")
    type_chord(keyboard, "NumLock")
    for chord in (["a"], ["Shift", "a"], ["1"], [KEYPAD_0], ["Shift", KEYPAD_8], ["Up"]):
        type_chord(keyboard, *chord)
    assert [key.word for key in keyboard.buffer] == [0x4800, 0x1E41, 0x1E61, 0x0231, 0x5230, 0x4800, 0x4800]
    assert (keyboard.leds, keyboard.shift_flags) == (Leds(num=True, caps=True), 0x60)


@pytest.mark.rule("HW-33")
@pytest.mark.parametrize(("bits", "leds"), [(1, Leds(scroll=True)), (2, Leds(num=True)), (4, Leds(caps=True))])
def test_command_ed_lights_the_lamps_and_leaves_the_locks(keyboard, bits, leds):
    keyboard.out(bits)
    assert keyboard.leds == Leds()
    for value in np.array([0xED, bits], np.uint8):
        keyboard.out(value)
        assert sent(keyboard) == "fa"
    assert (keyboard.leds, leds.bits, keyboard.shift_flags) == (leds, bits, 0)
    keyboard.set_leds(Leds(True, True, True))
    assert keyboard.leds.bits == 7
    keyboard.press(KeyDown(CODES["NumLock"]), 0, 70)
    assert keyboard.leds == Leds(num=True)
