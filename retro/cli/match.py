"""`retro match`: plays many games between players who are not people."""

import dataclasses
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median

from formats.text import printable
from retro.cli.common import FINE, in_parallel, stopping_workers_on_signal, warn, with_progress
from retro.rules.options import named_values
from retro.runtime.series import GameOutcome, MatchResult, Series

_MIN_NAME_WIDTH = 16


def match(
    game: str,
    file: str | None,
    players: str,
    games: int,
    seed: int | None,
    options: Sequence[str],
    as_json: bool,
    record: Path | None = None,
) -> int:
    """Play a series of games, and print who won how many. Return the exit status."""
    # What a bot prints must not get into the result.
    with redirect_stdout(sys.stderr):
        series = Series.of(game, players, file, seed, named_values(options), record)
    series.check_recordings(games)
    with stopping_workers_on_signal():
        outcomes = in_parallel(partial(_play, series), range(games))
        result = series.total(_telling_forfeits(with_progress(outcomes, games, "Playing")))
    if as_json:
        print(json.dumps(dataclasses.asdict(result)))
        return FINE
    _print_table(game, result)
    if record:
        print(printable(f"Recorded in {record}"))
    return FINE


def _play(series: Series, number: int) -> GameOutcome:
    with redirect_stdout(sys.stderr):
        return series.play(number)


def _telling_forfeits(outcomes: Iterable[GameOutcome]) -> Iterator[GameOutcome]:
    for outcome in outcomes:
        for forfeit in outcome.forfeits:
            warn(str(forfeit))
        yield outcome


def _print_table(game: str, result: MatchResult) -> None:
    names = [printable(name) for name in result.players]
    width = max(_MIN_NAME_WIDTH, *map(len, names))
    print(f"{result.games} games of {game}, from seed {result.seed}")
    for name, wins, share, (low, high) in zip(names, result.wins, result.shares, result.intervals, strict=True):
        print(f"  {name:<{width}}{wins:>6} won {share:>7.1%}  (95% interval {low:.1%} to {high:.1%})")
    print(f"  {'drawn':<{width}}{result.draws:>6}")
    if result.forfeits:
        print(f"Forfeits: {len(result.forfeits)}")
    print(f"Wins by seat: {', '.join(map(str, result.seat_wins))}")
    print(f"Rounds: {min(result.rounds)} to {max(result.rounds)}, median {median(result.rounds):g}")
