"""Game pads as the machine's two sticks, in the order that they are plugged in."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pygame

from mouse.joystick import TRAVEL
from retro.machine.inputs import Input, MoveStick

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
    notches = round(max(0.0, abs(value) - _DEAD_ZONE) / (1 - _DEAD_ZONE) * _NOTCHES)
    return min(_NOTCHES, notches) * (TRAVEL if value > 0 else -TRAVEL) // _NOTCHES


@dataclass
class _Pad:
    axes: list[int] = field(default_factory=lambda: [0, 0])
    hat: tuple[int, int] = (0, 0)
    cross: set[int] = field(default_factory=set)
    buttons: int = 0

    def state(self, stick: int) -> MoveStick:
        pushes = [self.hat, *(_CROSS[button] for button in self.cross)]
        x, y = (max(-1, min(1, sum(push[axis] for push in pushes))) * TRAVEL or self.axes[axis] for axis in (0, 1))
        return MoveStick(stick, x, y, self.buttons)


class Pads:
    def __init__(self) -> None:
        self._pads: dict[int, _Pad] = {}
        self._sticks: list[int | None] = [None, None]
        self._sent: dict[int, MoveStick] = {}
        self._devices: dict[int, list[Any]] = {}
        """SDL sends a pad's events only while it is held open."""
        self._stop_controllers: Callable[[], None] = lambda: None
        with suppress(pygame.error):
            pygame.joystick.init()

    def close(self) -> None:
        """pygame.quit would leave SDL's controllers open, pointing at the joysticks that it frees."""
        for instance in list(self._devices):
            self._shut(instance)
        self._stop_controllers()
        self._stop_controllers = lambda: None

    def take(self, event: pygame.event.Event) -> list[Input]:
        if event.type == pygame.JOYDEVICEADDED:
            self._open(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._shut(event.instance_id)
            self._pads.pop(event.instance_id, None)
            self._sticks = [None if pad == event.instance_id else pad for pad in self._sticks]
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:
            self._pad(event).axes[event.axis] = _travel(event.value)
        elif event.type == pygame.JOYHATMOTION:
            self._pad(event).hat = event.value[0], -event.value[1]
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button < 2:
            pad, bit = self._pad(event), 1 << event.button
            pad.buttons = pad.buttons | bit if event.type == pygame.JOYBUTTONDOWN else pad.buttons & ~bit
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP) and event.button in _CROSS:
            cross = self._pad(event).cross
            (cross.add if event.type == pygame.CONTROLLERBUTTONDOWN else cross.discard)(event.button)
        else:
            return []
        return self._changes()

    def release_all(self) -> list[Input]:
        self._pads = {instance: _Pad() for instance in self._pads}
        return self._changes()

    def _open(self, index: int) -> None:
        with suppress(pygame.error, ImportError, RuntimeError):
            joystick = pygame.joystick.Joystick(index)
            held: list[Any] = [joystick]
            self._devices[joystick.get_instance_id()] = held
            self._pads.setdefault(joystick.get_instance_id(), _Pad())
            # Some pads report their cross as buttons, and only SDL's table of controllers knows which.
            from pygame._sdl2 import controller

            controller.init()
            self._stop_controllers = controller.quit
            if controller.is_controller(index):
                held.append(controller.Controller(index))

    def _shut(self, instance: int) -> None:
        for device in reversed(self._devices.pop(instance, [])):
            with suppress(pygame.error):
                device.quit()

    def _pad(self, event: pygame.event.Event) -> _Pad:
        return self._pads.setdefault(event.instance_id, _Pad())

    def _changes(self) -> list[Input]:
        for instance in self._pads:
            if instance not in self._sticks and None in self._sticks:
                self._sticks[self._sticks.index(None)] = instance
        changes: list[Input] = []
        for stick, seated in enumerate(self._sticks):
            if seated is not None or stick in self._sent:
                state = (_Pad() if seated is None else self._pads[seated]).state(stick)
                if state != self._sent.get(stick):
                    self._sent[stick] = state
                    changes.append(state)
        return changes
