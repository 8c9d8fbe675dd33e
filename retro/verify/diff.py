"""Compares two recordings by what they hold, without running their game. This is `retro diff`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from heapq import merge
from itertools import groupby, islice, zip_longest
from typing import NamedTuple

import xxhash
from msgspec.structs import asdict

from formats.errors import CutShort
from retro.recording.file import Recording
from retro.recording.schema import (
    ActionTaken,
    ActionUndone,
    FrameRecord,
    GameStarted,
    Output,
    Picture,
    Snapshot,
    Transition,
    transitions_in,
)
from retro.ui.words import counted
from retro.verify.picture_diff import PictureDiff, diff_pictures
from retro.verify.state_diff import diff_states
from retro.verify.verdict import StateChange, state_lines

MAX_PICTURES = 10
_MAX_ACTION_LINES = 40
_MAX_ACTIONS_ALIGNED = 2000
_ASPECTS = {"picture": "the picture differs", "sound": "the sound differs", "leds": "the lights differ"}

_Key = tuple[int, str, int]
"""Pairs what two recordings stored: the transitions that stand before it, why it was stored, and a count or a frame."""


@dataclass
class Difference:
    """All that differs between two recordings. Each list of lines is empty if nothing does."""

    start: list[str] = field(default_factory=list)
    """How they were started, which does not count by itself."""
    frames: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    picture_diffs: list[PictureDiff] = field(default_factory=list)
    fields: list[str] = field(default_factory=list)
    state_changes: list[StateChange] = field(default_factory=list)
    actions: list[str] = field(default_factory=list)
    input: list[str] = field(default_factory=list)
    """Other input does not count by itself either."""

    @property
    def is_same(self) -> bool:
        """Whether the two show and do the same."""
        return not (self.frames or self.pictures or self.fields or self.actions)

    @property
    def sections(self) -> dict[str, list[str]]:
        """The lines under each heading that has any."""
        every = {
            "start": self.start,
            "frames": self.frames,
            "pictures": [*self.pictures, *(diff.summary for diff in self.picture_diffs)],
            "fields": [*self.fields, *state_lines(self.state_changes)],
            "actions": self.actions,
            "input": self.input,
        }
        return {heading: lines for heading, lines in every.items() if lines}


class _Stored(NamedTuple):
    """A stored picture or state: its frame, and a hash of it. The thing itself is read again if it differs."""

    frame: int
    hash: int


class _Summary:
    """What one pass through a recording finds, without the pictures and states, which would fill memory."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.last_frame = 0
        self.ending = "is cut short"
        self.outputs: dict[int, Output] = {}
        self.inputs: dict[int, object] = {}
        self.writes: list[str] = []
        self.actions: list[str] = []
        self.state_hashes: list[tuple[int, str]] = []
        """The frame and the hash of each transition that stands."""
        self.pictures: dict[_Key, _Stored] = {}
        self.states: dict[_Key, _Stored] = {}
        for key, record in _keyed(recording):
            self._add(key, record)

    def picture(self, wanted: set[_Key]) -> dict[_Key, Picture]:
        """Read some of the stored pictures."""
        return {key: record.picture for key, record in _keyed(self.recording) if key in wanted and record.picture}

    def state(self, wanted: _Key) -> bytes:
        """Read one of the stored states."""
        return next(state for key, record in _keyed(self.recording) if key == wanted and (state := _state_in(record)))

    def _add(self, key: _Key, record: FrameRecord) -> None:
        frame = self.last_frame = record.frame
        if record.crash:
            self.ending = f"ends in a crash ({record.crash})"
        elif record.end and "crash" not in self.ending:
            self.ending = "is whole"
        if record.output:
            self.outputs[frame] = record.output
        if record.inputs:
            self.inputs[frame] = record.inputs
        self.writes += [result.name for result in record.disk if result.op == "write"]
        for entry in transitions_in(record.log):
            if isinstance(entry, ActionUndone):
                self.state_hashes.pop()
                self.actions.pop()
            else:
                self.state_hashes.append((frame, entry.state_hash))
                self.actions.append(_line(entry))
        if picture := record.picture:
            self.pictures[key] = _Stored(frame, xxhash.xxh3_64_intdigest(picture.pixels + picture.palette))
        if state := _state_in(record):
            self.states[key] = _Stored(frame, xxhash.xxh3_64_intdigest(state))


def diff(old: Recording, new: Recording) -> Difference:
    """Compare two recordings as far as each is whole. Raise `BadFile` at damage."""
    was, now = _Summary(old), _Summary(new)
    found = Difference(list(_starts(old, new)), list(_frames(was, now)), actions=_actions(was.actions, now.actions))
    _add_pictures(found, was, now)
    _add_fields(found, was, now)
    if frames := [frame for frame in was.inputs | now.inputs if was.inputs.get(frame) != now.inputs.get(frame)]:
        found.input.append(f"the input differs in {counted(len(frames), 'frame')}, first in frame {min(frames)}")
    return found


def _keyed(recording: Recording) -> Iterator[tuple[_Key, FrameRecord]]:
    """Yield each record with its key, by which a turn's picture finds its partner even if it comes in another frame."""
    transitions = 0
    seen: Counter[tuple[int, str]] = Counter()
    with suppress(CutShort):
        for record in recording.records():
            transitions += sum(-1 if isinstance(entry, ActionUndone) else 1 for entry in transitions_in(record.log))
            if record.end:
                yield (0, "end", 0), record
            elif record.is_sampled:
                yield (0, "frame", record.frame), record
            else:
                why = "shot" if record.is_shot else "turn"
                seen[transitions, why] += bool(record.picture or _state_in(record))
                yield (transitions, why, seen[transitions, why]), record


