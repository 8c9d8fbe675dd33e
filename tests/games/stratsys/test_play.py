"""Moving, attacking, turns and victory, by the rules alone."""

import pytest

import retro
from games.stratsys.rules.actions import Resigned
from tests.games.stratsys.scenarios import (
    ARCHER,
    CANNON,
    CAPTAIN,
    FIGURES,
    KING,
    ROCK,
    SCOUT,
    WALL,
    WOODS,
    new_game,
    units_of,
)


def mp(game):
    return game.to_dict()["mp"]


def play(game, *lines):
    for line in lines:
        game.apply(line)


def assert_refused(game, line, reason):
    before = game.state_hash()
    assert line not in map(str, game.legal_actions())
    with pytest.raises(retro.IllegalAction, match=reason):
        game.apply(line)
    assert game.state_hash() == before


@pytest.mark.rule("SS-1")
@pytest.mark.parametrize(("one", "two", "winners"), [(KING, SCOUT, (1,)), (CAPTAIN, KING, (2,)), (SCOUT, SCOUT, ())])
def test_a_team_without_a_leader_has_lost_at_the_start(tmp_path, one, two, winners):
    game = new_game(tmp_path, [(one, 1, 20)], [(two, 40, 20)], kings=False)
    assert game.result.winners == winners
    assert_refused(game, "skip", "over")


@pytest.mark.rule("SS-1", "SS-12")
def test_the_game_ends_with_the_last_leader(tmp_path):
    game = new_game(tmp_path, [(KING, 5, 5)], [(KING, 6, 5), (KING, 4, 5), (SCOUT, 9, 9)], kings=False)
    game.apply("attack 5,5 6,5")
    assert game.result is None
    assert units_of(game, 2) == [(KING, 4, 5), (SCOUT, 9, 9)]
    game.apply("attack 5,5 4,5")
    assert game.result.winners == (1,)


@pytest.mark.rule("SS-2", "SS-7")
@pytest.mark.parametrize(("way", "to"), [("north", (7, 2)), ("south", (7, 4)), ("east", (8, 3)), ("west", (6, 3))])
def test_a_step_goes_one_square_in_one_of_four_directions(tmp_path, way, to):
    game = new_game(tmp_path, [(SCOUT, 7, 3)])
    game.apply(f"move 7,3 {way}")
    assert units_of(game, 1)[0] == (SCOUT, *to)


@pytest.mark.rule("SS-7")
def test_only_mp_limit_a_units_steps(tmp_path):
    game = new_game(tmp_path, [(SCOUT, 5, 5)])
    play(game, *(f"move {x},5 east" for x in range(5, 15)))
    assert units_of(game, 1)[0] == (SCOUT, 15, 5)


@pytest.mark.rule("SS-3", "SS-4")
def test_a_turn_gives_10_mp_and_5_for_each_living_commander(tmp_path):
    soldiers = [(ARCHER, 5, 5), (SCOUT, 5, 6), (WALL, 5, 7)]
    game = new_game(tmp_path, soldiers, [(CAPTAIN, 8, 5), (CAPTAIN, 30, 30), (CAPTAIN, 31, 30)])
    assert mp(game) == 10
    game.apply("skip")
    assert mp(game) == 25
    game.apply("skip")
    assert mp(game) == 10, "unspent MP lapse"
    play(game, "attack 5,5 8,5", "skip")
    assert mp(game) == 20


@pytest.mark.rule("SS-5")
@pytest.mark.parametrize(("kind", "cost", "off_rough"), [(SCOUT, 1, 2), (ARCHER, 2, 4), (CANNON, 3, 6)])
def test_a_step_costs_4_less_speed_and_double_off_rough_ground(tmp_path, kind, cost, off_rough):
    game = new_game(tmp_path, [(kind, 5, 5), (CAPTAIN, 9, 9)], ground={(6, 5): WOODS})
    game.apply("move 5,5 east")
    assert mp(game) == 15 - cost
    game.apply("move 6,5 east")
    assert mp(game) == 15 - cost - off_rough


@pytest.mark.rule("SS-2", "SS-6", "SS-13")
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move 5,7 north", "impassable"),
        ("move 5,7 east", "in the way"),
        ("move 5,7 west", "in the way"),
        ("move 1,1 north", "leave the map"),
        ("move 1,1 west", "leave the map"),
        ("move 40,9 east", "leave the map"),
        ("move 9,40 south", "leave the map"),
        ("move 4,7 north", "not yours"),
        ("move 20,20 north", "no unit"),
        ("move 0,41 north", "no unit"),
        ("move 5,7 northeast", "is not"),
        ("attack 5,7 6,7", "no enemy"),
        ("attack 5,7 5,8", "no enemy"),
        ("attack 4,7 5,7", "not yours"),
        ("", "is not"),
    ],
)
def test_an_illegal_action_changes_nothing(tmp_path, line, reason):
    ours = [(SCOUT, 5, 7), (SCOUT, 6, 7), (SCOUT, 40, 9), (SCOUT, 9, 40)]
    assert_refused(new_game(tmp_path, ours, [(SCOUT, 4, 7)], ground={(5, 6): ROCK}), line, reason)


@pytest.mark.rule("SS-5", "SS-6")
def test_a_cannon_in_woods_cannot_make_a_second_step(tmp_path):
    game = new_game(tmp_path, [(CANNON, 5, 5)], ground={(5, 5): WOODS, (6, 5): WOODS})
    game.apply("move 5,5 east")
    assert_refused(game, "move 6,5 east", "costs this unit 6 MP, and you have 4")


