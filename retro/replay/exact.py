"""The exact replay: a recording's input goes to a fresh machine, and each frame is checked against its record."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec.structs import replace

from formats.errors import BadFile
from retro.recording.disk import RecordedDisk, UnrecordedDiskOp
from retro.recording.file import Recording
from retro.recording.player import OutOfActions, RecordedPlayer, computer_lines
from retro.recording.schema import ActionTaken, ActionUndone, FrameRecord, Output, Transition, transitions_in
from retro.rules.game import IllegalAction
from retro.rules.players import AnyPlayer
from retro.rules.saves import Save
from retro.runtime.catalogue import port_of
from retro.runtime.runner import Runner
from retro.sdk.port import Port

Aspect = Literal["picture", "sound", "lights", "state"]
"""What may differ from the recording while the input still leads to the same actions."""

_MAX_LISTED = 3


class ReplayMismatch(Exception):
    """Raised when a game does not go as it was recorded. The message says where and how."""


class _PortWithSubstitutes(Port):
    """A port whose default opponent plays, under the same label, for any player who is not installed."""

    def player(self, name: str, seed: int, seat: int) -> AnyPlayer:
        """Make a seat's player, or the default opponent."""
        return super().player(name if name in self.player_names else self.default_opponent, seed, seat)


def port_for_thinking(recording: Recording) -> Port:
    """Return a recording's port for a run in which the computer thinks, though its players may not be installed."""
    return _PortWithSubstitutes(**vars(port_of(recording)))


