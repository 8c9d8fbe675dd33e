"""The window on SDL's dummy driver, fed the events that a real one would send."""

import ctypes
import json
import re
import struct
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from retro.host.window import Window
from retro.machine.inputs import KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from retro.ui.controls import Click
from retro.ui.popups import Popups
from retro.ui.widgets import Style
from retro.window.base import Closed, finish
from tests.retro.host.desktop import eventually
from tests.vga.cards import unchain
from vga import Rect
from vga.display import BLINK_FRAMES

ALT, CTRL = pygame.KMOD_LALT, pygame.KMOD_LCTRL


class Player:
    """Someone at a window with StratSys in it, who sends events and runs it a frame at a time."""

    def __init__(self, window, warnings):
        self.window = window
        self.warnings = warnings
        self.live = LiveRun.launch("stratsys", seed=1, options={"unregistered": True})

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def key(self, key, unicode="", mod=0, scancode=0, up=True):
        self.post(pygame.KEYDOWN, key=key, unicode=unicode, mod=mod, scancode=scancode)
        if up:
            self.post(pygame.KEYUP, key=key, mod=mod, scancode=scancode)

    def frame(self):
        finish(self.window.pace(self.live.runner, self.live.pc.frame + 1))
        inputs = self.window.input_queue.next_frame()
        self.live.advance(1, inputs)
        return inputs

    def drain(self):
        return [each for inputs in iter(self.frame, []) for each in inputs]

    def shown(self):
        return pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)


@pytest.fixture
def open_player(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    windows = []

    def open_player():
        warnings = []
        windows.append(Window("test", warnings.append))
        player = Player(windows[-1], warnings)
        player.drain()
        return player

    yield open_player
    for window in windows:
        window.__exit__()


@pytest.fixture
def player(open_player):
    return open_player()


def test_the_shortest_press_lasts_a_frame(player):
    player.key(pygame.K_UP)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        player.post(kind, button=1, pos=(5, 5))
    assert [player.frame() for _ in range(3)] == [
        [KeyDown(0x148, "")],
        [KeyUp(0x148), PointAt(5, 5), MouseButton(0, True), PointAt(5, 5)],
        [MouseButton(0, False)],
    ]


def test_losing_the_focus_lets_go_of_everything(player):
    player.key(pygame.K_UP, up=False)
    player.post(pygame.MOUSEBUTTONDOWN, button=3, pos=(5, 5))
    player.post(pygame.JOYBUTTONDOWN, instance_id=0, button=0)
    player.drain()
    pc = player.live.pc
    # The pad's fire holds the left button down.
    assert (len(pc.keyboard.held), pc.mouse.buttons, pc.game_port.sticks[0].buttons) == (1, 3, 1)
    player.post(pygame.WINDOWFOCUSLOST)
    player.drain()
    assert (len(pc.keyboard.held), pc.mouse.buttons, pc.game_port.sticks[0].buttons) == (0, 0, 0)


def test_ctrl_click_is_a_right_click_even_if_ctrl_goes_up_first(player):
    player.key(pygame.K_LCTRL, mod=CTRL, up=False)
    player.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(5, 5))
    player.post(pygame.KEYUP, key=pygame.K_LCTRL)
    player.post(pygame.MOUSEBUTTONUP, button=1, pos=(5, 5))
    assert [each for each in player.drain() if isinstance(each, MouseButton)] == [
        MouseButton(1, True),
        MouseButton(1, False),
    ]


def test_a_click_on_the_status_bar_is_no_click(player):
    player.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(5, 490))
    assert player.drain() == [PointAt(5, 479)]


def test_two_fingers_add_up_to_notches(player):
    for _ in range(5):
        player.post(pygame.MOUSEWHEEL, x=0, y=0, precise_x=0.25, precise_y=0.5)
    assert player.drain() == [TurnWheel(0, -1), TurnWheel(1, -1)]


@pytest.mark.parametrize(
    ("held", "key", "text", "mod", "name"),
    [
        (pygame.K_LCTRL, pygame.K_z, "\x1a", CTRL, "Ctrl+Z"),
        (pygame.K_LALT, pygame.K_x, "x", ALT, "Alt+X"),
        (pygame.K_LALT, pygame.K_5, "[", ALT, "["),
        (pygame.K_RALT, pygame.K_s, "ś", pygame.KMOD_RALT, "Ś"),
    ],
)
def test_modifiers_and_characters_made_with_them(player, held, key, text, mod, name):
    player.live.pc.stop()
    player.key(held, mod=mod, up=False)
    player.key(key, text, mod, up=False)
    player.live.pc.run_frame(100, player.drain())
    assert [key.name for key in player.live.pc.keyboard.buffer] == [name]


