"""Tests of phase 2: aircraft and bombardment."""

from fractions import Fraction

import pytest

from formats.boardwarfare import AIRFIELD, FORT, Terrain
from games.boardwarfare.rules import missions
from games.boardwarfare.rules.events import Bombarded, Flew, Hurt, Intercepted
from games.boardwarfare.rules.hexes import xy
from games.boardwarfare.rules.state import Weather
from games.boardwarfare.rules.stats import Kind
from retro.rules.dice import Dice
from tests.games.boardwarfare.positions import at, blue, events_of, fix_dice, play, position, red, refusal, unit, xy_of

BOMBER, TARGET = blue(Kind.TACTICAL_BOMBER, 5, 0), red(Kind.MARINE, 5, 10)


def air_phase(*units, bases=(), works=(), **given):
    """Return a game in phase 2, whose dice give 15% of damage and never the odd point."""
    works = dict.fromkeys([(5, 0), *bases], AIRFIELD) | dict(works)
    return fix_dice(position(*units, phase="air", works=works, aircraft=True, **given))


@pytest.mark.rule("BW-90")
def test_aircraft_act_only_in_phase_2():
    units = BOMBER, red(Kind.MARINE, 5, 1)
    assert "only in phase 2" in refusal(position(*units), "move 5,0 4,0")
    assert "cannot fly" in refusal(position(*units), "fly 5,0 5,5")
    assert "only in phase 2" in refusal(position(*units, phase="targeting"), "target 5,0 5,1")
    assert "cannot fly" in refusal(air_phase(*units, weather=Weather.OVERCAST), "target 5,0 5,1")


@pytest.mark.rule("BW-91", "BW-92")
@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["target 5,0 5,10"], ""),
        (["target 5,0 5,9"], "There is no enemy there."),
        (["target 5,0 5,13"], ""),
        (["target 5,0 5,15"], ""),
        (["target 5,0 5,16"], "That is 32 hexes in all, and its range is 30."),
        (["land 5,0 5,30", "target 5,0 5,16"], ""),
        (["target 5,0 5,10", "land 5,0 5,31"], "That is 31 hexes in all, and its range is 30."),
        (["land 5,0 5,9"], "Aircraft land on another city or airfield."),
        (["land 5,0 5,12"], ""),
        (["land 5,0 5,10"], "That base is taken."),
        (["land 5,0 4,0"], "That base is taken."),
        (["land 6,0 5,30", "land 5,0 5,30"], "Another aircraft is going there."),
    ],
)
def test_which_orders_are_taken(lines, reason):
    units = BOMBER, TARGET, blue(Kind.SUPPLY, 4, 0), blue(Kind.FIGHTER, 6, 0)
    terrain = {(x, 12): Terrain.CITY for x in range(12)}
    game = air_phase(*units, terrain=terrain, bases=[(4, 0), (5, 10), (5, 30), (5, 31)])
    play(game, *lines[:-1])
    assert refusal(game, lines[-1]) == reason


@pytest.mark.rule("BW-91")
@pytest.mark.parametrize(("more", "end"), [([], (5, 0)), (["land 9,0 5,0"], (9, 0))])
def test_an_occupied_base_must_be_vacated_or_the_order_lapses(more, end):
    game = air_phase(BOMBER, blue(Kind.FIGHTER, 9, 0), bases=[(9, 0)])
    play(game, "land 5,0 9,0", *more, "done")
    assert (xy_of(game, Kind.TACTICAL_BOMBER), len(game.state.army(1))) == (end, 2)


@pytest.mark.rule("BW-90", "BW-93")
def test_artillery_fires_blind_without_the_aircraft_option_and_again_in_combat():
    units = blue(Kind.FIELD_ARTILLERY, 5, 5), red(Kind.MARINE, 5, 11), red(Kind.MARINE, 5, 7)
    game = fix_dice(position(*units, phase="air", weather=Weather.FOG))
    assert refusal(game, "target 5,5 5,12") == "That is out of range."
    assert refusal(game, "move 5,5 5,6")
    events = play(game, "target 5,5 5,11", "done")
    assert (unit(game, 5, 11).strength, events_of(events, Hurt, 1)) == (5, [])
    assert not refusal(game, "target 5,5 5,7")


@pytest.mark.rule("BW-94")
def test_a_raid_arrives_together_in_sight_of_all_and_transfers_fly_last():
    units = blue(Kind.TACTICAL_BOMBER, 5, 7), blue(Kind.FIGHTER, 5, 11), blue(Kind.AIR_TRANSPORT, 40, 0), TARGET
    game = air_phase(*units, bases=[(40, 1)])
    events = play(game, "land 40,0 40,1", "target 5,7 5,10", "target 5,11 5,10", "done")
    told = [e.what for e in game.seen_by(2, events) if isinstance(e.what, Flew | Bombarded)]
    rows = [[xy(u.hex)[1] for u in what.aircraft] if isinstance(what, Flew) else "bombs" for what in told]
    assert rows == [[8], [9], [10, 10], "bombs", [9, 11], [8], [7], [1]]
    assert unit(game, 40, 1)
    assert game.view(2).unit_at(at(40, 1)) is None


