"""`retro bench`: every figure that the project holds itself to, beside its baseline and its mark."""

import json
import platform
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle
from pathlib import Path
from typing import Any

from retro.bench import drawing, rules, verifying, window
from retro.bench.figures import Figure, best, file_of, scratch_home
from retro.cli import matching
from retro.cli.common import FINE, cores, in_parallel
from retro.runtime import catalogue
from retro.sdk.port import Port
from retro.verify.check import verify

_WORK_SECONDS = 6
"""Of a job on one core: long beside a worker's start, and short enough for the whole to take under a minute."""


def bench(as_json: bool) -> int:
    start, figures = time.monotonic(), list[Figure]()
    ports = [catalogue.port(name) for name in catalogue.names()]
    with scratch_home() as folder:
        for figure in _figures(ports, folder):
            if not as_json:
                _print(figure, figures[-1].group if figures else "")
            figures.append(figure)
    seconds, met = time.monotonic() - start, sum(figure.met for figure in figures)
    machine = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {cores()} cores"
    if as_json:
        print(json.dumps({"machine": machine, "seconds": seconds, "figures": list(map(_plain, figures))}))
    else:
        print(f"\n{met} of {len(figures)} marks are met. It took {seconds:.0f} s on {machine}.")
    return FINE


def _figures(ports: Sequence[Port], folder: Path) -> Iterator[Figure]:
    scripts = {port.name: path for port in ports if (path := file_of(port, "PLAY.TXT"))}
    recordings = [folder / f"{name}.rec" for name in scripts]
    played = list(in_parallel(verifying.record_apart, list(zip(scripts.values(), recordings, strict=True))))
    for name, recording, seconds in zip(scripts, recordings, played, strict=True):
        cost = verifying.fresh_cost(recording, runs=2).seconds
        yield Figure("verifying at a person's pace", name, cost, "s", 1000, False, seconds, "playing it", True)
    yield from drawing.scrolling(ports)
    yield from drawing.screen()
    yield from drawing.presenting()
    yield from window.starting()
    yield from window.waiting(ports)
    yield from rules.random_play(ports)
    yield from rules.thinking(ports)
    if cores() > 1 and recordings:
        yield _on_two_cores("verify", verify, cycle(recordings))
    if cores() > 1 and "stratsys" in scripts:
        plan = matching.Series("stratsys", None, ("computer", "computer"), 0, {})
        yield _on_two_cores("match", partial(matching.play, plan), count())


def _on_two_cores(name: str, work: Callable[[Any], object], supply: Iterator[Any]) -> Figure:
    jobs, start = [], time.perf_counter()
    while (one := time.perf_counter() - start) < _WORK_SECONDS:
        jobs.append(next(supply))
        work(jobs[-1])
    two = best(lambda: list(in_parallel(work, jobs, 2)), 1)
    return Figure("on 2 cores", f"{name}, {len(jobs)} jobs", two, "s", 1.7, False, one, "on one", inverse=True)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"


def _print(figure: Figure, last_group: str) -> None:
    if figure.group != last_group:
        print("\n" * bool(last_group) + figure.group.capitalize())
    words = f"{_number(figure.value)} {figure.unit}".strip()
    if figure.baseline is not None and figure.ratio is not None:
        words += f"; {figure.baseline_name} {_number(figure.baseline)} {figure.unit}: {_number(figure.ratio)} times"
    mark = f"{'<=' if figure.at_most else '>='} {_number(figure.mark)}"
    print(f"  {figure.name:<40}{words:<56}{mark:<11}{'met' if figure.met else 'MISSED'}", flush=True)


def _plain(figure: Figure) -> dict[str, object]:
    names = ("group", "name", "value", "unit", "baseline", "ratio", "mark", "at_most", "met")
    return {name: getattr(figure, name) for name in names}
