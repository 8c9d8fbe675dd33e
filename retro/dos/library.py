"""The calls that `Crt` and `Basic` share: time, tunes, held keys, the hardware and files."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from formats import text
from formats.errors import MissingFile
from mouse import Stick
from retro.dos import clock
from retro.dos.clock import Clock
from retro.dos.console import Console
from retro.dos.music import Music
from retro.dos.strings import asc, char
from retro.dos.tunes import TuneReader
from retro.machine import keys
from retro.machine.keyboard import Key
from retro.rules.dice import Dice
from vga.font import CP437

if TYPE_CHECKING:
    from retro.sdk.session import Session

_TICKS_IN_12_HOURS = 786_520
_PICTURES = {code: CP437[code] for code in range(32) if chr(code) not in "\t\n\r"}


def characters_of(key: Key) -> str:
    """Return a key's character, or if it has none, character 0 and that of its scan code."""
    return char(asc(key.character)) if key.character else "\0" + char(key.scan)


class Library:
    """A run-time library on a session's PC. A program makes one, and keeps it."""

    def __init__(self, session: "Session") -> None:
        self._pc = pc = session.pc
        self._console = Console(pc)
        self._clock = Clock(pc)
        self._music = Music(pc, self._clock)
        self._tunes = TuneReader()
        dice = Dice.seeded(session.launch.seed, "dos")
        self.seed = dice.below(2**32)
        """A number for Randomize, which follows from the run's seed."""
        self._first_tick = dice.below(_TICKS_IN_12_HOURS)
        """The time of day differs with the seed as well, since programs took their own seeds from it."""
        self.int10, self.int33 = pc.adapter.int10, pc.mouse.int33
        self.inp, self.out = pc.inp, pc.out

    # Time.

    async def delay(self, milliseconds: float) -> None:
        """Let time pass."""
        await self._clock.wait_until(self._clock.now + clock.nanoseconds(milliseconds / 1000))

    def ticks(self) -> int:
        """Return the count of the 18.2 Hz timer since midnight."""
        self._pc.polls.note_clock()
        return self._first_tick + clock.ticks_in(self._clock.now)

    async def wait_ticks(self, count: int = 1) -> None:
        """Wait until `ticks` has gone up by so many."""
        await self._clock.wait_until(clock.time_of_tick(clock.ticks_in(self._clock.now) + int(count)))

    def timer(self) -> float:
        """Return the seconds since midnight, which go up with each tick."""
        return clock.time_of_tick(self.ticks()) / clock.SECOND

    # Tunes.

    async def play(self, tune: str) -> None:
        """Play a string in the language of BASIC's PLAY."""
        notes = self._tunes.read(tune)
        await self._music.play(notes, self._tunes.in_background)

    def notes_queued(self) -> int:
        """Return how many notes have not yet ended."""
        self._pc.polls.note_clock()
        return self._music.count()

    def nosound(self) -> None:
        """Stop any tone or tune."""
        self._music.stop()

    # Input.

    def clear_keys(self) -> None:
        """Drop the keys that have been typed ahead."""
        self._pc.keyboard.buffer.clear()

    def held(self, name: str) -> bool:
        """Tell whether a key is down. It is named as in scripts."""
        code = keys.code_of_character(name) if len(name) == 1 else keys.code_of_name(name)
        if code is None or code == keys.UNLABELLED:
            raise ValueError(f"there is no key {name!r}")
        self._pc.polls.note()
        # A program that read port 60h took the keypad's keys for the cursor keys.
        alike = keys.NAMES.get(code, code)
        return any(keys.NAMES.get(down, down) == alike for down in self._pc.keyboard.held)

    def joystick(self, number: int = 0) -> Stick:
        """Return how stick 0 or 1 stands. One that is not plugged in is at rest."""
        if number not in (0, 1):
            raise ValueError(f"there are joysticks 0 and 1, not {number}")
        self._pc.polls.note()
        return self._pc.game_port.sticks[int(number)] or Stick()

    # Files.

    def read_file(self, name: str) -> bytes | None:
        """Return a file of the user's, else the one that the game brings, else None."""
        for drive in self._pc.disk.home, self._pc.disk.bundled:
            with suppress(MissingFile):
                return drive.read(name)
        return None

    def write_file(self, name: str, data: bytes) -> None:
        """Replace a file of the user's, whole or not at all."""
        self._pc.disk.home.write(name, bytes(data))

    def read_lines(self, name: str) -> list[str] | None:
        """Return a text file's lines, without their ends, or None if there is no such file."""
        data = self.read_file(name)
        if data is None:
            return None
        content = text.decode(data, name)
        return content.removesuffix("\n").split("\n") if content else []

    def write_lines(self, name: str, lines: Iterable[str]) -> None:
        """Replace a text file. A control character is stored as its picture, or the file would not read as text."""
        if isinstance(lines, str):
            raise TypeError("write_lines takes a list of lines, not one text")
        self.write_file(name, text.encode(str(line).translate(_PICTURES) for line in lines))
