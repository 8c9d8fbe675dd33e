"""Battles and recovery."""

from collections import Counter

import pytest

from games.wargame.rules.combat import exchange_fire
from games.wargame.rules.events import ChangedHands
from games.wargame.rules.state import NEUTRAL, STATS
from retro.rules.dice import Dice
from tests.games.wargame.positions import army, battles, owners, play, position, troops

rule = pytest.mark.rule


def fire(attackers, defenders, seed=0):
    return exchange_fire(troops(1, attackers), troops(2, defenders), Dice.seeded(seed, "test"))


@rule("WG-1")
def test_the_manuals_table():
    table = {"G": (1, 2, 2, 2), "T": (2, 3, 1, 3), "A": (4, 4, 0, 6), "D": (7, 0, 6, 9), "N": (0, 0, 6, 7)}
    assert {kind: stats[1:] for kind, stats in STATS.items()} == table


@rule("WG-21", "WG-22")
@pytest.mark.parametrize(
    ("attackers", "defenders", "shots"),
    [("G", "A", (2, 0)), ("T", "A", (3, 0)), ("AA", "D", (8, 6)), ("G", "T", (2, 1))],
)
def test_each_side_fires_its_own_number_of_shots_and_never_misses(attackers, defenders, shots):
    for seed in range(10):
        fired, one, other = fire(attackers, defenders, seed)
        if len(one) == len(attackers):
            assert (sum(s.by_attacker for s in fired), sum(not s.by_attacker for s in fired)) == shots
        for before, after, side in ((troops(1, attackers), one, False), (troops(2, defenders), other, True)):
            lost = sum(u.strength for u in before) - sum(u.strength for u in after)
            assert lost == sum(shot.by_attacker == side for shot in fired)


@rule("WG-22")
def test_a_fallen_unit_neither_shoots_nor_is_shot():
    for seed in range(20):
        left = {True: [2, 3, 2], False: [2, 2, 3]}
        for shot in fire("GTG", "GGT", seed)[0]:
            assert left[shot.by_attacker][shot.shooter] > 0
            assert left[not shot.by_attacker][shot.target] > 0
            left[not shot.by_attacker][shot.target] -= 1


@rule("WG-22")
def test_every_unit_is_as_likely_to_fire_or_be_hit():
    first = [fire("GTA", "D", seed)[0][0] for seed in range(1200)]
    shooters = Counter((shot.by_attacker, shot.shooter) for shot in first)
    targets = Counter(shot.target for shot in first if not shot.by_attacker)
    assert (len(shooters), len(targets)) == (4, 3)
    assert all(250 < count < 350 for count in shooters.values())
    assert all(70 < count < 130 for count in targets.values())


@rule("WG-20")
def test_a_player_fights_his_own_attacks_and_defences_only():
    game = position("N", "1:GG", "2:D", "1:D 2@2:G", "1:D 2@5:G", "2:D 3@6:G", "3:")
    events = play(game, "move 1/1 0", "move 1/1 2", "defend 4", "defend 1", "done")
    assert [(b.zone, b.attacker, b.defender) for b in battles(events)] == [(0, 1, NEUTRAL), (2, 1, 2), (4, 2, 1)]


@rule("WG-16")
@pytest.mark.parametrize("order", [[1, 2, 3], [3, 1, 2]])
def test_a_defence_meets_each_intruder_in_the_order_of_play(order):
    game = position("2:", "1:D 2@0:G 3@2:G", "3:")
    game.state.order_of_play = order
    assert [b.attacker for b in battles(play(game, "defend 1", "done"))] == [seat for seat in order if seat != 1]


@rule("WG-16", "WG-23")
def test_a_defence_can_lose_the_zone():
    game = position("1:", "1:A1 2@2:T", "2:")
    play(game, "defend 1", "done")
    assert owners(game) == [1, 2, 2]


@rule("WG-23")
def test_an_undecided_battle_goes_on_next_turn():
    game = position("1:T", "2:A")
    play(game, "move 0/1 1", "done")
    assert (army(game, 1), army(game, 1, 2), owners(game)) == ("T", "A3", [1, 2])
    play(game, "done", "done", "done")
    game.state.order = [1, 2]
    assert ChangedHands(1, 2, 1) in play(game, "done")
    assert (army(game, 1), owners(game)) == ("T", [1, 1])


@rule("WG-23")
def test_a_battle_ends_with_the_last_attacker():
    game = position("1:G1", "2:D")
    [battle] = battles(play(game, "move 0/1 1", "done"))
    assert [shot.by_attacker for shot in battle.shots].count(False) == 1
    assert not battle.shots[-1].by_attacker
    assert (army(game, 1), owners(game)) == ("", [1, 2])


@rule("WG-1", "WG-24")
@pytest.mark.parametrize(("garrison", "owner"), [("2:A4", 1), ("2:A", 2)])
def test_air_units_fly_home_won_or_not(garrison, owner):
    game = position("1:A", garrison, "2:G")
    play(game, "move 0/1 1", "done")
    assert (army(game, 0), army(game, 1), owners(game)[1]) == ("A", "", owner)


@rule("WG-1", "WG-15")
def test_an_empty_zone_turns_neutral_when_the_battle_begins():
    game = position("1:G", "2:", "2:G")
    play(game, "move 0/1 1")
    assert owners(game) == [1, 2, 2]
    events = play(game, "done")
    assert events[0] == ChangedHands(1, 2, NEUTRAL)
    assert events[1].defenders == troops(NEUTRAL, "N")
    assert owners(game) == [1, NEUTRAL, 2]


@rule("WG-1")
def test_a_neutral_station_is_whole_again_after_the_players_turn():
    game = position("1:AG1", "N", "2:G")
    [battle] = battles(play(game, "move 0/1 1", "done"))
    assert any(shot.by_attacker for shot in battle.shots)
    assert army(game, 1, NEUTRAL) == "N"


@rule("WG-25")
@pytest.mark.parametrize(
    ("lines", "zone", "after"),
    [
        ([], 1, "T2"),
        (["move 1/1 0"], 0, "T1"),
        (["move 1/1 0", "move 0/1 1"], 1, "T2"),
        (["move 1/1 2"], 2, "T1"),
        (["move 1/1 2", "move 2/1 1"], 1, "T2"),
        (["defend 1"], 1, "T1"),
    ],
)
def test_who_recovers(lines, zone, after):
    game = position("1:", "1:T1", "2:A5", "2:T1")
    play(game, *lines, "done")
    assert (army(game, zone), army(game, 3, 2)) == (after, "T1")


@rule("WG-25")
def test_recovery_stops_at_full_strength():
    game = position("1:GD8", "2:G")
    play(game, "done")
    assert army(game, 0) == "GD"


@rule("WG-25")
def test_a_unit_that_was_attacked_recovers_only_in_the_next_turn():
    game = position("1:A", "2:A")
    play(game, "move 0/1 1", "done", "done", "done")
    assert army(game, 1, 2) == "A2"
    play(game, "done")
    game.state.order = [2, 1]
    play(game, "done")
    assert army(game, 1, 2) == "A3"
