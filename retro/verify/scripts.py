"""A script beside a recording: running it as the recording was started, and recording it for the first time."""

import re
import shlex
from pathlib import Path

import click

from formats import text
from formats.errors import BadFile
from formats.files import atomic_replace, is_file, locate, os_errors, read_file, temp_file
from retro.recording.disk import RecordedDisk
from retro.recording.file import Recording
from retro.recording.limits import limited
from retro.recording.player import OutOfActions, RecordedPlayer, computer_lines
from retro.replay.exact import port_for_thinking
from retro.rules.game import IllegalAction
from retro.rules.options import BadUsage, named_values
from retro.rules.players import is_bot
from retro.runtime import home
from retro.runtime.catalogue import PathLike, port, port_of
from retro.runtime.driver import Driver, NotOnScreen
from retro.runtime.live import LiveRun
from retro.runtime.script import Script
from retro.verify.verdict import Verdict

SCRIPT_SUFFIXES = (".txt", ".script")

_COMMAND = re.compile(r"#\s*retro\s+play\s+(.*)")
_PLAY = click.Command(
    "play",
    add_help_option=False,
    params=[
        click.Argument(["game"]),
        click.Argument(["file"], required=False),
        click.Option(["--seed"], type=int),
        click.Option(["--players"]),
        click.Option(["--option", "options"], multiple=True),
        click.Option(["--skip-title"], is_flag=True),
    ],
)


class DriverWithoutFiles(Driver):
    """A driver that writes no file, since the script may have come with the recording, from anybody."""

    def shot(self, path: PathLike) -> None:
        """Store the picture in the recording, and nowhere else."""
        self._live.shot()


def script_beside(recording: Path) -> Script | None:
    """Read the script of a recording's name, if there is one."""
    for suffix in SCRIPT_SUFFIXES:
        if is_file(script := locate(recording.with_suffix(suffix))):
            return Script(script)
    return None


def start_again(recording: Recording, thinking: bool) -> LiveRun:
    """Start a run as a recording was started, on its recorded disk. Without `thinking`, the computer moves as then."""
    launch = recording.header.launch
    disk = RecordedDisk((result for record in recording.records() for result in record.disk), in_order=False)
    if thinking:
        live = LiveRun(port_for_thinking(recording), launch, None, disk)
    else:
        live = LiveRun(port_of(recording), launch, None, disk, RecordedPlayer(computer_lines(recording.log())))
    # Nothing reaches the real home folder, so the user is told of no file there.
    live.tell = lambda message: None
    return live


def unmet_expectation(path: Path) -> str | None:
    """Run the script beside a recording, if there is one, and say what it expected in vain. Raise `BadFile`."""
    script = script_beside(path)
    if script is None:
        return None
    recording = Recording(path)
    with limited(str(path)):
        try:
            return _run(script, start_again(recording, thinking=False))
        except (OutOfActions, IllegalAction):
            # The script has been changed, and the computer's recorded moves do not fit it.
            return _run(script, start_again(recording, thinking=True))


def is_new_script(path: Path) -> bool:
    """Tell whether a file is a script that says how to start its game, and has no recording beside it."""
    if path.suffix.lower() not in SCRIPT_SUFFIXES or is_file(locate(path.with_suffix(".rec"))):
        return False
    try:
        return _command_line(path) is not None
    except BadFile:
        return False


def record_new(path: Path) -> Verdict:
    """Record a script beside it, with an empty home folder. Nothing is written if it fails. Raise `BadFile`."""
    script, target = Script(path), path.with_suffix(".rec")
    with home.temporary(), temp_file(target) as draft:
        live = _launch(path)
        live.record_to(draft, warn=lambda message: None)
        if failure := _run(script, live):
            return Verdict(False, f"not recorded: {failure}", "screens")
        live.seal()
        if live.writer is None or live.writer.failure:
            cause = live.writer.failure.cause if live.writer and live.writer.failure else "its game is not recorded"
            raise BadFile(str(target), "", cause)
        with os_errors(str(target), "written"):
            atomic_replace(draft, target)
    return Verdict(True, f"recorded as {target.name}", changed=True)


def _command_line(path: Path) -> text.Line | None:
    """Return a script's first line if it is a comment with a `retro play` command."""
    lines = text.lines(read_file(path), str(path))
    return lines[0] if lines and _COMMAND.match(lines[0].text) else None


def _launch(path: Path) -> LiveRun:
    line = _command_line(path)
    if line is None:
        raise BadFile(str(path), "line 1", 'to be recorded, a script begins as "# retro play GAME --seed 1" does')
    try:
        given = _PLAY.make_context("play", shlex.split(_COMMAND.sub(r"\1", line.text))).params
        if given["players"] and any(map(is_bot, port(given["game"]).parse_players(given["players"], bots=True))):
            raise BadUsage("a script cannot load a bot; record it with retro play --script --record")
        file = given["file"]
        if file and locate(path.parent / file).exists():
            file = path.parent / file
        options, skip_title = named_values(given["options"]), given["skip_title"]
        return LiveRun.launch(given["game"], file, given["seed"], given["players"], options, skip_title=skip_title)
    except click.ClickException as error:
        raise BadFile(str(path), line.place, error.format_message()) from None
    except (BadUsage, ValueError) as error:
        raise BadFile(str(path), line.place, str(error)) from None


def _run(script: Script, live: LiveRun) -> str | None:
    try:
        script.run(DriverWithoutFiles(live, settle=False))
    except NotOnScreen as failure:
        return str(failure)
    finally:
        live.pc.stop()
    return None
