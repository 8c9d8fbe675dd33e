"""The devices wired together, and the scheduler."""

import asyncio

import numpy as np
import pytest

from mouse import Stick
from retro.machine.inputs import KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.machine.keyboard import Leds
from retro.machine.keys import CODES
from retro.machine.speaker import Tone
from tests.support import bare_pc


@pytest.fixture
def pc():
    machine = bare_pc()
    yield machine
    machine.stop()


def run_until_idle(pc, last=10**9):
    """Run the machine, and return the frames that had to be run."""
    frames = []
    while (due := pc.due) is not None and due <= last:
        pc.run_frame(due)
        frames.append(due)
    return frames


def record_inputs(pc, look):
    """Start a program that notes something at each input."""
    seen = []

    async def program():
        while True:
            await pc.halt()
            seen.append(look())

    pc.start(program())
    pc.run_frame(0)
    return seen


def test_frames_in_which_nothing_is_due_are_jumped_over(pc):
    async def program():
        await pc.sleep(1_000_000)
        await pc.sleep(0)
        await pc.sleep(np.uint8(200))

    pc.start(program())
    assert run_until_idle(pc) == [0, 1_000_000, 1_000_001, 1_000_201]
    assert not pc.running


def test_input_ends_a_halt_but_not_a_sleep(pc):
    async def program():
        await pc.sleep(10)
        await pc.halt(10, idle=False)
        await pc.halt(10)
        await pc.halt()

    pc.start(program())
    states = []
    for frame, inputs in ((0, []), (5, [PointAt(1, 1)]), (10, []), (12, [PointAt(2, 2)]), (22, [])):
        states.append((pc.run_frame(frame, inputs), pc.due, pc.waiting))
    assert states == [(True, 10, False), (False, 10, False), (True, 20, False), (True, 22, True), (True, None, True)]


def test_the_program_runs_after_each_input_so_a_short_click_is_seen(pc):
    seen = record_inputs(pc, lambda: (pc.mouse.pixel, pc.mouse.buttons))
    pc.run_frame(1, [PointAt(9, 16), MouseButton(1, True), MouseButton(1, False), TurnWheel(0, 1)])
    assert seen == [((9, 16), 0), ((9, 16), 2), ((9, 16), 0), ((9, 16), 0)]


def test_a_background_task_runs_only_inside_its_block(pc):
    log = []

    async def blinker():
        try:
            while True:
                log.append(pc.frame)
                await pc.sleep(4)
        finally:
            log.append("closed")

    async def program():
        with pc.background(blinker()):
            await pc.halt(10)
        await pc.sleep(20)

    pc.start(program())
    assert run_until_idle(pc, 4) == [0, 4]
    assert pc.waiting, "blinking does not keep a game from waiting"
    assert run_until_idle(pc) == [8, 10, 30]
    assert log == [0, 4, 8, "closed"]


def test_stopping_closes_every_task(pc):
    closed = []

    async def task(name):
        try:
            await pc.halt()
        finally:
            closed.append(name)

    async def program():
        with pc.background(task("back")):
            await task("main")

    pc.start(program())
    pc.run_frame(0)
    pc.stop()
    assert (closed, pc.running, pc.due) == (["main", "back"], False, None)


def test_a_fault_in_a_task_comes_out_and_a_game_can_await_only_its_machine(pc):
    async def faulty():
        raise KeyError("mine")

    async def program():
        with pc.background(faulty()):
            await pc.halt()

    pc.start(program())
    with pytest.raises(KeyError, match="mine"):
        pc.run_frame(0)
    pc.start(asyncio.sleep(0))
    with pytest.raises(TypeError, match="only its machine"):
        pc.run_frame(1)


@pytest.mark.rule("HW-32", "HW-34")
def test_a_repeat_wakes_the_program_and_a_tune_does_not(pc):
    seen = record_inputs(pc, lambda: pc.frame)
    pc.run_frame(1, [KeyDown(CODES["Space"])])
    pc.speaker.play([(440, 5)])
    assert (run_until_idle(pc, 50), seen) == ([6, 36, 42, 48], [1, 36, 42, 48])


@pytest.mark.rule("HW-33", "HW-34")
def test_ports_reach_their_devices(pc):
    writes = [(0x60, 0xED), (0x60, 4), (0x43, 0xB6), (0x42, 1), (0x42, 2), (0x61, 3), (0x3C6, 0x55), (0x378, 1)]
    for port, value in np.array(writes, np.uint16):
        pc.out(port, value)
    assert [pc.inp(port) for port in (0x60, 0x61, 0x3C6, 0x378)] == [0xFA, 3, 0x55, 0xFF]
    assert (pc.keyboard.leds, pc.speaker.divisor) == (Leds(caps=True), 0x201)


@pytest.mark.rule("HW-15", "HW-34")
def test_the_teletypes_bell_is_the_speakers(pc):
    pc.adapter.int10(0x0E07)
    assert pc.speaker.commands == [Tone(1331)]


@pytest.mark.rule("HW-10", "HW-30", "HW-31")
def test_any_port_read_is_a_microsecond_and_a_frame_begins_with_its_retrace(pc):
    for frame in (0, 7):
        pc.run_frame(frame, [MoveStick(1, -100, 0, 2)])
        pc.out(0x201, 0)
        assert [pc.inp(0x3DA) & 8 for _ in range(23)] == [8] * 23
        assert [pc.inp(0x201) for _ in range(40)] == [0x7F] + [0x7B] * 39
        assert [pc.inp(0x3DA) & 8 for _ in range(2)] == [8, 0]


@pytest.mark.rule("HW-35")
def test_keys_stand_in_for_the_stick(pc):
    pc.use_keys_as_stick()
    seen = record_inputs(pc, lambda: pc.game_port.sticks[0])
    left, right, up, enter, esc = (CODES[name] for name in ("Left", "Right", "Up", "Enter", "Esc"))
    pc.run_frame(1, [KeyDown(left), KeyDown(up), KeyDown(right), KeyUp(left), KeyDown(enter), KeyDown(esc)])
    assert seen == [(-100, 0, 0), (-100, -100, 0), (0, -100, 0), (100, -100, 0), (100, -100, 1), (100, -100, 1)]
    assert [key.name for key in pc.keyboard.buffer] == ["Esc"]


@pytest.mark.rule("HW-35")
def test_a_key_held_when_the_stick_is_plugged_in_stops_repeating_when_let_go(pc):
    record_inputs(pc, lambda: None)
    pc.run_frame(1, [KeyDown(CODES["Enter"])])
    pc.use_keys_as_stick()
    pc.run_frame(2, [KeyUp(CODES["Enter"])])
    assert (pc.due, pc.game_port.sticks) == (None, [Stick(), None])
