"""What holds throughout random play: the invariants, and that secrets stay secret."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.wargame.rules.actions import Buy, Claim, Defend, Done, Move, Swap
from games.wargame.rules.events import Battle, Ordered, Raised
from games.wargame.rules.state import FOR_SALE, NEUTRAL, STATS, Sighting, Unit
from retro.rules.dice import Dice
from retro.rules.game import ONLOOKER, IllegalAction
from tests.games.wargame.positions import dealt, play, position, random_play

rule = pytest.mark.rule
seeds, seat_counts = st.integers(0, 10**6), st.integers(2, 4)


@rule("WG-1", "WG-2", "WG-3", "WG-15")
@settings(max_examples=12)
@given(seeds, seat_counts, st.sampled_from(["random", "choose"]))
def test_random_play_keeps_the_invariants(seed, seats, deal):
    game = dealt(3, 3, seats, seed, deal=deal)
    for player in game.state.players:
        player.credits = 60
    for _ in random_play(game, seed, 500):
        if game.phase in ("capital", "claim"):
            continue
        for zone in game.state.zones:
            assert max(Counter(unit.owner for unit in zone.units).values(), default=0) <= 8
            stations = [("N", 7)] if zone.owner == NEUTRAL else []
            assert [(u.kind, u.strength) for u in zone.units_of(NEUTRAL)] == stations
            for unit in zone.units:
                assert 1 <= unit.strength <= STATS[unit.kind].strength
                if game.phase != "movement" or unit.owner != game.to_move:
                    assert unit.origin is None
                    assert (unit.base is None) == (unit.owner == zone.owner)
                    assert unit.owner == zone.owner or unit.kind in "GT"
        assert all(player.credits >= 0 for player in game.state.players)


def with_other_secrets(game, seat, dice):
    """Return a copy of the game in which all that a seat may not know is changed at random."""
    other = game.copy()
    state = other.state
    enemies = [n for n in range(1, game.seats + 1) if n != seat]

    def anything(owner, zone):
        kind = dice.choice(FOR_SALE)
        came_from = [dice.choice([None, *zone.neighbours]) for _ in range(2)]
        return Unit(owner, kind, dice.roll(STATS[kind].strength), *came_from, fought=bool(dice.below(2)))

    for n, zone in enumerate(state.zones):
        own = zone.owner == seat
        units = [unit for unit in zone.units if unit.owner in (seat, NEUTRAL)]
        for enemy in enemies:
            for _ in range(len(zone.units_of(enemy)) if own else dice.below(9)):
                units.insert(dice.below(len(units) + 1), anything(enemy, zone))
        state.zones[n] = replace(zone, units=tuple(units), defend=zone.defend if own else bool(dice.below(2)))
    for enemy in enemies:
        state.player(enemy).credits = dice.below(50)
        state.player(enemy).sightings = (Sighting(dice.below(len(state.zones)), 1, (anything(seat, state.zones[0]),)),)
    state.order[1:] = [n for n in range(game.seats, 0, -1) if n != state.to_move and dice.below(2)]
    dice.shuffle(state.order_of_play)
    state.dice = Dice(dice.bits())
    if state.between_turns or state.winners is not None:
        for enemy in enemies:
            restore_forces(state, enemy, game.state.standings()[enemy - 1].forces, seat)
    return other


def restore_forces(state, enemy, forces, seat):
    """Make an enemy's units plus credits equal `forces` again, changing nothing that `seat` sees (WG-8)."""
    state.player(enemy).credits = 0
    for n, zone in enumerate(state.zones):
        if zone.owner != seat and state.standings()[enemy - 1].forces > forces:
            state.zones[n] = replace(zone, units=tuple(unit for unit in zone.units if unit.owner != enemy))
    state.player(enemy).credits = forces - state.standings()[enemy - 1].forces


def outcome(game, action):
    """Return an action's refusal, or else what the player sees after it, short of a battle."""
    game, seat = game.copy(), game.to_move
    try:
        events = game.apply(action)
    except IllegalAction as refusal:
        return str(refusal)
    return None if isinstance(action, Done) else (game.seen_by(seat, events), game.view(seat))


@rule("WG-45", "WG-48")
@settings(max_examples=25)
@given(seeds, seat_counts, st.integers(0, 300))
def test_secrets_change_no_view_no_legal_action_and_no_refusal(seed, seats, actions):
    game, dice = dealt(3, 3, seats, seed), Dice.seeded(seed, "secrets")
    list(random_play(game, seed, actions))
    for seat in range(ONLOOKER, seats + 1):
        assert with_other_secrets(game, seat, dice).view(seat) == game.view(seat)
    other = with_other_secrets(game, game.to_move, dice)
    assert other.state_hash() != game.state_hash()
    assert other.legal_actions() == game.legal_actions()
    tries = [Done(), *game.legal_actions()]
    for n in range(10):
        tries += [Defend(n), Claim(n), Swap(n, 1, dice.roll(9)), Buy(dice.choice(FOR_SALE), n)]
        tries += [Move(n, dice.roll(3), to) for to in range(9)]
    for action in tries:
        assert outcome(other, action) == outcome(game, action)


@rule("WG-45")
def test_a_player_sees_totals_at_home_and_his_own_attackers_abroad():
    view = position("1:GT 2@1:GGG", "2:DD 1@0:T").view(1)
    assert [(zone.totals, [unit.kind for unit in zone.units]) for zone in view.zones] == [
        ((2, 3), ["G", "T"]),
        (None, ["T"]),
    ]


@rule("WG-45")
def test_only_its_two_sides_learn_of_a_battle():
    game = position("1*:A", "2:A", "3:G")
    events = play(game, "move 0/1 1", "done")
    told = [[type(event) for event in game.seen_by(seat, events)] for seat in range(4)]
    assert told == [[], [Ordered, Battle, Raised], [Battle], []]
    assert game.view(1).sightings == {1: Sighting(1, 1, (Unit(2, "A", 2),))}
    assert game.view(3).sightings == {}
