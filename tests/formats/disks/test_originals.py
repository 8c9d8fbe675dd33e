import json

import pytest

from formats.disks import dsk, fat12, msa, tar, zip
from formats.disks.extract import extract
from tests.formats.disks.make import contents

READERS = {"img": fat12, "st": fat12, "msa": msa, "dsk": dsk, "zip": zip, "tar": tar}
PICTURES = {"ART/CHOICE.PC1": "degas/CHOICE.PC1", "ART/FONT.NEO": "neo/FONT.NEO", "BLOCS.PI1": "degas/BLOCS.PI1"}
SCREENS = {"FONT.NEO": "neo/FONT.NEO", "SCREEN.SCR": "dsk/SCREEN.SCR"}


@pytest.mark.rule("FM-20", "FM-21", "FM-23", "FM-24", "FM-30", "FM-31", "FM-32", "FM-33", "FM-34", "FM-40")
def test_each_original_is_recognised_by_its_own_reader_alone_and_holds_what_is_expected(shared):
    disks = 0
    for expected in json.loads((shared / "originals/expected.json").read_text("utf-8")):
        data = (shared / "originals" / expected["file"]).read_bytes()
        reader = READERS.get(expected["format"])
        assert {other for other in READERS.values() if other.recognise(data)} == {reader} - {None}, expected["file"]
        if reader:
            volume = reader.parse(data, expected["file"])
            assert [member._asdict() for member in volume.members] == expected["files"]
            assert [len(content) for content in contents(volume).values()] == [f["size"] for f in expected["files"]]
            disks += 1
    assert disks >= 10


@pytest.mark.rule("FM-21", "FM-24", "FM-33", "FM-34")
@pytest.mark.parametrize(
    ("file", "reader", "sources"),
    [
        ("floppy/PICS.ST", fat12, PICTURES),
        ("floppy/PICS.MSA", msa, PICTURES),
        ("dsk/DATA.DSK", dsk, SCREENS),
        ("dsk/SYSTEM.DSK", dsk, SCREENS),
    ],
)
def test_extracting_gives_back_the_files_that_a_disk_was_made_from(shared, tmp_path, file, reader, sources):
    originals = shared / "originals"
    results = extract(reader.parse((originals / file).read_bytes(), file), tmp_path)
    assert [result.path for result in results] == [tmp_path / name for name in sources]
    for name, source in sources.items():
        assert (tmp_path / name).read_bytes() == (originals / source).read_bytes()


@pytest.mark.rule("FM-21")
def test_an_st_disk_is_told_from_a_pc_one(shared):
    assert fat12.is_atari((shared / "originals/floppy/PICS.ST").read_bytes()) is True
    assert fat12.is_atari((shared / "originals/floppy/FAT12.IMG").read_bytes()) is False
