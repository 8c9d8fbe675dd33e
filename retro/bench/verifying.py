"""Measures how fast `verify` is on games at a person's pace: `python -m retro.bench.verifying SCRIPT...`."""

import argparse
import shlex
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple, NoReturn

from formats import text
from formats.errors import BadFile
from formats.files import read_file
from retro.bench.measurement import scratch_home
from retro.bench.person import Person
from retro.recording.file import Recording, Writer
from retro.recording.limits import peak_bytes
from retro.rules.options import BadUsage
from retro.runtime.catalogue import port_of
from retro.runtime.driver import NotOnScreen
from retro.runtime.live import LiveRun, print_warning
from retro.runtime.script import Script
from retro.runtime.workers import worker_pool
from retro.verify.compare import verify

_COMMAND = "# retro play "


class Cost(NamedTuple):
    """What verifying a recording took."""

    seconds: float
    """The processor time."""
    peak: int
    """The process's resident bytes at their most, or 0 where the system does not say."""


class _Parser(argparse.ArgumentParser):
    """A parser that raises its errors, and does not exit."""

    def error(self, message: str) -> NoReturn:
        """Raise `BadUsage`."""
        raise BadUsage(message)


def launch(script: Path) -> LiveRun:
    """Start the game that a script's first line names. That is a comment with its `retro play` command."""
    first = next((line.text for line in text.lines(read_file(script), str(script))), "")
    parser = _Parser(add_help=False)
    parser.add_argument("game")
    parser.add_argument("file", nargs="?")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--players")
    parser.add_argument("--option", action="append", default=[])
    try:
        if not first.startswith(_COMMAND):
            raise BadUsage(f'expected "{_COMMAND}GAME ..."')
        given = parser.parse_args(shlex.split(first.removeprefix(_COMMAND)))
        options = {name: value or "yes" for name, _, value in (option.partition("=") for option in given.option)}
        return LiveRun.launch(given.game, given.file, given.seed, given.players, options)
    except (BadUsage, ValueError) as error:
        raise BadFile(str(script), "line 1", str(error)) from None


def record(script: Path, whole: Path, tenth: Path | None = None) -> float:
    """Record a script at a person's pace, and return the seconds of play. `tenth` gets the first tenth of it."""
    live, steps = launch(script), Script(script)
    for step in steps.steps:
        if step.after is not None:
            raise BadFile(steps.name, step.place, "a timed step has a pace of its own; use a script without any")
    live.record_to(whole)
    steps.run(Person(live))
    live.seal()
    if tenth:
        recording, last = Recording(whole), live.pc.frame // 10
        writer = Writer(tenth, recording.header, print_warning)
        for frame_record in takewhile(lambda each: each.frame <= last, recording.records()):
            writer.add(frame_record)
        writer.end(last)
    return live.pc.frame / live.pc.rate


def cost(path: Path) -> Cost:
    """Time one verification. The import of the game's screens counts, but not that of its rules."""
    port_of(Recording(path))
    start = time.process_time()
    verdict = verify(path)
    seconds = time.process_time() - start
    if not verdict.ok:
        raise BadFile(str(path), "", verdict.message)
    return Cost(seconds, peak_bytes())


def fresh_cost(path: Path, runs: int) -> Cost:
    """Return the least cost of so many runs. Each has a process of its own, so that it finds no cache filled."""
    with worker_pool(1, jobs_per_worker=1) as pool:
        return min(pool.map(cost, [path] * runs))


def record_in_scratch_home(paths: tuple[Path, ...]) -> float:
    """Call `record` with these paths, in a home folder of its own."""
    with scratch_home():
        return record(*paths)


def measure(script: Path, runs: int) -> str:
    """Record a script, time its verification, and return its row of the table."""
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "whole.rec"), Path(folder, "tenth.rec")
        played = record_in_scratch_home((script, *paths))
        whole, tenth = (fresh_cost(path, runs) for path in paths)
        memory = f"{whole.peak / 1e6:.0f} MB | {whole.peak / tenth.peak:.2f}" if tenth.peak else "? | ?"
        return (
            f"| {script.stem} | {played / 60:.1f} min | {paths[0].stat().st_size / 1e6:.2f} MB | {whole.seconds:.2f} s"
            f" | {played / whole.seconds:,.0f} | {whole.seconds / tenth.seconds:.1f} | {memory} |"
        )


def main(arguments: Sequence[str] | None = None) -> int:
    """Print a table with a row for each script, and return the exit status."""
    parser = argparse.ArgumentParser(prog="python -m retro.bench.verifying", description=__doc__)
    parser.add_argument("scripts", nargs="+", type=Path, metavar="SCRIPT", help=f'its first line is "{_COMMAND}..."')
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 100), metavar="N", help="the best of so many")
    given = parser.parse_args(arguments)
    print("| script | play | size | verify | times real time | time / a tenth's | memory | memory / a tenth's |")
    print("|---" * 8 + "|")
    try:
        for script in given.scripts:
            print(measure(script, given.runs), flush=True)
    except (BadFile, NotOnScreen) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
