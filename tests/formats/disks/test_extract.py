import errno
import io
from pathlib import Path

import pytest

from formats.disks import zip
from formats.disks.extract import extract
from tests.formats.disks.make import member, zipped
from tests.formats.disks.test_volume import volume_of
from tests.support import link


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_names_that_lead_out_stay_inside(tmp_path):
    names = ["../A", "..\\B", "D/../../C", str(tmp_path / "E"), ".. /F", "C:G"]
    results = extract(volume_of(*names), tmp_path / "out")
    assert [result.problem for result in results] == [None] * 6
    assert list(tmp_path.iterdir()) == [tmp_path / "out"]
    assert sorted(tree(tmp_path / "out").values()) == sorted(name.encode() for name in names)


@pytest.mark.parametrize(
    "places",
    [
        {"CON": "_CON", "aux.txt": "_aux.txt", "COM1 .A.B": "_COM1 .A.B", "NUL/LPT9": "_NUL/_LPT9", "CONE": "CONE"},
        {"A.": "A_", "B ": "B_", 'C<>"|?*': "C______", "D./E": "D_/E"},
        {"A.TXT": "A.TXT", "a.txt": "a~2.txt", "D/A": "D/A", "d/a": "D/a~2"},
        {"A": "A~2", "a/B": "a/B"},
        {"CON": "_CON~2", "_CON": "_CON"},
        {"A" * 300 + ".TXT": "A" * 224 + "~" + "A" * 11 + ".TXT"},
    ],
)
def test_names_are_made_fit_for_every_system(tmp_path, places):
    results = extract(volume_of(*places), tmp_path)
    assert {result.member.name: result.path for result in results} == {k: tmp_path / v for k, v in places.items()}
    expected = {place: name.encode() for name, place in places.items()}
    assert tree(tmp_path) == expected
    assert all("there already" in result.problem.cause for result in extract(volume_of(*places), tmp_path))
    assert tree(tmp_path) == expected


def test_nothing_is_overwritten_in_any_letter_case(tmp_path):
    for name in ("A", "b", "C"):
        (tmp_path / name).write_bytes(b"mine")
    results = extract(volume_of("A", "B", "C/X", "D"), tmp_path)
    assert [result.problem and result.problem.file for result in results] == ["A", "B", "C/X", None]
    assert tree(tmp_path) == {"A": b"mine", "b": b"mine", "C": b"mine", "D": b"D"}


def test_nothing_is_written_through_a_link(tmp_path):
    out, elsewhere = tmp_path / "out", tmp_path / "elsewhere"
    out.mkdir()
    elsewhere.mkdir()
    link(out / "DIR", elsewhere, is_folder=True)
    link(out / "FILE", elsewhere / "new")
    link(out / "GONE", elsewhere / "gone", is_folder=True)
    results = extract(volume_of("DIR/SUB/A", "dir/B", "FILE", "GONE/C"), out)
    assert [(result.path, bool(result.problem)) for result in results] == [(None, True)] * 4
    assert list(elsewhere.iterdir()) == []


def test_it_goes_on_after_a_bad_member(tmp_path):
    bad, good = extract(zip.parse(zipped(member("A/BAD", packed=b"y"), member("B")), "A.ZIP"), tmp_path)
    assert (bad.path, bad.problem.file, good.problem) == (None, "A/BAD", None)
    assert list(tmp_path.iterdir()) == [tmp_path / "B"]


def test_a_full_disk_leaves_no_half_file(tmp_path, monkeypatch):
    class Full(io.FileIO):
        def write(self, data):
            super().write(data[:1])
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda path, mode: Full(path, mode))
        (result,) = extract(volume_of("AB"), tmp_path)
    assert "No space left" in result.problem.cause
    assert list(tmp_path.iterdir()) == []
