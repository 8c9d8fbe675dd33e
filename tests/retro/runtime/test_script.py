import numpy as np
import pytest
from PIL import Image

import retro
from retro.machine.inputs import KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.recording.file import Recording
from retro.runtime.script import Script
from tests.support import cli


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def play(steps, *more):
        (tmp_path / "steps.txt").write_text(steps, "utf-8")
        return cli("play", "stratsys", "--headless", "--script", "steps.txt", "--record", "a.rec", *more)

    return play


@pytest.mark.parametrize(
    ("step", "inputs"),
    [
        ("key f2", [KeyDown(0x3C), KeyUp(0x3C)]),
        ("KEY ctrl+Z  # undo", [KeyDown(0x1D), KeyDown(0x2C), KeyUp(0x2C), KeyUp(0x1D)]),
        ("key #", [KeyDown(0x04, "#"), KeyUp(0x04)]),
        ("key +", [KeyDown(0x0D, "+"), KeyUp(0x0D)]),
        ('type "Z#"', [KeyDown(0x2C, "Z"), KeyUp(0x2C), KeyDown(0x04, "#"), KeyUp(0x04)]),
        ("type \u201cé\u201d", [KeyDown(0x56, "é"), KeyUp(0x56)]),
        ("point 5, 6", [PointAt(5, 6)]),
        ("rclick\t9 9", [PointAt(9, 9), MouseButton(1, True), MouseButton(1, False)]),
        ("scroll up", [TurnWheel(0, -1)]),
        ("joy left", [MoveStick(0, -100, 0, 0), MoveStick(0, 0, 0, 0)]),
        ("hold fire\njoy Down", [MoveStick(0, 0, 0, 1), MoveStick(0, 0, 100, 1), MoveStick(0, 0, 0, 1)]),
        ("hold click\nrelease click", [MouseButton(0, True), MouseButton(0, False)]),
        ("hold Left\nrelease left", [KeyDown(0x14B), KeyUp(0x14B)]),
    ],
)
def test_what_a_step_does_to_the_machine(play, tmp_path, step, inputs):
    assert play(step).status == 0
    assert [each for moment in Recording(tmp_path / "a.rec").records() for each in moment.inputs] == inputs


def test_clicking_on_words_expecting_and_shots(play, tmp_path):
    steps = '# a comment\n\nexpect not "Round"\nshot title.png\nclick "Start"\nexpect "Round 1"\n'
    assert play(steps, "--screenshot", "end.png", "--seed", 1).status == 0
    pc = retro.boot("stratsys", seed=1)
    assert np.array_equal(Image.open("title.png").convert("RGB"), pc.rgb())
    pc.click("Start")
    assert np.array_equal(Image.open("end.png"), pc.frame())


def test_only_wait_lets_time_pass(play, tmp_path):
    play("key z\nwait 70")
    assert list(Recording(tmp_path / "a.rec").records())[-1].frame == 71


@pytest.mark.parametrize("step", ['expect "Nothing"', 'expect not "Start"', 'click "Nothing"'])
def test_a_failed_expectation_exits_1_and_still_leaves_its_picture_and_recording(play, tmp_path, step):
    outcome = play(f"wait 1\n{step}", "--screenshot", "end.png")
    assert outcome.status == 1
    assert "steps.txt, line 2: " in outcome.err
    assert "Naval Conquest" in outcome.err
    assert (tmp_path / "end.png").exists()
    assert cli("verify", "a.rec").status == 0


@pytest.mark.parametrize(
    "step",
    [
        "jump",
        "key",
        "key Entre",
        "click 1",
        "click 700 1",
        "type Aran",
        'type "Aran',
        "wait -1",
        "joy on",
        "hold joy on",
    ],
)
def test_a_wrong_step_exits_2_with_its_line(play, step):
    outcome = play(f"wait 1\n{step}")
    assert outcome.status == 2
    assert outcome.err.startswith("retro: steps.txt, line 2: ")
    assert outcome.err.count("\n") == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp437"])
def test_a_script_is_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes('key Enter\r\n\r\n\ttype "é"\r\n\x1a'.encode(encoding))
    assert [step[1:3] for step in Script(tmp_path / "a.txt").steps] == [("key", ("Enter",)), ("type", ("é",))]
