"""Views and lists of actions are cached from one action to the next, and must equal freshly made ones."""

import pytest

from games.wargame.rules import legality
from games.wargame.rules.actions import Buy, Move
from games.wargame.rules.state import FOR_SALE
from tests.games.wargame.positions import dealt, random_play


@pytest.mark.parametrize(("seats", "seed"), [(2, 0), (2, 1), (3, 2), (4, 3)])
def test_cached_views_and_lists_are_never_stale(seats, seed):
    game = dealt(3, 3, seats, seed, turns=40)
    for player in game.state.players:
        player.credits = 150
    for step, _ in enumerate(random_play(game, seed, 700)):
        fresh = game.copy()
        assert game.view(step % (seats + 1)) == fresh.view(step % (seats + 1))
        if step % 7 and not game.result:
            view, legal = fresh.view(game.to_move), game.legal_actions()
            assert legal == fresh.legal_actions()
            tried = [Buy(kind, n) for n in range(9) for kind in FOR_SALE]
            for n, zone in enumerate(view.zones):
                tried += [Move(n, slot + 1, to) for slot in range(len(zone.units)) for to in zone.neighbours]
            allowed = {action for action in tried if not legality.why_illegal(view, action)}
            assert {action for action in legal if isinstance(action, Buy | Move)} == allowed
