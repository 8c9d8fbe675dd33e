"""A game by mail as one computer knows it: which files may be opened, the lock, the autosave (BW-142 to BW-146)."""

import re
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple, Self

from msgspec import Struct, msgpack
from msgspec.structs import replace

from formats import container, mail
from formats.errors import BadFile, MissingFile
from formats.libraries import NEEDS_DESKTOP
from formats.mail import Envelope, Key, Letter
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, enemy_of
from retro.rules import saves
from retro.rules.players import HUMAN
from retro.rules.report_line import LineKind, ReportLine, SeatLog
from retro.rules.saves import Save
from retro.sdk.session import Session

FOLDER, SUFFIX = "mail", ".DAT"
PLAYERS = (HUMAN,) * len(TEAMS)


class Ledger(Struct):
    """What this computer has noted of one game by mail.

    It is all in one file, so that a letter is never noted as used without the autosave that stands in for it.
    """

    seats: tuple[mail.Seat, ...] = ()
    step: int = 0
    """How often the game has been handed over."""
    used: list[bytes] = []
    """The serials of the letters that were restored."""
    locked: list[int] = []
    """The seats for which the game is locked."""
    autosave: bytes = b""


class Refusal(Enum):
    """Why a sound letter was not opened."""

    WRONG_PASSWORD = auto()
    LOCKED = auto()


class _Login(NamedTuple):
    """The key of the player at this computer, and the envelope that his letters start from."""

    key: Key
    envelope: Envelope


def game_names(session: Session) -> list[str]:
    """List the games by mail that were played on this computer."""
    return [name.removesuffix(SUFFIX) for name in session.pc.disk.home.listing(FOLDER) if name.endswith(SUFFIX)]


def _with_log(save: Save, seat: int, log: SeatLog) -> Save:
    return replace(save, logs=(*save.logs[: seat - 1], log, *save.logs[seat:]))


def _with_log_opened(save: Save, seat: int, key: Key, file: str) -> Save:
    """Return a save in which the lines that a seat sealed are back in its log."""
    log = save.logs[seat - 1] if len(save.logs) >= seat else SeatLog()
    if not log.lines or not log.lines[0].sealed:
        return save
    earlier = msgpack.decode(key.open_private(log.lines[0].sealed, file), type=tuple[ReportLine, ...])
    start, end = log.report_start + len(earlier) - 1, log.report_end + len(earlier) - 1
    return _with_log(save, seat, SeatLog(earlier + log.lines[1:], start, end, log.first_round))


def check_host(session: Session, file: str) -> None:
    """Raise `BadFile` if no letter can be opened here. Call it before the recording is stopped for one."""
    if session.launch.without_mail:
        raise BadFile(file, "", f"play by mail {NEEDS_DESKTOP}")


