"""A scenario gives the same game however it was saved, and a wrong one gets file, line and cause."""

import random

import pytest

import retro
from formats.files import Folder
from games.stratsys.rules.game import StratSys
from retro.rules.game import Setup
from tests.games.stratsys.scenarios import ARCHER, FIGURES, SCOUT, UNITS, WOODS, new_game, refusal, write
from tests.support import cli

pytestmark = pytest.mark.rule("SS-32")

CODES = "7\n1\n2\n" + UNITS + "11\n1\n5 6 7\n13\n14\n2\n5\n4\n3\n9 9 30 30\n0\n"
TOML = 'order = "rows"\nrough = [8, 9]\nfigures = ["attack", "defence", "speed", "range", "rank"]\n'


@pytest.fixture
def scenario(tmp_path):
    files = {"TEST.UNT": FIGURES.replace("King", "Général"), "TEST.TOML": TOML}
    units = [(ARCHER, 5, 6)], [(SCOUT, 7, 8)]
    return write(tmp_path / "field", *units, title="Château", codes=CODES, ground={(5, 6): WOODS}, files=files)


def saved(path):
    """Return the whole game, art and all."""
    return retro.new_game("stratsys", path, seed=1).to_save()


SAVED_AS = {
    "CR LF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "Ctrl-Z": lambda text: text.rstrip().encode() + b"\x1a\xffleft over\0",
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian, no mark": lambda text: text.encode("utf-16-be"),
    "code page 437": lambda text: text.encode("cp437"),
    "loose accents": lambda text: text.replace("é", "e\u0301").replace("â", "a\u0302").encode(),
    "tabs": lambda text: text.replace(" ", "\t").replace("\n", "\t\n\t").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n  \n")).encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_every_file_gives_the_same_game_however_it_was_saved(scenario, way):
    usual = saved(scenario)
    for path in scenario.parent.iterdir():
        path.write_bytes(SAVED_AS[way](path.read_text("utf-8")))
    assert saved(scenario) == usual


@pytest.mark.rule("SS-31")
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n4\n3\n", "\n4   [start reading]\n3 2 archers\n"),
        ("\n4\n3\n", "\n04[start]\n+3 (an archer)\n"),
        ("9 9 30 30", "9 9 30 30 31 [player 1: 9,9]"),
        ("9 9 30 30", "9 9 [team 1]\n30\n30"),
        ("11\n1\n5 6 7", "11\n1 5 6 7"),
        ("13\n14\n2\n5", "13 1 1 1\n14 2 5"),
        ("TEST.MAP", "test.Map"),
        ("TEST.MAP", ".\\TEST.MAP"),
        ("TEST.MAP", "maps\\..\\TEST.MAP   [the map]"),
    ],
)
def test_a_script_may_be_typed_in_other_ways(scenario, old, new):
    usual, script = saved(scenario), scenario.read_text("utf-8")
    assert old in script
    scenario.write_text(script.replace(old, new), "utf-8")
    assert saved(scenario) == usual


@pytest.mark.rule("SS-31")
def test_a_backslash_separates_folders(tmp_path):
    files = {"Units/b.unt": FIGURES.replace("King", "Queen")}
    assert new_game(tmp_path, codes=UNITS + "10\nUNITS\\B.UNT\n", files=files).view(1).art.names[0][0] == "Queen"


