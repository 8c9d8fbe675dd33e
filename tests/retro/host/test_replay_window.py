"""The viewer's window on SDL's dummy driver."""

import numpy as np
import pygame
import pytest

import retro
from retro.host.window import Window
from retro.recording.file import Recording
from retro.replay.playback import Playback
from retro.replay.viewer import Viewer
from retro.window import panel
from retro.window.base import Closed, finish
from retro.window.panel import Command
from retro.window.replay_window import ReplayWindow
from tests.retro.conftest import play_a_little


class DrivenWindow(ReplayWindow):
    """A replay window that sends itself keys and clicks."""

    def send(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def settle(self):
        finish(self.frame())
        while self.viewer.seeking:
            finish(self.frame())
        finish(self.frame())

    def key(self, key, unicode="", mod=0):
        self.send(pygame.KEYDOWN, key=key, unicode=unicode, mod=mod)
        self.send(pygame.KEYUP, key=key, mod=mod)
        self.settle()

    def at(self, x, y):
        bar = self.window.display.layout.status_bar
        return bar.left + x * bar.width // 640, bar.top + y * bar.width // 640

    def click(self, x, y):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, button=1, pos=self.at(x, y))
        self.settle()

    def press(self, command):
        self.click(*panel.BUTTONS[command].rect.centre)

    def picture(self):
        shown = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
        return shown[self.window.display.layout.picture.slices]


@pytest.fixture
def replay(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    play_a_little(retro.boot("stratsys", seed=1, record=tmp_path / "a.rec"))
    with Window("test", print) as window:
        replay = DrivenWindow(window, Viewer(Playback(Recording(tmp_path / "a.rec"), False, window.warn)))
        replay.key(pygame.K_SPACE)
        yield replay


def test_keys_and_buttons_do_the_same(replay):
    viewer, first = replay.viewer, replay.viewer.index.turns[0].start.frame
    steps = [
        (Command.TURN_FORWARD, (pygame.K_RIGHT, "", pygame.KMOD_LSHIFT), (first, 1)),
        (Command.FRAME_FORWARD, (pygame.K_PERIOD, "."), (first + 1, 1)),
        (Command.FASTER, (pygame.K_UP,), (first + 1, 2)),
        (Command.TURN_BACK, (pygame.K_PAGEUP,), (first, 2)),
        (Command.SLOWER, (pygame.K_DOWN,), (first, 1)),
        (Command.FRAME_BACK, (pygame.K_COMMA, ","), (first - 1, 1)),
    ]
    for by_mouse in (True, False):
        replay.key(pygame.K_HOME)
        for button, key, expected in steps:
            if by_mouse:
                replay.press(button)
            else:
                replay.key(*key)
            assert (viewer.position.frame, viewer.speed) == expected


def test_the_bar_snaps_to_turns_and_can_be_dragged_past_its_end(replay):
    turn = replay.viewer.index.turns[1].start
    replay.click(replay.panel.x_of(turn.frame) + 2, 10)
    assert replay.viewer.position.frame == turn.frame
    replay.send(pygame.MOUSEBUTTONDOWN, button=1, pos=replay.at(100, 10))
    replay.send(pygame.MOUSEMOTION, pos=replay.at(900, -200))
    replay.send(pygame.MOUSEBUTTONUP, button=1, pos=replay.at(900, -200))
    replay.settle()
    assert replay.status()[0] == "The replay has ended."


def test_only_the_list_of_keys_covers_the_picture_and_any_key_takes_it_away(replay):
    adapter = replay.viewer.playback.replayer.runner.pc.adapter
    whole = adapter.palette()[adapter.scanout()]
    replay.key(pygame.K_h, "h")
    assert not np.array_equal(replay.picture(), whole)
    replay.key(pygame.K_SPACE)
    assert np.array_equal(replay.picture(), whole)
    assert replay.viewer.paused


def test_the_picture_tube_works_on_a_paused_replay(replay):
    plain = replay.picture()
    replay.key(pygame.K_c, "c", pygame.KMOD_LALT)
    assert replay.picture().sum() < plain.sum()
    assert "Scan lines need a larger window" in replay.status()[0]


def test_playing_on_starts_with_the_usual_window_and_no_input(replay):
    replay.key(pygame.K_RETURN)
    assert (replay.live, replay.status()[0]) == (None, "No game has begun yet at this point.")
    replay.key(pygame.K_PAGEDOWN)
    replay.send(pygame.TEXTINPUT, text="q")
    replay.press(Command.PLAY_ON)
    assert finish(replay.show()).runner.game.round == 1
    assert (pygame.display.get_window_size(), replay.window.input_queue.next_frame()) == ((640, 496), [])


def test_the_windows_own_keys_work_and_it_closes_during_a_seek(replay):
    replay.key(pygame.K_m, "m", pygame.KMOD_LALT)
    assert replay.window.settings.muted
    replay.viewer.go_to(10**6)
    replay.send(pygame.QUIT)
    with pytest.raises(Closed):
        finish(replay.frame())


@pytest.mark.parametrize("mod", [0, pygame.KMOD_LALT])
def test_keys_of_another_script_count_by_their_place(replay, mod):
    replay.send(pygame.KEYDOWN, key=ord("\u0440"), unicode="\u0440", mod=mod, scancode=pygame.KSCAN_H)
    replay.settle()
    assert replay.showing_help
