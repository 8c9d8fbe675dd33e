"""The maps that the menu offers: those that the user named, ours, his own, and a random one (BW-120, BW-155)."""

from contextlib import suppress
from typing import NamedTuple

from formats import boardwarfare
from formats.errors import BadFile
from games.boardwarfare.stats_editor.files import own_files
from retro.machine.disk import Drive
from retro.rules.dice import Dice
from retro.sdk.session import Session

RANDOM = "RANDOM.BWM"


class Entry(NamedTuple):
    drive: Drive
    file: str

    @property
    def title(self) -> str:
        return self.file.rpartition("/")[2].rpartition(".")[0].upper() or self.file.upper()


class MapList:
    def __init__(self, session: Session, named_a_map: bool) -> None:
        self._session, disk, launch = session, session.pc.disk, session.launch
        self._launched = disk.bundled if launch.bundled else disk.given
        given = (launch.choices or [session.file]) if named_a_map and not launch.bundled else []
        self._given = [Entry(disk.given, file) for file in given]
        self.chosen = (
            Entry(self._launched, session.file) if named_a_map else Entry(disk.bundled, session.port.default_file)
        )
        self.entries: list[Entry] = []
        self._dice = Dice.seeded(launch.seed, "maps")
        self._random: bytes | None = None

    def refresh(self) -> None:
        """Of maps with one name, that which the user named is listed, or else ours."""
        disk, entries = self._session.pc.disk, list(self._given)
        for drive, folder in ((disk.bundled, ""), (disk.home, ""), (disk.home, "maps")):
            with suppress(BadFile):
                names = drive.listing(folder) + [RANDOM] * (drive is disk.home and not folder and bool(self._random))
                for entry in (Entry(drive, f"{folder}/{name}".lstrip("/")) for name in names):
                    if entry.file.upper().endswith(".BWM") and entry.title not in [other.title for other in entries]:
                        entries.append(entry)
        self.entries = sorted(entries, key=lambda entry: entry.title)
        if self.chosen not in entries:
            self.chosen = next((entry for entry in entries if entry.title == self.chosen.title), self.entries[0])

    def choose_own(self, file: str) -> None:
        """One that has just been written to the home drive."""
        self.chosen = Entry(self._session.pc.disk.home, file)
        self._given = [entry for entry in self._given if entry.title != self.chosen.title]
        self.refresh()

    def make_random(self) -> None:
        """Raises `BadFile` if it cannot be kept. It can be played all the same."""
        from games.boardwarfare import country

        self._random = boardwarfare.build(country.generate(self._dice.below(1_000_000)))
        self.choose_own(RANDOM)
        self._session.pc.disk.home.write(RANDOM, self._random)

    def data(self) -> bytes:
        drive, file = self.chosen
        fresh = drive is self._session.pc.disk.home and file.upper() == RANDOM
        return self._random if fresh and self._random else drive.read(file)

    def lay_out(self, figures: bool) -> None:
        """Make the chosen map the session's, with the user's `figures` or ours. Raises `BadFile`."""
        session, (drive, file) = self._session, self.chosen
        own = {} if drive is self._launched else {file: self.data()}
        session.file, session.own = file, own | (own_files(session.pc.disk.home) if figures else {})