class MailGame:
    """Opens and seals the letters of one game by mail, and keeps its ledger.

    Making one ends the recording. A method that raises `BadFile` has changed nothing.
    """

    def __init__(self, session: Session, name: str) -> None:
        self._session = session
        self._host = session.stop_recording()
        self.name = name
        self._file = f"{FOLDER}/{name}{SUFFIX}"
        self._ledger = self._read_ledger() or Ledger()
        self.seat = 0
        """The seat whose password was given."""
        self.received = False
        """Whether the letter that was opened came from the opponent."""
        self.unlocking = False
        """Whether its writer opened the letter, to send it again."""
        self.for_opponent = False
        """Whether a save made now is for the opponent."""
        self._login: _Login | None = None

    @classmethod
    def begin(cls, session: Session, map_file: str, password: str) -> Self:
        """Begin a new game, which is named after its map, with Blue's password."""
        random_bytes = session.stop_recording().random_bytes
        stem = re.sub(r"[^A-Z0-9_]", "", map_file.rpartition("/")[2].rpartition(".")[0].upper())[:12] or "GAME"
        game = cls(session, f"{stem}-{random_bytes(4).hex().upper()}")
        key = Key(password, random_bytes(mail.SALT_BYTES))
        blue = TEAMS[0]
        game._log_in(blue, key, Envelope(session.port.name, game.name, b"", 0, blue, blue, (key.seat,)))
        return game

    @property
    def opponent(self) -> str:
        """The name of the other team."""
        return TEAM_NAMES[enemy_of(self.seat)]

    def autosaved(self) -> Letter:
        """Return the autosave, which is a letter from the player to himself."""
        return mail.parse(self._ledger.autosave, self._file)

    def check(self, envelope: Envelope, file: str) -> None:
        """Raise `BadFile` for a letter that no password would open here."""
        ledger = self._ledger
        if envelope.game != self._session.port.name:
            raise BadFile(file, "", f"this is a turn of {envelope.game}, not of {self._session.port.name}")
        if not ledger.seats and not envelope.unlocks and (len(envelope.seats) > 1 or envelope.reader == TEAMS[0]):
            cause = f"this turn belongs to another game, {envelope.match}, which has not been played here"
            raise BadFile(file, "", f"{cause}. If it is yours, ask your opponent to unlock it")
        if any(known != given for known, given in zip(ledger.seats, envelope.seats, strict=False)):
            raise BadFile(file, "", "this turn belongs to another game, or was altered: its players are not the same")
        if envelope.step < ledger.step and not (envelope.unlocks or self.opened_before(envelope)):
            raise BadFile(file, "", "this is an old turn, and the game has gone on since")

    def opened_before(self, envelope: Envelope) -> bool:
        """Return whether a letter has been restored on this computer."""
        return envelope.serial in self._ledger.used

    def is_locked(self, seat: int) -> bool:
        """Return whether a seat must wait for the opponent to unlock the game."""
        return seat in self._ledger.locked

    def open(self, letter: Letter, file: str, password: str) -> Save | Refusal:
        """Return the game in a letter, or why it stays shut.

        The reader's password opens it for play. The writer's opens it to be saved and sent again (BW-145).
        """
        if (self._read_ledger() or self._ledger) != self._ledger:
            raise BadFile(file, "", "this game was played in another window meanwhile; restore it again")
        envelope = letter.envelope
        reader, writer, seats = envelope.reader, envelope.writer, envelope.seats
        key = Key.of(seats[reader - 1], password) if reader <= len(seats) else None
        if key is None and writer != reader and (writers_key := Key.of(seats[writer - 1], password)):
            return self._open_to_unlock(letter, file, writers_key)
        if reader > len(seats):
            # Red joins the game, and has just chosen this password.
            key = Key(password, self._host.random_bytes(mail.SALT_BYTES))
            seats += (key.seat,)
        if key is None:
            return Refusal.WRONG_PASSWORD
        save = _with_log_opened(saves.unpack(key.open(letter, file), file), reader, key, file)
        if self.opened_before(envelope) and not self.is_locked(reader):
            self._write_ledger(replace(self._ledger, locked=[*self._ledger.locked, reader]))
        if self.opened_before(envelope) or (self.is_locked(reader) and writer == reader):
            return Refusal.LOCKED
        # A game that cannot be restored must not use up its letter.
        self._session.restore(save, file)
        self._log_in(reader, key, replace(envelope, seats=seats))
        self.received = writer != reader
        used = [*self._ledger.used, envelope.serial]
        locked = [seat for seat in self._ledger.locked if seat != reader]
        self._write_autosave(save, replace(self._ledger, used=used, locked=locked))
        return save

    def autosave(self, save: Save) -> None:
        """Store the game in the ledger. Of two windows with one game, only the later to restore it may."""
        ledger = self._ledger
        with suppress(BadFile):
            ledger = self._read_ledger() or ledger
        if ledger.autosave != self._ledger.autosave:
            raise BadFile(self._file, "", "this game has gone on in another window, whose autosave is left as it is")
        self._write_autosave(save, ledger)

    def seal(self, save: Save) -> bytes:
        """Return a save as a letter with a serial of its own: for the opponent, or in mid-turn for the player."""
        return self._seal(self._with_log_sealed(save) if self.for_opponent else save, self.for_opponent)

    def host_path(self, file: str) -> str:
        """Return where a file of the home drive lies on the real computer."""
        return self._host.path(file)

    def secret_seed(self) -> int:
        """Return a random seed for the dice. That of the launch is in the recording, and would give them away."""
        return int.from_bytes(self._host.random_bytes(8))

    def _open_to_unlock(self, letter: Letter, file: str, key: Key) -> Save:
        save = saves.unpack(key.open(letter, file), file)
        envelope = letter.envelope
        self._log_in(envelope.writer, key, replace(envelope, step=max(0, envelope.step - 1)))
        self.unlocking = True
        return save

    def _with_log_sealed(self, save: Save) -> Save:
        """Return a save in which only the player's password opens his log. His losses stay open, for the end."""
        if not save.logs or self.unlocking:
            return save
        log = save.logs[self.seat - 1]
        if not log.lines:
            return save
        assert self._login is not None
        sealed = self._login.key.seal_private(msgpack.encode(log.lines), self._host.random_bytes(mail.SERIAL_BYTES))
        losses = tuple(sorted(name for line in log.lines for name in line.losses))
        stand_in = ReportLine(LineKind.SEEN, "", losses=losses, sealed=sealed)
        return _with_log(save, self.seat, SeatLog((stand_in,), 1, 1, log.first_round))

    def _log_in(self, seat: int, key: Key, envelope: Envelope) -> None:
        self.seat = seat
        self._login = _Login(key, envelope)

    def _seal(self, save: Save, for_opponent: bool) -> bytes:
        assert self._login is not None
        key, envelope = self._login
        envelope = replace(
            envelope,
            serial=self._host.random_bytes(mail.SERIAL_BYTES),
            step=envelope.step + 1 if for_opponent else envelope.step,
            writer=self.seat,
            reader=enemy_of(self.seat) if for_opponent else self.seat,
            unlocks=self.unlocking,
        )
        return key.seal(envelope, saves.pack(save))

    def _write_autosave(self, save: Save, ledger: Ledger) -> None:
        assert self._login is not None
        envelope = self._login.envelope
        step = envelope.step + 1 if self.for_opponent else envelope.step
        autosave = self._seal(save, for_opponent=False)
        self._write_ledger(replace(ledger, seats=envelope.seats, step=max(ledger.step, step), autosave=autosave))

    def _read_ledger(self) -> Ledger | None:
        try:
            return container.unpack(self._session.pc.disk.home.read(self._file), self._file, container.LEDGER, Ledger)
        except MissingFile:
            return None

    def _write_ledger(self, ledger: Ledger) -> None:
        self._session.pc.disk.home.write(self._file, container.pack(container.LEDGER, ledger))
        self._ledger = ledger
