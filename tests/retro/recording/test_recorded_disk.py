import pytest

from formats.errors import MissingFile
from retro.recording.disk import BackedDrive, RecordedDisk, UnrecordedDiskOp
from retro.recording.schema import DiskResult

READS = [DiskResult("home", "read", name, data) for name, data in (("A", b"1"), ("B", b"2"), ("A", b"3"))]


def test_in_order_only_the_next_operation_is_allowed():
    disk = RecordedDisk(READS, in_order=True)
    drive = BackedDrive("home", disk)
    assert (drive.read("A"), list(disk.pending)) == (b"1", READS[1:])
    with pytest.raises(UnrecordedDiskOp, match="read A"):
        drive.read("A")


def test_in_any_order_a_files_last_result_repeats():
    drive = BackedDrive("home", RecordedDisk(READS, in_order=False))
    assert [drive.read(name) for name in "BAAAB"] == [b"2", b"1", b"3", b"3", b"2"]


def test_in_any_order_an_unrecorded_file_is_missing_until_it_is_written():
    drive = BackedDrive("home", RecordedDisk(in_order=False))
    assert drive.listing() == []
    with pytest.raises(MissingFile):
        drive.read("C")
    drive.write("c", b"4")
    assert drive.read("C") == b"4"


def test_a_file_that_the_run_made_is_listed_only_once_it_has_been_written_again():
    recorded = [DiskResult("home", "write", "NEW.SAV"), DiskResult("home", "listing", "", names=["NEW.SAV", "old.sav"])]
    drive = BackedDrive("home", RecordedDisk(recorded, in_order=False))
    assert drive.listing() == ["old.sav"]
    for name in ("NEW.SAV", "OLD.SAV", "SUB/A.SAV"):
        drive.write(name, b"")
    assert (drive.listing(), drive.listing("sub")) == (["NEW.SAV", "old.sav"], ["A.SAV"])
