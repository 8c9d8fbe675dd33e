"""Worker processes that never outlive their parent, and handing jobs to any executor a window at a time."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from itertools import islice
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

MAX_PENDING_JOBS = 1000
"""Enough that one slow job leaves no worker idle, and few enough that a million jobs take no memory."""


def map_in_window(
    executor: Executor, work: Callable[[Job], Outcome], jobs: Iterable[Job], *, cancels: bool = True
) -> Generator[Outcome, None, None]:
    """Return the jobs' outcomes in order, as `executor.map` does, but with at most `MAX_PENDING_JOBS` submitted ahead.

    The first jobs are submitted at once. If it `cancels`, those still pending are cancelled when a job or a submission
    raises, or when the caller closes the generator after it has begun.
    """
    # A job is submitted only when its future is taken from here.
    futures = (executor.submit(work, job) for job in jobs)
    pending: deque[Future[Outcome]] = deque()

    def cancel_pending() -> None:
        for future in pending if cancels else ():
            future.cancel()

    try:
        pending.extend(islice(futures, MAX_PENDING_JOBS))
    except BaseException:
        cancel_pending()
        raise

    def outcomes() -> Generator[Outcome, None, None]:
        try:
            while pending:
                yield pending[0].result()
                pending.popleft()
                pending.extend(islice(futures, 1))
        finally:
            cancel_pending()

    return outcomes()


def worker_pool(size: int, jobs_per_worker: int | None = None) -> ProcessPoolExecutor:
    """Return a pool of so many workers. Each is replaced after `jobs_per_worker` jobs, if that is given."""
    # Workers are spawned on every system, since Windows and the Mac can do no other.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(size, context, _set_up, gc.get_threshold(), max_tasks_per_child=jobs_per_worker)


def _set_up(*gc_threshold: int) -> None:
    gc.set_threshold(*gc_threshold)
    if signal.getsignal(signal.SIGINT) == signal.default_int_handler:
        # Ctrl+C reaches the workers too. They are to end at once, without a traceback each.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Wait for the parent's end, and exit. A parent that is killed cannot tell its workers to stop."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
