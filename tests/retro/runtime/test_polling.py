"""Scripts and `retro.boot` reach a program that polls and sleeps, and never hang on one that only sleeps."""

import pytest

import retro
from retro.machine.polls import BusyLoop
from retro.recording.file import Recording
from tests.retro.programs import install, rolling
from tests.support import cli


def test_a_step_ends_at_the_first_poll_that_finds_nothing(monkeypatch):
    install(monkeypatch, rolling())
    pc = retro.boot("toy")
    assert pc.frames == 0
    pc.key("a")  # It comes in frame 1, is read in frame 3, and the poll of frame 6 finds nothing.
    assert (pc.frames, pc.text()) == (6, ["keys:A"])
    pc.wait(10)
    assert pc.frames == 16
    pc.type("b" * 20)
    pc.expect("A" + "B" * 20)
    pc.key("Esc")
    assert not pc.running


@pytest.mark.parametrize(
    ("look", "step"),
    [
        (lambda session: session.pc.keyboard.int16(0x0000).ax, "key a"),
        (lambda session: session.pc.inp(0x60) == 0x1E, "key a"),
        (lambda session: session.controls.poll(), "key a"),
        (lambda session: session.pc.mouse.int33(3).bx & 1, "click 5 5"),
        (lambda session: session.pc.mouse.int33(3).bx & 2, "rclick 5 5"),
        (lambda session: not session.pc.game_port.int15(dx=0).al & 0x10, "joy fire"),
        (lambda session: not session.pc.inp(0x201) & 0x10, "joy fire"),
    ],
)
def test_a_program_that_polls_any_device_sees_a_step_once(monkeypatch, tmp_path, look, step):
    seen = []

    async def program(session):
        while True:
            if look(session):
                seen.append(session.pc.frame)
            await session.pc.sleep(7)

    install(monkeypatch, program)
    (tmp_path / "a.txt").write_text(step)
    assert cli("play", "toy", "--headless", "--script", tmp_path / "a.txt").status == 0
    assert seen == [7]


def test_a_program_that_only_sleeps_ends_a_step_after_10000_frames(monkeypatch):
    async def program(session):
        while True:
            await session.pc.sleep(999)

    install(monkeypatch, program)
    pc = retro.boot("toy")
    assert (pc.frames, pc.running) == (10_000, True)
    pc.wait(5)
    assert pc.frames == 10_005
    pc.key("a")
    assert pc.frames == 20_006


def test_a_loop_that_polls_and_never_sleeps_is_told_so(monkeypatch):
    async def program(session):
        while not session.pc.keyboard.read_key():
            pass

    install(monkeypatch, program)
    with pytest.raises(BusyLoop, match="put a delay into this loop"):
        retro.boot("toy")


def test_a_port_without_turns_is_called_as_its_entry_point(monkeypatch, tmp_path):
    install(monkeypatch, rolling(), "roller")
    retro.boot("roller", record=tmp_path / "a.rec")
    assert Recording(tmp_path / "a.rec").header.launch.game == "roller"
    assert cli("verify", tmp_path / "a.rec").status == 0


def test_the_script_of_a_program_that_both_polls_and_waits_gives_the_same_frames(monkeypatch, tmp_path):
    async def program(session):
        pc = session.pc
        pc.adapter.set_mode(0x13)
        while True:
            await session.controls.next()
            for _ in range(3):
                pc.keyboard.read_key()
                pc.screen.put_pixel(pc.frame, 0, 15)
                await pc.sleep(2)

    install(monkeypatch, program)
    pc = retro.boot("toy", seed=1, record=tmp_path / "a.rec")
    for frames in (20, 1, 20):
        pc.key("a")
        pc.wait(frames)
    (tmp_path / "a.txt").write_text(cli("inspect", tmp_path / "a.rec", "--script").out)
    cli("play", "toy", "--seed", 1, "--headless", "--script", tmp_path / "a.txt", "--record", tmp_path / "b.rec")
    assert cli("diff", tmp_path / "a.rec", tmp_path / "b.rec") == (0, "They show and do the same.\n", "")
