"""Reads pygame's events, and gives each key's press the text that it typed."""

import os
import sys
from collections.abc import Iterator

import pygame

from retro.host import layouts

UNREADABLE_DROP = pygame.event.custom_type()
"""The event for a dropped file whose name is not UTF-8. Its `name` has a question mark for each bad byte."""


def switch_off_input_methods() -> None:
    """Keep input methods from taking keys, unless the user asks for them. Call it before SDL's video starts.

    Stopping SDL's text input would not stop X's input methods, and would lose whatever is typed with Shift, AltGr or
    a dead key. On a Mac, SDL 2 passes each key on before an input method sees it, and by default has no accent menu.
    """
    if os.environ.get("RETRO_INPUT_METHOD"):
        return
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.imm32.ImmDisableIME(0)
    elif sys.platform != "darwin":
        # SDL finds XIM by the first, Fcitx by the first two, and IBus by a file that the third names.
        os.environ.update(XMODIFIERS="@im=none", SDL_IM_MODULE="none", IBUS_ADDRESS=os.devnull)


class EventReader:
    """Reads events. Each `KEYDOWN` has `mod`, `scancode` and, as `unicode`, all the text that it typed."""

    def __init__(self) -> None:
        self._replaced = ""
        """What the last key typed in the user's layout, if it counted by its place."""
        pygame.event.set_blocked(pygame.DROPTEXT)

    def read(self, any_script: bool = False) -> Iterator[pygame.event.Event]:
        """Yield the waiting events. With `any_script`, keys type the layout's own letters even if not Latin."""
        events = _waiting()
        while events:
            event = events.pop(0)
            if event.type == pygame.KEYDOWN:
                fields = {"mod": 0, "scancode": 0, "unicode": ""} | event.dict
                if events and events[0].type == pygame.TEXTINPUT:
                    fields["unicode"] = events.pop(0).text
                press = pygame.event.Event(event.type, fields)
                is_shortcut = press.mod & (pygame.KMOD_LALT | pygame.KMOD_GUI)
                event = press if any_script and not is_shortcut else layouts.as_latin(press)
                self._replaced = "" if event is press else press.unicode
            elif event.type == pygame.TEXTINPUT and not any_script:
                is_repeat = event.text == self._replaced
                if is_repeat or layouts.has_other_script(event.text):
                    continue
            yield event


def _waiting() -> list[pygame.event.Event]:
    """Take the events from SDL's queue.

    pygame fails on a dropped file whose name is not UTF-8, and loses all that it took in the same call. So while a
    drop waits, events are taken one by one.
    """
    events: list[pygame.event.Event] = []
    while True:
        try:
            if not pygame.event.peek(pygame.DROPFILE):
                return events + pygame.event.get()
            events.append(pygame.event.poll())
        except (SystemError, UnicodeDecodeError) as error:
            cause = error.__cause__ or error
            if not isinstance(cause, UnicodeDecodeError):
                raise
            name = cause.object.decode(errors="replace").replace("\N{REPLACEMENT CHARACTER}", "?")
            events.append(pygame.event.Event(UNREADABLE_DROP, name=name))
