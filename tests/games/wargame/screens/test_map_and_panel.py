"""The map, the panel and the battle display."""

import numpy as np
import pytest
from msgspec.structs import replace

from games.wargame import look
from games.wargame.rules.state import Unit
from games.wargame.screens import layout
from games.wargame.screens.map_image import map_images
from games.wargame.screens.map_view import MapView
from tests.games.wargame.screens.harness import Harness, key_zones, position, set_zone


@pytest.fixture
def harness(tmp_path):
    return Harness.at(position(), tmp_path)


@pytest.mark.rule("WG-40")
def test_a_click_makes_a_zone_purple_and_centres_it(harness):
    home, own, foreign = key_zones(harness.game)
    assert [harness.colour(n, home) for n in (home, own, foreign)] == [look.PURPLE, look.RED, look.BLUE]
    harness.pc.click(*harness.pixel_of(own, home))
    assert [harness.colour(n, own) for n in (home, own)] == [look.RED, look.PURPLE]


@pytest.mark.rule("WG-41")
def test_messages_scroll_in_the_players_colour_and_a_click_shows_the_title(harness):
    assert harness.texts_in(layout.MESSAGE) == ["TURN 1/30", "RED PLAYS"]
    assert harness.colours(layout.MESSAGE) == {look.BLACK, look.WHITE, look.RED}
    before = harness.pc.frame()
    harness.press(layout.MESSAGE)
    harness.pc.expect("Patrick Betremieux")
    harness.pc.click("Back")
    assert (harness.pc.frame() == before).all()
    harness.pc.click("Done")

    def left_of_blue():
        return [label.rect.left for label in harness.runner.pc.screen.labels() if label.text == "BLUE PLAYS"]

    lefts = [x for xs in harness.each_frame(lambda: harness.pc.click("Done"), left_of_blue) for x in xs][:10]
    assert lefts == sorted(set(lefts), reverse=True)
    assert len(lefts) == 10


@pytest.mark.rule("WG-42")
def test_the_panel_is_in_the_manuals_order(harness):
    harness.pc.click("Done")
    labels = [label for label in harness.runner.pc.screen.labels() if label.rect.left > layout.MAIN.right]
    texts = [label.text for label in sorted(labels, key=lambda label: (label.rect.top, label.rect.left))]
    money = f"$ {harness.game.state.player(1).credits}"
    assert "|".join(texts) == (
        "Player Info|Zoom|Save|3|0|D 9.|G 2.|T 3.|Defend off|Next|All|Map|"
        f"G|T|A|D|$1|$2|$4|$7|{money}|Log|Done|Help|Quit"
    )
    assert look.RED in harness.colours(layout.PLAYER_INFO)
    assert layout.SAVE.bottom < layout.CAPITALS[0].top < layout.TOTALS[0].top


@pytest.mark.rule("WG-43")
def test_player_info_is_darker_for_more_and_zoom_shows_owners(harness):
    home, own, foreign = key_zones(harness.game)
    before = harness.pc.frame()

    def patch(picture, zone):
        x, y = harness.overview_pixel_of(zone)
        inside = map_images(harness.game.state.art).whole.zones == zone
        ys, xs = np.nonzero(inside)
        ax, ay = map_images(harness.game.state.art).whole.anchors[zone]
        return picture[ys + y - ay, xs + x - ax]

    harness.pc.click("Player Info")
    assert patch(harness.pc.rgb(), home).mean() < patch(harness.pc.rgb(), own).mean() - 30
    assert np.median(patch(harness.pc.frame(), foreign)) == look.GREY
    harness.pc.click("Done")
    assert (harness.pc.frame() == before).all()
    harness.pc.click("Zoom")
    assert [np.median(patch(harness.pc.frame(), n)) for n in (own, foreign)] == [look.RED, look.BLUE]
    harness.pc.click(3, 90)
    assert (harness.pc.frame() == before).all()


@pytest.mark.rule("WG-44", "WG-45")
def test_capital_buttons(tmp_path):
    game = position(seats=3)
    set_zone(game, game.state.player(3).capital, 2, [Unit.fresh(2, "G")])
    harness = Harness.at(game, tmp_path, "human,computer,computer")
    lit = [look.SEAT_COLOURS[n] in harness.colours(rect) for n, rect in enumerate(layout.CAPITALS, 1)]
    assert lit == [True, True, False, False]
    harness.press(layout.CAPITALS[2])
    assert len(harness.troops()) == 3
    harness.press(layout.CAPITALS[1])
    capital = game.state.player(2).capital
    assert harness.colour(capital, capital) == look.PURPLE
    assert harness.troops() == harness.texts_in(layout.TOTALS[0]) == harness.texts_in(layout.TOTALS[1]) == []


