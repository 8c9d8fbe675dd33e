"""From the title to the last screen."""

import pytest

import retro
from games.strego import palette
from games.strego.port import PORT
from games.strego.rules.board import Thing
from games.strego.rules.setup import DATA
from retro.rules import saves
from tests.games.strego.screens.support import GameDriver, add_city, add_unit, at, position


def boot_to_title(players="human,computer", file=None, **options):
    return GameDriver(retro.boot("strego", file, seed=1, players=players, options=options))


@pytest.mark.rule("SG-91", "SG-92", "SG-93")
def test_the_title_the_story_and_quit():
    driver = boot_to_title()
    driver.joy("", "Matthias Fink", "CPC Amstrad International", "All figures in this version are ours")
    assert driver.pc.frame().shape == (200, 320)
    assert driver.runner.pc.adapter.palette()[list(palette.SEAT_PENS.values())].tolist() == [
        [255, 255, 0],
        [255, 0, 255],
        [0, 255, 255],
        [255, 255, 255],
    ]
    driver.joy("down fire", "no saved games")
    driver.joy("fire down fire", "Ancalon")
    driver.joy("fire", "name you Prince.")
    driver.joy("fire down fire")
    assert not driver.pc.running


def test_the_title_names_a_users_figures_and_bad_ones_stop_the_start(tmp_path):
    (path := tmp_path / "MINE.TOML").write_bytes((DATA / "FIGURES.TOML").read_bytes())
    boot_to_title(file=path).joy("", "Figures from MINE.TOML")
    path.write_text("version = 1")
    with pytest.raises(retro.BadFile, match=r"MINE\.TOML"):
        boot_to_title(file=path)


@pytest.mark.rule("SG-93")
def test_set_up_by_keyboard():
    driver = boot_to_title()
    driver.pc.key("Enter")
    driver.pc.key("3")
    for name in ("Aran", "Bea, of Ancalon", " "):
        driver.pc.type(name)
        driver.pc.key("Enter")
    assert [player.name for player in driver.state.players] == ["Aran", "Bea of Anc", "Sky"]


@pytest.mark.rule("SG-93")
def test_set_up_by_stick():
    driver = boot_to_title()
    driver.joy("fire left fire up up up down fire fire left fire", "Name of player 1")
    driver.joy("down right fire left fire up fire right fire left fire fire", "Ba: Your turn")
    assert [player.name for player in driver.state.players] == ["Ba", "Rose", "Sky"]
    assert driver.runner.save().players == ("human", "human", "computer")


def test_the_set_up_shows_each_level_and_keeps_it():
    driver = boot_to_title("human,computer:hard,computer:easy")
    driver.joy("fire up fire fire", "Name of player 2", "Computer: hard", "Computer: easy")
    driver.joy("right fire fire left fire right fire")
    driver.pc.expect("Computer: easy", False)
    driver.joy("fire left fire fire", "Amber: Your turn")
    assert driver.runner.save().players == ("human", "computer:hard", "computer:easy", "computer:hard")


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_level_comes_back_from_a_save_and_is_named_as_it_plays(tmp_path, level):
    players = ("human", f"computer:{level}")
    (file := tmp_path / "LEVEL.SAV").write_bytes(
        saves.pack(GameDriver.resume(position(), tmp_path, players).runner.save())
    )
    driver = GameDriver(retro.boot("strego", file, seed=1))
    shown = driver.sample_frames(lambda: driver.joy("fire up fire fire"), driver.pc.text)
    assert any(f"The {level} computer is playing." in text for text in shown)
    assert (driver.state.round, driver.runner.save().players) == (2, players)


@pytest.mark.rule("SG-103")
@pytest.mark.parametrize("phase", ["status", "placement", "movement"])
def test_save_load_and_quit_by_stick_in_each_phase(tmp_path, phase):
    game = position(phase, mill=0 if phase == "movement" else 1)
    add_unit(game, at(4, 0), 1)
    driver = GameDriver.resume(game, tmp_path)

    def game_menu():
        if phase == "status":
            driver.joy("right")
        else:
            driver.menu("Save, load, quit")

    leave_overview = "fire" if phase == "status" else ""
    driver.joy(leave_overview)
    game_menu()
    driver.joy("fire down fire up fire", "Saved as A.")
    first = driver.runner.game
    game_menu()
    driver.joy(f"down fire fire fire {leave_overview}", f"Player 1: {phase.capitalize()}")
    assert driver.runner.game is not first
    assert driver.runner.game.state_hash() == game.state_hash()
    game_menu()
    driver.joy("up fire right fire")
    assert driver.pc.running
    game_menu()
    driver.joy("up fire fire")
    assert not driver.pc.running


@pytest.mark.rule("SG-102", "SG-103")
def test_ruin_promotion_resigning_and_the_last_screen(tmp_path):
    game = position(seats=3)
    add_city(game, at(10, 0), 3)
    game.state.change_player(2, funds=-2000)
    game.state.change_player(3, funds=10_000)
    driver = GameDriver.resume(game, tmp_path)
    driver.joy("fire up fire fire", "Player 2 is ruined by debt")
    assert len(driver.sounds(lambda: driver.joy("fire", "The King names Player 3 Baron."))) >= 4
    driver.joy("fire fire")
    driver.pc.key("Esc")
    driver.joy("down down fire right fire", "Baron Player 3 resigns")
    driver.joy("fire", "Player 1 wins", "Player 1 none 0 0 5,000", "Player 3 Baron out 0 10,828")
    driver.joy("fire", "New game")


class Raider:
    """A player that moves east as far as it can, and ends its turn."""

    def __init__(self, dice):
        pass

    def choose(self, view, breathe):
        legal = PORT.rules.legal_by_verb(view)
        return next((step for step in legal.get("step", ()) if step.direction == "east"), legal["done"][0])


@pytest.mark.rule("SG-101")
def test_the_computers_raid_is_shown_hurried_by_fire_and_told_of(tmp_path, monkeypatch):
    monkeypatch.setitem(PORT.computers, "computer", Raider)
    game = position()
    add_unit(game, at(4, 0), 2)
    game.state.build(at(6, 1), Thing.MILL, 1)
    game.state.build(at(9, 0), Thing.WALL, 1)
    frames = []
    for pushes in (1, 2):
        driver = GameDriver.resume(game, tmp_path, "human,computer")
        driver.joy("fire up fire")
        start = driver.runner.pc.frame
        for down in (True, False) * pushes:
            driver.pc._live.advance(1, [driver.pc._push("fire", down)])
        shown = driver.sample_frames(
            lambda driver=driver: driver.pc.wait(0), lambda driver=driver: " ".join(driver.pc.text())
        )
        assert any("Fire hurries" in text and "captures" in text for text in shown) == (pushes == 1)
        frames.append(driver.runner.pc.frame - start)
        driver.joy("", "Player 1: Your turn", "Player 2 captures your mill.", "Player 2 attacks your wall.")
        assert len(driver.runner.session.log(1).report) == 2
    assert frames[1] < frames[0] // 4


def test_with_no_person_it_runs_to_the_end():
    boot_to_title("random,random", max_rounds=2).joy("", "The game is over")
