"""What must hold in any position: the list of actions, refusals and saves."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from formats.errors import BadFile
from games.strego.rules import board
from games.strego.rules.actions import Buy, Done, Place, Resign, Return, Skip, Step, Tax
from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from games.strego.rules.state import NO_GOODS, Unit, plus
from retro.rules.game import IllegalAction
from tests.games.strego.rules.support import (
    CORNER,
    assert_refused,
    new_game,
    play_randomly,
    populate_corner,
    reloaded,
    start_placement,
)


def check_legal_actions(game):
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
    game = populate_corner(new_game(dice.randint(2, 4), seed), dice)
    game.state.change_player(1, funds=dice.randint(-2000, 3000))
    if isinstance(start, Good):
        start_placement(game, start)
    else:
        game.state.phase = start
    view, layer = game.view(1), game.state.built
    for _ in range(2):
        check_legal_actions(game)
        play_randomly(game, dice, 40)
    assert view.built == layer


def test_lines_may_be_typed_loosely():
    game = new_game()
    assert game.parse("  BUY  Crop Field ") == Buy(Good.CROP)
    assert (game.parse("place 3 , 4 2"), game.parse("resign")) == (Place(3, 4, 2), Resign())
    for line in ("", "buy", "buy castle", "tax -1", "tax ²", "place 1", "step 1,1 up", "tax " + "9" * 5000):
        assert_refused(game, line, "is not buy GOOD")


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
    game = new_game()
    damage(game.state)
    with pytest.raises(BadFile, match="damaged"):
        reloaded(game)
