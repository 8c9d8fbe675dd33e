"""The scenarios that come with the game."""

import json
import subprocess
import sys
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import retro
from formats.files import Folder
from formats.stratsys import scenario
from formats.stratsys.scenario import UNIT_TYPES
from games.stratsys.port import PORT
from games.stratsys.rules.scenario import load
from games.stratsys.rules.state import IMPASSABLE, LEADER, TEAMS, enemy_of, on_map
from games.stratsys.screens.look import Look
from retro.rules.dice import Dice

NAMES = sorted(path.stem for path in PORT.data.glob("*.SCN"))
each_scenario = pytest.mark.parametrize("name", NAMES)

FEWEST_UNLIKE_PIXELS = 20
"""A number of pixels, of an icon's 100."""


@cache
def start(name):
    return load(f"{name}.SCN", Folder(PORT.data), Dice.seeded(1, "scenarios"))


def unlike(one, other):
    return sum(a != b for a, b in zip(one, other, strict=True))


def reachable(state, square):
    """Return every square that can be walked to from this one, once other units have made way."""
    seen, edge = {square}, [square]
    while edge:
        x, y = edge.pop()
        for step in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if step not in seen and on_map(*step) and state.ground_at(*step) != IMPASSABLE:
                seen.add(step)
                edge.append(step)
    return seen


@pytest.mark.rule("SS-28")
def test_there_are_ten_and_the_originals_four_are_among_them():
    assert len(NAMES) == 10
    assert {"OCEAN1", "CYBER1", "CIVWAR1", "MED1"} <= set(NAMES)


@pytest.mark.rule("SS-28")
def test_the_civil_war_has_cannons_of_speed_1():
    state = start("CIVWAR1")
    cannons = [unit for unit in state.units if state.name_of(unit) == "Cannon"]
    assert {(unit.team, state.figures_of(unit).speed) for unit in cannons} == {(1, 1), (2, 1)}


@pytest.mark.rule("SS-21")
@each_scenario
def test_it_boots_through_its_title_to_the_battle(name):
    state, pc = start(name), retro.boot("stratsys", name, seed=1)
    for words in (state.art.title, *state.art.names[0], *state.art.names[1]):
        pc.expect(words)
    pc.key("Enter")
    pc.expect("Round 1")
    for team in TEAMS:
        pc.expect(f"{len(state.team(team))} units")


def test_no_two_share_a_title_a_map_an_icon_names_or_figures():
    for pair in combinations(NAMES, 2):
        one, other = map(start, pair)
        assert one.art.title != other.art.title, pair
        assert unlike(one.ground, other.ground) >= 100, pair
        assert len(set(one.art.background) & set(other.art.background)) <= 2, pair  # plain fills may recur
        assert not set(sum(one.art.icons, ())) & set(sum(other.art.icons, ())), pair
        assert not set(one.art.names) & set(other.art.names), pair
        assert not set(one.figures) & set(other.figures), pair


@pytest.mark.rule("SS-30")
def test_together_they_use_all_19_codes():
    scripts = [scenario.parse((PORT.data / f"{name}.SCN").read_bytes(), name) for name in NAMES]
    assert {step.code for script in scripts for step in script.steps} == set(range(1, 20))


@each_scenario
def test_no_two_unit_icons_are_near_alike(name):
    look = Look(start(name).art)
    for team in TEAMS:
        for kinds in combinations(range(1, UNIT_TYPES + 1), 2):
            one, other = (look.portrait(team, kind, 1) for kind in kinds)
            assert np.count_nonzero(one != other) >= FEWEST_UNLIKE_PIXELS, (team, kinds)
    assert not set(look.art.icons[0]) & set(look.art.icons[1])


@each_scenario
def test_every_unit_can_reach_the_enemys_leaders(name):
    state = start(name)
    for team in TEAMS:
        leaders = state.ranked(enemy_of(team), LEADER)
        assert leaders
        for leader in leaders:
            ways = reachable(state, leader.square)
            assert [unit for unit in state.team(team) if unit.square not in ways] == []


@pytest.mark.long
@each_scenario
def test_each_team_wins_30_of_100_games_and_at_most_5_reach_the_limit(name):
    command = f"match stratsys {name} --players computer,computer --games 100 --seed 1000 --json"
    match = json.loads(subprocess.check_output([sys.executable, "-m", "retro", *command.split()]))
    assert min(match["seat_wins"]) >= 30
    assert match["draws"] <= 5
