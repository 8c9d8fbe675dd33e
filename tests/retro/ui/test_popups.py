"""Pop-ups and the text helpers that they use, on a machine with no game."""

from pathlib import Path

import pytest

from games.stratsys.rules.game import StratSys
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from retro.ui.popups import Popups
from retro.ui.widgets import Style, fit

ITEMS = [f"Item {n}" for n in range(30)]
CHOICES = [("Red", "R"), ("Green", "G"), ("Blue", "B")]


def opened(ask, style=None, mode=0x12):
    """A machine that shows the pop-up, the list that its answer will be put in, and the picture under it."""
    answers = []

    async def program(session):
        session.pc.adapter.set_mode(mode)
        session.controls.start_mouse()
        screen = session.pc.screen
        screen.clear(3)
        screen.text(*screen.rect.centre, "Under", 14)
        await session.controls.next()
        answers.append(await ask(Popups(session, style or Style())))
        while True:
            await session.controls.next()

    port = Port("Pop-ups", "", StratSys, program, Path(), "")
    pc = Driver(LiveRun(port, Launch(port.name, "", True, 1, ()), catalogue.find(port, None)))
    before = pc.frame()
    pc.key("Space")
    return pc, answers, before


def press(pc, keys):
    for key in keys.split():
        pc.key(key)


@pytest.mark.parametrize(("key", "answer"), [("g", 1), ("Enter", 0), ("Space", 0), ("Esc", 2)])
def test_a_choice_by_key(key, answer):
    pc, answers, _ = opened(lambda popups: popups.choose("Colour", "Which?", CHOICES))
    press(pc, f"X {key}")
    assert answers == [answer]


def test_a_choice_by_mouse():
    pc, answers, _ = opened(lambda popups: popups.choose("Colour", "Which?", CHOICES))
    pc.click(0, 0)
    pc.click("Green")
    assert answers == [1]


@pytest.mark.parametrize("mode", [0x12, 0x0D])
@pytest.mark.parametrize(
    "ask",
    [
        lambda popups: popups.tell("Long", "word " * 999),
        lambda popups: popups.ask_text("Name", "Type it:", "", 8, "AB"),
        lambda popups: popups.pick("List", ["x" * 99, *ITEMS]),
    ],
    ids=["tell", "ask_text", "pick"],
)
def test_it_fits_the_screen_and_puts_back_what_was_under_it(ask, mode):
    pc, answers, before = opened(ask, mode=mode)
    picture = pc.frame()
    assert "Under" not in pc.text()
    assert (picture[0] == 3).all()
    assert (picture[:, 0] == 3).all()
    pc.rclick(0, 0)
    assert answers == [None]
    assert (pc.frame() == before).all()
    assert pc.text() == ["Under"]


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ("Enter", "CAB"),
        ("b a Enter", "BA"),
        ("Backspace c Enter", "CAC"),
        ("a x Space Tab b b b b Enter", "ABBB"),
        ("a Backspace Backspace Enter c Enter", "C"),
        ("a Esc", None),
    ],
)
def test_typing_a_name(keys, answer):
    pc, answers, _ = opened(lambda popups: popups.ask_text("Name", "Type it:", "CAB", 4, "ABC"))
    press(pc, keys)
    assert answers == [answer]


@pytest.mark.parametrize(
    ("keys", "answer"),
    [("Up", 0), ("Down Down", 2), ("PageDown PageDown PageUp", 8), ("End Down", 30), ("End Home", 0), ("z", 30)],
)
def test_picking_by_key(keys, answer):
    pc, answers, _ = opened(lambda popups: popups.pick("List", [*ITEMS, "Zebra"]))
    press(pc, f"{keys} Enter")
    assert answers == [answer]


def test_picking_far_down_a_long_list_by_mouse():
    pc, answers, _ = opened(lambda popups: popups.pick("List", ITEMS))
    assert "Item 8" not in pc.text()
    for _ in range(8):
        pc.scroll("down")
    assert "Item 8" in pc.text()
    pc.click(390, 298)  # the foot of the scroll bar
    pc.click("Item 29")
    assert answers == [29]


@pytest.mark.parametrize(
    ("colours", "title", "text"), [((15, 1, 4), 15, 15), ((15, 1, 14), 1, 15), ((7, 7, 7), 0, 0), ((1, 1, 0), 15, 15)]
)
def test_title_and_text_can_be_read_in_any_colours(colours, title, text):
    style = Style(**dict(zip(("text", "background", "border"), colours, strict=True)))
    pc, _, _ = opened(lambda popups: popups.tell("█" * 9, "█" * 9), style)
    assert pc.frame()[[203, 233], 320].tolist() == [title, text]


@pytest.mark.parametrize(("columns", "text"), [(9, "Old guard"), (8, "Old gu.."), (6, "Old.."), (1, "O"), (0, "")])
def test_text_that_is_cut_shows_it(columns, text):
    assert fit("Old guard", columns) == text
