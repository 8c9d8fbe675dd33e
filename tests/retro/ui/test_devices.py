"""The pad as a mouse, the on-screen keyboard, and the guard between screens."""

import pytest

import retro
from mouse import RIGHT
from retro.machine.keyboard import Key
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from retro.runtime.script import Script
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from retro.ui.controls import Click, Hover
from retro.ui.devices import start_devices
from retro.ui.help import HelpPage, show_help
from retro.ui.popups import Popups
from retro.ui.widgets import Style
from tests.devices import Pad
from vga import FONT_8X8

CHOICES = [("Red", "R"), ("Green", "G"), ("Blue", "B")]
ITEMS = [f"Item {n}" for n in range(30)]


def machine(ask=None, devices=True):
    """A machine of 320 x 200 that lists its controls. After the first it awaits `ask`, and lists the answer."""
    got = []

    async def program(session):
        session.pc.adapter.set_mode(0x0D)
        start_devices(session) if devices else session.controls.start_mouse()
        for x, y, text in ((8, 8, "One"), (200, 8, "Two"), (200, 180, "Three")):
            session.pc.screen.text(x, y, text, 15, FONT_8X8)
        while True:
            control = await session.controls.next()
            if not isinstance(control, Hover):
                got.append(control.name if isinstance(control, Key) else control)
                if ask and len(got) == 1:
                    got.append(await ask(Popups(session, Style(FONT_8X8))))

    port = Port("Devices", "", None, program, program_name="devices")
    return Driver(LiveRun(port, Launch(port.name, "", True, 1, ()), catalogue.find(port, None))), got


def choose(popups):
    return popups.choose("Colour", "Which?", CHOICES)


def run(pc, tmp_path, steps):
    (tmp_path / "steps.txt").write_text("wait 1\n" + steps.replace("; ", "\n"))
    Script(tmp_path / "steps.txt").run(pc)


def joy(pc, pushes):
    for push in pushes.split():
        pc.joy(push)


def test_taps_jump_between_texts_and_step_elsewhere():
    pc, got = machine()
    pc.point(100, 12)
    joy(pc, "left fire right fire down fire")
    assert got == [Click(20, 12), Click(212, 12), Click(220, 184)]
    Pad(pc).point(100, 100)
    joy(pc, "right right down fire2")
    assert got[3:] == [Click(104, 102, RIGHT)]


def test_a_tap_with_fire_2_down_jumps_from_anywhere_and_clicks_nothing():
    pc, got = machine()
    Pad(pc).point(210, 100)
    joy(pc, "up")
    assert Pad(pc).pointer == (210, 98)
    pc.hold("joy fire2")
    pc.joy("up")
    pc.release("joy fire2")
    assert (Pad(pc).pointer, got) == ((212, 12), [])


def test_a_held_stick_speeds_up_and_half_a_push_is_slower():
    def strides(push):
        pc, _ = machine()
        pc.point(0, 100)
        pc.stick("B", push, 0)
        places = [pc.wait(25) or Pad(pc).pointer[0] for _ in range(2)]
        return places[0], places[1] - places[0]

    (first, second), (_, gentle) = strides(100), strides(50)
    assert 0 < 3 * first < second
    assert 0 < 3 * gentle < second


def test_fire_is_held_to_drag():
    pc, got = machine()
    pc.hold("joy fire")
    pc.hold("joy down")
    pc.wait(30)
    assert (got, pc._pc.mouse.buttons) == ([Click(160, 100)], 1)
    assert Pad(pc).pointer[1] > 110
    pc.release("joy fire")
    assert pc._pc.mouse.buttons == 0


def test_an_idle_pad_costs_no_frames():
    pc, _ = machine()
    joy(pc, "left fire fire2")
    assert pc._pc.due is None


def test_a_port_that_does_not_ask_gets_none_of_it():
    pc, got = machine(choose, devices=False)
    joy(pc, "left fire")
    assert (got, Pad(pc).pointer) == ([], (160, 100))
    before = pc.frames
    pc.key("Enter")
    pc.key("Enter")
    assert (got, pc.frames - before) == (["Enter", 0], 2)


def test_a_pad_presses_any_key_and_leaves_the_screen_as_it_was():
    pc, got = machine()
    before, names = pc.frame(), ["A", "Enter", "Ctrl+S", "Shift+Tab", "Left", "F1", "?", "PageUp", "Esc"]
    for name in names:
        Pad(pc).key(name)
    assert got == names
    assert (pc.frame() == before).all()
    assert Pad(pc).pointer == (160, 100)


