"""Keeping copies that run at once out of each other's way. The system frees a killed process's locks."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_MAX_SECONDS, _PAUSE = 2.0, 0.005

if sys.platform == "win32":
    import msvcrt

    def _open_folder(folder: Path) -> int:
        return os.open(folder / ".lock", os.O_RDWR | os.O_CREAT)

    def _is_taken(handle: int) -> bool:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return True
        return False

else:
    import fcntl

    def _open_folder(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY | os.O_DIRECTORY)

    def _is_taken(handle: int) -> bool:
        """By somebody else. If not, it is now ours."""
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        return False


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Wait for the folder's lock. Play matters more: where there is none to be had, the body runs without."""
    with ExitStack() as stack:
        with suppress(OSError):
            stack.callback(os.close, handle := _open_folder(folder))
            end = time.monotonic() + _MAX_SECONDS
            while _is_taken(handle) and time.monotonic() < end:
                time.sleep(_PAUSE)
        yield


@contextmanager
def in_use(path: Path) -> Iterator[None]:
    """Meanwhile `delete_unused` spares the file. On Windows it is enough to have it open."""
    with ExitStack() as stack:
        with suppress(OSError):
            file = stack.enter_context(path.open("rb"))
            if sys.platform != "win32":
                _is_taken(file.fileno())
        yield


def delete_unused(path: Path) -> None:
    with suppress(OSError), path.open("rb") as file:
        if sys.platform != "win32" and _is_taken(file.fileno()):
            return
    with suppress(OSError):
        path.unlink()
