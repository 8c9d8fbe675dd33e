"""The report, the log, undo, the last screen, safe colours, and input that must not answer the next screen."""

from pathlib import Path

import pytest

import retro
from games.strego import palette
from games.strego.rules.board import Thing
from games.strego.rules.figures import Good
from games.strego.tiles import Tiles
from retro.rules import saves
from retro.rules.dice import Dice
from tests.colour_vision import CLEARLY_APART, least_distance
from tests.games.seats import Seats
from tests.games.strego.screens.support import GameDriver, add_city, add_unit, at, position


def boot(game, folder, **options):
    path = folder / "START.SAV"
    path.write_bytes(saves.pack(game.to_save()))
    return GameDriver(retro.boot("strego", path, seed=1, players=["human"] * game.seats, options=options))


def raid():
    """Return a game in which a step east of seat 1's knight kills a soldier and captures a mill."""
    game = position("movement")
    add_unit(game, at(4, 0), 1)
    add_unit(game, at(5, 1), 2, Good.SOLDIER)
    game.state.build(at(6, 0), Thing.MILL, 2)
    return game


def raided(game, *more, **options):
    seats = Seats(game, screen_options=options)
    for line in ("step 70,38 east", *more):
        seats.match.submit(1, line)
    for pc in seats.pcs.values():
        pc.wait(200)
    return seats, GameDriver(seats.pcs[2])


def use(pc, device, **ways):
    """Give the clicks, keys or pushes that are listed for a device."""
    for step in ways[device].split(","):
        {"mouse": pc.click, "keys": pc.key, "stick": pc.joy}[device](step)


devices = pytest.mark.parametrize("device", ["mouse", "keys", "stick"])


@pytest.mark.rule("SG-104")
@devices
def test_the_report_visits_a_place_opens_the_log_and_needs_no_dismissing(device):
    _, victim = raided(raid(), "done")
    pc = victim.pc
    victim.joy("", "Your turn", "Player 1 kills your soldier.", "Player 1 captures your mill.", "No title")
    use(pc, device, mouse="Player 1 kills", keys="r", stick="down")
    pc.expect("No title", False)
    assert (pc.frame()[80:96, 144:160] == palette.GRASS).mean() > 0.5
    assert (pc.frame()[64:80, 160:176] == palette.YELLOW).any()  # The knight, north of where the soldier stood.
    use(pc, device, mouse="Log", keys="l", stick="right")
    pc.expect("Go there")
    use(pc, device, mouse="Go there,Go on", keys="g,Enter", stick="fire,fire")
    pc.expect("Build and farm")


@pytest.mark.rule("SG-104")
def test_losses_count_each_thing_once_and_a_siege_has_few_lines():
    game = position("movement")
    add_unit(game, at(4, 0), 1, strength=15)
    add_unit(game, at(4, 3), 1)
    game.state.build(at(5, 0), Thing.WALL, 2)
    game.state.build(at(5, 3), Thing.DISTRICT, 2)
    match = Seats(game).match
    for line in ["step 70,38 east"] * 3 + ["step 70,41 east", "done"]:
        match.submit(1, line)
    assert [(line.text, line.place) for line in match.reports.log(2).report] == [
        ("Player 1 razes your district.", (71, 41)),
        ("Player 1 attacks your wall.", (71, 38)),
    ]
    assert match.reports.losses() == {1: {"Knight": 1}, 2: {"District": 1}}


@pytest.mark.rule("SG-104", "SG-109")
def test_no_screen_tells_of_the_dice_another_seats_log_or_what_was_taken_back():
    shown = []
    for seed in (1, 2):
        game = raid()
        game.state.dice = Dice.seeded(seed, "other dice")
        seats, victim = raided(game)
        assert seats.match.undoable(2) == []
        assert victim.runner.session.log(1).lines == ()
        seats.match.undo(1)
        seats.match.submit(1, "done")
        victim.pc.wait(100)
        assert victim.runner.session.log(2).lines == ()
        assert seats.match.undoable(1) == []
        shown.append(victim.pc.frame())
    assert (shown[0] == shown[1]).all()


@pytest.mark.rule("SG-109")
@devices
def test_undo_takes_back_a_fight(tmp_path, device):
    driver = boot(raid(), tmp_path)
    before = driver.runner.game.state_hash()
    driver.pc.key("n")
    driver.joy("fire right")
    assert len(driver.state.units) == 1
    driver.joy("fire")
    driver.pc.point(160, 170)
    if device == "stick":
        driver.menu("Undo")
    else:
        use(driver.pc, device, mouse="Menu,Undo", keys="u")
    assert (driver.runner.game.state_hash(), driver.cursor) == (before, at(4, 0))
    driver.pc.key("u")
    driver.pc.expect("nothing to take back")


