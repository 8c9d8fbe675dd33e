"""The menu, the purchase, saving and the end."""

import pytest

import retro
from games.boardwarfare.rules.figures import Kind
from games.boardwarfare.screens import shop
from tests.games.boardwarfare.screens.desk import Desk, position


def boot(**how):
    return Desk(retro.boot("boardwarfare", seed=1, **how))


def value(pc, option):
    return pc.text()[pc.text().index(option) + 1]


def skirmish(**how):
    return position([(Kind.INFANTRY, 10, 10)], [(Kind.INFANTRY, 50, 30)], **how)


@pytest.mark.rule("BW-20", "BW-120", "BW-121")
def test_the_menu_sets_players_map_and_rules():
    desk = boot(options={"zoc": "off"})
    desk.pc.expect("Mike Cozart")
    for label in ("Blue: human", "COAST", "Skill", "Aircraft"):
        desk.pc.click(label)
    desk.pc.rclick("Red: computer")
    desk.pc.rclick("Season")
    desk.pc.key("n")
    desk.pc.expect("Red buys an army")
    settings = desk.game.state.settings
    assert (settings.skill, settings.aircraft, settings.season, settings.zoc) == ("rookie", True, "winter", "off")
    assert (settings.armies, desk.game.setup.file) == ((20, 30), "COAST.BWM")


@pytest.mark.rule("BW-20", "BW-21")
def test_a_click_goes_through_the_levels_from_the_usual_one():
    desk = boot()
    for name in ("human", "computer", "computer:easy"):
        desk.pc.click(f"Blue: {name}")
    desk.pc.expect("Blue: computer:hard")
    desk.pc.expect("Hard: it foresees")
    desk.pc.rclick("Red: computer")
    desk.pc.key("n")
    desk.pc.expect("Red buys an army")
    assert desk.game.state.settings.reinforcements == (6, 7)


@pytest.mark.rule("BW-121")
def test_options_are_kept_and_a_launch_beats_them_for_one_run():
    pc = boot().pc
    assert [value(pc, name) for name in ("Speed", "Season", "Sound", "Hex grid")] == ["medium", "all", "on", "on"]
    pc.click("Speed")
    pc.click("Sound")
    desk = boot(options={"speed": "slow"})
    desk.pc.click("Hex grid")
    assert (value(desk.pc, "Speed"), desk.run.pc.speaker.enabled) == ("slow", False)
    assert [value(boot().pc, name) for name in ("Speed", "Sound", "Hex grid")] == ["fast", "off", "off"]


@pytest.mark.rule("BW-121")
@pytest.mark.parametrize("data", [b"\xff\0", b"version = 2", b'version = 1\nskill = "x"', b"version = 1\nfog = 1"])
def test_a_damaged_file_of_options_is_reported(data):
    boot().run.pc.disk.home.write("OPTIONS.TOML", data)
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
    desk = Desk.at(skirmish(), tmp_path)
    desk.click((10, 10), (11, 10))
    desk.pc.key("m")
    for key in "nrq":
        desk.pc.key(key)
        desk.pc.expect("This game is not saved.")
    desk.pc.click("Resume")
    desk.pc.expect("1 Movement")
    desk.pc.type("mqq")
    assert not desk.pc.running


@pytest.mark.rule("BW-120")
def test_save_and_restore(tmp_path):
    desk = Desk.at(skirmish(), tmp_path)
    desk.click((10, 10), (11, 10))
    saved = desk.game.state_hash()
    desk.pc.type("m3sAt the bridge")
    desk.pc.key("Enter")
    desk.pc.key("q")
    assert not desk.pc.running
    desk = boot()
    desk.pc.click("At the bridge")
    desk.pc.key("r")
    desk.pc.expect("1 Movement")
    assert desk.game.state_hash() == saved


@pytest.mark.rule("BW-131")
def test_buying():
    desk = boot(players="human,random")
    desk.pc.key("n")
    desk.pc.click("Done")
    desk.pc.expect("Buy at least one unit.")
    view = desk.game.view(1)
    fewer, more = shop.steppers(shop.cards(view)[Kind.ARMOR])
    for button in (more, more, fewer):
        desk.pc.click(*button.rect.centre)
    desk.pc.expect(f"Points left: {view.points - view.figures.cost(1, Kind.ARMOR)}")
    desk.pc.click("Clear")
    desk.pc.expect("Units: 0")
    desk.pc.click("Suggest an army")
    view = desk.game.view(1)
    assert view.points < view.figures.cost(1, Kind.ENGINEER)
    assert len(set(view.basket)) > 6
    desk.pc.click("Done")
    desk.pc.expect("half your MP, and nobody attacks")


@pytest.mark.rule("BW-35", "BW-131")
@pytest.mark.parametrize(("answer", "shown"), [("y", "Turn 3"), ("n", "The score decides")])
def test_the_verdict(tmp_path, answer, shown):
    game = skirmish(phase="verdict", turns=2)
    game.state.side(1).score, game.state.side(2).score = 120, 340
    pc = Desk.at(game, tmp_path).pc
    pc.expect("Red wins, 120 to 340.")
    pc.key(answer)
    pc.expect(shown)
    assert {"120", "340"} <= set(pc.text())
    assert ("Red wins" in pc.text()) == (answer == "n")


@pytest.mark.rule("BW-114")
def test_with_nobody_seated_it_plays_to_the_end():
    desk = boot(players="computer,random", options={"turns": 1, "skill": "rookie", "sight": "off"})
    assert desk.game.result is not None
    desk.pc.expect("The score decides, after turn 1.")
    desk.pc.key("Enter")
    desk.pc.expect("New Game")


@pytest.mark.rule("BW-120")
def test_a_new_game_after_starting_from_a_save(tmp_path):
    pc = Desk.at(skirmish(), tmp_path).pc
    pc.key("m")
    assert {"COAST", "VALLEY"} <= set(pc.text())
    pc.key("n")
    pc.expect("Blue buys an army")
