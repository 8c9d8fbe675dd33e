"""Tests of the chosen figures: a fair opening, no sure win for a swarm, and the suggested army."""

from dataclasses import replace

import pytest

import retro
from formats.boardwarfare import Terrain
from games.boardwarfare.computer import Computer
from games.boardwarfare.computer.weights import DEFAULT
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.state import TEAMS, Weather
from games.boardwarfare.rules.stats import AIRCRAFT, Kind, bundled
from games.boardwarfare.screens.battle.shop import suggest_army
from retro.rules import saves
from retro.rules.dice import Dice
from retro.rules.match import Match
from tests.games.boardwarfare.test_levels import LEVELS, player
from tests.games.boardwarfare.test_maps import MAPS
from tests.support import ROOT


def new_game(map_, seed, **options):
    return retro.new_game("boardwarfare", map_, seed=seed, players=("computer", "computer"), options=options)


def largest_share_after_turn_one(map_, level, skill):
    game = new_game(map_, 1, skill=skill, turns=1)
    game.state.weather = Weather.FAIR
    Match(game, [player(level, team) for team in TEAMS]).play_out()
    return max(map(game.state.cities.count, TEAMS)) / game.state.terrain.count(Terrain.CITY)


@pytest.mark.rule("BW-110")
def test_the_opening_is_fair_on_the_default_map():
    assert 0 < largest_share_after_turn_one("COAST", "computer", "average") <= 0.4


@pytest.mark.long
@pytest.mark.rule("BW-110")
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("map_", MAPS)
def test_no_level_holds_over_two_fifths_of_the_city_hexes_after_turn_one(map_, level):
    assert 0 < largest_share_after_turn_one(map_, level, "supreme") <= 0.4


@pytest.mark.long
def test_a_swarm_of_air_cavalry_does_not_win_with_both_colours():
    swarm = replace(DEFAULT, mix=((Kind.AIR_CAVALRY, 1),))

    def wins(seat):
        players = [Computer(Dice(team), swarm if team == seat else DEFAULT) for team in TEAMS]
        return Match(new_game("COAST", seat), players).play_out().winners == (seat,)

    assert not (wins(1) and wins(2))


@pytest.mark.rule("BW-131")
def test_the_suggested_army_has_no_aircraft_to_leave_unguarded():
    army = suggest_army(new_game("COAST", 1, aircraft=True).view(1))
    assert army
    assert AIRCRAFT.isdisjoint(army)


@pytest.mark.rule("BW-141")
def test_a_save_of_the_first_release_keeps_its_own_air_cavalry():
    save = saves.unpack((ROOT / "tests" / "samples" / "boardwarfare-1.SAV").read_bytes(), "SAVE")
    saved, ours = BoardWarfare.restore(save, "SAVE").state.figures, bundled("temperate")
    assert (saved.of(1, Kind.AIR_CAVALRY).air, saved.cost(1, Kind.AIR_CAVALRY)) == (45, 25)
    assert (ours.of(1, Kind.AIR_CAVALRY).air, ours.cost(1, Kind.AIR_CAVALRY)) == (5, 20)
