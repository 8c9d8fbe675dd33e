"""Plays a series of games between players who are not people, here or on any executor. This is `retro.match`."""

import math
import operator
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from statistics import NormalDist
from typing import NamedTuple

from msgspec.structs import replace

import retro
from formats import outputs
from formats.errors import within
from formats.files import Folder, MemoryDrive
from retro.recording.actions_only import ActionWriter
from retro.recording.disk import BackedDrive, RecordedDisk, real_drives
from retro.recording.file import Writer
from retro.recording.player import RecordedPlayer
from retro.recording.schema import DiskOp, DiskResult, DriveName, Header
from retro.rules.game import AnyGame, Setup
from retro.rules.match import Match
from retro.rules.options import UNATTENDED_ROUNDS, BadUsage
from retro.rules.players import HUMAN
from retro.rules.saves import Save
from retro.runtime import catalogue
from retro.runtime.bot_source import BotSource, read_bots, with_bots
from retro.runtime.catalogue import FileLocation, PathLike
from retro.runtime.workers import map_in_window
from retro.sdk.game_info import Launch
from retro.sdk.port import Port

_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Forfeit:
    """A game, counted from 0, that a bot lost by an error or an illegal action."""

    game: int
    seat: int
    player: str
    cause: str

    def __str__(self) -> str:
        return f"{self.player} forfeits game {self.game}, in seat {self.seat}: {self.cause}"


@dataclass(frozen=True)
class MatchResult:
    """The totals of a series. `wins`, `shares` and `intervals` have an entry for each of `players`."""

    games: int
    wins: list[int]
    seat_wins: list[int]
    draws: int
    rounds: list[int]
    players: list[str]
    seed: int
    shares: list[float]
    intervals: list[tuple[float, float]]
    forfeits: list[Forfeit]


class GameOutcome(NamedTuple):
    """How one game went. It has no `winners` if it was drawn, and its actions' `lines` only if it is to be recorded."""

    winners: tuple[int, ...]
    rounds: int
    forfeits: list[Forfeit]
    lines: list[str]


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share of wins. Unlike the usual one, it holds near 0 and 1 too."""
    centre = wins + _Z_95**2 / 2
    margin = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    total = games + _Z_95**2
    return (centre - margin) / total if wins else 0.0, (centre + margin) / total if wins < games else 1.0


@dataclass(frozen=True)
class Series:
    """Games between the same players, numbered from 0. From game to game the seed and each player's seat go up by 1.

    It holds the bots' code and the user's scenario, so a worker needs none of the user's files.
    """

    game: str
    start: Setup | Save
    disk: tuple[DiskResult, ...]
    """What setting a game up reads of the user's files."""
    players: tuple[str, ...]
    bots: tuple[BotSource, ...]
    seed: int
    folder: str | None
    """Where the games are recorded, if they are."""

    @classmethod
    def of(
        cls,
        game: str,
        players: str | Sequence[str],
        file: PathLike | None = None,
        seed: int | None = None,
        options: Mapping[str, object] | None = None,
        record: PathLike | None = None,
    ) -> "Series":
        """Make a series. A wrong player, option, file or bot raises `BadUsage` or `BadFile` here, before any game."""
        port = catalogue.port(game)
        # A program without turns has no rules, and is refused for that before its players are looked at.
        rules = port.rules
        names = port.parse_players(players, bots=True)
        if HUMAN in names:
            raise BadUsage("a match has no screen, so no player can be human; use retro play")
        seed = catalogue.choose_seed(seed)
        first = catalogue.new_game(game, file, seed=seed, options=options, players=names)
        if first.seats != len(names):
            raise BadUsage(f"the game in {file} has {first.seats} seats, not {len(names)}")
        disk: tuple[DiskResult, ...] = ()
        if first.setup and not first.setup.bundled:
            _, disk = set_up_from(port, catalogue.find(port, file), first.setup)
        bots = read_bots(names)
        with_bots(port, bots)
        if record is not None:
            outputs.check_folder(Path(record))
        folder = None if record is None else str(record)
        return cls(rules.name, first.setup or first.to_save(), disk, names, bots, seed, folder)

    def play(self, number: int) -> GameOutcome:
        """Play one of the games to its end."""
        # Loaded anew for each game, a bot's global variables cannot depend on which games its worker had before.
        port = with_bots(catalogue.port(self.game), self.bots)
        game, names, seed = self._new_game(number), self._seated(number), self._seed_of(number)
        played = Match(game, [port.player(name, seed, seat) for seat, name in enumerate(names, 1)], names)
        winners = _play_out(played)
        forfeits = [Forfeit(number, seat, names[seat - 1], cause) for seat, cause in played.forfeits.items()]
        lines = [] if self.folder is None else [str(logged.action) for logged in played.log]
        return GameOutcome(winners, game.round, forfeits, lines)

    def check_recordings(self, games: int) -> None:
        """Raise `BadFile` if a file that is no recording has the name that one of so many games would get."""
        if self.folder is None:
            return
        for path in Path(self.folder).glob(f"{self.game}-*.rec"):
            number = path.stem.rpartition("-")[2]
            if number.isdecimal() and int(number) < games:
                outputs.check_output(self._path(int(number)), outputs.RECORDING)

    def total(self, outcomes: Iterable[GameOutcome]) -> MatchResult:
        """Add up the games' outcomes, which come in order, and record each game if that was asked for."""
        wins, seat_wins = [0] * len(self.players), [0] * len(self.players)
        draws = 0
        rounds: list[int] = []
        forfeits: list[Forfeit] = []
        for number, outcome in enumerate(outcomes):
            rounds.append(outcome.rounds)
            forfeits += outcome.forfeits
            if not outcome.winners:
                draws += 1
            for seat in outcome.winners:
                wins[self._player_at(seat, number)] += 1
                seat_wins[seat - 1] += 1
            if self.folder is not None:
                self._record(number, outcome.lines)
        games = len(rounds)
        shares, intervals = [won / games for won in wins], [wilson_interval(won, games) for won in wins]
        players = list(self.players)
        return MatchResult(games, wins, seat_wins, draws, rounds, players, self.seed, shares, intervals, forfeits)

    def _player_at(self, seat: int, number: int) -> int:
        """Return the index in `players` of the one who has a seat in a game."""
        return (seat - 1 - number) % len(self.players)

    def _seated(self, number: int) -> tuple[str, ...]:
        return tuple(self.players[self._player_at(seat, number)] for seat in range(1, len(self.players) + 1))

    def _seed_of(self, number: int) -> int:
        return (self.seed + number) % 2**64

    def _new_game(self, number: int) -> AnyGame:
        port = catalogue.port(self.game)
        if isinstance(self.start, Save):
            game = port.rules.restore(self.start, "the saved game")
            game.max_rounds = game.max_rounds or game.round - 1 + UNATTENDED_ROUNDS
            return game
        setup = replace(self.start, seed=self._seed_of(number), players=self._seated(number))
        given = BackedDrive("given", RecordedDisk(self.disk, in_order=False))
        return port.rules.new(setup, Folder(port.data) if setup.bundled else given)

    def _path(self, number: int) -> Path:
        assert self.folder is not None
        return Path(self.folder, f"{self.game}-{number:04}.rec")

    def _record(self, number: int, lines: Sequence[str]) -> None:
        game, names, seed = self._new_game(number), self._seated(number), self._seed_of(number)
        if setup := game.setup:
            launch = Launch(self.game, setup.file, setup.bundled, seed, names, dict(setup.options))
        else:
            launch = Launch(self.game, catalogue.port(self.game).default_file, True, seed, names, save=game.origin)
        header = Header(retro.__version__, game.state_version, launch, actions_only=True)
        outputs.check_output(self._path(number), outputs.RECORDING)
        writer = ActionWriter(Writer(self._path(number), header, warn=lambda message: None))
        played = Match(game, [RecordedPlayer(lines)] * game.seats, names, limit_phases=False)
        writer.game_started(played, self.disk)
        for _ in lines:
            played.step()
            writer.action_taken(played, played.log[-1])
        writer.end()


