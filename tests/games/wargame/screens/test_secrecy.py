"""What a player may not know changes no pixel, no sound and no count of frames."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.wargame.port import PORT
from games.wargame.rules.actions import Buy, Defend, Done, Move
from games.wargame.rules.state import FOR_SALE, STATS, Unit
from games.wargame.screens import layout
from retro.rules.dice import Dice
from tests.games.wargame.screens.harness import Harness, key_zones, position, set_zone


def invaded():
    game = position(seats=3)
    _, own, foreign = key_zones(game)
    set_zone(game, own, 1, [Unit.fresh(1, "G"), Unit(2, "T", 3, base=foreign), Unit(2, "G", 1, base=foreign)])
    return game


def with_other_secrets(game, seed):
    """Return a copy of the game that differs only in what seat 1 may not know."""
    game, dice = game.copy(), Dice.seeded(seed, "secrets")
    state = game.state

    def disguised(unit):
        kind = dice.choice("GT" if unit.base is not None else FOR_SALE)
        return replace(unit, kind=kind, strength=dice.choice(range(STATS[kind].strength)) + 1)

    for n, zone in enumerate(state.zones):
        if zone.owner == 1:
            state.zones[n] = replace(zone, units=tuple(u if u.owner == 1 else disguised(u) for u in zone.units))
        elif zone.owner:
            units = tuple(disguised(Unit.fresh(zone.owner, "G")) for _ in range(dice.choice(range(9))))
            state.zones[n] = replace(zone, units=units, defend=dice.choice([False, True]))
    for player in state.players[1:]:
        player.credits = dice.choice(range(99))
    state.dice = Dice.seeded(seed, "other dice")
    return game


def look_round(harness):
    home, own, foreign = key_zones(harness.game)
    harness.pc.rclick(*harness.pixel_of(foreign, home))
    for zone in (own, foreign):
        harness.press(layout.CAPITALS[0])
        harness.pc.click(*harness.pixel_of(zone, home))
        harness.press(layout.TROOPS[0])
        harness.press(layout.TROOPS[0])
    for rect in (*layout.CAPITALS, layout.ZOOM, layout.MAIN, layout.PLAYER_INFO, layout.MAIN):
        harness.press(rect)
    for key in ("M", "F5", "X", "Tab", "Esc", "N", "R", "L"):
        harness.pc.key(key)


@pytest.mark.rule("WG-43", "WG-45")
@settings(max_examples=8)
@given(st.integers(0, 2**32))
def test_the_map_zoom_and_player_info(tmp_path, seed):
    def frames(game):
        harness = Harness.at(game, tmp_path, "human,computer,computer")
        return harness.each_frame(lambda: look_round(harness))

    game = invaded()
    other = with_other_secrets(game, seed)
    assert other.state_hash() != game.state_hash()
    shown = frames(game)
    assert len({output.picture for _, output in shown}) > 8
    assert frames(other) == shown


class QuietPlayer:
    """A computer player that gives any number of orders that nobody else can know of."""

    def __init__(self, dice):
        self.dice = dice

    def choose(self, view, breathe):
        verbs = PORT.rules.legal_by_verb(view)
        quiet = [
            action
            for group in verbs.values()
            for action in group
            if isinstance(action, Buy | Defend)
            or (isinstance(action, Move) and view.zones[action.to].owner == view.seat)
        ]
        return self.dice.choice(quiet) if quiet and self.dice.choice(range(6)) else Done()


@pytest.mark.rule("WG-45", "WG-48")
@pytest.mark.parametrize("players", ["human,computer,computer", "human,computer,human"])
@settings(max_examples=6)
@given(st.integers(0, 2**32))
def test_while_the_computer_moves(tmp_path, monkeypatch, players, seed):
    def frames(game, habits):
        monkeypatch.setitem(PORT.computers, "computer", lambda _: QuietPlayer(Dice.seeded(habits, "habits")))
        # The next turn's order of play is drawn by the dice, and is public.
        game.state.dice = Dice.seeded(1, "order")
        game.state.order = [1, 2, 3]
        harness = Harness.at(game, tmp_path, players)
        while harness.game.phase != "recruitment":
            harness.pc.click("Done")
        return harness.each_frame(lambda: harness.pc.click("Done"))

    game = position(seats=3)
    shown = frames(game.copy(), 0)
    assert len(shown) > 40
    assert frames(with_other_secrets(game, seed), seed) == shown


@pytest.mark.rule("WG-48")
@pytest.mark.parametrize("to_move", [2, 3])
def test_nothing_secret_shows_until_the_next_person_clicks(tmp_path, to_move):
    """From the start or a load with seat 2 or 3 to move, and from the end of seat 1's turn."""

    def frames(game):
        game.state.order = [to_move]
        harness = Harness.at(game, tmp_path, "human,human,human")
        waiting = harness.each_frame(
            lambda: [harness.press(r) for r in (layout.PLAYER_INFO, *layout.CAPITALS, layout.TROOPS[0])]
        )
        harness.pc.expect({2: "BLUE PLAYS", 3: "GREEN PLAYS"}[to_move])
        harness.press(layout.MAIN)
        revealed = harness.runner.output
        game.state.order = [1, to_move]
        game.state.phase = "recruitment"
        harness = Harness.at(game, tmp_path, "human,human,human")
        harness.press(layout.MAIN)
        return waiting, harness.each_frame(lambda: harness.pc.click("Done"))[1:], revealed

    one = frames(invaded())
    other = with_other_secrets(invaded(), 1)
    other.state.player(1).credits = 50
    set_zone(other, key_zones(other)[0], 1, [Unit.fresh(1, "A")])
    other = frames(other)
    assert one[:2] == other[:2]
    assert one[2] != other[2]


