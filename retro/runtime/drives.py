"""The user's real folders, as a running program uses them."""

import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from formats.errors import BadFile, MissingFile
from formats.files import Folder, dos_parts, os_errors
from retro.runtime import home, locks


class FrameLock:
    """The home folder's lock, held from a frame's first use of the disk to its end.

    So what a program reads still holds when it writes in that frame, whatever other copies do.
    """

    def __init__(self) -> None:
        self._in_frame = False
        self._held: ExitStack | None = None

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Run one frame, and release the lock if it was taken."""
        self._in_frame = True
        try:
            yield
        finally:
            held, self._held, self._in_frame = self._held, None, False
            if held:
                held.close()

    def take(self) -> None:
        """Take the lock for the rest of this frame. Few frames touch the disk, so it is not taken sooner."""
        if self._in_frame and not self._held:
            self._held = ExitStack()
            self._held.enter_context(locks.folder_lock(home.folder()))


class UsersFolder(Folder):
    """A real folder of the user's, used under the `FrameLock`, whose files keep their permissions."""

    def __init__(self, root: Path, turns: FrameLock) -> None:
        super().__init__(root)
        self._turns = turns

    def write(self, name: str, data: bytes) -> None:
        """Replace a file. A plain rename would ignore that it is read-only, and forget who may read it."""
        path = self._find(name, "written")
        with os_errors(name, "written"):
            mode = stat.S_IMODE(path.stat().st_mode) if path.is_file() else None
        if mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
            raise BadFile(name, "", "it cannot be written: it is read-only")
        super().write(name, data)
        if mode is not None:
            with suppress(OSError):
                path.chmod(mode)

    def _find(self, name: str, doing: str = "read") -> Path:
        self._turns.take()
        return super()._find(name, doing)


class HomeFolder(UsersFolder):
    """A game's folder in the user's home. One that is out of reach is empty, so that every program starts."""

    def read(self, name: str) -> bytes:
        """Read a file, which is missing if the folder is out of reach."""
        if self._is_out_of_reach(name):
            raise MissingFile(name, "", "there is no such file")
        return super().read(name)

    def listing(self, folder: str = "") -> list[str]:
        """List a folder's files, which are none if it is out of reach."""
        return [] if self._is_out_of_reach(folder) else super().listing(folder)

    def write(self, name: str, data: bytes) -> None:
        """Replace a file, or raise `BadFile` if the system knows of no home folder."""
        if self.root.is_relative_to(home.NOWHERE):
            raise BadFile(name, "", "it cannot be written: there is no home folder, and RETRO_HOME is not set")
        super().write(name, data)

    def _is_out_of_reach(self, name: str) -> bool:
        dos_parts(name)
        self._turns.take()
        return not home.is_within_reach(self.root)
