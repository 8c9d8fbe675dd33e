"""The menu, the purchase, saving and the end."""

import pytest

import retro
from games.boardwarfare.rules.stats import Kind
from games.boardwarfare.screens.battle import shop
from tests.games.boardwarfare.screens.driving import GameDriver, position


def boot(**how):
    return GameDriver(retro.boot("boardwarfare", seed=1, **how))


def value(pc, option):
    return pc.text()[pc.text().index(option) + 1]


def skirmish(**how):
    return position([(Kind.INFANTRY, 10, 10)], [(Kind.INFANTRY, 50, 30)], **how)


@pytest.mark.rule("BW-20", "BW-120", "BW-121")
def test_the_menu_sets_players_map_and_rules():
    driver = boot(options={"zoc": "off"})
    driver.pc.expect("Mike Cozart")
    for label in ("Blue: human", "COAST", "Skill", "Aircraft"):
        driver.pc.click(label)
    driver.pc.rclick("Red: computer")
    driver.pc.rclick("Season")
    driver.pc.key("n")
    driver.pc.expect("Red buys an army")
    settings = driver.game.state.settings
    assert (settings.skill, settings.aircraft, settings.season, settings.zoc) == ("rookie", True, "winter", "off")
    assert (settings.armies, driver.game.setup.file) == ((20, 30), "COAST.BWM")


@pytest.mark.rule("BW-20", "BW-21")
def test_a_click_goes_through_the_levels_from_the_usual_one():
    driver = boot()
    for name in ("human", "computer", "computer:easy"):
        driver.pc.click(f"Blue: {name}")
    driver.pc.expect("Blue: computer:hard")
    driver.pc.expect("Hard: it foresees")
    driver.pc.rclick("Red: computer")
    driver.pc.key("n")
    driver.pc.expect("Red buys an army")
    assert driver.game.state.settings.reinforcements == (6, 7)


@pytest.mark.rule("BW-121")
def test_options_are_kept_and_a_launch_beats_them_for_one_run():
    pc = boot().pc
    assert [value(pc, name) for name in ("Speed", "Season", "Sound", "Hex grid")] == ["medium", "all", "on", "on"]
    pc.click("Speed")
    pc.click("Sound")
    driver = boot(options={"speed": "slow"})
    driver.pc.click("Hex grid")
    assert (value(driver.pc, "Speed"), driver.runner.pc.speaker.enabled) == ("slow", False)
    assert [value(boot().pc, name) for name in ("Speed", "Sound", "Hex grid")] == ["fast", "off", "off"]


@pytest.mark.rule("BW-121")
@pytest.mark.parametrize("data", [b"\xff\0", b"version = 2", b'version = 1\nskill = "x"', b"version = 1\nfog = 1"])
def test_a_damaged_file_of_options_is_reported(data):
    boot().runner.pc.disk.home.write("OPTIONS.TOML", data)
    pc = boot().pc
    pc.expect("OPTIONS.TOML")
    pc.click("OK")
    assert value(pc, "Skill") == "average"


def test_a_bad_map_stops_the_program_at_once(tmp_path):
    (tmp_path / "BAD.BWM").write_bytes(b"BWMAP\x1a")
    with pytest.raises(retro.BadFile, match=r"BAD\.BWM"):
        retro.boot("boardwarfare", tmp_path / "BAD.BWM")


@pytest.mark.rule("BW-120", "BW-129")
def test_an_unsaved_game_is_given_up_only_at_the_second_choice(tmp_path):
    driver = GameDriver.at(skirmish(), tmp_path)
    driver.click((10, 10), (11, 10))
    driver.pc.key("m")
    for key in "nrq":
        driver.pc.key(key)
        driver.pc.expect("This game is not saved.")
    driver.pc.click("Resume")
    driver.pc.expect("1 Movement")
    driver.pc.type("mqq")
    assert not driver.pc.running


@pytest.mark.rule("BW-120")
def test_save_and_restore(tmp_path):
    driver = GameDriver.at(skirmish(), tmp_path)
    driver.click((10, 10), (11, 10))
    saved = driver.game.state_hash()
    driver.pc.type("m3sAt the bridge")
    driver.pc.key("Enter")
    driver.pc.key("q")
    assert not driver.pc.running
    driver = boot()
    driver.pc.click("At the bridge")
    driver.pc.key("r")
    driver.pc.expect("1 Movement")
    assert driver.game.state_hash() == saved


@pytest.mark.rule("BW-131")
def test_buying():
    driver = boot(players="human,random")
    driver.pc.key("n")
    driver.pc.click("Done")
    driver.pc.expect("Buy at least one unit.")
    view = driver.game.view(1)
    fewer, more = shop.steppers(shop.card_rects(view)[Kind.ARMOR])
    for button in (more, more, fewer):
        driver.pc.click(*button.rect.centre)
    driver.pc.expect(f"Points left: {view.points - view.figures.cost(1, Kind.ARMOR)}")
    driver.pc.click("Clear")
    driver.pc.expect("Units: 0")
    driver.pc.click("Suggest an army")
    view = driver.game.view(1)
    assert view.points < view.figures.cost(1, Kind.ENGINEER)
    assert len(set(view.basket)) > 6
    driver.pc.click("Done")
    driver.pc.expect("half your MP, and nobody attacks")


@pytest.mark.rule("BW-35", "BW-131")
@pytest.mark.parametrize(("answer", "shown"), [("y", "Turn 3"), ("n", "The score decides")])
def test_the_verdict(tmp_path, answer, shown):
    game = skirmish(phase="verdict", turns=2)
    game.state.side(1).score, game.state.side(2).score = 120, 340
    pc = GameDriver.at(game, tmp_path).pc
    pc.expect("Red wins, 120 to 340.")
    pc.key(answer)
    pc.expect(shown)
    assert {"120", "340"} <= set(pc.text())
    assert ("Red wins" in pc.text()) == (answer == "n")


@pytest.mark.rule("BW-114")
def test_with_nobody_seated_it_plays_to_the_end():
    driver = boot(players="computer,random", options={"turns": 1, "skill": "rookie", "sight": "off"})
    assert driver.game.result is not None
    driver.pc.expect("The score decides, after turn 1.")
    driver.pc.key("Enter")
    driver.pc.expect("New Game")


@pytest.mark.rule("BW-120")
def test_a_new_game_after_starting_from_a_save(tmp_path):
    pc = GameDriver.at(skirmish(), tmp_path).pc
    pc.key("m")
    assert {"COAST", "DESERT"} <= set(pc.text())
    pc.key("n")
    pc.expect("Blue buys an army")
