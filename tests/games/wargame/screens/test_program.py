import pytest

import retro
from games.wargame import look
from games.wargame.screens import layout, rankings
from mouse import LEFT
from retro.machine.inputs import MouseButton, PointAt
from tests.games.wargame.screens.desk import Desk, places, position


def between_turns(first):
    game = position(turns=5)
    for _ in range(4):
        game.apply("done")
    game.state.order = [first, 3 - first]
    return game


@pytest.mark.rule("WG-4")
def test_one_click_starts_the_launchs_own_game():
    desk = Desk(retro.boot("wargame", seed=7, players="human,human"))
    desk.pc.expect("Patrick Betremieux")
    desk.pc.expect("30 turns")
    desk.pc.click("Start")
    assert desk.game.state_hash() == retro.new_game("wargame", seed=7).state_hash()


@pytest.mark.rule("WG-4")
def test_the_questions():
    desk = Desk(retro.boot("wargame", seed=7, options={"turns": 12}))
    for label in ("Blue", "Yellow", "Yellow", "Yellow", "Green", "+", "Win by"):
        desk.pc.click(label)
    desk.pc.click("Yellow")
    desk.pc.key("Enter")
    assert desk.run.save().players == ("human", "human", "computer", "human")
    assert (desk.game.state.turns, desk.game.state.victory) == (15, "forces")


def test_a_bad_map_is_refused_before_anything_shows(tmp_path):
    (tmp_path / "BAD.WGM").write_bytes(b"WGMAP\x1a")
    with pytest.raises(retro.BadFile, match="ends before the end of a map's header"):
        retro.boot("wargame", tmp_path / "BAD.WGM")


@pytest.mark.rule("WG-51")
def test_the_zone_distributor():
    desk = Desk(retro.boot("wargame", seed=2, options={"deal": "choose"}))
    desk.pc.click("Start")
    desk.pc.expect("RED CHOOSES A CAPITAL")
    picked = []
    while desk.game.phase in ("capital", "claim"):
        picked.append(next(n for n, zone in enumerate(desk.game.state.zones) if not zone.owner))
        desk.pc.click(*desk.small_spot(picked[-1]))
        assert desk.game.state.zones[picked[-1]].units_of(1) or desk.game.phase == "movement"
        if len(picked) == 1:
            desk.pc.click(*desk.small_spot(picked[0]))
            desk.pc.expect("That zone is taken.")
    assert desk.game.state.player(1).capital == picked[0]
    desk.pc.expect("RED PLAYS")


@pytest.mark.rule("WG-7", "WG-8")
@pytest.mark.parametrize("first", [1, 2])
def test_saving_between_turns_whoever_plays_first(tmp_path, home, first):
    game = between_turns(first)
    desk = Desk.at(game, tmp_path)
    desk.pc.expect("4 TURNS LEFT")
    for label in ("Zoom", "Zoom", "Save"):
        desk.pc.click(label)
    desk.pc.expect("Units+credits")
    assert retro.load_game(home / "wargame" / "WAR_GAME.GAM").state_hash() == game.state_hash()
    desk.pc.click("Go on")
    desk.pc.click("Done")
    assert desk.game.state_hash() != game.state_hash()
    again = Desk(retro.boot("wargame", home / "wargame" / "WAR_GAME.GAM"))
    again.pc.click("Save")
    again.pc.click("Done")
    assert not again.pc.running


@pytest.mark.rule("WG-7")
@pytest.mark.parametrize("rect", [layout.MAIN, layout.PLAYER_INFO, layout.CAPITALS[1], layout.TROOPS[0]])
def test_any_other_act_voids_the_save(tmp_path, home, rect):
    desk = Desk.at(between_turns(1), tmp_path)
    desk.press(rect)
    desk.press(rect)
    desk.pc.click("Save")
    desk.pc.expect("You can save only")
    assert not (home / "wargame" / "WAR_GAME.GAM").exists()


def test_a_failed_save_loses_nothing(tmp_path, home):
    (home / "wargame" / "WAR_GAME.GAM").mkdir(parents=True)
    desk = Desk.at(between_turns(1), tmp_path)
    desk.pc.click("Save")
    desk.pc.expect("Not saved")
    desk.pc.click("OK")
    assert desk.troops()


@pytest.mark.rule("WG-4")
@pytest.mark.parametrize("name", ["WAR_GAME.GAM", "AUTOSAVE.SAV"])
def test_loading_in_mid_phase(home, name):
    game = position()
    game.apply("done")
    (home / "wargame").mkdir(parents=True)
    game.save(home / "wargame" / name)
    desk = Desk(retro.boot("wargame"))
    desk.pc.click("Load")
    desk.pc.click(name.removesuffix(".SAV"))
    assert desk.game.state_hash() == game.state_hash()
    desk.pc.expect("RECRUIT")


@pytest.mark.rule("WG-8")
def test_the_rankings_at_the_end(tmp_path):
    game = position(turns=1, victory="forces")
    game.state.player(1).credits, game.state.order = 100, [1]
    for n, zone in enumerate(game.state.zones):
        if not zone.owner:
            game.state.zones[n] = type(zone)(zone.neighbours, 2)
    desk = Desk.at(game, tmp_path)
    desk.pc.click("Done")
    desk.pc.click("Done")
    red, blue = desk.game.state.standings()
    assert desk.within(layout.MAIN._replace(top=50, bottom=rankings.ONWARDS.top)) == [
        *("1", "Blue", str(blue.zones), "2", "Red", str(red.zones)),
        *("1", "Red", str(red.forces), "2", "Blue", str(blue.forces)),
    ]
    assert desk.colours(layout.MAIN._replace(top=55, bottom=75, right=56)) & {look.RED, look.BLUE} == {look.BLUE}
    desk.pc.expect("RED WINS")
    desk.pc.click("New game")
    desk.pc.click("Quit")
    assert not desk.pc.running


def test_with_no_person_it_plays_to_the_end():
    pc = retro.boot("wargame", seed=1, players="computer,random", options={"turns": 2})
    pc.expect("Units+credits")


def test_a_click_hurries_a_battle(tmp_path):
    def frames(hurry):
        desk = Desk.at(position(), tmp_path)
        home, _, foreign = places(desk.game)
        desk.pc.rclick(*desk.spot(foreign, home))
        live, click = desk.pc._live, [MouseButton(LEFT, True), MouseButton(LEFT, False)]
        live.advance(1, [PointAt(*layout.DONE.centre), *click])
        start = live.pc.frame
        while not live.pc.waiting:
            live.advance(1, click * hurry * (live.pc.frame % 4 == 0))
        return live.pc.frame - start, desk.game.phase

    (slow, _), (quick, phase) = frames(False), frames(True)
    assert quick < slow // 4
    assert phase == "recruitment"
