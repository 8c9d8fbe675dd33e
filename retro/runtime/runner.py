"""Runs one program on a fresh PC, a frame at a time. Playing and replaying both use it."""

import secrets
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import xxhash
from msgspec.structs import replace

from formats.files import Folder
from retro.machine.disk import Disk
from retro.machine.inputs import Input
from retro.machine.pc import PC
from retro.recording import entries, offered_state
from retro.recording.disk import BackedDrive, DiskBackend
from retro.recording.schema import (
    HASH_MASK,
    DiskOp,
    DiskResult,
    DriveName,
    FrameRecord,
    GameStarted,
    Output,
    Picture,
    Snapshot,
)
from retro.rules.game import AnyGame
from retro.rules.match import Feed, LoggedAction, Match
from retro.rules.players import AnyPlayer, Breathe, do_nothing
from retro.rules.saves import Save
from retro.runtime import home
from retro.runtime.chooser import play_one_of
from retro.sdk.game_info import Launch
from retro.sdk.port import Port
from retro.sdk.session import HostServices, Session
from retro.ui.controls import Controls, Quit
from vga import Adapter, display
from vga.modes import MODES

MAX_SLEEP_FRAMES = 10_000
"""A script's step ends after so many frames in which the program has not waited, polled or taken an action."""


def picture_hash(adapter: Adapter) -> int:
    """Hash the pixels and the palette, without the mouse cursor."""
    digest = xxhash.xxh3_64(np.ascontiguousarray(adapter.picture()).data)
    digest.update(adapter.palette().tobytes())
    mode, as_set = adapter.mode, MODES[adapter.mode.number]
    if mode.width != as_set.width or mode.height != as_set.height:
        # The same pixels could fill another shape.
        digest.update(f"{mode.width} x {mode.height}".encode())
    if mode.text:
        # Which characters blink is not in the pixels.
        digest.update(display.shown_cells(adapter).tobytes())
    return digest.intdigest()


