"""Runs a game's coroutines. Time is a count of frames, and frames in which nothing is due cost nothing."""

from collections.abc import Coroutine, Generator
from typing import Any

from msgspec import Struct

Program = Coroutine[Any, Any, None]


class Wait(Struct, frozen=True):
    """What a coroutine awaits: a frame, any input, or whichever comes first."""

    until: int | None
    input: bool = False
    idle: bool = False
    """Whether the game needs input to go on. A script takes its next step then."""
    polled: bool = False
    """Whether it has just looked for input and found none. A script takes its next step then, too."""

    def __await__(self) -> Generator["Wait", None, None]:
        yield self


class Task:
    """A coroutine that has been started, and what it waits for."""

    def __init__(self, program: Program, frame: int) -> None:
        self.program = program
        self.wait: Wait | None = Wait(frame)
        """None once it has ended."""

    def cancel(self) -> None:
        """End the coroutine where it waits."""
        self.wait = None
        self.program.close()


class Scheduler:
    """The running coroutines, which take turns in the order in which they were started."""

    def __init__(self) -> None:
        self._tasks: list[Task] = []

    @property
    def due(self) -> int | None:
        """The next frame in which a task goes on without input."""
        due = None
        for task in self._tasks:
            until = task.wait.until if task.wait else None
            if until is not None and (due is None or until < due):
                due = until
        return due

    def start(self, program: Program, frame: int) -> Task:
        """Add a coroutine that first runs in `frame`, and return its task."""
        self._tasks.append(Task(program, frame))
        return self._tasks[-1]

    def run(self, frame: int, woken: bool) -> bool:
        """Resume each task that is due, or that waits for input if some came. Return whether any ran."""
        ran = False
        # A task that is started meanwhile joins the list, and so runs in this frame too.
        for task in self._tasks:
            wait = task.wait
            if wait and ((woken and wait.input) or (wait.until is not None and wait.until <= frame)):
                ran = True
                task.wait = None
                try:
                    task.wait = task.program.send(None)
                except StopIteration:
                    continue
                if not isinstance(task.wait, Wait):
                    raise TypeError("a game can await only its machine")
        if ran:
            self._tasks = [task for task in self._tasks if task.wait]
        return ran

    def stop(self) -> None:
        """Cancel every task."""
        for task in self._tasks:
            task.cancel()
        self._tasks = []