@pytest.mark.rule("BW-94")
def test_a_flight_uncovers_hexes():
    game = air_phase(BOMBER, TARGET)
    assert not game.view(1).seen[at(5, 25)]
    play(game, "target 5,0 5,10", "done")
    assert game.view(1).seen[at(5, 25)]


@pytest.mark.rule("BW-94")
def test_a_base_found_occupied_sends_one_to_the_nearest_that_nobody_is_bound_for():
    game = air_phase(BOMBER, blue(Kind.FIGHTER, 9, 0), red(Kind.MARINE, 5, 25), bases=[(5, 25), (5, 27), (5, 30)])
    play(game, "land 5,0 5,25", "land 9,0 5,27", "done")
    assert [xy_of(game, kind) for kind in (Kind.TACTICAL_BOMBER, Kind.FIGHTER)] == [(5, 30), (5, 27)]


@pytest.mark.rule("BW-72", "BW-95")
@pytest.mark.parametrize(("works", "left"), [(0, 4), (FORT, 5)])
def test_aircraft_and_guns_add_up_and_nobody_retreats_or_fires_back(works, left):
    game = air_phase(BOMBER, blue(Kind.FIELD_ARTILLERY, 5, 9), TARGET, works={(5, 10): works})
    play(game, "target 5,0 5,10", "target 5,9 5,10", "done")
    # 6 x 15% x 14 / 6 is 2.1.
    assert [unit(game, 5, y).strength for y in (0, 9, 10)] == [6, 4, left]


@pytest.mark.rule("BW-72", "BW-95")
@pytest.mark.parametrize(("attacker", "left"), [(Kind.FIELD_ARTILLERY, 3), (Kind.TACTICAL_BOMBER, 6)])
def test_a_parked_aircraft_defends_with_1_against_guns(attacker, left):
    game = fix_dice(air_phase(blue(attacker, 5, 0), red(Kind.MEDIUM_BOMBER, 5, 5)), damage=7)
    play(game, "target 5,0 5,5", "done")
    assert unit(game, 5, 5).strength == left


@pytest.mark.rule("BW-95")
def test_a_fraction_of_a_point_is_a_chance():
    dice = Dice.seeded(1, "test")
    found = [missions.damage(4, Fraction(4), Fraction(4), dice) for _ in range(2000)]
    assert set(found) == {0, 1}
    assert sum(found) / 2000 == pytest.approx(0.4, abs=0.04)


@pytest.mark.rule("BW-96", "BW-97")
def test_a_fighter_fires_once_and_flak_once_at_each_aircraft_where_it_is_nearest():
    units = BOMBER, blue(Kind.MEDIUM_BOMBER, 5, 1), TARGET, red(Kind.FIGHTER, 6, 3), red(Kind.ANTI_AIRCRAFT, 5, 12)
    game = air_phase(*units, red(Kind.ANTI_AIRCRAFT, 5, 14), red(Kind.FIGHTER, 7, 6))
    shots = events_of(play(game, "target 5,0 5,10", "target 5,1 5,10", "done"), Intercepted, 2)
    # The flak: 6 x 15% x (4 x 2 / 3) / 1 is 2.4. The Fighter: 6 x 15% x 4 / 6 is 0.6.
    assert [(xy(s.by.hex), xy(s.aircraft.hex), s.left) for s in shots] == [
        ((6, 3), (5, 2), 6),
        *[((5, 12), (5, 10), 4)] * 2,
    ]


@pytest.mark.rule("BW-96", "BW-97")
def test_an_aircraft_shot_down_drops_no_bombs_and_helicopters_are_not_fired_on():
    flak = [red(Kind.ANTI_AIRCRAFT, 6, y) for y in range(3, 8)]
    game = air_phase(blue(Kind.TACTICAL_BOMBER, 5, 0, strength=1), blue(Kind.SUPPLY, 0, 0), TARGET, *flak)
    game.state.dice = Dice.seeded(1, "test")
    events = play(game, "target 5,0 5,10", "done")
    assert (xy_of(game, Kind.TACTICAL_BOMBER), events_of(events, Bombarded)) == (None, [])
    assert events_of(position(blue(Kind.AIR_ASSAULT, 5, 0), *flak).apply("fly 5,0 5,9"), Intercepted) == []


@pytest.mark.rule("BW-98")
@pytest.mark.parametrize(("base", "attack"), [((4, 0), 2), ((5, 20), 4)])
def test_an_escort_halves_interception_once_the_routes_have_met(base, attack, monkeypatch):
    attacks = []

    def no_damage(strength, attack, *_):
        attacks.append(attack)
        return 0

    monkeypatch.setattr(missions, "damage", no_damage)
    game = air_phase(BOMBER, blue(Kind.FIGHTER, *base), TARGET, red(Kind.FIGHTER, 6, 3))
    play(game, "target 5,0 5,10", "target {},{} 5,10".format(*base), "done")
    assert attacks[0] == attack


@pytest.mark.rule("BW-104")
def test_an_aircraft_sets_off_mines_at_a_new_base_but_not_at_home():
    game = fix_dice(
        air_phase(BOMBER, blue(Kind.FIGHTER, 9, 0), TARGET, bases=[(9, 5)], mines=[(5, 0), (9, 5)]), mine=50
    )
    play(game, "target 5,0 5,10", "land 9,0 9,5", "done")
    assert (unit(game, 5, 0).strength, unit(game, 9, 5).strength) == (6, 2)