def test_the_keyboard_stays_open_for_a_cursor_key():
    pc, got = machine()
    pc.hold("joy fire2")
    pc.wait(40)
    pc.release("joy fire2")
    Pad(pc).click("→")
    joy(pc, "fire fire fire2")
    assert got == ["Right"] * 3
    pc.expect("Shift", False)


@pytest.mark.parametrize(
    ("ask", "pushes", "answer"),
    [
        (choose, "right right left fire", 1),
        (choose, "fire2", 2),
        (lambda popups: popups.pick("List", ITEMS), "down down fire", 2),
        (lambda popups: popups.pick("List", ITEMS), "right down down down fire left fire", 29),
        (lambda popups: popups.ask_text("Name", "Name:", "OLD", 8, "ABC"), "fire", "OLD"),
        (lambda popups: popups.ask_text("Name", "Name:", "", 8, "ABC"), "up fire right fire down fire", "AB"),
        (lambda popups: show_help(popups, [HelpPage("Rules", "None.")]), "fire fire", None),
    ],
)
def test_pop_ups_by_taps_alone(ask, pushes, answer):
    pc, got = machine(ask)
    joy(pc, f"fire {pushes}")
    assert got[1:] == [answer]
    assert Pad(pc).pointer == (160, 100)


def test_any_text_by_one_mouse_button_and_by_pad():
    for device in (lambda pc: pc, Pad):
        pc, got = machine(lambda popups: popups.ask_text("Name", "Name:", "", 12, "", capitals=False))
        device(pc).click(160, 100)
        assert ("Shift" in pc.text()) == (device is Pad)
        if device is not Pad:
            pc.click("Keys")
        for label in ("Shift", "A", "b", "x", "Back", "Space", "Shift", "!", "OK"):
            device(pc).click(label)
        assert got[1:] == ["Ab !"]


@pytest.mark.parametrize(
    "steps",
    [
        "+5 click 160 115; +8 click 161 114",
        "+5 key Space; +12 key Space; +12 key Space; +12 key Space; +12 key Space",
        "+5 hold Enter; +200 release Enter",
        "+5 stick A 0 0 1; +4 stick A 0 0 0; +4 stick A 0 0 1; +4 stick A 0 0 0",
    ],
)
def test_input_for_the_last_screen_does_not_answer_a_pop_up(steps, tmp_path):
    pc, got = machine(choose)
    run(pc, tmp_path, steps)
    assert len(got) == 1
    pc.key("Space")
    assert got[1:] == [0]


@pytest.mark.parametrize(
    ("steps", "answer"),
    [
        ("click 160 115; click 160 115", 1),
        ("+5 click 160 115; +24 click 160 115", 1),
        ("+5 click 10 10; +1 click 160 115", 1),
        ("+5 key Space; +1 key b", 2),
    ],
)
def test_deliberate_input_counts_at_once(steps, answer, tmp_path):
    pc, got = machine(choose)
    run(pc, tmp_path, steps)
    assert got[1:] == [answer]


def test_a_double_click_on_a_pop_ups_button_does_not_reach_the_screen_under_it(tmp_path):
    pc, got = machine(choose)
    run(pc, tmp_path, "key x; +5 click 160 115; +8 click 160 115")
    assert got == ["X", 1]


def test_a_game_that_reads_the_stick_itself_is_guarded_too(tmp_path):
    async def by_stick(popups):
        with popups.controls.stick():
            await popups.controls.next()
            popups.controls.guards_popups = True
            return await choose(popups)

    pc, got = machine(by_stick, devices=False)
    run(pc, tmp_path, "key x; +5 hold Enter; +4 release Enter; +4 hold Enter; +4 release Enter")
    assert got == ["X"]
    joy(pc, "right fire")
    assert got == ["X", 1]


def test_a_sticks_grid_of_letters_can_be_clicked():
    async def by_stick(popups):
        with popups.controls.stick():
            return await popups.ask_text("Name", "Name:", "", 8, "", capitals=False)

    pc, got = machine(by_stick, devices=False)
    for label in ("One", "B", "E", "7", "OK"):
        pc.click(label)
    assert got[1:] == ["Be7"]


def test_what_was_typed_ahead_is_dropped(tmp_path):
    async def late(popups):
        await popups.controls.pause(30)
        return await choose(popups)

    pc, got = machine(late)
    run(pc, tmp_path, "+1 key x; +5 key b")
    assert got == ["X"]


@pytest.mark.parametrize("game", ["stratsys", "wargame", "boardwarfare", "blobbos"])
def test_a_pad_works_each_game_that_is_played_by_mouse(game):
    pc = retro.boot(game, seed=1)
    pc.joy("fire2")
    pc.hold("joy fire2")
    pc.wait(200)
    pc.expect("PgUp")
