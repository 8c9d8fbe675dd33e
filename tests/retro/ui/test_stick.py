"""The joystick as controls, and pop-ups by stick alone."""

import string
from pathlib import Path

import pytest

from games.stratsys.rules.game import StratSys
from retro.machine.inputs import MoveStick
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from retro.ui.popups import Popups
from retro.ui.stick import Push
from retro.ui.widgets import Style
from vga import FONT_8X8


def booted(ask):
    """A machine that does `ask` again and again, and the list of its answers."""
    answers = []

    async def program(session):
        session.pc.adapter.set_mode(0x0D)
        with session.controls.stick():
            while True:
                answers.append(await ask(session))

    port = Port("Stick", "", StratSys, program, Path(), "")
    return Driver(LiveRun(port, Launch(port.name, "", True, 1, ()), catalogue.find(port, None))), answers


def joy(pc, pushes):
    for push in pushes.split():
        pc.joy(push)


def popups(session):
    return Popups(session, Style(FONT_8X8))


@pytest.mark.rule("SG-90")
def test_the_stick_and_its_keys_give_the_same_pushes():
    pc, pushes = booted(lambda session: session.controls.next())
    joy(pc, "left right up down fire fire2")
    for key in ("Left", "Right", "Up", "Down", "Enter", "Esc"):
        pc.key(key)
    assert [push.name for push in pushes] == ["Left", "Right", "Up", "Down", "Enter", "Esc"] * 2


def test_either_stick_counts_from_half_way():
    pc, pushes = booted(lambda session: session.controls.next())
    for x in (49, 50, -49, -50):
        pc._do(MoveStick(1, x, 0, 0))
    assert pushes == [Push("Right"), Push("Left")]


@pytest.mark.rule("SG-90")
@pytest.mark.parametrize("held", ["joy left", "Left"])
def test_a_held_direction_repeats_after_21_frames_12_times_in_70(held):
    pc, pushes = booted(lambda session: session.controls.next())
    pc.hold(held)
    pc.wait(20)
    assert pushes == [Push("Left")]
    pc.wait(1)
    assert pushes[1:] == [Push("Left", repeat=True)]
    pc.wait(70)
    pc.release(held)
    pc.wait(70)
    assert len(pushes) == 14


def test_no_push_is_lost_while_the_game_sleeps_and_no_repeat_is_stored():
    async def dozing(session):
        control = await session.controls.next()
        await session.pc.sleep(100)
        return control

    pc, pushes = booted(dozing)
    for x, buttons, frames in ((100, 0, 1), (0, 0, 1), (0, 1, 1), (-100, 1, 1), (0, 0, 80)):
        pc._live.advance(frames, [MoveStick(0, x, 0, buttons)])
    pc.wait(500)
    assert pushes == [Push("Right"), Push("Enter", firing=True), Push("Left", firing=True)]


def test_held_fire_is_told_from_a_tap_and_from_a_stroke():
    async def held(session):
        return (await session.controls.next()).name == "Enter" and await session.controls.fire_is_held(30)

    pc, answers = booted(held)
    pc.joy("fire")
    pc.hold("joy fire")
    pc.joy("up")
    pc.release("joy fire")
    pc.hold("joy fire")
    pc.wait(30)
    assert answers == [False, False, False, True]


@pytest.mark.parametrize(("pushes", "answer"), [("fire", 0), ("right fire", 1), ("left fire", 2), ("fire2", 2)])
def test_a_choice(pushes, answer):
    pc, answers = booted(lambda session: popups(session).choose("?", "Which?", [("A", "A"), ("B", "B"), ("C", "C")]))
    joy(pc, pushes)
    assert answers == [answer]


@pytest.mark.parametrize(("pushes", "answer"), [("down fire", 1), ("up fire", 19), ("down right fire", None)])
def test_a_list(pushes, answer):
    pc, answers = booted(lambda session: popups(session).pick("?", list(string.ascii_uppercase[:20])))
    joy(pc, pushes)
    assert answers == [answer]


@pytest.mark.parametrize(
    ("pushes", "answer"),
    [
        ("fire", "OLD"),
        ("right fire", None),
        ("down right fire down fire down down fire", "BO"),
        ("up fire down fire", "OL"),
        ("up fire fire fire down fire down fire up fire", "A"),
    ],
)
def test_a_name(pushes, answer):
    pc, answers = booted(lambda session: popups(session).ask_text("?", "Name:", "OLD", 4, string.ascii_uppercase))
    joy(pc, pushes)
    assert answers == [answer]


def test_typing_brings_the_mark_back_to_ok():
    pc, answers = booted(lambda session: popups(session).ask_text("?", "Name:", "OLD", 4, string.ascii_uppercase))
    pc.joy("down")
    pc.type("abcde")
    pc.key("Enter")
    assert answers == ["ABCD"]