def test_the_systems_own_repeats_are_dropped_and_composed_text_is_not(player):
    player.key(pygame.K_z, "z", up=False)
    for text in "zzzê":
        player.post(pygame.TEXTINPUT, text=text)
    assert [each.typed for each in player.drain() if isinstance(each, KeyDown)] == ["z", "ê"]


def test_a_pad_does_not_drift_and_lets_go_when_unplugged(player):
    player.post(pygame.JOYBUTTONDOWN, instance_id=7, button=5)
    for value in (0.1, -0.2, 0.05):
        player.post(pygame.JOYAXISMOTION, instance_id=7, axis=0, value=value)
    assert player.drain() == [MoveStick(0, 0, 0, 0)]
    player.post(pygame.JOYAXISMOTION, instance_id=7, axis=1, value=-1.0)
    player.post(pygame.JOYHATMOTION, instance_id=9, hat=0, value=(1, -1))
    player.post(pygame.JOYDEVICEREMOVED, instance_id=7)
    assert player.drain() == [MoveStick(0, 0, -100, 0), MoveStick(1, 100, 100, 0), MoveStick(0, 0, 0, 0)]


def test_a_device_counts_from_its_first_press_so_a_tilt_sensor_takes_no_stick(player):
    sensor, pad = 3, 4
    player.post(pygame.JOYAXISMOTION, instance_id=sensor, axis=1, value=1.0)
    player.post(pygame.JOYHATMOTION, instance_id=sensor, hat=0, value=(0, 0))
    player.post(pygame.JOYAXISMOTION, instance_id=pad, axis=0, value=-1.0)
    assert player.drain() == []
    player.post(pygame.JOYBUTTONDOWN, instance_id=pad, button=0)
    assert player.drain() == [MoveStick(0, -100, 0, 1)]
    player.post(pygame.JOYDEVICEREMOVED, instance_id=pad)
    player.post(pygame.JOYAXISMOTION, instance_id=sensor, axis=0, value=1.0)
    player.post(pygame.JOYHATMOTION, instance_id=5, hat=0, value=(0, 1))
    assert player.drain() == [MoveStick(0, 0, 0, 0), MoveStick(0, 0, -100, 0)]


def loaded_sdl():
    return ctypes.CDLL(re.search(r"/\S*libSDL2-\S+", Path("/proc/self/maps").read_text())[0])


needs_sdl = pytest.mark.skipif(sys.platform != "linux", reason="finds SDL through /proc")


@needs_sdl
@pytest.mark.parametrize(("kind", "notes"), [(pygame.DROPFILE, 2), (pygame.DROPTEXT, 0)])
def test_a_drop_that_is_not_utf8_gets_a_note_and_loses_no_other_event(player, kind, notes):
    sdl = loaded_sdl()
    sdl.SDL_strdup.restype = ctypes.c_void_p
    for key in "ab":
        player.key(ord(key), key)
        sdl.SDL_PushEvent(struct.pack("IIP", kind, 0, sdl.SDL_strdup(b"/maps/K\xd6LN.SCN")).ljust(56, b"\0"))
    player.key(pygame.K_c, "c")
    assert [each.typed for each in player.drain() if isinstance(each, KeyDown)] == ["a", "b", "c"]
    assert player.warnings == ["/maps/K?LN.SCN: the name is not UTF-8. Rename it."] * notes
    assert ("not UTF-8" in player.window.status()) == bool(notes)


@pytest.mark.parametrize(
    ("key", "text", "mod", "place", "typed"),
    [
        ("ы", "ы", 0, pygame.KSCAN_S, "s"),
        ("ы", "Ы", pygame.KMOD_CAPS, pygame.KSCAN_S, "S"),
        ("я", "", CTRL, pygame.KSCAN_Z, "z"),
        ("ю", "Ю", pygame.KMOD_LSHIFT, pygame.KSCAN_PERIOD, ">"),
        # SDL names these keys by a Latin layout, while Russian or Hebrew is in use.
        ("s", "ы", 0, pygame.KSCAN_S, "s"),
        ("q", "/", 0, pygame.KSCAN_Q, "q"),
        # Latin layouts: French, German, Turkish and a Mac's Option key.
        (",", ",", 0, pygame.KSCAN_M, ","),
        ("*", "µ", pygame.KMOD_LSHIFT, pygame.KSCAN_BACKSLASH, "µ"),
        ("ö", "ö", 0, pygame.KSCAN_SEMICOLON, "ö"),
        ("ğ", "ğ", 0, pygame.KSCAN_LEFTBRACKET, "ğ"),
        ("z", "Ω", pygame.KMOD_RALT, pygame.KSCAN_Z, "Ω"),
    ],
)
def test_a_key_of_another_script_counts_by_its_place_and_once(player, key, text, mod, place, typed):
    player.key(ord(key), text, mod, place, up=False)
    for _ in range(3 if text else 0):
        player.post(pygame.TEXTINPUT, text=text)
    assert [each.typed for each in player.drain() if isinstance(each, KeyDown)] == [typed]


