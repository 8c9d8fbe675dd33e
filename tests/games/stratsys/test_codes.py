"""The nineteen codes of a scenario script, with the manual's examples."""

import pytest

import retro
from tests.games.stratsys.scenarios import (
    ARCHER,
    FIGURES,
    KING,
    ROCK,
    SCOUT,
    UNITS,
    battle,
    boot,
    grid,
    new_game,
    placed,
    refusal,
    square,
    unit_pixel,
    units_of,
)

pytestmark = pytest.mark.rule("SS-30")

# The top row of type 1's icon, on ground of colour 0.
PLAIN = [2, 10, 1, 15, 3, 14, 0, 0, 0, 0]
RED = [4, 12, 1, 15, 3, 14, 0, 0, 0, 0]
FLIPPED = RED[::-1]
STRONG = FIGURES.replace("30 10", "77 10")
OTHERS = {"B.DAT": grid(lambda x, y: 9), "B.UNT": STRONG, "OLD.DAT": grid(unit_pixel) + STRONG}


def kings_icons(folder, codes):
    picture = battle(folder, codes=codes + "10\nTEST.UNT\n", files=OTHERS).frame()
    return square(picture, 1, 1)[0].tolist(), square(picture, 40, 40)[0].tolist()


def test_the_first_line_is_the_name(tmp_path):
    assert "4 Days [of war]" in boot(tmp_path, title="4 Days [of war]").text()


def test_code_1_gives_the_map_and_the_last_wins(tmp_path):
    game = new_game(tmp_path, codes=UNITS + "1\nB.MAP\n", files={"B.MAP": grid(lambda x, y: ROCK)})
    assert list(map(str, game.legal_actions())) == ["skip"]


def test_code_2_gives_the_background_icons(tmp_path):
    assert (square(battle(tmp_path, codes=UNITS + "2\nB.DAT\n", files=OTHERS).frame(), 5, 5) == 9).all()


@pytest.mark.rule("SS-33", "SS-37")
@pytest.mark.parametrize(
    ("codes", "one", "two"),
    [
        ("3\nOLD.DAT\n", PLAIN, FLIPPED),
        ("8\nUNITS.DAT\n", PLAIN, FLIPPED),
        ("9\n8\nUNITS.DAT\n", PLAIN, RED),
        ("9\n3\nOLD.DAT\n", PLAIN, RED),
        ("9\n9\n8\nUNITS.DAT\n", PLAIN, FLIPPED),
        ("8\nUNITS.DAT\n9\n", PLAIN, FLIPPED),
        ("14\nUNITS.DAT\n15\nUNITS.DAT\n", PLAIN, PLAIN),
        ("14\nB.DAT\n19\nUNITS.DAT\n", [9] * 10, FLIPPED),
        ("15\nB.DAT\n18\nUNITS.DAT\n", FLIPPED, [9] * 10),
        ("9\n18\nUNITS.DAT\n19\nUNITS.DAT\n", FLIPPED, FLIPPED),
        ("14\nB.DAT\n15\nB.DAT\n8\nUNITS.DAT\n", PLAIN, FLIPPED),
    ],
)
def test_codes_3_8_9_14_15_18_and_19_give_and_flip_the_unit_icons(tmp_path, codes, one, two):
    assert kings_icons(tmp_path, codes) == (one, two)


@pytest.mark.rule("SS-37", "SS-43")
@pytest.mark.parametrize(
    ("codes", "attacks"),
    [
        ("3\nOLD.DAT\n", [77, 77]),
        ("3\nOLD.DAT\n10\nTEST.UNT\n", [30, 30]),
        ("10\nTEST.UNT\n10\nB.UNT\n", [77, 77]),
        ("16\nB.UNT\n17\nTEST.UNT\n", [77, 30]),
        ("16\nB.UNT\n10\nTEST.UNT\n", [77, 30]),
        ("10\nTEST.UNT\n17\nB.UNT\n", [30, 77]),
        ("16\nB.UNT\n17\nB.UNT\n16\nTEST.UNT\n", [30, 77]),
    ],
)
def test_codes_3_10_16_and_17_give_the_figures(tmp_path, codes, attacks):
    game = new_game(tmp_path, codes="8\nUNITS.DAT\n" + codes, files=OTHERS)
    assert [team[0]["attack"] for team in game.to_dict()["figures"]] == attacks


