import numpy as np
import pytest

from games.wargame import look
from games.wargame.rules.state import Unit
from games.wargame.screens import layout
from games.wargame.screens.atlas import atlas
from games.wargame.screens.chart import Chart
from tests.games.wargame.screens.desk import Desk, places, position, station


@pytest.fixture
def desk(tmp_path):
    return Desk.at(position(), tmp_path)


@pytest.mark.rule("WG-40")
def test_a_click_makes_a_zone_purple_and_centres_it(desk):
    home, own, foreign = places(desk.game)
    assert [desk.colour(n, home) for n in (home, own, foreign)] == [look.PURPLE, look.RED, look.BLUE]
    desk.pc.click(*desk.spot(own, home))
    assert [desk.colour(n, own) for n in (home, own)] == [look.RED, look.PURPLE]


@pytest.mark.rule("WG-41")
def test_messages_scroll_in_the_players_colour_and_a_click_shows_the_title(desk):
    assert desk.within(layout.MESSAGE) == ["TURN 1/30", "RED PLAYS"]
    assert desk.colours(layout.MESSAGE) == {look.BLACK, look.WHITE, look.RED}
    before = desk.pc.frame()
    desk.press(layout.MESSAGE)
    desk.pc.expect("Patrick Betremieux")
    desk.pc.click("Back")
    assert (desk.pc.frame() == before).all()
    desk.pc.click("Done")

    def left_of_blue():
        return [label.rect.left for label in desk.run.pc.screen.labels() if label.text == "BLUE PLAYS"]

    lefts = [x for xs in desk.film(lambda: desk.pc.click("Done"), left_of_blue) for x in xs][:10]
    assert lefts == sorted(set(lefts), reverse=True)
    assert len(lefts) == 10


@pytest.mark.rule("WG-42")
def test_the_panel_is_in_the_manuals_order(desk):
    desk.pc.click("Done")
    labels = [label for label in desk.run.pc.screen.labels() if label.rect.left > layout.MAIN.right]
    texts = [label.text for label in sorted(labels, key=lambda label: (label.rect.top, label.rect.left))]
    money = f"$ {desk.game.state.player(1).credits}"
    assert "|".join(texts) == (
        f"Player Info|Zoom|Save|3|0|D 9.|G 2.|T 3.|Defend off|G|T|A|D|$1|$2|$4|$7|{money}|Done|Help|Quit"
    )
    assert look.RED in desk.colours(layout.PLAYER_INFO)
    assert layout.SAVE.bottom < layout.CAPITALS[0].top < layout.TOTALS[0].top


@pytest.mark.rule("WG-43")
def test_player_info_is_darker_for_more_and_zoom_shows_owners(desk):
    home, own, foreign = places(desk.game)
    before = desk.pc.frame()

    def patch(picture, zone):
        x, y = desk.small_spot(zone)
        inside = atlas(desk.game.state.art).whole.zones == zone
        ys, xs = np.nonzero(inside)
        ax, ay = atlas(desk.game.state.art).whole.anchors[zone]
        return picture[ys + y - ay, xs + x - ax]

    desk.pc.click("Player Info")
    assert patch(desk.pc.rgb(), home).mean() < patch(desk.pc.rgb(), own).mean() - 30
    assert np.median(patch(desk.pc.frame(), foreign)) == look.GREY
    desk.pc.click("Done")
    assert (desk.pc.frame() == before).all()
    desk.pc.click("Zoom")
    assert [np.median(patch(desk.pc.frame(), n)) for n in (own, foreign)] == [look.RED, look.BLUE]
    desk.pc.click(9, 90)
    assert (desk.pc.frame() == before).all()


@pytest.mark.rule("WG-44", "WG-45")
def test_capital_buttons(tmp_path):
    game = position(seats=3)
    station(game, game.state.player(3).capital, 2, [Unit.fresh(2, "G")])
    desk = Desk.at(game, tmp_path, "human,computer,computer")
    lit = [look.SEAT_COLOURS[n] in desk.colours(rect) for n, rect in enumerate(layout.CAPITALS, 1)]
    assert lit == [True, True, False, False]
    desk.press(layout.CAPITALS[2])
    assert len(desk.troops()) == 3
    desk.press(layout.CAPITALS[1])
    capital = game.state.player(2).capital
    assert desk.colour(capital, capital) == look.PURPLE
    assert desk.troops() == desk.within(layout.TOTALS[0]) == desk.within(layout.TOTALS[1]) == []


