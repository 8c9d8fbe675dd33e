"""Whether a recorded game still goes the same way, and if not, where it first differs."""

from pathlib import Path
from typing import NamedTuple

from formats.errors import BadFile, CutShort
from formats.files import Folder
from retro.recording.drives import AnsweredDrive, DriveName
from retro.recording.file import Recording
from retro.recording.replay import Differs, ExactReplay, port_of
from retro.recording.tracks import Acted, Answer, Began, Question, Refusal
from retro.rules.game import AnyGame, IllegalAction


class Verdict(NamedTuple):
    ok: bool
    message: str


def verify(path: Path, rules_only: bool = False) -> Verdict:
    """Raises `BadFile` if it is no recording, or a damaged one."""
    try:
        recording = Recording(path)
        if rules_only:
            return Verdict(True, f"the rules agree: {RulesCheck(recording).run()} actions")
        return _exactly(recording)
    except Differs as difference:
        return Verdict(False, str(difference))
    except CutShort as error:
        return Verdict(False, f"{error.place}: {error.cause}; all before that is as recorded")


def _exactly(recording: Recording) -> Verdict:
    replay = ExactReplay(recording)
    try:
        replay.play()
    except Differs as difference:
        return Verdict(False, f"{difference}; {_rules_opinion(recording)}")
    return Verdict(True, f"identical: {replay.run.pc.frame + 1} frames, {replay.actions} actions")


def _rules_opinion(recording: Recording) -> str:
    try:
        RulesCheck(recording).run()
    except Differs as difference:
        return f"the rules differ at {difference}"
    except CutShort:
        return "the rules agree as far as the recording goes"
    return "the rules agree"


class RulesCheck:
    """Applies the recorded actions with no machine, and compares the state after each."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._port = port_of(recording)
        self._answers: dict[tuple[str, str, str], Answer] = {}
        self._game: AnyGame | None = None
        self._count = 0

    def run(self) -> int:
        """The number of actions. Raises `Differs`."""
        for moment in self.recording.moments():
            self._answers |= {(answer.drive, answer.question, answer.name): answer for answer in moment.answers}
            for deed in moment.deeds:
                if isinstance(deed, Began):
                    self._begin(deed, f"the start of the game, before action {self._count + 1} (frame {moment.frame})")
                elif isinstance(deed, Acted):
                    self._count += 1
                    self._act(deed, f'action {self._count}, "{deed.line}" by seat {deed.seat} (frame {moment.frame})')
        return self._count

    def _begin(self, began: Began, place: str) -> None:
        rules, setup = self._port.rules, began.setup
        if setup is None:
            self._game = rules.restore(began.save, self.recording.name)
        else:
            # Made anew, so that a change to bundled figures or to the setting up is caught too.
            files = Folder(self._port.data) if setup.bundled else AnsweredDrive("given", self._answer)
            try:
                self._game = rules.new(setup, files)
            except BadFile as error:
                raise Differs(f"{place}: {error}") from None
            self._game.max_rounds = began.save.max_rounds
        if self._game.state_hash() != began.state_hash:
            raise Differs(f"{place}: the state differs")

    def _act(self, acted: Acted, place: str) -> None:
        if self._game is None:
            raise BadFile(self.recording.name, place, "this recording is damaged: no game has begun")
        try:
            self._game.apply(acted.line)
        except IllegalAction as refusal:
            raise Differs(f"{place}: it is refused: {refusal}") from None
        if self._game.state_hash() != acted.state_hash:
            raise Differs(f"{place}: the state after it differs")

    def _answer(self, drive: DriveName, question: Question, name: str, data: bytes) -> Answer:
        unknown = Answer(drive, question, name, refusal=Refusal(name, "", "the recording lacks it", missing=True))
        return self._answers.get((drive, question, name), unknown)
