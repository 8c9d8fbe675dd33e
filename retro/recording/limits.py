"""Bounds on what a stranger's recording may cost. Its states go through a game's own code, which knows of no limit."""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from formats.errors import BadFile

MAX_SECONDS = 300
MAX_BYTES = 2**30
_LOOK_SECONDS = 0.05
_STATUS = Path("/proc/self/status")


class _Exceeded(BaseException):
    """No `except Exception` of a game's catches it."""


def peak_bytes() -> int:
    """This process's resident memory at its most, or 0 where the system does not say, as on Windows."""
    with suppress(OSError, IndexError):
        # Linux's getrusage would count the process that started this one.
        return int(_STATUS.read_bytes().partition(b"VmHWM:")[2].split()[0]) * 1024
    try:
        import resource
    except ImportError:
        return 0
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


@contextmanager
def limited(name: str) -> Iterator[None]:
    """Break the body off with `BadFile` once it has used too much processor time or memory."""
    worker, done = ctypes.c_ulong(threading.get_ident()), threading.Event()
    seconds, memory = time.process_time() + MAX_SECONDS, peak_bytes() + MAX_BYTES

    def watch() -> None:
        while not done.wait(_LOOK_SECONDS):
            if time.process_time() > seconds or peak_bytes() > memory:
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
        limit = f"{MAX_SECONDS} seconds of processor time" if slow else f"{MAX_BYTES // 2**20:,} MB of memory"
        raise BadFile(name, "", f"this recording needs more than the limit of {limit}") from None
