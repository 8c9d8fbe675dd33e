"""What `retro bench` reports. No figure is held to its mark here."""

import json
import os

import pytest

from retro.bench import drawing, rules, window
from retro.bench.figures import Figure, file_of
from retro.cli import benching
from retro.cli.common import cores, in_parallel
from retro.runtime import catalogue
from tests.support import cli


@pytest.mark.parametrize(
    ("figure", "ratio", "met"),
    [
        (Figure("", "", 3, "us", 2, True, 2), 1.5, True),
        (Figure("", "", 5, "us", 2, True, 2), 2.5, False),
        (Figure("", "", 0.5, "s", 1000, False, 400, inverse=True), 800, False),
        (Figure("", "", 2000, "a second", 2000, False), None, True),
    ],
)
def test_a_mark_bounds_the_ratio_where_there_is_a_baseline(figure, ratio, met):
    assert (figure.ratio, figure.met) == (ratio, met)


@pytest.mark.parametrize("name", catalogue.names())
def test_each_games_timed_steps_change_the_picture_again_and_again(name):
    _, script, driver = drawing.ready(file_of(catalogue.port(name), "SCROLL.TXT"))
    script.run(driver)
    pictures = set()
    with driver.pacing(lambda run, frame: pictures.add(run.output.picture)):
        script.run(driver)
    assert len(pictures) >= 8


@pytest.mark.long
def test_it_measures_everything_and_leaves_the_users_folder_alone(monkeypatch, home):
    monkeypatch.setattr(benching, "_WORK_SECONDS", 1)
    monkeypatch.setattr(rules, "_THOUGHT_SECONDS", 0.1)
    monkeypatch.setattr(window, "_START_RUNS", 1)
    outcome = cli("bench", "--json")
    figures = json.loads(outcome.out)["figures"]
    assert (outcome.status, home.exists(), os.environ["RETRO_HOME"]) == (0, False, str(home))
    assert len({figure["group"] for figure in figures}) == 7 + (cores() > 1)
    assert [figure["name"] for figure in figures if figure["value"] <= 0] == ["of numpy and pygame, --help loads"]
    for name in catalogue.names():
        assert sum(figure["name"].startswith(name) for figure in figures) == (6 if catalogue.port(name).game else 3)


def test_the_table_shows_figure_baseline_and_mark(monkeypatch):
    monkeypatch.setattr(benching, "_figures", lambda *_: [Figure("screen", "copying", 30, "us", 2, True, 10, "numpy")])
    lines = [" ".join(line.split()) for line in cli("bench").out.splitlines()]
    assert lines[:2] == ["Screen", "copying 30 us; numpy 10 us: 3 times <= 2 MISSED"]
    assert lines[-1].startswith("0 of 1 marks are met.")


def test_parallel_work_keeps_its_order_and_its_errors():
    outcomes = in_parallel(int, ["1", "2", "3", "x", "5"], most=2)
    assert [next(outcomes) for _ in range(3)] == [1, 2, 3]
    with pytest.raises(ValueError, match="'x'"):
        next(outcomes)
