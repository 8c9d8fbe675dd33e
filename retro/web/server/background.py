"""The queue of work that nobody's input is waiting for."""

import asyncio
from collections.abc import Callable

_PASSES_BETWEEN = 8
"""Of the event loop. An input that leads to an action takes about so many to be saved and answered."""


class BackgroundQueue:
    """Runs one piece of work every few passes of the event loop, so that input never waits behind all the rest."""

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], None] = {}

    def add(self, work: Callable[[], None]) -> None:
        """Queue a short piece of work, unless it is queued already."""
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._run_next, 0)
        self._waiting[work] = None

    async def wait(self) -> None:
        """Wait until the work that is queued has been done. Long work calls this between its pieces."""
        ready = asyncio.Event()
        self.add(ready.set)
        await ready.wait()

    def _run_next(self, passes_to_wait: int) -> None:
        loop = asyncio.get_running_loop()
        if passes_to_wait:
            loop.call_soon(self._run_next, passes_to_wait - 1)
            return
        work = next(iter(self._waiting))
        del self._waiting[work]
        if self._waiting:
            loop.call_soon(self._run_next, _PASSES_BETWEEN)
        work()
