"""Limits on the time and memory that a stranger's recording may cost, since a game's own code knows of none.

They are enforced by interrupting a thread and by watching the whole process, so a server uses them only in its workers.
Python in a browser has no threads. There only the browser limits memory, and closing the tab ends a long wait.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from formats.errors import BadFile

MAX_SECONDS = 300
MAX_BYTES = 2**30
_POLL_SECONDS = 0.05
_STATUS = Path("/proc/self/status")


class _LimitExceeded(BaseException):
    """Raised in the thread that is over a limit. No `except Exception` of a game's catches it."""


def peak_bytes() -> int:
    """Return this process's peak resident memory, or 0 where the system does not say, as on Windows."""
    with suppress(OSError, IndexError):
        # Linux's getrusage would count the process that started this one.
        return int(_STATUS.read_bytes().partition(b"VmHWM:")[2].split()[0]) * 1024
    try:
        import resource  # Windows has no such module.
    except ImportError:
        return 0
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


@contextmanager
def limited(name: str) -> Iterator[None]:
    """Break the body off with `BadFile` once it has used too much processor time or memory."""
    deadline = time.process_time() + MAX_SECONDS
    try:
        with nullcontext() if sys.platform == "emscripten" else _watched(deadline):
            yield
    except (_LimitExceeded, MemoryError):
        if time.process_time() > deadline:
            limit = f"{MAX_SECONDS} seconds of processor time"
        else:
            limit = f"{MAX_BYTES // 2**20:,} MB of memory"
        raise BadFile(name, "", f"this recording needs more than the limit of {limit}") from None


@contextmanager
def _watched(deadline: float) -> Iterator[None]:
    """Have another thread raise `_LimitExceeded` in this one when it is over a limit."""
    import ctypes  # It is slow to import in a browser, which never comes here.

    worker = ctypes.c_ulong(threading.get_ident())
    done = threading.Event()
    max_peak = peak_bytes() + MAX_BYTES

    def watch() -> None:
        while not done.wait(_POLL_SECONDS):
            if time.process_time() > deadline or peak_bytes() > max_peak:
                # Unlike a signal, this reaches any thread on any system.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(worker, ctypes.py_object(_LimitExceeded))
                return

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