def _play_out(played: Match) -> tuple[int, ...]:
    """Play a game, and return the seats that won it. A seat that has forfeited is never one of them."""
    game = played.game
    while True:
        # Not every game's rules let a seat resign, so the last one left wins whatever they say.
        if played.forfeits and len(played.forfeits) >= game.seats - 1:
            return tuple(seat for seat in range(1, game.seats + 1) if seat not in played.forfeits)
        if (result := game.result) is not None:
            return tuple(seat for seat in result.winners if seat not in played.forfeits)
        played.step()


def set_up_from(port: Port, found: FileLocation, setup: Setup) -> tuple[AnyGame, tuple[DiskResult, ...]]:
    """Set a game up, and return it with all that this read of the user's files."""
    drives = real_drives(found.drive, MemoryDrive({}))
    results: list[DiskResult] = []

    def use_disk(drive: DriveName, op: DiskOp, name: str, data: bytes) -> DiskResult:
        results.append(drives(drive, op, name, data))
        return results[-1]

    with within(found.place):
        game = port.rules.new(setup, found.drive if found.bundled else BackedDrive("given", use_disk))
    return game, tuple(results)


def match(
    game: str,
    players: str | Sequence[str],
    *,
    games: int,
    file: PathLike | None = None,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    record: PathLike | None = None,
    executor: Executor | None = None,
) -> MatchResult:
    """Play games by the rules alone, in this process or as a job each on `executor`, and return who won how many.

    If it stops early, it cancels the jobs that it has submitted. The executor is never shut down.
    """
    if operator.index(games) < 1:
        raise BadUsage(f"a match needs at least 1 game, not {games}")
    series = Series.of(game, players, file, seed, options, record)
    series.check_recordings(games)
    if executor is None:
        return series.total(map(series.play, range(games)))
    with closing(map_in_window(executor, series.play, range(games))) as outcomes:
        return series.total(outcomes)
