"""The queue of work that nobody's input is waiting for."""

import asyncio
from collections.abc import Callable


class BackgroundQueue:
    """Runs one piece of work in each pass of the event loop, so that input never waits behind all the rest."""

    def __init__(self) -> None:
        self._waiting: dict[Callable[[], None], None] = {}

    def add(self, work: Callable[[], None]) -> None:
        """Queue a short piece of work, unless it is queued already."""
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._run_next)
        self._waiting[work] = None

    async def wait(self) -> None:
        """Wait until the work that is queued has been done. Long work calls this between its pieces."""
        ready = asyncio.Event()
        self.add(ready.set)
        await ready.wait()

    def _run_next(self) -> None:
        work = next(iter(self._waiting))
        del self._waiting[work]
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._run_next)
        work()
