"""A measurement and its target, and what the bench needs of a game and of the clock."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from formats import toml
from formats.files import read_file
from retro.rules.options import Value
from retro.sdk.port import Port


class Target(NamedTuple):
    """The least or the most that a measurement should come to."""

    bound: float
    is_maximum: bool


def at_least(bound: float) -> Target:
    """Return a target that is met by this much or more."""
    return Target(bound, is_maximum=False)


def at_most(bound: float) -> Target:
    """Return a target that is met by this much or less."""
    return Target(bound, is_maximum=True)


class Measurement(NamedTuple):
    """A measured value and its target. With a baseline, the target is for their ratio."""

    group: str
    name: str
    value: float
    unit: str
    target: Target
    baseline: float | None = None
    baseline_name: str = ""
    is_speed_up: bool = False
    """Whether the ratio is the baseline's to the value, and not the value's to the baseline."""

    @property
    def ratio(self) -> float | None:
        """How the value compares with the baseline, if there is one."""
        if self.baseline is None:
            return None
        return self.baseline / self.value if self.is_speed_up else self.value / self.baseline

    @property
    def met(self) -> bool:
        """Whether the target is met."""
        result = self.value if self.ratio is None else self.ratio
        return result <= self.target.bound if self.target.is_maximum else result >= self.target.bound


class GameTargets(msgspec.Struct):
    """A game's TARGETS.TOML: how fast its rules and its computer player should be."""

    version: Literal[1]
    actions_a_second: int
    turn_milliseconds: int
    opponent: str = ""
    """Whom the computer is timed against, if not itself."""
    options: dict[str, Value] = {}


def bench_file(port: Port, name: str) -> Path | None:
    """Return a file of a game's bench folder, such as PLAY.TXT, or None if it takes no part in that measurement."""
    path = port.data / "bench" / name
    return path if path.is_file() else None


def targets_of(port: Port) -> GameTargets | None:
    """Read a game's targets, if it has any."""
    path = bench_file(port, "TARGETS.TOML")
    return msgspec.convert(toml.table(read_file(path), str(path)), GameTargets) if path else None


def best_seconds(
    work: Callable[[], object], runs: int, repeats: int = 1, clock: Callable[[], float] = time.perf_counter
) -> float:
    """Return the seconds that one call takes, in the quickest of some runs of `repeats` calls each."""
    times = []
    for _ in range(runs):
        start = clock()
        for _ in range(repeats):
            work()
        times.append(clock() - start)
    return min(times) / repeats


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Give the block an empty RETRO_HOME, so that the user's settings do not count and no save lands among his."""
    before = os.environ.get("RETRO_HOME")
    with tempfile.TemporaryDirectory(prefix="retro-bench-") as folder:
        os.environ["RETRO_HOME"] = folder
        try:
            yield Path(folder)
        finally:
            os.environ.pop("RETRO_HOME")
            if before is not None:
                os.environ["RETRO_HOME"] = before
