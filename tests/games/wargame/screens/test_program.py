"""The title screen, saving, loading and the end of a game."""

from collections import Counter

import pytest

import retro
from games.wargame import look
from games.wargame.port import PORT
from games.wargame.screens import layout, rankings
from mouse import LEFT
from retro.machine.inputs import MouseButton, PointAt
from tests.games.wargame.screens.harness import Harness, key_zones, position
from vga import Rect


def between_turns(first):
    game = position(turns=5)
    for _ in range(4):
        game.apply("done")
    game.state.order = [first, 3 - first]
    return game


@pytest.mark.rule("WG-4")
def test_one_click_starts_the_launchs_own_game():
    harness = Harness(retro.boot("wargame", seed=7, players="human,human"))
    harness.pc.expect("Patrick Betremieux")
    harness.pc.expect("30 turns")
    harness.pc.click("Start")
    assert harness.game.state_hash() == retro.new_game("wargame", seed=7).state_hash()


@pytest.mark.rule("WG-4")
def test_the_questions():
    harness = Harness(retro.boot("wargame", seed=7, options={"turns": 12}))
    for label in ("Blue", "Yellow", "Yellow", "Yellow", "Green", "+", "Win by"):
        harness.pc.click(label)
    harness.pc.click("Yellow")
    harness.pc.key("Enter")
    assert harness.runner.save().players == ("human", "human", "computer", "human")
    assert (harness.game.state.turns, harness.game.state.victory) == (15, "forces")


def test_a_bad_map_is_refused_before_anything_shows(tmp_path):
    (tmp_path / "BAD.WGM").write_bytes(b"WGMAP\x1a")
    with pytest.raises(retro.BadFile, match="ends before the end of a map's header"):
        retro.boot("wargame", tmp_path / "BAD.WGM")


@pytest.mark.rule("WG-51")
def test_the_zone_distributor():
    harness = Harness(retro.boot("wargame", seed=2, options={"deal": "choose"}))
    harness.pc.click("Start")
    harness.pc.expect("RED CHOOSES A CAPITAL")
    picked = []
    while harness.game.phase in ("capital", "claim"):
        picked.append(next(n for n, zone in enumerate(harness.game.state.zones) if not zone.owner))
        harness.pc.click(*harness.overview_pixel_of(picked[-1]))
        assert harness.game.state.zones[picked[-1]].units_of(1) or harness.game.phase == "movement"
        if len(picked) == 1:
            harness.pc.click(*harness.overview_pixel_of(picked[0]))
            harness.pc.expect("That zone is taken.")
    assert harness.game.state.player(1).capital == picked[0]
    harness.pc.expect("RED PLAYS")


@pytest.mark.rule("WG-7", "WG-8")
@pytest.mark.parametrize("first", [1, 2])
def test_saving_between_turns_whoever_plays_first(tmp_path, home, first):
    game = between_turns(first)
    harness = Harness.at(game, tmp_path)
    harness.pc.expect("4 TURNS LEFT")
    for label in ("Zoom", "Zoom", "Save"):
        harness.pc.click(label)
    harness.pc.expect("Units+credits")
    assert retro.load_game(home / "wargame" / "WAR_GAME.GAM").state_hash() == game.state_hash()
    harness.pc.click("Go on")
    harness.pc.click("Done")
    assert harness.game.state_hash() != game.state_hash()
    again = Harness(retro.boot("wargame", home / "wargame" / "WAR_GAME.GAM"))
    again.pc.click("Save")
    again.pc.click("Done")
    assert not again.pc.running


@pytest.fixture
def other_save(home):
    (home / "wargame").mkdir(parents=True)
    path = home / "wargame" / "WAR_GAME.GAM"
    retro.new_game("wargame", seed=9).save(path)
    return path


@pytest.mark.rule("WG-7")
@pytest.mark.parametrize(
    ("keys", "written"),
    [(["Enter", "Enter"], ["GAME1.GAM"]), (["r"], ["WAR_GAME.GAM"]), (["Esc"], []), (["n", "Esc"], [])],
)
def test_another_games_save_is_replaced_only_when_the_player_says_so(tmp_path, other_save, keys, written):
    game, before = between_turns(1), other_save.read_bytes()
    harness = Harness.at(game, tmp_path)
    harness.pc.click("Save")
    harness.pc.expect("WAR_GAME.GAM holds another game")
    for key in keys:
        harness.pc.key(key)
    saves = other_save.parent.glob("*.GAM")
    assert [path.name for path in saves if retro.load_game(path).state_hash() == game.state_hash()] == written
    assert (other_save.read_bytes() == before) == (written != ["WAR_GAME.GAM"])
    harness.pc.expect("SAVED AS", present=bool(written))


@pytest.mark.rule("WG-7")
def test_a_named_save_is_used_again_without_a_question(tmp_path, home):
    harness = Harness.at(between_turns(1), tmp_path)
    harness.pc.click("Save")
    harness.pc.click("Save as")
    harness.pc.type("ours")
    harness.pc.key("Enter")
    harness.pc.click("Go on")
    harness.pc.click("Save")
    harness.pc.expect("SAVED AS OURS.GAM")
    assert retro.load_game(home / "wargame" / "OURS.GAM").state_hash() == harness.game.state_hash()


@pytest.mark.rule("WG-7")
@pytest.mark.parametrize("rect", [layout.MAIN, layout.PLAYER_INFO, layout.CAPITALS[1], layout.TROOPS[0]])
def test_any_other_act_voids_the_save(tmp_path, home, rect):
    harness = Harness.at(between_turns(1), tmp_path)
    harness.press(rect)
    harness.press(rect)
    harness.pc.click("Save")
    harness.pc.expect("You can save only")
    assert not (home / "wargame" / "WAR_GAME.GAM").exists()


