"""Views, games made from them and copies with other dice, over played positions of every game."""

import json
import pickle
from functools import cache
from typing import get_args

import msgspec
import pytest

import retro
from games.boardwarfare.rules import state as boardwarfare
from games.strego.rules import state as strego
from games.strego.rules.figures import Good
from games.wargame.rules import state as wargame
from retro.porting import Dice, SimpleGame
from retro.rules.players import RandomPlayer, do_nothing

SHORT = {"skill": "rookie", "turns": 4}
CASES = {
    "stratsys": ("stratsys", {}),
    "strego": ("strego", {"seats": 3}),
    "wargame": ("wargame", {"seats": 3, "options": {"turns": 6}}),
    "claims": ("wargame", {"seats": 4, "options": {"deal": "choose", "turns": 1}}),
    "fog": ("boardwarfare", {"options": SHORT | {"aircraft": True}, "players": "human,random"}),
    "partial": ("boardwarfare", {"options": SHORT | {"sight": "partial", "turns": 1}}),
    "clear": ("boardwarfare", {"options": SHORT | {"sight": "off", "turns": 1}}),
}
every_case = pytest.mark.parametrize("case", CASES)


def random_play(game, seed, actions):
    """The game itself, before each action and after the last."""
    player = RandomPlayer(game.legal_by_verb, Dice(seed))
    yield game
    for _ in range(actions):
        if game.result:
            return
        game.apply(player.choose(game.view(game.to_move), do_nothing))
        yield game


@cache
def positions(case):
    """The first position of each phase, every 15th, and the end."""
    name, arguments = CASES[case]
    game, kept, phases = retro.new_game(name, seed=1, **arguments), [], set()
    if name == "strego":
        # Random play seldom gets as far as troops, without which there is no movement.
        game.state.units = (strego.Unit(1, Good.KNIGHT, game.state.palace + 5, 10, 10),)
    for n, _ in enumerate(random_play(game, 1, 100 if name in ("stratsys", "strego") else 600)):
        if n % 15 == 0 or (game.phase, game.to_move) not in phases:
            kept.append(game.copy())
        phases.add((game.phase, game.to_move))
        if game.phase == "verdict":
            game.apply("done")
    while not game.result:
        game.apply("resign")
    return [*kept, game]


def views(case):
    return [(game, seat, game.view(seat)) for game in positions(case) for seat in range(game.seats + 1)]


def check_fit(game, seat, seed):
    view = game.view(seat)
    made = retro.game_from_view(game.name, view, seed=seed)
    assert made.view(seat) == view
    assert (made.result, made.to_move, made.round) == (game.result, game.to_move, game.round)
    if seat == game.to_move:
        assert made.legal_actions() == game.legal_actions()
    return made


def check_plays_on(made, seed, actions):
    assert type(made).restore(made.to_save(), "").state_hash() == made.state_hash()
    for _ in random_play(made, seed, actions):
        pass


def test_the_positions_cover_every_phase():
    for module, cases in (strego, ["strego"]), (wargame, ["wargame", "claims"]), (boardwarfare, ["fog"]):
        assert {game.phase for case in cases for game in positions(case)} == set(get_args(module.Phase))
    assert any(len(view.units) < len(game.state.units) for game, seat, view in views("fog") if seat)


@every_case
def test_a_game_from_a_view_fits_it(case):
    for seed, (game, seat, _) in enumerate(views(case)):
        made = check_fit(game, seat, seed)
        if seed % 7 == 0:
            check_plays_on(made, seed, 5)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("wargame", "computer:easy,computer:easy", {"victory": "forces"}),
        ("wargame", "computer:easy,random,computer:easy,random", {"deal": "choose", "turns": 20}),
        ("boardwarfare", "human,random", {"skill": "rookie", "turns": 9, "aircraft": True}),
    ],
)
def test_it_fits_through_a_game_with_real_fighting(name, players, options):
    game = retro.new_game(name, seed=2, players=players, options=options)
    labels = players.split(",") if name == "wargame" else ["computer"] * 2
    seated = [retro.player(name, label, seed=n) for n, label in enumerate(labels)]
    for n in range(3000):
        if n % 11 == 0 or game.result:
            made = [check_fit(game, seat, n) for seat in range(game.seats + 1)]
            check_plays_on(made[n % len(made)], n, 15)
        if game.result:
            break
        game.apply(seated[game.to_move - 1].choose(game.view(game.to_move)))


