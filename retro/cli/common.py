"""What the commands share: exit statuses, messages, options and worker processes."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, TypeVar

import click

from formats.errors import Notice
from formats.text import printable
from retro.runtime.signals import on_termination

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

FINE, FAILED, BAD_INPUT = 0, 1, 2

MAX_WORKERS = 61
"""Windows cannot wait for more."""


class Terminated(BaseException):
    """Ends a command after SIGTERM or SIGHUP, as `KeyboardInterrupt` does after Ctrl+C."""

    def __init__(self, signal_number: int) -> None:
        self.status = 128 + signal_number


def warn(message: str) -> None:
    """Tell the user something on standard error, as plain text."""
    print(f"retro: {printable(message)}", file=sys.stderr)


@contextmanager
def handling_notices(handle: Callable[[str], None]) -> Iterator[None]:
    """Pass the text of each distinct `Notice` that the block gives to `handle`. Other warnings are shown as ever."""
    seen: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if not issubclass(category, Notice):
            show_other(message, category, *where, **more)
        elif str(message) not in seen:
            seen.add(str(message))
            handle(str(message))

    with warnings.catch_warnings(action="always", category=Notice):
        warnings.showwarning = show
        yield


def cores() -> int:
    """Return how many processor cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def with_progress(outcomes: Iterable[Outcome], count: int, label: str) -> Iterator[Outcome]:
    """Yield the outcomes of `count` jobs, with a progress bar on standard error if `shows_progress`."""
    if not shows_progress(count):
        yield from outcomes
        return
    with click.progressbar(outcomes, count, label=label, show_pos=True, file=sys.stderr) as bar:
        yield from bar


def shows_progress(count: int) -> bool:
    """Tell whether so many jobs get a progress bar: several do, on a terminal."""
    return count > 1 and sys.stderr is not None and sys.stderr.isatty()


def stopping_workers_on_signal() -> AbstractContextManager[None]:
    """On SIGTERM or SIGHUP, kill all workers and raise `Terminated`, so that the block removes its temporary files."""
    # Imported late, since every other command would start more slowly for it.
    from multiprocessing import active_children

    def stop(number: int) -> None:
        for worker in active_children():
            worker.kill()
        raise Terminated(number)

    return on_termination(stop)


def in_parallel(
    work: Callable[[Job], Outcome], jobs: Sequence[Job], max_workers: int | None = None
) -> Iterator[Outcome]:
    """Do the jobs in worker processes, one for each core, and yield the outcomes in order.

    This process does the first job while the workers start, and all of them if there is only one core. The workers'
    notices are given again here.
    """
    workers = min(max_workers or cores(), MAX_WORKERS)
    if workers == 1 or len(jobs) <= 1:
        yield from map(work, jobs)
        return
    # Imported late, since every other command would start more slowly for it.
    from concurrent.futures import BrokenExecutor

    from retro.runtime.workers import map_in_window, worker_pool

    pool = worker_pool(min(workers, len(jobs) - 1))
    try:
        # The pool cancels its own jobs below. In Python 3.11 it crashes if a worker dies after somebody else did so.
        others = map_in_window(pool, partial(_work_and_collect_notices, work), jobs[1:], cancels=False)
        yield work(jobs[0])
        for outcome, notices in others:
            for notice in notices:
                warnings.warn(notice, Notice, stacklevel=1)
            yield outcome
    except BrokenExecutor:
        warn("a worker process ended in the middle of its work; it may have been killed, or run out of memory")
        raise click.Abort from None
    finally:
        pool.shutdown(cancel_futures=True)


def _work_and_collect_notices(work: Callable[[Job], Outcome], job: Job) -> tuple[Outcome, list[str]]:
    notices: list[str] = []
    with handling_notices(notices.append):
        return work(job), notices
