"""What the commands share: exit statuses, messages, options and worker processes."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from retro.rules.options import BadUsage

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

FINE, FAILED, BAD_INPUT = 0, 1, 2


class Crashed(Exception):
    """A game raised what it should not have. Its traceback has been printed."""


def warn(message: str) -> None:
    print(f"retro: {printable(message)}", file=sys.stderr)


def printable(text: str) -> str:
    """Names come from other people's files, and must not steer the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def named_values(options: Iterable[str]) -> dict[str, str]:
    """NAME=VALUE, or NAME alone for a switch that is to be on."""
    pairs = [option.partition("=") for option in options]
    if any(not name for name, _, _ in pairs):
        raise BadUsage("--option takes NAME=VALUE")
    return {name.strip().lower().replace("-", "_"): value if equals else "yes" for name, equals, value in pairs}


def in_parallel(work: Callable[[Job], Outcome], jobs: Sequence[Job]) -> Iterator[Outcome]:
    """The outcomes in order. Workers are spawned on every system, since Windows and the Mac can do no other."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Windows cannot wait for more than 61 workers.
    workers = min(cores, len(jobs), 61)
    if workers < 2:
        yield from map(work, jobs)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        yield from pool.map(work, jobs)
    finally:
        pool.shutdown(cancel_futures=True)
