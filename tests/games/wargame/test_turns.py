"""Setting up, turns, money and the end."""

from collections import Counter

import pytest

from formats.errors import BadFile
from games.wargame.rules.events import Eliminated, Raised, RoundEnded, TurnBegan
from games.wargame.rules.game import WarGame
from games.wargame.rules.state import NEUTRAL
from retro.rules.game import ONLOOKER, IllegalAction
from tests.games.wargame.positions import army, dealt, owners, play, position, random_play, steps_between

rule = pytest.mark.rule


@rule("WG-4")
def test_by_default_a_game_has_thirty_turns_and_a_tie_is_a_draw():
    game = dealt()
    assert list(WarGame.seat_counts) == [2, 3, 4]
    play(game, *["done"] * (30 * 4 - 1))
    assert (game.result, game.state.victory) == (None, "zones")
    assert play(game, "done") == [RoundEnded(0)]
    assert game.result.winners == ()


@rule("WG-4")
def test_a_map_needs_a_zone_for_each_player():
    with pytest.raises(BadFile, match="too few for 4 players"):
        dealt(3, 1, seats=4)


@rule("WG-5")
@pytest.mark.parametrize(("seats", "share"), [(2, 18), (3, 12), (4, 9)])
def test_the_deal(seats, share):
    game = dealt(8, 6, seats)
    assert Counter(owners(game)) == {NEUTRAL: 12} | dict.fromkeys(range(1, seats + 1), share)
    capitals = game.view(1).capitals
    assert [owners(game)[zone] for zone in capitals] == list(range(1, seats + 1))
    for n, owner in enumerate(owners(game)):
        if owner == NEUTRAL:
            assert army(game, n, owner) == "N"
        else:
            assert army(game, n, owner) == "DG"
    assert owners(game) != owners(dealt(8, 6, seats, seed=1))


@rule("WG-5")
def test_capitals_lie_far_apart():
    # Two zones drawn blindly on this grid are 4.7 steps apart on average.
    games = [dealt(8, 6, seed=seed) for seed in range(10)]
    assert min(steps_between(game, *game.view(1).capitals) for game in games) >= 6


@rule("WG-6")
def test_each_turn_has_its_own_order_and_each_player_his_phases():
    game, orders = dealt(seats=3, turns=99), set()
    for _ in range(80):
        seen = []
        for _ in range(6):
            seen.append((game.to_move, game.phase))
            play(game, "done")
        order = tuple(seat for seat, _ in seen[::2])
        assert sorted(order) == [1, 2, 3]
        assert seen == [(seat, phase) for seat in order for phase in ("movement", "recruitment")]
        orders.add(order)
    assert len(orders) == 6


@rule("WG-7")
def test_the_chance_to_save_lasts_from_turns_left_to_the_next_action():
    game = position("1:G", "2:G", turns=5)
    for _ in range(3):
        play(game, "done")
        assert not game.view(1).between_turns
    assert play(game, "done") == [RoundEnded(4), TurnBegan(game.to_move)]
    assert game.view(1).between_turns
    play(game, f"defend {game.to_move - 1}")
    assert not game.view(1).between_turns


@rule("WG-7")
def test_a_save_holds_its_map_and_plays_on_alike():
    game = dealt(seats=3)
    list(random_play(game, 0, 150))
    loaded = WarGame.restore(game.to_save(), "WAR_GAME.GAM")
    assert loaded.state == game.state
    assert list(random_play(loaded, 1, 100)) == list(random_play(game, 1, 100))


@rule("WG-7")
def test_a_save_that_does_not_fit_its_map_is_refused():
    game = dealt()
    game.state.art = dealt(2, 2).state.art
    with pytest.raises(BadFile, match="not on the map"):
        WarGame.restore(game.to_save(), "WAR_GAME.GAM")


@rule("WG-8")
@pytest.mark.parametrize(("victory", "winner"), [("zones", 1), ("forces", 2)])
def test_the_agreed_ranking_decides(victory, winner):
    game = position("1*:D", "1:", "2*:GGGG", turns=1, victory=victory, credits=1)
    play(game, *["done"] * 4)
    assert game.view(ONLOOKER).standings == ((1, 2, 1 + 1 + 2), (2, 1, 4 + 1))
    assert game.result.winners == (winner,)


