"""Reads and writes the host's files, and folders whose names are looked up as DOS did."""

import contextlib
import os
import re
import stat
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol, TypeVar

from formats.errors import BadFile, MissingFile, within
from formats.names import is_mac_metadata, match_name

T = TypeVar("T")

MAX_FILE_BYTES = 16 * 2**20
MAX_FOLDER_ENTRIES = 20_000
_UNSPELLABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")
_TEMP_NAME = re.compile(r"\.retro-[0-9a-f]{16}\.tmp")
_ABANDONED_SECONDS = 3600
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)
_swept: set[Path] = set()


class Files(Protocol):
    """Anything from which files can be read by their DOS names."""

    def read(self, name: str) -> bytes:
        """Return a file's bytes, or raise `BadFile`."""


def dos_parts(name: str) -> list[str]:
    """Split a DOS path into its steps. One that starts at a root or climbs above its folder is refused."""
    outside = BadFile(name, "", "this name leaves the folder, and only files inside it can be used")
    if re.match(r"[\\/]", name) or ":" in name:
        raise outside
    if _UNSPELLABLE.search(name):
        raise BadFile(ascii(name), "", "this name holds a control character, or a byte that is no character")
    parts: list[str] = []
    for part in re.split(r"[\\/]", name):
        if part == "..":
            if not parts:
                raise outside
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return parts


@contextlib.contextmanager
def os_errors(name: str, doing: str) -> Iterator[None]:
    """Turn the operating system's refusals into `BadFile`; `doing` is "read" or "written"."""
    try:
        yield
    except OSError as error:
        if doing == "read" and isinstance(error, FileNotFoundError | NotADirectoryError):
            raise MissingFile(name, "", "there is no such file") from None
        raise BadFile(name, "", f"it cannot be {doing}: {error.strerror or error}") from None


def status_of(path: Path, doing: str = "read") -> os.stat_result | None:
    """Return the status of what is at a path, or None if nothing is.

    Raise `BadFile` if the system will not say, as in a forbidden folder or for too long a name. There the tests of
    `Path` raise `OSError` or answer False, depending on Python's version.
    """
    with os_errors(str(path), doing):
        try:
            return path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except ValueError:
            raise OSError("no file can have this name") from None


def is_file(path: Path, doing: str = "read") -> bool:
    """Tell whether a plain file is at a path. It raises what `status_of` does."""
    status = status_of(path, doing)
    return status is not None and stat.S_ISREG(status.st_mode)


def is_folder(path: Path, doing: str = "read") -> bool:
    """Tell whether a folder is at a path. It raises what `status_of` does."""
    status = status_of(path, doing)
    return status is not None and stat.S_ISDIR(status.st_mode)


def locate(path: Path) -> Path:
    """Return the path of a user's input as the host spells it, whatever the letter case or Unicode form of each part.

    Parts that are not found stay as they are, since they may lie in an archive. It raises what `status_of` does.
    """
    if status_of(path):
        return path
    found = Path()
    for part in path.parts:
        if status_of(found / part):
            found /= part
        else:
            with os_errors(str(path), "read"), within(found):
                found /= match_name(part, _entries(found)) or part
    return found


def require_file(path: Path, name: str) -> int:
    """Return the size of a plain file. A folder, pipe or device is refused, since reading one may never end."""
    with os_errors(name, "read"):
        size = path.stat().st_size
        if not path.is_file():
            raise BadFile(name, "", "it is a folder or a device, not a file")
    return size


def read_file(path: Path, name: str | None = None, limit: int = MAX_FILE_BYTES) -> bytes:
    """Read a whole file. Errors call it `name`, or by its path."""
    name = name or str(path)
    if require_file(path, name) > limit:
        raise BadFile(name, "", f"it is larger than the limit of {limit // 2**20} MB")
    with os_errors(name, "read"):
        return path.read_bytes()


def read_part(path: Path, offset: int, size: int) -> bytes:
    """Read up to `size` bytes of a plain file from an offset. The file is not kept open."""
    with os_errors(str(path), "read"), path.open("rb") as file:
        file.seek(offset)
        return file.read(size)


def write_file(path: Path, data: bytes, name: str | None = None) -> None:
    """Replace a file whole or not at all, making its folder if need be."""
    name = name or str(path)
    with os_errors(name, "written"):
        if path.exists() and not path.is_file():
            raise BadFile(name, "", "it cannot be written: it is a folder or a device, not a file")
        _make_folder(path.parent)
        with temp_file(path) as temp:
            temp.write_bytes(data)
            atomic_replace(temp, path)


@contextlib.contextmanager
def temp_file(path: Path) -> Iterator[Path]:
    """Yield a path beside `path` to write to until the file is whole.

    No listing shows it, and it is gone afterwards.
    """
    _delete_abandoned(path.parent)
    temp = path.parent / f".retro-{os.urandom(8).hex()}.tmp"
    try:
        yield temp
    finally:
        with contextlib.suppress(OSError):
            temp.unlink()


