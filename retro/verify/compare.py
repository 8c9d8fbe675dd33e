"""Replays a recording, and explains where and how it first differs. `retro.replay.exact` compares the frames.

`retro.replay.exact` runs the machine and checks each frame. `rules_check` does the same for the rules alone.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from formats.errors import BadFile, CutShort
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.recording.schema import Picture
from retro.replay.exact import Aspect, ExactReplayer, ReplayMismatch
from retro.ui.words import counted
from retro.verify.picture_diff import PictureDiff, diff_pictures, to_png
from retro.verify.rules_check import verify_rules
from retro.verify.state_diff import diff_states
from retro.verify.verdict import Kind, StateChange, Verdict, crash_verdict


def verify(path: Path, rules_only: bool = False) -> Verdict:
    """Replay a recording, exactly or by the rules alone, and tell whether it still goes the same way.

    Raise `BadFile` if it is no recording, a damaged one, or beyond the limits.
    """
    with limited(str(path)):
        try:
            recording = Recording(path)
            if recording.header.actions_only:
                verdict = verify_rules(recording)
                return replace(verdict, message=f"{verdict.message}; it holds actions only, so no screen was checked")
            return verify_rules(recording) if rules_only else _verify_exactly(recording)
        except CutShort as error:
            return Verdict(False, f"{error.place}: {error.cause}; all before that is as recorded", "cut")


def _verify_exactly(recording: Recording) -> Verdict:
    comparison = _Comparison(recording)
    if comparison.replayer.ran_out_of_actions and _ends_in_a_crash(recording):
        # The crash was the computer's, so only its own thought can repeat it.
        with_thought = _Comparison(recording, thinking=True)
        if with_thought.crash:
            comparison = with_thought
    if comparison.first_frame is None:
        if comparison.cut:
            raise comparison.cut
        replayer = comparison.replayer
        frames, actions = counted(replayer.runner.pc.frame + 1, "frame"), counted(replayer.actions, "action")
        return Verdict(True, f"identical: {frames}, {actions}")
    if comparison.crash and not comparison.aspects:
        return crash_verdict(comparison.crash, comparison.where, comparison.first_frame)
    rules = Verdict(True, "")
    with suppress(CutShort):
        rules = verify_rules(recording)
    return _explain(comparison, rules)


class _Comparison:
    """An exact replay that goes on after a difference for as long as the input leads to the same actions."""

    def __init__(self, recording: Recording, thinking: bool = False) -> None:
        self.replayer = ExactReplayer(recording, self._note_aspect, thinking)
        self.first_frame: int | None = None
        """The first frame that differs."""
        self.first_picture: Picture | None = None
        """That frame, as it is now."""
        self.where = ""
        """That frame and the action before it, in words."""
        self.aspects: dict[Aspect, int] = {}
        """The frame in which each aspect first differs."""
        self.stop_reason = ""
        """Why the replay could not go on, with the frame."""
        self.crash: Exception | None = None
        self.cut: CutShort | None = None
        self.picture_diff: PictureDiff | None = None
        """That of the first stored picture that differs."""
        self.state_changes: Sequence[StateChange] = ()
        self.state_frame = 0
        """The frame of the first stored state that differs from the one that the program offers."""
        try:
            for record in self.replayer.play_out():
                if record.picture and self.first_frame is not None:
                    self._compare_picture(record.picture, f"the picture stored at frame {record.frame}")
                if record.state and "state" in self.aspects and not self.state_changes:
                    self.state_changes = diff_states(record.state, self.replayer.runner.offered_state() or b"")
                    self.state_frame = record.frame
        except CutShort as error:
            self.cut = error
        except (BadFile, MemoryError):
            raise
        except ReplayMismatch as mismatch:
            self._note_stop(recording, str(mismatch))
        except Exception as crash:
            self.crash = crash
            self._note_stop(recording, f"frame {self.replayer.runner.pc.frame}: the game crashes: {crash!r}")

    def _note_aspect(self, aspect: Aspect) -> None:
        self.aspects.setdefault(aspect, self.replayer.runner.pc.frame)
        self._note_first_difference()

    def _note_first_difference(self) -> None:
        if self.first_frame is not None:
            return
        replayer = self.replayer
        self.first_frame = replayer.runner.pc.frame
        self.first_picture = replayer.runner.picture()
        last = replayer.last_action
        action = f'after action {replayer.actions}, "{last.line}"' if last else "before action 1"
        self.where = f"frame {self.first_frame}, {action}" if replayer.runner.port.game else f"frame {self.first_frame}"

    def _note_stop(self, recording: Recording, reason: str) -> None:
        """Note why the replay stopped. It cannot reach the next stored picture, so that is compared with its last."""
        self._note_first_difference()
        self.stop_reason = reason
        if self.picture_diff:
            return
        here = self.replayer.runner.pc.frame
        with suppress(CutShort):
            for record in recording.records():
                if record.picture and record.frame >= here:
                    title = f"the picture stored at frame {record.frame}, against frame {here}"
                    self._compare_picture(record.picture, title)
                    break

    def _compare_picture(self, stored: Picture, title: str) -> None:
        if self.picture_diff is None and (diff := diff_pictures(stored, self.replayer.runner.picture())):
            self.picture_diff = PictureDiff(f"{title}: {diff.summary}", diff.pictures)


def _explain(comparison: _Comparison, rules: Verdict) -> Verdict:
    """Return the verdict on a replay that differs, in the light of the verdict by the rules alone."""
    assert comparison.first_picture is not None
    frame = comparison.first_frame
    notes = _notes(comparison)
    pictures = {"frame": to_png(comparison.first_picture)}
    if comparison.picture_diff:
        pictures |= comparison.picture_diff.pictures
    if not rules.ok:
        message = f"{rules.message}; the first frame that differs is {frame}"
        return replace(rules, message=message, frame=frame, notes=[*notes, *rules.notes], pictures=pictures)
    kind = _kind(comparison)
    message = f"{kind}: {comparison.where}; {_what_else_is_known(comparison)}"
    return Verdict(False, message, kind, frame, notes, comparison.state_changes, pictures)


def _what_else_is_known(comparison: _Comparison) -> str:
    replayer = comparison.replayer
    if replayer.runner.port.game:
        return "the rules agree"
    if "state" in comparison.aspects:
        return "the program's state differs"
    if not replayer.has_offered_state:
        return "the recording holds no state, so the game itself may differ too"
    return "the state agrees up to there" if comparison.stop_reason else "the state agrees"


def _notes(comparison: _Comparison) -> list[str]:
    notes = []
    for aspect, frame in comparison.aspects.items():
        verb = "differ" if aspect == "lights" else "differs"
        notes.append(f"the {aspect} first {verb} at frame {frame}")
    if comparison.stop_reason:
        notes.append(f"the replay stops at {comparison.stop_reason}")
    if comparison.cut:
        notes.append(f"{comparison.cut.place}: {comparison.cut.cause}")
    if comparison.picture_diff:
        notes.append(comparison.picture_diff.summary)
    elif "picture" in comparison.aspects:
        notes.append("no stored picture shows it; a script's `shot` stores one")
    if comparison.state_changes:
        notes.append(f"the state stored at frame {comparison.state_frame} differs (expected -> actual):")
    return notes


def _kind(comparison: _Comparison) -> Kind:
    """Return the kind of a failure in which the rules agree."""
    aspects = comparison.aspects
    if "state" in aspects and not comparison.replayer.runner.port.game:
        return "state"
    if comparison.stop_reason or "state" in aspects:
        return "screens"
    if "sound" not in aspects and "lights" not in aspects:
        return "picture only"
    return "picture, and sound or lights" if "picture" in aspects else "sound or lights"


def _ends_in_a_crash(recording: Recording) -> bool:
    try:
        return any(record.crash for record in recording.records())
    except CutShort:
        return False
