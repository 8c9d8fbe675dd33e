import struct

import pytest

from formats.disks import dsk, fat12, msa
from tests.formats.disks import make
from tests.formats.disks.make import CLUSTERS, FAT, FILES, FLAT, ROOT, contents, fat_entry, link, patch, refusal

DISK = make.floppy()
UNSIGNED = patch(DISK, 510, b"\0\0")


@pytest.mark.rule("FM-20", "FM-21", "FM-22")
@pytest.mark.parametrize(
    "image",
    [
        pytest.param(DISK, id="sound"),
        pytest.param(UNSIGNED, id="no signature"),
        pytest.param(patch(UNSIGNED, 0, bytes(11)), id="no jump"),
        pytest.param(patch(DISK, 0, bytes(512)), id="no parameter block"),
        pytest.param(patch(DISK, 19, b"\1\0\0"), id="wrong size and media"),
        pytest.param(DISK[:40_000], id="unused end left off"),
        pytest.param(DISK + b"\x1a" * 99, id="padded"),
        pytest.param(link(DISK, 6, 0), id="chain without end mark"),
        pytest.param(patch(DISK[:ROOT], 22, b"\5") + bytes(6 * 512) + DISK[ROOT:], id="oversized FATs"),
    ],
)
def test_a_floppy_is_read_despite_slips(image):
    assert fat12.recognise(image)
    assert contents(fat12.parse(image, "D.IMG")) == FILES


@pytest.mark.rule("FM-20")
def test_a_dos_1_disk_of_160_kb_has_its_root_in_sector_3_and_its_files_from_sector_7():
    fat = b"\xfe\xff\xff\xff\x0f".ljust(512, b"\0")
    image = bytes(512) + fat * 2 + fat_entry("OLD.BAS", 0, 2, 2).ljust(4 * 512, b"\0") + b"hi"
    assert not fat12.recognise(image)
    assert fat12.recognise(image.ljust(160 * 1024, b"\0"))
    assert contents(fat12.parse(image, "D.IMG")) == {"OLD.BAS": b"hi"}


@pytest.mark.rule("FM-21", "FM-22")
def test_whose_disk_it_is():
    short = (0x1234 - sum(struct.unpack(">256H", DISK[:512]))) & 0xFFFF
    assert fat12.is_atari(patch(DISK, 100, short.to_bytes(2))) is True
    assert fat12.is_atari(patch(UNSIGNED, 0, b"\x60\x38")) is True
    assert fat12.is_atari(patch(UNSIGNED, 8, b"\x91\2\xf3")) is True
    assert fat12.is_atari(DISK) is False
    assert fat12.is_atari(patch(DISK, 0, bytes(512))) is False
    assert fat12.is_atari(UNSIGNED) is None
    assert fat12.is_atari(b"") is None


@pytest.mark.rule("FM-23")
def test_which_directory_entries_are_files():
    mac = b"\x41" + "._A.T".encode("utf-16-le") + b"\x0f" + bytes(20) + fat_entry("_A~1.TXT")
    skipped = b"\xe5" + fat_entry("GONE")[1:] + fat_entry("LABEL", 8) + mac
    volume = fat12.parse(make.floppy({}, skipped + fat_entry("\5X") + fat_entry("a/b.c", 7)), "D.IMG")
    assert volume.members == [("A_B.C", 0), ("\N{GREEK SMALL LETTER SIGMA}X", 0)]


@pytest.mark.parametrize(
    ("cluster", "value", "cause"),
    [(4, 2, "loops"), (6, 6, "loops"), (4, 0xFFF, "ends after 2 of 3"), (4, 0xFF7, "unusable"), (4, 0, "unusable")],
)
def test_a_broken_chain_spoils_its_own_file_alone(cluster, value, cause):
    volume = fat12.parse(link(DISK, cluster, value), "D.IMG")
    error = refusal(volume.read, "a.txt")
    assert (error.file, error.place) == ("A.TXT", f"offset {FAT + cluster * 3 // 2}")
    assert cause in error.cause
    assert volume.read("MAPS/C.SCN") == FILES["MAPS/C.SCN"]


def test_a_folder_that_loops_is_an_error():
    image = make.floppy({"SUB/EMPTY": b""})
    assert "loops" in refusal(fat12.parse, link(image, 2, 2), "D.IMG").cause
    error = refusal(fat12.parse, patch(image, CLUSTERS + 64, fat_entry("SELF", 0x10, 2)), "D.IMG")
    assert (error.file, error.place) == ("D.IMG", f"offset {CLUSTERS + 64}")


def test_a_folder_that_cannot_be_read_is_listed_and_says_why():
    volume = fat12.parse(make.floppy({"A": b"a"}, fat_entry("LOST", 0x10, 600)), "D.IMG")
    assert volume.read("A") == b"a"
    assert "this folder cannot be read" in refusal(volume.read, "LOST").cause