def atomic_replace(temp: Path, path: Path) -> None:
    """Flush a temporary file to disk and move it over `path`. After an `OSError` the old file is as it was."""
    with retry(lambda: temp.open("r+b")) as file:
        os.fsync(file.fileno())
    retry(lambda: temp.replace(path))


def retry(attempt: Callable[[], T]) -> T:
    """Call `attempt`, and try again for a second while it raises `PermissionError`.

    Windows refuses a file that another program has open, and a virus scanner opens each new one for a moment.
    """
    for pause in _PAUSES:
        try:
            return attempt()
        except PermissionError:
            time.sleep(pause)
    return attempt()


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        obstacle = next((step for step in (folder, *folder.parents) if os.path.lexists(step)), folder)
        raise OSError(f"{obstacle} is not a folder") from None


def _delete_abandoned(folder: Path) -> None:
    """Delete the temporary files of killed processes, once a run.

    A young one is left, since it may belong to a copy of the program that is still at work.
    """
    if folder not in _swept:
        _swept.add(folder)
        with contextlib.suppress(OSError):
            for temp in [path for path in folder.iterdir() if _TEMP_NAME.fullmatch(path.name)]:
                with contextlib.suppress(OSError):
                    if time.time() - temp.stat().st_mtime > _ABANDONED_SECONDS:
                        temp.unlink()


class Folder:
    """A folder of the host. No name reaches outside it, not through a link either."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, name: str) -> bytes:
        """Return a file's bytes, whatever the letter case or Unicode form of its name."""
        return read_file(self._find(name), name)

    def write(self, name: str, data: bytes) -> None:
        """Replace a file whole or not at all."""
        write_file(self._find(name, "written"), data, name)

    def listing(self, folder: str = "") -> list[str]:
        """Return the sorted names of the files in a folder, or none if it is not there."""
        path = self._find(folder)
        with os_errors(folder, "read"):
            names = [name for name in _entries(path) if not _UNSPELLABLE.search(name)]
        # A link into a forbidden folder must not spoil the listing.
        return sorted(name for name in names if os.path.isfile(path / name))  # noqa: PTH113

    def walk(self) -> list[tuple[str, int]]:
        """Return the name and size of every file at any depth, sorted.

        Hidden ones and links to folders are left out.
        """
        files, seen = [], 0
        with os_errors("", "read"):
            # `os.walk` would take a forbidden folder for an empty one.
            _entries(self.root)
        for folder, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if not name.startswith(".") and not is_mac_metadata(name)]
            seen += len(folders) + len(names)
            if seen > MAX_FOLDER_ENTRIES:
                raise BadFile("", "", f"it holds more than the limit of {MAX_FOLDER_ENTRIES:,} files and folders")
            for path in (Path(folder, name) for name in names if not name.startswith(".")):
                name = path.relative_to(self.root).as_posix()
                with contextlib.suppress(OSError):
                    if path.is_file() and not _UNSPELLABLE.search(name):
                        files.append((name, path.stat().st_size))
        return sorted(files)

    def _find(self, name: str, doing: str = "read") -> Path:
        path = self.root
        with os_errors(name, doing):
            for part in dos_parts(name):
                path /= match_name(part, _entries(path)) or part
            if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.root)):
                raise BadFile(name, "", "it is a link that leaves the folder")
        return path


class Subfolder:
    """A view of some `Files` that has one of their folders as its root."""

    def __init__(self, files: Files, folder: str) -> None:
        self._files = files
        self._folder = folder

    def read(self, name: str) -> bytes:
        """Return the bytes of a file in the folder."""
        try:
            return self._files.read("/".join([self._folder, *dos_parts(name)]))
        except BadFile as error:
            raise type(error)(name, error.place, error.cause) from None


def _entries(folder: Path) -> list[str]:
    names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 - a `Path` for each takes ten times as long
    return [name for name in names if not _TEMP_NAME.fullmatch(name) and not is_mac_metadata(name)]


class MemoryDrive:
    """A read-only drive of files that are in memory, under the names that the user gave them."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files

    def read(self, name: str) -> bytes:
        """Return a file's bytes, whatever the letter case or Unicode form of its name."""
        if (found := match_name(name, self._files)) is None:
            raise MissingFile(name, "", "there is no such file")
        return self._files[found]

    def listing(self, folder: str = "") -> list[str]:
        """Return the sorted names of the files. The drive has no folders."""
        return [] if folder else sorted(self._files)

    def write(self, name: str, data: bytes) -> None:
        """Raise `BadFile`, since the drive is read-only."""
        raise BadFile(name, "", "it cannot be written: the files that were given are only read")