@pytest.mark.rule("SS-31")
def test_code_4_places_pairs_and_may_be_repeated(tmp_path):
    sample = "4 (to start)\n1 (type one)\n1 20 40 20 (the middle of each side)\n0 (to end)\n"
    game = new_game(tmp_path, kings=False, codes=UNITS + sample + "4\n5\n2 3 4 5\n0\n")
    assert units_of(game, 1) == [(1, 1, 20), (5, 2, 3)]
    assert units_of(game, 2) == [(1, 40, 20), (5, 4, 5)]


@pytest.mark.parametrize(("code", "team"), [(5, 2), (6, 1)])
def test_codes_5_and_6_place_one_teams_units(tmp_path, code, team):
    example = [(1, 1, 1), (5, 1, 20), (3, 13, 13)]
    game = new_game(tmp_path, kings=False, codes=UNITS + placed(code, example))
    assert (units_of(game, team), units_of(game, 3 - team)) == (example, [])


@pytest.mark.parametrize(
    ("codes", "one", "two"),
    [
        # Team 1's blue and white pixels, then team 2's.
        ("7\n1 [take dark blue,]\n15 [change to white]\n8\nUNITS.DAT\n", [15, 15], [15, 15]),
        ("7\n1\n2\n7\n15\n1\n8\nUNITS.DAT\n", [2, 1], [4, 1]),
        ("7\n15\n1\n7\n1\n2\n8\nUNITS.DAT\n", [2, 2], [4, 4]),
        ("8\nUNITS.DAT\n7\n1\n15\n", [1, 15], [1, 15]),
        ("7\n1 6\n3\nOLD.DAT\n", [6, 15], [6, 15]),
        ("14\nUNITS.DAT\n7\n1 10\n19\nUNITS.DAT\n", [1, 15], [12, 15]),
    ],
)
def test_code_7_recolours_in_order_the_icons_loaded_after_it(tmp_path, codes, one, two):
    first, second = kings_icons(tmp_path, codes)
    assert (first[2:4], second[::-1][2:4]) == (one, two)


def colours(folder, codes, options=None):
    """Return the red, green and blue of the sixteen colours, as the map shows them."""
    pc = battle(folder, ground={(n + 1, 9): n for n in range(16)}, codes=codes, options=options)
    picture = pc.rgb()
    return [tuple(square(picture, n + 1, 9)[0, 0].tolist()) for n in range(16)]


def test_code_11_changes_the_palette_whatever_its_place_and_order(tmp_path):
    example, other = "11\n1\n63 63 63 [dark blue becomes white]\n", "11\n2\n0 0 42\n"
    usual = colours(tmp_path, UNITS)
    assert usual[1:3] == [(0, 0, 170), (0, 170, 0)]
    wanted = [usual[0], (255, 255, 255), (0, 0, 170), *usual[3:]]
    assert colours(tmp_path, example + other + UNITS) == colours(tmp_path, UNITS + other + example) == wanted


@pytest.mark.rule("SS-34")
@pytest.mark.parametrize(("options", "changed"), [({}, [0, 1, 2, 3, 4, 5, 7]), ({"all_colours": True}, range(16))])
def test_code_11_reaches_only_some_colours_unless_asked(tmp_path, options, changed):
    codes = UNITS + "".join(f"11\n{n}\n63 0 21\n" for n in range(16))
    assert [n for n, rgb in enumerate(colours(tmp_path, codes, options)) if rgb == (255, 0, 85)] == list(changed)


@pytest.mark.parametrize(("code", "data"), [(7, "1 2"), (11, "1 0 0 0")])
def test_codes_7_and_11_stand_at_most_20_times(tmp_path, code, data):
    assert new_game(tmp_path, codes=f"{code}\n{data}\n" * 20 + UNITS).result is None
    message = refusal(tmp_path, codes=f"{code}\n{data}\n" * 21 + UNITS)
    assert message == f"TEST.SCN, line 46: code {code} may stand at most 20 times"


