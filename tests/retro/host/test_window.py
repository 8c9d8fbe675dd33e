"""The window on SDL's dummy driver, fed the events that a real one would send."""

import ctypes
import json
import re
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from retro.host.window import Closed, Window
from retro.machine.inputs import KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.runtime.live import LiveRun
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from tests.retro.host.desktop import eventually
from vga.display import BLINK_FRAMES

ALT, CTRL = pygame.KMOD_LALT, pygame.KMOD_LCTRL


class Seat:
    def __init__(self, window, warnings):
        self.window, self.warnings = window, warnings
        self.live = LiveRun.launch("stratsys", seed=1, options={"unregistered": True})

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def key(self, key, unicode="", mod=0, scancode=0, up=True):
        self.post(pygame.KEYDOWN, key=key, unicode=unicode, mod=mod, scancode=scancode)
        if up:
            self.post(pygame.KEYUP, key=key, mod=mod, scancode=scancode)

    def frame(self):
        self.window.pace(self.live.run, self.live.pc.frame + 1)
        inputs = self.window.hands.next_frame()
        self.live.advance(1, inputs)
        return inputs

    def drain(self):
        return [each for inputs in iter(self.frame, []) for each in inputs]

    def shown(self):
        return pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)


@pytest.fixture
def open_seat(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    windows = []

    def open_seat():
        warnings = []
        windows.append(Window("test", warnings.append))
        seat = Seat(windows[-1], warnings)
        seat.drain()
        return seat

    yield open_seat
    for window in windows:
        window.__exit__()


@pytest.fixture
def seat(open_seat):
    return open_seat()


def test_the_shortest_press_lasts_a_frame(seat):
    seat.key(pygame.K_UP)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        seat.post(kind, button=1, pos=(5, 5))
    assert [seat.frame() for _ in range(3)] == [
        [KeyDown(0x148, "")],
        [KeyUp(0x148), PointAt(5, 5), MouseButton(0, True), PointAt(5, 5)],
        [MouseButton(0, False)],
    ]


def test_losing_the_focus_lets_go_of_everything(seat):
    seat.key(pygame.K_UP, up=False)
    seat.post(pygame.MOUSEBUTTONDOWN, button=3, pos=(5, 5))
    seat.post(pygame.JOYBUTTONDOWN, instance_id=0, button=0)
    seat.drain()
    pc = seat.live.pc
    assert (len(pc.keyboard.held), pc.mouse.buttons, pc.game_port.sticks[0].buttons) == (1, 2, 1)
    seat.post(pygame.WINDOWFOCUSLOST)
    seat.drain()
    assert (len(pc.keyboard.held), pc.mouse.buttons, pc.game_port.sticks[0].buttons) == (0, 0, 0)


def test_ctrl_click_is_a_right_click_even_if_ctrl_goes_up_first(seat):
    seat.key(pygame.K_LCTRL, mod=CTRL, up=False)
    seat.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(5, 5))
    seat.post(pygame.KEYUP, key=pygame.K_LCTRL)
    seat.post(pygame.MOUSEBUTTONUP, button=1, pos=(5, 5))
    assert [each for each in seat.drain() if isinstance(each, MouseButton)] == [
        MouseButton(1, True),
        MouseButton(1, False),
    ]


def test_a_click_on_the_strip_is_no_click(seat):
    seat.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(5, 490))
    assert seat.drain() == [PointAt(5, 479)]


def test_two_fingers_add_up_to_notches(seat):
    for _ in range(5):
        seat.post(pygame.MOUSEWHEEL, x=0, y=0, precise_x=0.25, precise_y=0.5)
    assert seat.drain() == [TurnWheel(0, -1), TurnWheel(1, -1)]


@pytest.mark.parametrize(
    ("held", "key", "text", "mod", "name"),
    [
        (pygame.K_LCTRL, pygame.K_z, "\x1a", CTRL, "Ctrl+Z"),
        (pygame.K_LALT, pygame.K_x, "x", ALT, "Alt+X"),
        (pygame.K_LALT, pygame.K_5, "[", ALT, "["),
        (pygame.K_RALT, pygame.K_s, "ś", pygame.KMOD_RALT, "Ś"),
    ],
)
def test_modifiers_and_characters_made_with_them(seat, held, key, text, mod, name):
    seat.live.pc.stop()
    seat.key(held, mod=mod, up=False)
    seat.key(key, text, mod, up=False)
    seat.live.pc.run_frame(100, seat.drain())
    assert [key.name for key in seat.live.pc.keyboard.buffer] == [name]


