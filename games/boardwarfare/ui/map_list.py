"""The maps that the menu offers: those that the user named, the bundled, his own, and a random one (BW-120, BW-155)."""

from contextlib import suppress
from typing import NamedTuple

from formats import boardwarfare
from formats.errors import BadFile
from retro.machine.disk import Drive
from retro.rules.dice import Dice
from retro.sdk.session import Session

RANDOM_FILE = "RANDOM.BWM"


class MapEntry(NamedTuple):
    """A map in the list: its drive, and its path there."""

    drive: Drive
    file: str

    @property
    def title(self) -> str:
        """The file's name in capitals, without its folder and suffix."""
        return self.file.rpartition("/")[2].rpartition(".")[0].upper() or self.file.upper()


class MapList:
    """The maps in the menu, as `entries`, and the one that is `chosen`. It is empty until the first `refresh`."""

    def __init__(self, session: Session, named_a_map: bool) -> None:
        disk, launch = session.pc.disk, session.launch
        self._disk = disk
        self._launch_drive = disk.bundled if launch.bundled else disk.given
        self._named: list[MapEntry] = []
        if named_a_map and not launch.bundled:
            self._named = [MapEntry(disk.given, file) for file in launch.choices or [launch.file]]
        if named_a_map:
            self.chosen = MapEntry(self._launch_drive, launch.file)
        else:
            self.chosen = MapEntry(disk.bundled, session.port.default_file)
        self.entries: list[MapEntry] = []
        self._dice = Dice.seeded(launch.seed, "maps")
        self._random_map: bytes | None = None

    def refresh(self) -> None:
        """List the drives' maps anew. Of maps with one title, the one that the user named wins, then the bundled."""
        entries = list(self._named)
        for drive, folder in ((self._disk.bundled, ""), (self._disk.home, ""), (self._disk.home, "maps")):
            with suppress(BadFile):
                for entry in self._maps_in(drive, folder):
                    if all(entry.title != other.title for other in entries):
                        entries.append(entry)
        self.entries = sorted(entries, key=lambda entry: entry.title)
        if self.chosen not in entries:
            self.chosen = next((entry for entry in entries if entry.title == self.chosen.title), self.entries[0])

    def choose_next(self) -> None:
        """Choose the next map of the list, or after the last one the first."""
        self.chosen = self.entries[(self.entries.index(self.chosen) + 1) % len(self.entries)]

    def choose_own(self, file: str) -> None:
        """Choose a map that has just been written to the home drive."""
        self.chosen = MapEntry(self._disk.home, file)
        self._named = [entry for entry in self._named if entry.title != self.chosen.title]
        self.refresh()

    def make_random(self) -> None:
        """Generate a map and choose it. Raise `BadFile` if it cannot be written; it can be played all the same."""
        from games.boardwarfare import mapgen

        self._random_map = boardwarfare.build(mapgen.generate(self._dice.below(1_000_000)))
        self.choose_own(RANDOM_FILE)
        self._disk.home.write(RANDOM_FILE, self._random_map)

    def read(self) -> bytes:
        """Return the chosen map's file, or raise `BadFile`."""
        drive, file = self.chosen
        if self._random_map and drive is self._disk.home and file.upper() == RANDOM_FILE:
            return self._random_map
        return drive.read(file)

    def own_files(self) -> dict[str, bytes]:
        """Return what `Setup.own` needs for the chosen map: its file, unless a game finds it on the launch's drive."""
        return {} if self.chosen.drive is self._launch_drive else {self.chosen.file: self.read()}

    def _maps_in(self, drive: Drive, folder: str) -> list[MapEntry]:
        names = list(drive.listing(folder))
        if self._random_map and drive is self._disk.home and not folder:
            names.append(RANDOM_FILE)
        return [MapEntry(drive, f"{folder}/{name}".lstrip("/")) for name in names if name.upper().endswith(".BWM")]