@pytest.mark.rule("SS-26")
@pytest.mark.parametrize(
    ("codes", "options", "blinks"), [("", {}, False), ("12 [easy]\n", {}, True), ("", {"unregistered": True}, True)]
)
def test_code_12_blinks_the_lights_as_an_unregistered_copy_does(tmp_path, codes, options, blinks):
    pc = battle(tmp_path, codes=UNITS + codes, options=options)
    seen = []
    for _ in range(12):
        pc.wait(5)
        seen.append((pc.leds.num, pc.leds.caps, pc.leds.scroll))
    assert [set(light) for light in zip(*seen, strict=True)] == [{False, blinks}] * 3


@pytest.mark.rule("SS-25", "SS-29")
@pytest.mark.parametrize(
    ("codes", "text", "background", "border"),
    [
        ("", 15, 1, 4),
        ("13 [the defaults]\n15 [white]\n1 [blue]\n4 [red]\n", 15, 1, 4),
        ("13\n14\n2\n5\n", 14, 2, 5),
        ("13\n15 15 3\n", 0, 15, 3),
        ("11\n1\n63 63 63\n", 0, 1, 4),
    ],
)
def test_code_13_colours_the_pop_ups_but_never_hides_their_text(tmp_path, codes, text, background, border):
    pc = battle(tmp_path, codes=UNITS + codes)
    pc.key("Q")
    picture = pc.frame()
    assert set(picture[217:233, 156:260].ravel()) == {text, background}
    assert picture[240, 142] == border


@pytest.mark.rule("SS-37")
@pytest.mark.parametrize(
    ("codes", "message"),
    [
        ("14\nUNITS.DAT\n10\nTEST.UNT\n", "line 7: code 14 needs a code 15 or 19"),
        ("18\nUNITS.DAT\n10\nTEST.UNT\n", "line 7: code 18 needs a code 15 or 19"),
        ("15\nUNITS.DAT\n10\nTEST.UNT\n", "line 7: code 15 needs a code 14 or 18"),
        (UNITS + "19\nUNITS.DAT\n", "line 11: code 19 needs a code 14 or 18"),
        ("8\nUNITS.DAT\n16\nTEST.UNT\n", "line 9: code 16 needs a code 17 or 10"),
        ("8\nUNITS.DAT\n17\nTEST.UNT\n", "line 9: code 17 needs a code 16 or 10"),
        ("", "line 13: the scenario ends without unit icons (code 8), unit figures (code 10)"),
    ],
)
def test_a_scenario_must_be_complete(tmp_path, codes, message):
    assert refusal(tmp_path, codes=codes).startswith(f"TEST.SCN, {message}")


@pytest.mark.rule("SS-3", "SS-36")
def test_a_team_has_at_most_100_units(tmp_path):
    one, two = ([(SCOUT, 1 + n % 40, top + n // 40) for n in range(99)] for top in (5, 25))
    assert len(new_game(tmp_path, one, two).to_dict()["units"]) == 200
    message = refusal(tmp_path, [*one, (SCOUT, 20, 20)], two)
    assert message == "TEST.SCN, line 212: team 1 already has the most it may, 100 units"


@pytest.mark.rule("SS-36")
def test_a_unit_may_start_on_impassable_ground_and_step_off_it(tmp_path):
    game = new_game(tmp_path, [(ARCHER, 5, 5)], ground={(5, 5): ROCK})
    game.apply("move 5,5 east")
    assert game.to_dict()["mp"] == 8
    with pytest.raises(retro.IllegalAction, match="impassable"):
        game.apply("move 6,5 west")


@pytest.mark.rule("SS-28")
def test_the_naval_scenario_is_bundled_and_its_type_1_is_a_carrier():
    game = retro.new_game("stratsys", "OCEAN1")
    view = game.view(1)
    assert game.result is None
    assert {view.name_of(unit) for unit in view.units if unit.type == KING} == {"Carrier"}
