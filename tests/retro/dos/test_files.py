import pytest

import retro
from retro.dos import Crt
from retro.recording.disk import RecordedDisk
from tests.retro.dos.support import start


@pytest.fixture
def bundled(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


def test_the_users_file_comes_before_the_bundled_one(bundled):
    (bundled / "TOP.DAT").write_bytes(b"\0old")
    crt, _, _ = start(Crt, data=bundled)
    assert (crt.read_file("NONE.DAT"), crt.read_lines("NONE.DAT")) == (None, None)
    assert crt.read_file("top.dat") == b"\0old"
    crt.write_file("top.dat", b"")
    assert start(Crt, data=bundled)[0].read_file("TOP.DAT") == b""
    assert (bundled / "TOP.DAT").read_bytes() == b"\0old"


@pytest.mark.parametrize("lines", [[], [""], ["é"], ["Zoë", "", " 12\t█ "]])
def test_lines_come_back_as_written(lines):
    crt, _, _ = start(Crt)
    crt.write_lines("TOP.TXT", lines)
    assert crt.read_lines("TOP.TXT") == lines


def test_a_control_character_does_not_spoil_the_file():
    crt, _, _ = start(Crt)
    crt.write_lines("TOP.TXT", ["a\x1a\x01", "b"])
    assert crt.read_lines("TOP.TXT") == ["a→☺", "b"]


@pytest.mark.filterwarnings("ignore::retro.Notice")
@pytest.mark.parametrize("data", [b"Zo\x89\r\n12\r\n\x1a", "Zoë\n12".encode("utf-8-sig"), "Zoë\r\n12".encode("utf-16")])
def test_text_as_dos_and_editors_saved_it(bundled, data):
    (bundled / "TOP.TXT").write_bytes(data)
    assert start(Crt, data=bundled)[0].read_lines("TOP.TXT") == ["Zoë", "12"]


def test_a_bad_name_is_no_missing_file():
    with pytest.raises(retro.BadFile, match="leaves the folder"):
        start(Crt)[0].read_file("C:\\TOP.DAT")


def test_files_go_through_the_recorded_disk(home):
    crt, _, _ = start(Crt, backend=RecordedDisk(in_order=False))
    crt.write_lines("TOP.TXT", ["a"])
    assert crt.read_lines("TOP.TXT") == ["a"]
    assert not list(home.rglob("TOP.TXT"))
