"""What the site's Python does to the home folder, run here with no browser."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from formats.files import write_file
from retro.sdk.unsaved import Unsaved
from retro.web.site.files import bring_in, zip_of
from retro.web.site.rescue import RescueFiles
from tests.retro.web.test_site_window import visit

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RETRO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def bring(home, files, opening=False):
    for name, data in files.items():
        write_file(home.with_name("incoming") / name, data)
    return bring_in(home.with_name("incoming"), opening)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_files_go_where_they_belong_and_replace_no_other(home):
    save, later, recording = ((SAMPLES / f"stratsys-{end}").read_bytes() for end in ("1.SAV", "2.SAV", "1.rec"))
    bring(home, {"A.SAV": save, "a.rec": recording, "BAD.SAV": b"?"})
    assert bring(home, {"a.sav": save}, opening=True).open == "stratsys/A.SAV"
    assert "this one is A2.SAV" in bring(home, {"A.SAV": later}).notice
    expected = {"stratsys/A.SAV": save, "stratsys/A2.SAV": later, "recordings/a.rec": recording, "files/BAD.SAV": b"?"}
    assert contents(home) == expected


def test_a_scenario_is_opened_and_its_parts_keep_their_names(home):
    assert bring(home, {"W.MAP": b"1", "W.SCN": b"2"}, opening=True).open == "files/W.SCN"
    assert bring(home, {"W.MAP": b"3", "W.SCN": b"2"}, opening=True).open == "files/2/W.SCN"
    assert contents(home / "files") == {"W.MAP": b"1", "W.SCN": b"2", "2/W.MAP": b"3", "2/W.SCN": b"2"}


def test_a_picture_is_not_opened_and_the_way_to_its_editor_is_told(home):
    outcome = bring(home, {"land.png": b""}, opening=True)
    assert outcome.open == ""
    assert "choose WAR GAME in the launcher, then Editor" in outcome.notice
    assert bring(home, {"sea.png": b""}).notice == "Added files/sea.png."


def test_a_zip_of_everything_comes_back_with_its_times(home):
    files = {"g/SAME.SAV": b"1", "g/GONE.SAV": b"2", "g/CHANGED.SAV": b"3", "settings.json": b"4"}
    for name, data in files.items():
        write_file(home / name, data)
        os.utime(home / name, (10**9, 10**9))
    archive = zip_of(files)
    (home / "g/GONE.SAV").unlink()
    changed = {"g/CHANGED.SAV": b"5", "settings.json": b"6"}
    for name, data in changed.items():
        write_file(home / name, data)
    assert bring(home, {"all (1).zip": archive}).notice.splitlines() == [
        "all (1).zip: 1 brought back, 1 here already.",
        "A different g/CHANGED.SAV is here already, so the ZIP's is CHANGED2.SAV.",
        "settings.json differs, and this browser's stays.",
    ]
    assert contents(home) == files | changed | {"g/CHANGED2.SAV": b"3"}
    assert (home / "g/GONE.SAV").stat().st_mtime == 10**9


def test_a_bad_zip_gives_what_is_whole_and_writes_nothing_outside(home, tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in {"../OUT": "out", "g/BAD": "damaged", "g/GOOD": "whole"}.items():
            archive.writestr(f"retro-wargames/{name}", text)
    notice = bring(home, {"all.zip": buffer.getvalue().replace(b"damaged", b"DAMAGED")}).notice
    assert "retro-wargames/g/BAD cannot be unpacked" in notice
    assert contents(tmp_path) == {"home/g/GOOD": b"whole"}


def test_a_rescue_file_follows_the_work_and_goes_once_that_is_saved(tmp_path):
    (tmp_path / "RESCUE1.SGM").write_bytes(b"older")
    rescue = RescueFiles()
    for data in (b"first", b"second"):
        rescue.update(tmp_path, [Unsaved("RESCUE{}.SGM", data)])
        assert contents(tmp_path) == {"RESCUE1.SGM": b"older", "RESCUE2.SGM": data}
    rescue.update(tmp_path, [])
    assert contents(tmp_path) == {"RESCUE1.SGM": b"older"}


def test_a_rescue_file_that_the_user_saves_over_stays(tmp_path):
    rescue = RescueFiles()
    rescue.update(tmp_path, [Unsaved("RESCUE{}.SGM", b"work")])
    write_file(tmp_path / "RESCUE1.SGM", b"work")
    rescue.update(tmp_path, [])
    assert contents(tmp_path) == {"RESCUE1.SGM": b"work"}


@pytest.mark.long
def test_a_recording_verifies_whenever_the_tab_closes(home, tmp_path):
    async def steps(tab):
        await tab.shows("Team 2: Human")
        for code, typed, text in ((0x1C, None, "Skip turn"), (0x1F, "s", "Are you sure"), (0x15, "y", "Team 2, sel")):
            tab.send(inputs=[[1, code, typed], [2, code]])
            await tab.shows(text)
        (recording,) = (home / "recordings").glob("*.rec")
        shutil.copy(recording, tmp_path / "closed.rec")

    visit("?game=stratsys&scenario=chess1&players=human,human&seed=1", steps)
    subprocess.run([sys.executable, "-m", "retro", "verify", tmp_path / "closed.rec"], check=True)
