"""Map, icon and unit files, and the NAME.TOML that corrects their layout."""

import pytest

import retro
from tests.games.stratsys.scenarios import (
    FIGURES,
    SCOUT,
    battle,
    grid,
    icon_at,
    new_game,
    refusal,
    square,
    unit_pixel,
)

ALL_GROUNDS = {(n + 1, 9): n for n in range(16)}
ZEROS = grid(lambda x, y: 0)


def grounds(folder, **files):
    """Return what a scout pays to leave each background icon, or None where it cannot enter."""
    start = new_game(folder, [(SCOUT, n + 1, 8) for n in range(16)], ground=ALL_GROUNDS, **files)
    costs = []
    for x in range(1, 17):
        game = start.copy()
        try:
            game.apply(f"move {x},8 south")
        except retro.IllegalAction:
            costs.append(None)
        else:
            game.apply(f"move {x},9 south")
            costs.append(9 - game.to_dict()["mp"])
    return costs


def art(folder, files):
    return new_game(folder, ground=ALL_GROUNDS, files=files).view(1).art


@pytest.mark.rule("SS-2", "SS-42")
def test_icons_0_to_7_are_open_8_to_11_rough_and_the_rest_impassable(tmp_path):
    assert grounds(tmp_path) == [1] * 8 + [2] * 4 + [None] * 4


@pytest.mark.rule("SS-40", "SS-41")
def test_a_map_is_read_row_by_row_and_drawn_with_icons_four_to_a_row(tmp_path):
    picture = battle(tmp_path, ground=ALL_GROUNDS).frame()
    assert picture[112:122, 8:168].tolist() == [[n for n in range(16) for _ in range(10)]] * 10
    # A leader's crown reaches into the row above him.
    assert not picture[122:412, 8:408].any()


@pytest.mark.rule("SS-42")
def test_type_n_has_icon_n_less_1_and_colour_0_is_see_through(tmp_path):
    units = [(kind, kind, 5) for kind in range(2, 7)]
    picture = battle(tmp_path, units, ground={(x, 5): 7 for x in range(2, 7)}).frame()
    assert [square(picture, x, 5)[0, 6:].tolist() for x in range(2, 7)] == [[7, 7, 7, n] for n in range(1, 6)]


@pytest.mark.rule("SS-35")
def test_background_and_unit_icons_can_be_swapped(tmp_path):
    codes = "2\nUNITS.DAT\n8\nGROUND.DAT\n10\nTEST.UNT\n"
    picture = battle(tmp_path, [(SCOUT, 5, 5)], codes=codes).frame()
    assert (square(picture, 5, 5) == SCOUT - 1).all()
    assert square(picture, 6, 5)[0].tolist() == [2, 10, 1, 15, 3, 14, 0, 0, 0, 0]


@pytest.mark.rule("SS-31", "SS-40")
@pytest.mark.parametrize("gap", [" ", "\t", "    \r\n", " [a comment]\n", "; 1 2 3\n"])
def test_any_white_space_splits_the_numbers(tmp_path, gap):
    assert art(tmp_path, {"UNITS.DAT": gap.join(grid(unit_pixel).split())}) == art(tmp_path, {})


@pytest.mark.rule("SS-3", "SS-43")
@pytest.mark.parametrize(
    ("rest", "name"),
    [
        ("", "Type 1"),
        ("\tOld \t King", "Old King"),
        (" King [the leader]", "King"),
        ("[King]", "King"),
        (" ; King", "King"),
        (" 88 mm gun", "88 mm gun"),
        (" [88]", "88"),
    ],
)
def test_a_line_of_figures_is_attack_defence_speed_range_rank_and_a_name(tmp_path, rest, name):
    game = new_game(tmp_path, files={"TEST.UNT": FIGURES.replace("30 10 2 1 1 King", "9 8 3 7 1" + rest)})
    assert game.to_dict()["figures"][0][0] == {"attack": 9, "defence": 8, "speed": 3, "range": 7, "rank": 1}
    assert game.view(1).art.names[0][0] == name


def in_sequence(pixel):
    corners = [(x, y) for y in range(0, 40, 10) for x in range(0, 40, 10)]
    return " ".join(str(pixel(left + x, top + y)) for left, top in corners for y in range(10) for x in range(10))


def map_icon(x, y):
    return ALL_GROUNDS.get((x + 1, y + 1), 0)


PICTURES = {"TEST.MAP": map_icon, "GROUND.DAT": icon_at, "UNITS.DAT": unit_pixel}


@pytest.mark.rule("SS-44")
@pytest.mark.parametrize(
    ("toml", "files"),
    [
        ('order = "columns"', {name: grid(lambda x, y, at=at: at(y, x)) for name, at in PICTURES.items()}),
        ('icons = "sequence"', {"GROUND.DAT": in_sequence(icon_at), "UNITS.DAT": in_sequence(unit_pixel)}),
        ("skip = 2", {name: "40 40\n" + grid(at) for name, at in PICTURES.items()}),
    ],
    ids=["order", "icons", "skip"],
)
def test_the_toml_makes_another_layout_give_the_same_pictures(tmp_path, toml, files):
    usual = art(tmp_path, {})
    assert art(tmp_path, files | {"test.toml": toml}) == usual