def test_a_failed_save_loses_nothing(tmp_path, home):
    (home / "wargame" / "WAR_GAME.GAM").mkdir(parents=True)
    harness = Harness.at(between_turns(1), tmp_path)
    harness.pc.click("Save")
    harness.pc.expect("Not saved")
    harness.pc.click("OK")
    assert harness.troops()


@pytest.mark.rule("WG-4")
@pytest.mark.parametrize("name", ["WAR_GAME.GAM", "AUTOSAVE.SAV"])
def test_loading_in_mid_phase(home, name):
    game = position()
    game.apply("done")
    (home / "wargame").mkdir(parents=True)
    game.save(home / "wargame" / name)
    harness = Harness(retro.boot("wargame"))
    harness.pc.click("Load")
    harness.pc.click(name.removesuffix(".SAV"))
    assert harness.game.state_hash() == game.state_hash()
    harness.pc.expect("RECRUIT")


@pytest.mark.rule("WG-8")
def test_the_rankings_at_the_end(tmp_path):
    game = position(turns=1, victory="forces")
    game.state.player(1).credits = 100
    game.state.order = [1]
    for n, zone in enumerate(game.state.zones):
        if not zone.owner:
            game.state.zones[n] = type(zone)(zone.neighbours, 2)
    harness = Harness.at(game, tmp_path)
    harness.pc.click("Done")
    harness.pc.click("Done")
    red, blue = harness.game.state.standings()
    assert harness.texts_in(layout.MAIN._replace(top=50, bottom=rankings.ONWARDS.top)) == [
        *("1", "Blue", str(blue.zones), "2", "Red", str(red.zones)),
        *("1", "Red", str(red.forces), "2", "Blue", str(blue.forces)),
    ]
    assert harness.colours(layout.MAIN._replace(top=55, bottom=75, right=56)) & {look.RED, look.BLUE} == {look.BLUE}
    harness.pc.expect("RED WINS")
    harness.pc.click("New game")
    harness.pc.click("Quit")
    assert not harness.pc.running


def test_with_no_person_it_plays_to_the_end():
    pc = retro.boot("wargame", seed=1, players="computer,random", options={"turns": 2})
    pc.expect("Units+credits")


def test_a_click_hurries_a_battle(tmp_path):
    def frames(hurry):
        harness = Harness.at(position(), tmp_path)
        home, _, foreign = key_zones(harness.game)
        harness.pc.rclick(*harness.pixel_of(foreign, home))
        live, click = harness.pc._live, [MouseButton(LEFT, True), MouseButton(LEFT, False)]
        live.advance(1, [PointAt(*layout.DONE.centre), *click])
        start = live.pc.frame
        while not any("RECRUIT" in text for text in harness.pc.text()):
            live.advance(1, click if hurry and live.pc.frame % 4 == 0 else [])
        return live.pc.frame - start, harness.game.phase

    (slow, _), (quick, phase) = frames(False), frames(True)
    assert quick < slow // 4
    assert phase == "recruitment"


def test_the_help_ends_with_the_ports_controls():
    pc = retro.boot("wargame")
    pc.key("F1")
    shown = set()
    while "More" in pc.text():
        pc.click("More")
        shown |= {" ".join(line.split()) for line in pc.text()}
    assert shown >= {" ".join(control) for control in PORT.controls}
    pc.click("Close")
    pc.expect("30 turns")


@pytest.mark.rule("WG-66")
@pytest.mark.parametrize("phase", ["movement", "recruitment"])
@pytest.mark.parametrize("apart", [1, 12])
def test_a_double_click_on_done_ends_one_phase(tmp_path, phase, apart):
    game = position()
    game.state.phase = phase
    harness = Harness.at(game, tmp_path, "human,human")
    harness.press(layout.MAIN)
    live, click = harness.pc._live, [MouseButton(LEFT, True), MouseButton(LEFT, False)]
    live.advance(apart, [PointAt(*layout.DONE.centre), *click])
    live.advance(1, click)
    harness.pc.wait(200)
    harness.pc.expect("RECRUIT" if phase == "movement" else "Blue, click when")


@pytest.mark.long
@pytest.mark.rule("WG-33", "WG-65")
def test_resigning_losses_watching_and_a_rematch():
    harness = Harness(retro.boot("wargame", seed=2))
    pc = harness.pc
    pc.click("Start")
    first, lost = harness.game, Counter()
    while first.round < 3 or first.to_move != 1:
        assert not first.result
        pc.click("Done")
    replayed = retro.new_game("wargame", seed=2)
    for logged in harness.runner.session.match.log:
        before = Counter(unit.owner for zone in replayed.state.zones for unit in zone.units)
        replayed.apply(logged.action)
        lost += before - Counter(unit.owner for zone in replayed.state.zones for unit in zone.units)
    for label in ("Quit", "Resign", "No", "Quit", "Resign"):
        pc.click(label)
    assert not first.result
    pc.click("Yes")
    pc.expect("BLUE WINS")
    panel = Rect(228, 45, 319, 165)
    assert lost[1]
    assert harness.texts_in(panel)[-6:] == ["Units lost", "Red", str(lost[1]), "Blue", str(lost[2]), "By type"]
    pc.click("By type")
    pc.expect("Ground troops")
    pc.click("OK")
    said = harness.each_frame(lambda: pc.click("Watch"), lambda: harness.texts_in(layout.MESSAGE))
    assert any("TURN 1/30" in message for message in said)
    if "Stop" in pc.text():
        pc.click("Stop")
    pc.click("Rematch")
    assert (harness.game.round, harness.game.result) == (1, None)
    assert harness.game.state_hash() != retro.new_game("wargame", seed=2).state_hash()
