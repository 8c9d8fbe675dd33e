import re

import pytest

from formats.boardwarfare import Terrain
from formats.errors import BadFile
from formats.files import Folder
from games.boardwarfare import stats_file
from games.boardwarfare.rules import stats
from games.boardwarfare.rules.game import BoardWarfare
from games.boardwarfare.rules.state import Weather
from games.boardwarfare.rules.stats import TERRAINS, UNITS, WEATHER, Kind
from games.boardwarfare.stats_editor.files import own_files
from games.boardwarfare.stats_file import ForeignFile
from retro.rules import saves
from retro.rules.game import Setup
from tests.support import ROOT

SAMPLES = {
    layout.file: (ROOT / "tests" / "samples" / f"boardwarfare-{layout.file[:-4].lower()}-1.DAT").read_bytes()
    for layout in (UNITS, TERRAINS, WEATHER)
}
TYPED = SAMPLES["WEATHER.DAT"].decode().replace("\r", "")


@pytest.mark.rule("BW-61", "BW-141", "BW-158", "BW-160")
def test_the_samples_make_a_game_whose_save_keeps_their_figures():
    game = BoardWarfare.new(Setup("COAST.BWM", True, 1, 2, own=SAMPLES), Folder(stats.DATA))
    state = BoardWarfare.restore(saves.unpack(saves.pack(game.to_save()), "SAVE"), "SAVE").state
    assert [state.figures.of(team, Kind.ARMOR).move for team in (1, 2)] == [8, 5]
    assert (state.figures.of(1, Kind.MARINE).entry[Terrain.WATER], state.figures.passing) == (70, 12)
    assert (state.figures.weather[0], state.weather) == ((0, 100, 0, 0, 0), Weather.FOG)


@pytest.mark.rule("BW-160")
def test_own_files_are_found_in_any_letter_case(tmp_path):
    (tmp_path / "weather.dat").write_bytes(b"")
    (tmp_path / "UNITPARM.NEW").write_bytes(b"a draft")
    assert own_files(Folder(tmp_path)) == {"WEATHER.DAT": b""}


SAVED_AS = {
    "bom": TYPED.encode("utf-8-sig"),
    "utf-16": TYPED.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 unmarked": TYPED.encode("utf-16-be"),
    "cr": TYPED.replace("\n", "\r").encode(),
    "ctrl-z": TYPED.encode() + b"\x1a\x01\xff",
    "capitals": TYPED.upper().encode(),
    "comments": TYPED.replace("\n", " ; café\n// a note\n").encode("cp1252"),
    "per cent": re.sub(r"(  \d+)", r"\1%", TYPED).encode(),
    **{repr(gap): re.sub(" +", gap, TYPED).encode() for gap in ("\t", ",", ", ", ";", "\xa0")},
}


@pytest.mark.rule("BW-160")
@pytest.mark.parametrize("way", SAVED_AS)
def test_weather_is_read_however_it_was_saved(way):
    sheet = stats_file.parse(WEATHER, SAVED_AS[way])
    assert (sheet["temperate spring"], sheet["desert winter"]) == ((0, 100, 0, 0, 0), (10, 5, 5, 0, 5))


def retyped(layout, start, line):
    """Return the default file with one line in place of another, and that line's number."""
    lines = stats.bundled_file(layout.file).decode().splitlines()
    at = next(n for n, old in enumerate(lines) if old.startswith(start))
    return "\n".join([*lines[:at], line, *lines[at + 1 :]]).encode(), at + 1


@pytest.mark.parametrize("line", ["air_cost 1.5", "Air Cost = 1,50", "air_cost,1.5", "air-cost: +01.500"])
def test_a_fraction_may_be_spelt_in_several_ways(line):
    assert stats_file.parse(TERRAINS, retyped(TERRAINS, "air_cost", line)[0])["air_cost"] == (60,)


@pytest.mark.rule("BW-156", "BW-159")
@pytest.mark.parametrize(
    ("layout", "start", "line", "cause"),
    [
        (UNITS, "armor ", "armor 6 6 6 2 0 no 21 6 6 2 0 no", "Red's move must be a whole number from 1 to 20"),
        (UNITS, "armor ", "armor 6 6 6 2 5 no 6 6 6 2 0 no", 'armor: Blue\'s air must be 0, not "5"'),
        (UNITS, "armor ", "armor 6 6 6 2 0 ja 6 6 6 2 0 no", "Blue's loose ZOC must be yes or no"),
        (UNITS, "armor ", "armour 6", 'did you mean "armor"?'),
        (UNITS, "armor ", "infantry 1", '"infantry" is given twice'),
        (UNITS, "version", "version 2", 'reads version 1, not "2"'),
        (UNITS, "version", "My units", 'expected "version 1"'),
        (UNITS, "armor ", "armor \x01", "found binary data"),
        (TERRAINS, "passing", "passing 0", "must be 0.1 to 5 in steps of 0.1"),
        (TERRAINS, "air_cost", "air_cost 1.3", "must be 0.25 to 5 in steps of 0.25"),
        (TERRAINS, "air_cost", "air_cost " + "9" * 5000, "must be 0.25 to 5"),
        (WEATHER, "cold fall", "cold fall 50 50 1 0 0", "add up to 101"),
        (WEATHER, "cold fall", "cold fall 5 5 5 5", "needs 5 figures, overcast to dust storm, but has 4"),
        (WEATHER, "cold fall", "cold fall 5 -5 5 5 5", "fog must be a whole number from 0 to 100"),
        (WEATHER, "cold fall", "cold fall 5 2.5 5 5 5", "fog must be a whole number"),
        (WEATHER, "desert winter", "# gone", 'ends without a line for "desert winter"'),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_file_line_and_cause(layout, start, line, cause):
    data, number = retyped(layout, start, line)
    with pytest.raises(BadFile, match=re.escape(cause)) as caught:
        stats.load({layout.file: data}, "cold")
    assert (type(caught.value), caught.value.file, caught.value.place) == (BadFile, layout.file, f"line {number}")


@pytest.mark.rule("BW-160")
@pytest.mark.parametrize(
    "data", [bytes(range(256)), bytes(400), b"\4\0\6\0" * 60, b"\x1a\4\0\1", b"10 20 5\r\n0 0 5\r\n"]
)
def test_a_file_that_was_never_ours_is_told_from_a_damaged_one(data):
    with pytest.raises(ForeignFile, match="may be the original game's"):
        stats_file.parse(WEATHER, data)


def test_saving_keeps_a_users_comments():
    data, _ = retyped(TERRAINS, "passing", "# Crowded roads\npassing 2  # was 0.1")
    written = stats_file.rewrite(TERRAINS, data, stats_file.parse(TERRAINS, data) | {"passing": (12,)})
    assert re.search(rb"# Crowded roads\r\npassing +0.3  # was 0.1\r\n", written)
