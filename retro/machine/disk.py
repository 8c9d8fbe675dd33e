"""The machine's only way to files. Names are DOS names, and none leads out of its drive."""

from typing import NamedTuple, Protocol

from formats.files import Files


class Drive(Files, Protocol):
    """Each method raises `BadFile` when it cannot do its job."""

    def listing(self, folder: str = "") -> list[str]: ...

    def write(self, name: str, data: bytes) -> None: ...


class Disk(NamedTuple):
    bundled: Drive
    """The game's own art and data. It comes from the installed release, so recordings leave it out."""
    given: Drive
    """Where the scenario or map that the user named lies."""
    home: Drive
    """This user's saves and settings for this game."""
