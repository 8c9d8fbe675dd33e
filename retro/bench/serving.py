"""Measures a real `retro serve` under load: `python -m retro.bench.serving`. It needs Linux's /proc."""

import argparse
import asyncio
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

import aiohttp

from formats.errors import BadFile
from retro.bench.measurement import bench_file, scratch_home
from retro.bench.rehearsal import CLICK_SECONDS, Click, Rehearsal, rehearse
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken, Snapshot
from retro.runtime import catalogue, home
from retro.web.client import Client
from retro.web.server.new_table import TableRequest, make_table
from retro.web.server.store import Store

MAX_MILLISECONDS, MAX_MEGABYTES = 50, 6
_PRESS_SECONDS = 0.1
_LAST_ANSWER_SECONDS = 60


class Table(NamedTuple):
    """A table of the benchmark, when its first click comes, and the clicks that it gets."""

    id: str
    start: float
    clicks: list[Click]


class Usage(NamedTuple):
    """What a process has used so far."""

    processor_seconds: float
    peak_bytes: int


class Result(NamedTuple):
    """The figures of one run. A `share` is of one core."""

    seats: int
    sleeping: int
    milliseconds: list[float]
    actions: int
    rehearsed_actions: int
    turns: int
    share: float
    peak_bytes: int

    @property
    def percentile_95(self) -> float:
        """The time within which 95 clicks of 100 were answered."""
        return statistics.quantiles(self.milliseconds, n=20, method="inclusive")[-1]

    @property
    def megabytes_a_seat(self) -> float:
        """All the server's memory at its most, shared among the seats."""
        return self.peak_bytes / 1e6 / self.seats

    @property
    def has_played(self) -> bool:
        """Whether the clicks led to at least nine tenths of the actions that they did in rehearsal."""
        return self.actions >= 0.9 * self.rehearsed_actions > 0


class _Seat:
    """A client that notes how long each of its clicks waits for its update."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._unanswered: deque[float] = deque()
        self._answers: list[tuple[float, float]] = []
        """When each message was due, and the seconds from then to its update."""

    async def click(self, click: Click, due: float) -> None:
        """Send a click's press and its release, each at its time."""
        for inputs, at in (click.press, due), ([click.release], due + _PRESS_SECONDS):
            await asyncio.sleep(at - time.monotonic())
            self._unanswered.append(at)
            await self._client.send(inputs)

    def waits(self, since: float) -> list[float]:
        """Return the milliseconds that each click from then on has waited: for its press or its release, if longer."""
        clicks = zip(self._answers[::2], self._answers[1::2], strict=True)
        return [1000 * max(press, release) for (due, press), (_, release) in clicks if due >= since]

    async def watch(self) -> None:
        """Take in updates until it is cancelled."""
        while True:
            await self._client.receive()
            while len(self._answers) < self._client.handled:
                due = self._unanswered.popleft()
                self._answers.append((due, time.monotonic() - due))

    async def finish(self) -> None:
        """Wait until every click has been answered."""
        async with asyncio.timeout(_LAST_ANSWER_SECONDS):
            while self._unanswered:
                await asyncio.sleep(0.01)


def measure(rehearsals: Sequence[Rehearsal], tables_a_game: int, sleeping: int, warm_up: int, seconds: int) -> Result:
    """Serve so many tables of each rehearsed game in a home of their own, and play them."""
    with scratch_home():
        store = Store(home.tables())
        tables = _make_tables(store, rehearsals, tables_a_game, warm_up, seconds)
        for number in range(sleeping):
            shutil.copytree(home.tables() / tables[number % len(tables)].id, home.tables() / f"{number:016x}")
        with _server() as (base, process_id):
            seats, milliseconds, usage = asyncio.run(_play(store, tables, base, process_id, warm_up))
        log = [entry for table in tables for entry in Recording(store.recording(table.id)).intact_log()]
    actions, turns = (sum(isinstance(entry, kind) for entry in log) for kind in (ActionTaken, Snapshot))
    rehearsed, share = sum(table.clicks[-1].actions for table in tables), usage.processor_seconds / seconds
    return Result(seats, sleeping, milliseconds, actions, rehearsed, turns, share, usage.peak_bytes)


def _make_tables(store: Store, rehearsals: Sequence[Rehearsal], count: int, warm_up: int, seconds: int) -> list[Table]:
    """Store the tables. Each begins at some time of the warm-up, so that they are not all at the same step."""
    random, tables = Random(1), []
    for launch, clicks in [*rehearsals] * count:
        made = make_table(store, TableRequest(launch.game, launch.file, launch.players, launch.options, launch.seed))
        start = random.uniform(0, warm_up)
        in_time = int((warm_up + seconds - start) / CLICK_SECONDS * len(launch.players)) + 1
        tables.append(Table(made.id, start, clicks[:in_time]))
    return tables


