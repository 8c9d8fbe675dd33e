"""From the title to the last screen."""

import pytest

import retro
from games.strego import palette
from games.strego.port import PORT
from games.strego.rules.board import Thing
from games.strego.rules.setup import DATA
from retro.rules import saves
from tests.games.strego.screens.seat import Seat, at, city, position, troop


def titled(players="human,computer", file=None, **options):
    return Seat(retro.boot("strego", file, seed=1, players=players, options=options))


@pytest.mark.rule("SG-91", "SG-92", "SG-93")
def test_the_title_the_story_and_quit():
    seat = titled()
    seat.joy("", "Matthias Fink", "CPC Amstrad International", "All figures in this version are ours")
    assert seat.pc.frame().shape == (200, 320)
    assert seat.run.pc.adapter.palette()[list(palette.SEAT_PENS.values())].tolist() == [
        [255, 255, 0],
        [255, 0, 255],
        [0, 255, 255],
        [255, 255, 255],
    ]
    seat.joy("down fire", "no saved games")
    seat.joy("fire down fire", "Ancalon")
    seat.joy("fire", "name you Prince.")
    seat.joy("fire down fire")
    assert not seat.pc.running


def test_the_title_names_a_users_figures_and_bad_ones_stop_the_start(tmp_path):
    (path := tmp_path / "MINE.TOML").write_bytes((DATA / "FIGURES.TOML").read_bytes())
    titled(file=path).joy("", "Figures from MINE.TOML")
    path.write_text("version = 1")
    with pytest.raises(retro.BadFile, match=r"MINE\.TOML"):
        titled(file=path)


@pytest.mark.rule("SG-93")
def test_set_up_by_keyboard():
    seat = titled()
    seat.pc.key("Enter")
    seat.pc.key("3")
    for name in ("Aran", "Bea, of Ancalon", " "):
        seat.pc.type(name)
        seat.pc.key("Enter")
    assert [player.name for player in seat.state.players] == ["Aran", "Bea of Anc", "Sky"]


@pytest.mark.rule("SG-93")
def test_set_up_by_stick():
    seat = titled()
    seat.joy("fire left fire up up up down fire fire left fire", "Name of player 1")
    seat.joy("down right fire left fire up fire right fire left fire fire", "Ba: Your turn")
    assert [player.name for player in seat.state.players] == ["Ba", "Rose", "Sky"]
    assert seat.run.save().players == ("human", "human", "computer")


def test_the_set_up_shows_each_level_and_keeps_it():
    seat = titled("human,computer:hard,computer:easy")
    seat.joy("fire up fire fire", "Name of player 2", "Computer: hard", "Computer: easy")
    seat.joy("right fire fire left fire right fire")
    seat.pc.expect("Computer: easy", False)
    seat.joy("fire left fire fire", "Amber: Your turn")
    assert seat.run.save().players == ("human", "computer:hard", "computer:easy", "computer:hard")


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_level_comes_back_from_a_save_and_is_named_as_it_plays(tmp_path, level):
    players = ("human", f"computer:{level}")
    (file := tmp_path / "LEVEL.SAV").write_bytes(saves.pack(Seat.at(position(), tmp_path, players).run.save()))
    seat = Seat(retro.boot("strego", file, seed=1))
    shown = seat.film(lambda: seat.joy("fire up fire fire"), seat.pc.text)
    assert any(f"The {level} computer is playing." in text for text in shown)
    assert (seat.state.round, seat.run.save().players) == (2, players)


@pytest.mark.rule("SG-103")
@pytest.mark.parametrize("phase", ["status", "placement", "movement"])
def test_save_load_and_quit_by_stick_in_each_phase(tmp_path, phase):
    game = position(phase, mill=int(phase != "movement"))
    troop(game, at(4, 0), 1)
    seat = Seat.at(game, tmp_path)

    def game_menu():
        return seat.joy("right") if phase == "status" else seat.menu("Save, load, quit")

    seat.joy("fire" * (phase == "status"))
    game_menu()
    seat.joy("fire down fire up fire", "Saved as A.")
    first = seat.run.game
    game_menu()
    seat.joy("down fire fire fire " + "fire" * (phase == "status"), f"Player 1: {phase.capitalize()}")
    assert seat.run.game is not first
    assert seat.run.game.state_hash() == game.state_hash()
    game_menu()
    seat.joy("up fire right fire")
    assert seat.pc.running
    game_menu()
    seat.joy("up fire fire")
    assert not seat.pc.running


@pytest.mark.rule("SG-102", "SG-103")
def test_ruin_promotion_resigning_and_the_last_screen(tmp_path):
    game = position(seats=3)
    city(game, at(10, 0), 3)
    game.state.change_player(2, funds=-2000)
    game.state.change_player(3, funds=10_000)
    seat = Seat.at(game, tmp_path)
    seat.joy("fire up fire fire", "Player 2 is ruined by debt")
    assert len(seat.sounds(lambda: seat.joy("fire", "The King names Player 3 Baron."))) >= 4
    seat.joy("fire fire")
    seat.pc.key("Esc")
    seat.joy("down down fire right fire", "Baron Player 3 resigns")
    seat.joy("fire", "Player 1 wins", "Player 1 none 0 5,000", "Player 3 Baron out 10,828")
    seat.joy("fire", "New game")


class Raider:
    """It rides east as far as it can, and ends its turn."""

    def __init__(self, dice):
        pass

    def choose(self, view, breathe):
        legal = PORT.rules.legal_by_verb(view)
        return next((step for step in legal.get("step", ()) if step.direction == "east"), legal["done"][0])


@pytest.mark.rule("SG-101")
def test_the_computers_raid_is_shown_hurried_by_fire_and_told_of(tmp_path, monkeypatch):
    monkeypatch.setitem(PORT.computers, "computer", Raider)
    game = position()
    troop(game, at(4, 0), 2)
    game.state.build(at(6, 1), Thing.MILL, 1)
    game.state.build(at(9, 0), Thing.WALL, 1)
    frames = []
    for pushes in (1, 2):
        seat = Seat.at(game, tmp_path, "human,computer")
        seat.joy("fire up fire")
        start = seat.run.pc.frame
        for down in (True, False) * pushes:
            seat.pc._live.advance(1, [seat.pc._push("fire", down)])
        shown = seat.film(lambda seat=seat: seat.pc.wait(0), lambda seat=seat: " ".join(seat.pc.text()))
        assert any("Fire hurries" in text and "captures" in text for text in shown) == (pushes == 1)
        frames.append(seat.run.pc.frame - start)
        seat.joy("", "Tidings", "72,39 Player 2 captures Player 1's mill.", "has 135 points left.")
        seat.pc.expect("240 points", False)
        seat.joy("fire", "Player 1: Your turn")
    assert frames[1] < frames[0] // 4


def test_with_no_person_it_runs_to_the_end():
    titled("random,random", max_rounds=2).joy("", "The game is over")
