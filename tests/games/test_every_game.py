"""What every installed game's rules must keep to. It knows no game, so a new one is tested by being installed."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import retro
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import RandomPlayer, do_nothing
from retro.runtime import catalogue

GAMES = [name for name in catalogue.names() if catalogue.port(name).game]
SEEDS = st.integers(0, 2**64 - 1)
every_game = pytest.mark.parametrize("name", GAMES)


def lines(game):
    return [str(action) for action in game.legal_actions()]


def any_action(game, dice):
    """Half the time any action at all, and else any verb, so that both long turns and many turns occur."""
    if dice.below(2):
        return dice.choice(game.legal_actions())
    return RandomPlayer(game.legal_by_verb, dice).choose(game.view(game.to_move), do_nothing)


def warmed_up(name, seed, seats, actions):
    """A game that the computer has played for a while, since random play rarely comes to blows."""
    port, game = catalogue.port(name), retro.new_game(name, seed=seed, seats=seats)
    table = Match(game, [port.player("computer", seed, seat) for seat in range(1, seats + 1)])
    for _ in range(actions):
        if game.result is None:
            game.apply(table.choose())
    return game


@pytest.mark.long
@every_game
@settings(max_examples=15)
@given(
    seed=SEEDS,
    warm_up=st.sampled_from([0, 0, 120]),
    detours=st.lists(st.sampled_from(["none", "copy", "save", "explore"]), min_size=4, max_size=10),
    data=st.data(),
)
def test_copies_saves_and_loads_change_nothing(name, tmp_path, seed, warm_up, detours, data):
    seats = data.draw(st.sampled_from(catalogue.port(name).rules.seat_counts))
    straight = warmed_up(name, seed, seats, warm_up)
    roundabout, dice = straight.copy(), Dice(seed)
    for detour in detours:
        if detour == "copy":
            roundabout = roundabout.copy()
        elif detour == "save":
            roundabout.save(tmp_path / "GAME.SAV")
            roundabout = retro.load_game(tmp_path / "GAME.SAV")
        elif detour == "explore":
            other = roundabout.copy()
            for _ in range(10):
                if other.result is None:
                    other.apply(any_action(other, dice))
        assert roundabout.to_dict() == straight.to_dict() == json.loads(json.dumps(straight.to_dict()))
        assert lines(roundabout) == lines(straight)
        assert len(set(lines(straight))) == len(lines(straight))
        for _ in range(8):
            assert bool(len(straight.legal_actions())) == (straight.result is None)
            if straight.result is not None:
                return
            assert 1 <= straight.to_move <= seats
            action, view = any_action(straight, dice), straight.view(straight.to_move)
            before = repr(view)
            assert straight.parse(str(action)) == action
            assert straight.apply(action) == roundabout.apply(str(action))
            assert straight.state_hash() == roundabout.state_hash()
            assert straight.result == roundabout.result
            assert repr(view) == before


@every_game
@settings(max_examples=10)
@given(seed=SEEDS, noise=st.lists(st.text(max_size=20), max_size=5))
def test_a_refused_action_changes_nothing(name, seed, noise):
    game, dice, earlier = retro.new_game(name, seed=seed), Dice(seed), list(noise)
    refused = 0
    for _ in range(30):
        for line in ["no such action", *earlier[-8:]]:
            trial = game.copy()
            try:
                trial.apply(line)
            except retro.IllegalAction as refusal:
                refused += bool(str(refusal))
                assert trial.state_hash() == game.state_hash()
                assert line not in lines(game)
        if game.result is None:
            action = any_action(game, dice)
            earlier.append(str(action))
            game.apply(action)
    assert refused >= 30


@every_game
def test_the_seed_decides_the_game(name):
    hashes = [retro.new_game(name, seed=seed).state_hash() for seed in (1, 1, 2)]
    assert hashes[0] == hashes[1] != hashes[2]


@every_game
def test_no_view_holds_the_dice(name):
    game = retro.new_game(name, seed=1)
    assert "Dice(" in repr(game.state)
    assert not any("Dice(" in repr(game.view(seat)) for seat in range(game.seats + 1))


@every_game
def test_max_rounds_ends_it_in_a_draw_that_a_save_keeps(name, tmp_path):
    game = retro.new_game(name, seed=1, options={"max_rounds": 2})
    while game.result is None:
        game.apply(game.end_of_phase())
    game.save(tmp_path / "END.SAV")
    for ended in (game, retro.load_game(tmp_path / "END.SAV")):
        assert (ended.result.winners, ended.round, len(ended.legal_actions())) == ((), 2, 0)
        with pytest.raises(retro.IllegalAction, match="over"):
            ended.apply("skip")
