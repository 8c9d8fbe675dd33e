"""One run of one program on a fresh machine, seen as a series of moments. Playing and replaying both use it."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
import xxhash

from formats.files import Folder
from retro.machine.disk import Disk
from retro.machine.inputs import Input
from retro.machine.pc import PC
from retro.recording.disk import BackedDrive, DiskBackend, DriveName
from retro.recording.schema import ActionTaken, DiskOp, DiskResult, FrameRecord, GameStarted, Output, Picture, Snapshot
from retro.rules.game import AnyGame
from retro.rules.players import HUMAN, AnyPlayer
from retro.rules.saves import Save
from retro.runtime import home
from retro.runtime.chooser import play_one_of
from retro.sdk.port import Launch, Port
from retro.sdk.session import HostServices, Session
from retro.ui.controls import Quit
from vga import Adapter, display


def picture_hash(adapter: Adapter) -> int:
    """Of pixels and palette, without the mouse cursor."""
    digest = xxhash.xxh3_64(np.ascontiguousarray(adapter.picture()).data)
    digest.update(adapter.palette().tobytes())
    if adapter.mode.text:
        # Which characters blink is not in the pixels.
        digest.update(display.shown_cells(adapter).tobytes())
    return digest.intdigest()


async def _program(session: Session) -> None:
    with suppress(Quit):
        editor = session.port.editor if session.launch.editing is not None else None
        if session.launch.choices:
            await play_one_of(session, session.launch.choices)
        else:
            await (editor or session.port).program(session)


class Runner:
    """With a `replay_player`, it answers for every player but a person. Without `snapshots`, turns leave none."""

    def __init__(
        self,
        port: Port,
        launch: Launch,
        backend: DiskBackend,
        replay_player: AnyPlayer | None = None,
        snapshots: bool = True,
    ) -> None:
        self.port = port
        self.launch = launch
        self.pc = PC(Disk(Folder(port.data), BackedDrive("given", self._ask), BackedDrive("home", self._ask)))
        self.game: AnyGame | None = None
        self.moment = FrameRecord(0)
        """The latest, or the one that a crash broke off."""
        self.output = Output(0, 0, 0)
        self.before_frame: Callable[[Runner, int], None] | None = None
        """Called before the machine leaves one frame for a later one. A window or a film keeps time with it."""
        self._backend = backend
        self.replay_player = replay_player
        self._snapshots = snapshots
        self._players: tuple[str, ...] = ()
        self.private = False
        """Set once the program has asked that nothing more be recorded."""
        self.session = Session(self.pc, port, launch, self)
        self.pc.start(_program(self.session))

    def step(self, frame: int, inputs: Sequence[Input] = ()) -> FrameRecord | None:
        """Run a frame no later than the machine's `due`. None if nothing happened in it."""
        if self.before_frame:
            self.before_frame(self, frame)
        pc, last = self.pc, self.output
        self.moment = moment = FrameRecord(frame, list(inputs))
        ran = pc.run_frame(frame, inputs)
        commands = pc.speaker.commands
        sound = xxhash.xxh3_64_intdigest(b"\n".join(command.key for command in commands)) if commands else 0
        self.output = output = Output(picture_hash(pc.adapter) if ran else last.picture, sound, pc.keyboard.leds.bits)
        if sound or output.picture != last.picture or output.leds != last.leds:
            moment.output = output
        if moment.deeds and self._snapshots and not all(isinstance(deed, ActionTaken) for deed in moment.deeds):
            moment.picture = self.picture()
        return moment if moment.inputs or moment.output or moment.deeds or moment.answers else None

    def picture(self) -> Picture:
        adapter = self.pc.adapter
        return Picture(
            adapter.mode.width, adapter.mode.height, adapter.picture().tobytes(), adapter.palette().tobytes()
        )

    def save(self) -> Save | None:
        return self.game.to_save(self._players) if self.game and not self.session.secret else None

    # As the turn loop's witness.

    def began(self, game: AnyGame, players: tuple[str, ...]) -> None:
        self.game, self._players = game, players
        self.moment.deeds.append(GameStarted(game.setup, game.state_hash(), game.to_save(players)))

    def acted(self, game: AnyGame, seat: int, line: str, new_turn: bool) -> None:
        self.moment.deeds.append(ActionTaken(seat, line, game.state_hash(), self._players[seat - 1] == HUMAN))
        if new_turn and self._snapshots:
            self.moment.deeds.append(Snapshot("turn", game.round, game.to_save(self._players)))

    def stop_recording(self) -> HostServices:
        self.private = True
        return HostServices(secrets.token_bytes, lambda name: str(home.of_game(self.port.name) / name))

    def _ask(self, drive: DriveName, question: DiskOp, name: str, data: bytes) -> DiskResult:
        self.moment.answers.append(self._backend(drive, question, name, data))
        return self.moment.answers[-1]
