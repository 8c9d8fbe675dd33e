"""What a browser's Python reaches, run here with Pillow and cryptography out of reach."""

import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import retro
from formats.errors import BadFile
from formats.pictures import png
from retro.app.opening import open_editor
from retro.verify.compare import verify
from tests.retro.app.support import run
from tests.support import ROOT

PICTURES = ROOT / "tests/games/wargame/editor/pictures"
LETTER = ROOT / "tests/samples/boardwarfare-mail-1.01"


@contextmanager
def as_in_browser():
    with pytest.MonkeyPatch.context() as patch:
        for name in ["PIL", "cryptography", *sys.modules]:
            if name.partition(".")[0] in ("PIL", "cryptography"):
                patch.setitem(sys.modules, name, None)
        yield


def test_a_png_with_a_palette_keeps_it():
    data = (ROOT / "games/wargame/data/pictures/ISLES.PNG").read_bytes()
    with as_in_browser():
        picture = png.parse(data, "ISLES.PNG")
    assert all(map(np.array_equal, picture, png.parse(data, "ISLES.PNG")))


@pytest.mark.long
def test_the_map_makers_recording_verifies():
    with as_in_browser():
        assert verify(ROOT / "tests/recordings/mapmaker.rec").ok


def test_a_jpeg_that_no_browser_has_converted_is_refused():
    with as_in_browser(), pytest.raises(BadFile, match="this JPEG picture needs the desktop"):
        open_editor("wargame", [str(PICTURES / "world.jpg")])


def test_mail_is_refused_and_the_recording_goes_on_and_verifies_on_the_desktop(home):
    (home / "boardwarfare").mkdir(parents=True)
    shutil.copy(LETTER, home / "boardwarfare/savegame.01")
    with as_in_browser():
        with pytest.raises(BadFile, match="play by mail needs the desktop"):
            retro.boot("boardwarfare", LETTER)
        pc = retro.boot("boardwarfare", seed=1, options={"nodemo": True}, record="run.rec")
        pc.click("Passwords")
        for button in "New Game", "Restore":
            pc.click(button)
            pc.expect("by mail needs the")
            pc.key("Enter")
    assert not pc._live.runner.private
    assert verify(Path("run.rec")).ok


@pytest.mark.long
def test_the_launcher_reports_a_changed_picture_and_offers_no_gif():
    shutil.copy(ROOT / "tests/samples/stratsys-1.rec", "OLD.rec")
    with as_in_browser():
        run('click "Open a file"\nclick "OLD.rec"\nexpect "needs the desktop"\nclick "Verify"\nexpect "picture only"')