@pytest.mark.rule("SS-8", "SS-15")
def test_a_unit_attacks_twice_a_turn_for_2_mp_each(tmp_path):
    game = new_game(tmp_path, [(ARCHER, 5, 5), (ARCHER, 5, 8)], [(WALL, 7, 5)])
    play(game, "attack 5,5 7,5", "attack 5,5 7,5")
    assert mp(game) == 6
    game.apply("move 5,5 east")
    assert_refused(game, "attack 6,5 7,5", "only 2 times")
    play(game, "attack 5,8 7,5", "skip", "skip", "attack 6,5 7,5")
    assert mp(game) == 8


@pytest.mark.rule("SS-8")
def test_an_attack_needs_2_mp(tmp_path):
    game = new_game(tmp_path, [(ARCHER, 5, 5), (SCOUT, 1, 9)], [(WALL, 7, 5)])
    play(game, *(f"move {x},9 east" for x in range(1, 10)))
    assert_refused(game, "attack 5,5 7,5", "costs 2 MP, and you have 1")


@pytest.mark.rule("SS-9", "SS-10")
def test_range_is_a_square_and_nothing_blocks_fire(tmp_path):
    enemies = [(SCOUT, 15, 15), (SCOUT, 15, 10), (WALL, 12, 10), (SCOUT, 16, 10), (SCOUT, 10, 4)]
    game = new_game(tmp_path, [(ARCHER, 10, 10)], enemies, ground={(11, 10): ROCK, (11, 11): ROCK})
    assert_refused(game, "attack 10,10 16,10", "6 away, and this unit's range is 5")
    assert_refused(game, "attack 10,10 10,4", "Out of range")
    play(game, "attack 10,10 15,15", "attack 10,10 15,10")
    assert units_of(game, 2)[:3] == enemies[2:]


@pytest.mark.rule("SS-9", "SS-10")
def test_a_leader_is_attacked_only_from_next_to_it(tmp_path):
    game = new_game(tmp_path, [(ARCHER, 38, 39), (WALL, 40, 39)])
    assert_refused(game, "attack 38,39 40,40", "next to it")
    assert_refused(game, "attack 40,39 40,40", "range is 0")
    play(game, "move 38,39 east", "attack 39,39 40,40")
    assert game.result.winners == (1,)


@pytest.mark.rule("SS-11", "SS-12")
@pytest.mark.parametrize(
    ("attack", "least", "most"),
    # Against a defence of 5, in 1,000 shots. The margins are 3.5 standard deviations.
    [(0, 0, 0), (5, 0, 0), (6, 26, 74), (15, 445, 555), (24, 926, 974), (25, 1000, 1000), (99, 1000, 1000)],
)
def test_the_chance_to_hit_is_attack_less_defence_in_twenty(tmp_path, attack, least, most):
    figures = FIGURES.replace("30  5 2 5", f"{attack} 9 2 5")
    start = new_game(tmp_path, [(ARCHER, 5, 5)], [(SCOUT, 6, 5)], files={"TEST.UNT": figures})
    hits = 0
    for _ in range(1000):
        game = start.copy()
        game.apply("attack 5,5 6,5")
        if game.view(1).unit_at(6, 5) is None:
            hits += 1
        start.state.dice = game.state.dice
    assert least <= hits <= most


@pytest.mark.rule("SS-14")
def test_team_1_starts_and_skip_passes_the_turn(tmp_path):
    game = new_game(tmp_path)
    turns = []
    for _ in range(3):
        turns.append((game.round, game.to_move))
        game.apply("skip")
    assert turns == [(1, 1), (1, 2), (2, 1)]


@pytest.mark.rule("SS-14")
@pytest.mark.parametrize(
    ("other", "then"),
    [((CANNON, 20, 20), (2, 10)), ((SCOUT, 20, 20), (1, 2)), ((CANNON, 20, 30), (1, 2))],
    ids=["nothing", "a step", "an attack"],
)
def test_a_turn_ends_when_the_mp_left_pay_for_nothing(tmp_path, other, then):
    woods = dict.fromkeys([(5, 5), (6, 5), (7, 5)], WOODS)
    game = new_game(tmp_path, [(KING, 5, 5), other], [(KING, 40, 40), (WALL, 22, 30)], kings=False, ground=woods)
    play(game, "move 5,5 east", "move 6,5 east")
    assert (game.to_move, mp(game)) == then


@pytest.mark.rule("SS-14")
def test_a_team_that_is_walled_in_can_still_skip(tmp_path):
    game = new_game(tmp_path, ground={(1, 2): ROCK, (2, 1): ROCK})
    assert list(map(str, game.legal_actions())) == ["skip"]


@pytest.mark.rule("SS-16")
def test_the_last_round_ends_in_a_draw_and_no_turn_follows(tmp_path):
    game = new_game(tmp_path, options={"max_rounds": 2})
    play(game, "skip", "skip", "skip")
    assert game.result is None
    assert game.apply("skip") == []
    assert (game.result.winners, game.view(1).round) == ((), 2)


@pytest.mark.rule("SS-17", "SS-18")
@pytest.mark.parametrize(("lines", "loser"), [([], 1), (["skip"], 2)])
def test_the_team_that_resigns_has_lost_though_that_is_never_listed(tmp_path, lines, loser):
    game = retro.new_game("stratsys", seed=1)
    play(game, *lines)
    assert "resign" not in map(str, game.legal_actions())
    assert game.apply("resign") == [Resigned(loser)]
    game.save(tmp_path / "END.SAV")
    assert game.result.winners == retro.load_game(tmp_path / "END.SAV").result.winners == (3 - loser,)
