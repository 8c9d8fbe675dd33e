"""`retro bench`: measures every speed that the project holds itself to, and prints each beside its target."""

import json
import platform
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle
from pathlib import Path
from typing import Any

from retro.app.opening import port_with_demo
from retro.bench import drawing, rules, verifying, window
from retro.bench.measurement import Measurement, at_least, bench_file, best_seconds, scratch_home
from retro.cli.common import FINE, cores, in_parallel, stopping_workers_on_signal
from retro.runtime import catalogue
from retro.runtime.series import Series
from retro.sdk.port import Port
from retro.verify.compare import verify

_WORK_SECONDS = 6
"""How long the jobs take on one core: long beside a worker's start, and short enough to keep within a minute."""


def bench(as_json: bool) -> int:
    """Take all measurements, and print them as a table or as JSON. Return the exit status."""
    start = time.monotonic()
    measurements: list[Measurement] = []
    with stopping_workers_on_signal(), scratch_home() as folder:
        for measurement in _measure_all(catalogue.ports(), folder):
            if not as_json:
                _print_row(measurement, measurements[-1].group if measurements else "")
            measurements.append(measurement)
    seconds = time.monotonic() - start
    machine = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {cores()} cores"
    if as_json:
        print(json.dumps({"machine": machine, "seconds": seconds, "figures": list(map(_as_json, measurements))}))
    else:
        met = sum(measurement.met for measurement in measurements)
        print(f"\n{met} of {len(measurements)} targets are met. It took {seconds:.0f} s on {machine}.")
    return FINE


def _measure_all(ports: Sequence[Port], folder: Path) -> Iterator[Measurement]:
    scripts = {port.name: path for port in ports if (path := bench_file(port, "PLAY.TXT"))}
    recordings = [folder / f"{name}.rec" for name in scripts]
    played = list(in_parallel(verifying.record_in_scratch_home, list(zip(scripts.values(), recordings, strict=True))))
    for name, recording, seconds in zip(scripts, recordings, played, strict=True):
        cost = verifying.fresh_cost(recording, runs=2).seconds
        group = "verifying at a person's pace"
        yield Measurement(group, name, cost, "s", at_least(1000), seconds, "playing it", is_speed_up=True)
    yield from drawing.scrolling(ports)
    yield from drawing.large_screen(ports)
    yield from drawing.screen()
    yield from drawing.bgi()
    yield from drawing.presenting()
    yield from window.starting()
    yield from window.waiting(ports)
    yield from rules.random_play(ports)
    yield from rules.thinking(ports)
    if cores() > 1 and recordings:
        yield _on_two_cores("verify", verify, cycle(recordings))
    if cores() > 1 and (port := port_with_demo()) and port.computers:
        players = (port.default_opponent,) * port.seat_counts[0]
        yield _on_two_cores("match", Series.of(port.name, players, seed=0).play, count())


def _on_two_cores(name: str, work: Callable[[Any], object], supply: Iterator[Any]) -> Measurement:
    """Measure how much sooner two workers finish the jobs that keep one core busy for a while."""
    jobs = []
    start = time.perf_counter()
    while (on_one := time.perf_counter() - start) < _WORK_SECONDS:
        jobs.append(next(supply))
        work(jobs[-1])
    on_two = best_seconds(lambda: list(in_parallel(work, jobs, 2)), 1)
    name = f"{name}, {len(jobs)} jobs"
    return Measurement("on 2 cores", name, on_two, "s", at_least(1.7), on_one, "on one", is_speed_up=True)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"


def _print_row(row: Measurement, last_group: str) -> None:
    if row.group != last_group:
        if last_group:
            print()
        print(row.group.capitalize())
    words = f"{_number(row.value)} {row.unit}".strip()
    if row.baseline is not None and row.ratio is not None:
        words += f"; {row.baseline_name} {_number(row.baseline)} {row.unit}: {_number(row.ratio)} times"
    target = f"{'<=' if row.target.is_maximum else '>='} {_number(row.target.bound)}"
    print(f"  {row.name:<40}{words:<56}{target:<11}{'met' if row.met else 'MISSED'}", flush=True)


def _as_json(row: Measurement) -> dict[str, object]:
    measured = {name: getattr(row, name) for name in ("group", "name", "value", "unit", "baseline", "ratio")}
    return measured | {"mark": row.target.bound, "at_most": row.target.is_maximum, "met": row.met}
