"""The Microsoft mouse driver and the game-port joystick. See docs/hardware.md."""

from mouse.driver import LEFT, RIGHT, Mouse, MouseEvent
from mouse.joystick import GamePort, Stick

__all__ = ["LEFT", "RIGHT", "GamePort", "Mouse", "MouseEvent", "Stick"]