class ExactReplayer:
    """Gives a fresh machine a recording's input, a frame at each `step`, and compares what comes out.

    Any difference raises `ReplayMismatch`, unless it is only in an `Aspect` and there is an `on_difference` to tell.
    With `thinking`, the computer plays for itself in place of its recorded actions.
    """

    def __init__(
        self, recording: Recording, on_difference: Callable[[Aspect], None] | None = None, thinking: bool = False
    ) -> None:
        self.clock = -1
        """The frame on show. The machine's own lags behind while nothing happens."""
        self.transitions = 0
        self.actions = 0
        """Those that stand."""
        self._latest_actions: list[ActionTaken] = []
        """Enough of them that any undo leaves the last one."""
        self.ran_out_of_actions = False
        """Set if it stopped because the computer was to move, and the recording does not say how."""
        self.read_error: BadFile | None = None
        """The cut or the damage at which the recording ends, once the replay has reached it."""
        self._on_difference = on_difference
        self._disk = RecordedDisk(in_order=True)
        self._player = RecordedPlayer()
        self._expected_output = Output(0, 0, 0)
        launch = recording.header.launch
        if thinking:
            self.runner = Runner(port_for_thinking(recording), launch, self._disk, snapshots=False)
        else:
            self.runner = Runner(port_of(recording), launch, self._disk, self._player, snapshots=False)
        self._records = recording.records()
        self._next_record = self._read_record()

    @property
    def upcoming(self) -> int | None:
        """The frame of the next step, or None at the end: the next that has a record or in which the program runs."""
        if self._next_record is None:
            return None
        due = self.runner.pc.due
        return self._next_record.frame if due is None else min(due, self._next_record.frame)

    @property
    def last_action(self) -> ActionTaken | None:
        """The latest action that stands."""
        return self._latest_actions[-1] if self._latest_actions else None

    @property
    def has_offered_state(self) -> bool:
        """Whether the recording, as far as it has been replayed, holds a state that its program offered."""
        return bool(self._expected_output.state)

    def step(self) -> list[FrameRecord]:
        """Run the upcoming frame and return its records, or raise `ReplayMismatch`.

        A frame in which nothing happened has no record. A script's `shot` and the end mark each add one of their own.
        """
        frame = self.upcoming
        assert frame is not None
        assert self._next_record is not None
        self.clock = frame
        self._run_and_compare(self._next_record if self._next_record.frame == frame else FrameRecord(frame))
        records = []
        while self._next_record and self._next_record.frame == frame:
            records.append(self._next_record)
            self._next_record = self._read_record()
        return records

    def play_out(self, before_step: Callable[[], None] | None = None) -> Iterator[FrameRecord]:
        """Step to the end, yield each record once its frame has run, and stop the machine.

        Raise `ReplayMismatch`, or the recording's `read_error`.
        """
        try:
            while self._next_record:
                if before_step:
                    before_step()
                yield from self.step()
        finally:
            self.runner.pc.stop()
        if self.read_error:
            raise self.read_error

    def save(self) -> Save | None:
        """Return the game on show as a save, or None if there is none or it is secret."""
        return self.runner.save()

    def _read_record(self) -> FrameRecord | None:
        try:
            return next(self._records, None)
        except BadFile as error:
            self.read_error = error
            return None

    def _run_and_compare(self, expected: FrameRecord) -> None:
        actual = self._run_frame(expected)
        if self.runner.private:
            raise self._mismatch("the game asks that nothing more be recorded, which it did not when recorded")
        if expected.output or actual.output:
            self._compare_output(expected.output)
        if expected.log or actual.log:
            self._compare_log(transitions_in(expected.log), transitions_in(actual.log))
        if self._disk.pending:
            unused = self._disk.pending[0]
            raise self._mismatch(f"the game no longer uses the disk ({unused.op} {unused.name})")
        if actual.log:
            self.transitions += len(transitions_in(actual.log))

    def _run_frame(self, expected: FrameRecord) -> FrameRecord:
        self._disk.add(expected.disk)
        self._player.load(computer_lines(expected.log) if expected.log else ())
        try:
            self.runner.step(expected.frame, expected.inputs)
        except OutOfActions:
            self.ran_out_of_actions = True
            raise self._mismatch("the game asks the computer for an action, and none was recorded here") from None
        except UnrecordedDiskOp as error:
            raise self._mismatch(str(error)) from None
        except (IllegalAction, BadFile) as error:
            raise self._mismatch(f"the game stops: {error}") from None
        return self.runner.record

    def _compare_output(self, recorded: Output | None) -> None:
        """Compare the machine's output. Where none is recorded, picture and lights are as before, with no sound."""
        expected = recorded or replace(self._expected_output, sound=0)
        self._expected_output = expected
        actual = self.runner.output
        aspects: list[Aspect] = []
        if expected.picture != actual.picture:
            aspects.append("picture")
        if expected.sound != actual.sound:
            aspects.append("sound")
        if expected.leds != actual.leds:
            aspects.append("lights")
        # A program may have begun to offer its state since it was recorded.
        if expected.state and expected.state != actual.state:
            aspects.append("state")
        if aspects:
            self._report(aspects)

    def _compare_log(self, expected: list[Transition], actual: list[Transition]) -> None:
        if list(map(_describe, expected)) != list(map(_describe, actual)):
            raise self._mismatch(f"the input leads to {_listed(actual)}, where it led to {_listed(expected)}")
        if [entry.state_hash for entry in expected] != [entry.state_hash for entry in actual]:
            self._report(["state"])
        for entry in actual:
            if isinstance(entry, ActionTaken):
                self.actions += 1
                if not entry.by_person:
                    self._latest_actions.clear()
                self._latest_actions.append(entry)
            elif isinstance(entry, ActionUndone):
                self.actions -= 1
                self._latest_actions.pop()

    def _report(self, aspects: list[Aspect]) -> None:
        if self._on_difference is None:
            raise self._mismatch(f"a difference in the {' and the '.join(aspects)}")
        for aspect in aspects:
            self._on_difference(aspect)

    def _mismatch(self, how: str) -> ReplayMismatch:
        return ReplayMismatch(f"frame {self.runner.pc.frame}: {how}")


def _describe(entry: Transition) -> str:
    if isinstance(entry, ActionUndone):
        return "an undo"
    return f'"{entry.line}"' if isinstance(entry, ActionTaken) else "the start of a game"


def _listed(entries: list[Transition]) -> str:
    if not entries:
        return "no action"
    text = ", ".join(map(_describe, entries[:_MAX_LISTED]))
    return f"{text} and more" if len(entries) > _MAX_LISTED else text
