from collections import Counter

import retro
from retro.rules.dice import Dice
from retro.rules.match import Match
from retro.rules.players import RandomPlayer, do_nothing


def test_random_picks_a_verb_first():
    player = RandomPlayer(lambda view: {"place": range(1000), "none": [], "end": ["end"]}, Dice(1))
    counts = Counter(player.choose(None, do_nothing) == "end" for _ in range(1000))
    assert 440 < counts[True] < 560


def test_a_phase_is_ended_after_1000_actions():
    class Ditherer:
        def choose(self, view, breathe):
            return "dither"

    table = Match(retro.new_game("stratsys", seed=1), [Ditherer(), Ditherer()])
    assert [str(table.choose()) for _ in range(1001)] == ["dither"] * 1000 + ["skip"]
    table.game.apply("skip")
    assert table.choose() == "dither"


def test_only_a_table_without_a_person_gets_a_round_limit():
    player = RandomPlayer(None, Dice(1))
    for players, limit in (([None, player], None), ([player, player], 300)):
        game = retro.new_game("stratsys", seed=1)
        game.max_rounds = None
        assert Match(game, players).game.max_rounds == limit


def test_a_ruin_in_the_round_after_the_last_does_not_count():
    for limit, winners in ((2, (2,)), (1, ())):
        game = retro.new_game("strego", seed=1, options={"max_rounds": limit})
        for line in ["buy district"] * 46 + ["done", "skip all", "done"]:
            game.apply(line)
        assert game.result.winners == winners