@pytest.mark.rule("SG-109")
def test_one_order_of_many_actions_goes_back_in_one_step(tmp_path):
    driver = boot(position(), tmp_path)
    driver.joy("fire up up fire right down right")
    assert driver.state.mover.unplaced[Good.DISTRICT] == 13
    for left in (1, 0):
        driver.pc.key("u")
        assert driver.state.mover.unplaced[Good.DISTRICT] == left


@pytest.mark.rule("SG-109")
def test_a_city_that_was_ordered_goes_back_in_one_step(tmp_path):
    game = position()
    game.state.change_player(1, funds=20_000)
    driver = boot(game, tmp_path)
    for key in ("Enter", "b", "Enter"):
        driver.pc.key(key)
    assert driver.state.mover.funds == 20_000 - 11_700
    driver.pc.key("u")
    assert (driver.state.mover.funds, driver.state.purchases) == (20_000, ())


@pytest.mark.rule("SG-109")
def test_a_city_that_was_placed_goes_back_in_one_step_while_the_phase_lasts(tmp_path):
    driver = boot(position("placement", district=48, church=1, main=1, road=1), tmp_path)
    before = driver.state.built
    for key in ("b", "Enter"):
        driver.pc.key(key)
    assert driver.state.cities(1)
    driver.pc.key("u")
    assert driver.state.built == before


@pytest.mark.rule("SG-109")
def test_the_original_controls_have_no_undo(tmp_path):
    driver = boot(raid(), tmp_path, controls="original")
    driver.pc.key("n")
    driver.joy("fire right")
    driver.pc.key("u")
    assert len(driver.state.units) == 1


@pytest.mark.long
@pytest.mark.rule("SG-102")
@devices
def test_the_end_shows_losses_and_offers_watching_and_a_rematch(device):
    driver = GameDriver(retro.boot("strego", seed=1, players="human,human", options={"max_rounds": 1}))
    driver.joy("fire fire fire fire" + " fire up fire fire" * 2, "The game is over", "Lost")
    pc, finished = driver.pc, driver.runner.game
    use(pc, device, mouse="Losses", keys="l", stick="left,fire")
    pc.expect("Nobody lost anything.")
    use(pc, device, mouse="OK,Watch", keys="Enter,w", stick="fire,left,fire")
    pc.expect("Replay")
    pc.wait(200)
    pc.expect("The game is over")
    use(pc, device, mouse="Rematch", keys="r", stick="left,fire")
    pc.expect("Amber: Your turn")
    assert (driver.runner.game.setup.seed, driver.runner.game.result) == (finished.setup.seed + 1, None)


def test_a_double_fire_does_not_answer_the_next_screen(tmp_path):
    driver = boot(position(), tmp_path)
    driver.joy("fire up")
    for down in (True, False) * 3:
        driver.pc._live.advance(3, [driver.pc._push("fire", down)])
    driver.pc.wait(60)
    driver.pc.expect("Turn ends")


@pytest.mark.rule("SG-92")
def test_safe_colours_are_apart_for_all_three_kinds_and_the_amstrads_are_not(tmp_path):
    distances = []
    for options in ({}, {"colours": "safe"}):
        pc = boot(position(seats=4), tmp_path, **options).pc
        pens, rgb = pc.frame(), pc.rgb()
        seats = [rgb[pens == pen][0] for pen in palette.SEAT_PENS.values()]
        grass = rgb[pens == palette.GRASS][0]
        distances.append(least_distance(seats))
    assert distances[0] < CLEARLY_APART <= distances[1]
    assert min(least_distance([seat, grass]) for seat in seats) >= 20


@pytest.mark.rule("SG-92")
def test_with_safe_colours_every_owned_thing_differs_in_more_than_colour(tmp_path):
    tiles = Tiles(boot(position(), tmp_path, colours="safe").runner.session)
    for good in set(Good) - {Good.ROAD}:
        shapes = {(tiles.picture(good, seat) == palette.BLACK).tobytes() for seat in palette.SEAT_PENS}
        assert len(shapes) == 4, good


def test_a_guard_does_not_stand_against_a_house_of_its_own_colour(tmp_path):
    game = position()
    add_city(game, at(10, 0), 2)
    add_unit(game, at(9, 0), 2)
    tiles = Tiles(boot(game, tmp_path).runner.session)
    guard, on_grass = tiles.scene(game.view(1), 75, 38, 1, 1), tiles.picture(Good.KNIGHT, 2)
    assert set(guard[guard != on_grass]) == {palette.CROPS}


def test_a_save_keeps_the_figures_that_it_was_played_with():
    figures = retro.load_game(Path(__file__).parents[3] / "samples" / "strego-1.SAV").state.figures
    assert (figures.of(Good.MINE).income, figures.money.interest) == (600, 15)
