"""The computer player: its behaviour in small positions, and its results in whole games."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from msgspec.structs import replace

from formats.files import Folder
from formats.stratsys.scenario import MAP_SIDE, UNIT_TYPES
from games.stratsys.computer import Computer
from games.stratsys.computer.areas import held_by, squares
from games.stratsys.computer.chart import Chart
from games.stratsys.rules import play
from games.stratsys.rules.actions import Action, Attack, Event, Fired, Moved, Skip
from games.stratsys.rules.game import StratSys
from games.stratsys.rules.state import (
    ATTACK_MP,
    IMPASSABLE,
    LEADER,
    MAX_UNITS,
    OPEN,
    ROUGH,
    TEAMS,
    Figures,
    Square,
    Unit,
    View,
    enemy_of,
)
from retro.rules.dice import Dice
from retro.rules.game import Setup
from retro.rules.match import Match
from retro.rules.players import AnyPlayer, Breathe, RandomPlayer, do_nothing
from tests.games.stratsys.rusher import Rusher

DATA = Path(__file__).parents[3] / "games" / "stratsys" / "data"
SIDE = range(1, MAP_SIDE + 1)

KING, KNIGHT, ARCHER, WALL, CANNON, SCOUT = range(1, 7)
FIGURES = (
    Figures(attack=0, defence=10, speed=1, range=1, rank=1),
    Figures(attack=30, defence=5, speed=2, range=1, rank=3),
    Figures(attack=25, defence=5, speed=2, range=5, rank=3),
    Figures(attack=30, defence=30, speed=3, range=0, rank=3),
    Figures(attack=20, defence=5, speed=1, range=6, rank=3),
    Figures(attack=10, defence=5, speed=3, range=1, rank=3),
)
"""A knight always hits a king and a scout never does. A wall cannot fire, and nothing can hit it."""

Placed = list[tuple[int, int, int]]
Maker = Callable[[Dice], AnyPlayer]


@cache
def _ocean() -> StratSys:
    return StratSys.new(Setup("OCEAN1.SCN", True, 0, 2), Folder(DATA))


def ocean(seed: int) -> StratSys:
    game = _ocean().copy()
    game.state.dice = Dice.seeded(seed, "rules")
    return game


def position(
    ours: Placed,
    theirs: Placed,
    rocks: Iterable[Square] = (),
    rough: Iterable[Square] = (),
    figures: tuple[tuple[Figures, ...], ...] = (FIGURES, FIGURES),
) -> StratSys:
    """Team 1, which is to move, has `ours`."""
    game = ocean(0)
    state = game.state
    kinds = dict.fromkeys(rough, ROUGH) | dict.fromkeys(rocks, IMPASSABLE)
    state.ground = bytes(kinds.get((x, y), OPEN) for y in SIDE for x in SIDE)
    state.figures = figures
    state.units = (*(Unit(1, *unit) for unit in ours), *(Unit(2, *unit) for unit in theirs))
    state.mp = play.allowance(state, 1)
    return game


def any_scenario(seed: int, count: int) -> StratSys:
    """Ground, figures and places all come from the dice, and units may stand on rocks."""
    dice = Dice(seed)
    places = list(product(SIDE, SIDE))
    dice.shuffle(places)
    teams = [[(dice.roll(UNIT_TYPES) if n else KING, *places.pop()) for n in range(count)] for _ in TEAMS]
    figures = tuple(
        tuple(
            Figures(dice.below(30), dice.below(15), dice.roll(3), dice.below(7), dice.roll(6) if n else LEADER)
            for n in range(UNIT_TYPES)
        )
        for _ in TEAMS
    )
    rocks, rough = ([(dice.choice(SIDE), dice.choice(SIDE)) for _ in range(dice.below(600))] for _ in "12")
    return position(teams[0], teams[1], rocks, rough, figures)


class Idler:
    def choose(self, view: View, breathe: Breathe) -> Action:
        return Skip()


class Runaway:
    """Takes its leader as far from the nearest enemy as it can."""

    def choose(self, view: View, breathe: Breathe) -> Action:
        def lead(x: int, y: int) -> int:
            return min(abs(foe.x - x) + abs(foe.y - y) for foe in view.team(enemy_of(view.to_move)))

        moves = [move for move in play.moves(view) if lead(*move.to) > lead(move.x, move.y)]
        return moves[0] if moves else Skip()


def random_player(dice: Dice) -> AnyPlayer:
    return RandomPlayer(StratSys.legal_by_verb, dice)


def one_turn(game: StratSys) -> list[Event]:
    computer, team = Computer(Dice(1)), game.to_move
    events: list[Event] = []
    while game.result is None and game.to_move == team:
        events += game.apply(computer.choose(game.view(team), do_nothing))
    return events


def wins_within(rounds: int, game: StratSys, enemy: AnyPlayer | None = None) -> bool:
    game.max_rounds = rounds
    Match(game, [Computer(Dice(1)), enemy or Idler()]).play_out()
    return game.state.winners == (1,)


def leader_can_be_attacked(game: StratSys) -> bool:
    """By team 2, without clearing a way first."""
    state = game.state
    return any(
        play.chance(state, foe, leader) and play.in_range(state, replace(foe, x=x, y=y), leader)
        for leader in state.ranked(1, LEADER)
        for foe in state.team(2)
        for x, y in play.reach(state, foe, play.allowance(state, 2) - ATTACK_MP)
    )


def played(seed: int, enemy: Maker) -> tuple[StratSys, int]:
    """A finished game of OCEAN1, and the computer's seat in it."""
    game, seat = ocean(seed), 1 + seed % 2
    players = [(Computer if team == seat else enemy)(Dice.seeded(seed, f"seat {team}")) for team in TEAMS]
    Match(game, players).play_out()
    return game, seat


