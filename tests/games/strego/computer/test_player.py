"""The computer player: what it does in set positions, and the targets that it must reach over many games."""

import json
from statistics import median

import pytest
from msgspec.structs import replace

import retro
from formats.strego import WIDTH, Terrain
from games.strego.rules import board, economy
from games.strego.rules.board import TILES, Thing
from games.strego.rules.events import Out
from games.strego.rules.figures import PRINCE
from games.strego.rules.game import Strego
from games.strego.rules.setup import DATA, FIGURES_FILE
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import RandomPlayer, do_nothing
from tests.games.strego.computer.support import (
    HOME,
    Forgetful,
    add_city,
    add_knight,
    at,
    computer,
    enemies,
    grass_game,
    low_yields,
    play,
)
from tests.support import cli


@pytest.mark.parametrize(("barren", "rate"), [(50, 25), (80, 40)])
def test_it_sets_the_rate_that_brings_most(barren, rate):
    game = grass_game()
    figures = game.state.figures
    game.state.figures = replace(figures, money=replace(figures.money, barren_rate=barren))
    assert play(game, 1).players[0].tax_rate == rate


def test_it_builds_an_economy_and_then_a_city_of_mixed_districts():
    state = play(retro.new_game("strego", seed=1, seats=2), 20)
    main = state.cities(1)[0]
    assert economy.city_tax(state, main, state.players[0].tax_rate) == 1437
    assert {state.looks[tile] for tile in board.around(main, 2)} == {0, 1, 2}
    assert state.players[0].accounts.net > 2000


def test_it_takes_up_a_half_built_city_with_no_memory_of_it():
    game = low_yields(grass_game(funds=9000))
    for n, tile in enumerate(board.around(HOME, 2)):
        game.state.build(tile, *((Thing.DISTRICT, 1) if n < 10 else (Thing.LEVELLED,)))
    assert play(game, 1, Forgetful()).cities(1) == [HOME]


def test_it_repairs_a_city():
    game = grass_game(funds=2000)
    add_city(game, HOME)
    for tile in (HOME + 1, HOME + 2, HOME - 1):
        game.state.build(tile, Thing.LEVELLED)
    assert economy.city_tax(play(game, 1), HOME, 25) == 1437


def test_it_musters_against_an_intruder_and_kills_him():
    game = grass_game(funds=4000)
    add_city(game, HOME)
    for tile in range(at(5, 5), at(8, 5)):
        game.state.build(tile, Thing.MINE, 1)
    add_knight(game, HOME + 7, seat=2)
    state = play(game, 1)
    assert not enemies(state)
    assert [unit.strength for unit in state.units] == [45]


def test_a_lone_guard_does_not_throw_himself_away():
    game = grass_game()
    add_city(game, HOME)
    add_knight(game, HOME - WIDTH)
    add_knight(game, HOME + 5, seat=2)
    assert [unit.strength for unit in play(game, 1).units] == [60, 60]


@pytest.mark.parametrize(("guarded", "owner"), [(False, 1), (True, 2)])
@pytest.mark.parametrize("thing", [Thing.MINE, Thing.MAIN])
def test_it_takes_what_is_unguarded(thing, guarded, owner):
    game, prize = grass_game(), HOME + 16
    add_city(game, HOME)
    add_knight(game, HOME - WIDTH)
    add_knight(game, HOME + 3)
    if thing == Thing.MAIN:
        add_city(game, prize, seat=2)
    else:
        game.state.build(prize, thing, 2)
    if guarded:
        add_knight(game, prize - WIDTH, seat=2)
    assert play(game, 3).thing_at(prize) == (thing, owner)


def test_facilities_go_to_an_island_when_a_rival_is_near():
    game, island = grass_game(funds=3000), board.around(at(5, 5), 3)
    terrain = bytearray(game.state.terrain)
    for tile in board.around(at(5, 5), 4):
        terrain[tile] = Terrain.GRASS if tile in island else Terrain.SEA
    game.state.terrain = bytes(terrain)
    add_city(game, HOME)
    for offset in (-9, 9):
        add_city(game, HOME + offset, seat=2)
    add_knight(game, HOME - WIDTH)
    state = play(game, 1)
    built = [tile for thing in board.FACILITY_THINGS for tile in state.tiles_of(thing, 1)]
    assert built
    assert set(built) <= set(island)


