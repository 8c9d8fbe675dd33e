"""Work that is not on a disk yet, and putting it back where it came from without loss."""

from itertools import count
from typing import Literal, NamedTuple

from formats.errors import BadFile, MissingFile
from formats.names import name_key
from retro.machine.disk import Drive


class Origin(NamedTuple):
    """The file that some work was read from."""

    drive: Literal["given", "home"]
    name: str
    data: bytes | None
    """What the file held when it was read. None if it was not there."""


class Unsaved(NamedTuple):
    """Work for the home folder. A `{}` in the name stands for the first number that is free.

    With an `origin` it replaces that file, and goes to the home folder only if that cannot be done safely.
    """

    name: str
    data: bytes
    origin: Origin | None = None


class Copy(NamedTuple):
    """Work that went to the home folder in place of its origin, and why."""

    name: str
    """In the home folder."""
    why: str


def write_back(work: Unsaved, given: Drive, home: Drive) -> Copy | None:
    """Write work over its origin, or else as a `Copy`, which is returned. Raise `BadFile` if both fail."""
    assert work.origin
    try:
        _replace(given if work.origin.drive == "given" else home, work.origin, work.data)
    except BadFile as error:
        taken = {name_key(name) for name in home.listing()}
        names = (work.name.format(n) for n in count(1))
        name = next(name for name in names if "{}" not in work.name or name_key(name) not in taken)
        home.write(name, work.data)
        return Copy(name, str(error))
    return None


def _replace(drive: Drive, origin: Origin, data: bytes) -> None:
    try:
        now = drive.read(origin.name)
    except MissingFile:
        now = None
    if now == data:
        return
    if now != origin.data:
        fate = "moved or deleted" if now is None else "changed"
        raise BadFile(origin.name, "", f"it was {fate} by something else meanwhile, and is left so")
    drive.write(origin.name, data)
