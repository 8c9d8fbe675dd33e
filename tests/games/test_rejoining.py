"""A PC that joins a game in the middle of its seat's phase."""

import pytest

from retro.rules.players import do_nothing
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from tests.games.seats import Seats


@pytest.mark.parametrize("name", ["stratsys", "strego", "boardwarfare"])
def test_it_can_take_back_what_was_done_before_it_joined(name):
    match = Seats.new(name, max_rounds=3).match
    game = match.game
    players = {seat: catalogue.port(name).player("computer:easy", 1, seat) for seat in (1, 2)}
    while not match.undoable(game.to_move):
        match.submit(game.to_move, players[game.to_move].choose(game.view(game.to_move), do_nothing))
    done = len(match.log)
    pc = Driver(LiveRun.joining(match, [game.to_move]))
    pc.key("u")
    assert len(match.log) < done
