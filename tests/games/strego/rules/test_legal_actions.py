"""`legal_actions()` lists exactly what `apply` accepts, but for the two forms that the rule sheet names."""

import random

import pytest
from msgspec.structs import replace

from games.strego.rules import board, economy
from games.strego.rules.actions import Place, Resign
from games.strego.rules.figures import Good
from retro.rules.game import IllegalAction
from tests.games.strego.rules.support import new_game, play_randomly, populate_corner, start_placement

pytestmark = pytest.mark.rule("SG-33", "SG-60", "SG-64")


def candidate_lines(game):
    """Yield lines of every verb, without asking the rules which are legal. All the land is in the map's corner."""
    yield from ("done", "skip", "skip all", "resign")
    yield from (f"{verb} {good.word}" for verb in ("buy", "return") for good in Good)
    yield from (f"tax {rate}" for rate in range(102))
    for unit in game.state.units:
        x, y = board.xy(unit.tile)
        yield from (f"step {x},{y} {direction}" for direction in ("north", "east", "south", "west"))
    span = range(-1, 17) if game.phase == "placement" else [5]
    yield from (f"place {x},{y}" for x in span for y in span)
    yield from (f"place {n},{n} {look}" for n in span for look in (0, 2, 8, 9))


def accepted_actions(game):
    """Return the candidates that `apply` accepts, each tried on the position as it stands."""
    accepted, trial = set(), game.copy()
    for line in candidate_lines(game):
        try:
            trial.apply(line)
        except IllegalAction:
            continue
        accepted.add(game.parse(line))
        trial = game.copy()
    return accepted


def assert_listing_is_complete(game):
    """Compare the list with what is accepted. A placement in any look counts as the one in its first."""
    accepted = {replace(action, look=1) if isinstance(action, Place) else action for action in accepted_actions(game)}
    assert accepted - {Resign()} == set(game.legal_actions())


def random_position(seed):
    """Return a crowded game in its status phase, and the generator that made it."""
    dice = random.Random(seed)
    return populate_corner(new_game(dice.randint(2, 4), seed), dice), dice


@pytest.mark.parametrize("seed", range(3))
def test_positions_from_random_play(seed):
    game, dice = random_position(seed)
    for _ in range(8):
        if game.result is None:
            assert_listing_is_complete(game)
        play_randomly(game, dice, 9)


@pytest.mark.parametrize("good", Good, ids=lambda good: good.word)
def test_every_site_of_each_good(good):
    game, _ = random_position(int(good))
    assert_listing_is_complete(start_placement(game, good))


@pytest.mark.parametrize("good", Good, ids=lambda good: good.word)
def test_exactly_enough_credit_and_one_gold_too_little(good):
    game, _ = random_position(1)
    enough = economy.price(game.state, good) - 2000
    for funds in (enough, enough - 1):
        game.state.change_player(1, funds=funds)
        assert_listing_is_complete(game)
        assert (game.parse(f"buy {good.word}") in game.legal_actions()) == (funds == enough)


@pytest.mark.parametrize("mp", [0, 1, 4, 5, 9, 10, 19, 20])
def test_exactly_enough_mp_and_one_too_few(mp):
    for seed in range(3):
        game, _ = random_position(seed)
        game.state.phase = "movement"
        game.state.units = tuple(replace(unit, mp=mp) for unit in game.state.units)
        assert_listing_is_complete(game)