def test_it_bridges_a_river_to_bring_down_the_castle():
    game = grass_game(funds=700_000)
    game.state.terrain = bytes(Terrain.RIVER if tile % WIDTH == 50 else Terrain.GRASS for tile in range(TILES))
    add_city(game, HOME)
    state = play(game, 14)
    assert any(state.terrain[tile] == Terrain.RIVER for tile in state.tiles_of(Thing.ROAD))
    assert state.castle == 0


def test_troops_that_it_cannot_pay_do_not_ruin_it():
    game = grass_game()
    for n in range(2):
        add_knight(game, at(75, 22 + n))
    state = play(game, 6)
    assert not state.units
    assert state.players[0].funds > -economy.debt_limit(state, 1)


@pytest.mark.parametrize("seed", range(4))
def test_it_is_legal_wherever_it_takes_over(seed):
    """Another player interferes with its seat, so its plan is stale and its goods are not those it bought."""
    game, dice = grass_game(funds=60_000), Dice.seeded(seed, "test")
    add_city(game, HOME)
    add_city(game, HOME + 12, seat=2)
    game.state.change_player(2, funds=60_000)
    players, random_player = [computer(1), computer(2)], RandomPlayer(Strego.legal_by_verb, dice)
    while game.result is None and game.round < 7:
        player = players[game.to_move - 1] if dice.below(12) else random_player
        game.apply(player.choose(game.view(game.to_move), do_nothing))
    assert game.round == 7


def test_the_same_dice_give_the_same_game_and_it_breathes():
    breaths = []
    games = [retro.new_game("strego", seed=3, seats=2) for _ in range(2)]
    computer().choose(games[0].view(1), lambda: breaths.append(1))
    for game in games:
        play(game, 8)
    assert breaths
    assert games[0].state_hash() == games[1].state_hash()


@pytest.mark.long
@pytest.mark.parametrize("seats", [2, 4])
def test_computers_finish_at_the_intended_pace(seats):
    first_cities, ends = [], []
    for seed in range(8):
        game = retro.new_game("strego", seed=seed, seats=seats)
        match = Match(game, [computer(seed * seats + seat) for seat in range(seats)])
        founded = {}
        while game.result is None:
            seat, round_ = game.to_move, game.round
            assert not any(isinstance(event, Out) for event in game.apply(match.choose()))
            if seat not in founded and game.state.cities(seat):
                founded[seat] = round_
        assert [game.state.players[seat - 1].title for seat in game.result.winners] == [PRINCE]
        first_cities += founded.values()
        ends.append(game.round)
    assert 12 <= median(first_cities) <= 20
    assert 35 <= median(ends) <= 50


@pytest.mark.long
def test_it_beats_random():
    outcome = cli("match", "strego", "--players", "computer,random", "--games", 100, "--seed", 1, "--json")
    assert json.loads(outcome.out)["wins"][0] >= 95


@pytest.mark.long
@pytest.mark.parametrize("seed", range(20))
def test_it_becomes_prince_against_one_who_only_passes(seed):
    game = retro.new_game("strego", seed=seed, seats=2)
    assert play(game, 300, computer(seed)).players[0].title == PRINCE


@pytest.mark.long
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("start = 5000", "start = 900000"),
        ("start = 5000", "start = 500"),
        ("wear = 5 ", "wear = 0 "),
        ("castle = 6000", "castle = 30000"),
        ("strength = 60, mp = 50", "strength = 60, mp = 4"),
        ("mountain = 20", "mountain = 99"),
        ("barren_rate = 50", "barren_rate = 1"),
        ("cities = 8", "cities = 20"),
        ("surcharge = 20", "surcharge = 0"),
        ("district = { price = 150 }", "district = { price = 1 }"),
    ],
)
def test_it_becomes_prince_with_other_figures(tmp_path, old, new):
    text = (DATA / FIGURES_FILE).read_text()
    assert old in text
    file = tmp_path / "MINE.TOML"
    file.write_text(text.replace(old, new))
    assert play(retro.new_game("strego", str(file), seed=1, seats=2), 300).players[0].title == PRINCE