def test_folders_may_be_32_deep():
    assert fat12.parse(make.floppy({"D/" * 32 + "F": b"f"}), "D.IMG").read("D/" * 32 + "F") == b"f"
    assert "limit of 32" in refusal(fat12.parse, make.floppy({"D/" * 33 + "F": b"f"}), "D.IMG").cause


def test_what_is_no_fat12_disk_says_where():
    assert refusal(fat12.parse, bytes(2000), "D.IMG").place == "offset 11"
    assert refusal(fat12.parse, DISK[:600], "D.IMG").place == "offset 600"
    large = patch(patch(DISK, 19, b"\0\0"), FAT, b"\xf8").ljust(5 * 2**20)
    assert "FAT16" in refusal(fat12.parse, large, "D.IMG").cause


@pytest.mark.rule("FM-22")
def test_a_disk_with_oversized_fats_and_a_damaged_boot_sector_is_not_taken_for_an_empty_one():
    image = bytes(512) + DISK[FAT : FAT + 1024].ljust(5 * 512, b"\0") * 2 + DISK[ROOT:]
    assert refusal(fat12.parse, image, "D.ST").place == "offset 11"


@pytest.mark.rule("FM-24")
@pytest.mark.parametrize("stored", [(), (0, 3), range(12)])
def test_msa_tracks_are_packed_or_stored(stored):
    assert contents(msa.parse(make.msa(DISK, stored) + bytes(100), "D.MSA")) == FILES


@pytest.mark.rule("FM-24")
def test_a_bad_msa_track_spoils_only_the_files_on_it():
    image = make.msa(make.floppy({"A": b"a", "B": b"b" * 3000}), stored=(0, 1), tracks=4)
    third = 10 + 2 * 4610 + 2
    short = msa.parse(patch(image, third + 2, b"\0\1"), "D.MSA")
    assert refusal(short.read, "B").place == f"offset {third}"
    cut = msa.parse(image[: third + 1], "D.MSA")
    assert "ends without track 1, side 0" in refusal(cut.read, "B").cause
    assert short.read("A") == cut.read("A") == b"a"


@pytest.mark.parametrize("at", [0, 2, 4, 6])
def test_an_impossible_msa_header_says_where(at):
    image = patch(make.msa(DISK), at, b"\xff\xff")
    assert not msa.recognise(image)
    assert refusal(msa.parse, image, "D.MSA").place == f"offset {at}"


@pytest.mark.rule("FM-30", "FM-31", "FM-32", "FM-33", "FM-34")
@pytest.mark.parametrize("extended", [False, True])
@pytest.mark.parametrize(("first_id", "sides"), [(0xC1, 1), (0xC1, 2), (0x41, 1), (0x01, 1)])
def test_amstrad_disks(extended, first_id, sides):
    image = make.amstrad(extended=extended, first_id=first_id, sides=sides)
    assert dsk.recognise(image)
    assert contents(dsk.parse(image, "D.DSK")) == FLAT


@pytest.mark.rule("FM-30", "FM-32")
@pytest.mark.parametrize("extended", [False, True])
@pytest.mark.parametrize("ids", [[0xC1], range(0xC1, 0xCA)])
def test_a_missing_sector_or_track_spoils_only_the_file_that_needs_it(extended, ids):
    volume = dsk.parse(make.amstrad(extended=extended, without=[(2, id) for id in ids]), "D.DSK")
    assert "sector $C1 of track 2 is missing" in refusal(volume.read, "A.TXT").cause
    assert volume.read("B") == FLAT["B"]


@pytest.mark.rule("FM-34")
def test_a_missing_extent_is_an_error_and_other_users_files_are_noted():
    image = make.amstrad()
    second = image.index(b"\0A       ")
    assert "extent 1 where 0" in refusal(dsk.parse(patch(image, second + 32, b"\xe5"), "D.DSK").read, "A.TXT").cause
    others = dsk.parse(make.amstrad({"B": bytes(128)}, user=1), "D.DSK")
    assert (others.members, others.notes) == ([], ["'B' belongs to user 1, and only user 0 is listed."])


def test_an_amstrad_disk_without_a_directory_says_so():
    assert "no AMSDOS directory" in refusal(dsk.parse, make.amstrad(without=[(0, 0xC2)]), "D.DSK").cause


@pytest.mark.rule("FM-35")
def test_catalogue_art_is_not_listed_and_a_hidden_program_is():
    image = make.amstrad(dict.fromkeys(["GAME.BAS", "\x15RUN.BIN", "\x06\x1f\x01\x02HI"], bytes(128)))
    art = [b"\x06\x1f\x05\x03ART\x15\x06!\x15", b"\x06\x0c\x0f\x01 by us\x15", b"-= A.B =-  "]
    entries = b"".join(b"\0" + name + bytes(20) for name in art) + b"\0EMPTY   TXT" + bytes(20)
    volume = dsk.parse(image.replace(b"\xe5" * len(entries), entries, 1), "X")
    assert [member.name for member in volume.members] == ["EMPTY.TXT", "GAME.BAS", "_RUN.BIN"]
    assert "4 of its entries are no files" in volume.notes[0]
