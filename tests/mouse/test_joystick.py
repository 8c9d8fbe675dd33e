import numpy as np
import pytest

from mouse import GamePort, Stick

pytestmark = pytest.mark.rule("HW-30", "HW-31")


def plugged(a, b=None):
    port = GamePort()
    port.sticks = [a, b]
    return port


def counts(port, most=2000):
    """The polling loop of every DOS game."""
    port.out(0)
    reads = [port.inp() for _ in range(most)]
    return [sum(read >> bit & 1 for read in reads) for bit in range(4)]


def test_each_bit_falls_after_24_microseconds_and_11_for_a_thousand_ohms():
    port = plugged(Stick(-100, 0), Stick(100, 50))
    assert port.inp() == 0xF0
    assert counts(port) == counts(port) == [24, 574, 1124, 849]


def test_with_no_stick_the_bits_never_fall():
    assert counts(plugged(None, Stick(-999, 999))) == [2000, 2000, 24, 1124]
    assert GamePort().inp() == 0xFF


def test_a_pulse_is_over_by_the_next_frame():
    port = plugged(Stick(), Stick())
    port.out()
    assert port.inp() == 0xFF
    port.end_frame()
    assert port.inp() == 0xF0


@pytest.mark.parametrize(("a", "b", "bits"), [(0, 0, 0xF0), (1, 0, 0xE0), (2, 0, 0xD0), (0, 1, 0xB0), (3, 2, 0x40)])
def test_a_pressed_button_reads_0(a, b, bits):
    port = plugged(Stick(buttons=a), Stick(buttons=b))
    assert port.inp() == port.int15(0x8400, dx=0).al == bits


def test_the_bios_gives_four_axes():
    r = plugged(Stick(-100, 0), Stick(100, 50)).int15(0x8400, dx=1)
    assert (r.ax, r.bx, r.cx, r.dx) == (6, 143, 281, 212)
    r = plugged(Stick()).int15(0x8400, dx=1)
    assert (r.cx, r.dx) == (0, 0)
    assert GamePort().int15(0x8400, dx=2).ah == 0x86


def test_a_direction_needs_half_the_travel():
    assert [Stick(x, -x).direction for x in (-50, -49, 49, 50)] == [(-1, 1), (0, 0), (0, 0), (1, -1)]


@pytest.mark.filterwarnings("error")
def test_numpy_integers_will_do():
    stick = Stick(*np.array([100, -100, 3], np.int8))
    assert (stick.direction, counts(plugged(stick, stick))) == ((1, -1), [1124, 24, 1124, 24])
