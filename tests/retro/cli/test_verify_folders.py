"""`retro verify FOLDER` misses no recording without saying so."""

from pathlib import Path

import pytest

import retro
from tests.support import cli, link


@pytest.fixture
def folder(tmp_path):
    retro.boot("stratsys", seed=1, record=tmp_path / "all" / "a.rec")
    return tmp_path / "all"


def test_links_are_followed_and_a_circle_of_them_ends(folder, tmp_path):
    retro.boot("stratsys", seed=2, record=tmp_path / "elsewhere" / "b.rec")
    link(folder / "linked", tmp_path / "elsewhere", is_folder=True)
    link(folder / "again", folder, is_folder=True)
    (folder / "._a.rec").write_bytes(b"\0\5\x16\7")
    outcome = cli("verify", folder)
    assert (outcome.status, outcome.out.splitlines()[-1]) == (0, "2 of 2 recordings verified")


def test_a_link_to_a_missing_recording_is_reported(folder):
    link(folder / "b.rec", "gone.rec")
    outcome = cli("verify", folder)
    assert (outcome.status, outcome.err) == (2, f"retro: {folder / 'b.rec'}: there is no such file\n")


def test_a_folder_that_cannot_be_read_is_reported(folder, monkeypatch):
    (folder / "locked").mkdir()
    iterdir = Path.iterdir

    # No permission keeps root out, so the refusal is simulated.
    def refuse(path):
        if path.name == "locked":
            raise PermissionError(13, "Permission denied")
        return iterdir(path)

    monkeypatch.setattr(Path, "iterdir", refuse)
    outcome = cli("verify", folder)
    assert (outcome.status, outcome.err) == (2, f"retro: {folder / 'locked'}: it cannot be read: Permission denied\n")
