"""Turns a recording into a script that gives its input again, on the same frames.

A plain step comes when the game waits, and a recording does not say when that was. So it is replayed alongside; where
that cannot be done, every step is timed. Whatever a recording holds, the steps are printable and one line each.
"""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from formats.errors import BadFile, CutShort
from formats.text import printable
from mouse import LEFT, Stick
from retro.machine import keys
from retro.machine.inputs import Input, KeyDown, KeyUp, MouseButton, MoveStick, PointAt, TurnWheel
from retro.recording.file import Recording
from retro.recording.index import RecordingIndex
from retro.recording.schema import FrameRecord, GameStarted, LogEntry, Snapshot
from retro.replay.exact import ExactReplayer
from retro.rules.options import Value
from retro.runtime import catalogue, gestures
from retro.runtime.gestures import key_name
from retro.sdk.game_info import Launch
from vga import Rect

START_SAVE = "START.SAV"
_MAX_WAIT = 99_999_999
_MAX_TYPE_STEP_LENGTH = 60
_SCROLL_NAMES = {direction: name for name, direction in gestures.DIRECTIONS.items()}


def read_index(recording: Recording) -> RecordingIndex:
    """Index a recording whose game need not be installed. Raise `BadFile` at damage."""
    try:
        rules = catalogue.port_of_file(recording.header.launch.game, recording.name).game
    except BadFile:
        rules = None
    return RecordingIndex(recording, rules)


def script(recording: Recording, index: RecordingIndex) -> Iterator[str]:
    """Yield the script's lines. Comments at its top say how to start it, and what it needs."""
    if recording.header.actions_only:
        raise BadFile(recording.name, "", "it holds actions only, and no input to make a script of; use --actions")
    launch = recording.header.launch
    for text in (command(launch), *needs(launch, index)):
        yield _comment(text)
    yield from _merged(_steps(recording, index))
    if index.crash:
        yield _comment("The game crashed here.")
    if index.is_cut_short:
        yield _comment("The recording was cut short here.")


def command(launch: Launch) -> str:
    """Return the command line that starts the same run."""
    if launch.editing is not None:
        words = ["edit", *map(_operand, (launch.game, *launch.editing))]
    else:
        words = ["play", _operand(launch.game)]
        if file := _file_to_play(launch):
            words.append(_operand(file))
        words += ["--seed", str(launch.seed), "--players", ",".join(launch.players)]
        if launch.skip_title:
            words.append("--skip-title")
    for name, value in launch.options.items():
        words += ["--option", f"{name}={_option_text(value)}"]
    return shlex.join(["retro", *words])


def needs(launch: Launch, index: RecordingIndex) -> Iterator[str]:
    """Yield a sentence on each thing that must be in place for the same run."""
    if launch.save:
        game = index.restore(launch.save)
        where = f" (round {game.round}, seat {game.to_move} to move)" if game else ""
        yield f"It needs the saved game that it started from{where}, as {START_SAVE}."
    if launch.choices:
        yield f"It needs FOLDER, a folder or archive with: {', '.join(launch.choices)}"
    given, at_home = index.needed_files["given"], index.needed_files["home"]
    if given and not launch.bundled:
        yield f"It needs the files: {', '.join(given)}"
    if at_home:
        yield f"It needs in RETRO_HOME/{launch.game}, and nothing else there: {', '.join(at_home)}"
    elif index.uses_home:
        yield f"It needs RETRO_HOME/{launch.game} to be empty."


def _file_to_play(launch: Launch) -> str:
    if launch.save:
        return START_SAVE
    return "FOLDER" if launch.choices else launch.file


