"""The words of the report, and the report and the log on the screen."""

import pytest

import retro
from games.wargame import look
from games.wargame.rules.state import Unit
from games.wargame.screens.report import report
from tests.games.wargame import positions
from tests.games.wargame.screens.harness import Harness, key_zones, position, set_zone

pytestmark = pytest.mark.rule("WG-64")


def told(game, *lines):
    """Return what each seat is told of the last of some actions."""
    positions.play(game, *lines[:-1])
    events = game.apply(lines[-1])
    return [
        [f"{line.kind.value}: {line.text}" for line in report(game.seen_by(seat, events), game.view(seat), seat)]
        for seat in range(1, game.seats + 1)
    ]


@pytest.mark.parametrize(
    ("attacker", "target", "wanted"),
    [
        ("T", "2*:A1", ["won: You took Blue's capital\nkilled 1A", "lost: Red took your capital\nlost 1A"]),
        ("G", "2:D", ["lost: Your attack failed\nlost 1G", "won: You beat off Red\nkilled 1G"]),
        ("G", "2:A", ["seen: You attacked Blue", "seen: Red attacked you"]),
    ],
)
def test_a_battle_as_each_side_is_told(attacker, target, wanted):
    game = positions.position(f"1*:{attacker}", target, "2:G", "3*:G")
    red, blue, green = told(game, "move 0/1 1", "done")
    assert red + blue == wanted
    assert green == ["seen: Red took Blue's capital"] * (attacker == "T")


def test_an_empty_zone_and_resigning():
    game = positions.position("1*:G", "2:", "2*:G", "3*:G")
    assert told(game, "move 0/1 1", "done")[1:] == [["lost: Your empty zone fell"], ["seen: Blue lost a zone"]]
    assert told(game, "resign")[:2] == [["lost: You resigned"], ["seen: Red resigned"]]


def test_claims_are_not_reported():
    game = retro.new_game("wargame", options={"deal": "choose"})
    while game.phase != "movement":
        assert told(game, game.legal_actions()[0]) == [[], []]


def test_the_report_opens_the_turn_and_leads_to_the_place(tmp_path):
    game = position()
    home, _, foreign = key_zones(game)
    set_zone(game, foreign, 2, [Unit(2, "A", 1)])
    harness = Harness.at(game, tmp_path, "human,human")
    pc = harness.pc
    pc.key("Space")
    pc.rclick(*harness.pixel_of(foreign, home))
    for _ in range(3):
        pc.click("Done")
    pc.click("Red took your zone")
    assert harness.colour(foreign, foreign) == look.PURPLE
    pc.key("F6")
    pc.key("F")
    pc.expect("took", present=False)
    pc.click("Log")
    pc.click("Red took your zone")
    assert harness.colour(foreign, foreign) == look.PURPLE
