"""Whether a recorded game still goes the same way, and if not, where and how it first differs."""

import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from formats.errors import BadFile, CutShort
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.recording.schema import Picture
from retro.replay.exact import Aspect, Differs, ExactReplay
from retro.runtime.catalogue import port_of
from retro.verify.rules_check import RulesCheck
from retro.verify.verdict import Kind, Verdict, compared, png

_TRACE_FRAMES = 8


def verify(path: Path, rules_only: bool = False) -> Verdict:
    """Raises `BadFile` if it is no recording, a damaged one, or beyond the limits."""
    with limited(str(path)):
        try:
            recording = Recording(path)
            return by_the_rules(recording) if rules_only else _exactly(recording)
        except CutShort as error:
            return Verdict(False, f"{error.place}: {error.cause}; all before that is as recorded", "cut")


def by_the_rules(recording: Recording) -> Verdict:
    check = RulesCheck(recording)
    try:
        if check.run():
            if not (port := port_of(recording)).game:
                return Verdict(True, f"nothing to check by the rules: {port.name} is a toy")
            return Verdict(True, f"the rules agree: {check.actions} actions")
    except (BadFile, MemoryError):
        raise
    except Exception as error:
        return _crash(error, f"action {check.actions}", None)
    notes = [f"the state stored at frame {check.snapshot_frame} differs (expected -> actual):"] * bool(check.fields)
    return Verdict(False, f"rules: {check.difference}", "rules", check.frame, notes, check.fields)


def _exactly(recording: Recording) -> Verdict:
    comparison = _Comparison(recording)
    if comparison.replay.asked_in_vain and _ends_in_a_crash(recording):
        # The crash was the computer's, so only its own thought can repeat it.
        thinking = _Comparison(recording, thinking=True)
        comparison = thinking if thinking.crash else comparison
    replay = comparison.replay
    if comparison.frame is None:
        if comparison.cut:
            raise comparison.cut
        return Verdict(True, f"identical: {replay.run.pc.frame + 1} frames, {replay.actions} actions")
    if comparison.crash and not comparison.aspects:
        return _crash(comparison.crash, f"frame {comparison.frame}, {comparison.action}", comparison.frame)
    rules = Verdict(True, "")
    with suppress(CutShort):
        rules = by_the_rules(recording)
    return _explained(comparison, rules)


class _Comparison:
    """An exact replay that goes on after a difference for as long as the input leads to the same actions."""

    def __init__(self, recording: Recording, thinking: bool = False) -> None:
        self.replay = ExactReplay(recording, thinking=thinking)
        self.replay.tolerate = self._note
        self.frame: int | None = None
        """The first that differs, with its `picture` and its place among the actions."""
        self.picture: Picture | None = None
        self.action = ""
        self.aspects: dict[Aspect, int] = {}
        self.stop = ""
        self.crash: Exception | None = None
        self.cut: CutShort | None = None
        self.snapshot: tuple[str, dict[str, bytes]] | None = None
        try:
            for moment in self.replay.records():
                if moment.picture and self.frame is not None:
                    self._look(moment.picture, f"the picture stored at frame {moment.frame}")
        except CutShort as error:
            self.cut = error
        except (BadFile, MemoryError):
            raise
        except Exception as error:
            self._note(None)
            self.crash = None if isinstance(error, Differs) else error
            self.stop = f"frame {self.replay.run.pc.frame}: the game crashes: {error!r}" if self.crash else str(error)
            self._look_ahead()

    def _note(self, aspect: Aspect | None) -> None:
        replay = self.replay
        if aspect:
            self.aspects.setdefault(aspect, replay.run.pc.frame)
        if self.frame is None:
            self.frame, self.picture, last = replay.run.pc.frame, replay.run.picture(), replay.last_action
            self.action = f'after action {replay.actions}, "{last.line}"' if last else "before action 1"

    def _look(self, stored: Picture, which: str) -> None:
        if self.snapshot is None:
            words, pictures = compared(stored, self.replay.run.picture())
            self.snapshot = (f"{which}: {words}", pictures) if words else None

    def _look_ahead(self) -> None:
        """The replay cannot reach the next stored picture, so that is set beside where it stopped."""
        here = self.replay.run.pc.frame
        with suppress(CutShort):
            for moment in self.replay.recording.records() if self.snapshot is None else ():
                if moment.picture and moment.frame >= here:
                    self._look(moment.picture, f"the picture stored at frame {moment.frame}, against frame {here}")
                    break


def _explained(comparison: _Comparison, rules: Verdict) -> Verdict:
    aspects = comparison.aspects
    assert comparison.picture is not None
    place = f"frame {comparison.frame}, {comparison.action}"
    notes = [f"the {what} first differ{'s' * (what != 'lights')} at frame {frame}" for what, frame in aspects.items()]
    notes += [f"the replay stops at {comparison.stop}"] * bool(comparison.stop)
    notes += [f"{comparison.cut.place}: {comparison.cut.cause}"] if comparison.cut else []
    pictures = {"frame": png(comparison.picture)}
    if comparison.snapshot:
        notes.append(comparison.snapshot[0])
        pictures |= comparison.snapshot[1]
    elif "picture" in aspects:
        notes.append("no stored picture shows it; a script's `shot` stores one")
    if not rules.ok:
        message = f"{rules.message}; the first frame that differs is {comparison.frame}"
        return replace(rules, message=message, frame=comparison.frame, notes=[*notes, *rules.notes], pictures=pictures)
    heard = "sound" in aspects or "lights" in aspects
    kind: Kind = (
        "picture only" if not heard else "picture, and sound or lights" if "picture" in aspects else "sound or lights"
    )
    kind = "screens" if comparison.stop or "state" in aspects else kind
    return Verdict(False, f"{kind}: {place}; the rules agree", kind, comparison.frame, notes, pictures=pictures)


def _crash(error: Exception, place: str, frame: int | None) -> Verdict:
    trace = "".join(traceback.format_exception(error, limit=-_TRACE_FRAMES)).splitlines()
    return Verdict(False, f"crash: {place}: {type(error).__name__}: {error}", "crash", frame, trace)


def _ends_in_a_crash(recording: Recording) -> bool:
    try:
        return any(moment.crash for moment in recording.records())
    except CutShort:
        return False
