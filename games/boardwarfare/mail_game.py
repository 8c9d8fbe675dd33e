"""A game by mail as one computer knows it: which files may be opened, the lock, the autosave (BW-142 to BW-146)."""

import re
from contextlib import suppress
from enum import Enum, auto
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from formats import container, mail
from formats.errors import BadFile, MissingFile
from formats.mail import Envelope, Key, Letter
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, enemy_of
from retro.rules import saves
from retro.rules.saves import Save
from retro.sdk.session import Session

FOLDER, SUFFIX = "mail", ".DAT"


class Ledger(Struct):
    """One file for a game, so that a serial is never noted without the autosave that stands in for its file."""

    seats: tuple[mail.Seat, ...] = ()
    step: int = 0
    used: list[bytes] = []
    locked: list[int] = []
    autosave: bytes = b""


class Refusal(Enum):
    WRONG_PASSWORD = auto()
    LOCKED = auto()


def matches(session: Session) -> list[str]:
    """The games by mail that were played here."""
    return [name.removesuffix(SUFFIX) for name in session.pc.disk.home.listing(FOLDER) if name.endswith(SUFFIX)]


class MailGame:
    """Making one ends the recording. Whatever raises `BadFile` has changed nothing."""

    def __init__(self, session: Session, match: str) -> None:
        self._session, self._outside = session, session.stop_recording()
        self.match = match
        self._file = f"{FOLDER}/{match}{SUFFIX}"
        self._ledger = self._read() or Ledger()
        self.seat = 0
        """Whose password was given."""
        self.received = False
        """Whether the file that was opened came from the opponent."""
        self.unlocking = False
        self.over_to_you = False
        """Whether a save is for the opponent."""
        self._pen: tuple[Key, Envelope] | None = None

    @classmethod
    def begin(cls, session: Session, password: str) -> Self:
        """A new game of the session's map, with Blue's password."""
        random_bytes = session.stop_recording().random_bytes
        name = re.sub(r"[^A-Z0-9_]", "", session.file.rpartition("/")[2].rpartition(".")[0].upper())[:12] or "GAME"
        post, blue = cls(session, f"{name}-{random_bytes(4).hex().upper()}"), TEAMS[0]
        key = Key(password, random_bytes(mail.SALT_BYTES))
        post._take_up(blue, key, Envelope(session.port.name, post.match, b"", 0, blue, blue, (key.seat,)))
        return post

    def autosaved(self) -> Letter:
        return mail.parse(self._ledger.autosave, self._file)

    def check(self, envelope: Envelope, name: str) -> None:
        """Refuse what no password would help with."""
        ledger = self._ledger
        if envelope.game != self._session.port.name:
            raise BadFile(name, "", f"this is a turn of {envelope.game}, not of {self._session.port.name}")
        if not ledger.seats and not envelope.unlocks and (len(envelope.seats) > 1 or envelope.reader == TEAMS[0]):
            cause = f"this turn belongs to another game, {envelope.match}, which has not been played here"
            raise BadFile(name, "", f"{cause}. If it is yours, ask your opponent to unlock it")
        if any(known != given for known, given in zip(ledger.seats, envelope.seats, strict=False)):
            raise BadFile(name, "", "this turn belongs to another game, or was altered: its players are not the same")
        if envelope.step < ledger.step and not (envelope.unlocks or self.opened_before(envelope)):
            raise BadFile(name, "", "this is an old turn, and the game has gone on since")

    def opened_before(self, envelope: Envelope) -> bool:
        return envelope.serial in self._ledger.used

    def is_locked(self, seat: int) -> bool:
        return seat in self._ledger.locked

    def open(self, letter: Letter, name: str, password: str) -> Save | Refusal:
        """With the reader's password, his game. With the writer's, the game to save and send again (BW-145)."""
        if (self._read() or self._ledger) != self._ledger:
            raise BadFile(name, "", "this game was played in another window meanwhile; restore it again")
        envelope, seats = letter.envelope, letter.envelope.seats
        reader, writer = envelope.reader, envelope.writer
        key = Key.of(seats[reader - 1], password) if reader <= len(seats) else None
        if key is None and writer != reader and (key := Key.of(seats[writer - 1], password)):
            save = saves.unpack(key.open(letter, name), name)
            self._take_up(writer, key, replace(envelope, step=max(0, envelope.step - 1)))
            self.unlocking = True
            return save
        if reader > len(seats):
            key = Key(password, self._outside.random_bytes(mail.SALT_BYTES))
            seats += (key.seat,)
        if key is None:
            return Refusal.WRONG_PASSWORD
        save = saves.unpack(key.open(letter, name), name)
        if self.opened_before(envelope) and not self.is_locked(reader):
            self._store(replace(self._ledger, locked=[*self._ledger.locked, reader]))
        if self.opened_before(envelope) or (self.is_locked(reader) and writer == reader):
            return Refusal.LOCKED
        # A game that does not open must not use up its file.
        self._session.port.rules.restore(save, name)
        self._take_up(reader, key, replace(envelope, seats=seats))
        self.received = writer != reader
        used, locked = [*self._ledger.used, envelope.serial], [seat for seat in self._ledger.locked if seat != reader]
        self._keep(save, replace(self._ledger, used=used, locked=locked))
        return save

    def autosave(self, save: Save) -> None:
        """Of two copies with one game, the later to restore it keeps the autosave."""
        ledger = self._ledger
        with suppress(BadFile):
            ledger = self._read() or ledger
        if ledger.autosave != self._ledger.autosave:
            raise BadFile(self._file, "", "this game has gone on in another window, whose autosave is left as it is")
        self._keep(save, ledger)

    def file(self, save: Save) -> bytes:
        """Each has a serial of its own."""
        return self._seal(save, self.over_to_you)

    def path(self, name: str) -> str:
        return self._outside.path(name)

    def secret_seed(self) -> int:
        """A recording holds the launch's seed, which would tell the dice."""
        return int.from_bytes(self._outside.random_bytes(8))

    @property
    def opponent(self) -> str:
        return TEAM_NAMES[enemy_of(self.seat)]

    def _take_up(self, seat: int, key: Key, envelope: Envelope) -> None:
        self.seat, self._pen = seat, (key, envelope)

    def _seal(self, save: Save, for_opponent: bool) -> bytes:
        assert self._pen is not None
        key, envelope = self._pen
        envelope = replace(
            envelope,
            serial=self._outside.random_bytes(mail.SERIAL_BYTES),
            step=envelope.step + for_opponent,
            writer=self.seat,
            reader=enemy_of(self.seat) if for_opponent else self.seat,
            unlocks=self.unlocking,
        )
        return key.seal(envelope, saves.pack(save))

    def _keep(self, save: Save, ledger: Ledger) -> None:
        assert self._pen is not None
        envelope = self._pen[1]
        step = max(ledger.step, envelope.step + self.over_to_you)
        self._store(replace(ledger, seats=envelope.seats, step=step, autosave=self._seal(save, False)))

    def _read(self) -> Ledger | None:
        try:
            return container.unpack(self._session.pc.disk.home.read(self._file), self._file, container.LEDGER, Ledger)
        except MissingFile:
            return None

    def _store(self, ledger: Ledger) -> None:
        self._session.pc.disk.home.write(self._file, container.pack(container.LEDGER, ledger))
        self._ledger = ledger
