"""The processes in which computer players think and new games are set up, so that no table waits for that."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from itertools import cycle
from typing import TypeVar

from retro.recording.limits import limited
from retro.rules.match import Match
from retro.rules.players import AnyPlayer
from retro.rules.saves import Save
from retro.runtime import catalogue
from retro.runtime.workers import worker_pool

T = TypeVar("T")

_KEPT_PLAYERS = 200
_NICENESS = 5


class Worker:
    """One process, which starts with its first job. A table keeps to one, where its players remember their plans."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], T]) -> T:
        """Return what a job returns. If the process dies, which may be another job's doing, it is tried once more."""
        try:
            return await self._try(job)
        except BrokenProcessPool:
            return await self._try(job)

    def close(self) -> None:
        """Drop the jobs that wait. The process ends with this one."""
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None

    async def _try(self, job: Callable[[], T]) -> T:
        pool = self._pool
        try:
            if pool is None:
                self._pool = pool = worker_pool(1)
                pool.submit(_yield_to_the_server)
            return await asyncio.wrap_future(pool.submit(job))
        except BrokenProcessPool:
            if pool is self._pool:
                self.close()
            raise


class Workers:
    """A few workers, which are handed out in turn."""

    def __init__(self, count: int) -> None:
        self._all = [Worker() for _ in range(count)]
        self._in_turn = cycle(self._all)

    def next(self) -> Worker:
        """Return the next worker."""
        return next(self._in_turn)

    def close(self) -> None:
        """Close every worker."""
        for worker in self._all:
            worker.close()


def play_turn(save: Save, seed: int, sitting: str) -> list[str]:
    """Let the computer that is to move play its turn, and return its actions' lines. It is a worker's job.

    It plays with the game's own dice, so the lines are legal at the table too. Its player is kept for that `sitting`.
    """
    game = catalogue.port(save.game).rules.restore(save, "the table's game")
    seat = game.to_move
    match = Match(game, [None] * game.seats)
    match.set_player(seat, _player(save.game, save.players[seat - 1], seed, seat, sitting))
    with limited("the computer's turn"):
        while not (match.log and match.log[-1].ended_turn):
            match.step()
    return [str(logged.action) for logged in match.log]


@lru_cache(maxsize=_KEPT_PLAYERS)
def _player(game: str, label: str, seed: int, seat: int, sitting: str) -> AnyPlayer:
    port = catalogue.port(game)
    return port.player(label if label in port.player_names else port.default_opponent, seed, seat)


def _yield_to_the_server() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
