"""Makes pools of worker processes that never outlive the process that started them."""

import gc
import multiprocessing
import os
import threading
from concurrent.futures import ProcessPoolExecutor


def worker_pool(size: int, jobs_per_worker: int | None = None) -> ProcessPoolExecutor:
    """Return a pool of so many workers. Each is replaced after `jobs_per_worker` jobs, if that is given."""
    # Workers are spawned on every system, since Windows and the Mac can do no other.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(size, context, _set_up, gc.get_threshold(), max_tasks_per_child=jobs_per_worker)


def _set_up(*gc_threshold: int) -> None:
    gc.set_threshold(*gc_threshold)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Wait for the parent's end, and exit. A parent that is killed cannot tell its workers to stop."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
