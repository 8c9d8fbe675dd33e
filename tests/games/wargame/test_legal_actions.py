"""`legal_actions()` lists all that `apply` accepts, but for the swaps that the rule sheet names."""

from itertools import product

import pytest

from retro.rules.game import IllegalAction
from tests.games.wargame.positions import dealt, play, position, random_play


def candidate_lines(game):
    """Yield every line of the rule sheet's forms, with numbers up to one past the highest that could be legal."""
    zones = range(len(game.state.zones) + 1)
    yield "done"
    for zone in zones:
        yield from (f"claim {zone}", f"defend {zone}")
        yield from (f"buy {kind} {zone}" for kind in "GTADN")
    for zone, held in enumerate(game.state.zones):
        slots = range(len(held.units) + 2)
        yield from (f"move {zone}/{slot} {to}" for slot, to in product(slots, zones))
        yield from (f"swap {zone}/{slot} {other}" for slot, other in product(slots, slots))


def accepted_lines(game):
    """Return the candidate lines that `apply` accepts, each tried on the position as it stands."""
    accepted, trial = set(), game.copy()
    for line in candidate_lines(game):
        try:
            trial.apply(line)
        except IllegalAction:
            continue
        accepted.add(line)
        trial = game.copy()
    return accepted


def is_unlisted_swap(line):
    """Return whether it is a swap other than that of a slot with the next higher one."""
    verb, *numbers = line.replace("/", " ").split()
    return verb == "swap" and int(numbers[2]) != int(numbers[1]) + 1


def check_listing(game):
    """Assert that the list is complete and has nothing twice, and return its lines."""
    listed = [str(action) for action in game.legal_actions()]
    assert sorted(listed) == sorted(line for line in accepted_lines(game) if not is_unlisted_swap(line))
    return listed


@pytest.mark.parametrize(("seats", "deal"), [(2, "random"), (3, "choose"), (4, "random")])
def test_in_random_play(seats, deal):
    game, verbs = dealt(3, 2, seats, seed=seats, deal=deal), set()
    for player in game.state.players:
        player.credits = 40
    for step, _ in enumerate(random_play(game, seats, 300)):
        if step % 5 == 0:
            verbs.update(line.split()[0] for line in check_listing(game))
    assert verbs >= {"move", "swap", "defend", "buy", "done"}
    assert ("claim" in verbs) == (deal == "choose")


@pytest.mark.rule("WG-1", "WG-32")
@pytest.mark.parametrize(
    ("credits", "kinds"), [(0, ""), (1, "G"), (2, "GT"), (3, "GT"), (4, "GTA"), (6, "GTA"), (7, "GTAD"), (8, "GTAD")]
)
def test_with_just_enough_credits_and_one_free_slot(credits, kinds):
    game = position("1:GGGGGGG", "1:GGGGGGGG", "2:G", credits=credits, phase="recruitment")
    assert [line for line in check_listing(game) if "buy" in line] == [f"buy {kind} 0" for kind in kinds]


@pytest.mark.rule("WG-2", "WG-3", "WG-13")
def test_as_the_last_slot_is_taken_kept_and_freed():
    game = position("1:GG", "1:AGGGGGG", "2:D 1@1:T")
    for line in ("move 0/1 1", "move 1/1 2", "move 1/1 0", "move 2/1 1", "move 2/1 1", "done"):
        check_listing(game)
        play(game, line)
