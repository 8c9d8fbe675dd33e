"""The server's files: the host's key, and a folder for each table with its record and its game's recording."""

import asyncio
import os
import re
import secrets
import shutil
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from filelock import FileLock, Timeout

from formats.errors import BadFile, MissingFile
from formats.files import os_errors, read_file, write_file
from retro.rules.game import ONLOOKER
from retro.rules.options import Value
from retro.rules.players import HUMAN
from retro.runtime import locks

T = TypeVar("T")

ID_PATTERN = "[0-9a-f]{16}"
_KEY_BYTES = 16


class HeldElsewhere(Exception):
    """Raised for a table that another server has in its memory."""


def new_key() -> str:
    """Return the secret part of a new link: 128 random bits."""
    return secrets.token_urlsafe(_KEY_BYTES)


def is_same_key(given: str, key: str) -> bool:
    """Tell whether a browser's key is the right one, in a time that does not depend on where they differ."""
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


class Seat(msgspec.Struct, frozen=True):
    """Who sits in a seat. A computer's key opens nothing."""

    name: str
    player: str
    key: str


class Progress(msgspec.Struct, frozen=True):
    """How far a game has come, kept so that listing a table does not have to load it."""

    round: int
    to_move: int
    winners: tuple[int, ...] | None


class TableRecord(msgspec.Struct, frozen=True, kw_only=True):
    """The content of a table's table.json."""

    version: Literal[1] = 1
    game: str
    name: str
    scenario: str
    created: int
    options: dict[str, Value]
    seats: tuple[Seat, ...]
    onlookers_key: str
    progress: Progress

    def __post_init__(self) -> None:
        seats = range(1, len(self.seats) + 1)
        if any(seat not in seats for seat in (self.progress.to_move, *(self.progress.winners or ()))):
            raise ValueError("its progress names a seat that the table does not have")

    def key_of(self, seat: int) -> str:
        """Return the key of a seat's link, or of the onlookers'."""
        return self.onlookers_key if seat == ONLOOKER else self.seats[seat - 1].key

    def seat_of(self, key: str) -> int | None:
        """Return the seat that a key opens, which may be `ONLOOKER`, or None."""
        people = [number for number, seat in enumerate(self.seats, 1) if seat.player == HUMAN]
        opened = [seat for seat in (ONLOOKER, *people) if is_same_key(key, self.key_of(seat))]
        return opened[0] if opened else None

    @property
    def status(self) -> str:
        """A sentence on who is to move, or who has won."""
        progress = self.progress
        if progress.winners is None:
            return f"Round {progress.round}: {self.seats[progress.to_move - 1].name} is to move."
        if not progress.winners:
            return f"The game ended in a draw, in round {progress.round}."
        return f"{' and '.join(self.seats[seat - 1].name for seat in progress.winners)} won in round {progress.round}."


class _HostRecord(msgspec.Struct):
    version: Literal[1]
    key: str


class Store:
    """The folder of tables. Several servers may share one. Its methods raise `BadFile`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with os_errors(str(folder), "written"):
            folder.parent.mkdir(parents=True, exist_ok=True)
            # It holds every link, and the dice of games that are under way.
            folder.mkdir(mode=0o700, exist_ok=True)

    def host_key(self) -> str:
        """Return the key of the host's link, which is made once."""
        path = self._folder / "host.json"
        with locks.folder_lock(self._folder):
            if not path.exists():
                _write_json(path, _HostRecord(1, new_key()))
            return _read_json(path, _HostRecord).key

    def new_id(self, now: float) -> str:
        """Return an id for a table that is made now. Ids sort by age."""
        return f"{int(now * 1000):011x}{secrets.token_hex(3)[:5]}"

    def ids(self) -> list[str]:
        """List the tables, the newest first."""
        with os_errors(str(self._folder), "read"):
            names = os.listdir(self._folder)  # noqa: PTH208 - there may be thousands, and a Path is slow to make
        return sorted(filter(re.compile(ID_PATTERN).fullmatch, names), reverse=True)

    def recording(self, table: str) -> Path:
        """Return the path of a table's recording."""
        return self._folder / table / "game.rec"

    def read(self, table: str) -> TableRecord:
        """Return a table's record. Raise `MissingFile` if there is no such table."""
        return _read_json(self._folder / table / "table.json", TableRecord)

    def write(self, table: str, record: TableRecord) -> None:
        """Replace a table's record."""
        _write_json(self._folder / table / "table.json", record)

    async def sync(self, table: str) -> None:
        """Wait until all that was written to a table's recording is on the disk."""
        path = self.recording(table)
        with os_errors(str(path), "written"), path.open("r+b", buffering=0) as file:
            await asyncio.to_thread(os.fsync, file.fileno())

    def lock(self, table: str) -> FileLock:
        """Take the lock that gives a table to one server at a time, or raise `HeldElsewhere`."""
        folder = self._folder / table
        if not folder.is_dir():
            raise MissingFile(str(folder), "", "there is no such table")
        lock = FileLock(folder / ".lock", thread_local=False)
        with os_errors(str(folder), "written"):
            try:
                lock.acquire(timeout=0)
            except Timeout:
                raise HeldElsewhere from None
        return lock

    def delete(self, table: str) -> None:
        """Delete a table's folder, if it has one."""
        folder = self._folder / table
        if folder.exists():
            with os_errors(str(folder), "written"):
                shutil.rmtree(folder)


def _write_json(path: Path, record: object) -> None:
    write_file(path, msgspec.json.format(msgspec.json.encode(record)) + b"\n")


def _read_json(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(read_file(path), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadFile(str(path), "", f"it is damaged, or of a newer release: {error}") from None
