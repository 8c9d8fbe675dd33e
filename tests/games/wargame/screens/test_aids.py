"""The aids, the keys, and the manual's own controls."""

import pytest

import retro
from games.wargame import look
from games.wargame.rules.state import Unit
from games.wargame.screens import aids, layout, map_view
from games.wargame.screens.map_image import map_images
from tests.games.wargame.positions import army
from tests.games.wargame.screens.harness import Harness, key_zones, position, set_zone
from tests.games.wargame.screens.operators import AidedOperator, ScrollingOperator

INPUTS_WITHOUT_AIDS = 8073
"""What `ScrollingOperator` needs for the games of seeds 0 to 9."""


@pytest.fixture
def harness(tmp_path):
    return Harness.at(position(), tmp_path)


def recruiting(tmp_path, credits, **options):
    game = position()
    game.state.phase = "recruitment"
    game.state.player(1).credits = credits
    return Harness.at(game, tmp_path, **options)


def inputs_for_ten_games(operator_type):
    total = 0
    for seed in range(10):
        with pytest.MonkeyPatch.context() as monkeypatch:
            operator = operator_type(monkeypatch, retro.boot("wargame", seed=seed, players="human,computer"))
            operator.pc.click("Start")
            total += operator.play().total()
    return total


@pytest.mark.long
def test_the_inputs_without_aids():
    assert inputs_for_ten_games(ScrollingOperator) == INPUTS_WITHOUT_AIDS


@pytest.mark.long
@pytest.mark.rule("WG-61")
def test_the_aids_halve_the_inputs():
    count = inputs_for_ten_games(AidedOperator)
    assert count <= INPUTS_WITHOUT_AIDS // 2


