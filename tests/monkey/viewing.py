"""The monkey at the replay viewer. That is the window's own and no program of the machine, so it gets SDL's events."""

import itertools
import os
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

import pygame

from retro.host.window import Window
from retro.recording.file import Recording
from retro.replay.playback import Playback
from retro.replay.viewer import Viewer
from retro.window import panel, replay_window
from retro.window.base import finish
from tests.support import ROOT

_NAMES = "SPACE LEFT RIGHT PAGEUP PAGEDOWN HOME END UP DOWN RETURN KP_ENTER ESCAPE F1"
_NAMED_KEYS = [getattr(pygame, f"K_{name}") for name in _NAMES.split()]
_LEAVING = pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE
_KEYS = [*_NAMED_KEYS, *map(ord, ",.+-?hpfwmx1"), pygame.K_TAB, pygame.K_LSHIFT, pygame.K_F12]
_MODIFIERS = [0] * 6 + [pygame.KMOD_LSHIFT, pygame.KMOD_LALT, pygame.KMOD_LCTRL]
_ESCAPES = 3
"""One for the help, one for a seek, and one to leave."""


@contextmanager
def window():
    """With a clock that moves on at each look, so that a seek is caught half way, and at the same place each time."""
    ticks = itertools.count()
    clock = SimpleNamespace(monotonic=lambda: next(ticks) / 500, sleep=lambda seconds: None)
    with (
        patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"),
        patch.object(replay_window, "time", clock),
        patch("retro.host.window.time", clock),
        Window("monkey", print) as opened,
    ):
        yield opened


def watch(opened, dice, path, length):
    """One of our recordings, perhaps old or cut short, is copied to `path`. Returns the inputs, and if Esc left it."""
    data = dice.choice(sorted((ROOT / "tests").glob("*/*.rec"))).read_bytes()
    path.write_bytes(data[: dice.randint(len(data) * 3 // 4, len(data))] if dice.random() < 0.2 else data)
    stall = replay_window.ReplayWindow(opened, Viewer(Playback(Recording(path), dice.random() < 0.3, opened.warn)))
    given = 0
    pygame.event.clear()
    while given < length and not (stall.live or stall.leaving):
        for kind, fields in _gesture(opened, dice):
            pygame.event.post(pygame.event.Event(kind, fields))
            given += 1
            for _ in range(dice.choice((0, 0, 1, 1, 2, 10))):
                finish(stall.frame())
    finish(stall.frame())
    for _ in range(_ESCAPES):
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE))
        finish(stall.frame())
    if stall.live:
        stall.live.advance(2)
        stall.live.pc.stop()
    stall.viewer.playback.replayer.runner.pc.stop()
    return given, stall.leaving


def _gesture(opened, dice):
    roll, strip = dice.random(), opened.display.layout.status_bar
    if roll < 0.55:
        # Those that leave are drawn again, or no visit would be long.
        key = dice.choice(_KEYS)
        key = dice.choice(_KEYS) if key in _LEAVING else key
        fields = {"key": key, "mod": dice.choice(_MODIFIERS), "unicode": chr(key) if key < 128 else ""}
        return [(pygame.KEYDOWN, fields), (pygame.KEYUP, fields)][: dice.choice((1, 2, 2))]
    if roll < 0.6:
        kind = dice.choice((pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST, pygame.WINDOWEXPOSED, pygame.DROPFILE))
        return [(kind, {"file": "ANY.SAV"})]
    area = dice.choice([panel.BAR, panel.BAR, *(button.rect for button in panel.BUTTONS.values())])
    x, y = dice.randint(area.left, area.right), dice.randint(area.top, area.bottom)
    aimed = strip.left + x * strip.width // 640, strip.top + y * strip.width // 640
    anywhere = dice.randint(-20, strip.right + 20), dice.randint(-20, strip.bottom + 20)
    start, end = dice.choice((aimed, aimed, anywhere)), dice.choice((aimed, anywhere))
    button = dice.choice([1] * 12 + [2, 3, 4])
    return [
        (pygame.MOUSEBUTTONDOWN, {"pos": start, "button": button}),
        (pygame.MOUSEMOTION, {"pos": end}),
        (pygame.MOUSEBUTTONUP, {"pos": end, "button": button}),
    ]
