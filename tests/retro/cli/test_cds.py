"""Every way to a game on a CD image."""

import json
import random
from pathlib import Path

import pytest

import retro
from formats import files
from formats.disks import cd
from formats.errors import BadFile
from retro.app import opening
from retro.inspection import listing
from retro.recording.file import Recording
from retro.runtime import catalogue
from tests.formats.disks.cds import iso, raw
from tests.retro.cli.archives import scenario, zipped
from tests.support import cli

NOISE = random.Random(1).randbytes(100_000)
STRANGERS = {f"UTIL/P{n}.ZIP": zipped({"P.EXE": NOISE}) for n in range(30)} | {
    "CITY/TOWN.SCN": NOISE[:999],
    "GAMES/CIV.ZIP": zipped({"ROME.SCN": NOISE[:999], "SAVEGAME.DAT": NOISE[:99]}),
    "GAMES/CUT.ZIP": zipped(scenario())[:-30],
    "FILLER.DAT": bytes(2**20),
}
GAME = {"GAMES/ASTRAT20.ZIP": zipped(scenario())}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def shareware():
    return iso(STRANGERS | GAME, "-J")


@pytest.fixture
def reads(monkeypatch, shareware):
    """The sizes of all reads from CD.ISO and CD.BIN. Reading either whole fails the test."""
    Path("CD.ISO").write_bytes(shareware)
    Path("CD.BIN").write_bytes(raw(shareware))
    Path("CD.CUE").write_text('FILE "cd.bin" BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00\n')
    sizes, read_bytes = [], Path.read_bytes

    def read_part(path, offset, size):
        sizes.append(size)
        return files.read_part(path, offset, size)

    def read_whole(path):
        assert path.name not in ("CD.ISO", "CD.BIN")
        return read_bytes(path)

    monkeypatch.setattr(cd, "read_part", read_part)
    monkeypatch.setattr(Path, "read_bytes", read_whole)
    return sizes


def facts(*arguments):
    outcome = cli("inspect", *arguments, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.mark.parametrize(
    "path",
    ["CD.ISO", "CD.BIN", "CD.CUE", "CD.ISO/games", "CD.ISO/GAMES/ASTRAT20.ZIP", "CD.CUE/games/astrat20.zip/war.scn"],
)
def test_the_game_is_found_among_strangers_by_reading_little(reads, path):
    retro.boot("stratsys", path).expect("Packed Conquest")
    assert 0 < sum(reads) < 400_000


def test_every_other_route(reads, home):
    assert retro.new_game("stratsys", "CD.ISO", seed=1).state_hash() == retro.new_game("stratsys", seed=1).state_hash()
    short = ("--players", "random,random", "--option", "max_rounds=1")
    assert cli("match", "stratsys", "CD.ISO", "--games", 1, *short).status == 0
    assert cli("play", "stratsys", "CD.ISO", "--headless", "--record", "a.rec", *short).status == 0
    assert cli("edit", "stratsys", "CD.ISO", "--output", "OUT.ZIP").status == 0
    assert opening.open_file(Path("CD.ISO"), "wargame").runner.port.name == "stratsys"
    assert sum(reads) < 2_000_000
    Path("CD.ISO").unlink()
    assert cli("verify", "a.rec").status == 0


def test_loose_and_packed_scenarios_are_offered_together():
    Path("CD.ISO").write_bytes(iso(STRANGERS | GAME | scenario("LOOSE/", "TWO.SCN", "Second")))
    pc = retro.boot("stratsys", "CD.ISO")
    assert [text for text in pc.text() if "SCN" in text] == ["GAMES/ASTRAT20.ZIP/WAR.SCN", "LOOSE/TWO.SCN"]
    pc.click("WAR.SCN")
    pc.expect("Packed Conquest")
    retro.boot("stratsys", "CD.ISO/LOOSE").expect("Second Conquest")


def test_an_archive_of_several_zips_is_searched_too():
    Path("ALL.ZIP").write_bytes(zipped(GAME | {"OTHER.ZIP": STRANGERS["GAMES/CIV.ZIP"]}))
    retro.boot("stratsys", "ALL.ZIP").expect("Packed Conquest")


def test_a_cd_without_a_game_says_so():
    Path("CD.ISO").write_bytes(iso(STRANGERS))
    assert "CD.ISO: there is no .SCN file for stratsys in it" in cli("play", "stratsys", "CD.ISO", "--headless").err
    with pytest.raises(BadFile, match=r"CD image \(ISO 9660\). No game here plays it"):
        opening.open_file(Path("CD.ISO"))


def test_the_launcher_asks_which_of_a_cds_games(home):
    wargame = catalogue.port("wargame")
    Path("CD.ISO").write_bytes(iso(GAME | {"ST/LAND.WGM": (wargame.data / wargame.default_file).read_bytes()}))
    steps = 'click "Open a file"\nclick "CD.ISO"\nexpect "several games"\nkey Down\nkey Enter\nexpect "set up a new"'
    Path("steps.txt").write_text(steps)
    outcome = cli("--headless", "--script", "steps.txt")
    assert outcome.status == 0, outcome.err
    [recording] = (home / "recordings").glob("*.rec")
    assert Recording(recording).header.launch.file == "ST/LAND.WGM"


def test_inspect_lists_all_and_examines_some(reads, monkeypatch):
    monkeypatch.setattr(listing, "MAX_EXAMINED_FILES", 3)
    monkeypatch.setattr(listing, "MAX_EXAMINED_BYTES", 2**18)
    found = facts("CD.ISO")
    assert sum(reads) < 700_000
    assert (found["format"], facts("CD.CUE")["format"]) == ("iso", "bin")
    assert {file["name"]: file["size"] for file in found["files"]} == {n: len(d) for n, d in (STRANGERS | GAME).items()}
    assert found["plays"] == {"stratsys": ["GAMES/ASTRAT20.ZIP/WAR.SCN"]}
    assert (found["kinds"]["GAMES/ASTRAT20.ZIP"]["format"], found["kinds"]["FILLER.DAT"]["use"]) == (
        "zip",
        "unexamined",
    )
    assert "files: 30" in cli("inspect", "CD.ISO").out


def test_inspect_follows_a_path_and_extracts(reads):
    assert facts("CD.BIN/GAMES/ASTRAT20.ZIP/WAR.SCN")["name"] == "Packed Conquest"
    assert facts("CD.BIN/games", "--extract", "games")["extracted"] == 3
    assert Path("games/ASTRAT20.ZIP").read_bytes() == GAME["GAMES/ASTRAT20.ZIP"]
    assert facts("CD.ISO", "--extract", "all")["extracted"] == len(STRANGERS) + 1
