"""The world's file: where it is read from, and what is to be written back (BL-6)."""

from formats import blobbos
from formats.blobbos import Blobbo
from formats.errors import MissingFile
from games.blobbos.port import WORLD_FILE
from retro.sdk.session import Session
from retro.sdk.unsaved import Origin, Unsaved

_COPY = "WORLD{}.DAT"


class WorldFile:
    """The file that the user named, or else the home world, which starts as a copy of the bundled one."""

    def __init__(self, session: Session) -> None:
        """Read the file. Raises `BadFile`, naming the line."""
        disk = session.pc.disk
        if not session.launch.bundled:
            self.origin = Origin("given", session.launch.file, disk.given.read(session.launch.file))
        else:
            try:
                self.origin = Origin("home", WORLD_FILE, disk.home.read(WORLD_FILE))
            except MissingFile:
                self.origin = Origin("home", WORLD_FILE, None)
        data = disk.bundled.read(WORLD_FILE) if self.origin.data is None else self.origin.data
        self.world = blobbos.parse(data, self.origin.name)

    @property
    def whereabouts(self) -> str:
        """A sentence that says where the file is. It has no path, since pictures must be the same on every computer."""
        if self.origin.drive == "home":
            return f"The world is {WORLD_FILE}, in the folder blobbos beside your saved games."
        return f"The world is {self.origin.name}, the file that you opened."

    def unsaved(self, records: tuple[Blobbo, ...]) -> Unsaved | None:
        """Return the file to write for these blobbos, or None if it already holds just them."""
        if records == self.world.blobbos and self.origin.data is not None:
            return None
        return Unsaved(_COPY, blobbos.build(self.world._replace(blobbos=records)), self.origin)
