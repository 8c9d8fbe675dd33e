"""The bot and the environment of examples/bots."""

import runpy

import pytest

import retro
from tests.support import ROOT

pytestmark = pytest.mark.long
FOLDER = ROOT / "examples" / "bots"


def test_the_ambush_beats_the_easy_computer():
    result = retro.match("stratsys", [f"bot:{FOLDER / 'ambush.py'}", "computer:easy"], games=6, seed=1)
    assert (result.forfeits, result.wins[0] > 3) == ([], True)


@pytest.fixture
def env():
    pytest.importorskip("pettingzoo", reason="it comes with the long extra")
    return runpy.run_path(str(FOLDER / "stratsys_env.py"))["env"]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_environment_passes_pettingzoos_own_tests(env):
    from pettingzoo.test import api_test, seed_test

    api_test(env(max_rounds=5), num_cycles=200)
    seed_test(lambda: env(max_rounds=5), num_cycles=50)


def test_the_environment_masks_just_the_legal_actions_and_truncates_at_the_limit(env):
    played = env(max_rounds=1)
    played.reset(seed=1)
    assert played.observe("team_1")["action_mask"].sum() == len(played.game.legal_actions())
    assert played.observe("team_2")["action_mask"].sum() == 0
    played.step(0)
    played.step(0)
    assert played.last()[1:4] == (0, False, True)


def test_the_environment_rewards_the_winner(env):
    played, hard = env(), retro.player("stratsys", "computer:hard", seed=1)
    played.reset(seed=1)
    while played.game.result is None:
        line = str(hard.choose(played.game.view(1))) if played.game.to_move == 1 else "skip"
        played.step({line: number for number, line in played._legal_lines().items()}[line])
    assert (played.rewards, played.terminations["team_2"]) == ({"team_1": 1, "team_2": -1}, True)
