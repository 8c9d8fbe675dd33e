"""Renewing a recording: the same game, with today's pictures and sound."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec

from formats.errors import BadFile, CutShort
from formats.files import atomic_replace, os_errors, temp_file
from retro.recording.disk import DriveName
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.recording.schema import ActionTaken, DiskError, DiskOp, DiskResult, FrameRecord, GameStarted, Snapshot
from retro.replay.exact import Differs
from retro.rules.game import IllegalAction
from retro.rules.players import Breathe
from retro.runtime.catalogue import PathLike, port_of
from retro.runtime.driver import Driver, NotOnScreen
from retro.runtime.live import LiveRun
from retro.runtime.script import Script
from retro.verify.check import by_the_rules, verify
from retro.verify.verdict import Verdict

SCRIPT_SUFFIXES = (".txt", ".script")
_FORCE = "--force accepts that"


def update(path: Path, force: bool = False) -> Verdict:
    """The file is replaced whole, or not at all. Raises `BadFile` as `verify` does, and for a bad script."""
    before = verify(path)
    script = next((Script(file) for suffix in SCRIPT_SUFFIXES if (file := path.with_suffix(suffix)).is_file()), None)
    if before.kind in ("cut", "crash") or (before.ok and not script):
        return before
    if before.kind == "rules" and not force:
        return Verdict(False, f"not renewed, since the rules changed ({_FORCE}): {before.message}", **_evidence(before))
    recording = Recording(path)
    try:
        with temp_file(path) as draft, limited(str(path)):
            trouble = _record_again(recording, script, draft, thinking=False)
            if trouble and force:
                trouble = _record_again(recording, script, draft, thinking=True)
            if trouble:
                advice = "" if script else f"; a script beside it, {path.stem}.txt, would be run in place of its input"
                return Verdict(False, f"not renewed: {trouble}{advice}", **_evidence(before))
            return _accept(recording, Recording(draft), before, script, force)
    except CutShort as error:
        return Verdict(False, f"not renewed: {error.place}: {error.cause}", "cut")


def _evidence(verdict: Verdict) -> dict[str, Any]:
    return {name: getattr(verdict, name) for name in ("kind", "frame", "notes", "fields", "pictures")}


def _accept(old: Recording, new: Recording, before: Verdict, script: Script | None, force: bool) -> Verdict:
    turn = next((n for n, (a, b) in enumerate(zip_longest(_outcome(old), _outcome(new))) if a != b), None)
    if turn is not None and not force:
        how = "its script" if script else "its input"
        message = f"not renewed, since {how} now plays another game from action {max(1, turn)} on ({_FORCE})"
        return Verdict(False, message, **_evidence(before))
    if before.ok and all(a == b for a, b in zip_longest(old.moments(), new.moments())):
        return before
    if not (rules := by_the_rules(new)).ok:
        return Verdict(False, f"not renewed, since the game does not go the same way twice: {rules.message}", "rules")
    with os_errors(old.name, "written"):
        atomic_replace(new.path, old.path)
    source = f"by its script {Path(script.name).name}" if script else "from its input"
    change = "what the script records today" if before.ok else before.message
    return Verdict(True, f"made anew {source}, for {change}", changed=True, **_evidence(before))


def _outcome(recording: Recording) -> Iterator[str]:
    deeds = (deed for moment in recording.moments() for deed in moment.log)
    return (deed.state_hash for deed in deeds if isinstance(deed, GameStarted | ActionTaken))


def _record_again(recording: Recording, script: Script | None, draft: Path, thinking: bool) -> str:
    """What went wrong, if anything."""
    replay_player = None if thinking else _RecordedComputer(recording)
    live = LiveRun(port_of(recording), recording.header.launch, None, _RecordedDisk(recording), replay_player)
    try:
        live.record_to(draft, warn=lambda words: None)
        if script:
            script.run(_DriverWithoutFiles(live, settle=False))
        else:
            for moment in recording.moments():
                _feed(live, moment)
        live.seal()
    except (Differs, IllegalAction, NotOnScreen) as error:
        return str(error)
    finally:
        live.pc.stop()
    if live.writer and live.writer.failure:
        raise BadFile(recording.name, "", f"it cannot be renewed: {live.writer.failure.cause}")
    return ""


def _feed(live: LiveRun, moment: FrameRecord) -> None:
    if moment.inputs or (moment.end and moment.frame > live.pc.frame):
        live.advance(moment.frame - live.pc.frame, moment.inputs)
    elif moment.picture and all(isinstance(deed, Snapshot) and deed.why == "shot" for deed in moment.log):
        live.advance(max(0, moment.frame - live.pc.frame))
        live.shot()


class _DriverWithoutFiles(Driver):
    """The script may have come with the recording, from anybody."""

    def shot(self, path: PathLike) -> None:
        self._live.shot()


class _RecordedComputer:
    def __init__(self, recording: Recording) -> None:
        self._port = port_of(recording)
        deeds = (deed for moment in recording.moments() for deed in moment.log)
        self._lines = (deed.line for deed in deeds if isinstance(deed, ActionTaken) and not deed.by_person)

    def choose(self, view: object, breathe: Breathe) -> Any:
        if (line := next(self._lines, None)) is None:
            raise Differs(f"the computer is to make more moves than were recorded ({_FORCE})")
        return self._port.rules.parse(line)


class _RecordedDisk:
    """The user's files as the recording knows them, in whatever order they are now asked for."""

    def __init__(self, recording: Recording) -> None:
        self._answers: dict[tuple[str, str, str], deque[DiskResult]] = defaultdict(deque)
        self._written: dict[tuple[str, str], bytes] = {}
        for moment in recording.moments():
            for answer in moment.disk:
                self._answers[answer.drive, answer.op, answer.name].append(answer)

    def __call__(self, drive: DriveName, question: DiskOp, name: str, data: bytes) -> DiskResult:
        known = self._answers[drive, question, name]
        missing = DiskError(name, "", "there is no such file", missing=True) if question == "read" else None
        answer = (
            known.popleft()
            if len(known) > 1
            else known[0]
            if known
            else DiskResult(drive, question, name, refusal=missing)
        )
        if question == "write" and not answer.refusal:
            self._written[drive, name.upper()] = data
        elif question == "read" and (drive, name.upper()) in self._written:
            answer = msgspec.structs.replace(answer, data=self._written[drive, name.upper()], refusal=None)
        return answer
