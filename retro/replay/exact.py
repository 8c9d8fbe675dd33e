"""Replaying a recording: its input goes to a fresh machine, and all that comes out is compared."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Literal

from formats.errors import BadFile
from retro.recording.disk import DriveName
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken, DiskOp, DiskResult, FrameRecord, GameStarted, LogEntry, Output, Snapshot
from retro.rules.game import IllegalAction
from retro.rules.players import Breathe
from retro.runtime.catalogue import port_of
from retro.runtime.runner import Runner

Pace = Callable[[Runner, int], None]
Aspect = Literal["picture", "sound", "lights", "state"]


class Differs(Exception):
    """The game does not go as it was recorded. The message names the place."""


class ExactReplay:
    """With `thinking`, the computer plays for itself in place of its recorded actions."""

    def __init__(self, recording: Recording, pace: Pace | None = None, thinking: bool = False) -> None:
        self.recording = recording
        self.actions = 0
        self.last_action: ActionTaken | None = None
        self.asked_in_vain = False
        """Set if it stopped because the computer was to move, and the recording does not say how."""
        self.tolerate: Callable[[Aspect], None] | None = None
        """If set, it is told of each difference that the replay can go on after."""
        self._port = port_of(recording)
        self._answers: deque[DiskResult] = deque()
        self._lines: deque[str] = deque()
        self._recorded = Output(0, 0, 0)
        launch = recording.header.launch
        self.run = Runner(self._port, launch, self._answer, replay_player=None if thinking else self, snapshots=False)
        self._pace = pace

    def play(self) -> None:
        """Raises `Differs` at the first frame that is not as recorded."""
        for _ in self.moments():
            pass

    def moments(self) -> Iterator[FrameRecord]:
        """Each of the recording's, once the machine has run it. Raises `Differs`."""
        pc = self.run.pc
        try:
            for moment in self.recording.moments():
                while (due := pc.due) is not None and due < moment.frame:
                    self._compare(FrameRecord(due))
                if moment.frame > pc.frame:
                    self._compare(moment)
                yield moment
            if self._pace:
                self._pace(self.run, pc.frame + 1)
        finally:
            pc.stop()

    def choose(self, view: object, breathe: Breathe) -> Any:
        if not self._lines:
            self.asked_in_vain = True
            raise self._differs("the game asks the computer for an action, and none was recorded here")
        return self._port.rules.parse(self._lines.popleft())

    def _answer(self, drive: DriveName, question: DiskOp, name: str, data: bytes) -> DiskResult:
        answer = self._answers.popleft() if self._answers else None
        if answer is None or (answer.drive, answer.op, answer.name) != (drive, question, name):
            raise self._differs(f"the game uses the disk ({question} {name}), which it did not when recorded")
        return answer

    def _compare(self, expected: FrameRecord) -> None:
        run = self.run
        if expected.disk or expected.log:
            self._answers = deque(expected.disk)
            self._lines = deque(d.line for d in expected.log if isinstance(d, ActionTaken) and not d.by_person)
        if self._pace:
            self._pace(run, expected.frame)
        try:
            actual = run.step(expected.frame, expected.inputs)
        except (IllegalAction, BadFile) as error:
            raise self._differs(f"the game stops: {error}") from None
        if run.private:
            raise self._differs("the game asks that nothing more be recorded, which it did not when recorded")
        if expected.output or (actual and actual.output):
            self._compare_output(expected.output)
        if expected.log or (actual and actual.log):
            self._compare_deeds(expected.log, actual.log if actual else [])
        if self._answers:
            unused = self._answers[0]
            raise self._differs(f"the game no longer uses the disk ({unused.op} {unused.name})")

    def _compare_output(self, expected: Output | None) -> None:
        was = self._recorded = expected or Output(self._recorded.picture, 0, self._recorded.leds)
        now = self.run.output
        if was != now:
            pairs: dict[Aspect, bool] = {
                "picture": was.picture != now.picture,
                "sound": was.sound != now.sound,
                "lights": was.leds != now.leds,
            }
            self._notice([aspect for aspect, differs in pairs.items() if differs])

    def _compare_deeds(self, recorded: list[LogEntry], done: list[LogEntry]) -> None:
        was, now = ([deed for deed in deeds if not isinstance(deed, Snapshot)] for deeds in (recorded, done))
        if [_words(deed) for deed in was] != [_words(deed) for deed in now]:
            raise self._differs(f"the input leads to {_listed(now)}, where it led to {_listed(was)}")
        if [deed.state_hash for deed in was] != [deed.state_hash for deed in now]:
            self._notice(["state"])
        for deed in now:
            if isinstance(deed, ActionTaken):
                self.actions, self.last_action = self.actions + 1, deed
        self._lines.clear()

    def _notice(self, aspects: list[Aspect]) -> None:
        if self.tolerate is None:
            raise self._differs(f"a difference in the {' and the '.join(aspects)}")
        for aspect in aspects:
            self.tolerate(aspect)

    def _differs(self, how: str) -> Differs:
        return Differs(f"frame {self.run.pc.frame}: {how}")


def _words(deed: GameStarted | ActionTaken) -> str:
    return f'"{deed.line}"' if isinstance(deed, ActionTaken) else "the start of a game"


def _listed(deeds: list[GameStarted | ActionTaken]) -> str:
    return ", ".join(map(_words, deeds[:3])) + " and more" * (len(deeds) > 3) or "no action"