def test_a_password_keeps_the_letters_of_any_script(player):
    """Release 0.1.0 took them, so a letter may be locked with them."""
    answers = []

    async def program(session):
        session.pc.adapter.set_mode(0x12)
        for hidden in (True, False):
            answers.append(await Popups(session, Style()).ask_text("", "", "", 8, "", capitals=False, hidden=hidden))

    player.live = LiveRun(
        Port("", "", None, program, program_name="demo"), Launch("demo", "", True, 0, ("human",)), None
    )
    for _ in range(2):
        player.key(ord("ы"), "ы", scancode=pygame.KSCAN_S)
        player.key(pygame.K_RETURN)
        player.drain()
    assert answers == ["ы", "s"]


@needs_sdl
def test_a_pad_is_plugged_in_and_out_during_play(open_player, monkeypatch):
    """With SDL's own virtual pad, so that the events are the real ones."""
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    player = open_player()
    sdl = loaded_sdl()
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    assert player.drain() == []
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    sdl.SDL_JoystickSetVirtualAxis(pad, 0, 32767)
    sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_A, 1)
    sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_DPAD_UP, 1)
    assert player.drain()[-1] == MoveStick(0, 100, -100, 1)
    sdl.SDL_JoystickDetachVirtual(index)
    assert player.drain()[-1] == MoveStick(0, 0, 0, 0)
    sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    player.drain()
    player.window.__exit__()
    # A controller that outlived its joystick would make a later window write into freed memory.
    joysticks_and_controllers = 0x2200
    assert sdl.SDL_WasInit(joysticks_and_controllers) == 0


def test_the_status_bar_shows_the_lights(player):
    def lit():
        return [bool(player.shown()[487, x, 1] > 200) for x in (450, 502, 562)]

    assert lit() == [True, False, False]
    player.live.advance(15)
    player.frame()
    assert lit() == [False, True, False]


