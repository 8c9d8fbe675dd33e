"""Replaying a recording by its actions, through today's screens."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import msgspec

from retro.recording.drives import DriveName
from retro.recording.file import Recording
from retro.recording.replay import Differs, Pace, port_of
from retro.recording.run import Run
from retro.recording.tracks import Acted, Answer, Began, Deed, Question, Refusal, Snapshot
from retro.rules.game import AnyGame, IllegalAction
from retro.rules.options import MOST_ROUNDS
from retro.rules.players import RECORDED, Breathe
from retro.toolkit.port import Launch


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