@pytest.mark.rule("SS-44")
@pytest.mark.parametrize(
    ("toml", "costs"),
    [
        ("rough = [1]\nimpassable = [2]", [1, 2, None] + [1] * 13),
        ("rough = [15]", [1] * 12 + [None] * 3 + [2]),
        ("impassable = [8]", [1] * 8 + [None, 2, 2, 2] + [1] * 4),
    ],
)
def test_the_toml_says_which_icons_are_rough_and_impassable(tmp_path, toml, costs):
    assert grounds(tmp_path, files={"TEST.TOML": toml}) == costs


@pytest.mark.rule("SS-44")
def test_the_toml_gives_the_unit_icons_and_the_order_of_the_figures(tmp_path):
    toml = 'unit_icons = [15, 14, 13, 12, 11, 10]\nfigures = ["rank", "speed", "range", "defence", "attack"]'
    view = new_game(tmp_path, files={"TEST.TOML": toml, "TEST.UNT": "1 2 3 4 5\n" * 6}).view(1)
    assert [icon[9] for icon in view.art.icons[0]] == [15, 14, 13, 12, 11, 10]
    king = view.figures_of(view.units[0])
    assert (king.rank, king.speed, king.range, king.defence, king.attack) == (1, 2, 3, 4, 5)


@pytest.mark.rule("SS-44")
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('order = "diagonal"', 'order must be "rows" or "columns"'),
        ("order = rows", 'this is not TOML: Invalid value in "order = rows"'),
        ("skip = -1", "skip must be a whole number"),
        ("skip = true", "skip must be a whole number"),
        ("impassable = [16]", "impassable must be a list of icons"),
        ("impassable = [3]", "that are not also rough"),
        ("unit_icons = [1, 2]", "six icons"),
        ('figures = ["attack"]', "each once"),
        ("version = 3", "version must be 1 or 2"),
        ("icon_files = [{ numbers = 1000, width = 17 }]", "icon_files must be a list of layouts (Expected `int` <= 16"),
        ("icon_files = [{ numbers = 1000 }]", "the one for 1,000 numbers needs 1,600"),
        ("map_files = [{ skip = 2 }]", "missing required field `numbers`"),
        ("colour = 1", 'there is no setting "colour"'),
    ],
)
def test_a_wrong_toml_gets_line_and_cause(tmp_path, line, cause):
    message = refusal(tmp_path, files={"TEST.TOML": f"rough = [3]\n{line}\n"})
    assert message.startswith("TEST.TOML, line 2: ")
    assert cause in message


def with_row_17(row):
    rows = ZEROS.splitlines()
    return "\n".join([*rows[:16], row, *rows[17:]])


MISFITS = [
    ("TEST.MAP", bytes(range(16)) * 100, "line 1: expected text, found binary data"),
    ("TEST.MAP", bytes(1600), "line 1: expected text, found binary data"),
    ("TEST.MAP", "", "line 1: expected 1,600 numbers, found 0"),
    ("TEST.MAP", "0\n" * 1599, "line 1599: expected 1,600 numbers, found 1,599"),
    ("TEST.MAP", "0\n" * 1602, "line 1601: expected 1,600 numbers, found 1,602"),
    ("TEST.MAP", with_row_17("0 " * 39), "line 17: expected 1,600 numbers, found 1,599; this line has 39 where"),
    ("TEST.MAP", with_row_17("0 " * 41), "line 17: expected 1,600 numbers, found 1,601; this line has 41 where"),
    ("TEST.MAP", with_row_17("0 " * 38 + "O 0"), 'line 17: .* "O 0" counts as a comment'),
    ("TEST.MAP", with_row_17("0," * 40), 'line 17: expected a number from 0 to 15, found "0,0,'),
    ("TEST.MAP", ZEROS + "The end", "line 41: expected 1,600 numbers, found text after them"),
    ("GROUND.DAT", with_row_17("16 " * 40), "line 17: each number must be 0 to 15, not 16"),
    ("UNITS.DAT", ZEROS + FIGURES, "line 41: expected 1,600 numbers, found 1,630"),
    ("TEST.UNT", "", "line 1: expected 6 lines of unit figures, found 0"),
    ("TEST.UNT", FIGURES + FIGURES, "line 7: expected 6 lines of unit figures, found 12"),
    ("TEST.UNT", FIGURES.replace("15  5 2", "15 5"), "line 2: expected five numbers"),
    ("TEST.UNT", FIGURES.replace("Captain", "2"), "line 2: expected five numbers"),
    ("TEST.UNT", FIGURES.replace("15  5", "1.5 5"), "line 2: expected five numbers"),
    ("TEST.UNT", FIGURES.replace("15  5 2", "15 5 4"), "line 2: speed must be 1 to 3, not 4"),
    ("TEST.UNT", FIGURES.replace("2 Captain", "0 Captain"), "line 2: rank must be 1 to 9999, not 0"),
]


@pytest.mark.rule("SS-43", "SS-45", "SS-46")
@pytest.mark.parametrize(("name", "content", "cause"), MISFITS, ids=[cause for *_, cause in MISFITS])
def test_a_file_that_does_not_fit_says_what_was_expected_and_found(tmp_path, name, content, cause):
    with pytest.raises(retro.BadFile, match=f"{name}, {cause}.*Named in TEST.SCN, line .*TEST.TOML"):
        new_game(tmp_path, files={name: content})