class Raider:
    """A computer player that sends the first unit of one zone to another, and does nothing else."""

    def __init__(self, move):
        self.moves = [move]

    def choose(self, view, breathe):
        return self.moves.pop() if self.moves else Done()


@pytest.mark.rule("WG-45", "WG-64")
def test_the_report_and_the_log_tell_nothing_of_the_others_battles(tmp_path, monkeypatch):
    def shown(defenders):
        game = position(seats=3)
        _, _, foreign = key_zones(game)
        set_zone(game, foreign, 2, [Unit.fresh(2, "T")])
        victim = next(n for n in game.state.zones[foreign].neighbours if n not in key_zones(game))
        set_zone(game, victim, 3, defenders)
        game.state.order = [2, 1]
        monkeypatch.setitem(PORT.computers, "computer", lambda _: Raider(Move(foreign, 1, victim)))
        harness = Harness.at(game, tmp_path, "human,computer,computer")
        harness.pc.expect("Blue took Green's")
        return harness.each_frame(lambda: [harness.pc.key(key) for key in ("R", "L")])

    assert shown([Unit(3, "A", 1)]) == shown([Unit(3, "T", 1), Unit(3, "A", 2)])


@pytest.mark.rule("WG-48", "WG-64")
def test_a_person_reads_only_his_own_report_and_only_after_his_click(tmp_path):
    game = position(seats=3)
    home, _, foreign = key_zones(game)
    set_zone(game, foreign, 3, [Unit(3, "A", 1)])
    harness = Harness.at(game, tmp_path, "human,human,human")
    pc = harness.pc
    harness.press(layout.MAIN)
    pc.rclick(*harness.pixel_of(foreign, home))
    pc.click("Done")
    for wanted, secret in (("Red took Green's zone", "1A"), ("lost 1A", "killed")):
        pc.click("Done")
        for key in ("R", "L"):
            pc.key(key)
            pc.expect("took", present=False)
        harness.press(layout.MAIN)
        for key in ("R", "L"):
            pc.key(key)
            pc.expect(wanted)
            pc.expect(secret, present=False)
        pc.click("Close")
        pc.click("Done")
