"""What a measurement comes to, and what it needs of a game."""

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


class Figure(NamedTuple):
    """`mark` bounds `value`, or with a baseline their ratio: from above if `at_most`."""

    group: str
    name: str
    value: float
    unit: str
    mark: float
    at_most: bool
    baseline: float | None = None
    baseline_name: str = ""
    inverse: bool = False
    """Whether the ratio is the baseline's to the value, as for a speed-up."""

    @property
    def ratio(self) -> float | None:
        if self.baseline is None:
            return None
        return self.baseline / self.value if self.inverse else self.value / self.baseline

    @property
    def met(self) -> bool:
        figure = self.value if self.ratio is None else self.ratio
        return figure <= self.mark if self.at_most else figure >= self.mark


class Marks(msgspec.Struct):
    version: Literal[1]
    actions_a_second: int
    turn_milliseconds: int
    opponent: str = ""
    """Whom the computer is timed against, if not itself."""
    options: dict[str, Value] = {}


def file_of(port: Port, name: str) -> Path | None:
    """A game takes part in a measurement if it has the file for it: PLAY.TXT, SCROLL.TXT or MARKS.TOML."""
    path = port.data / "bench" / name
    return path if path.is_file() else None


def marks_of(port: Port) -> Marks | None:
    path = file_of(port, "MARKS.TOML")
    return msgspec.convert(toml.table(read_file(path), str(path)), Marks) if path else None


def best(work: Callable[[], object], runs: int, repeats: int = 1) -> float:
    """Seconds for one call, in the quickest run."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        for _ in range(repeats):
            work()
        times.append(time.perf_counter() - start)
    return min(times) / repeats


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A script may save its game, which must not land among the user's, nor his settings count."""
    before = os.environ.get("RETRO_HOME")
    with tempfile.TemporaryDirectory(prefix="retro-bench-") as folder:
        os.environ["RETRO_HOME"] = folder
        try:
            yield Path(folder)
        finally:
            os.environ.pop("RETRO_HOME")
            if before is not None:
                os.environ["RETRO_HOME"] = before
