"""`legal_actions()` lists exactly the actions that `apply` accepts."""

import random

import pytest

import retro
from tests.games.stratsys.scenarios import ARCHER, CANNON, KING, ROCK, SCOUT, WALL, WOODS, new_game

pytestmark = pytest.mark.rule("SS-17")

CORNERS = [(1, 1), (32, 32), (1, 32), (32, 1)]
SIDE = 9
"""The armies start in a square of this side, so that many pairs are just in range or just out of it."""


def crowded_game(folder, dice, corner):
    """Start a game with both armies, some woods and some rocks scattered over one corner of the map."""
    squares = [(corner[0] + x, corner[1] + y) for x in range(SIDE) for y in range(SIDE)]
    ground = {square: dice.choice([WOODS, WOODS, ROCK]) for square in dice.sample(squares, 30)}
    dice.shuffle(squares)
    armies = [[(kind, *squares.pop()) for kind in (KING, KING, ARCHER, CANNON, SCOUT, WALL)] for _ in range(2)]
    return new_game(folder, *armies, kings=False, ground=ground)


def accepted_lines(game):
    """Try every step of every unit and every attack of one unit on another. Return the lines that `apply` accepts."""
    squares = [f"{unit['x']},{unit['y']}" for unit in game.to_dict()["units"]]
    candidates = ["skip"]
    for square in squares:
        candidates += [f"move {square} {direction}" for direction in ("north", "south", "east", "west")]
        candidates += [f"attack {square} {target}" for target in squares]
    accepted, trial = [], game.copy()
    for line in candidates:
        try:
            trial.apply(line)
        except retro.IllegalAction:
            continue
        accepted.append(line)
        trial = game.copy()
    return accepted


def assert_all_listed(game):
    assert sorted(map(str, game.legal_actions())) == sorted(accepted_lines(game))


@pytest.mark.parametrize("seed", range(4))
def test_the_listed_actions_are_the_accepted_ones_in_random_play(tmp_path, seed):
    dice = random.Random(seed)
    game = crowded_game(tmp_path, dice, CORNERS[seed])
    for _ in range(50):
        assert_all_listed(game)
        if game.result:
            break
        game.apply(dice.choice(accepted_lines(game)))


@pytest.mark.parametrize("mp", range(1, 8))
def test_they_agree_with_exactly_enough_mp_and_with_one_less(tmp_path, mp):
    units = [(kind, x, 10 + kind) for kind in (ARCHER, CANNON, SCOUT) for x in (10, 12)]
    game = new_game(tmp_path, units, [(WALL, 11, 14)], ground={(x, y): WOODS for _, x, y in units if x == 10})
    game.state.mp = mp
    assert_all_listed(game)


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)])
@pytest.mark.parametrize(("distance", "can_attack"), [(5, True), (6, False)])
def test_they_agree_when_the_nearest_enemy_is_at_the_edge_of_range(tmp_path, dx, dy, distance, can_attack):
    x, y = 20 + dx * distance, 20 + dy * distance
    enemies = [(SCOUT, x, y), (KING, x + dx, y + dy)]
    game = new_game(tmp_path, [(ARCHER, 20, 20), (KING, 1, 40)], enemies, kings=False)
    assert (f"attack 20,20 {x},{y}" in accepted_lines(game)) == can_attack
    assert_all_listed(game)


def test_another_spelling_of_a_line_is_the_listed_action(tmp_path):
    game = new_game(tmp_path)
    assert game.parse("  MOVE 01 , 1   East ") in game.legal_actions()
