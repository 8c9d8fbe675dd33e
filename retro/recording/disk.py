"""The user's drives as a recording sees them: each operation has a result that can be stored, and given again."""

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


class RecordedDisk:
    """A backend that gives recorded results, and touches no real file.

    With `in_order`, the operations must come exactly as they were recorded. Otherwise they may come in any order and
    any number of times: a file that was not recorded is missing, and what is written can be read back.
    """

    def __init__(self, results: Iterable[DiskResult] = (), *, in_order: bool) -> None:
        self._in_order = in_order
        self.pending: deque[DiskResult] = deque()
        """With `in_order`, the results that have yet to be asked for."""
        self._by_operation: dict[tuple[DriveName, DiskOp, str], deque[DiskResult]] = defaultdict(deque)
        self._written: dict[tuple[DriveName, str], bytes] = {}
        self.add(results)

    def add(self, results: Iterable[DiskResult]) -> None:
        """Take further results, which were recorded after those that it has."""
        if self._in_order:
            self.pending.extend(results)
            return
        for result in results:
            self._by_operation[result.drive, result.op, result.name].append(result)

    def __call__(self, drive: DriveName, op: DiskOp, name: str, data: bytes) -> DiskResult:
        """Return the result of an operation."""
        if self._in_order:
            return self._next_in_order(drive, op, name)
        result = self._look_up(drive, op, name)
        file = drive, name_key(name)
        if op == "write" and not result.error:
            self._written[file] = data
        elif op == "read" and file in self._written:
            result = replace(result, data=self._written[file], error=None)
        return result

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
