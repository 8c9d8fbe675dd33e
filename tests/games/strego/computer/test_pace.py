"""How long the winner has nothing to do. Run this module for the figures of the rule sheet's "Pace"."""

from statistics import median

import pytest

import retro
from games.strego.port import PORT
from games.strego.rules.actions import Done
from retro.rules.match import Match


def idle_rounds(seed):
    """Return in how many rounds of a game of two computers the winner only ended his phases, and the last round."""
    game = retro.new_game("strego", seed=seed, seats=2)
    match = Match(game, [PORT.player("computer", seed, seat) for seat in (1, 2)])
    played, busy = set(), set()
    while game.result is None:
        turn, action = (game.to_move, game.round), match.choose()
        played.add(turn)
        if action != Done():
            busy.add(turn)
        game.apply(action)
    (winner,) = game.result.winners
    return sum(seat == winner for seat, _ in played - busy), game.round


@pytest.mark.long
@pytest.mark.rule("SG-105")
def test_the_winner_idles_at_most_five_rounds_in_the_median():
    assert median(idle_rounds(seed)[0] for seed in range(1000, 1007)) <= 5


if __name__ == "__main__":
    for name, values in zip(
        ("idle", "last round"), zip(*map(idle_rounds, range(1000, 1020)), strict=True), strict=True
    ):
        print(f"{name}: {min(values)} to {max(values)}, median {median(values)}")
