"""A user's own FIGURES.TOML."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import inspect

import retro
from games.strego.rules import economy
from games.strego.rules.board import Thing
from games.strego.rules.figures import Figures, Good
from tests.games.strego.rules.support import (
    FIGURES,
    MAP,
    add_unit,
    build,
    changed_figures,
    movement_game,
    new_game,
    next_round,
    play,
    play_randomly,
    player,
    populate_corner,
    reloaded,
    unit_at,
)


def test_figures_are_named_or_lie_beside_the_map(tmp_path):
    (tmp_path / "MY.SGM").write_bytes(MAP)
    assert player(retro.new_game("strego", tmp_path / "MY.SGM")).funds == 5000
    (tmp_path / "figures.toml").write_text(changed_figures("start = 5000", "start = 777"))
    for name in ("MY.SGM", "figures.toml"):
        game = retro.new_game("strego", tmp_path / name)
        assert (player(game).funds, reloaded(game).state.figures.money.start) == (777, 777)


@pytest.mark.parametrize("named", ["MY.SGM", "FIGURES.TOML"])
@pytest.mark.parametrize(
    ("old", "mistake", "cause"),
    [
        ("start = 5000", "start = 5,000", "write a number without commas"),
        ("start = 5000", "start = 5.000", "money.start must be a whole number from 0 to 10000000, not a number with"),
        ("interest = 35", "interest = 35%", "leave out the % sign"),
        ("tax_divisor = 10", "tax_divisor = 0", "from 1 to 10000000, not 0"),
        ("road = 1\n", "road = 0\n", "moving.road must be"),
        ("castle = 6000", "Castle = 6000", 'did you mean "castle"?'),
        (", strength = 20", "", "goods.soldier lacks strength"),
        (", strength = 300", "", "goods.wall lacks strength"),
        (", income = 1200", "", "goods.mine lacks income"),
        ("price = 30 ", "price = 30, surcharge = 5 ", "roads have no owner"),
        ("price = 150 ", "price = 150, income = 5 ", "goods.district.income would have no effect"),
        ("funds = 250000", "funds = -1", "titles.duke.funds must be"),
        ("version = 1", "version = 2", "version must be 1, not 2"),
    ],
)
def test_a_mistake_gets_file_line_and_cause(tmp_path, named, old, mistake, cause):
    (tmp_path / "MY.SGM").write_bytes(MAP)
    (tmp_path / "FIGURES.TOML").write_text(changed_figures(old, mistake))
    with pytest.raises(retro.BadFile) as caught:
        retro.new_game("strego", tmp_path / named)
    line = FIGURES[: FIGURES.index(old)].count("\n") + 1
    assert (caught.value.file, caught.value.place) == (str(tmp_path / "FIGURES.TOML"), f"line {line}")
    assert cause in caught.value.cause


def extremes(kind, dice):
    """Return the TOML for a type, with each figure at one of its limits."""
    if isinstance(kind, inspect.Metadata):
        return extremes(kind.type, dice)
    if isinstance(kind, inspect.StructType):
        return "{" + ", ".join(f"{field.name} = {extremes(field.type, dice)}" for field in kind.fields) + "}"
    return dice.choice((kind.ge, kind.le) if isinstance(kind, inspect.IntType) else kind.values)


@given(st.integers(0, 2**32))
def test_any_figures_that_are_accepted_can_be_played_and_saved(seed):
    dice = random.Random(seed)
    figures = "\n".join(f"{field.name} = {extremes(field.type, dice)}" for field in inspect.type_info(Figures).fields)
    game = populate_corner(new_game(4, seed, figures), dice)
    for _ in range(6):
        play_randomly(game, dice, 25)
        assert reloaded(game).state == game.state


def test_funds_stop_short_of_a_thousand_million():
    game = new_game(figures=changed_figures("income = 1200", "income = 10000000"))
    for x in range(120):
        build(game, x, 0, Thing.MINE, 1)
    next_round(game)
    assert player(reloaded(game)).funds == 999_999_999


def test_nothing_is_free():
    game = new_game(figures=changed_figures("price = 30 ", "price = 1 "))
    game.state.market = (80,) * 14
    assert economy.price(game.state, Good.ROAD) == 1


def test_without_wear_blows_end_with_the_move_points():
    game = movement_game(figures=changed_figures("wear = 5", "wear = 0"))
    add_unit(game, 88, 22)
    play(game, *["step 88,22 east"] * 5)
    assert (game.state.castle, unit_at(game, 88, 22).strength) == (5700, 60)
    assert [str(action) for action in game.legal_actions()] == ["done"]


@pytest.mark.rule("SG-4")
def test_the_first_turn_has_its_title_test_too():
    game = new_game(figures=changed_figures("cities = 1, funds = 10000", "cities = 0, funds = 5000"))
    play(game, "done")
    assert [one.title for one in game.state.players] == [1, 1]