class Runner:
    """Runs one program on a fresh PC, a frame at a time, and reports what each frame did.

    `backend` answers for the user's drives. A `replay_player` answers for every player but a person. Without
    `snapshots`, the start of a turn stores no state. With a `feed`, the PC is one screen of a match held elsewhere.
    """

    def __init__(
        self,
        port: Port,
        launch: Launch,
        backend: DiskBackend,
        replay_player: AnyPlayer | None = None,
        snapshots: bool = True,
        feed: Feed | None = None,
    ) -> None:
        self.port = port
        self.launch = launch
        self.replay_player = replay_player
        given, at_home = BackedDrive("given", self._use_disk), BackedDrive("home", self._use_disk)
        self.pc = PC(Disk(Folder(port.data), given, at_home))
        self.record = FrameRecord(0)
        """That of the latest frame, or of the one that a crash broke off."""
        self.output = Output(0, 0, 0)
        self.sleep_limit = MAX_SLEEP_FRAMES
        """The frame at which a script's step ends, if the program only sleeps until then."""
        self.private = False
        """Set once the program has asked that nothing more be recorded."""
        self.messages: list[str] = []
        """What the host has yet to tell the user: where a file is, or that a bot has forfeited."""
        self.session = Session(self.pc, Controls(self.pc), port, launch, self, feed)
        self._backend = backend
        self._snapshots = snapshots
        self._breathe: Breathe = do_nothing
        self.pc.start(self._program())

    def step(self, frame: int, inputs: Sequence[Input] = (), breathe: Breathe = do_nothing) -> FrameRecord | None:
        """Run a frame no later than the machine's `due`, and return its record, or None if nothing happened in it.

        `breathe` is called now and then if the computer thinks for long.
        """
        pc, last = self.pc, self.output
        self._breathe = breathe
        self.record = record = FrameRecord(frame, list(inputs))
        was_ready = pc.waiting or pc.polling
        ran = pc.run_frame(frame, inputs)
        if was_ready or inputs or record.log:
            self.sleep_limit = frame + MAX_SLEEP_FRAMES
        commands = pc.speaker.commands
        sound = xxhash.xxh3_64_intdigest(b"\n".join(command.key for command in commands)) if commands else 0
        picture, state = (picture_hash(pc.adapter), self._state_hash()) if ran else (last.picture, last.state)
        self.output = output = Output(picture, sound, pc.keyboard.leds.bits, state)
        if sound or output.picture != last.picture or output.leds != last.leds or state != last.state:
            record.output = output
        if record.log and self._snapshots and any(isinstance(entry, GameStarted | Snapshot) for entry in record.log):
            record.picture = self.picture()
        return record if record.inputs or record.output or record.log or record.disk else None

    @property
    def game(self) -> AnyGame | None:
        """The game in play, or the last one."""
        match = self.session.match
        return match.game if match else None

    def picture(self) -> Picture:
        """Return the screen as a recording stores it."""
        adapter = self.pc.adapter
        pixels, palette = adapter.picture().tobytes(), adapter.palette().tobytes()
        return Picture(adapter.mode.width, adapter.mode.height, pixels, palette)

    def offered_state(self) -> bytes | None:
        """Return the state that the program offers as a recording stores it, or None if it offers none."""
        offer = self.session.offered_state
        return offered_state.encode(offer()) if offer else None

    def _state_hash(self) -> int:
        state = self.offered_state()
        return 0 if state is None else xxhash.xxh3_64_intdigest(state) & HASH_MASK or 1

    def save(self) -> Save | None:
        """Return the game as a recording stores it, or None if there is none or it is secret."""
        match = self.session.match
        return match.game.to_save(match.names) if match and not self.session.is_secret else None

    # As the session's `Recorder`.

    def game_started(self, match: Match) -> None:
        """Log the start of a game."""
        self.record.log.append(entries.game_started(match))

    def action_taken(self, logged: LoggedAction) -> None:
        """Log an action, and the state if a new turn begins."""
        match = self.session.match
        assert match is not None
        self.record.log.append(entries.action_taken(match, logged))
        if logged.ended_turn and self._snapshots:
            self.record.log.append(entries.turn_begun(match))

    def action_undone(self, logged: LoggedAction) -> None:
        """Log that an action was taken back."""
        assert self.session.match is not None
        self.record.log.append(entries.action_undone(self.session.match, logged))

    def bot_forfeited(self, seat: int, cause: str) -> None:
        """Note a forfeit that the user is to be told of."""
        self.messages.append(f"{self.session.players[seat - 1]} forfeits, in seat {seat}: {cause}")

    def breathe(self) -> None:
        """Keep the window alive during long thought."""
        self._breathe()

    def tell_path(self, name: str, words: str) -> None:
        """Note a file of the home drive whose place the user is to be told."""
        self.messages.append(f"{words} {self._home_path(name)}")

    def stop_recording(self) -> HostServices:
        """Mark the run as private, and open the way to what a recording could not repeat."""
        self.private = True
        return HostServices(secrets.token_bytes, self._home_path)

    def _home_path(self, name: str) -> str:
        return str(home.of_game(self.port.name) / name)

    async def _program(self) -> None:
        with suppress(Quit):
            if self.launch.choices:
                await play_one_of(self.session, self._play_file)
            elif self.launch.editing is not None and self.port.editor:
                await self.port.editor.program(self.session)
            else:
                await self.port.program(self.session)

    async def _play_file(self, file: str) -> None:
        self.session = Session(self.pc, self.session.controls, self.port, replace(self.launch, file=file), self)
        await self.port.program(self.session)

    def _use_disk(self, drive: DriveName, op: DiskOp, name: str, data: bytes) -> DiskResult:
        result = self._backend(drive, op, name, data)
        self.record.disk.append(result)
        return result
