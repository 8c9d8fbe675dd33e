import sys
from itertools import pairwise

import pytest

from retro.bench import serving
from retro.bench.measurement import bench_file
from retro.bench.rehearsal import rehearse
from retro.runtime import catalogue

pytestmark = pytest.mark.long
GAMES = "stratsys", "wargame", "strego", "boardwarfare"


def rehearsal_of(game, clicks):
    return rehearse(bench_file(catalogue.port(game), "TABLE.TXT"), clicks)


@pytest.mark.parametrize("game", GAMES)
def test_both_seats_act_in_the_time_of_a_run(game):
    clicks = rehearsal_of(game, 21).clicks
    assert {click.seat for before, click in pairwise(clicks) if click.actions > before.actions} == {1, 2}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_clicks_really_play():
    """StratSys's script begins with a click on a ship, and one that sends it four squares."""
    result = serving.measure([rehearsal_of("stratsys", 3)], tables_a_game=2, sleeping=3, warm_up=1, seconds=3)
    assert (result.seats, result.actions, result.rehearsed_actions, result.has_played) == (4, 8, 8, True)
    assert 0 < min(result.milliseconds) <= result.percentile_95
    assert result.peak_bytes > 10**7
    assert not result._replace(actions=0).has_played
