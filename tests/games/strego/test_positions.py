"""What must hold in any position: the list of actions, refusals and saves."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from formats.errors import BadFile
from formats.strego import Terrain
from games.strego.rules import board
from games.strego.rules.actions import Buy, Done, Place, Resign, Return, Skip, Step, Tax
from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from games.strego.rules.state import NO_GOODS, Unit, plus
from retro.rules.game import IllegalAction
from tests.games.strego.support import at, build, city, holding, new, refused, reloaded, unit

CORNER = [(x, y) for x in range(16) for y in range(16)]


def crowded(game, dice):
    """Cities, troops and clutter in the map's corner, with sea all round to keep the lists short."""
    state, seats = game.state, range(1, game.seats + 1)
    terrain = bytearray(len(state.terrain))
    for tile in CORNER:
        terrain[at(*tile)] = dice.choice([*Terrain, Terrain.GRASS, Terrain.GRASS])
    for n, (x, y) in enumerate(dice.sample([(3, 3), (10, 3), (3, 10), (10, 10)], 3)):
        city(game, x, y, seats[n % 2] if n < 2 else 1, finished=n < 2)
        for tile in board.around(at(x, y), 2):
            terrain[tile] = Terrain.GRASS
    state.terrain = bytes(terrain)
    for x, y in dice.sample(CORNER, 70):
        what, owner = state.thing_at(at(x, y))
        if terrain[at(x, y)] < Terrain.GRASS or (what != Thing.NOTHING and dice.random() < 0.9):
            continue
        what = dice.choice([Thing.LEVELLED, Thing.LEVELLED, Thing.ROAD, Thing.WALL, Thing.CHURCH, Thing.MILL])
        owner = dice.choice(seats)
        build(game, x, y, what, 0 if what in (Thing.LEVELLED, Thing.ROAD) else owner)
        if what != Thing.WALL and dice.random() < 0.6:
            unit(game, x, y, owner, dice.choice([Good.SOLDIER, Good.KNIGHT]), dice.randint(1, 60), dice.randint(0, 30))
    return game


def wander(game, dice, actions):
    for _ in range(actions):
        if game.result is None:
            groups = [group for group in game.legal_by_verb(game.view(game.to_move)).values() if group]
            game.apply(dice.choice(dice.choice(groups)))


def check_the_list(game):
    listed, before = list(game.legal_actions()), game.state_hash()
    assert bool(listed) == (game.result is None)
    for action in listed:
        assert game.parse(str(action)) == action
        game.copy().apply(action)
    others = {Done(), Skip(), Skip(all=True), Tax(-1), Tax(100), Place(-1, 0), Step(0, 0, "north")}
    others |= {verb(good) for verb in (Buy, Return) for good in Good}
    others |= {Step(*board.xy(one.tile), way) for one in game.state.units for way in board.DIRECTIONS}
    others |= {Place(x, y) for x, y in CORNER if game.phase == "placement"}
    for action in others - set(listed):
        with pytest.raises(IllegalAction):
            game.apply(action)
    assert game.state_hash() == before
    assert reloaded(game).state == game.state


@pytest.mark.rule("SG-60", "SG-64")
@pytest.mark.parametrize("start", [*Good, "status", "movement"], ids=str)
@settings(max_examples=4)
@given(seed=st.integers(0, 2**32))
def test_listed_actions_apply_and_all_others_change_nothing(start, seed):
    dice = random.Random(f"{start} {seed}")
    game = crowded(new(dice.randint(2, 4), seed), dice)
    game.state.change_player(1, funds=dice.randint(-2000, 3000))
    if isinstance(start, Good):
        holding(game, start)
    else:
        game.state.phase = start
    view, layer = game.view(1), game.state.built
    for _ in range(2):
        check_the_list(game)
        wander(game, dice, 40)
    assert view.built == layer


def test_lines_may_be_typed_loosely():
    game = new()
    assert game.parse("  BUY  Crop Field ") == Buy(Good.CROP)
    assert (game.parse("place 3 , 4 2"), game.parse("resign")) == (Place(3, 4, 2), Resign())
    for line in ("", "buy", "buy castle", "tax -1", "tax ²", "place 1", "step 1,1 up", "tax " + "9" * 5000):
        refused(game, line, "is not buy GOOD")


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: setattr(state, "to_move", 3),
        lambda state: setattr(state, "phase", "over"),
        lambda state: setattr(state, "phase", "placement"),
        lambda state: setattr(state, "units", (Unit(1, Good.MILL, 0, 1, 0),)),
        lambda state: setattr(state, "purchases", ((Good.ROAD, 30),)),
        lambda state: setattr(state, "skipped", plus(NO_GOODS, Good.ROAD, 1)),
        lambda state: setattr(
            state, "figures", replace(state.figures, money=replace(state.figures.money, tax_divisor=0))
        ),
        lambda state: state.change_player(2, unplaced=plus(NO_GOODS, Good.MINE, 1)),
        lambda state: state.change_player(2, title=6),
        lambda state: state.change_player(1, out=True),
        lambda state: state.build(0, Thing.DISTRICT, 1, look=3),
        lambda state: state.build(state.palace, Thing.NOTHING),
    ],
)
def test_a_save_that_does_not_hang_together_is_refused(damage):
    game = new()
    damage(game.state)
    with pytest.raises(BadFile, match="damaged"):
        reloaded(game)
