"""The guard that keeps a double click or a hammered key from answering a screen that has just opened."""

from retro.machine.pc import PC

_PRESSES_A_SECOND = 3
"""Presses that come faster than this belong together."""
_PLACES_ACROSS = 80
"""Two clicks are at the same place if no further apart than the screen's width by this."""

Press = str | tuple[int, int]
"""A key's name, or a click's pixel."""


class Guard:
    """Remembers the latest press and, once started, refuses more of the same until they pause."""

    def __init__(self, pc: PC) -> None:
        self._pc = pc
        self._press: Press | None = None
        self._pause_ends = 0
        self._is_started = False
        self.refused = 0
        """How many presses it has refused."""

    @property
    def end(self) -> int | None:
        """The frame from which it refuses nothing, or None if that is so already."""
        return self._pause_ends if self._is_started and self._pc.frame < self._pause_ends else None

    def start(self) -> None:
        """Refuse what repeats the latest press."""
        self._is_started = self._press is not None

    def admits(self, press: Press | None) -> bool:
        """Note a press as it comes, and tell whether it counts. None stands for any that is never refused."""
        self._is_started = self.end is not None and self._is_same(press)
        self._press, self._pause_ends = press, self._pc.frame + self._pc.rate // _PRESSES_A_SECOND
        self.refused += self._is_started
        return not self._is_started

    def follow(self, x: int, y: int) -> None:
        """Note that the program has moved the pointer, so that a second click would land there."""
        if isinstance(self._press, tuple):
            self._press = x, y

    def _is_same(self, press: Press | None) -> bool:
        if isinstance(press, tuple) and isinstance(self._press, tuple):
            apart = max(abs(one - other) for one, other in zip(press, self._press, strict=True))
            return apart <= self._pc.screen.rect.width // _PLACES_ACROSS
        return press == self._press
