"""What every strategy game shows at a PC that joins a match, as a seat's or an onlooker's."""

import re

import pytest

import retro
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from retro.runtime.live import LiveRun
from tests.games.seats import new_match

GAMES = [name for name in catalogue.names() if catalogue.port(name).game]
LOCAL_ONLY = re.compile(r"\b(saved?|load|restore|mail|passwords?|bmp|new game|edit|looks? away)\b", re.IGNORECASE)
TO_THE_MENU = {"stratsys": "", "wargame": "F2", "strego": "Esc", "boardwarfare": "m"}
TO_QUIT = {"stratsys": "q", "wargame": "q", "strego": "g Enter", "boardwarfare": "m q Enter"}


def join(match, *seats):
    pc = Driver(LiveRun.joining(match, seats))
    pc.wait(100)
    return pc


def text(pc):
    return " ".join(pc.text())


def after(pc, keys):
    """Press keys, and return all the text that was on the screen after each."""
    shown = [text(pc)]
    for key in keys.split():
        pc.key(key)
        shown.append(text(pc))
    return " ".join(shown)


@pytest.mark.long
@pytest.mark.parametrize("seats", [(1,), (2,), ()])
@pytest.mark.parametrize("name", GAMES)
def test_no_screen_offers_what_only_the_hosts_pc_can_do(name, seats, home):
    match = new_match(retro.new_game(name, seed=1, players="human,human"))
    for keys in (TO_THE_MENU[name], "F1 Enter Enter Enter Enter", "p"):
        assert not LOCAL_ONLY.search(after(join(match, *seats), keys))
    match.submit(match.game.to_move, "resign")
    assert not LOCAL_ONLY.search(text(join(match, *seats)))
    assert not [path for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize("name", GAMES)
def test_an_onlooker_scrolls_gets_help_and_quits_with_no_warning(name):
    pc = join(new_match(retro.new_game(name, seed=1, players="human,human")))
    pc.key({"stratsys": "z"}.get(name, "Down"))
    top = pc.frame()[40:100, :200].copy()
    for _ in range(3):
        pc.wheel(0, -1)
    assert (pc.frame()[40:100, :200] != top).any()
    assert re.search("How to play|Controls|THE AIM", after(pc, "F1"))
    assert "Your link leads back" in after(pc, f"Esc {TO_QUIT[name]}")
    pc.key("y")
    assert not pc.running


@pytest.mark.long
@pytest.mark.parametrize("is_to_move", [False, True])
@pytest.mark.parametrize("name", GAMES)
def test_whoever_comes_back_reads_what_he_has_missed(name, is_to_move):
    match = new_match(retro.new_game(name, seed=1, players="human,human"))
    game, players = match.game, {seat: retro.player(name, "computer:easy", seed=seat) for seat in (1, 2)}
    while not ((report := match.reports.log(1).report) and (game.to_move == 1) == is_to_move):
        match.submit(game.to_move, players[game.to_move].choose(game.view(game.to_move)))
    shown = text(join(match, 1))
    assert any(line.text[:15] in shown for line in report)


def test_a_joined_pc_neither_reads_nor_changes_the_hosts_options(home):
    (home / "boardwarfare").mkdir(parents=True)
    (options := home / "boardwarfare" / "OPTIONS.TOML").write_text("version = 1\ngrid = false\n")
    pc = join(new_match(retro.new_game("boardwarfare", seed=1, players="human,human")))
    pc.key("m")
    pc.expect("Hex grid: on")
    pc.click("Sound: on")
    pc.expect("Sound: off")
    assert options.read_text() == "version = 1\ngrid = false\n"