@pytest.mark.rule("WG-60")
@pytest.mark.parametrize("button", ["Zoom", "Player Info"])
def test_an_overview_frames_the_view_and_a_click_goes_to_a_zone(harness, button):
    far = harness.game.state.player(2).capital
    harness.pc.click(button)
    harness.pc.click(*harness.overview_pixel_of(far))
    assert harness.colour(far, far) == look.PURPLE
    harness.pc.click(button)
    part = harness._part(far)
    top_edge = harness.pc.frame()[map_view.OVERVIEW.slices][part.top // 3 + 1, part.left // 3 + 1 : part.right // 3]
    assert set(top_edge.tolist()) == {look.WHITE}


@pytest.mark.rule("WG-61")
@pytest.mark.parametrize("how", ["button", "drag", "whole map", "keys"])
def test_sending_all(harness, how):
    home, _, foreign = key_zones(harness.game)
    if how == "button":
        harness.pc.click("All")
        harness.pc.click(*harness.pixel_of(foreign, home))
    elif how == "drag":
        harness.drag(harness.pixel_of(home, home), harness.pixel_of(foreign, home))
    elif how == "whole map":
        harness.pc.click("Map")
        harness.drag(harness.overview_pixel_of(home), harness.overview_pixel_of(foreign))
    else:
        for key in ("X", *["Tab"] * (sorted(harness.game.state.zones[home].neighbours).index(foreign) + 1), "Enter"):
            harness.pc.key(key)
    assert (army(harness.game, home), army(harness.game, foreign), harness.game.phase) == ("D", "GT", "movement")


@pytest.mark.rule("WG-61")
def test_all_sends_as_many_as_fit(tmp_path):
    game = position()
    home, own, _ = key_zones(game)
    set_zone(game, own, 1, [Unit.fresh(1, "A")] * 7)
    harness = Harness.at(game, tmp_path)
    for _ in range(2):
        harness.drag(harness.pixel_of(home, home), harness.pixel_of(own, home))
    assert (army(harness.game, home), army(harness.game, own)) == ("DT", "AAAAAAAG")
    harness.pc.expect("That zone is full.")


@pytest.mark.rule("WG-61")
def test_a_drag_that_ends_nowhere_moves_nothing(harness):
    home, before = key_zones(harness.game)[0], harness.game.state_hash()
    harness.drag(harness.pixel_of(home, home), layout.DONE.centre)
    assert harness.game.state_hash() == before
    assert look.PURPLE not in harness.colours(layout.TROOPS[1])


@pytest.mark.rule("WG-62")
def test_buying_several(tmp_path):
    harness = recruiting(tmp_path, 17)
    home, own, _ = key_zones(harness.game)
    for label in ("All", "T"):
        harness.pc.click(label)
    assert army(harness.game, home) == "DGTTTTTT"
    harness.pc.rclick(*harness.pixel_of(own, home))
    harness.pc.key("Space")
    harness.pc.rclick("G")
    assert (army(harness.game, own), harness.game.state.player(1).credits) == ("GTTGGG", 0)


@pytest.mark.rule("WG-60")
def test_next_goes_round_the_zones_with_units_that_have_not_moved():
    game = position()
    home, own, foreign = key_zones(game)
    game.apply(f"move {own}/1 {home}")
    game.apply(f"move {home}/2 {foreign}")
    view, visited = game.view(1), [None]
    wanted = [n for n, zone in enumerate(game.state.zones) if zone.owner == 1 and n != own]
    for _ in range(len(wanted) + 1):
        visited.append(aids.next_zone(view, visited[-1]))
    assert visited[1:] == [*wanted, wanted[0]]


@pytest.mark.rule("WG-63")
@pytest.mark.parametrize("file", ["MAINLAND", "ISLES"])
def test_the_arrow_keys_reach_every_zone(file):
    view = retro.new_game("wargame", file).view(1)
    zones, reached = range(len(view.zones)), [0]
    for zone in reached:
        steps = {aids.zone_towards(view, zone, way, zones) for way in ((0, 1), (0, -1), (1, 0), (-1, 0))}
        reached += steps - {None, *reached}
    assert sorted(reached) == list(zones)


@pytest.mark.rule("WG-49")
def test_a_battle_shows_where_it_is(harness):
    home, _, foreign = key_zones(harness.game)
    harness.pc.rclick(*harness.pixel_of(foreign, home))
    frames = harness.each_frame(lambda: harness.pc.click("Done"), lambda: (harness.pc.text(), harness.pc.frame()))
    picture = next(picture for text, picture in frames if "Blue" in text)
    x, y = map_images(harness.game.state.art).full.anchors[foreign]
    # The map is drawn at a thirteenth of its size, from this corner.
    assert picture[17 + y // 13, 89 + x // 13] == look.FLASH


@pytest.mark.rule("WG-43", "WG-46", "WG-32")
def test_with_the_original_controls_it_answers_as_the_manual_says(tmp_path):
    harness = Harness.at(position(), tmp_path, controls="original")
    pc, (home, own, foreign) = harness.pc, key_zones(harness.game)
    before, state = pc.frame(), harness.game.state_hash()
    assert not {"Next", "All", "Map"} & set(pc.text())
    for button in ("Zoom", "Player Info"):
        pc.click(button)
        pc.click(*harness.overview_pixel_of(foreign))
    for rect in (layout.NEXT, layout.ALL, layout.MAP):
        harness.press(rect)
    harness.drag(harness.pixel_of(home, home), harness.pixel_of(foreign, home))
    assert (pc.frame() == before).all()
    pc.rclick(*harness.pixel_of(own, home))
    assert harness.game.state_hash() == state
    pc.click("G 2.")
    pc.click(*harness.pixel_of(home, own))
    assert army(harness.game, home) == "DGTG"

    harness = recruiting(tmp_path, 9, controls="original")
    harness.pc.click("G")
    harness.pc.rclick("G")
    harness.pc.rclick(*harness.pixel_of(own, home))
    assert harness.game.state.player(1).credits == 8


@pytest.mark.rule("WG-51", "WG-63")
def test_the_zone_distributor_by_keys():
    harness = Harness(retro.boot("wargame", seed=2, players="human,human", options={"deal": "choose"}))
    for key in ("Enter", "Tab", "Space", "Tab", "Enter"):
        harness.pc.key(key)
    assert {player.capital for player in harness.game.state.players} == {0, 1}