@pytest.mark.rule("WG-45", "WG-16")
def test_invaders_are_counted_and_defend_mode_fights_them(tmp_path):
    game = position()
    home, _, foreign = places(game)
    station(game, home, 1, [Unit.fresh(1, "G"), *[Unit(2, "T", 3, base=foreign)] * 2])
    desk = Desk.at(game, tmp_path)
    assert [desk.within(rect) for rect in layout.TOTALS] == [["1"], ["2"], [], []]
    assert desk.troops() == ["G 2*"]
    desk.press(layout.DEFEND)
    assert desk.within(layout.DEFEND) == ["DEFEND"]
    said = desk.film(lambda: desk.pc.click("Done"), lambda: desk.within(layout.MESSAGE))
    assert ["RED DEFENDS AGAINST", "BLUE"] in said


@pytest.mark.rule("WG-46")
def test_moving_going_back_and_swapping(desk):
    home, own, _ = places(desk.game)
    desk.pc.click("T 3.")
    assert look.PURPLE in desk.colours(layout.TROOPS[2])
    desk.pc.click("D 9.")
    assert desk.troops() == ["T 3.", "G 2.", "D 9."]
    desk.pc.click("T 3.")
    desk.pc.click(*desk.spot(own, home))
    assert desk.troops() == ["G 2.", "D 9."]
    desk.pc.click(*desk.spot(own, home))
    desk.pc.click("T 3-")
    assert desk.colour(home, own) == look.VIOLET
    desk.press(layout.CAPITALS[0])
    assert desk.troops() == ["G 2."]
    desk.press(layout.CAPITALS[0])
    assert desk.troops() == ["G 2.", "D 9.", "T 3."]


@pytest.mark.rule("WG-46")
def test_an_invalid_target_deselects_and_says_why(desk):
    home, own, _ = places(desk.game)
    before = desk.game.state_hash()
    desk.pc.click("D 9.")
    assert desk.colour(home, home) == look.VIOLET
    desk.pc.click(*desk.spot(own, home))
    desk.pc.expect("A defence station never moves.")
    assert desk.colour(home, home) == look.PURPLE
    assert look.PURPLE not in desk.colours(layout.TROOPS[0])
    assert desk.game.state_hash() == before


def test_the_right_button_sends_one_unit_after_another(desk):
    home, _, foreign = places(desk.game)
    for _ in range(3):
        desk.pc.rclick(*desk.spot(foreign, home))
    assert desk.troops() == ["D 9."]
    desk.pc.expect("never moves")
    desk.pc.rclick("Done")
    desk.pc.click(*desk.spot(foreign, home))
    assert desk.troops() == ["G 2*", "T 3*"]
    assert desk.game.phase == "movement"


def test_every_neighbour_can_be_clicked_however_far_away(desk):
    view, main = desk.game.view(1), layout.MAIN
    chart = Chart(desk.run.pc.screen, view.art)
    for n, zone in enumerate(view.zones):
        chart.centre(n)
        chart.draw(view, n, Unit.fresh(1, "G"))
        reached = {
            chart.zone_at(x, y) for x in range(main.left, main.right, 8) for y in range(main.top, main.bottom, 8)
        }
        assert reached >= set(zone.neighbours)


@pytest.mark.rule("WG-47")
def test_the_battle_display(tmp_path):
    game = position()
    home, _, foreign = places(game)
    station(game, foreign, 2, [Unit(2, "A", 3)])
    desk = Desk.at(game, tmp_path)
    desk.pc.click("T 3.")
    desk.pc.click(*desk.spot(foreign, home))
    film = desk.film(lambda: desk.pc.click("Done"), lambda: (desk.pc.text(), desk.pc.frame()[50:176, 2:226]))
    field = [picture for text, picture in film if "Red" in text]

    def columns(picture, colour):
        return np.nonzero((picture == colour).any(axis=0))[0]

    opening, shot, hit = list({picture.tobytes(): picture for picture in field}.values())[:3]
    assert columns(opening, look.RED).max() < 112 < columns(opening, look.BLUE).min()
    assert columns(shot, look.RED).min() < columns(opening, look.RED).min()
    assert columns(hit, look.FLASH).min() > 112
    assert look.BLUE not in hit
    assert any("Blue lost 1 of 1." in text for text, _ in film)
    assert any("TERRAIN CONQUERED" in text for text, _ in film)
    assert desk.colour(foreign, home) == look.RED
