"""Game pads as the machine's two sticks, in the order that they are first pressed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pygame

from mouse.joystick import TRAVEL
from retro.machine.inputs import MoveStick

_DEAD_ZONE = 0.25
_NOTCHES = 10
"""Steps from the centre to the edge. More would only record a thumb's tremor."""
_CROSS = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: (-1, 0),
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: (1, 0),
    pygame.CONTROLLER_BUTTON_DPAD_UP: (0, -1),
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: (0, 1),
}


def _travel(value: float) -> int:
    """Convert an axis of -1 to 1 to the stick's travel, in whole notches."""
    notches = round(max(0.0, abs(value) - _DEAD_ZONE) / (1 - _DEAD_ZONE) * _NOTCHES)
    return min(_NOTCHES, notches) * (TRAVEL if value > 0 else -TRAVEL) // _NOTCHES


def _is_press(event: pygame.event.Event) -> bool:
    """Tell whether an event is the press of any button of a pad, or of its cross."""
    if event.type == pygame.JOYHATMOTION:
        return any(event.value)
    return event.type == pygame.JOYBUTTONDOWN or (event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _CROSS)


@dataclass
class _Pad:
    """What is held on one pad."""

    axes: list[int] = field(default_factory=lambda: [0, 0])
    hat: tuple[int, int] = (0, 0)
    cross: set[int] = field(default_factory=set)
    buttons: int = 0

    def state(self, stick: int) -> MoveStick:
        """Return the pad as a stick. Where the cross is pushed, it overrides the axis."""
        pushes = [self.hat, *(_CROSS[button] for button in self.cross)]
        position = list(self.axes)
        for axis in (0, 1):
            if total := sum(push[axis] for push in pushes):
                position[axis] = TRAVEL if total > 0 else -TRAVEL
        return MoveStick(stick, position[0], position[1], self.buttons)


class Pads:
    """Follows the pads that are plugged in, and maps their events to the machine's sticks."""

    def __init__(self) -> None:
        self._pads: dict[int, _Pad] = {}
        self._pressed: list[int] = []
        """The pads that count. A device on which nothing was ever pressed may be a tilt sensor."""
        self._sticks: list[int | None] = [None, None]
        self._sent: dict[int, MoveStick] = {}
        self._devices: dict[int, list[Any]] = {}
        """SDL sends a pad's events only while it is held open."""
        self._stop_controllers: Callable[[], None] = lambda: None
        with suppress(pygame.error):
            pygame.joystick.init()

    def close(self) -> None:
        """Close every pad. `pygame.quit` would leave SDL's controllers open, pointing at joysticks that it frees."""
        for instance in list(self._devices):
            self._close_device(instance)
        self._stop_controllers()
        self._stop_controllers = lambda: None

    def handle(self, event: pygame.event.Event) -> list[MoveStick]:
        """Take in an event, and return the new state of each stick that it changes."""
        if _is_press(event) and event.instance_id not in self._pressed:
            self._pressed.append(event.instance_id)
        if event.type == pygame.JOYDEVICEADDED:
            self._open_device(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._close_device(event.instance_id)
            self._pads.pop(event.instance_id, None)
            self._pressed = [pad for pad in self._pressed if pad != event.instance_id]
            self._sticks = [None if pad == event.instance_id else pad for pad in self._sticks]
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:
            self._pad(event).axes[event.axis] = _travel(event.value)
        elif event.type == pygame.JOYHATMOTION:
            self._pad(event).hat = event.value[0], -event.value[1]
        elif event.type == pygame.JOYBUTTONDOWN and event.button < 2:
            self._pad(event).buttons |= 1 << event.button
        elif event.type == pygame.JOYBUTTONUP and event.button < 2:
            self._pad(event).buttons &= ~(1 << event.button)
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _CROSS:
            self._pad(event).cross.add(event.button)
        elif event.type == pygame.CONTROLLERBUTTONUP and event.button in _CROSS:
            self._pad(event).cross.discard(event.button)
        elif not _is_press(event):
            return []
        return self._changes()

    def release_all(self) -> list[MoveStick]:
        """Centre both sticks, and let go of their buttons."""
        self._pads = {instance: _Pad() for instance in self._pads}
        return self._changes()

    def _open_device(self, index: int) -> None:
        with suppress(pygame.error, ImportError, RuntimeError):
            joystick = pygame.joystick.Joystick(index)
            held: list[Any] = [joystick]
            self._devices[joystick.get_instance_id()] = held
            # Some pads report their cross as buttons, and only SDL's table of controllers knows which.
            from pygame._sdl2 import controller

            controller.init()
            self._stop_controllers = controller.quit
            if controller.is_controller(index):
                held.append(controller.Controller(index))

    def _close_device(self, instance: int) -> None:
        for device in reversed(self._devices.pop(instance, [])):
            with suppress(pygame.error):
                device.quit()

    def _pad(self, event: pygame.event.Event) -> _Pad:
        return self._pads.setdefault(event.instance_id, _Pad())

    def _changes(self) -> list[MoveStick]:
        """Give any free stick to a pad, and return the sticks whose state has not been sent yet."""
        for instance in self._pressed:
            if instance not in self._sticks and None in self._sticks:
                self._sticks[self._sticks.index(None)] = instance
        changes: list[MoveStick] = []
        for stick, instance_id in enumerate(self._sticks):
            if instance_id is not None or stick in self._sent:
                state = (_Pad() if instance_id is None else self._pads.get(instance_id, _Pad())).state(stick)
                if state != self._sent.get(stick):
                    self._sent[stick] = state
                    changes.append(state)
        return changes
