"""What `retro inspect` prints of a recording: its summary, its script or its actions."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from formats.errors import BadFile
from formats.files import write_file
from formats.text import printable
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.replay import survey, transcript
from retro.replay.survey import Played, Survey
from retro.runtime import catalogue
from retro.runtime.live import print_warning

Part = Literal["summary", "script", "actions"]


def print_recording(file: Path, data: bytes | None, part: Part, as_json: bool) -> bool:
    """Print a part of a recording, and return whether the recording is whole.

    `data` is the content of one that has been read already, as from an archive.
    """
    if part != "summary" and isinstance(sys.stdout, io.TextIOWrapper):
        # It is to be read again, so no character may be lost to a console's code page.
        sys.stdout.reconfigure(encoding="utf-8")
    with limited(str(file)), _opened(file, data) as recording:
        found = Survey(recording)
        if as_json:
            _print_json(recording, found, part)
        else:
            if part == "summary":
                print(printable(f"{file}: recording"))
            for line in _lines(recording, found, part):
                print(printable(line))
    if found.cut:
        print_warning(f"{file}: this recording was cut short after frame {found.frames}; all before that is shown")
    return not found.cut


@contextmanager
def _opened(file: Path, data: bytes | None) -> Iterator[Recording]:
    """Open a recording. One that is only in memory is read from a temporary copy."""
    if data is None:
        yield Recording(file)
        return
    with TemporaryDirectory() as folder:
        write_file(copy := Path(folder, "copy.rec"), data)
        try:
            yield Recording(copy)
        except BadFile as error:
            raise type(error)(str(file), error.place, error.cause) from None


def _lines(recording: Recording, found: Survey, part: Part) -> Iterable[str]:
    if part == "script":
        return transcript.script(recording, found)
    if part == "actions":
        return (acted.line for _, acted in survey.actions(recording))
    return _summary(recording, found)


def _summary(recording: Recording, found: Survey) -> Iterator[str]:
    header, launch = recording.header, recording.header.launch
    if launch.editing is None:
        file = launch.file or "a choice of files"
        if launch.save:
            file = "a saved game"
        what = f"{launch.game}, {file}, seed {launch.seed}, {', '.join(launch.players)}"
    else:
        what = f"the editor of {launch.game}"
    yield f"  {what}; release {header.release}"
    yield f"  Started as: {transcript.command(launch)}"
    yield from (f"  {words}" for words in transcript.needs(launch, found))
    yield f"  {found.frames:,} frames, {found.inputs:,} inputs, {found.actions:,} actions"
    for number, played in enumerate(found.games, 1):
        setup = played.began.setup
        yield f"  Game {number}: " + (f"{setup.file}, seed {setup.seed}" if setup else "from a save")
        for round_, turns in groupby(played.turns, lambda turn: turn.round):
            each = ", ".join(f"{turn.actions} by seat {turn.seat}" for turn in turns)
            yield f"    Round {round_ or '?'}, actions: {each}"
        yield f"    Result: {_result(played)}"
    if found.crash:
        yield f"  It ends in a crash: {found.crash.strip().rpartition(chr(10))[2]}"


def _result(played: Played) -> str:
    name = played.began.save.game
    if not played.known:
        why = "today's rules do not agree with it" if name in catalogue.names() else f"{name} is not installed"
        return f"not known, since {why}"
    if played.result is None:
        return f"none; it stops in round {played.round}"
    cause = ", by max_rounds" if played.by_limit else ""
    return f"{played.result} in round {played.round}{cause}"


def _facts(recording: Recording, found: Survey) -> dict[str, Any]:
    """Return the summary as `--json` has it."""
    header, launch = recording.header, recording.header.launch
    games = [
        {
            "file": played.began.setup.file if played.began.setup else None,
            "seed": played.began.setup.seed if played.began.setup else None,
            "turns": [asdict(turn) for turn in played.turns],
            "round": played.round,
            "over": played.result is not None if played.known else None,
            "winners": played.result.winners if played.result else None,
            "by_max_rounds": played.by_limit,
        }
        for played in found.games
    ]
    return (
        {"format": "recording"}
        | {name: getattr(launch, name) for name in ("game", "file", "seed", "players", "options", "editing")}
        | {"release": header.release, "command": transcript.command(launch), "from_save": launch.save is not None}
        | {"needs": {drive: list(names) for drive, names in found.needs.items()}}
        | {"frames": found.frames, "input_count": found.inputs, "action_count": found.actions, "games": games}
        | {"cut_short": found.cut is not None, "crash": found.crash or None}
    )


def _print_json(recording: Recording, found: Survey, part: Part) -> None:
    facts = json.dumps(_facts(recording, found))
    if part == "summary":
        print(facts)
        return
    items: Iterable[object] = transcript.script(recording, found)
    if part == "actions":
        items = (
            {"frame": frame, "seat": acted.seat, "line": acted.line, "state_hash": acted.state_hash}
            for frame, acted in survey.actions(recording)
        )
    # The list may be long, so it is written as it comes.
    print(f'{facts[:-1]}, "{part}": [', end="")
    for number, item in enumerate(items):
        print("," if number else "", json.dumps(item), sep="\n", end="")
    print("]}")
