"""Counts a program's polls: its looks at a device that find no input. A script's step ends at one."""

from collections.abc import Iterator
from contextlib import contextmanager

MAX_POLLS_WITHOUT_AWAIT = 100_000


class BusyLoop(RuntimeError):
    """Raised in a program that waits for input or for the clock without letting time pass."""


class Polls:
    """The polls that a program has made since it last awaited anything."""

    def __init__(self) -> None:
        self._calls = 0
        self._has_polled = False
        self._is_ignoring = False

    def note(self) -> None:
        """Note a poll. Raise `BusyLoop` if there have been so many that the program will never stop."""
        self.note_clock()
        if not self._is_ignoring:
            self._has_polled = True

    def note_clock(self) -> None:
        """Note a look at the clock, which ends no step, but which may be a busy loop as well."""
        self._calls += 1
        if self._calls > MAX_POLLS_WITHOUT_AWAIT:
            raise BusyLoop(
                f"the program has looked for input or at the clock {MAX_POLLS_WITHOUT_AWAIT:,} times in a row. "
                "Neither changes until it awaits something, so put a delay into this loop"
            )

    def take(self) -> bool:
        """Return whether there was a poll since the last call."""
        has_polled = self._has_polled
        self._calls, self._has_polled = 0, False
        return has_polled

    @contextmanager
    def ignored(self) -> Iterator[None]:
        """Let no poll end a script's step meanwhile, for code that looks for input but does not need any."""
        before, self._is_ignoring = self._is_ignoring, True
        try:
            yield
        finally:
            self._is_ignoring = before