def test_the_systems_own_repeats_are_dropped_and_composed_text_is_not(seat):
    seat.key(pygame.K_z, "z", up=False)
    for text in "zzzê":
        seat.post(pygame.TEXTINPUT, text=text)
    assert [each.typed for each in seat.drain() if isinstance(each, KeyDown)] == ["z", "ê"]


def test_a_pad_does_not_drift_and_lets_go_when_unplugged(seat):
    for value in (0.1, -0.2, 0.05):
        seat.post(pygame.JOYAXISMOTION, instance_id=7, axis=0, value=value)
    assert seat.drain() == [MoveStick(0, 0, 0, 0)]
    seat.post(pygame.JOYAXISMOTION, instance_id=7, axis=1, value=-1.0)
    seat.post(pygame.JOYHATMOTION, instance_id=9, hat=0, value=(1, -1))
    seat.post(pygame.JOYDEVICEREMOVED, instance_id=7)
    assert seat.drain() == [MoveStick(0, 0, -100, 0), MoveStick(1, 100, 100, 0), MoveStick(0, 0, 0, 0)]


@pytest.mark.skipif(sys.platform != "linux", reason="finds SDL through /proc")
def test_a_pad_is_plugged_in_and_out_during_play(open_seat, monkeypatch):
    """With SDL's own virtual pad, so that the events are the real ones."""
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    seat = open_seat()
    sdl = ctypes.CDLL(re.search(r"/\S*libSDL2-\S+", Path("/proc/self/maps").read_text())[0])
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    index = sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    assert seat.drain() == [MoveStick(0, 0, 0, 0)]
    pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    sdl.SDL_JoystickSetVirtualAxis(pad, 0, 32767)
    sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_A, 1)
    sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_DPAD_UP, 1)
    assert seat.drain()[-1] == MoveStick(0, 100, -100, 1)
    sdl.SDL_JoystickDetachVirtual(index)
    assert seat.drain()[-1] == MoveStick(0, 0, 0, 0)
    sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    seat.drain()
    seat.window.__exit__()
    # A controller that outlived its joystick would make a later window write into freed memory.
    joysticks_and_controllers = 0x2200
    assert sdl.SDL_WasInit(joysticks_and_controllers) == 0


def test_the_strip_shows_the_lights(seat):
    def lit():
        return [bool(seat.shown()[487, x, 1] > 200) for x in (450, 502, 562)]

    assert lit() == [True, False, False]
    seat.live.advance(15)
    seat.frame()
    assert lit() == [False, True, False]


