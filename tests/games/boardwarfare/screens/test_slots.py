"""The save slots, the list of maps, and watching a turn again."""

import shutil

import pytest

import retro
from games.boardwarfare.rules.stats import Kind
from games.boardwarfare.screens.battle import animator
from retro.verify.compare import verify
from tests.games.boardwarfare.screens.driving import GameDriver, position
from tests.support import ROOT

SAMPLES = ROOT / "tests" / "samples"


def boot(file=None, **options):
    return GameDriver(retro.boot("boardwarfare", file, seed=1, options={"nodemo": True, **options}))


def duel(phase="movement"):
    return position([(Kind.FIELD_ARTILLERY, 10, 10), (Kind.ARMOR, 11, 11)], [(Kind.INFANTRY, 11, 10)], phase)


@pytest.mark.rule("BW-140", "BW-141")
@pytest.mark.parametrize("phase", ["movement", "air", "targeting", "advance"])
def test_a_save_resumes_in_its_phase_with_its_own_map_and_figures(tmp_path, phase):
    driver = GameDriver.at(duel(phase), tmp_path)
    saved = driver.game.to_dict()
    driver.pc.type("m8s")
    driver.pc.key("Enter")
    (tmp_path / "START.SAV").unlink()
    for driver in (boot("savegame.08"), boot()):
        if driver.game is None:
            driver.pc.type("8r")
        assert (driver.game.phase, driver.game.to_dict()) == (phase, saved)


@pytest.mark.rule("BW-140", "BW-160")
def test_eight_slots_keep_their_descriptions(tmp_path, home):
    pc = GameDriver.at(duel(), tmp_path).pc
    pc.key("m")
    for slot in range(1, 9):
        pc.type(f'{slot}sDay {slot} "é"')
        pc.key("Enter")
    pc.type("2s")
    pc.expect("It replaces the game there")
    pc.key("Enter")
    assert [text for text in boot().pc.text() if text.startswith("Day")] == [f'Day {n} "é"' for n in range(1, 9)]
    assert len(list((home / "boardwarfare").glob("savegame.0[1-8]"))) == 8


@pytest.mark.rule("BW-140")
@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: data[:-9], "cut short"),
        (lambda data: b"X" + data[1:], "its start is damaged"),
        (lambda data: bytes(range(200)), "the original game's"),
    ],
)
def test_a_bad_slot_is_reported_and_the_game_goes_on(tmp_path, home, change, words):
    driver = GameDriver.at(duel(), tmp_path)
    (home / "boardwarfare").mkdir(parents=True)
    (home / "boardwarfare" / "SAVEGAME.01").write_bytes(change((tmp_path / "START.SAV").read_bytes()))
    driver.pc.type("mr")
    driver.pc.expect(words)
    driver.pc.type("om")
    driver.pc.expect("1 Movement")


def test_damaged_descriptions_are_left_alone_and_saving_works(tmp_path, home):
    (home / "boardwarfare").mkdir(parents=True)
    (home / "boardwarfare" / "GAMEDESC.DAT").write_bytes(b"\0\1old")
    pc = GameDriver.at(duel(), tmp_path).pc
    pc.type("ms")
    pc.key("Enter")
    pc.expect("Saved in slot 1. GAMEDESC.DAT cannot be read")
    assert (home / "boardwarfare" / "GAMEDESC.DAT").read_bytes() == b"\0\1old"


def test_a_game_that_was_broken_off_is_among_the_autosaves(tmp_path):
    driver = GameDriver.at(duel(), tmp_path)
    driver.pc._live.keep()
    again = boot()
    again.pc.key("a")
    again.pc.click("AUTOSAVE")
    assert again.game.state_hash() == driver.game.state_hash()


@pytest.mark.rule("BW-120", "BW-155", "BW-160")
def test_random_and_own_maps_are_listed_played_and_recorded(tmp_path, home):
    (home / "boardwarfare" / "maps").mkdir(parents=True)
    shutil.copy(SAMPLES / "boardwarfare-1.BWM", home / "boardwarfare" / "maps" / "mine.bwm")
    driver = GameDriver(retro.boot("boardwarfare", seed=1, record=tmp_path / "random.rec"))
    driver.pc.expect("MINE")
    driver.pc.click("Random")
    first = driver.pc.frame()
    driver.pc.click("Random")
    assert (driver.pc.frame() != first).any()
    driver.pc.key("n")
    assert driver.game.state.terrain == retro.new_game("boardwarfare", "RANDOM").state.terrain
    shutil.rmtree(home)

    assert [verify(tmp_path / "random.rec", rules).ok for rules in (False, True)] == [True, True]


@pytest.mark.rule("BW-147")
@pytest.mark.parametrize("through_a_save", [False, True])
def test_the_next_player_watches_what_his_units_saw(tmp_path, monkeypatch, through_a_save):
    game = position([(Kind.INFANTRY, 10, 10), (Kind.ARMOR, 50, 35)], [(Kind.INFANTRY, 14, 10)])
    driver = GameDriver.at(game, tmp_path, "human,human")
    driver.pc.key("Space")
    driver.click((10, 10), (11, 10), (50, 35), (51, 35))
    driver.pc.type("xx")
    driver.pc.expect("Red's turn")
    driver.pc.key("Space")
    if through_a_save:
        driver.pc.type("sms")
        driver.pc.key("Enter")
        driver = boot("savegame.01")
        driver.pc.key("Space")
    shown, show = [], animator.Animator._show

    async def noting(self, what, last_move):
        shown.append(what)
        await show(self, what, last_move)

    monkeypatch.setattr(animator.Animator, "_show", noting)
    before = driver.game.state_hash()
    driver.pc.click("Watch")
    driver.pc.key("r")
    assert [(what.unit.kind, what.start, what.end) for what in shown] == [(Kind.INFANTRY, 610, 611)] * 2
    assert driver.game.state_hash() == before
    driver.pc.expect("Turn 2: Red moves.")


@pytest.mark.rule("BW-147")
def test_a_turn_out_of_sight_is_not_offered(tmp_path):
    driver = GameDriver.at(position([(Kind.ARMOR, 50, 35)], [(Kind.INFANTRY, 4, 4)]), tmp_path, "human,human")
    driver.pc.key("Space")
    driver.click((50, 35), (51, 35))
    driver.pc.type("xx r")
    driver.pc.expect("Your units saw nothing of Blue's last turn.")
