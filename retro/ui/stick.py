"""The joystick as a series of pushes, read from the game port through the BIOS. Either stick will do."""

from typing import NamedTuple

from mouse import Stick
from retro.machine.pc import PC

FIRE = "Enter"
WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}

_LOW, _HIGH = 74, 212
"""The BIOS's counts for an axis that is pushed half way. One that is not plugged in counts 0."""
_DELAY_TENTHS, _REPEATS_A_SECOND = 3, 12
_MAX_READINGS = 32


class Push(NamedTuple):
    """A push of the stick, named for the key that stands for it: a cursor key, Enter for fire, or Esc for fire 2."""

    name: str
    firing: bool = False
    """Fire was down at the time."""
    repeat: bool = False


class StickReader:
    """Turns the stick's position into pushes, and repeats a direction that is held."""

    def __init__(self, pc: PC) -> None:
        self._pc = pc
        self.held: list[str] = []
        self._sticks: list[Stick | None] = []
        self._readings: dict[tuple[Stick | None, ...], list[str]] = {}
        self._since = 0
        self._repeats = 0
        self._may_repeat = True

    def changes(self) -> list[Push]:
        """List what has been pushed since the last call."""
        # Games ask many times a frame, and the BIOS is slow to say what it has said before.
        if self._sticks == self._pc.game_port.sticks:
            return []
        self._sticks = self._pc.game_port.sticks.copy()
        if (position := tuple(self._sticks)) not in self._readings:
            self._readings = dict([*self._readings.items()][-_MAX_READINGS:]) | {position: self._read()}
        before, self.held = self.held, self._readings[position]
        pushes = [Push(name, FIRE in self.held) for name in self.held if name not in before]
        if any(push.name in WAYS for push in pushes):
            self._since, self._repeats, self._may_repeat = self._pc.frame, 0, True
        return pushes

    def stop_repeats(self) -> None:
        """Let the direction that is held repeat no more until it is pushed again."""
        self._may_repeat = False

    @property
    def due(self) -> int | None:
        """The frame in which a held direction repeats."""
        if not self._may_repeat or WAYS.keys().isdisjoint(self.held):
            return None
        rate = self._pc.rate
        return self._since + rate * _DELAY_TENTHS // 10 + rate * self._repeats // _REPEATS_A_SECOND

    def repeats(self) -> list[Push]:
        """List the repeats that are due. Missed ones count as one, so that a cursor stops when the stick is let go."""
        before = self._repeats
        while (due := self.due) is not None and due <= self._pc.frame:
            self._repeats += 1
        ways = [name for name in self.held if name in WAYS and self._repeats > before]
        return [Push(name, FIRE in self.held, repeat=True) for name in ways]

    def _read(self) -> list[str]:
        port = self._pc.game_port
        with self._pc.polls.ignored():
            axes, down = port.int15(dx=1), ~port.int15(dx=0).ax >> 4
        pushed = {FIRE: down & 0b0101, "Esc": down & 0b1010}
        for less, more, counts in (("Left", "Right", (axes.ax, axes.cx)), ("Up", "Down", (axes.bx, axes.dx))):
            pushed[less] = any(0 < count <= _LOW for count in counts)
            pushed[more] = any(count >= _HIGH for count in counts)
        return [name for name, on in pushed.items() if on]
