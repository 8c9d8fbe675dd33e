"""The user's drives as a recording sees them: each use is a question, and gets an answer that can be stored."""

from collections.abc import Callable
from typing import Literal

from formats.errors import BadFile, MissingFile
from retro.machine.disk import Drive
from retro.recording.schema import DiskError, DiskOp, DiskResult

DriveName = Literal["given", "home"]
DiskBackend = Callable[[DriveName, DiskOp, str, bytes], DiskResult]
"""Answers a question about a name on a drive. The bytes are those to be written."""


class BackedDrive:
    """A drive that knows only what its oracle says, so a game cannot tell a replay from the real thing."""

    def __init__(self, name: DriveName, backend: DiskBackend) -> None:
        self._name = name
        self._backend = backend

    def read(self, name: str) -> bytes:
        return self._ask("read", name).data

    def listing(self, folder: str = "") -> list[str]:
        return list(self._ask("listing", folder).names)

    def write(self, name: str, data: bytes) -> None:
        self._ask("write", name, data)

    def _ask(self, question: DiskOp, name: str, data: bytes = b"") -> DiskResult:
        answer = self._backend(self._name, question, name, data)
        if refusal := answer.refusal:
            raise (MissingFile if refusal.missing else BadFile)(refusal.file, refusal.place, refusal.cause)
        return answer


def real_drives(given: Drive, home: Drive) -> DiskBackend:
    def backend(drive: DriveName, question: DiskOp, name: str, data: bytes) -> DiskResult:
        real = given if drive == "given" else home
        try:
            if question == "read":
                return DiskResult(drive, question, name, data=real.read(name))
            if question == "listing":
                return DiskResult(drive, question, name, names=real.listing(name))
            real.write(name, data)
        except BadFile as error:
            refusal = DiskError(error.file, error.place, error.cause, isinstance(error, MissingFile))
            return DiskResult(drive, question, name, refusal=refusal)
        return DiskResult(drive, question, name)

    return backend