@rule("WG-8", "WG-45")
def test_a_view_has_the_standings_only_while_the_game_can_be_saved():
    game = position("1*:D", "2*:GG")
    for _ in range(4):
        assert [game.view(seat).standings for seat in range(3)] == [()] * 3
        play(game, "done")
    assert [game.view(seat).standings for seat in range(3)] == [((1, 1, 1 + 1), (2, 1, 2 + 1))] * 3
    play(game, f"defend {game.to_move - 1}")
    assert [game.view(seat).standings for seat in range(3)] == [()] * 3


@rule("WG-8")
def test_a_view_has_the_standings_when_max_rounds_ends_the_game():
    game = position("1*:D", "2*:GG", max_rounds=1)
    play(game, *["done"] * 4)
    assert game.result.winners == ()
    assert game.view(ONLOOKER).standings == ((1, 1, 1 + 1), (2, 1, 2 + 1))


@rule("WG-9")
def test_the_last_player_left_wins_at_once():
    game = position("1:T", "2:A1", "N")
    assert Eliminated(2) in play(game, "move 0/1 1", "done")
    assert game.result.winners == (1,)
    assert game.legal_actions() == []


@rule("WG-9")
@pytest.mark.parametrize(("last", "to_move"), [("3:D", 3), ("3:D 2@1:G", 2)])
def test_a_player_is_out_only_with_no_zone_and_no_unit(last, to_move):
    game = position("1:T", "2:A1", last)
    play(game, "move 0/1 1", "done", "done")
    assert (game.result, game.to_move) == (None, to_move)


@rule("WG-30", "WG-31")
def test_income_is_a_credit_a_zone_after_combat_and_is_kept():
    game = position("1*:", "1:T", "2:A1", "2*:G", credits=5)
    assert play(game, "move 1/1 2", "done")[-1] == Raised(1, 3)
    play(game, "done")
    assert game.view(1).credits == 8


@rule("WG-30")
@pytest.mark.parametrize(("lines", "credits"), [([], 5), (["move 0/1 1"], 7)])
def test_no_income_until_the_capital_is_taken_back(lines, credits):
    game = position("1:T", "2:A1", "2*:G", credits=5)
    game.state.player(1).capital = 1
    play(game, *lines, "done")
    assert game.view(1).credits == credits


@rule("WG-1", "WG-32")
def test_units_are_bought_at_full_strength_even_under_attack():
    game = position("1:G1 2@1:G", "2:G", credits=15, phase="recruitment")
    play(game, "buy G 0", "buy T 0", "buy A 0", "buy D 0")
    assert (army(game, 0), game.view(1).credits) == ("G1GTAD", 1)


@rule("WG-2", "WG-6", "WG-32")
@pytest.mark.parametrize(
    ("line", "reason"),
    [("buy G 0", "full"), ("buy G 2", "not yours"), ("buy A 1", "costs 4"), ("move 0/1 1", "while recruiting")],
)
def test_what_recruitment_refuses(line, reason):
    game = position("1:GGGGGGGG", "1:", "2:D 1@1:G", credits=3, phase="recruitment")
    with pytest.raises(IllegalAction, match=reason):
        game.apply(line)
    assert {str(action) for action in game.legal_actions() if "buy" in str(action)} == {"buy G 1", "buy T 1"}


@rule("WG-51")
def test_the_zone_distributor():
    game = dealt(8, 1, deal="choose")
    a, b = game.to_move, 3 - game.to_move
    seen = []
    for zone in range(6):
        seen.append((game.to_move, game.phase))
        with pytest.raises(IllegalAction, match="Choose your"):
            game.apply("done")
        play(game, f"claim {zone}")
        if zone == 0:
            with pytest.raises(IllegalAction, match="taken"):
                game.apply("claim 0")
    assert seen == [(a, "capital"), (b, "capital"), (b, "claim"), (a, "claim"), (a, "claim"), (b, "claim")]
    assert owners(game) == [a, b, b, a, a, b, NEUTRAL, NEUTRAL]
    assert [army(game, n, owner) for n, owner in enumerate(owners(game))] == [*["DG"] * 6, "N", "N"]
    assert (game.phase, game.round, game.view(a).capitals[a - 1]) == ("movement", 1, 0)
