"""The viewer's window on SDL's dummy driver."""

import numpy as np
import pygame
import pytest

import retro
from retro.host import panel
from retro.host.replay_window import ReplayWindow
from retro.host.window import Closed, Window
from retro.recording.file import Recording
from retro.replay.playback import Playback
from retro.replay.viewer import Viewer
from tests.retro.conftest import play_a_little


class Stall(ReplayWindow):
    def send(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def settle(self):
        self.frame()
        while self.viewer.seeking:
            self.frame()
        self.frame()

    def key(self, key, unicode="", mod=0):
        self.send(pygame.KEYDOWN, key=key, unicode=unicode, mod=mod)
        self.send(pygame.KEYUP, key=key, mod=mod)
        self.settle()

    def at(self, x, y):
        strip = self.window.monitor.layout.strip
        return strip.left + x * strip.width // 640, strip.top + y * strip.width // 640

    def click(self, x, y):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, button=1, pos=self.at(x, y))
        self.settle()

    def press(self, name):
        self.click(*panel.BUTTONS[name].rect.centre)

    def picture(self):
        shown = pygame.surfarray.array3d(pygame.display.get_surface()).swapaxes(0, 1)
        return shown[self.window.monitor.layout.picture.slices]


@pytest.fixture
def stall(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    play_a_little(retro.boot("stratsys", seed=1, record=tmp_path / "a.rec"))
    with Window("test", print) as window:
        stall = Stall(window, Viewer(Playback(Recording(tmp_path / "a.rec"), False, window.warn)))
        stall.key(pygame.K_SPACE)
        yield stall


def test_keys_and_buttons_do_the_same(stall):
    viewer, first = stall.viewer, stall.viewer.index.turns[0].start.frame
    steps = [
        ("turn forward", (pygame.K_RIGHT, "", pygame.KMOD_LSHIFT), (first, 1)),
        ("frame forward", (pygame.K_PERIOD, "."), (first + 1, 1)),
        ("faster", (pygame.K_UP,), (first + 1, 2)),
        ("turn back", (pygame.K_PAGEUP,), (first, 2)),
        ("slower", (pygame.K_DOWN,), (first, 1)),
        ("frame back", (pygame.K_COMMA, ","), (first - 1, 1)),
    ]
    for by_mouse in (True, False):
        stall.key(pygame.K_HOME)
        for button, key, expected in steps:
            stall.press(button) if by_mouse else stall.key(*key)
            assert (viewer.position.frame, viewer.speed) == expected


def test_the_bar_snaps_to_turns_and_can_be_dragged_past_its_end(stall):
    turn = stall.viewer.index.turns[1].start
    stall.click(stall.panel.x_of(turn.frame) + 2, 10)
    assert stall.viewer.position.frame == turn.frame
    stall.send(pygame.MOUSEBUTTONDOWN, button=1, pos=stall.at(100, 10))
    stall.send(pygame.MOUSEMOTION, pos=stall.at(900, -200))
    stall.send(pygame.MOUSEBUTTONUP, button=1, pos=stall.at(900, -200))
    stall.settle()
    assert stall.status()[0] == "The replay has ended."


def test_only_the_list_of_keys_covers_the_picture_and_any_key_takes_it_away(stall):
    adapter = stall.viewer.playback.replayer.run.pc.adapter
    whole = adapter.palette()[adapter.scanout()]
    stall.key(pygame.K_h, "h")
    assert not np.array_equal(stall.picture(), whole)
    stall.key(pygame.K_SPACE)
    assert np.array_equal(stall.picture(), whole)
    assert stall.viewer.paused


def test_playing_on_starts_with_the_usual_window_and_no_input(stall):
    stall.key(pygame.K_RETURN)
    assert (stall.live, stall.status()[0]) == (None, "No game has begun yet at this point.")
    stall.key(pygame.K_PAGEDOWN)
    stall.send(pygame.TEXTINPUT, text="q")
    stall.press("play on")
    assert stall.show().run.game.round == 1
    assert (pygame.display.get_window_size(), stall.window.hands.next_frame()) == ((640, 496), [])


def test_the_windows_own_keys_work_and_it_closes_during_a_seek(stall):
    stall.key(pygame.K_m, "m", pygame.KMOD_LALT)
    assert stall.window.settings.muted
    stall.viewer.go_to(10**6)
    stall.send(pygame.QUIT)
    with pytest.raises(Closed):
        stall.frame()
