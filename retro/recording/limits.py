"""Bounds on what a stranger's recording may cost. Its states go through a game's own code, which knows of no limit."""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from formats.errors import BadFile

MOST_SECONDS = 300
MOST_BYTES = 2**30
_LOOK_SECONDS = 0.05


class _Exceeded(BaseException):
    """No `except Exception` of a game's catches it."""


def _peak_memory() -> int:
    try:
        import resource
    except ImportError:
        # Windows has none, and there only time is watched.
        return 0
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


@contextmanager
def limited(name: str) -> Iterator[None]:
    """Break the body off with `BadFile` once it has used too much processor time or memory."""
    worker, done = ctypes.c_ulong(threading.get_ident()), threading.Event()
    seconds, memory = time.process_time() + MOST_SECONDS, _peak_memory() + MOST_BYTES

    def watch() -> None:
        while not done.wait(_LOOK_SECONDS):
            if time.process_time() > seconds or _peak_memory() > memory:
                # Unlike a signal, this reaches any thread on any system.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(worker, ctypes.py_object(_Exceeded))
                return

    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()
    except (_Exceeded, MemoryError):
        slow = time.process_time() > seconds
        limit = f"{MOST_SECONDS} seconds of processor time" if slow else f"{MOST_BYTES // 2**20:,} MB of memory"
        raise BadFile(name, "", f"this recording needs more than the limit of {limit}") from None