@pytest.mark.rule("WG-45", "WG-16")
def test_invaders_are_counted_and_defend_mode_fights_them(tmp_path):
    game = position()
    home, _, foreign = key_zones(game)
    set_zone(game, home, 1, [Unit.fresh(1, "G"), *[Unit(2, "T", 3, base=foreign)] * 2])
    harness = Harness.at(game, tmp_path)
    assert [harness.texts_in(rect) for rect in layout.TOTALS] == [["1"], ["2"], [], []]
    assert harness.troops() == ["G 2*"]
    harness.press(layout.DEFEND)
    assert harness.texts_in(layout.DEFEND) == ["DEFEND"]
    said = harness.each_frame(lambda: harness.pc.click("Done"), lambda: harness.texts_in(layout.MESSAGE))
    assert ["RED DEFENDS AGAINST", "BLUE"] in said


@pytest.mark.rule("WG-46")
def test_moving_going_back_and_swapping(harness):
    home, own, _ = key_zones(harness.game)
    harness.pc.click("T 3.")
    assert look.PURPLE in harness.colours(layout.TROOPS[2])
    harness.pc.click("D 9.")
    assert harness.troops() == ["T 3.", "G 2.", "D 9."]
    harness.pc.click("T 3.")
    harness.pc.click(*harness.pixel_of(own, home))
    assert harness.troops() == ["G 2.", "D 9."]
    harness.pc.click(*harness.pixel_of(own, home))
    harness.pc.click("T 3-")
    assert harness.colour(home, own) == look.VIOLET
    harness.press(layout.CAPITALS[0])
    assert harness.troops() == ["G 2."]
    harness.press(layout.CAPITALS[0])
    assert harness.troops() == ["G 2.", "D 9.", "T 3."]


@pytest.mark.rule("WG-46")
def test_an_invalid_target_deselects_and_says_why(harness):
    home, own, _ = key_zones(harness.game)
    before = harness.game.state_hash()
    harness.pc.click("D 9.")
    assert harness.colour(home, home) == look.VIOLET
    harness.pc.click(*harness.pixel_of(own, home))
    harness.pc.expect("A defence station never moves.")
    assert harness.colour(home, home) == look.PURPLE
    assert look.PURPLE not in harness.colours(layout.TROOPS[0])
    assert harness.game.state_hash() == before


def test_the_right_button_sends_one_unit_after_another(harness):
    home, _, foreign = key_zones(harness.game)
    for _ in range(3):
        harness.pc.rclick(*harness.pixel_of(foreign, home))
    assert harness.troops() == ["D 9."]
    harness.pc.expect("never moves")
    harness.pc.rclick("Done")
    harness.pc.click(*harness.pixel_of(foreign, home))
    assert harness.troops() == ["G 2*", "T 3*"]
    assert harness.game.phase == "movement"


def test_every_neighbour_can_be_clicked_however_far_away(harness):
    view, main = harness.game.view(1), layout.MAIN
    map_view = MapView(harness.runner.pc.screen, view.art)
    for n, zone in enumerate(view.zones):
        map_view.centre(n)
        manned = replace(zone, owner=1, units=(Unit.fresh(1, "G"),), totals=None)
        map_view.draw(replace(view, zones=(*view.zones[:n], manned, *view.zones[n + 1 :])), n, [1])
        reached = {
            map_view.zone_at(x, y) for x in range(main.left, main.right, 8) for y in range(main.top, main.bottom, 8)
        }
        assert reached >= set(zone.neighbours)


@pytest.mark.rule("WG-47")
def test_the_battle_display(tmp_path):
    game = position()
    home, _, foreign = key_zones(game)
    set_zone(game, foreign, 2, [Unit(2, "A", 3)])
    harness = Harness.at(game, tmp_path)
    harness.pc.click("T 3.")
    harness.pc.click(*harness.pixel_of(foreign, home))
    frames = harness.each_frame(
        lambda: harness.pc.click("Done"), lambda: (harness.pc.text(), harness.pc.frame()[50:176, 2:226])
    )
    pictures = [picture for text, picture in frames if "Red" in text]

    def columns(picture, colour):
        return np.nonzero((picture == colour).any(axis=0))[0]

    opening, shot, hit = list({picture.tobytes(): picture for picture in pictures}.values())[:3]
    assert columns(opening, look.RED).max() < 112 < columns(opening, look.BLUE).min()
    assert columns(shot, look.RED).min() < columns(opening, look.RED).min()
    assert columns(hit, look.FLASH).min() > 112
    assert look.BLUE not in hit
    assert any("Blue lost 1 of 1." in text for text, _ in frames)
    assert any("TERRAIN CONQUERED" in text for text, _ in frames)
    assert harness.colour(foreign, home) == look.RED
