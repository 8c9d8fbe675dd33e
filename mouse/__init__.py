"""The Microsoft mouse driver and the game-port joystick. See docs/hardware.md."""

# Part of retro-wargames. By these words retro/entry/clashes.py tells this file from another package's.

from mouse.driver import LEFT, RIGHT, Mouse, MouseEvent
from mouse.joystick import GamePort, Stick

__all__ = ["LEFT", "RIGHT", "GamePort", "Mouse", "MouseEvent", "Stick"]