def _line(entry: Transition) -> str:
    return f"seat {entry.seat}: {entry.line}" if isinstance(entry, ActionTaken) else "a game begins"


def _state_in(record: FrameRecord) -> bytes | None:
    saves = [entry.save for entry in record.log if isinstance(entry, GameStarted | Snapshot)]
    return saves[-1].state if saves else record.state


def _starts(old: Recording, new: Recording) -> Iterator[str]:
    was, now = asdict(old.header.launch), asdict(new.header.launch)
    for name in was:
        if was[name] != now[name]:
            yield "another saved game" if name == "save" else f"{name}: {was[name]!r} -> {now[name]!r}"


def _frames(was: _Summary, now: _Summary) -> Iterator[str]:
    if was.last_frame != now.last_frame:
        yield f"the length: {counted(was.last_frame + 1, 'frame')} -> {now.last_frame + 1}"
    if was.ending != now.ending:
        yield f"the old one {was.ending}, and the new one {now.ending}"
    last = min(was.last_frame, now.last_frame)
    for aspect, words in _ASPECTS.items():
        if spans := _differing_spans(was, now, aspect, last):
            count = sum(map(len, spans))
            where = f"frame {spans[0][0]}" if count == 1 else f"{count} frames, from {spans[0][0]} to {spans[-1][-1]}"
            yield f"{words} in {where}"
    if was.writes != now.writes:
        yield f"the files written: {', '.join(was.writes[:5]) or 'none'} -> {', '.join(now.writes[:5]) or 'none'}"


def _differing_spans(was: _Summary, now: _Summary, aspect: str, last: int) -> list[range]:
    """List the runs of frames in which one field of the output differs. A sound belongs to its own frame alone."""
    frames = [frame for frame, _ in groupby(merge(was.outputs, now.outputs)) if frame <= last]
    spans = []
    old = new = 0
    for frame, following in zip(frames, [*frames[1:], last + 1], strict=False):
        if aspect == "sound":
            old, new, following = 0, 0, frame + 1
        old = getattr(was.outputs[frame], aspect) if frame in was.outputs else old
        new = getattr(now.outputs[frame], aspect) if frame in now.outputs else new
        if old != new:
            spans.append(range(frame, following))
    return spans


def _differing(was: dict[_Key, _Stored], now: dict[_Key, _Stored]) -> list[_Key]:
    return [key for key in was if key in now and was[key].hash != now[key].hash]


def _place(was: _Stored, now: _Stored) -> str:
    return f"frame {was.frame}" if was.frame == now.frame else f"frame {was.frame} -> {now.frame}"


def _add_pictures(found: Difference, was: _Summary, now: _Summary) -> None:
    keys = _differing(was.pictures, now.pictures)
    if not keys:
        return
    pairs = len(was.pictures.keys() & now.pictures.keys())
    more = f"; the first {MAX_PICTURES}" if len(keys) > MAX_PICTURES else ""
    found.pictures.append(f"changed: {len(keys)} of the {pairs} that both have stored{more}")
    keys = keys[:MAX_PICTURES]
    old, new = was.picture(set(keys)), now.picture(set(keys))
    for key in keys:
        place = _place(was.pictures[key], now.pictures[key])
        shown = diff_pictures(old[key], new[key]) or PictureDiff("only colour numbers or unused colours differ", {})
        found.picture_diffs.append(shown._replace(summary=f"{place}: {shown.summary}"))


def _add_fields(found: Difference, was: _Summary, now: _Summary) -> None:
    for n, (old, new) in enumerate(zip(was.state_hashes, now.state_hashes, strict=False)):
        if old[1] != new[1]:
            found.fields.append(f'the state first differs at frame {new[0]}, after "{now.actions[n]}"')
            break
    last = min(was.last_frame, now.last_frame)
    if _offers_state(was) != _offers_state(now):
        found.start.append(f"only the {'old' if _offers_state(was) else 'new'} one holds the program's state")
    elif spans := _differing_spans(was, now, "state", last):
        found.fields.append(f"the state first differs at frame {spans[0][0]}")
    for key in islice(_differing(was.states, now.states), MAX_PICTURES):
        if changes := diff_states(was.state(key), now.state(key)):
            found.fields.append(f"the state stored at {_place(was.states[key], now.states[key])} (old -> new):")
            found.state_changes = changes
            return


def _offers_state(summary: _Summary) -> bool:
    return any(output.state for output in summary.outputs.values())


def _actions(old: list[str], new: list[str]) -> list[str]:
    """List the actions that are gone or new, from the first that differs."""
    if old == new:
        return []
    start = next(n for n, (was, now) in enumerate(zip_longest(old, new)) if was != now)
    # Aligning takes time by the square of the length, and only the first changes are shown.
    end = start + _MAX_ACTIONS_ALIGNED
    lines = list(islice(_changed_lines(old[start:end], new[start:end]), _MAX_ACTION_LINES + 1))
    if len(lines) > _MAX_ACTION_LINES:
        lines[-1] = "and more"
    return [f"{counted(_count(old), 'action')} -> {_count(new)}; the first {_count(old[:start])} are the same", *lines]


def _count(lines: Iterable[str]) -> int:
    return sum(line.startswith("seat") for line in lines)


def _changed_lines(old: list[str], new: list[str]) -> Iterator[str]:
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            yield from (f"- {line}" for line in old[old_start:old_end])
            yield from (f"+ {line}" for line in new[new_start:new_end])
        elif old_end < len(old) or new_end < len(new):
            yield f"  ({old_end - old_start} the same)"