@contextmanager
def _server() -> Iterator[tuple[str, int]]:
    """Run a server on a free port, and give its address and its process's id."""
    command = [sys.executable, "-m", "retro", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        try:
            yield json.loads(process.stdout.readline())["host"].partition("host/")[0], process.pid
        finally:
            process.terminate()


async def _play(
    store: Store, tables: list[Table], base: str, process_id: int, warm_up: int
) -> tuple[int, list[float], Usage]:
    """Play every table. Return the number of seats, and the answers' times and the usage after the warm-up."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session, asyncio.TaskGroup() as tasks:
        seats: dict[str, list[_Seat]] = {table.id: [] for table in tables}
        watchers = []
        for table in tables:
            for seat in store.read(table.id).seats:
                client = await Client.join(session, f"{base}table/{table.id}/#{seat.key}")
                while not client.updates:
                    await client.receive()
                seats[table.id].append(_Seat(client))
                watchers.append(tasks.create_task(seats[table.id][-1].watch()))
        start = time.monotonic()
        players = [tasks.create_task(_play_table(table, seats[table.id], start)) for table in tables]
        await asyncio.sleep(warm_up)
        before = _usage(process_id)
        await asyncio.wait(players)
        after = _usage(process_id)
        # The last click may have sent an army, whose actions come one by one.
        await asyncio.sleep(CLICK_SECONDS)
        for watcher in watchers:
            watcher.cancel()
    everybody = [seat for at_table in seats.values() for seat in at_table]
    milliseconds = [wait for seat in everybody for wait in seat.waits(start + warm_up)]
    return len(everybody), milliseconds, Usage(after.processor_seconds - before.processor_seconds, after.peak_bytes)


async def _play_table(table: Table, seats: list[_Seat], start: float) -> None:
    for number, click in enumerate(table.clicks):
        await seats[click.seat - 1].click(click, start + table.start + number * CLICK_SECONDS / len(seats))
    for seat in seats:
        await seat.finish()


def _usage(process_id: int) -> Usage:
    folder = Path("/proc", str(process_id))
    user, system = (folder / "stat").read_text().rpartition(")")[2].split()[11:13]
    kilobytes = (folder / "status").read_text().partition("VmHWM:")[2].split()[0]
    return Usage((int(user) + int(system)) / os.sysconf("SC_CLK_TCK"), int(kilobytes) * 1024)


def _row(result: Result) -> str:
    times = statistics.median(result.milliseconds), result.percentile_95, max(result.milliseconds)
    return (
        f"| {result.seats} | {result.sleeping:,} | {len(result.milliseconds):,}"
        f" | {result.actions:,} of {result.rehearsed_actions:,} | {result.turns:,}"
        f" | {' | '.join(f'{it:.1f}' for it in times)} | {100 * result.share:.0f} | {result.megabytes_a_seat:.2f} |"
    )


def main(arguments: Sequence[str] | None = None) -> int:
    """Print a row without sleeping tables and one with them. Return 1 if a target is missed."""
    parser = argparse.ArgumentParser(prog="python -m retro.bench.serving", description=__doc__)
    parser.add_argument("--tables", type=int, default=25, choices=range(1, 51), metavar="N", help="of each game")
    parser.add_argument("--sleeping", type=int, nargs="+", default=[0, 1000], metavar="N", help="a run for each N")
    parser.add_argument("--warm-up", type=int, default=10, choices=range(1, 100), metavar="SECONDS")
    parser.add_argument("--seconds", type=int, default=30, choices=range(2, 100), metavar="SECONDS")
    given = parser.parse_args(arguments)
    if sys.platform != "linux":
        parser.error("it reads the server's memory and processor time from Linux's /proc")
    scripts = [script for port in catalogue.ports() if (script := bench_file(port, "TABLE.TXT"))]
    try:
        with scratch_home():
            rehearsals = [rehearse(it, (given.warm_up + given.seconds) // CLICK_SECONDS + 1) for it in scripts]
    except BadFile as error:
        print(error, file=sys.stderr)
        return 2
    print("| seats | sleeping tables | clicks | actions | turns | median, ms | 95% | worst | % of a core | MB a seat |")
    print("|---" * 10 + "|")
    is_met = True
    for sleeping in given.sleeping:
        result = measure(rehearsals, given.tables, sleeping, given.warm_up, given.seconds)
        print(_row(result), flush=True)
        is_met &= result.has_played
        is_met &= result.percentile_95 <= MAX_MILLISECONDS and result.megabytes_a_seat < MAX_MEGABYTES
    print(f"The targets of {MAX_MILLISECONDS} ms and {MAX_MEGABYTES} MB are {'met' if is_met else 'missed'}.")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
