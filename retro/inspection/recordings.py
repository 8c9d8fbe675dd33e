"""What `retro inspect` prints of a recording: its summary, its script or its actions."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

from formats.text import printable
from retro.recording.file import Recording
from retro.recording.index import IndexedGame, RecordingIndex
from retro.recording.limits import limited
from retro.replay import transcript
from retro.runtime import catalogue
from retro.runtime.live import print_warning

Part = Literal["summary", "script", "actions"]


def print_recording(file: Path, part: Part, as_json: bool) -> bool:
    """Print a part of a recording, and return whether the recording is whole."""
    if part != "summary" and isinstance(sys.stdout, io.TextIOWrapper):
        # It is to be read again, so no character may be lost to a console's code page.
        sys.stdout.reconfigure(encoding="utf-8")
    with limited(str(file)):
        recording = Recording(file)
        found = transcript.read_index(recording)
        if as_json:
            _print_json(recording, found, part)
        else:
            if part == "summary":
                print(printable(f"{file}: recording"))
            for line in _lines(recording, found, part):
                print(printable(line))
    if found.is_cut_short:
        print_warning(f"{file}: this recording was cut short after frame {found.last_frame}; all before that is shown")
    return not found.is_cut_short


def _lines(recording: Recording, found: RecordingIndex, part: Part) -> Iterable[str]:
    if part == "script":
        return transcript.script(recording, found)
    if part == "actions":
        return (acted.line for _, acted in recording.actions())
    return _summary(recording, found)


def _summary(recording: Recording, found: RecordingIndex) -> Iterator[str]:
    header, launch = recording.header, recording.header.launch
    if launch.editing is None:
        file = "a choice of files" if launch.choices and not launch.file else launch.file
        if launch.save:
            file = "a saved game"
        what = ", ".join(filter(None, (launch.game, file, f"seed {launch.seed}", *launch.players)))
    else:
        what = f"the editor of {launch.game}"
    yield f"  {what}; release {header.release}"
    if header.actions_only:
        yield "  It was played with no screen, and holds actions only."
    else:
        yield f"  Started as: {transcript.command(launch)}"
        yield from (f"  {words}" for words in transcript.needs(launch, found))
    yield f"  {found.last_frame:,} frames, {found.input_count:,} inputs, {found.action_count:,} actions"
    for number, played in enumerate(found.games, 1):
        setup = played.start.setup
        yield f"  Game {number}: " + (f"{setup.file}, seed {setup.seed}" if setup else "from a save")
        for round_, turns in groupby(played.played_turns, lambda turn: turn.round):
            each = ", ".join(f"{turn.actions} by seat {turn.seat}" for turn in turns)
            yield f"    Round {round_ or '?'}, actions: {each}"
        yield f"    Result: {_result(played)}"
    if found.crash:
        yield f"  It ends in a crash: {found.crash.strip().rpartition(chr(10))[2]}"


def _result(played: IndexedGame) -> str:
    name = played.start.save.game
    if not played.outcome.known:
        if name in (port.name for port in catalogue.ports()):
            return "not known, since today's rules do not agree with it"
        return f"not known, since {name} {'cannot be loaded' if name in catalogue.names() else 'is not installed'}"
    if played.outcome.result is None:
        return f"none; it stops in round {played.outcome.round}"
    cause = ", by max_rounds" if played.outcome.by_limit else ""
    return f"{played.outcome.result} in round {played.outcome.round}{cause}"


def _facts(recording: Recording, found: RecordingIndex) -> dict[str, Any]:
    """Return the summary as `--json` has it."""
    header, launch = recording.header, recording.header.launch
    games = [
        {
            "file": played.start.setup.file if played.start.setup else None,
            "seed": played.start.setup.seed if played.start.setup else None,
            "turns": [
                {"round": turn.round, "seat": turn.seat, "actions": turn.actions} for turn in played.played_turns
            ],
            "round": played.outcome.round,
            "over": played.outcome.result is not None if played.outcome.known else None,
            "winners": played.outcome.result.winners if played.outcome.result else None,
            "by_max_rounds": played.outcome.by_limit,
        }
        for played in found.games
    ]
    return (
        {"format": "recording"}
        | {name: getattr(launch, name) for name in ("game", "file", "seed", "players", "options", "editing")}
        | {"release": header.release, "command": transcript.command(launch), "from_save": launch.save is not None}
        | {"needs": {drive: list(names) for drive, names in found.needed_files.items()}}
        | {
            "frames": found.last_frame,
            "input_count": found.input_count,
            "action_count": found.action_count,
            "games": games,
        }
        | {"cut_short": found.is_cut_short, "crash": found.crash or None}
    )


def _print_json(recording: Recording, found: RecordingIndex, part: Part) -> None:
    facts = json.dumps(_facts(recording, found))
    if part == "summary":
        print(facts)
        return
    items: Iterable[object] = transcript.script(recording, found)
    if part == "actions":
        items = (
            {"frame": frame, "seat": acted.seat, "line": acted.line, "state_hash": acted.state_hash}
            for frame, acted in recording.actions()
        )
    # The list may be long, so it is written as it comes.
    print(f'{facts[:-1]}, "{part}": [', end="")
    for number, item in enumerate(items):
        print("," if number else "", json.dumps(item), sep="\n", end="")
    print("]}")
