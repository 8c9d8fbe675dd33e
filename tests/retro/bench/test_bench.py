"""What `retro bench` reports. No measurement is held to its target here."""

import json
import os

import pytest

from retro.bench import drawing, rules, window
from retro.bench.measurement import Measurement, at_least, at_most, bench_file
from retro.cli import bench
from retro.cli.common import cores
from retro.runtime import catalogue
from tests.support import cli


@pytest.mark.parametrize(
    ("measurement", "ratio", "met"),
    [
        (Measurement("", "", 3, "us", at_most(2), 2), 1.5, True),
        (Measurement("", "", 5, "us", at_most(2), 2), 2.5, False),
        (Measurement("", "", 0.5, "s", at_least(1000), 400, is_speed_up=True), 800, False),
        (Measurement("", "", 2000, "a second", at_least(2000)), None, True),
    ],
)
def test_a_target_bounds_the_ratio_where_there_is_a_baseline(measurement, ratio, met):
    assert (measurement.ratio, measurement.met) == (ratio, met)


@pytest.mark.parametrize("name", catalogue.names())
def test_each_games_timed_steps_change_the_picture_again_and_again(name):
    _, script, driver = drawing.set_up(bench_file(catalogue.port(name), "SCROLL.TXT"))
    script.run(driver)
    pictures = set()
    with driver.pacing(lambda run, frame: pictures.add(run.output.picture)):
        script.run(driver)
    assert len(pictures) >= 8


@pytest.mark.long
def test_it_measures_everything_and_leaves_the_users_folder_alone(monkeypatch, home):
    monkeypatch.setattr(bench, "_WORK_SECONDS", 1)
    monkeypatch.setattr(rules, "_THOUGHT_SECONDS", 0.1)
    monkeypatch.setattr(window, "_START_RUNS", 1)
    outcome = cli("bench", "--json")
    figures = json.loads(outcome.out)["figures"]
    assert (outcome.status, home.exists(), os.environ["RETRO_HOME"]) == (0, False, str(home))
    assert len({figure["group"] for figure in figures}) == 9 + (cores() > 1)
    assert [figure["name"] for figure in figures if figure["value"] <= 0] == ["of numpy and pygame, --help loads"]
    for name in catalogue.names():
        count = (6 if catalogue.port(name).game else 3) + 2 * (name == "boardwarfare")
        assert sum(figure["name"].startswith(name) for figure in figures) == count


def test_the_table_shows_value_baseline_and_target(monkeypatch):
    copying = Measurement("screen", "copying", 30, "us", at_most(2), 10, "numpy")
    monkeypatch.setattr(bench, "_measure_all", lambda *_: [copying])
    [facts] = json.loads(cli("bench", "--json").out)["figures"]
    assert list(facts.values()) == ["screen", "copying", 30, "us", 10, 3, 2, True, False]
    assert list(facts) == ["group", "name", "value", "unit", "baseline", "ratio", "mark", "at_most", "met"]
    lines = [" ".join(line.split()) for line in cli("bench").out.splitlines()]
    assert lines[:2] == ["Screen", "copying 30 us; numpy 10 us: 3 times <= 2 MISSED"]
    assert lines[-1].startswith("0 of 1 targets are met.")