@pytest.mark.rule("SS-36")
@pytest.mark.parametrize(
    ("codes", "message"),
    [
        ("20", "line 10: there is no code 20"),
        ("0", "line 10: there is no code 0"),
        ("[a remark]", 'line 10: expected a code from 1 to 19, found "[a remark]"'),
        ("4\n7\n5 5 6 6\n0", "line 11: there is no unit type 7"),
        ("4\n1\n0 5 6 6\n0", "line 12: team 1's x on the map must be 1 to 40, not 0"),
        ("4\n1\n5 5 6 41\n0", "line 12: team 2's y on the map must be 1 to 40, not 41"),
        ("4\n1\n5 5 5 5\n0", "line 12: square 5,5 already holds the unit placed on line 12"),
        ("5\n1\n1 1\n0", "line 16: square 1,1 already holds the unit placed on line 12"),
        ("4\n1\n5,5 6,6\n0", 'line 12: expected team 1\'s x on the map (code 4), found "5,5 6,6"'),
        ("4\n1\n5 5.5 6 6\n0", 'line 12: expected a whole number, found "5.5 6 6"'),
        ("7\n1\n16", "line 12: the new colour must be 0 to 15, not 16"),
        ("11\n1\n0 64 0", "line 12: green must be 0 to 63, not 64"),
        ("13\n1 2 -1", "line 11: the border colour must be 0 to 15, not -1"),
        ("1\nNONE.MAP", "line 11: code 1 names NONE.MAP, but there is no such file"),
        ("1 TEST.MAP\n9", "line 11: code 1 names 9, but there is no such file (the name goes on the line after"),
        ("1\n.", "line 11: code 1 names ., but it is a folder"),
    ],
)
def test_a_slip_in_the_script_gets_file_line_and_cause(tmp_path, codes, message):
    assert refusal(tmp_path, codes=f"{UNITS}{codes}\n").startswith(f"TEST.SCN, {message}")


@pytest.mark.rule("SS-37")
@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("", "line 1: expected the scenario's name, found an empty file"),
        ("Name", "line 1: the scenario ends without a map (code 1), background icons (code 2), unit icons"),
        ("Name\n1", "line 2: the file ends after this line; expected a file name for code 1"),
        ("Name\n4\n1\n1 1 2 2\n", "line 4: the file ends after this line; expected a unit type, or the 0 that"),
        ("1\nTEST.MAP\n", 'found "TEST.MAP" (line 1 must be the scenario\'s name)'),
        ("Name\n4\n1 5 5 6 6\n0\n", 'not 0 ("5 5 6 6" on line 3 counts as a comment)'),
    ],
)
def test_a_script_that_lacks_something_says_what(tmp_path, script, message):
    assert message in refusal(tmp_path, files={"TEST.SCN": script})


@pytest.mark.parametrize("name", ["..\\TEST.MAP", "../TEST.MAP", "a\\..\\..\\TEST.MAP", "C:\\TEST.MAP", "\\TEST.MAP"])
def test_a_name_that_leaves_the_folder_is_refused(tmp_path, name):
    write(tmp_path)
    message = refusal(tmp_path / "inner", codes=f"{UNITS}1\n{name}\n")
    assert message.startswith(f"TEST.SCN, line 11: code 1 names {name}, but this name leaves the folder")


def test_the_command_exits_2_with_one_message(tmp_path):
    path = write(tmp_path, codes="20\n")
    status, _, err = cli("play", "stratsys", path, "--headless", "--players", "random,random")
    assert status == 2
    assert err.splitlines() == [f"retro: {path}, line 6: there is no code 20; codes run from 1 to 19"]


SCRAPS = [*b"0 1 4 9 16 41 -1 99999999999 1.5 [ ] = \" ' \\ .. x".split(), *(bytes([n]) for n in b" \n\r\0\x1a\xff")]


def mutated(data, dice):
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(data) + 1)
        end = at + dice.choice([0, 0, 1, 1, 5, 10**6])
        data = data[:at] + dice.choice([b"", data[at:end] * 2, dice.randbytes(2), *SCRAPS]) + data[end:]
    return data


@pytest.mark.parametrize("count", [60, pytest.param(3000, marks=pytest.mark.long)])
@pytest.mark.parametrize("name", ["TEST.SCN", "TEST.MAP", "UNITS.DAT", "TEST.UNT", "TEST.TOML"])
def test_a_mutated_file_gives_a_sound_game_or_a_bad_file(scenario, name, count):
    path, dice, places = scenario.with_name(name), random.Random(name), []
    whole = path.read_bytes()
    for _ in range(count):
        path.write_bytes(mutated(whole, dice))
        try:
            game = StratSys.new(Setup(scenario.name, False, 1, 2), Folder(scenario.parent))
        except retro.BadFile as error:
            places.append(error.place)
        else:
            assert StratSys.restore(game.to_save(), "A.SAV").legal_actions() == game.legal_actions()
    assert 0 < len(places) < count
    assert all(place.startswith("line ") for place in places)
