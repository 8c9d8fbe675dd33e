"""Turns pygame's events from keys, mouse and pads into the machine's input."""

from collections.abc import Callable

import pygame

from mouse import LEFT, RIGHT
from retro.host.key_mapper import KeyMapper
from retro.host.pads import Pads
from retro.machine.input_queue import InputQueue
from retro.machine.inputs import MouseButton, PointAt

Locate = Callable[[tuple[int, int]], tuple[tuple[int, int], bool]]
"""Returns the machine's pixel under the host's pointer, and whether the pointer is on the picture at all."""
_BUTTONS = {pygame.BUTTON_LEFT: LEFT, pygame.BUTTON_RIGHT: RIGHT}


class InputMapper:
    """Puts what the player does into an `InputQueue`, and knows what he is holding down."""

    def __init__(self, queue: InputQueue, locate: Locate) -> None:
        self._queue = queue
        self._locate = locate
        self._key_mapper = KeyMapper()
        self._pads = Pads()
        self._held_buttons: dict[int, int] = {}
        """The machine's button for each of the host's that is down."""
        self._resting_at: tuple[int, int] | None = None

    def handle(self, event: pygame.event.Event) -> None:
        """Queue whatever input an event stands for."""
        queue = self._queue
        if event.type == pygame.KEYDOWN:
            self._resting_at = None
            queue.add(self._key_mapper.down(event))
        elif event.type == pygame.KEYUP:
            queue.add(self._key_mapper.up(event))
        elif event.type == pygame.TEXTINPUT:
            queue.add(self._key_mapper.text(event.text))
        elif event.type == pygame.MOUSEMOTION:
            pygame.mouse.set_visible(not self._point(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in _BUTTONS:
            if self._point(event.pos):
                button = RIGHT if self._key_mapper.holds_ctrl else _BUTTONS[event.button]
                self._held_buttons[event.button] = button
                queue.add([MouseButton(button, True)])
        elif event.type == pygame.MOUSEBUTTONUP and event.button in self._held_buttons:
            self._point(event.pos)
            queue.add([MouseButton(self._held_buttons.pop(event.button), False)])
        elif event.type == pygame.MOUSEWHEEL:
            queue.turn_wheel(getattr(event, "precise_x", event.x), -getattr(event, "precise_y", event.y))
        else:
            queue.add(self._pads.handle(event))

    def release_all(self) -> None:
        """Let go of everything. A window that has lost the focus will not hear of keys and buttons going up."""
        self._queue.add([*self._key_mapper.release_all(), *self._pads.release_all()])
        self._queue.add(MouseButton(button, False) for button in self._held_buttons.values())
        self._held_buttons.clear()

    def discard_all(self) -> None:
        """Drop what was done while no program was taking input."""
        self.release_all()
        self._queue.clear()

    def point_again(self) -> None:
        """Move the machine's cursor back to the mouse, after a new program or video mode has centred it.

        Whoever has pressed a key since he moved the mouse is left alone, lest it choose something for him.
        """
        if self._resting_at and not self._queue.pointing:
            self._point(self._resting_at)

    def close(self) -> None:
        """Close the pads."""
        self._pads.close()

    def _point(self, position: tuple[int, int]) -> bool:
        """Queue a move to the pixel under the pointer, and return whether the pointer is on the picture."""
        pixel, inside = self._locate(position)
        self._resting_at = position if inside else None
        self._queue.add([PointAt(*pixel)])
        return inside
