"""Which file a name means, on every kind of drive."""

import io
import tarfile
import unicodedata

import pytest

from formats.disks import mount
from formats.errors import BadFile
from formats.files import Folder, locate
from formats.names import is_mac_metadata, match_name
from tests.retro.cli.archives import zipped


def nfd(name):
    return unicodedata.normalize("NFD", name)


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize(
    ("wanted", "names", "found"),
    [
        ("küste", [nfd("KÜSTE")], nfd("KÜSTE")),
        (nfd("küste"), ["KÜSTE", "KUSTE"], "KÜSTE"),
        ("kuste", [nfd("küste")], None),
        ("STRASSE", ["straße"], "straße"),
        ("Ü", [nfd("Ü"), "ü", "Ü"], "Ü"),
        ("Ü", [nfd("Ü"), "ü"], nfd("Ü")),
        ("DIR/a", ["dir/A", "DIR/A"], "DIR/A"),
    ],
)
def test_the_nearest_spelling_wins(wanted, names, found):
    assert match_name(wanted, names) == found


def test_two_that_fit_equally_are_refused():
    with pytest.raises(BadFile, match="it could mean AB or ab"):
        match_name("Ab", ["ab", "AB"])


def test_a_macs_metadata_is_known_at_any_depth():
    assert all(map(is_mac_metadata, ["._A", "B/._A", "__MACOSX", "B/__MACOSX/A"]))
    assert not any(map(is_mac_metadata, ["A._B", "_A", ".A", "MY__MACOSX"]))


@pytest.mark.parametrize("pack", [zipped, tarred, None])
@pytest.mark.parametrize(("stored", "typed"), [(nfd, str), (str, nfd)])
def test_every_drive_matches_each_part_and_lists_no_metadata(tmp_path, pack, stored, typed):
    files = {stored("Höhe/Küste.map"): b"x", stored("Höhe/._Küste.map"): b"y"}
    if pack:
        drive = mount.mount(pack(files), "A")
    else:
        drive = Folder(tmp_path)
        for name, data in files.items():
            drive.write(name, data)
    assert drive.read(typed("HÖHE\\küste.MAP")) == b"x"
    assert drive.listing(typed("höhe")) == [stored("Küste.map")]


def test_a_path_is_followed_through_host_folders_and_nested_archives(tmp_path):
    (folder := tmp_path / nfd("Bücher")).mkdir()
    inner = tarred({nfd("Öl/é.txt"): b"x"})
    (folder / nfd("Ä.zip")).write_bytes(zipped({nfd("Süd/Ü.tar"): inner}))
    assert mount.read_path(tmp_path / "BÜCHER/ä.ZIP/SÜD/ü.TAR/öl/É.TXT") == b"x"
    assert locate(tmp_path / "BÜCHER/new").parent.samefile(folder)


def test_in_an_archive_the_exact_folder_wins():
    volume = mount.mount(zipped({"war/A": b"", "WAR/B": b""}), "A")
    assert [volume.listing(name) for name in ("war", "WAR", "War")] == [["A"], ["B"], ["A", "B"]]