def test_the_pointer_counts_in_points_on_a_hidpi_screen(seat, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_window_size", lambda: (320, 248))
    assert seat.window.monitor.locate((100, 50)) == ((201, 101), True)


def test_host_keys_never_reach_the_game_and_settings_are_remembered(open_seat, home):
    seat = open_seat()
    for key in (pygame.K_m, pygame.K_w, pygame.K_f, pygame.K_s):
        seat.key(key, chr(key), ALT)
    assert seat.drain() == []
    assert seat.window.fast
    [shot] = (home / "screenshots").iterdir()
    assert np.array_equal(Image.open(shot), seat.live.pc.adapter.picture())
    settings = open_seat().window.settings
    assert (settings.muted, settings.whole_numbers) == (True, True)
    assert json.loads((home / "settings.json").read_text())["version"] == 1


@pytest.mark.parametrize(("key", "again"), [(pygame.K_p, ALT), (pygame.K_h, 0)])
def test_pause_and_help_hold_the_machine_until_their_key(seat, monkeypatch, key, again):
    before, pictures = seat.shown(), []
    real = pygame.event.get

    def later():
        pictures.append(seat.shown())
        if len(pictures) == 4:
            seat.key(key, chr(key), again)
        return real()

    seat.key(key, chr(key), ALT)
    monkeypatch.setattr(pygame.event, "get", later)
    frame = seat.live.pc.frame
    assert seat.frame() == []
    assert (len(pictures), seat.live.pc.frame) == (4, frame + 1)
    assert not np.array_equal(pictures[-1], before)


def test_fast_forward_shows_one_frame_in_eight(seat, monkeypatch):
    seat.key(pygame.K_f, "f", ALT)
    seat.frame()
    ticks = []
    monkeypatch.setattr(pygame.event, "get", lambda: ticks.append(1) or [])
    seat.window.pace(seat.live.run, seat.live.pc.frame + 32)
    assert len(ticks) == 4


def test_fast_forward_leaves_the_players_own_time_alone(seat, monkeypatch):
    seat.window.fast, frame = True, seat.live.pc.frame
    events = iter([[], [], [], [pygame.event.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(events))
    with pytest.raises(Closed):
        seat.window.play(seat.live)
    assert seat.live.pc.frame == frame + 3


@pytest.mark.parametrize("content", ["{", '{"version": 2}', '{"muted": "very"}'])
def test_broken_settings_are_reported_and_left_alone(open_seat, home, content):
    home.mkdir()
    (home / "settings.json").write_text(content)
    seat = open_seat()
    seat.key(pygame.K_m, "m", ALT)
    seat.drain()
    assert ["settings.json" in warning for warning in seat.warnings] == [True]
    assert (home / "settings.json").read_text() == content


def test_cmd_q_closes_after_what_was_typed_before_it(seat):
    seat.key(pygame.K_RETURN)
    seat.key(pygame.K_q, "q", pygame.KMOD_LGUI)
    with pytest.raises(Closed):
        seat.window.play(seat.live)
    assert seat.live.run.game is not None


def test_the_pointer_moves_while_the_computer_thinks(seat):
    seat.post(pygame.QUIT)
    with pytest.raises(Closed):
        seat.window.play(seat.live)
    pc = seat.live.pc
    frame, white = pc.frame, [255, 255, 255]
    assert seat.shown()[124, 301].tolist() != white
    seat.post(pygame.MOUSEMOTION, pos=(300, 120))
    eventually(lambda: seat.window._breathe() or seat.shown()[124, 301].tolist() == white, "the cursor")
    assert (pc.frame, pc.mouse.pixel) == (frame, (320, 240))


def test_no_sound_card_is_no_fault(open_seat, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    seat = open_seat()
    assert pygame.mixer.get_init() is None
    seat.live.pc.speaker.sound(440)
    seat.frame()
    assert seat.warnings == []


@pytest.mark.parametrize(("typed", "cursor"), [(False, (30, 40)), (True, (320, 240))])
def test_a_new_programs_cursor_is_where_the_mouse_rests_unless_keys_were_used_since(seat, monkeypatch, typed, cursor):
    seat.post(pygame.MOUSEMOTION, pos=(30, 40))
    if typed:
        seat.key(pygame.K_UP)
    seat.drain()
    live = LiveRun.launch("stratsys", seed=1)
    monkeypatch.setattr(pygame.event, "get", lambda: [pygame.event.Event(pygame.QUIT)] * (live.pc.frame > 3))
    with pytest.raises(Closed):
        seat.window.play(live)
    assert live.pc.mouse.pixel == cursor


@pytest.mark.parametrize(("attribute", "pictures"), [(0x07, 1), (0x87, 4)])
def test_a_text_screen_is_drawn_again_only_if_something_on_it_blinks(seat, monkeypatch, attribute, pictures):
    async def program(session):
        console = session.pc.adapter.bios.consoles[0]
        console.move(0, 25)
        console.print(0, 0, "Ready", attribute)
        await session.pc.halt()

    run = LiveRun(Port("", "", None, program, toy="toy"), Launch("toy", "", True, 0, ("human",)), None).run
    shown, show = [], seat.window.monitor.show
    monkeypatch.setattr(seat.window.monitor, "show", lambda *parts: (shown.append(parts), show(*parts)))
    for phase in range(4):
        seat.window._present(run, phase * BLINK_FRAMES)
    assert len(shown) == pictures
