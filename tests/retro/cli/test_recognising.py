"""Originals, formats that are named and not read, and strangers' files with a suffix that we know."""

import json
import random
import warnings
import zlib
from pathlib import Path

import pytest
from PIL import Image

from formats import originals
from formats.disks import unsupported
from formats.errors import BadFile, Notice
from formats.identify import BY_NAME, identify
from games.stratsys.port import PORT
from retro.app import opening
from retro.runtime import catalogue
from tests.formats.disks.cds import iso
from tests.formats.disks.make import amstrad, floppy, patch
from tests.retro.cli.archives import zipped
from tests.support import ROOT, cli

FILES = ROOT / "tests" / "formats" / "disks" / "files"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def facts(path):
    outcome = cli("inspect", path, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def forged(size, crc, start=b"MZ"):
    """A file of this size and CRC-32: its last four bytes are found by running the CRC backwards."""
    body, register = start.ljust(size - 4, b"\0"), crc ^ 0xFFFFFFFF
    for _ in range(32):
        register = (register ^ 0xEDB88320) << 1 | 1 if register >> 31 else register << 1
    return body + (register ^ zlib.crc32(body) ^ 0xFFFFFFFF).to_bytes(4, "little")


STREDIT, WEIRD, BW14 = forged(25216, 0x5A3E3662), forged(20, 0x4CA758CB), forged(234487, 0xB048C501)
STREGO = forged(204544, 0xDA4B383A, amstrad())
BY_SIZE = {"strategy.exe": bytes(58208), "STRATEGY.DOC": bytes(30060), "MED1.UNT": bytes(150)}
COMPANIONS = dict.fromkeys(["MAPFILE.DAT", "UNITFILE.DAT", "EUROPE.BWM"], b"\1\2\3")


@pytest.mark.parametrize("wrapping", ["folder", "zip", "cd", "zip on cd"])
@pytest.mark.parametrize(
    ("files", "title", "evidence"),
    [
        ({"STREDIT.EXE": STREDIT}, "StratSys 2.0", "checksum"),
        (BY_SIZE, "StratSys 2.0", "names and sizes"),
        (BY_SIZE | {"STREDIT.EXE": bytes(25216)}, "StratSys 2.0", "names and sizes"),
        ({"STREDIT.EXE": STREDIT, "WEIRD.BAT": WEIRD}, "StratSys 2.1", "checksum"),
        (COMPANIONS | {"BW14.EXE": BW14}, "Board Warfare 1.4", "checksum"),
        (COMPANIONS | {"BW14.EXE": b"MZ"}, "Board Warfare 1.4", "names"),
        ({"ANY.DSK": STREGO}, "Strego (1992)", "checksum"),
    ],
)
def test_a_package_is_recognised_wherever_it_lies(wrapping, files, title, evidence):
    if wrapping == "folder":
        Path("IT").mkdir()
        for name, content in files.items():
            Path("IT", name).write_bytes(content)
    elif wrapping == "zip":
        Path("IT").write_bytes(zipped(files))
    else:
        Path("IT").write_bytes(iso(files if wrapping == "cd" else {"GAMES/A.ZIP": zipped(files)}))
    [original] = facts("IT")["originals"]
    assert (original["title"], original["evidence"]) == (f"{title}, the original", evidence)
    assert ("only" in original["reason"]) == (evidence != "checksum")
    assert f"{title}, the original, by the" in cli("inspect", "IT").out
    assert f"{title}, the original" in cli("play", original["game"], "IT", "--headless").err
    with pytest.raises(BadFile, match="the original, by the"):
        opening.open_file(Path("IT"))


@pytest.mark.parametrize(
    ("data", "game", "title"),
    [(STREDIT, "stratsys", "StratSys 2.0"), (BW14, "boardwarfare", "Board Warfare 1.4"), (STREGO, "strego", "Strego")],
    ids=["stratsys", "boardwarfare", "strego"],
)
def test_a_file_is_recognised_by_its_checksum_under_any_name(data, game, title):
    Path("IT").write_bytes(data)
    assert facts("IT")["originals"][0]["title"].startswith(title)
    outcome = cli("play", game, "IT", "--headless")
    assert (outcome.status, f"IT: it cannot be played: it is of {title}" in outcome.err) == (2, True)
    Path("IT").write_bytes(data[:-1] + b"?")
    assert "originals" not in facts("IT")


def test_our_own_files_and_borlands_are_no_originals():
    assert not any("originals" in facts(port.data) for port in [PORT, catalogue.port("strego")])
    borlands = [("EGAVGA.BGI", 5554), ("TRIP.CHR", 16677), ("MED1.UNT", 150), ("STRATEGY.EXE", 58000)]
    assert originals.on_drive(borlands, lambda name: b"") == []


SIGNED = {
    **{name: (FILES / name).read_bytes() for name in ("A.7z", "A.ARC", "A.ARJ", "A.IMD", "A.TD0", "A.XZ")},
    **{name: (FILES / name).read_bytes() for name in ("L0.LZH", "L1.LZH", "L2.LZH")},
    "A.ZOO": b"ZOO 2.10 Archive.\x1a\0\0\xdc\xa7\xc4\xfd" + bytes(20),
    "A.RAR": b"Rar!\x1a\x07\0" + bytes(20),
    "B.RAR": b"Rar!\x1a\x07\1\0" + bytes(20),
    "A.CDT": b"ZXTape!\x1a\1\x14",
    "A.DIM": b"BB\1\0\0\0\1\0\x09\0\0\0\x4f\0".ljust(32, b"\0") + floppy(),
    "B.DIM": bytes(171) + b"DIFC HEADER  " + bytes(999),
}


@pytest.mark.parametrize("name", SIGNED)
def test_a_format_that_is_not_read_is_named_with_what_opens_it(name):
    Path("IT.ZIP").write_bytes(SIGNED[name])
    Path("OUTER").write_bytes(zipped({"IT": SIGNED[name]}))
    assert facts("IT.ZIP")["format"] == facts("OUTER/IT")["format"] == name.partition(".")[2].lower()
    title = unsupported.recognise(SIGNED[name]).title
    assert cli("inspect", "IT.ZIP").out == f"IT.ZIP: {title}\n"
    for path in ("IT.ZIP", "IT.ZIP/A.SCN", "OUTER/IT"):
        assert title in cli("play", "stratsys", path, "--headless").err
    with pytest.raises(BadFile, match="cannot be opened here"):
        opening.open_file(Path("IT.ZIP"))


@pytest.mark.parametrize("name", ["land.png", "land.JPG", "land.gif", "land.bmp", "land.pcx"])
def test_a_dropped_picture_gets_one_message_which_leads_to_the_editor(name):
    Image.linear_gradient("L").save(name)
    with warnings.catch_warnings(action="error", category=Notice), pytest.raises(BadFile, match="then Editor"):
        opening.open_file(Path(name))


def test_a_dropped_scenario_keeps_its_notices():
    for part in PORT.data.glob("*.*"):
        Path(part.name).write_bytes(part.read_bytes())
    script = Path("OCEAN1.SCN")
    script.write_bytes("Überfall ".encode("cp437") + script.read_bytes())
    with pytest.warns(Notice, match="OCEAN1.SCN was read as code page 437"):
        opening.open_file(script)


@pytest.mark.parametrize(
    "start", [b"\x1a\x08", b"\x1a\x02A\0", b"BB", b"BB\0\0", b"TD\0", b"td\0", b"\x60\xea", b"IMD "]
)
def test_a_weak_signature_alone_claims_nothing(start):
    dice = random.Random(1)
    tails = [bytes(999), b" a line of text\r\n" * 50, *(dice.randbytes(999) for _ in range(20))]
    assert [tail for tail in tails if unsupported.recognise(start + tail)] == []


def test_a_suffix_alone_proves_nothing():
    suffixes = {suffix for format_ in BY_NAME.values() for suffix in format_.suffixes}
    suffixes |= {".map", ".gam", ".bwm", ".stx", ".cue", ".bin", ".lzh"}
    linker_map = b"Map file GAME.MAP\r\n1 segment\r\n Start  Stop   Length Name\r\n"
    contents = [b"", bytes(5000), random.Random(1).randbytes(3000), linker_map, (FILES / "GEM.IMG").read_bytes()]
    assert {identify(data, f"X{suffix}").format.name for data in contents for suffix in suffixes} == {"unknown"}
    assert "--guess" in cli("inspect", FILES / "GEM.IMG").out
    assert "no archive or disk image" in cli("play", "stratsys", FILES / "GEM.IMG", "--headless").err


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("A.IMG", patch(floppy(), 16, b"\x09")[:600]),
        ("A.ST", floppy()[:700]),
        ("A.MSA", b"\x0e\x0f\xff\xff" + bytes(99)),
        ("A.DSK", amstrad()[:99]),
        ("A.TGZ", b"\x1f\x8b\x08" + bytes(99)),
        ("A.BMP", b"BM\0\0"),
        ("A.PNG", b"\x89PNG\n\x1a"),
        ("A.WAV", b"RIFF\0\0"),
        ("A.PC1", b"\x80\0" + bytes(99)),
        ("A.NEO", bytes(4) + b"\0\0\7\7\0\7\1\1" * 9),
        ("A.REC", (PORT.data / "DEMO.REC").read_bytes()[:5]),
        ("A.SCN", (PORT.data / "OCEAN1.SCN").read_bytes().replace(b"\n1 ", b"\n99 ", 1)),
        ("A.UNT", (PORT.data / "SHIPS.UNT").read_bytes()[:-40]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_that_shows_its_format_is_still_damaged(name, data):
    Path(name).write_bytes(data)
    outcome = cli("inspect", name)
    assert outcome.status == 2
    assert f"{name}, offset " in outcome.err or f"{name}, line " in outcome.err