def _option_text(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _operand(name: str) -> str:
    """Return a file's name in a form that cannot be taken for a flag."""
    return f"./{name}" if name.startswith("-") else name


def _comment(text: str) -> str:
    return "# " + printable(text)


# When each step comes.


class _Idle(NamedTuple):
    """A game's wait for input. Since the last input, it first waited in frame `since`."""

    since: int
    screen: Rect


def _steps(recording: Recording, index: RecordingIndex) -> Iterator[str]:
    """Yield the steps for every input, with comments where games and turns begin."""
    translator = _InputTranslator()
    headings = _Headings(index)
    frame = last_input_frame = 0
    joy_release = None
    try:
        for record, idle in _records_with_idle(recording):
            frame = record.frame
            if record.inputs:
                steps = translator.steps(record.inputs)
                if steps == [joy_release] and frame == last_input_frame + 1:
                    # As a timed step, `_merged` knows it for the second half of a `joy`.
                    idle = None
                yield from _scheduled(steps, record, last_input_frame, idle)
                last_input_frame = frame
                joy_release = _release_of(steps[0]) if idle and steps[0].startswith("hold joy") else None
            yield from headings.of(record.log)
            if record.end and idle and frame - idle.since <= _MAX_WAIT:
                if frame > idle.since:
                    yield f"wait {frame - idle.since}"
                return
    except CutShort:
        pass
    yield f"+{frame - last_input_frame} stop"


class _Headings:
    """Makes the comments that mark the start of each game and turn. It is given every frame's log in turn."""

    def __init__(self, index: RecordingIndex) -> None:
        self._games = iter(index.games)
        self._round: int | None = None

    def of(self, log: list[LogEntry]) -> Iterator[str]:
        """Yield the comments for one frame's log."""
        for entry in log:
            if isinstance(entry, GameStarted):
                # A recording that is still being written may have more games than its index.
                game = next(self._games, None)
                self._round = game.turns[0].round if game else None
                heading = "# A new game" if entry.setup else "# A saved game"
                yield f"{heading}, round {self._round}" if self._round else heading
            elif isinstance(entry, Snapshot) and entry.why == "turn":
                yield f"# Round {entry.round}, next turn" if entry.round == self._round else f"# Round {entry.round}"
                self._round = entry.round


def _scheduled(steps: list[str], record: FrameRecord, last_input_frame: int, idle: _Idle | None) -> list[str]:
    """Return one frame's steps as plain ones if that puts them on their frame, and else as timed ones."""
    points = [event for event in record.inputs if isinstance(event, PointAt)]
    if idle and len(steps) == 1 and all(idle.screen.holds(point.x, point.y) for point in points):
        pause = record.frame - 1 - idle.since
        if pause == 0:
            return steps
        # The path of a mouse or a stick has many points, and a `wait` for each would double them.
        if 0 < pause <= _MAX_WAIT and not steps[0].startswith(("point", "stick")):
            return [f"wait {pause}", *steps]
    return [f"+{max(1, record.frame - last_input_frame)} {steps[0]}", *(f"+0 {step}" for step in steps[1:])]


def _merged(lines: Iterable[str]) -> Iterator[str]:
    """Merge characters in a row into one `type`, and a push of the stick for one frame into a `joy`."""
    pending: list[str] = []
    for line in lines:
        step = pending[0] if pending else ""
        if step.startswith("type ") and line.startswith("type ") and len(step) < _MAX_TYPE_STEP_LENGTH:
            pending[0] = step[:-1] + line.removeprefix('type "')
        elif step.startswith("hold joy ") and line.startswith("#"):
            # A push may begin a turn before it is let go.
            pending.append(line)
        elif step.startswith("hold joy ") and line == f"+1 {_release_of(step)}":
            pending[0] = step.removeprefix("hold ")
        else:
            yield from pending
            pending = [line]
    yield from pending


def _release_of(hold_step: str) -> str:
    return "release " + hold_step.removeprefix("hold ")


def _records_with_idle(recording: Recording) -> Iterator[tuple[FrameRecord, _Idle | None]]:
    """Yield each record, with the game's wait just before it if that is known (for the end mark: at it)."""
    replayed = 0
    try:
        for pair in _replay_for_idle(recording):
            yield pair
            replayed += 1
        return
    except CutShort:
        raise
    except BadFile:
        # Only a game that is missing or refuses the header is passed over; damage and limits still count.
        if replayed:
            raise
    except Exception:
        # The game has changed since, or crashes as it did then. The input can be told all the same.
        pass
    yield from ((record, None) for record in islice(recording.records(), replayed, None))


def _replay_for_idle(recording: Recording) -> Iterator[tuple[FrameRecord, _Idle | None]]:
    replayer = ExactReplayer(recording, on_difference=lambda aspect: None)
    pc = replayer.runner.pc
    since: int | None = None
    idle: _Idle | None = None
    stops_early = False

    def note_idle() -> None:
        nonlocal since, idle, stops_early
        idle = None
        if pc.frame >= 0 and (pc.waiting or pc.due is None):
            if since is None:
                since = pc.frame
            idle = None if stops_early else _Idle(since, pc.screen.rect)
        elif pc.polling or (replayer.upcoming or 0) > replayer.runner.sleep_limit:
            # A plain step would end here, before the wait.
            stops_early = True

    for record in replayer.play_out(before_step=note_idle):
        if record.end:
            note_idle()
        yield record, idle
        if record.inputs:
            since, idle, stops_early = None, None, False


# What each step says.


class _InputTranslator:
    """Puts input into a script's words. It is given every frame's, since a step depends on where the stick is."""

    def __init__(self) -> None:
        self._stick = Stick()

    def steps(self, inputs: Sequence[Input]) -> list[str]:
        """Return the steps for one frame's input: a single one for a click, a character or a chord."""
        match inputs:
            case [PointAt(x, y), MouseButton(button, True), MouseButton(released, False)] if button == released:
                return [f"{_click(button)} {x} {y}"]
            case [KeyDown(code, str(typed)), KeyUp(released)] if code == released and _is_typeable(code, typed):
                return ['type "' + typed.replace('"', '\\"') + '"']
        codes = [event.code for event in inputs if isinstance(event, KeyDown)]
        chord = [*map(KeyDown, codes), *map(KeyUp, reversed(codes))]
        if list(inputs) == chord and len(set(codes)) == len(codes):
            return ["key " + "+".join(map(key_name, codes))]
        return [self._step(event) for event in inputs]

    def _step(self, event: Input) -> str:
        match event:
            case PointAt(x, y):
                return f"point {x} {y}"
            case MouseButton(button, down):
                return f"hold {_click(button)}" if down else f"release {_click(button)}"
            case TurnWheel(right, down) if (right, down) in _SCROLL_NAMES:
                return f"scroll {_SCROLL_NAMES[right, down]}"
            case TurnWheel(right, down):
                return f"wheel {right} {down}"
            case KeyUp(code):
                return f"release {key_name(code)}"
            case KeyDown(code, typed):
                return f"hold {key_name(code)}{_as_clause(code, typed)}"
            case MoveStick():
                return self._stick_step(event)

    def _stick_step(self, event: MoveStick) -> str:
        now = Stick(event.x, event.y, event.buttons)
        if event.stick == 0 and now != self._stick:
            before = self._stick
            self._stick = now
            for push in gestures.PUSHES:
                with_push = gestures.pushed(before, push, True)
                if before == with_push and now == gestures.pushed(before, push, False):
                    return f"release joy {push}"
                if now == with_push:
                    return f"hold joy {push}"
        return f"stick {'AB'[event.stick]} {now.x} {now.y} {now.buttons}"


def _as_clause(code: int, typed: str | None) -> str:
    """Return the clause that says what a key typed, or "" for one such as Enter, which no layout changes."""
    if typed is None or (typed in ("", " ") and code not in keys.CHARACTERS and code not in keys.KEYPAD):
        return ""
    return f' as "{typed}"' if typed.isprintable() else f" as U+{ord(typed):04X}"


def _is_typeable(code: int, typed: str) -> bool:
    # A backslash would be read together with a quote after it.
    return bool(typed) and typed.isprintable() and typed != "\\" and code == keys.code_of_character(typed)


def _click(button: int) -> str:
    return "click" if button == LEFT else "rclick"
