import io
import random
import shutil
import stat
import subprocess
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.disks import pkzip, zip
from formats.disks.volume import Damage
from tests.formats.disks import packers
from tests.formats.disks.make import contents, floppy, member, patch, prose, refusal, zipped

VARIANTS = [0, 2, 4, 6]
LONG = prose(60_000) + random.Random(1).randbytes(20_000) + b"z" * 3000 + prose(20_000, 2)
# Zeros from before the start, overlapping and longest copies, every literal, and copies from the window's far end.
MIXED = bytes(9) + b"ab" * 500 + bytes(range(256)) + prose(12_000) + b"!?#".ljust(4096) * 2 + b"$%&".ljust(8192) * 2


def shrunk(data):
    return member("S", data, method=1, packed=packers.shrink(data))


def imploded(data, flags):
    return member(f"I{flags}", data, method=6, flags=flags, packed=packers.implode(data, flags))


def read(*members):
    return contents(zip.parse(zipped(*members), "A.ZIP"))


def nine_bits(*codes):
    return packers.bits((code, 9) for code in codes)


@pytest.mark.rule("FM-40")
def test_shrink_through_13_bits_and_several_clearings():
    codes = packers.shrink_codes(LONG)
    assert codes.count((256, 13)) >= 4
    assert read(shrunk(LONG)) == {"S": LONG}


@pytest.mark.rule("FM-40")
def test_a_code_made_on_a_cleared_one_follows_that_ones_new_meaning():
    # 257 ab, 258 bc, 259 cd. All are cleared; then 257 is 259 + x, 258 xy, 259 yz, so 257 is yzx.
    packed = nine_bits(*b"abcd", 259, 256, 2, *b"xyz", 257)
    assert pkzip.unshrink(packed, 12) == b"abcdcdxyzyzx"


@pytest.mark.parametrize(
    "codes", [(300,), (97, 300), (97, 256, 3), (97,), (97, 98, 257, 256, 2, 99, 257)], ids=lambda codes: str(codes)
)
def test_impossible_shrink_codes(codes):
    with pytest.raises(Damage):
        pkzip.unshrink(nine_bits(*codes), 50)


@pytest.mark.rule("FM-40")
@pytest.mark.parametrize("flags", VARIANTS)
def test_each_variant_of_implode(flags):
    assert read(imploded(MIXED, flags)) == {f"I{flags}": MIXED}


@pytest.mark.rule("FM-40")
@given(st.lists(st.sampled_from(b"\0ab\xff"), min_size=1, max_size=300).map(bytes), st.sampled_from(VARIANTS))
def test_what_is_packed_comes_back(data, flags):
    assert list(read(shrunk(data), imploded(data, flags), member("D", data, method=8)).values()) == [data] * 3


@pytest.mark.skipif(not shutil.which("unzip"), reason="Info-ZIP's unzip is not installed")
def test_unzip_agrees_with_the_packers(tmp_path):
    if b"USE_UNSHRINK" not in subprocess.run(["unzip", "-v"], capture_output=True).stdout:
        pytest.skip("this unzip is built without the old methods")
    (tmp_path / "A.ZIP").write_bytes(zipped(shrunk(LONG), *(imploded(MIXED, flags) for flags in VARIANTS)))
    assert subprocess.run(["unzip", "-p", "A.ZIP"], cwd=tmp_path, capture_output=True).stdout == LONG + MIXED * 4


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"method": 3}, "method 3 (reduce)"),
        ({"method": 12}, "method 12 (bzip2)"),
        ({"method": 77}, "method 77 (unknown)"),
        ({"flags": 1}, "encrypted"),
        ({"packed": b"y"}, "CRC"),
        ({"method": 1, "packed": packers.shrink(b"y")}, "CRC"),
        ({"method": 6, "packed": packers.implode(b"y", 0)}, "CRC"),
        ({"method": 6, "packed": b"\0\0"}, "a tree has 1 values"),
        ({"method": 6, "packed": b"\3\xf0\xf0\xf0\xf0"}, "more codes"),
        ({"method": 8, "packed": b"\xff"}, "cannot be inflated"),
        ({"size": 2**31}, "limit of 16 MB"),
    ],
)
def test_a_bad_member_spoils_itself_alone(bad, cause):
    volume = zip.parse(zipped(member("BAD", **bad), member("GOOD")), "A.ZIP")
    error = refusal(volume.read, "bad")
    assert error.file == "BAD"
    assert error.place.startswith("offset ")
    assert cause in error.cause
    assert volume.read("GOOD") == b"x"


@pytest.mark.parametrize(
    ("before", "after"),
    [(b"", b"\x1a" * 100), (b"MZ" + bytes(5000), bytes(3000)), (b"\x60\x1a" + bytes(500), b""), (b"PK00", b"")],
    ids=["padded", "EXE", "PRG", "PK00"],
)
def test_an_archive_may_follow_a_program_and_be_padded(before, after):
    data = before + zipped(member("A")) + after
    assert zip.recognise(data)
    assert contents(zip.parse(data, "A.EXE")) == {"A": b"x"}


def test_a_disk_that_holds_an_archive_is_not_one():
    assert not zip.recognise(floppy({"A.ZIP": zipped(member("A"))})[:20_000])


def test_slips_that_the_crc_shows_to_be_harmless():
    assert read(member("A", size=5), member("B", method=8, size=5)) == {"A": b"x", "B": b"x"}
    assert contents(zip.parse(patch(zipped(member("A")), 30, b"Q"), "A.ZIP")) == {"A": b"x"}


def test_an_archive_cut_short_says_so():
    error = refusal(zip.parse, zipped(member("A"))[:40], "A.ZIP")
    assert (error.place, "cut short" in error.cause) == ("offset 40", True)


def test_names_and_what_is_left_out():
    files = read(
        member(b"SPIEL\\K\x99LN.MAP"),
        member("é", flags=0x800),
        member("ü".encode(), system=3),
        member("DIR/", b""),
        member("DIR2\\", b""),
        member("LABEL", b"", attributes=8),
        member("LINK", system=3, attributes=stat.S_IFLNK << 16),
        member("__MACOSX/A"),
        member("SPIEL/._A"),
    )
    assert list(files) == ["SPIEL/KÖLN.MAP", "é", "ü"]


@pytest.mark.parametrize("extra", ["3412 4000 6162", "0100 0200 6162", "0100 4000 6162", "7570 0200 6162"])
def test_a_malformed_extra_field_does_no_harm(extra):
    data = (Path(__file__).with_name("files") / "EXTRA.ZIP").read_bytes()
    data = data.replace(bytes.fromhex("3412 4000 6162"), bytes.fromhex(extra))
    assert contents(zip.parse(b"MZ" + data, "X")) == {"NOTE.TXT": b"hello\r\n"}


def test_zip64_fields_are_kept_and_a_directory_is_found_behind_a_long_comment(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 4)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive, archive.open("A.SCN", "w", force_zip64=True) as file:
        archive.comment = b"Call our BBS! " * 200
        file.write(b"a scenario")
    data = out.getvalue()
    assert contents(zip.parse(data, "X")) == {"A.SCN": b"a scenario"}
    assert zip.raw_directory(lambda start, size: data[start : start + size], len(data)).startswith(b"PK\1\2")
