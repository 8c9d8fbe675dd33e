"""Turns pygame's events into the viewer's input."""

import pygame

from retro.host.display import Display
from retro.host.events import UNREADABLE_DROP
from retro.host.key_mapper import key_name, unshifted
from retro.window.base import ReplayInput
from retro.window.panel import Command


def handle(event: pygame.event.Event, replay: ReplayInput, display: Display) -> bool:
    """Pass an event on, and return whether it was the viewer's. Others are left to the window."""
    if event.type == pygame.KEYDOWN:
        return _handle_key(event, replay)
    if event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
        replay.release_keys()
    elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        _handle_mouse(event, replay, display)
    elif event.type == pygame.JOYBUTTONDOWN:
        replay.run(Command.CANCEL if event.button else Command.PAUSE)
    elif event.type == pygame.WINDOWLEAVE:
        replay.point(None)
    elif event.type in (pygame.DROPFILE, UNREADABLE_DROP):
        replay.refuse_file()
    else:
        return False
    return True


def _handle_key(event: pygame.event.Event, replay: ReplayInput) -> bool:
    if event.mod & pygame.KMOD_GUI:
        return False
    if event.mod & pygame.KMOD_ALT:
        return replay.press_alt(unshifted(event))
    typed = event.unicode if event.unicode and event.unicode.isprintable() else unshifted(event)
    replay.press_key(key_name(event), typed, bool(event.mod & pygame.KMOD_SHIFT))
    return True


def _handle_mouse(event: pygame.event.Event, replay: ReplayInput, display: Display) -> None:
    replay.point(display.locate_on_status_bar(event.pos))
    if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
        replay.release_button()
    elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        _, is_on_picture = display.locate(event.pos)
        replay.press_button(is_on_picture)
    elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
        replay.run(Command.CANCEL)
