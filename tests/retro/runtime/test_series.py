"""`retro.match`: its totals, its executors and its recordings."""

import dataclasses
import json
import shutil
import sys
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path

import pytest

import retro
from retro.recording.file import Recording
from retro.replay.playback import Playback
from retro.runtime import catalogue
from retro.runtime.series import wilson_interval
from retro.runtime.workers import worker_pool
from tests.retro.runtime.bots import AT_RANDOM, bot_that, written
from tests.support import cli

SHORT = {"seed": 1, "options": {"max_rounds": 2}}
# It forfeits at a moment that depends on its seed and on a global variable, so a result tells of both.
FICKLE = AT_RANDOM.replace("import random", "import random\nasked = []").replace(
    "        return", "        asked.append(1)\n        assert self.random.random() > 0.1, len(asked)\n        return"
)


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


# The first three are the examples of Newcombe's "Two-sided confidence intervals for the single proportion" (1998).
@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718)), (20, 20, (0.8389, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=0.00005)


def test_the_command_prints_what_the_function_returns():
    bot = written(bot_that("return 'resign'"))
    result = retro.match("stratsys", [bot, "random"], games=1, seed=1)
    assert (result.wins, result.shares, result.forfeits) == ([0, 1], [0, 1], [])
    arguments = ("match", "stratsys", "--players", f"{bot},random", "--games", 1, "--seed", 1)
    assert json.loads(cli(*arguments, "--json").out) == json.loads(json.dumps(dataclasses.asdict(result)))
    # With one game, the lower end is 1 / (1 + 1.96 ** 2).
    assert "random 1 won 100.0% (95% interval 20.7% to 100.0%)" in " ".join(cli(*arguments).out.split())


class WithoutFiles(Executor):
    """Removes the user's files before any job gets to another executor."""

    def __init__(self, executor):
        self.executor = executor

    def submit(self, work, job):
        shutil.rmtree("mine", ignore_errors=True)
        return self.executor.submit(work, job)


def check_same_result(executor):
    shutil.copytree(catalogue.port("stratsys").data, "mine")
    players = [written(FICKLE, "mine/fickle.py"), "random"]
    here = retro.match("stratsys", players, games=6, file="mine/MED1.SCN", **SHORT)
    assert len({lost.cause for lost in here.forfeits}) > 1
    there = retro.match("stratsys", players, games=6, file="mine/MED1.SCN", executor=WithoutFiles(executor), **SHORT)
    assert there == here


def test_threads_give_the_same_result():
    with ThreadPoolExecutor(2) as executor:
        check_same_result(executor)


@pytest.mark.long
def test_processes_give_the_same_result():
    with worker_pool(2) as executor:
        check_same_result(executor)


@pytest.mark.long
def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed", reason="it comes with the long extra")
    on_loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback) as cluster,
        distributed.Client(cluster) as client,
    ):
        check_same_result(client.get_executor())


class Stalled(Executor):
    """Does its first job, fails its second, begins no other, and refuses more than `capacity`."""

    def __init__(self, error, capacity=100):
        self.error, self.capacity, self.futures = error, capacity, []

    def submit(self, work, job):
        if len(self.futures) == self.capacity:
            raise self.error
        future = Future()
        if job == 0:
            future.set_result(work(job))
        elif job == 1:
            future.set_exception(self.error)
        self.futures.append(future)
        return future


@pytest.mark.parametrize(("error", "capacity"), [(KeyboardInterrupt, 100), (RuntimeError, 100), (RuntimeError, 4)])
def test_it_cancels_its_jobs_if_it_stops_early(error, capacity):
    executor = Stalled(error(), capacity)
    with pytest.raises(error):
        retro.match("stratsys", "random,random", games=5, executor=executor, **SHORT)
    assert {future.cancelled() for future in executor.futures[2:]} == {True}


def test_it_cancels_its_jobs_if_a_recording_cannot_be_written():
    Path("stratsys-0000.rec").mkdir()
    executor = Stalled(RuntimeError())
    with pytest.raises(retro.BadFile, match="stratsys-0000"):
        retro.match("stratsys", "random,random", games=5, executor=executor, record=".", **SHORT)
    assert {future.cancelled() for future in executor.futures[2:]} == {True}


def test_no_games_are_refused():
    with pytest.raises(ValueError, match="at least 1 game"):
        retro.match("stratsys", "random,random", games=0)


@pytest.mark.parametrize(
    "game",
    ["stratsys", *(pytest.param(game, marks=pytest.mark.long) for game in ("wargame", "strego", "boardwarfare"))],
)
def test_a_recorded_game_verifies_by_the_rules_and_is_shown(game):
    retro.match(game, "random,random", games=1, record="new/games", seed=1, options={"max_rounds": 1})
    rec = Path(f"new/games/{game}-0000.rec")
    status, out, _ = cli("verify", rec)
    assert (status, "the rules agree" in out, "actions only" in out) == (0, True, True)
    playback = Playback(Recording(rec), False, pytest.fail)
    while not playback.ending:
        playback.step()
    assert (playback.error, playback.replayer.runner.game.result) == (None, playback.index.games[0].outcome.result)
    assert playback.replayer.runner.game.result is not None


@pytest.mark.parametrize("file", ["mine/MED1.SCN", "mine/A.SAV"])
def test_a_recording_needs_no_file_of_the_users(file):
    shutil.copytree(catalogue.port("stratsys").data, "mine")
    retro.new_game("stratsys", **SHORT).save("mine/A.SAV")
    retro.match("stratsys", "random,random", games=1, file=file, record=".", **SHORT)
    shutil.rmtree("mine")
    assert cli("verify", "stratsys-0000.rec").status == 0


def test_a_change_of_rules_fails_a_recording_and_no_update_replaces_it(monkeypatch):
    retro.match("stratsys", "random,random", games=1, record=".", **SHORT)
    rec = Path("stratsys-0000.rec")
    before = rec.read_bytes()
    assert "holds actions only" in cli("inspect", rec).out
    assert cli("inspect", rec, "--script").status == 2
    monkeypatch.setattr("games.stratsys.rules.play.BASE_MP", 11)
    assert cli("verify", rec).status == cli("verify", "--update", "--force", rec).status == 1
    assert rec.read_bytes() == before


def test_another_file_is_not_replaced_by_a_recording():
    Path("stratsys-0001.rec").write_text("notes")
    status, _, err = cli("match", "stratsys", "--players", "random,random", "--games", 2, "--record", ".")
    assert (status, "is not a recording" in err, Path("stratsys-0000.rec").exists()) == (2, True, False)
