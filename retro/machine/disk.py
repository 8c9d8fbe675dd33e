"""The machine's only way to files. Names are DOS names, and none leads out of its drive."""

from typing import NamedTuple, Protocol

from formats.files import Files


class Drive(Files, Protocol):
    """A place where files are read, listed and written. Each method raises `BadFile` when it cannot do its job."""

    def listing(self, folder: str = "") -> list[str]:
        """Return the sorted names of the files in a folder, or none if it is not there."""

    def write(self, name: str, data: bytes) -> None:
        """Replace a file whole or not at all."""


class Disk(NamedTuple):
    """The three drives that a game can reach."""

    bundled: Drive
    """The game's own art and data. It comes from the installed release, so recordings leave it out."""
    given: Drive
    """Where the scenario or map that the user named lies."""
    home: Drive
    """This user's saves and settings for this game."""