def test_the_pointer_counts_in_points_on_a_hidpi_screen(player, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_window_size", lambda: (320, 248))
    assert player.window.display.locate((100, 50)) == ((201, 101), True)


def test_host_keys_never_reach_the_game_and_settings_are_remembered(open_player, home):
    player = open_player()
    for key in (pygame.K_m, pygame.K_w, pygame.K_f, pygame.K_s):
        player.key(key, chr(key), ALT)
    assert player.drain() == []
    assert player.window.fast
    [shot] = (home / "screenshots").iterdir()
    assert np.array_equal(Image.open(shot), player.live.pc.adapter.picture())
    settings = open_player().window.settings
    assert (settings.muted, settings.whole_numbers) == (True, True)
    assert json.loads((home / "settings.json").read_text())["version"] == 1


def test_the_picture_tube_is_remembered_and_stays_out_of_screenshots(open_player, home):
    player = open_player()
    plain = player.shown()
    player.key(pygame.K_c, "c", ALT)
    player.key(pygame.K_s, "s", ALT)
    assert player.drain() == []
    player.frame()
    assert player.shown()[:480].sum() < plain[:480].sum()
    [shot] = (home / "screenshots").iterdir()
    adapter = player.live.pc.adapter
    assert np.array_equal(Image.open(shot).convert("RGB"), adapter.palette()[adapter.picture()])
    assert json.loads((home / "settings.json").read_text())["version"] == 2
    player = open_player()
    assert player.window.settings.picture_tube
    player.key(pygame.K_c, "c", ALT)
    player.drain()
    player.frame()
    assert np.array_equal(player.shown()[:480], plain[:480])
    as_in_the_first_release = {"version": 1, "size": None, "full_screen": False, "whole_numbers": False, "muted": False}
    assert json.loads((home / "settings.json").read_text()) == as_in_the_first_release


@pytest.mark.parametrize(("key", "again"), [(pygame.K_p, ALT), (pygame.K_h, 0)])
def test_pause_and_help_hold_the_machine_until_their_key(player, monkeypatch, key, again):
    before, pictures = player.shown(), []
    real = pygame.event.get

    def later():
        pictures.append(player.shown())
        if len(pictures) == 4:
            player.key(key, chr(key), again)
        return real()

    player.key(key, chr(key), ALT)
    monkeypatch.setattr(pygame.event, "get", later)
    frame = player.live.pc.frame
    assert player.frame() == []
    assert (len(pictures), player.live.pc.frame) == (4, frame + 1)
    assert not np.array_equal(pictures[-1], before)


def test_fast_forward_shows_one_frame_in_eight(player, monkeypatch):
    player.key(pygame.K_f, "f", ALT)
    player.frame()
    ticks = []
    monkeypatch.setattr(pygame.event, "get", lambda: ticks.append(1) or [])
    finish(player.window.pace(player.live.runner, player.live.pc.frame + 32))
    assert len(ticks) == 4


def test_fast_forward_leaves_the_players_own_time_alone(player, monkeypatch):
    player.window.fast, frame = True, player.live.pc.frame
    events = iter([[], [], [], [pygame.event.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(events))
    with pytest.raises(Closed):
        finish(player.window.play(player.live))
    assert player.live.pc.frame == frame + 3


@pytest.mark.parametrize("content", ["{", '{"version": 3}', '{"muted": "very"}'])
def test_broken_settings_are_reported_and_left_alone(open_player, home, content):
    home.mkdir()
    (home / "settings.json").write_text(content)
    player = open_player()
    player.key(pygame.K_m, "m", ALT)
    player.drain()
    assert ["settings.json" in warning for warning in player.warnings] == [True]
    assert (home / "settings.json").read_text() == content


def test_cmd_q_closes_after_what_was_typed_before_it(player):
    player.key(pygame.K_RETURN)
    player.key(pygame.K_q, "q", pygame.KMOD_LGUI)
    with pytest.raises(Closed):
        finish(player.window.play(player.live))
    assert player.live.runner.game is not None


def test_the_pointer_moves_while_the_computer_thinks(player):
    player.post(pygame.QUIT)
    with pytest.raises(Closed):
        finish(player.window.play(player.live))
    pc = player.live.pc
    frame, white = pc.frame, [255, 255, 255]
    assert player.shown()[14, 101].tolist() != white
    player.post(pygame.MOUSEMOTION, pos=(100, 10))
    eventually(lambda: player.window._breathe() or player.shown()[14, 101].tolist() == white, "the cursor")
    assert (pc.frame, pc.mouse.pixel) == (frame, (320, 240))


def test_no_sound_card_is_no_fault(open_player, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    player = open_player()
    assert pygame.mixer.get_init() is None
    player.live.pc.speaker.sound(440)
    player.frame()
    assert player.warnings == []


@pytest.mark.parametrize(("typed", "cursor"), [(False, (30, 40)), (True, (320, 240))])
def test_a_new_programs_cursor_is_where_the_mouse_rests_unless_keys_were_used_since(player, monkeypatch, typed, cursor):
    player.post(pygame.MOUSEMOTION, pos=(30, 40))
    if typed:
        player.key(pygame.K_UP)
    player.drain()
    live = LiveRun.launch("stratsys", seed=1)
    monkeypatch.setattr(pygame.event, "get", lambda: [pygame.event.Event(pygame.QUIT)] if live.pc.frame > 3 else [])
    with pytest.raises(Closed):
        finish(player.window.play(live))
    assert live.pc.mouse.pixel == cursor


@pytest.mark.parametrize(("attribute", "pictures"), [(0x07, 1), (0x87, 4)])
def test_a_text_screen_is_drawn_again_only_if_something_on_it_blinks(player, monkeypatch, attribute, pictures):
    async def program(session):
        console = session.pc.adapter.bios.consoles[0]
        console.move(0, 25)
        console.print(0, 0, "Ready", attribute)
        await session.pc.halt()

    run = LiveRun(
        Port("", "", None, program, program_name="demo"), Launch("demo", "", True, 0, ("human",)), None
    ).runner
    shown, show = [], player.window.display.show
    monkeypatch.setattr(player.window.display, "show", lambda *parts: (shown.append(parts), show(*parts)))
    for phase in range(4):
        player.window._present(run, phase * BLINK_FRAMES)
    assert len(shown) == pictures


@pytest.mark.parametrize(("mode", "rows", "size"), [(0x13, 240, (320, 240)), (0x105, None, (1024, 768))])
def test_the_window_and_its_clicks_follow_the_pictures_size(player, mode, rows, size):
    clicks = []

    async def program(session):
        pc = session.pc
        pc.adapter.set_mode(mode)
        session.controls.start_mouse()
        await pc.sleep(1)
        if rows:
            unchain(pc.adapter, rows)
        pc.screen.bar(Rect.sized(size[0] - 8, size[1] - 8, 8, 8), 15)
        while True:
            clicks.append(await session.controls.next())

    player.live = LiveRun(
        Port("", "", None, program, program_name="demo"), Launch("demo", "", True, 0, ("human",)), None
    )
    for _ in range(3):
        player.frame()
    layout = player.window.display.layout
    assert (layout.mode, layout.picture.width * 3) == (size, layout.picture.height * 4)
    corner = layout.picture.right, layout.picture.bottom
    assert player.shown()[corner[1], corner[0]].tolist() == [255, 255, 255]
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        player.post(kind, button=1, pos=corner)
    player.drain()
    assert [(click.x, click.y) for click in clicks if isinstance(click, Click)] == [(size[0] - 1, size[1] - 1)]
