"""The save that is written when the window closes."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from formats.errors import BadFile
from formats.files import write_file

_NAME = "AUTOSAVE"


class Autosaves:
    """Writes a run's autosave over an earlier run's, or as AUTOSAVE2 if another copy wrote that meanwhile."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._earlier: dict[Path, object] = {}
        with suppress(OSError):
            self._earlier = {path: _stamp(path) for path in folder.glob(f"{_NAME}*.SAV")}

    def write(self, data: bytes) -> str:
        """Write the autosave, and return the name that it got. Raise `BadFile` if that fails."""
        paths = (self._folder / f"{_NAME}{n if n > 1 else ''}.SAV" for n in count(1))
        free = (path for path in paths if _stamp(path) in (None, self._earlier.get(path)))
        try:
            write_file(path := next(free), data)
        except BadFile:
            if _stamp(path) is None:
                raise
            # The old one may be locked, and nobody is there to try again.
            write_file(path := next(free), data)
        self._earlier[path] = _stamp(path)
        return path.stem


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
