"""A recording's input as a script that gives it again, on the same frames.

A plain step comes when the game waits, and a recording does not say when that was. So it is replayed alongside; where
that cannot be done, every step is timed.
"""

import shlex
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from formats.errors import BadFile, CutShort
from formats.text import printable
from retro.machine.inputs import PointAt
from retro.recording.file import Recording
from retro.recording.schema import FrameRecord, GameStarted, Snapshot
from retro.replay.exact import ExactReplay
from retro.replay.survey import Survey, first_round, restored
from retro.replay.wording import Wording
from retro.sdk.game_info import Launch
from vga import Rect

START_SAVE = "START.SAV"
_LONGEST_WAIT = 99_999_999
_LONGEST_TYPED = 60


class _Rest(NamedTuple):
    """The game waits now, and first did so, since the last input, in frame `since`."""

    since: int
    screen: Rect


def script(recording: Recording, survey: Survey) -> Iterator[str]:
    launch = recording.header.launch
    for words in (command(launch), *needs(launch, survey)):
        yield _comment(words)
    yield from _joined(_steps(recording))
    if survey.crash:
        yield _comment("The game crashed here.")
    if survey.cut:
        yield _comment("The recording was cut short here.")


def command(launch: Launch) -> str:
    """What starts the same run."""
    if launch.editing is not None:
        words = ["edit", *map(_operand, (launch.game, *launch.editing))]
    else:
        file = START_SAVE if launch.save else "FOLDER" if launch.choices else launch.file
        words = ["play", _operand(launch.game), _operand(file), "--seed", str(launch.seed)]
        words += ["--players", ",".join(launch.players)]
    for name, value in launch.options.items():
        words += ["--option", f"{name}={('no', 'yes')[value] if isinstance(value, bool) else value}"]
    return shlex.join(["retro", *words])


def needs(launch: Launch, survey: Survey) -> Iterator[str]:
    if launch.save:
        game = restored(launch.save)
        where = f" (round {game.round}, seat {game.to_move} to move)" if game else ""
        yield f"It needs the saved game that it started from{where}, as {START_SAVE}."
    if launch.choices:
        yield f"It needs FOLDER, a folder or archive with: {', '.join(launch.choices)}"
    if survey.needs["given"] and not launch.bundled:
        yield f"It needs the files: {', '.join(survey.needs['given'])}"
    if survey.needs["home"]:
        yield f"It needs in RETRO_HOME/{launch.game}, and nothing else there: {', '.join(survey.needs['home'])}"
    elif survey.uses_home:
        yield f"It needs RETRO_HOME/{launch.game} to be empty."


def _operand(name: str) -> str:
    """Somebody else's name for a file must not be taken for a flag."""
    return f"./{name}" if name.startswith("-") else name


def _comment(words: str) -> str:
    return "# " + printable(words)


def _steps(recording: Recording) -> Iterator[str]:
    wording, last, frame, pushed = Wording(), 0, 0, ""
    round_: int | None = None
    try:
        for moment, rest in _with_rests(recording):
            frame = moment.frame
            if moment.inputs:
                steps = wording.steps(moment.inputs)
                if pushed and steps == [pushed.replace("hold", "release")] and frame == last + 1:
                    # In this form `_joined` knows it for the second half of a `joy`.
                    rest = None
                yield from _placed(steps, moment, last, rest)
                last, pushed = frame, steps[0] if rest and steps[0].startswith("hold joy") else ""
            for deed in moment.log:
                if isinstance(deed, GameStarted):
                    round_ = first_round(deed)
                    yield ("# A new game" if deed.setup else "# A saved game") + f", round {round_}" * bool(round_)
                elif isinstance(deed, Snapshot) and deed.why == "turn":
                    yield f"# Round {deed.round}" + ", next turn" * (deed.round == round_)
                    round_ = deed.round
            if moment.end and rest and frame - rest.since <= _LONGEST_WAIT:
                yield from [f"wait {frame - rest.since}"] * (frame > rest.since)
                return
    except CutShort:
        pass
    yield f"+{frame - last} stop"


def _placed(steps: list[str], moment: FrameRecord, last: int, rest: _Rest | None) -> list[str]:
    """One frame's steps, plain if that puts them on their frame."""
    points = [each for each in moment.inputs if isinstance(each, PointAt)]
    if rest and len(steps) == 1 and all(rest.screen.holds(point.x, point.y) for point in points):
        pause = moment.frame - 1 - rest.since
        if pause == 0:
            return steps
        # A hand's path has many points, and a `wait` for each would double them.
        if 0 < pause <= _LONGEST_WAIT and not steps[0].startswith(("point", "stick")):
            return [f"wait {pause}", *steps]
    return [f"+{max(1, moment.frame - last)} {steps[0]}", *(f"+0 {step}" for step in steps[1:])]


def _joined(lines: Iterable[str]) -> Iterator[str]:
    """Characters in a row become one `type`, and a push of one frame a `joy`."""
    held: list[str] = []
    for line in lines:
        step = held[0] if held else ""
        if step.startswith("type ") and line.startswith("type ") and len(step) < _LONGEST_TYPED:
            held[0] = step[:-1] + line.removeprefix('type "')
        elif step.startswith("hold joy ") and line.startswith("#"):
            # A push may begin a turn before it is let go.
            held.append(line)
        elif step.startswith("hold joy ") and line == step.replace("hold", "+1 release"):
            held[0] = step.removeprefix("hold ")
        else:
            yield from held
            held = [line]
    yield from held


def _with_rests(recording: Recording) -> Iterator[tuple[FrameRecord, _Rest | None]]:
    """Each moment, and whether the game waited just before it (for the end mark: at it)."""
    given = 0
    try:
        for pair in _replayed(recording):
            yield pair
            given += 1
        return
    except CutShort:
        raise
    except BadFile:
        # Only a game that is missing or refuses the header is passed over; damage and limits still count.
        if given:
            raise
    except Exception:
        # The game has changed since, or crashes as it did then. The input can be told all the same.
        pass
    yield from ((moment, None) for moment in islice(recording.moments(), given, None))


def _replayed(recording: Recording) -> Iterator[tuple[FrameRecord, _Rest | None]]:
    since: int | None = None
    rest: _Rest | None = None

    def look(*_: object) -> None:
        nonlocal since, rest
        pc, rest = replay.run.pc, None
        if pc.frame >= 0 and (pc.waiting or pc.due is None):
            since = pc.frame if since is None else since
            rest = _Rest(since, pc.screen.rect)

    replay = ExactReplay(recording, look)
    replay.tolerate = lambda aspect: None
    for moment in replay.moments():
        if moment.end:
            look()
        yield moment, rest
        if moment.inputs:
            since = rest = None