@every_case
def test_it_depends_on_the_view_and_the_seed_alone(case):
    for game, seat, view in views(case)[::11]:
        first, other = (retro.game_from_view(game.name, view, seed=seed) for seed in (1, 2))
        # `other` has other secrets and dice, but the same view.
        again = retro.game_from_view(game.name, pickle.loads(pickle.dumps(other.view(seat))), seed=1)
        assert again.state_hash() == first.state_hash() != other.state_hash()


@every_case
def test_playing_on_leaves_the_view_and_the_real_game_alone(case):
    game = positions(case)[len(positions(case)) // 2]
    view = game.view(game.to_move)
    before = game.state_hash(), view.to_dict()
    check_plays_on(retro.game_from_view(game.name, view, seed=1), 1, 20)
    check_plays_on(game.copy(seed=1), 1, 20)
    assert (game.state_hash(), view.to_dict()) == before


def test_the_seed_varies_what_is_hidden():
    for case, hidden in ("wargame", "zones"), ("fog", "units"):
        game = positions(case)[-5]
        guesses = [retro.game_from_view(game.name, game.view(1), seed=seed).to_dict()[hidden] for seed in (1, 2)]
        assert game.to_dict()[hidden] != guesses[0] != guesses[1]


@pytest.mark.rule("WG-51")
def test_the_claims_left_are_the_true_ones_between_two():
    game = retro.new_game("wargame", seed=1, options={"deal": "choose"})
    while game.phase != "movement":
        made = check_fit(game, game.to_move, 1)
        assert (made.state.order, made.state.zones) == (game.state.order, game.state.zones)
        game.apply(game.legal_actions()[0])


def test_enemies_met_in_battle_stand_where_they_were_left():
    game = retro.new_game("wargame", seed=1)
    zone = next(n for n, zone in enumerate(game.state.zones) if zone.owner == 2)
    met = (wargame.Unit(2, "T", 1), wargame.Unit(2, "D", 4))
    game.state.player(1).sightings = (wargame.Sighting(zone, 1, met),)
    assert check_fit(game, 1, 1).state.zones[zone].units[:2] == met


def test_a_rival_whose_zones_were_all_fought_over_gets_no_larger_army_for_it():
    game = retro.new_game("wargame", seed=1)
    usual = check_fit(game, 1, 1).state.standings()[1].forces
    zones = [n for n, zone in enumerate(game.state.zones) if zone.owner == 2]
    game.state.player(1).sightings = tuple(wargame.Sighting(zone, 1, ()) for zone in zones)
    assert len(zones) <= check_fit(game, 1, 1).state.standings()[1].forces < 2 * usual


@every_case
def test_a_copy_with_a_seed_differs_in_its_dice_alone(case):
    game = positions(case)[2]
    true, one, again, other = (game.copy(seed=seed).to_dict() for seed in (None, 0, 2**64, 1))
    assert true == game.to_dict()
    assert one == again
    assert len({plain.pop("dice")["state"] for plain in (true, one, other)}) == 3
    assert true == one == other


def parts(value):
    yield value
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, tuple | list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from parts(item)


@every_case
def test_a_view_has_no_dice_and_its_dict_is_plain_json(case):
    for game, seat, view in views(case)[::23]:
        assert not any(isinstance(part, Dice | type(game.state)) for part in parts(view))
        assert game.copy(seed=5).view(seat) == view
        plain = view.to_dict()
        assert json.loads(json.dumps(plain)) == plain
        assert set(plain) == set(view.__struct_fields__) - {"art"}


def test_a_dict_has_numbers_for_bytes_and_names_for_standings():
    view = retro.new_game("stratsys", seed=1).view(1)
    assert view.to_dict()["ground"] == list(view.ground)
    assert set(positions("wargame")[-1].view(1).to_dict()["standings"][0]) == {"seat", "zones", "forces"}


@pytest.mark.rule("WG-45")
def test_a_view_of_war_game_shows_no_others_units_or_orders():
    for _, seat, view in views("wargame"):
        for zone in view.zones:
            assert all(unit.owner == seat != 0 for unit in zone.units)
            assert zone.owner == seat != 0 or (zone.totals, zone.defend) == (None, False)
        assert all((u.origin, u.base) == (None, None) for seen in view.sightings.values() for u in seen.units)


@pytest.mark.rule("BW-55", "BW-60")
def test_a_view_of_board_warfare_shows_only_the_outside_of_enemies_in_sight():
    for _, seat, view in views("fog"):
        for unit in view.units:
            assert unit.team == seat or (view.seen[unit.hex] and not any(msgspec.structs.astuple(unit)[5:]))


def test_what_is_no_view_of_the_game_is_refused():
    game = retro.new_game("stratsys", seed=1)
    for wrong in game, game.view(1), game.view(1).to_dict(), None:
        with pytest.raises(ValueError, match=r"a view of wargame is needed, as game.view\(seat\) returns it"):
            retro.game_from_view("wargame", wrong)
    for call in lambda: game.copy(seed="7"), lambda: retro.game_from_view("stratsys", game.view(1), seed=1.5):
        with pytest.raises(ValueError, match="a seed is a whole number"):
            call()


class Rolls(msgspec.Struct):
    luck: Dice
    rolls: list[int] = []
    to_move: int = 1
    round: int = 1
    winners: tuple[int, ...] | None = None


class Rolling(SimpleGame):
    name, seat_counts, state_type = "rolling", range(1, 2), Rolls

    @staticmethod
    def legal(view):
        return ["roll"]

    def carry_out(self, action):
        self.state.rolls.append(self.state.luck.roll(10**9))
        return []


def test_a_port_whose_view_is_its_state_gets_both():
    game = Rolling(Rolls(Dice(1), [6]))
    view = game.view(1)
    games = [game, game.copy(seed=1), Rolling.from_view(view, 1), Rolling.from_view(view, 2)]
    for each in games:
        assert each.view(1) == view
        each.apply("roll")
    assert len({each.state.rolls[1] for each in games}) == 4
    with pytest.raises(ValueError, match="a view of rolling is needed"):
        Rolling.from_view({}, 1)


def test_a_port_with_a_view_of_its_own_is_told_why_not():
    class Secret(Rolling):
        def view(self, seat):
            return msgspec.structs.replace(super().view(seat), rolls=[])

    with pytest.raises(ValueError, match="rolling cannot make a game from a view"):
        Secret.from_view(Secret(Rolls(Dice(1))).view(1), 1)


def test_a_result_tells_the_round_limit_from_a_draw_and_yet_equals_one():
    stopped = retro.new_game("stratsys", seed=1, options={"max_rounds": 1})
    drawn = retro.new_game("wargame", seed=1, options={"turns": 1, "max_rounds": 1})
    for game in stopped, drawn:
        while not game.result:
            game.apply(game.end_of_phase())
    assert (stopped.result.by_limit, drawn.result.by_limit) == (True, False)
    assert pickle.loads(pickle.dumps(stopped.result)).by_limit
    assert stopped.result == drawn.result == retro.Result(()) != retro.Result((1,))
    assert (stopped.result != drawn.result, stopped.result == (), stopped.result != ()) == (False, False, True)
    assert len({stopped.result, drawn.result}) == 1
    assert (str(stopped.result), repr(drawn.result)) == ("a draw", "Result(winners=())")
