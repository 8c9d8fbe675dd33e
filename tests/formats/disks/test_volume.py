import contextlib
import random
import re
import tracemalloc

import pytest

from formats.disks import dsk, fat12, msa, tar, zip
from formats.disks.volume import MAX_MEMBER_BYTES, MAX_MEMBERS, Entry, Volume
from formats.errors import BadFile, MissingFile
from tests.formats.disks import make, packers
from tests.formats.disks.make import contents, member, refusal, zipped

TEXT = make.prose(300)
OLD = [
    member("S", TEXT, method=1, packed=packers.shrink(TEXT)),
    member("I", TEXT, method=6, flags=6, packed=packers.implode(TEXT, 6)),
]
SAMPLES = {
    "img": (fat12, make.floppy()[:24_000]),
    "msa": (msa, make.msa(make.floppy())),
    "dsk": (dsk, make.amstrad({"A": TEXT[:256]})[:5120]),
    "extended dsk": (dsk, make.amstrad({"A": TEXT[:256]}, extended=True)[:5120]),
    "zip": (zip, zipped(*OLD, member("D/é", TEXT, method=8, flags=0x800), member("P", system=3))),
    "tar": (tar, make.tarred({"A": b"a", "é" * 60: b"b"}, style=2)),
    "tar.gz": (tar, make.gzipped(make.tarred())),
}


def volume_of(*names):
    """A volume in which each file holds its own stored name."""
    return Volume("A.ZIP", [Entry(name, len(name), 0, name.encode) for name in names])


@contextlib.contextmanager
def little_memory():
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


def test_names_are_looked_up_as_dos_did():
    volume = volume_of("Maps/b.map", "MAPS/A.MAP", "TOP", "x", "Xy", "xY")
    assert volume.read("maps\\B.MAP") == volume.read("./other/../Maps/b.map") == b"Maps/b.map"
    assert volume.listing("maps\\") == ["A.MAP", "b.map"]
    assert volume.listing() == ["TOP", "Xy", "x", "xY"]
    assert volume.listing("nowhere") == []
    assert type(refusal(volume.read, "b.map")) is MissingFile
    assert volume.read("xY") == b"xY"
    assert "could mean" in refusal(volume.read, "XY").cause
    assert "folder" in refusal(volume.read, "maps").cause
    assert "leaves the folder" in refusal(volume.read, "..\\TOP").cause
    assert "only read" in refusal(volume.write, "TOP", b"").cause


@pytest.mark.parametrize(
    ("stored", "listed"),
    [
        ("../../A", "__/__/A"),
        ("B\\..\\..\\A", "__/A"),
        ("/GAME/A", "GAME/A"),
        ("\\\\HOST\\A", "HOST/A"),
        ("C:\\A", "C_/A"),
        ("A\x1b[2J\0", "A_[2J_"),
        ("..", "__"),
        ("", "_"),
    ],
)
def test_a_name_that_leads_out_is_brought_inside_and_noted(stored, listed):
    volume = volume_of(stored)
    assert contents(volume) == {listed: stored.encode()}
    assert volume.read(listed) == stored.encode()
    assert repr(stored) in volume.notes[0]


def test_no_file_hides_another_of_its_name():
    volume = volume_of("/A.X", "A.X", "./A.X")
    assert contents(volume) == {"A.X": b"A.X", "A~2.X": b"./A.X", "A~3.X": b"/A.X"}
    assert len(volume.notes) == 2


def test_limits_on_names_and_members():
    assert "limit of 32" in refusal(volume_of, "D/" * 33 + "F").cause
    assert "limit of 1,024" in refusal(volume_of, "F" * 1025).cause
    assert "limit of 20,000" in refusal(volume_of, *["F"] * (MAX_MEMBERS + 1)).cause


def test_too_many_zip_members_are_refused_before_they_are_listed_whatever_number_is_stated():
    data = zipped(*[member("A")] * (MAX_MEMBERS + 1))
    data = make.patch(data, len(data) - 14, b"\1\0\1\0")
    with little_memory():
        assert "limit of 20,000" in refusal(zip.parse, data, "A.ZIP").cause


def test_too_many_bytes_are_refused_before_memory_is_taken():
    stated = zipped(*[member(f"{n}", size=MAX_MEMBER_BYTES) for n in range(9)])
    unstated = make.gzipped(bytes(2**20)) * 129
    understated = zipped(member("A", bytes(8 * 2**20), method=8, size=10))
    with little_memory():
        assert "limit of 128 MB" in refusal(zip.parse, stated, "A.ZIP").cause
        assert "limit of 128 MB" in refusal(tar.parse, unstated, "A.TGZ").cause
        assert "CRC" in refusal(zip.parse(understated, "A.ZIP").read, "A").cause


def mutate(data, dice):
    """Change a disk at random. Most of it is filler, so the changes go near the bytes that are not."""
    spots = [found.start() for found in re.finditer(rb"[\0\xe5][^\0\xe5]|\A|PK", data)]
    changed = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at = min(dice.choice(spots) + dice.randrange(dice.choice([4, 32])), len(data) - 1)
        changed[at] = dice.choice([0, 1, 2, 0x10, 0x80, 0xE5, 0xFF, dice.randrange(256)])
    return bytes(changed[: dice.randrange(len(data))] if dice.random() < 0.15 else changed)


def problems(reader, data):
    found = []
    try:
        volume = reader.parse(data, "FILE")
    except BadFile as error:
        return [error]
    for each in volume.members:
        try:
            assert len(volume.read_member(each)) <= each.size
        except BadFile as error:
            found.append(error)
    return found


@pytest.mark.parametrize("rounds", [100, pytest.param(5000, marks=pytest.mark.long)])
@pytest.mark.parametrize("kind", SAMPLES)
def test_mutations_raise_nothing_but_bad_file_with_an_offset(kind, rounds):
    reader, sound = SAMPLES[kind]
    assert problems(reader, sound) == []
    dice, errors = random.Random(kind), []
    for _ in range(rounds):
        data = mutate(sound, dice)
        assert {type(other.recognise(data)) for other in (dsk, fat12, msa, tar, zip)} == {bool}
        errors += problems(reader, data)
    assert errors
    assert [error for error in errors if not re.fullmatch(r"offset \d+", error.place)] == []
