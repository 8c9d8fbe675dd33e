"""Locks that keep copies of the program, running at once, out of each other's way.

The system frees the locks of a process that is killed. Play matters more than a lock, so whatever cannot be locked
goes on without.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_MAX_SECONDS, _POLL_SECONDS = 2.0, 0.005


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Hold a folder's lock, after waiting for it for a short while."""
    with _held(folder / ".lock", _MAX_SECONDS):
        yield


@contextmanager
def in_use(path: Path) -> Iterator[None]:
    """Keep `delete_unused` from deleting a file meanwhile."""
    if sys.platform == "emscripten":
        # The site's storage goes by this file, and keeps another tab from deleting what is in use here.
        with suppress(OSError):
            _lock_file(path).touch()
    try:
        with _held(_lock_file(path), 0):
            yield
    finally:
        with suppress(OSError):
            _lock_file(path).unlink()


def is_in_use(path: Path) -> bool:
    """Tell whether a file is `in_use`."""
    lock = _lock_file(path)
    if not lock.exists():
        return False
    with _held(lock, 0) as is_held:
        return not is_held


def delete_unused(path: Path) -> None:
    """Delete a file, unless it is `in_use`."""
    if is_in_use(path):
        return
    for file in (path, _lock_file(path)):
        with suppress(OSError):
            file.unlink()


def _lock_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


@contextmanager
def _held(lock: Path, seconds: float) -> Iterator[bool]:
    """Try to take a lock for so many seconds, and yield whether that worked. It makes no folder."""
    if sys.platform == "emscripten":
        # In a browser each tab has a file system of its own, where every lock is granted.
        yield True
        return
    from filelock import FileLock  # It is slow to import, and most commands take no lock.

    with ExitStack() as stack:
        is_held = False
        # Its `Timeout` is an `OSError` too.
        with suppress(OSError):
            if lock.parent.is_dir():
                stack.enter_context(FileLock(lock).acquire(seconds, _POLL_SECONDS))
                is_held = True
        yield is_held
