"""Replaying a recording: exactly, from its input, or by its actions through today's screens."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import msgspec

from formats.errors import BadFile
from retro import catalogue
from retro.recording.drives import DriveName
from retro.recording.file import Recording
from retro.recording.run import Run
from retro.recording.tracks import Acted, Answer, Began, Deed, Moment, Question, Refusal, Snapshot
from retro.rules.game import AnyGame, IllegalAction
from retro.rules.options import MOST_ROUNDS, BadUsage, parse_options
from retro.rules.players import RECORDED, Breathe
from retro.toolkit.port import Launch, Port

Pace = Callable[[Run, int], None]


class Differs(Exception):
    """The game does not go as it was recorded. The message names the place."""


def port_of(recording: Recording) -> Port:
    """The game of a recording whose header makes sense."""
    launch = recording.header.launch
    port = catalogue.port_of_file(launch.game, recording.name)
    try:
        if launch.editing is None:
            port.parse_players(launch.players)
            parse_options(port.options, launch.options)
        elif port.editor:
            parse_options(port.editor.options, launch.options)
        else:
            raise BadUsage(f"{port.name} has no editor")
    except BadUsage as error:
        raise BadFile(recording.name, "header", str(error)) from None
    return port


class ExactReplay:
    """Feeds the recorded input to a fresh machine, and compares all that comes out."""

    def __init__(self, recording: Recording, pace: Pace | None = None) -> None:
        self.recording = recording
        self.actions = 0
        self._port = port_of(recording)
        self._answers: deque[Answer] = deque()
        self._lines: deque[str] = deque()
        self.run = Run(self._port, recording.header.launch, self._answer, stand_in=self, snapshots=False)
        self.run.before_frame = pace

    def play(self) -> None:
        """Raises `Differs` at the first frame that is not as recorded."""
        pc = self.run.pc
        try:
            for moment in self.recording.moments():
                while (due := pc.due) is not None and due < moment.frame:
                    self._compare(Moment(due))
                if moment.frame > pc.frame:
                    self._compare(moment)
            if self.run.before_frame:
                self.run.before_frame(self.run, pc.frame + 1)
        finally:
            pc.stop()

    def choose(self, view: object, breathe: Breathe) -> Any:
        if not self._lines:
            raise self._differs("the game asks the computer for an action, and none was recorded here")
        return self._port.rules.parse(self._lines.popleft())

    def _answer(self, drive: DriveName, question: Question, name: str, data: bytes) -> Answer:
        answer = self._answers.popleft() if self._answers else None
        if answer is None or (answer.drive, answer.question, answer.name) != (drive, question, name):
            raise self._differs(f"the game uses the disk ({question} {name}), which it did not when recorded")
        return answer

    def _compare(self, expected: Moment) -> None:
        self._answers = deque(expected.answers)
        self._lines = deque(d.line for d in expected.deeds if isinstance(d, Acted) and not d.by_person)
        last = self.run.output
        try:
            actual = self.run.step(expected.frame, expected.inputs) or Moment(expected.frame)
        except (IllegalAction, BadFile) as error:
            raise self._differs(f"the game stops: {error}") from None
        if self.run.private:
            raise self._differs("the game asks that nothing more be recorded, which it did not when recorded")
        if (expected.deeds or actual.deeds) and _hashes(expected.deeds) != _hashes(actual.deeds):
            raise self._differs("the game's state or actions differ")
        if actual.output != expected.output:
            was, now = expected.output or msgspec.structs.replace(last, sound=0), self.run.output
            parts = {
                "picture": was.picture != now.picture,
                "sound": was.sound != now.sound,
                "lights": was.leds != now.leds,
            }
            raise self._differs(f"a difference in the {' and the '.join(p for p, differs in parts.items() if differs)}")
        if self._answers:
            raise self._differs(
                f"the game no longer uses the disk ({self._answers[0].question} {self._answers[0].name})"
            )
        self.actions += sum(isinstance(deed, Acted) for deed in actual.deeds)

    def _differs(self, how: str) -> Differs:
        return Differs(f"frame {self.run.pc.frame}: {how}")


def _hashes(deeds: Iterable[Deed]) -> list[str]:
    return [deed.state_hash for deed in deeds if not isinstance(deed, Snapshot)]


class _OutOfActions(Exception):
    pass


class ActionReplay:
    """Shows each game of a recording by its actions alone, so it survives new art and screens."""

    def __init__(self, recording: Recording, pace: Pace) -> None:
        self.recording = recording
        self._port = port_of(recording)
        self._pace = pace
        self._deeds: Iterator[Deed] = (deed for moment in recording.moments() for deed in moment.deeds)
        self._count = 0

    def play(self) -> None:
        while began := next((deed for deed in self._deeds if isinstance(deed, Began)), None):
            game: AnyGame = self._port.rules.restore(began.save, self.recording.name)
            save = msgspec.structs.replace(began.save, max_rounds=game.max_rounds or MOST_ROUNDS)
            recorded, port = self.recording.header.launch, self._port
            players = (RECORDED,) * game.seats
            launch = Launch(port.name, port.default_file, True, recorded.seed, players, recorded.options, save)
            run = Run(self._port, launch, _no_disk, stand_in=self, snapshots=False)
            run.before_frame = self._pace
            try:
                with suppress(_OutOfActions):
                    while not run.pc.waiting and (due := run.pc.due) is not None:
                        run.step(due)
                self._pace(run, run.pc.frame + run.pc.rate)
            except IllegalAction as refusal:
                raise Differs(f"action {self._count} is refused: {refusal}") from None
            finally:
                run.pc.stop()

    def choose(self, view: object, breathe: Breathe) -> Any:
        deed = next((deed for deed in self._deeds if not isinstance(deed, Snapshot)), None)
        if not isinstance(deed, Acted):
            self._deeds = chain([deed] if deed else [], self._deeds)
            raise _OutOfActions
        self._count += 1
        return self._port.rules.parse(deed.line)


def _no_disk(drive: DriveName, question: Question, name: str, data: bytes) -> Answer:
    return Answer(drive, question, name, refusal=Refusal(name, "", "a replay has no disk", missing=True))
