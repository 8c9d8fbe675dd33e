"""What the commands share: exit statuses, messages, options and worker processes."""

import gc
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from formats.text import printable
from retro.rules.options import BadUsage

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

FINE, FAILED, BAD_INPUT = 0, 1, 2


class Crashed(Exception):
    """A game raised what it should not have. Its traceback has been printed."""


def warn(message: str) -> None:
    print(f"retro: {printable(message)}", file=sys.stderr)


def named_values(options: Iterable[str]) -> dict[str, str]:
    """NAME=VALUE, or NAME alone for a switch that is to be on."""
    pairs = [option.partition("=") for option in options]
    if any(not name for name, _, _ in pairs):
        raise BadUsage("--option takes NAME=VALUE")
    return {name.strip().lower().replace("-", "_"): value if equals else "yes" for name, equals, value in pairs}


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[Job], Outcome], jobs: Sequence[Job], most: int | None = None) -> Iterator[Outcome]:
    """The outcomes in order. This process works too, so no core idles while the others start.

    Those are spawned on every system, since Windows and the Mac can do no other.
    """
    # Windows cannot wait for more than 61 workers.
    helpers = min(most or cores(), len(jobs), 62) - 1
    if helpers < 1:
        yield from map(work, jobs)
        return
    from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
    from multiprocessing import get_context

    outcomes = deque(Future[Outcome]() for _ in jobs)
    waiting = deque(zip(jobs, outcomes, strict=True))

    def take_one(do: Callable[[Job], Outcome]) -> bool:
        try:
            job, outcome = waiting.popleft()
        except IndexError:
            return False
        try:
            outcome.set_result(do(job))
        except Exception as error:
            outcome.set_exception(error)
        return True

    def feed() -> None:
        while take_one(lambda job: pool.submit(work, job).result()):
            pass

    pool = ProcessPoolExecutor(helpers, get_context("spawn"), gc.set_threshold, gc.get_threshold())
    with pool, ThreadPoolExecutor(helpers) as feeders:
        try:
            for _ in range(helpers):
                feeders.submit(feed)
            while outcomes:
                if outcomes[0].done() or not take_one(work):
                    yield outcomes.popleft().result()
        finally:
            waiting.clear()
