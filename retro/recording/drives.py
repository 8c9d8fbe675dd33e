"""The user's drives as a recording sees them: each use is a question, and gets an answer that can be stored."""

from collections.abc import Callable
from typing import Literal

from formats.errors import BadFile, MissingFile
from retro.machine.disk import Drive
from retro.recording.tracks import Answer, Question, Refusal

DriveName = Literal["given", "home"]
Oracle = Callable[[DriveName, Question, str, bytes], Answer]
"""Answers a question about a name on a drive. The bytes are those to be written."""


class AnsweredDrive:
    """A drive that knows only what its oracle says, so a game cannot tell a replay from the real thing."""

    def __init__(self, name: DriveName, oracle: Oracle) -> None:
        self._name = name
        self._oracle = oracle

    def read(self, name: str) -> bytes:
        return self._ask("read", name).data

    def listing(self, folder: str = "") -> list[str]:
        return list(self._ask("listing", folder).names)

    def write(self, name: str, data: bytes) -> None:
        self._ask("write", name, data)

    def _ask(self, question: Question, name: str, data: bytes = b"") -> Answer:
        answer = self._oracle(self._name, question, name, data)
        if refusal := answer.refusal:
            raise (MissingFile if refusal.missing else BadFile)(refusal.file, refusal.place, refusal.cause)
        return answer


def real_drives(given: Drive, home: Drive) -> Oracle:
    def oracle(drive: DriveName, question: Question, name: str, data: bytes) -> Answer:
        real = given if drive == "given" else home
        try:
            if question == "read":
                return Answer(drive, question, name, data=real.read(name))
            if question == "listing":
                return Answer(drive, question, name, names=real.listing(name))
            real.write(name, data)
        except BadFile as error:
            refusal = Refusal(error.file, error.place, error.cause, isinstance(error, MissingFile))
            return Answer(drive, question, name, refusal=refusal)
        return Answer(drive, question, name)

    return oracle
