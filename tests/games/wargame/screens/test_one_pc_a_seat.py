"""A match in which each person has a PC of his own."""

import pytest

from games.wargame.rules.state import Unit
from games.wargame.screens import layout
from tests.games.seats import Seats
from tests.games.wargame.screens.harness import Harness, key_zones, position, set_zone
from tests.games.wargame.screens.test_secrecy import with_other_secrets


def seated(game, players="human,human"):
    """Return the match's seats, and a harness for each person's PC."""
    seats = Seats(game, players)
    seats.run()
    return seats, *(Harness(pc) for pc in seats.pcs.values())


def test_a_waiting_seat_scrolls_selects_and_reads_the_help():
    seats, _, blue = seated(position())
    blue.pc.expect("Waiting for Red.")
    assert blue.troops() == ["D 9.", "G 2."]
    before = blue.pc.frame()[layout.MAIN.slices]
    blue.pc.scroll("up")
    blue.pc.scroll("left")
    assert (blue.pc.frame()[layout.MAIN.slices] != before).any()
    blue.press(layout.CAPITALS[0])
    assert blue.troops() == []
    blue.press(layout.CAPITALS[1])
    assert (blue.pc.frame()[layout.MAIN.slices] == before).all()
    blue.pc.key("F1")
    blue.pc.expect("How to play")
    blue.pc.click("Close")
    blue.pc.click("Done")
    blue.pc.expect("It is not your turn.")
    assert seats.match.log == []
    blue.pc.click("Quit")
    blue.pc.click("Yes")
    assert not blue.pc.running


def test_two_pcs_play_a_turn_each_with_no_hand_over_and_see_the_rankings():
    game = position(turns=1)
    home, _, foreign = key_zones(game)
    set_zone(game, foreign, 2, [Unit(2, "A", 1)])
    seats, red, blue = seated(game)
    red.pc.click("T 3.")
    red.pc.click(*red.pixel_of(foreign, home))
    red.pc.click("Done")
    messages = blue.each_frame(lambda: [seats.run() for _ in range(2)], lambda: blue.texts_in(layout.MESSAGE))
    assert ["RED ATTACKS", "BLUE"] in messages
    assert blue.texts_in(layout.MONEY) == []
    red.pc.click("G")
    red.pc.click("Done")
    seats.run()
    red.pc.expect("Waiting for Blue.")
    for label in ("Done", "T", "Done"):
        blue.pc.click(label)
    seats.run()
    assert [(logged.seat, str(logged.action).split()[0]) for logged in seats.match.log] == [
        *((1, verb) for verb in ("move", "done", "buy", "done")),
        *((2, verb) for verb in ("done", "buy", "done")),
    ]
    for harness in (red, blue):
        harness.pc.expect("Units+credits")
        assert "New game" not in harness.pc.text()
        harness.pc.click("Done")
        assert not harness.pc.running


def test_a_joined_pc_neither_saves_nor_loads():
    game = position()
    for _ in range(4):
        game.apply("done")
    for harness in seated(game)[1:]:
        before = harness.pc.text()
        assert "Save" not in before
        harness.press(layout.SAVE)
        assert harness.pc.text() == before
        harness.press(layout.MESSAGE)
        assert {"Back", "Load", "New game"} & set(harness.pc.text()) == {"Back"}


@pytest.mark.rule("WG-45")
def test_a_waiting_seat_sees_nothing_of_the_others_secrets_or_orders():
    def pictures(game, orders):
        game.state.order = [2, 1]
        seats, red, _ = seated(game)
        for _ in range(orders):
            seats.match.submit(2, f"defend {game.state.player(2).capital}")
        seats.run()
        shown = []
        for rect in (*layout.CAPITALS, layout.PLAYER_INFO, layout.MAIN, layout.ZOOM):
            red.press(rect)
            shown.append(red.pc.frame().tobytes())
        return shown

    assert pictures(position(), 0) == pictures(with_other_secrets(position(), 1), 3)


@pytest.mark.rule("WG-51")
def test_the_zone_distributor_on_two_pcs():
    seats = Seats.new("wargame", deal="choose")
    game = seats.match.game
    first, second = (Harness(seats.pcs[seat]) for seat in (game.to_move, 3 - game.to_move))
    second.pc.expect("Waiting for")
    second.pc.click(*second.overview_pixel_of(0))
    first.pc.click(*first.overview_pixel_of(1))
    seats.run()
    first.pc.expect("Waiting for")
    second.pc.click(*second.overview_pixel_of(2))
    assert [str(logged.action) for logged in seats.match.log] == ["claim 1", "claim 2"]
