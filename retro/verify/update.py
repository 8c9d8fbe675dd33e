"""Records a recording's game again, with today's pictures and sound. This is `retro verify --update`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

import msgspec

from formats.errors import BadFile, CutShort
from formats.files import atomic_replace, is_file, locate, os_errors, temp_file
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.recording.player import OutOfActions
from retro.recording.schema import FrameRecord
from retro.rules.game import IllegalAction
from retro.runtime.driver import NotOnScreen
from retro.runtime.live import LiveRun
from retro.runtime.script import Script
from retro.verify.compare import verify
from retro.verify.rules_check import verify_rules
from retro.verify.scripts import SCRIPT_SUFFIXES, DriverWithoutFiles, record_new, script_beside, start_again
from retro.verify.verdict import Verdict

_FORCE = "--force accepts that"


def update(path: Path, force: bool = False) -> Verdict:
    """Record a recording again if it differs, by the script beside it or else from its input.

    The file is replaced whole, or not at all. Without `force`, every action must leave the same state as before.
    `path` may also be a script, with or without a recording. Raise `BadFile` as `verify` does, and for a bad script.
    """
    path = locate(path)
    if path.suffix.lower() in SCRIPT_SUFFIXES:
        recording_beside = locate(path.with_suffix(".rec"))
        return update(recording_beside, force) if is_file(recording_beside) else record_new(path)
    before = verify(path)
    script = script_beside(path)
    if before.kind in ("cut", "crash") or (before.ok and not script):
        return before
    if Recording(path).header.actions_only:
        advice = "not updated, since only another match can record it again"
        return before if before.ok else _refused(before, f"{advice}: {before.message}")
    if before.kind in ("rules", "state") and not force:
        return _refused(before, f"not updated, since the {before.kind} changed ({_FORCE}): {before.message}")
    if not is_file(path):
        raise BadFile(str(path), "", "it lies in an archive or a disk image, and cannot be updated there")
    recording = Recording(path)
    try:
        with temp_file(path) as draft, limited(str(path)):
            error = _record_again(recording, script, draft, thinking=False)
            if error and force:
                error = _record_again(recording, script, draft, thinking=True)
            if error:
                advice = "" if script else f"; a script beside it, {path.stem}.txt, would be run in place of its input"
                return _refused(before, f"not updated: {error}{advice}")
            return _replace_if_sound(recording, Recording(draft), before, script, force)
    except CutShort as cut:
        return Verdict(False, f"not updated: {cut.place}: {cut.cause}", "cut")


def _refused(before: Verdict, message: str) -> Verdict:
    """Return a refusal to update, with the evidence of what differs."""
    return replace(before, ok=False, message=message)


def _replace_if_sound(old: Recording, new: Recording, before: Verdict, script: Script | None, force: bool) -> Verdict:
    pairs = zip_longest(_state_hashes(old), _state_hashes(new))
    first_change = next((n for n, (was, now) in enumerate(pairs) if was != now), None)
    if first_change is not None and not force:
        source = "its script" if script else "its input"
        cause = f"{source} now plays another game from action {max(1, first_change)} on"
        return _refused(before, f"not updated, since {cause} ({_FORCE})")
    if before.ok and all(was == now for was, now in zip_longest(_records(old), _records(new))):
        return before
    rules = verify_rules(new)
    if not rules.ok:
        return Verdict(False, f"not updated, since the game does not go the same way twice: {rules.message}", "rules")
    with os_errors(old.name, "written"):
        atomic_replace(new.path, old.path)
    source = f"by its script {Path(script.name).name}" if script else "from its input"
    change = "what the script records today" if before.ok else before.message
    return replace(before, ok=True, message=f"recorded again {source}, for {change}", changed=True)


def _records(recording: Recording) -> Iterator[FrameRecord]:
    """Yield the records without sampled pictures, whose frames depend on how well this machine's zlib packs them."""
    for record in recording.records():
        yield msgspec.structs.replace(record, picture=None, state=None) if record.is_sampled else record


def _state_hashes(recording: Recording) -> Iterator[str]:
    return (entry.state_hash for _, entry in recording.standing())


def _record_again(recording: Recording, script: Script | None, draft: Path, thinking: bool) -> str:
    """Record the run again to `draft`, and return what went wrong, or "".

    With `thinking`, the computer plays for itself in place of its recorded actions.
    """
    live = start_again(recording, thinking)
    try:
        live.record_to(draft, warn=lambda message: None)
        if script:
            script.run(DriverWithoutFiles(live, settle=False))
        else:
            for record in recording.records():
                _repeat_input(live, record)
        live.seal()
    except OutOfActions:
        return f"the computer is to make more moves than were recorded ({_FORCE})"
    except (IllegalAction, NotOnScreen) as error:
        return str(error)
    finally:
        live.pc.stop()
    if live.writer and live.writer.failure:
        raise BadFile(recording.name, "", f"it cannot be updated: {live.writer.failure.cause}")
    return ""


def _repeat_input(live: LiveRun, record: FrameRecord) -> None:
    """Give a record's input on its frame, or take its `shot` again."""
    if record.inputs or (record.end and record.frame > live.pc.frame):
        live.advance(record.frame - live.pc.frame, record.inputs)
    elif record.is_shot:
        live.advance(max(0, record.frame - live.pc.frame))
        live.shot()
