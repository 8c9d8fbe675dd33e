import pytest

from formats.errors import BadFile, MissingFile
from formats.files import MAX_FILE_BYTES, Folder
from tests.support import link


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in" / "Art").mkdir(parents=True)
    (tmp_path / "in" / "Art" / "Sea.dat").write_bytes(b"sea")
    (tmp_path / "outside.dat").write_bytes(b"outside")
    return Folder(tmp_path / "in")


@pytest.mark.parametrize("name", ["ART\\SEA.DAT", "art/sea.dat", ".\\art\\.\\Sea.dat", "art\\..\\art\\sea.dat"])
def test_names_are_looked_up_as_in_dos(folder, name):
    assert folder.read(name) == b"sea"


@pytest.mark.parametrize("name", ["..\\outside.dat", "art/../../outside.dat", "\\outside.dat", "/x", "C:x", "C:\\x"])
def test_a_name_that_leaves_the_folder_is_refused(folder, name):
    for use in (folder.read, folder.listing, lambda name: folder.write(name, b"")):
        with pytest.raises(BadFile, match="leaves the folder"):
            use(name)


def test_a_link_that_leaves_the_folder_is_refused(folder):
    link(folder.root / "link.dat", folder.root.parent / "outside.dat")
    with pytest.raises(BadFile, match="leaves the folder"):
        folder.read("LINK.DAT")


def test_writing_replaces_the_file_whatever_its_case(folder):
    folder.write("ART\\SEA.DAT", b"new")
    assert (folder.listing("art"), folder.read("art/Sea.dat")) == (["Sea.dat"], b"new")


def test_what_is_missing(folder):
    assert folder.listing("none") == []
    for name in ("none.dat", "art/sea.dat/deeper"):
        with pytest.raises(MissingFile):
            folder.read(name)


def test_a_huge_file_is_refused(folder):
    with (folder.root / "HUGE").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(BadFile, match="limit of 16 MB"):
        folder.read("huge")