def wins(games: int, enemy: Maker) -> int:
    return sum(game.state.winners == (seat,) for game, seat in (played(n, enemy) for n in range(games)))


@pytest.mark.parametrize("seed", range(5))
def test_the_chart_agrees_with_the_rules(seed: int) -> None:
    state = any_scenario(seed, 30).state
    chart = Chart(state)
    for unit in state.units:
        pace = play.step_cost(state, unit, unit.square) // chart.steps_off(unit.square)
        rings = chart.outward(unit.square, held_by(state.units), 20 // pace)
        costs = {square: steps * pace for steps, ring in enumerate(rings) for square in squares(ring)}
        assert costs == play.reach(state, unit, 20)


def test_spends_a_whole_turn_on_a_winning_attack_rather_than_take_easy_shots() -> None:
    game = position(
        [(KING, 1, 1), (KNIGHT, 25, 20), (ARCHER, 10, 30)], [(KING, 30, 20), (SCOUT, 12, 30), (SCOUT, 13, 30)]
    )
    assert wins_within(1, game)


def test_wins_rather_than_saves_its_leader() -> None:
    assert wins_within(1, position([(KING, 5, 5), (KNIGHT, 25, 20)], [(KING, 30, 20), (KNIGHT, 6, 5)]))


def test_shoots_a_way_through_the_escort() -> None:
    escort = [(SCOUT, 39, 40), (SCOUT, 39, 39), (SCOUT, 40, 39)]
    assert wins_within(2, position([(KING, 1, 1), (KNIGHT, 36, 40)], [(KING, 40, 40), *escort]))


def test_shoots_the_raider_first() -> None:
    game = position([(KING, 5, 5), (ARCHER, 8, 8)], [(KING, 40, 40), (CANNON, 12, 12), (KNIGHT, 10, 5)])
    assert next(e for e in one_turn(game) if isinstance(e, Fired)).target.type == KNIGHT


def test_its_leader_evades() -> None:
    game = position([(KING, 10, 10)], [(KING, 40, 40), (KNIGHT, 14, 10)])
    assert leader_can_be_attacked(game)
    one_turn(game)
    assert not leader_can_be_attacked(game)


def test_its_leader_ignores_an_enemy_that_cannot_hit_it() -> None:
    game = position([(KING, 10, 10)], [(KING, 40, 40), (SCOUT, 11, 10)])
    assert not any(isinstance(event, Moved) for event in one_turn(game))


def test_closes_a_screen_round_a_cornered_leader() -> None:
    game = position([(KING, 1, 1), (WALL, 1, 4), (WALL, 2, 4), (WALL, 3, 3)], [(KING, 40, 40), (KNIGHT, 3, 1)])
    one_turn(game)
    assert not leader_can_be_attacked(game)


def test_blocks_a_strait() -> None:
    rocks = [(x, 2) for x in range(1, 4)] + [(x, 3) for x in range(1, 4)]
    game = position([(KING, 1, 1), (WALL, 4, 6)], [(KING, 40, 40), (KNIGHT, 5, 1)], rocks)
    assert leader_can_be_attacked(game)
    one_turn(game)
    assert not leader_can_be_attacked(game)


def test_finds_the_way_out_of_a_bay() -> None:
    bay = [(20, y) for y in range(10, 31)] + [(x, y) for x in range(12, 20) for y in (10, 30)]
    assert wins_within(14, position([(KING, 1, 1), (KNIGHT, 19, 20)], [(KING, 22, 20)], bay))


def test_goes_round_an_enemy_that_it_cannot_hit() -> None:
    rocks = [(20, y) for y in SIDE if y not in (20, 30)]
    game = position([(KING, 1, 1), (KNIGHT, 18, 20)], [(KING, 24, 20), (WALL, 20, 20)], rocks)
    assert wins_within(7, game)


@pytest.mark.parametrize("blocker", [WALL, KING, SCOUT])
def test_makes_way_in_a_channel(blocker: int) -> None:
    rocks = [(x, y) for x in range(15, 25) for y in SIDE if y != 20]
    game = position([(KING, 1, 1), (KNIGHT, 10, 20), (blocker, 17, 20)], [(KING, 35, 20)], rocks)
    assert wins_within(15, game)


def test_sends_the_one_type_that_can_hit_the_leader() -> None:
    scouts = [(SCOUT, 30, y) for y in range(15, 25)]
    assert wins_within(10, position([(KING, 1, 1), (KNIGHT, 2, 20), *scouts], [(KING, 35, 20)]))


@pytest.mark.parametrize("hunter", [KNIGHT, CANNON])
def test_hunts_down_a_fleeing_leader(hunter: int) -> None:
    assert wins_within(40, position([(KING, 1, 1), (hunter, 5, 5)], [(KING, 20, 20)]), Runaway())


def test_sinks_every_leader() -> None:
    kings = [(KING, 30, y) for y in range(5, 40, 7)]
    assert wins_within(20, position([(KING, 1, 1), (KNIGHT, 20, 5)], kings))


def test_its_leader_attacks_when_nobody_else_can() -> None:
    armed = (replace(FIGURES[0], attack=30), *FIGURES[1:])
    assert wins_within(20, position([(KING, 1, 1), (SCOUT, 2, 2)], [(KING, 20, 20)], figures=(armed, FIGURES)))


def test_fires_over_a_wall_and_then_rests() -> None:
    game = position([(KING, 1, 1), (ARCHER, 5, 20)], [(KING, 35, 20), (SCOUT, 23, 5)], [(20, y) for y in SIDE])
    assert not wins_within(10, game)
    assert [unit.type for unit in game.state.team(2)] == [KING]
    assert Computer(Dice(1)).choose(game.view(1), do_nothing) == Skip()


def test_three_units_in_far_corners_fight_it_out() -> None:
    game = position(
        [(KING, 1, 1), (CANNON, 2, 1), (KNIGHT, 1, 2)], [(KING, 40, 40), (CANNON, 39, 40), (KNIGHT, 40, 39)]
    )
    Match(game, [Computer(Dice(1)), Computer(Dice(2))]).play_out()
    assert game.state.winners


@pytest.mark.parametrize(("count", "rounds"), [(1, 15), (3, 15), (20, 6), (MAX_UNITS, 2)])
@pytest.mark.parametrize("seed", range(4))
def test_is_legal_in_any_scenario(seed: int, count: int, rounds: int) -> None:
    game = any_scenario(seed, count)
    game.max_rounds = rounds
    Match(game, [Computer(Dice(1)), Computer(Dice(2))]).play_out()


def test_drops_its_plan_when_the_game_is_not_as_it_left_it() -> None:
    computer, dice = Computer(Dice(1)), Dice(2)
    games = [ocean(1), ocean(2), any_scenario(1, 10)]
    for _ in range(300):
        game = dice.choice(games)
        if game.result is None:
            player = dice.choice([computer, computer, random_player(dice)])
            game.apply(player.choose(game.view(game.to_move), do_nothing))


def test_takes_up_a_turn_in_the_middle() -> None:
    game = position([(KING, 1, 1), (KNIGHT, 29, 20), (ARCHER, 31, 20)], [(KING, 30, 20)])
    game.state.units = tuple(replace(u, attacks=2) if u.type == KNIGHT else u for u in game.state.units)
    game.state.mp = ATTACK_MP
    assert Computer(Dice(1)).choose(game.view(1), do_nothing) == Attack(31, 20, 30, 20)


def test_breathes() -> None:
    breaths = []
    Computer(Dice(1)).choose(ocean(1).view(1), lambda: breaths.append(1))
    assert breaths


def test_seldom_steps_back_to_where_it_came_from() -> None:
    game = ocean(1)
    table = Match(game, [Computer(Dice(1)), Computer(Dice(2))])
    tracks: dict[Square, list[Square]] = {unit.square: [unit.square] for unit in game.state.units}
    steps = back = 0
    while game.result is None:
        event = game.apply(table.choose())[0]
        if isinstance(event, Moved):
            track = tracks[event.to] = [*tracks.pop(event.unit.square), event.to]
            steps += 1
            back += track[-3:-2] == [event.to]
    assert back * 20 < steps


def test_the_seed_decides_the_game() -> None:
    first, again, other = (played(seed, Computer)[0].state.units for seed in (1, 1, 3))
    assert first == again != other


@pytest.mark.parametrize("enemy", [random_player, Rusher])
def test_wins_a_few_games(enemy: Maker) -> None:
    assert wins(4, enemy) == 4


def test_ocean1_is_the_same_from_both_sides() -> None:
    state = ocean(0).state
    turned = {Unit(2, unit.type, MAP_SIDE + 1 - unit.x, MAP_SIDE + 1 - unit.y) for unit in state.team(1)}
    assert turned == set(state.team(2))
    assert state.ground == state.ground[::-1]


def test_nothing_can_sink_a_carrier_at_anchor_in_two_rounds() -> None:
    state = ocean(0).state
    [carrier] = state.ranked(2, LEADER)
    hunters = [unit for unit in state.team(1) if play.chance(state, unit, carrier)]
    state.units, mp = (carrier,), 2 * state.mp - ATTACK_MP
    for unit in hunters:
        for x, y in play.reach(state, unit, mp):
            assert not play.in_range(state, replace(unit, x=x, y=y), carrier)


@pytest.mark.long
@pytest.mark.parametrize(("enemy", "mark"), [(random_player, 95), (Rusher, 85)])
def test_wins_of_a_hundred_games(enemy: Maker, mark: int) -> None:
    assert wins(100, enemy) >= mark


@pytest.mark.long
def test_ocean1_is_fair_between_two_computers() -> None:
    games = [played(seed, Computer)[0] for seed in range(100)]
    winners = Counter(game.state.winners for game in games)
    assert min(winners[(team,)] for team in TEAMS) >= 35
    assert winners[None] <= 5
    assert sum(12 <= game.round <= 40 for game in games) >= 70
    assert len({game.state.units for game in games}) >= 95
