"""The user's drives as a recording sees them: each operation has a result that can be stored, and given again."""

import posixpath
from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from formats.errors import BadFile, MissingFile
from formats.names import name_key
from retro.machine.disk import Drive
from retro.recording.schema import DiskError, DiskOp, DiskResult, DriveName

DiskBackend = Callable[[DriveName, DiskOp, str, bytes], DiskResult]
"""Carries out an operation on a name on a drive. The bytes are those to be written."""


class BackedDrive:
    """A drive that hands every operation to a backend, so a game cannot tell a replay from the real thing."""

    def __init__(self, name: DriveName, backend: DiskBackend) -> None:
        self._name = name
        self._backend = backend

    def read(self, name: str) -> bytes:
        """Return a file's content, or raise `BadFile`."""
        return self._perform("read", name).data

    def listing(self, folder: str = "") -> list[str]:
        """Return the names in a folder, or raise `BadFile`."""
        return list(self._perform("listing", folder).names)

    def write(self, name: str, data: bytes) -> None:
        """Write a whole file, or raise `BadFile`."""
        self._perform("write", name, data)

    def _perform(self, op: DiskOp, name: str, data: bytes = b"") -> DiskResult:
        result = self._backend(self._name, op, name, data)
        error = result.error
        if error is None:
            return result
        if error.missing:
            raise MissingFile(error.file, error.place, error.cause)
        raise BadFile(error.file, error.place, error.cause)


def real_drives(given: Drive, home: Drive) -> DiskBackend:
    """Return a backend that works on two real drives."""

    def backend(drive: DriveName, op: DiskOp, name: str, data: bytes) -> DiskResult:
        real = given if drive == "given" else home
        try:
            if op == "read":
                return DiskResult(drive, op, name, data=real.read(name))
            if op == "listing":
                return DiskResult(drive, op, name, names=real.listing(name))
            real.write(name, data)
        except BadFile as error:
            stored = DiskError(error.file, error.place, error.cause, isinstance(error, MissingFile))
            return DiskResult(drive, op, name, error=stored)
        return DiskResult(drive, op, name)

    return backend


class UnrecordedDiskOp(Exception):
    """Raised by a `RecordedDisk` that keeps the order, for any operation but the next one recorded."""


def _path(*parts: str) -> str:
    """Join the parts of a DOS path, in one spelling for all that mean the same file."""
    return name_key("/".join(part for part in parts if part).replace("\\", "/"))


class RecordedDisk:
    """A backend that gives recorded results, and touches no real file.

    With `in_order`, the operations must come exactly as they were recorded. Otherwise they may come in any order and
    any number of times: a file that was not recorded is missing, and what is written can be read back. It is
    listed from then on, and not before.
    """

    def __init__(self, results: Iterable[DiskResult] = (), *, in_order: bool) -> None:
        self._in_order = in_order
        self.pending: deque[DiskResult] = deque()
        """With `in_order`, the results that have yet to be asked for."""
        self._by_operation: dict[tuple[DriveName, DiskOp, str], deque[DiskResult]] = defaultdict(deque)
        self._written: dict[tuple[DriveName, str], bytes] = {}
        self._made_by_the_run: set[tuple[DriveName, str]] = set()
        """The files that the recorded run wrote before it had read them or seen them listed."""
        self._seen: set[tuple[DriveName, str]] = set()
        self.add(results)

    def add(self, results: Iterable[DiskResult]) -> None:
        """Take further results, which were recorded after those that it has."""
        if self._in_order:
            self.pending.extend(results)
            return
        for result in results:
            self._by_operation[result.drive, result.op, result.name].append(result)
            self._seen.update((result.drive, _path(result.name, name)) for name in result.names)
            file = result.drive, _path(result.name)
            if result.op == "read" and not result.error:
                self._seen.add(file)
            elif result.op == "write" and not result.error and file not in self._seen:
                self._made_by_the_run.add(file)

    def __call__(self, drive: DriveName, op: DiskOp, name: str, data: bytes) -> DiskResult:
        """Return the result of an operation."""
        if self._in_order:
            return self._next_in_order(drive, op, name)
        result = self._look_up(drive, op, name)
        file = drive, _path(name)
        if op == "write" and not result.error:
            self._written[file] = data
        elif op == "read" and file in self._written:
            result = replace(result, data=self._written[file], error=None)
        elif op == "listing" and not result.error:
            result = replace(result, names=self._listing_now(result))
        return result

    def _listing_now(self, recorded: DiskResult) -> list[str]:
        """Return a recorded listing with the files that this run has written so far, in place of the recorded run's."""
        drive, folder = recorded.drive, recorded.name
        names = {_path(folder, name): name for name in recorded.names}
        written = [path for on, path in self._written if on == drive and posixpath.dirname(path) == _path(folder)]
        found = {path for path in names if (drive, path) not in self._made_by_the_run} | set(written)
        return sorted(names.get(path, posixpath.basename(path)) for path in found)

    def _next_in_order(self, drive: DriveName, op: DiskOp, name: str) -> DiskResult:
        result = self.pending.popleft() if self.pending else None
        if result is None or (result.drive, result.op, result.name) != (drive, op, name):
            raise UnrecordedDiskOp(f"the game uses the disk ({op} {name}), which it did not when recorded")
        return result

    def _look_up(self, drive: DriveName, op: DiskOp, name: str) -> DiskResult:
        """Return this operation's next recorded result. Its last one is given again and again."""
        results = self._by_operation[drive, op, name]
        if len(results) > 1:
            return results.popleft()
        if results:
            return results[0]
        if op == "read":
            return DiskResult(drive, op, name, error=DiskError(name, "", "the recording lacks it", missing=True))
        return DiskResult(drive, op, name)
