"""`legal_actions()` lists every action that `apply` accepts, but for the forms that the rule sheet names."""

from itertools import product

import pytest

from games.boardwarfare.rules import ground
from games.boardwarfare.rules.hexes import NEIGHBOURS, xy
from games.boardwarfare.rules.stats import AIRCRAFT, Kind
from retro.rules.game import IllegalAction
from tests.games.boardwarfare.positions import edit_stats
from tests.games.boardwarfare.test_properties import HEXES_IN_PLAY, OPTIONS, melee, playing

JOBS = ("road", "bridge", "demolish", "airfield", "fortify", "mine", "defuse")


def line(verb, *hexes):
    return " ".join([verb, *("{},{}".format(*xy(hex_)) for hex_ in hexes)])


def candidates(game):
    """Yield lines of every verb, legal or not, leaving out the forms that are accepted and unlisted."""
    view = game.view(game.to_move)
    yield from ("done", "continue")
    for verb, kind in product(("buy", "return"), Kind):
        yield f"{verb} {kind.word}"
    for unit in view.army(game.to_move):
        for verb, neighbour in product(("move", "fly"), NEIGHBOURS[unit.hex]):
            yield line(verb, unit.hex, neighbour)
        for job in JOBS:
            yield f"{line('work', unit.hex)} {job}"
        if unit.target is not None or unit.destination is not None:
            yield line("cancel", unit.hex)
        for other in view.units:
            yield line("target", unit.hex, other.hex)
        if game.phase == "air" and unit.kind in AIRCRAFT:
            for hex_ in HEXES_IN_PLAY:
                yield line("land", unit.hex, hex_)


def accepted(game):
    """Return the candidates that `apply` accepts."""
    found, trial = set(), game.copy()
    for candidate in candidates(game):
        try:
            trial.apply(candidate)
        except IllegalAction:
            continue
        found.add(candidate)
        trial = game.copy()
    return found


def with_exactly_enough(game, dice):
    """Return a copy in which the mover has just the points for some type, and each unit just the MP for some step."""
    tight = game.copy()
    state, team = tight.state, tight.to_move
    state.side(team).points = state.figures.cost(team, dice.choice(list(Kind)))
    for unit in state.army(team):
        costs = ground.entry_costs(state, state.type_of(unit))
        state.change(unit, mp=costs[dice.choice(NEIGHBOURS[unit.hex])])
    return tight


@pytest.mark.long
def test_every_accepted_action_is_listed():
    verbs = set()
    for seed, sight, zoc in OPTIONS[::4]:
        game, dice = melee(seed, sight=sight, zoc=zoc)
        # Short ranges, so that some flights use all of theirs.
        for kind in sorted(AIRCRAFT):
            edit_stats(game, kind, air=6 + dice.below(10))
        for n, action in enumerate(playing(game, dice, per_phase=2)):
            if n % 3 == 0 or game.phase in ("purchase", "verdict"):
                trial = with_exactly_enough(game, dice) if dice.below(2) else game
                listed = {str(action) for action in trial.legal_actions()}
                assert accepted(trial) == listed
                verbs |= {each.split()[0] for each in listed}
            game.apply(action)
    assert verbs == {"buy", "return", "move", "fly", "work", "target", "land", "cancel", "done", "continue"}


@pytest.mark.parametrize("missing", [0, 1])
def test_a_type_is_listed_if_the_points_just_pay_for_it(missing):
    game, _ = melee(0)
    game.state.phase = "purchase"
    game.state.side(1).points = game.state.figures.cost(1, Kind.ARMOR) - missing
    listed = {str(action) for action in game.legal_actions()}
    assert accepted(game) == listed
    assert ("buy armor" in listed) == (not missing)
