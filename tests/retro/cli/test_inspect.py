import hashlib
import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import retro
from formats.identify import identify
from formats.picture import PC_COLOURS, Picture
from formats.pictures import bmp, pcx
from games.stratsys.port import PORT
from tests.formats.test_blobbos import SAMPLE
from tests.formats.test_chr import FILE as FONT
from tests.retro.cli.archives import scenario, zipped
from tests.support import cli

PICTURE = Picture((np.arange(60).reshape(6, 10) % 16).astype(np.uint8), PC_COLOURS)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def facts(*arguments):
    outcome = cli("inspect", *arguments, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def test_every_original_gives_its_expected_result_also_under_a_false_name(shared):
    cases = json.loads((shared / "originals" / "expected.json").read_text())
    assert len(cases) >= 45
    for case in cases:
        path, wanted = shared / "originals" / case.pop("file"), {k: v for k, v in case.items() if k != "checked_with"}
        flags = ("--as", "bgi") if case["format"] == "bgi" else ()
        for file in (path, shutil.copyfile(path, "NONAME"), shutil.copyfile(path, "FALSE.PCX")):
            assert wanted.items() <= facts(file, *flags).items(), (path, file)
        assert cli("inspect", path, *flags).out.count("\n") >= 2


def test_an_amstrad_screen_on_its_disk(shared):
    found = facts(shared / "originals" / "dsk" / "DATA.DSK" / "SCREEN.SCR")
    assert (found["format"], found["width"], found["height"]) == ("amsdos", 160, 200)
    assert found["pixels_sha256"] == "44313664d9e1e3c95e907d8d74e7c6c56024eb90549c7621a3ef248a311b07f2"
    assert (
        facts(shared / "originals" / "dsk" / "SCREEN.SCR", "--as", "screen0")["pixels_sha256"] == found["pixels_sha256"]
    )


def test_a_picture_is_written_at_its_own_size():
    Path("A.PCX").write_bytes(pcx.build(PICTURE))
    assert facts("A.PCX", "--png", "a.png")["pixels_sha256"] == hashlib.sha256(PICTURE.pixels.tobytes()).hexdigest()
    assert np.array_equal(Image.open("a.png").convert("RGB"), PC_COLOURS[PICTURE.pixels])


@pytest.mark.parametrize(
    ("file", "format_", "said"),
    [
        ("OCEAN1.SCN", "scn", '"Naval Conquest": 14 units against 14'),
        ("OCEAN1.MAP", "map", "40 x 40"),
        ("SHIPS.DAT", "dat", "40 x 40"),
        ("SHIPS.UNT", "unt", "Patrol boat"),
        ("DEMO.REC", "recording", "stratsys, OCEAN1.SCN, seed"),
    ],
)
def test_the_games_own_files(file, format_, said):
    assert facts(PORT.data / file)["format"] == format_
    assert said in cli("inspect", PORT.data / file).out
    assert facts(shutil.copyfile(PORT.data / file, "NONAME"))["format"] == format_.replace("map", "dat")


def test_an_old_unit_file_a_save_and_a_world():
    Path("OLD.DAT").write_bytes((PORT.data / "SHIPS.DAT").read_bytes() + (PORT.data / "SHIPS.UNT").read_bytes())
    assert facts("OLD.DAT")["types"][0]["name"] == "Carrier"
    retro.new_game("stratsys").save("A.SAV")
    assert "stratsys, round 1: seat 1 to move" in cli("inspect", "A.SAV").out
    Path("game.dat").write_text(SAMPLE)
    assert "pitch 70 (18 if the genome is padded)" in cli("inspect", "game.dat").out


@pytest.mark.parametrize(
    ("name", "start", "said"),
    [
        ("WAR_GAME.MAP", b"", "a map of the original WAR GAME"),
        ("WAR_GAME.GAM", b"", "a saved game of the original WAR GAME"),
        ("feld.bin", b"", "the original Strego"),
        ("WAR_GAME.PRG", b"", "the program of the original WAR GAME"),
        ("DISK.ST", b"RSY\0", "Pasti"),
    ],
)
def test_originals_that_cannot_be_read_are_said_to_be_so(name, start, said):
    Path(name).write_bytes(start + random.Random(1).randbytes(3000))
    outcome = cli("inspect", name)
    assert outcome.status == 0
    assert said in outcome.out
    assert "cannot be opened" in outcome.out


@pytest.mark.rule("SG-123")
def test_an_unknown_file_is_offered_the_raw_views():
    Path("WHAT.DAT").write_bytes(bytes([255, 255, 0x53, 0x4C]) * 9)
    assert facts("WHAT.DAT") == {"format": "unknown"}
    assert all(word in cli("inspect", "WHAT.DAT").out for word in ("--offset", "mode0", "mode1", "planar", "chunky"))
    facts("WHAT.DAT", "--as", "mode0", "--offset", 2, "--width", 8, "--png", "a.png")
    assert np.array(Image.open("a.png"))[0].tolist() == [8, 13, 2, 3, 15, 15, 15, 15]


@pytest.mark.parametrize("packed", [False, True])
def test_a_folder_or_an_archive_is_listed_by_what_each_file_is_for(packed):
    files = scenario("S/") | {"S/war.toml": b"skip = 0", "TITLE.BMP": bmp.build(PICTURE), "CUT.PCX": b"\x0a\x05\x01"}
    files |= {"STRATEGY.EXE": b"MZ" + bytes(99), "X.BWM": b"\1\2", "._TITLE.BMP": b"", "__MACOSX/A": b""}
    if packed:
        Path("ALL").write_bytes(zipped(files))
    for name, content in () if packed else files.items():
        Path("ALL", name).parent.mkdir(parents=True, exist_ok=True)
        Path("ALL", name).write_bytes(content)
    uses = {name: kind["use"] for name, kind in facts("ALL")["kinds"].items()}
    unknown = dict.fromkeys(["CUT.PCX", "STRATEGY.EXE", "X.BWM"], "unknown")
    assert uses == dict.fromkeys([*scenario("S/"), "S/war.toml"], "game") | {"TITLE.BMP": "view"} | unknown
    listing = " ".join(cli("inspect", "ALL").out.split())
    assert listing.index("Used by a game") < listing.index("Can be viewed: TITLE.BMP") < listing.index("Not understood")
    assert "CUT.PCX 3 offset" in listing


def test_extracting_twice_overwrites_nothing():
    Path("A.ZIP").write_bytes(zipped({"D/A.TXT": b"packed", "CON": b"device"}))
    first = cli("inspect", "A.ZIP", "--extract", "out")
    assert (first.status, Path("out/D/A.TXT").read_bytes()) == (0, b"packed")
    assert "CON is extracted as" in first.out
    Path("out/D/A.TXT").write_bytes(b"mine")
    cli("inspect", "A.ZIP", "--extract", "out")
    assert Path("out/D/A.TXT").read_bytes() == b"mine"


def test_a_name_cannot_steer_the_terminal():
    Path("A.ZIP").write_bytes(zipped({"\x1b[2J\u202e.TXT": b""}))
    assert cli("inspect", "A.ZIP").out.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("NONE", "NONE: there is no such file"),
        ("A.ZIP/NONE", "NONE: there is no such file"),
        ("CUT.PCX", "CUT.PCX, offset"),
        ("CUT.ZIP", "CUT.ZIP, offset"),
        ("A.ZIP --png a.png", "no picture in it"),
        ("A.PCX --png A.PCX", "would write over it"),
        ("A.PCX --extract out", "only an archive or a disk"),
        ("A.PCX --as jpeg", "no format 'jpeg'"),
        ("A.PCX --as wav", "A.PCX, offset"),
        ("A.PCX --width 8", "go with a raw view"),
        ("A.PCX --as chunky --offset 99999", "A.PCX, offset"),
    ],
)
def test_bad_input(line, message):
    for suffix, data in ((".PCX", pcx.build(PICTURE)), (".ZIP", zipped({"A": b"a" * 99}))):
        Path("A" + suffix).write_bytes(data)
        Path("CUT" + suffix).write_bytes(data[:20])
    outcome = cli("inspect", *line.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_noise_and_prose_are_not_taken_for_anything():
    dice = random.Random(1)
    sizes = [0, 1, 127, 128, 4096, 16384, 32034, 32128, 368640]
    samples = [make(size) for size in sizes for make in (bytes, dice.randbytes, lambda n: b"A line.\r\n" * (n // 9))]
    assert {identify(data, "FILE").format.name for data in samples} == {"unknown"}


@pytest.mark.long
def test_mutations_of_every_kind_raise_nothing_but_bad_file():
    files = scenario() | {"A.PCX": pcx.build(PICTURE), "A.BMP": bmp.build(PICTURE), "game.dat": SAMPLE.encode()}
    dice, statuses = random.Random(1), set()
    for name, whole in (files | {"A.ZIP": zipped({"A.PCX": files["A.PCX"]})}).items():
        for _ in range(25):
            data, at = bytearray(whole), dice.randrange(len(whole))
            data[at : at + dice.choice([1, 1, 9, 9999])] = dice.randbytes(1)
            Path(name).write_bytes(data)
            statuses.add(cli("inspect", name).status)
    assert statuses == {0, 2}


def test_a_stroked_font_in_an_archive():
    Path("A.ZIP").write_bytes(zipped({"TRIP.CHR": FONT, "CUT.CHR": FONT[:140]}))
    kinds = facts("A.ZIP")["kinds"]
    assert (kinds["TRIP.CHR"]["use"], kinds["CUT.CHR"]["remark"][:25]) == ("view", "offset 140: the file ends")
    found = facts("A.ZIP/trip.chr", "--png", "OUT.png")
    assert (found["format"], found["name"], found["first"], found["widths"]) == ("chr", "TEST", 65, [19, 14])
    ink = np.array(Image.open("OUT.png").convert("L")) == 255
    # The third of sixteen cells has the B, a box of 11 x 22 pixels.
    assert np.array_split(ink, 16, axis=1)[2].sum() == 2 * (11 + 22) - 4
